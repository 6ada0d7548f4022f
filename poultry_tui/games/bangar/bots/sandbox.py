"""The positions that a search looks ahead to. Every step is the game's own, so no rule is written here."""

from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from itertools import product
from operator import itemgetter
from typing import NamedTuple

from poultry_tui.games.bangar.rules import battle, turn
from poultry_tui.games.bangar.rules.board import Board
from poultry_tui.games.bangar.rules.odds import endings, hit_chances, strength
from poultry_tui.games.bangar.rules.state import Force, War, WarPhase

Shares = tuple[float, ...]
"""Each seat's share of the win."""


class March(NamedTuple):
    """An attack or a reinforcement, according to whose the target is."""

    source: int
    target: int
    force: Force


def shared(winners: tuple[int, ...], players: int) -> Shares:
    return tuple(1 / len(winners) if seat in winners else 0.0 for seat in range(players))


def in_turn(war: War, seat: int) -> bool:
    """Whether the seat's turn is still going on. A battle can end it, or end the war."""
    return war.turn == seat and war.result is None


class Sandbox:
    """Plays legal moves out unseen, and makes the obvious choice of casualties, levy and abandon that they lead to.

    It also caches the sums on forces that a search repeats most.
    """

    def __init__(self, board: Board) -> None:
        self.board = board
        self.values = board.values
        self.neighbours = [territory.neighbours for territory in board.land]
        self.forts = [territory.fort for territory in board.land]
        cached = lru_cache(maxsize=1 << 14)
        self.sorted = cached(board.army.force)
        self.strongest = cached(board.army.strongest)
        self.strength = cached(partial(strength, board.army))
        self.endings = cached(partial(endings, board.army))
        self.best_levy = cached(self._best_levy)

    def _best_levy(self, field: int, garrison: int, reserve: Force) -> Force:
        return max(self.board.levies(field, garrison, reserve), key=self.strength, default="")

    def cheapest_to_abandon(self, war: War) -> int:
        def cost(place: int) -> tuple[bool, float]:
            is_goal = place in self.board.sides[war.turn].goal.take
            return is_goal, self.values[place] + 3 * self.strength(war.units[place])

        return min(battle.spare_territories(war), key=cost)

    def settled(self, war: War) -> War:
        """The war once any casualties, abandon and levy that are due have been chosen."""
        board = self.board
        while war.phase is WarPhase.LOSE:
            war = battle.remove_casualties(board, war, [], battle.weakest_casualties(board, war))
        while war.prize:
            if war.phase is WarPhase.ABANDON:
                war = battle.give_up(board, war, [], self.cheapest_to_abandon(war))
            else:
                victor, prize = battle.spoils_of(war)
                levy = self.best_levy(prize.field, len(war.units[prize.field]), war.reserves[victor])
                war = battle.enlist(board, war, [], levy)
        return war

    def reinforced(self, war: War, march: March) -> War:
        return turn.supply(self.board, war, [], march.source, march.target, march.force)

    def attacked(self, war: War, march: March) -> War:
        """The start of the battle, or the capture if nobody defends the target."""
        return self.settled(turn.invade(self.board, war, [], march.source, march.target, march.force))

    def stood(self, war: War) -> War:
        """The battle after the side that must declare has chosen to fight."""
        return battle.fight(self.board, war, [])

    def retreats(self, war: War) -> dict[int, War]:
        """For each refuge of the side that must declare, what a retreat there would leave."""
        if war.phase is not WarPhase.DECLARE:
            return {}
        refuges = battle.refuges(self.board, war)
        return {refuge: self.settled(battle.withdraw(self.board, war, [], refuge)) for refuge in refuges}

    def fought(self, war: War, attacking: int, defending: int) -> War:
        """The war once dice have cut the two sides of its battle down to those numbers of units."""
        fight, _ = war.sides()
        kills, losses = len(war.units[fight.field]) - defending, len(fight.attackers) - attacking
        return self.settled(battle.strike(self.board, war, [], kills, losses))

    def handed_on(self, war: War, seat: int) -> War:
        """The next turn or the finished war, once the seat's turn has ended."""
        return turn.end(self.board, war, []) if in_turn(war, seat) else war


# JOINED: What a battle is worth: its exact odds, combined with the worth of each position that it can leave.
Appraise = Callable[[list[War]], list[Shares]]
Stage = tuple[int, int]
Outcomes = list[tuple[float, War]]
"""Positions, each with its chance of coming about."""


def expectation(outcomes: Iterable[tuple[float, Shares]]) -> Shares:
    """The mean of the shares, weighted by chances that need not add up to 1."""
    chances, shares = zip(*outcomes, strict=True)
    total = sum(chances)
    return tuple(
        sum(chance * share for chance, share in zip(chances, seat, strict=True)) / total
        for seat in zip(*shares, strict=True)
    )


