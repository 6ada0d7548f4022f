"""What a battle is worth: its exact odds, combined with the worth of each position that it can leave."""

from collections.abc import Callable, Iterable
from itertools import product
from operator import itemgetter

from poultry_tui.ai.bangar.odds import hit_chances
from poultry_tui.ai.bangar.position import Sandbox, Shares
from poultry_tui.games.bangar.state import War, WarPhase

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
