"""What a battle is worth: its exact odds, folded with the worth of each position that it can leave."""

from collections.abc import Callable, Iterable
from functools import cache
from itertools import product
from operator import itemgetter

from poultry_tui.ai.bangar.evaluation import Evaluation
from poultry_tui.ai.bangar.position import Position, Shares
from poultry_tui.games.bangar.army import Army, Force

Appraise = Callable[[Position], Shares]
Outcomes = list[tuple[float, Position]]


def expectation(outcomes: Iterable[tuple[float, Shares]]) -> Shares:
    chances, shares = zip(*outcomes, strict=True)
    total = sum(chances)
    return tuple(
        sum(chance * share for chance, share in zip(chances, seat, strict=True)) / total
        for seat in zip(*shares, strict=True)
    )


def _hit_chances(army: Army, force: Force) -> list[float]:
    chances = [1.0]
    for symbol in force:
        hit = (7 - army.units[symbol].hits_on) / 6
        chances = [same * (1 - hit) + fewer * hit for same, fewer in zip([*chances, 0], [0, *chances], strict=True)]
    return chances


class Combat:
    def __init__(self, evaluation: Evaluation) -> None:
        self.evaluation = evaluation
        self.sandbox = evaluation.sandbox

    def to_the_end(self, position: Position, field: int, attackers: Force, rarest: float = 0.0) -> Outcomes:
        """The ends of a battle without retreats, but for those less likely than `rarest`."""
        sandbox, outcomes = self.sandbox, []
        for chance, ours, theirs in self.evaluation.surveyor.endings(attackers, position.units[field]):
            if chance >= rarest:
                bloodied = sandbox.bloodied(position, field, sandbox.without(attackers, ours), theirs)
                outcomes.append((chance, sandbox.settled(bloodied, field, ours)))
        return outcomes

    def flights(self, position: Position, field: int, attackers: Force) -> list[Position]:
        """What each of the defender's retreats would leave."""
        refuges = self.sandbox.refuges(position, field, position.owners[field], position.units[field])
        return [self.sandbox.yielded(position, field, attackers, refuge) for refuge in refuges]

    def round_by_round(
        self, position: Position, field: int, attackers: Force, appraise: Appraise, answered: bool
    ) -> Shares:
        """The worth of fighting on when each side will retreat as soon as that is better for it.

        `answered` says that the defender has already agreed to this round of dice.
        """
        sandbox, army = self.sandbox, self.sandbox.board.army
        attacker, defender, defenders = position.turn, position.owners[field], position.units[field]
        assert defender is not None

        def thrown(ours: Force, theirs: Force) -> Shares:
            throws = product(enumerate(_hit_chances(army, ours)), enumerate(_hit_chances(army, theirs)))
            return expectation(
                (dealt * taken, reduced(max(0, len(ours) - losses), max(0, len(theirs) - kills)))
                for (kills, dealt), (losses, taken) in throws
                if kills or losses
            )

        def offered(now: Position, ours: Force) -> Shares:
            flights = map(appraise, self.flights(now, field, ours))
            return max((thrown(ours, now.units[field]), *flights), key=itemgetter(defender))

        @cache
        def reduced(attacking: int, defending: int) -> Shares:
            ours, theirs = sandbox.strongest(attackers, attacking), sandbox.strongest(defenders, defending)
            now = sandbox.bloodied(position, field, sandbox.without(attackers, ours), theirs)
            if not ours or not theirs:
                return appraise(sandbox.settled(now, field, ours))
            retreats = (appraise(sandbox.arrived(now, p, ours)) for p in sandbox.refuges(now, field, attacker, ours))
            return max((offered(now, ours), *retreats), key=itemgetter(attacker))

        return thrown(attackers, defenders) if answered else offered(position, attackers)
