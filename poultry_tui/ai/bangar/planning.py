"""The search of a turn: an attack and a reinforcement in either order, and the next player's reply."""

from operator import itemgetter
from typing import NamedTuple

from poultry_tui.ai.bangar.combat import Combat, Outcomes, expectation
from poultry_tui.ai.bangar.evaluation import Evaluation
from poultry_tui.ai.bangar.orders import Shortlist
from poultry_tui.ai.bangar.position import March, Shares, in_turn
from poultry_tui.games.bangar.state import War

RAREST = 0.02
"""The least likely end of a battle that a plan allows for."""
LIKELY = 0.1
"""The least likely end that is searched further."""
TRUST = 0.7
"""How much the search of a reply counts, against the evaluation of the position that it starts from."""


class Breadth(NamedTuple):
    """How many of each kind of move are tried. These counts are the whole budget, so seeded games repeat."""

    sites: int
    attacks: int
    build_ups: int
    """Reinforcements that prepare an attack."""
    reinforcements: int
    finalists: int
    """The plans that are searched further."""
    replies: int


class TurnPlan(NamedTuple):
    shares: Shares
    first: March | None
    """The move that starts the plan, or None to end the turn."""
    outcomes: Outcomes
    """Where the plan can lead, once any defender has chosen between fighting and retreating."""


class Planner:
    def __init__(self, evaluation: Evaluation, breadth: Breadth) -> None:
        self.evaluation, self.breadth = evaluation, breadth
        self.sandbox = evaluation.sandbox
        self.shortlist = Shortlist(evaluation.reader)
        self.combat = Combat(evaluation.sandbox)

    def halt(self, war: War, first: March | None = None) -> TurnPlan:
        """The plan that ends the turn here."""
        return TurnPlan(self.evaluation.after_turn(war, war.turn), first, [(1.0, war)])

    def attack(self, war: War, march: March) -> TurnPlan:
        seat, appraise, war = war.turn, self.evaluation.after_turn, self.sandbox.attacked(war, march)
        if war.battle is None:
            return TurnPlan(appraise(war, seat), march, [(1.0, war)])
        (_, defender), outcomes = war.sides(), self.combat.to_the_end(war, RAREST)
        shares = expectation((chance, appraise(end, seat)) for chance, end in outcomes)
        for flight in self.combat.flights(war):
            if (fled := appraise(flight, seat))[defender] > shares[defender]:
                shares, outcomes = fled, [(1.0, flight)]
        return TurnPlan(shares, march, outcomes)

    def offensives(self, war: War, attacks: int, build_ups: int, varied: bool) -> list[TurnPlan]:
        """The plans that attack at once, and those that reinforce first."""
        plans = [self.attack(war, march) for march in self.shortlist.attacks(war, attacks, varied)]
        for build_up, march in self.shortlist.build_ups(war, build_ups):
            plans.append(self.attack(self.sandbox.reinforced(war, build_up), march)._replace(first=build_up))
        return plans

    def regroupings(self, war: War) -> list[TurnPlan]:
        """The plans that only reinforce, the best first."""
        marches = self.shortlist.reinforcements(war, self.breadth.reinforcements)
        plans = [self.halt(self.sandbox.reinforced(war, march), march) for march in marches]
        return sorted(plans, key=lambda plan: -plan.shares[war.turn])

    def replied(self, war: War, seat: int) -> Shares:
        """The chances if the seat's turn ended here, and the next player made their best attack."""
        following, replies = self.sandbox.handed_on(war, seat), self.breadth.replies
        if following.result or not replies:
            return self.evaluation.chances(following)
        plans = [self.halt(following), *self.offensives(following, replies, replies, varied=False)]
        best = max((plan.shares for plan in plans), key=itemgetter(following.turn))
        return expectation(((TRUST, best), (1 - TRUST, self.evaluation.chances(following))))

    def deepened(self, plan: TurnPlan, seat: int, promising: list[March]) -> TurnPlan:
        """The seat's plan, valued again with the reinforcement that may follow it and the next player's reply."""
        ends = []
        for chance, end in plan.outcomes:
            if chance < LIKELY:
                ends.append((chance, self.evaluation.after_turn(end, seat)))
                continue
            if plan.first and in_turn(end, seat) and not end.reinforced:
                end = self._regrouped(end, plan.first, promising)
            ends.append((chance, self.replied(end, seat)))
        return plan._replace(shares=expectation(ends))

    def _regrouped(self, war: War, attack: March, promising: list[March]) -> War:
        """The war after the best reinforcement, if any, among those beside the attack and the `promising` ones."""
        near = {attack.source, attack.target}
        ends = [
            self.sandbox.reinforced(war, march)
            for march in self.shortlist.reinforcements(war, self.breadth.reinforcements)
            if march.target in near or march.source in near or march in promising
        ]
        return max((war, *ends), key=lambda end: self.evaluation.after_turn(end, war.turn)[war.turn])