class Combat:
    """Each method takes a war with a battle under way, in which no casualties are owed."""

    def __init__(self, sandbox: Sandbox) -> None:
        self.sandbox = sandbox

    def to_the_end(self, war: War, rarest: float = 0.0) -> Outcomes:
        """The ends of the battle if nobody retreats, leaving out those less likely than `rarest`."""
        fight, _ = war.sides()
        return [
            (chance, self.sandbox.fought(war, len(ours), len(theirs)))
            for chance, ours, theirs in self.sandbox.endings(
                fight.attackers, war.units[fight.field], self.sandbox.forts[fight.field]
            )
            if chance >= rarest
        ]

    def flights(self, war: War) -> list[War]:
        """What each retreat would leave that the defender can still make before the next dice."""
        if war.phase is not WarPhase.DECLARE:
            return []
        if war.to_move == war.turn:
            war = self.sandbox.stood(war)
        return list(self.sandbox.retreats(war).values())

    def declarations(self, war: War, appraise: Appraise) -> dict[str, Shares]:
        """The worth of each move of the side that must declare."""
        land = self.sandbox.board.land
        retreats = {f"retreat {land[refuge].id}": end for refuge, end in self.sandbox.retreats(war).items()}
        fight, *fled = self._fight(war, list(retreats.values()), appraise)
        return {"fight": fight, **dict(zip(retreats, fled, strict=True))}

    def round_by_round(self, war: War, appraise: Appraise) -> Shares:
        """The worth of fighting on, when each side will later retreat as soon as that is better for it."""
        return self._fight(war, [], appraise)[0]

    def _fight(self, war: War, also: list[War], appraise: Appraise) -> list[Shares]:
        """The worth of fighting on and then of each other position, all from one call of `appraise`."""
        sandbox, army, (fight, defender) = self.sandbox, self.sandbox.board.army, war.sides()
        defenders, in_fort = war.units[fight.field], sandbox.forts[fight.field]
        ends, start = list(also), (len(fight.attackers), len(defenders))

        def noted(wars: Iterable[War]) -> slice:
            first = len(ends)
            ends.extend(wars)
            return slice(first, len(ends))

        # Stages are the numbers of units left. Each has the ends that its attacker and its defender can choose.
        throws: dict[Stage, list[tuple[float, Stage]]] = {}
        choices = {start: (noted(()), noted(self.flights(war) if war.to_move == war.turn else ()))}
        for stage in product(range(start[0], -1, -1), range(start[1], -1, -1)):
            if stage not in choices or not all(stage):
                continue
            dealt = hit_chances(army, sandbox.strongest(fight.attackers, stage[0]))
            taken = hit_chances(army, sandbox.strongest(defenders, stage[1]), in_fort)
            throws[stage] = [
                (ours * theirs, (max(0, stage[0] - losses), max(0, stage[1] - kills)))
                for (kills, ours), (losses, theirs) in product(enumerate(dealt), enumerate(taken))
                if kills or losses
            ]
            for _, left in throws[stage]:
                if left not in choices:
                    now = sandbox.fought(war, *left)
                    stops = sandbox.retreats(now).values() if now.battle else (now,)
                    choices[left] = noted(stops), noted(self.flights(now) if now.battle else ())

        rated, worths = appraise(ends), dict[Stage, Shares]()
        for stage in sorted(choices):
            attackers_ends, defenders_ends = choices[stage]
            options = rated[attackers_ends]
            if stage in throws:
                thrown = expectation((chance, worths[left]) for chance, left in throws[stage])
                options.insert(0, max((thrown, *rated[defenders_ends]), key=itemgetter(defender)))
            worths[stage] = max(options, key=itemgetter(war.turn))
        return [worths[start], *rated[: len(also)]]


# JOINED: A quick figure for what an attack would gain, by its exact odds.
POINT = 0.25
"""The strength that one point is worth, for ranking attacks before the evaluation is asked."""
HARVESTED_POINT = 0.5
LEVY = 0.4
"""The part of a levy that counts before it is known what the reserve will hold."""
GOAL = 12
"""The points that a territory in any side's goal is worth on top of its value."""


class Raids:
    def __init__(self, sandbox: Sandbox) -> None:
        self.sandbox, board = sandbox, sandbox.board
        self.point = HARVESTED_POINT if board.harvest else POINT
        self.worths = [float(value) for value in board.values]
        for region in board.regions:
            for place in region.territories:
                self.worths[place] += region.bonus / len(region.territories)
        for place in {place for side in board.sides for place in side.goal.take}:
            self.worths[place] += GOAL
        self.gain = lru_cache(maxsize=1 << 16)(self._gain)

    def _gain(self, garrison: Force, defenders: Force, field: int) -> float:
        """What the garrison's best attack would gain on balance, in strength."""
        sandbox, strength = self.sandbox, self.sandbox.strength
        attackers = sandbox.strongest(garrison, sandbox.values[field])
        gain = strength(defenders) - strength(attackers)
        for chance, ours, theirs in sandbox.endings(attackers, defenders, sandbox.forts[field]):
            if victors := ours or theirs:
                levy = sandbox.best_levy(field, len(victors), sandbox.board.army.full)
                prize = strength(victors) + LEVY * strength(levy)
                gain += chance * (prize + 2 * self.point * self.worths[field] if ours else -prize)
        return gain
