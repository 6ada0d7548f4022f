"""The search of a turn: an attack and a reinforcement in either order."""

from collections.abc import Iterable, Sequence
from heapq import nlargest
from itertools import chain
from operator import itemgetter
from typing import NamedTuple

from poultry_tui.ai.bangar.combat import Combat, expectation
from poultry_tui.ai.bangar.evaluation import Evaluation
from poultry_tui.ai.bangar.orders import Shortlist
from poultry_tui.ai.bangar.position import March, Shares, in_turn
from poultry_tui.games.bangar.state import War

RAREST = 0.02
"""The least likely end of a battle that a plan allows for."""
LIKELY = 0.12
"""The least likely end that is searched further."""


class Breadth(NamedTuple):
    """How many of each kind of move are tried. These counts are the whole budget, so seeded games repeat."""

    sites: int
    attacks: int
    build_ups: int
    """Reinforcements that prepare an attack."""
    reinforcements: int
    finalists: int
    """The attacks that are valued again with the reinforcement that may follow them."""
    replies: int
    """The attacks that are tried in each turn that follows a plan. With none, the search ends with this turn."""
    musters: int = 3
    """The musters after which the turn is planned. With none, they are judged by the position that they leave."""
    turns: int = 1
    """How many turns that follow are searched, up to a whole round."""


class End(NamedTuple):
    """A position in which a plan can end the turn."""

    chance: float
    war: War
    shares: Shares


class TurnPlan(NamedTuple):
    shares: Shares
    first: March | None
    """The move that starts the plan, or None to end the turn."""
    ends: list[End]
    """The likely ones, once any defender has chosen between fighting and retreating."""

    def revised(self, ends: list[End]) -> "TurnPlan":
        """The plan after a closer look at its likely ends. The unlikely ones are taken to change likewise."""
        before, after = (expectation((end.chance, end.shares) for end in some) for some in (self.ends, ends))
        likely, shares = sum(end.chance for end in ends), []
        for share, old, new in zip(self.shares, before, after, strict=True):
            unlikely = max(0.0, share - likely * old)
            shares.append(likely * new + unlikely * (min(2.0, max(0.5, new / old)) if old else 1))
        return TurnPlan(tuple(share / sum(shares) for share in shares), self.first, ends)


def best(plans: Iterable[TurnPlan], seat: int, most: int) -> list[TurnPlan]:
    return nlargest(most, plans, key=lambda plan: plan.shares[seat])


class Planner:
    def __init__(self, evaluation: Evaluation, breadth: Breadth) -> None:
        self.evaluation, self.breadth = evaluation, breadth
        self.sandbox = evaluation.sandbox
        self.shortlist = Shortlist(self.sandbox)
        self.combat = Combat(self.sandbox)

    def plans(self, seat: int, starts: Sequence[tuple[March | None, War]]) -> list[TurnPlan]:
        """For each first move and the position that its plan leads to, the plan that fights out any battle and ends."""
        fought = [self.combat.to_the_end(war, RAREST) if war.battle else [(1.0, war)] for _, war in starts]
        fled = [self.combat.flights(war) if war.battle else [] for _, war in starts]
        ends = ([*map(itemgetter(1), outcomes), *flights] for outcomes, flights in zip(fought, fled, strict=True))
        rated = iter(self.evaluation.all_after_turn(chain.from_iterable(ends), seat))
        plans = []
        for (first, war), outcomes, flights in zip(starts, fought, fled, strict=True):
            found = [End(chance, end, next(rated)) for chance, end in outcomes]
            if war.battle is None:
                plans.append(TurnPlan(found[0].shares, first, found))
                continue
            (_, defender), likely = war.sides(), min(LIKELY, max(end.chance for end in found))
            shares = expectation((end.chance, end.shares) for end in found)
            plan = TurnPlan(shares, first, [end for end in found if end.chance >= likely])
            for flight in flights:
                if (shares := next(rated))[defender] > plan.shares[defender]:
                    plan = TurnPlan(shares, first, [End(1.0, flight, shares)])
            plans.append(plan)
        return plans

    def offensives(self, war: War, attacks: int, build_ups: int, varied: bool) -> list[tuple[March | None, War]]:
        """The starts of the plans that attack at once, and of those that reinforce first."""
        sandbox, shortlist = self.sandbox, self.shortlist
        return [
            *((march, sandbox.attacked(war, march)) for march in shortlist.attacks(war, attacks, varied)),
            *(
                (build_up, sandbox.attacked(sandbox.reinforced(war, build_up), march))
                for build_up, march in shortlist.build_ups(war, build_ups)
            ),
        ]

    def turn(self, war: War) -> list[TurnPlan]:
        """The best plans for the rest of a turn, after the one that ends it here. Any muster is forgone."""
        breadth, seat = self.breadth, war.turn
        marches = self.shortlist.reinforcements(war, breadth.reinforcements)
        supplies = [(march, self.sandbox.reinforced(war, march)) for march in marches]
        attacks = self.offensives(war, breadth.attacks, breadth.build_ups, varied=True)
        halt, *plans = self.plans(seat, [(None, war), *supplies, *attacks])
        regroupings, offensives = best(plans[: len(supplies)], seat, breadth.finalists), plans[len(supplies) :]
        # A plan that has spent its reinforcement looks better than one that has yet to, so each kind has its own list.
        spent = best((plan for plan in offensives if self._is_supply(war, plan)), seat, breadth.finalists)
        direct = self._finalists(war, [plan for plan in offensives if not self._is_supply(war, plan)])
        promising = [plan.first for plan in regroupings if plan.first]
        return [halt, *self.regrouped(direct, seat, promising), *spent, *regroupings]

    def _finalists(self, war: War, attacks: list[TurnPlan]) -> list[TurnPlan]:
        """In a harvest a battle is always among them, since it looks its worst before its losses are made good."""
        chosen = best(attacks, war.turn, self.breadth.finalists)
        if not self.sandbox.board.harvest:
            return chosen
        battles = best((plan for plan in attacks if plan.first and war.units[plan.first.target]), war.turn, 1)
        return chosen + [plan for plan in battles if plan not in chosen]

    def _is_supply(self, war: War, plan: TurnPlan) -> bool:
        return plan.first is not None and war.owners[plan.first.target] == war.turn

    def regrouped(self, plans: list[TurnPlan], seat: int, promising: list[March]) -> list[TurnPlan]:
        """Attacks, each end with its best reinforcement out of those beside the attack and the `promising` ones."""

        def tries(attack: March | None, war: War) -> list[War]:
            if not attack or not in_turn(war, seat):
                return []
            marches = self.shortlist.follow_ups(war, attack, promising, self.breadth.reinforcements // 4)
            return [self.sandbox.reinforced(war, march) for march in marches]

        tried = [tries(plan.first, end.war) for plan in plans for end in plan.ends]
        rated, groups = iter(self.evaluation.all_after_turn(chain.from_iterable(tried), seat)), iter(tried)

        def improved(end: End) -> End:
            others = [End(end.chance, war, next(rated)) for war in next(groups)]
            return max((end, *others), key=lambda other: other.shares[seat])

        return [plan.revised([improved(end) for end in plan.ends]) for plan in plans]

    def musters(self, war: War) -> list[tuple[Shares, str, War]]:
        """The musters worth a look, the best first, each with its chances and the position that it leaves."""
        found = self.shortlist.musters(war)
        rated = zip(self.evaluation.all_chances(list(found.values())), found, found.values(), strict=True)
        return sorted(rated, key=lambda muster: -muster[0][war.turn])
