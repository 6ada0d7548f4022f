"""The positions that a bot looks ahead to, and the odds of reaching them. Each step is the rules' own code."""

from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from itertools import product
from operator import itemgetter
from typing import NamedTuple

from poultry_tui.games.bangar.rules import battle, turn
from poultry_tui.games.bangar.rules.board import Board
from poultry_tui.games.bangar.rules.odds import endings, strength, throw_chances
from poultry_tui.games.bangar.rules.state import Force, War, WarPhase

Shares = tuple[float, ...]
"""Each seat's share of the win."""
Evaluate = Callable[[list[War]], list[Shares]]
Stage = tuple[int, int]
"""How many attackers and defenders are left in a battle."""
POINT = 0.25
"""The strength that `Raids` takes one point to be worth."""
HARVESTED_POINT = 0.5
LEVY = 0.4
"""The share of a levy's strength that is counted, since the reserve may not have the units for it."""
GOAL = 12
"""The points that a territory in any side's goal is worth on top of its value."""


class March(NamedTuple):
    """An attack or a reinforcement, according to whose the target is."""

    source: int
    target: int
    force: Force


def expectation(outcomes: Iterable[tuple[float, Shares]]) -> Shares:
    """The mean of the shares, weighted by chances that need not add up to 1."""
    chances, shares = zip(*outcomes, strict=True)
    total = sum(chances)
    return tuple(
        sum(chance * share for chance, share in zip(chances, seat, strict=True)) / total
        for seat in zip(*shares, strict=True)
    )


def in_turn(war: War, seat: int) -> bool:
    """Whether the seat's turn is still going on. A battle can end it, or end the war."""
    return war.turn == seat and war.result is None


