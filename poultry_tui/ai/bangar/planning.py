"""The search of a turn: an attack and a reinforcement in either order, and the next player's reply."""

from operator import itemgetter
from typing import NamedTuple

from poultry_tui.ai.bangar.combat import Combat, Outcomes, expectation
from poultry_tui.ai.bangar.evaluation import Evaluation
from poultry_tui.ai.bangar.orders import March, Orders
from poultry_tui.ai.bangar.position import Position, Shares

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
    musters: int
    reinforcements: int
    finalists: int
    """The plans that are searched further."""
    replies: int


class Plan(NamedTuple):
    shares: Shares
    first: March | None
    """None ends the turn."""
    outcomes: Outcomes
    """When it has been carried out, and any defender has made the best choice between fight and flight."""
    may_reinforce: bool = False


class Planner:
    def __init__(self, evaluation: Evaluation, breadth: Breadth) -> None:
        self.evaluation, self.breadth = evaluation, breadth
        self.sandbox = evaluation.sandbox
        self.orders = Orders(evaluation.surveyor)
        self.combat = Combat(evaluation)

    def moved(self, position: Position, march: March) -> Position:
        return self.sandbox.arrived(self.sandbox.departed(position, march.source, march.force), *march[1:])

    def halt(self, position: Position, first: March | None = None) -> Plan:
        return Plan(self.evaluation.after_turn(position), first, [(1.0, position)])

    def attack(self, position: Position, march: March, may_reinforce: bool = False) -> Plan:
        (source, field, force), appraise = march, self.evaluation.after_turn
        position, defender = self.sandbox.departed(position, source, force), position.owners[field]
        if defender is None or not position.units[field]:
            taken = self.sandbox.captured(position, field, force, self.sandbox.board.levy_on_any_capture)
            return Plan(appraise(taken), march, [(1.0, taken)], may_reinforce)
        outcomes = self.combat.to_the_end(position, field, force, RAREST)
        shares = expectation((chance, appraise(end)) for chance, end in outcomes)
        for flight in self.combat.flights(position, field, force):
            if (fled := appraise(flight))[defender] > shares[defender]:
                shares, outcomes = fled, [(1.0, flight)]
        return Plan(shares, march, outcomes, may_reinforce)

    def offensives(self, position: Position, attacks: int, musters: int, varied: bool) -> list[Plan]:
        plans = [self.attack(position, march, musters > 0) for march in self.orders.attacks(position, attacks, varied)]
        for muster, march in self.orders.musters(position, musters) if musters else ():
            plans.append(self.attack(self.moved(position, muster), march)._replace(first=muster))
        return plans

    def regroupings(self, position: Position) -> list[Plan]:
        """The reinforcements, the best first."""
        marches = self.orders.reinforcements(position, self.breadth.reinforcements)
        plans = [self.halt(self.moved(position, march), march) for march in marches]
        return sorted(plans, key=lambda plan: -plan.shares[position.turn])

    def replied(self, position: Position) -> Shares:
        """If the turn ended here, and the next player made their best attack."""
        following = self.sandbox.handed_on(position)
        if not isinstance(following, Position):
            return following
        if not self.breadth.replies:
            return self.evaluation.chances(following)
        plans = [self.halt(following), *self.offensives(following, self.breadth.replies, self.breadth.replies, False)]
        best = max((plan.shares for plan in plans), key=itemgetter(following.turn))
        return expectation(((TRUST, best), (1 - TRUST, self.evaluation.chances(following))))

    def deepened(self, plan: Plan, promising: list[March]) -> Plan:
        """With the reinforcement that may follow, from those beside the attack and the `promising`, and the reply."""
        ends = []
        for chance, end in plan.outcomes:
            if chance < LIKELY:
                ends.append((chance, self.evaluation.after_turn(end)))
                continue
            if plan.may_reinforce and plan.first:
                end = self._regrouped(end, plan.first, promising)
            ends.append((chance, self.replied(end)))
        return plan._replace(shares=expectation(ends))

    def _regrouped(self, position: Position, attack: March, promising: list[March]) -> Position:
        near = {attack.source, attack.target}
        ends = [
            self.moved(position, march)
            for march in self.orders.reinforcements(position, self.breadth.reinforcements)
            if march.target in near or march.source in near or march in promising
        ]
        return max((position, *ends), key=lambda end: self.evaluation.after_turn(end)[position.turn])
