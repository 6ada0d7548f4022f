"""What a battle is worth: its exact odds, combined with the worth of each position that it can leave."""

from collections.abc import Callable, Iterable
from functools import cache
from itertools import product
from operator import itemgetter

from poultry_tui.ai.bangar.odds import hit_chances
from poultry_tui.ai.bangar.position import Sandbox, Shares
from poultry_tui.games.bangar.state import Phase, War

Appraise = Callable[[War], Shares]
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
        if war.phase is not Phase.DECLARE:
            return []
        if war.to_move == war.turn:
            war = self.sandbox.stood(war)
        return list(self.sandbox.retreats(war).values())

    def round_by_round(self, war: War, appraise: Appraise) -> Shares:
        """The worth of declaring `fight`, when each side will later retreat as soon as that is better for it."""
        sandbox, army, (_, defender) = self.sandbox, self.sandbox.board.army, war.sides()

        def thrown(now: War) -> Shares:
            fight, _ = now.sides()
            ours, theirs = fight.attackers, now.units[fight.field]
            throws = product(
                enumerate(hit_chances(army, ours)), enumerate(hit_chances(army, theirs, sandbox.forts[fight.field]))
            )
            return expectation(
                (dealt * taken, reduced(max(0, len(ours) - losses), max(0, len(theirs) - kills)))
                for (kills, dealt), (losses, taken) in throws
                if kills or losses
            )

        def defender_declares(now: War) -> Shares:
            return max((thrown(now), *map(appraise, self.flights(now))), key=itemgetter(defender))

        @cache
        def reduced(attacking: int, defending: int) -> Shares:
            now = sandbox.fought(war, attacking, defending)
            if now.battle is None:
                return appraise(now)
            retreats = map(appraise, sandbox.retreats(now).values())
            return max((defender_declares(now), *retreats), key=itemgetter(war.turn))

        return thrown(war) if war.to_move == defender else defender_declares(war)