class Sandbox:
    """Plays moves that are known to be legal, and makes the obvious choice of any casualties, abandon and levy.

    It also caches the arithmetic on forces that a search repeats most.
    """

    def __init__(self, board: Board) -> None:
        self.board = board
        self.values = board.values
        self.neighbours = [territory.neighbours for territory in board.land]
        cached = lru_cache(maxsize=1 << 14)
        self.sorted = cached(board.army.force)
        self.strongest = cached(board.army.strongest)
        self.strength = cached(partial(strength, board.army))
        self.endings = cached(partial(endings, board.army))
        self.best_levy = cached(self._best_levy)

    def with_bonuses(self, points: Iterable[float]) -> list[float]:
        """Each territory's points, with an equal share of the bonus of any region that it is in."""
        worths = list(points)
        for region in self.board.regions:
            for place in region.territories:
                worths[place] += region.bonus / len(region.territories)
        return worths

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
            war = battle.lose_unchecked(board, war, [], battle.weakest_casualties(board, war))
        while war.prize:
            if war.phase is WarPhase.ABANDON:
                war = battle.abandon_unchecked(board, war, [], self.cheapest_to_abandon(war))
            else:
                victor, prize = battle.spoils_of(war)
                levy = self.best_levy(prize.field, len(war.units[prize.field]), war.reserves[victor])
                war = battle.levy_unchecked(board, war, [], levy)
        return war

    def reinforced(self, war: War, march: March) -> War:
        return turn.reinforce_unchecked(self.board, war, [], *march)

    def attacked(self, war: War, march: March) -> War:
        """The start of the battle, or the capture if nobody defends the target."""
        return self.settled(turn.attack_unchecked(self.board, war, [], *march))

    def retreats(self, war: War) -> dict[int, War]:
        """For each refuge of the side that must declare, what a retreat there would leave."""
        if war.phase is not WarPhase.DECLARE:
            return {}
        refuges = battle.refuges(self.board, war)
        return {refuge: self.settled(battle.retreat_unchecked(self.board, war, [], refuge)) for refuge in refuges}

    def fought(self, war: War, attacking: int, defending: int) -> War:
        """The war once dice have cut the two sides of its battle down to those numbers of units."""
        fight, _ = war.sides()
        kills, losses = len(war.units[fight.field]) - defending, len(fight.attackers) - attacking
        return self.settled(battle.strike(self.board, war, [], kills, losses))

    def turn_ended(self, war: War, seat: int) -> War:
        """The next turn or the finished war, once the seat's turn has ended."""
        return turn.end(self.board, war, []) if in_turn(war, seat) else war

    def battle_ends(self, war: War, rarest: float = 0.0) -> list[tuple[float, War]]:
        """Each position that the battle can end in if nobody retreats, with its chance if that is at least `rarest`."""
        fight, _ = war.sides()
        ends = self.endings(fight.attackers, war.units[fight.field], self.board.land[fight.field].fort)
        return [(chance, self.fought(war, len(ours), len(theirs))) for chance, ours, theirs in ends if chance >= rarest]

    def defender_retreats(self, war: War) -> list[War]:
        """The position after each retreat that the defender can still make before the next dice."""
        if war.phase is not WarPhase.DECLARE:
            return []
        if war.to_move == war.turn:
            war = battle.fight(self.board, war, [])
        return list(self.retreats(war).values())

    def declarations(self, war: War, evaluate: Evaluate) -> dict[str, Shares]:
        """The chances after each move of the side that must declare."""
        land = self.board.land
        retreats = {f"retreat {land[refuge].id}": end for refuge, end in self.retreats(war).items()}
        fight, *fled = self.fight_on(war, list(retreats.values()), evaluate)
        return {"fight": fight, **dict(zip(retreats, fled, strict=True))}

    def fight_on(self, war: War, also: list[War], evaluate: Evaluate) -> list[Shares]:
        """The chances of fighting on, if each side retreats as soon as that is better for it, and then of `also`.

        `evaluate` is called only once, since the network is quickest on a large batch.
        """
        fight, defender = war.sides()
        defenders, in_fort = war.units[fight.field], self.board.land[fight.field].fort
        ends, start = list(also), (len(fight.attackers), len(defenders))

        def add_ends(wars: Iterable[War]) -> slice:
            first = len(ends)
            ends.extend(wars)
            return slice(first, len(ends))

        # For each stage, `choices` has the slices of `ends` at which the attacker, and the defender, can stop.
        throws: dict[Stage, list[tuple[float, Stage]]] = {}
        choices = {start: (add_ends(()), add_ends(self.defender_retreats(war) if war.to_move == war.turn else ()))}
        for stage in product(range(start[0], -1, -1), range(start[1], -1, -1)):
            if stage not in choices or not all(stage):
                continue
            forces = self.strongest(fight.attackers, stage[0]), self.strongest(defenders, stage[1])
            throws[stage] = [
                (chance, (max(0, stage[0] - losses), max(0, stage[1] - kills)))
                for chance, kills, losses in throw_chances(self.board.army, *forces, in_fort)[1:]
            ]
            for _, left in throws[stage]:
                if left not in choices:
                    now = self.fought(war, *left)
                    stops = self.retreats(now).values() if now.battle else (now,)
                    choices[left] = add_ends(stops), add_ends(self.defender_retreats(now) if now.battle else ())

        rated, worths = evaluate(ends), dict[Stage, Shares]()
        for stage in sorted(choices):
            attackers_ends, defenders_ends = choices[stage]
            options = rated[attackers_ends]
            if stage in throws:
                thrown = expectation((chance, worths[left]) for chance, left in throws[stage])
                options.insert(0, max((thrown, *rated[defenders_ends]), key=itemgetter(defender)))
            worths[stage] = max(options, key=itemgetter(war.turn))
        return [worths[start], *rated[: len(also)]]


class Raids:
    """A quick estimate of what an attack would gain, by which the search picks the attacks to evaluate."""

    def __init__(self, sandbox: Sandbox) -> None:
        self.sandbox, board = sandbox, sandbox.board
        self.point = HARVESTED_POINT if board.harvest else POINT
        self.worths = sandbox.with_bonuses(board.values)
        for place in {place for side in board.sides for place in side.goal.take}:
            self.worths[place] += GOAL
        self.gain = lru_cache(maxsize=1 << 16)(self._gain)

    def _gain(self, garrison: Force, defenders: Force, field: int) -> float:
        """What the garrison's best attack would gain on balance, in strength."""
        sandbox, strength = self.sandbox, self.sandbox.strength
        attackers = sandbox.strongest(garrison, sandbox.values[field])
        gain = strength(defenders) - strength(attackers)
        for chance, ours, theirs in sandbox.endings(attackers, defenders, sandbox.board.land[field].fort):
            if victors := ours or theirs:
                levy = sandbox.best_levy(field, len(victors), sandbox.board.army.full)
                prize = strength(victors) + LEVY * strength(levy)
                gain += chance * (prize + 2 * self.point * self.worths[field] if ours else -prize)
        return gain
