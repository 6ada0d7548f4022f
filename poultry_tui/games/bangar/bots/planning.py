"""The search of one turn: `Shortlist` picks a few of the hundreds of legal moves, and `Planner` values them."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from heapq import nlargest
from itertools import chain
from operator import itemgetter
from typing import NamedTuple

from poultry_tui.games.bangar.bots.evaluation import Evaluation
from poultry_tui.games.bangar.bots.sandbox import March, Raids, Sandbox, Shares, expectation, in_turn
from poultry_tui.games.bangar.rules import placing, turn
from poultry_tui.games.bangar.rules.state import Force, War, without

RAREST = 0.02
"""The least likely end of a battle that a plan allows for."""
LIKELY = 0.12
"""The least likely end that is searched further."""


class Shortlist:
    def __init__(self, sandbox: Sandbox) -> None:
        self.sandbox, self.raids = sandbox, Raids(sandbox)
        self.worths = self.raids.worths
        self._parties = lru_cache(maxsize=1 << 12)(self._parties_of)

    def _parties_of(self, garrison: Force, most: int) -> list[Force]:
        """The forces worth sending: as many as may go, all but one of those, and the weakest unit alone."""
        strongest, most = self.sandbox.strongest, min(most, len(garrison))
        if len(garrison) == 1:
            return [garrison]
        scout = without(garrison, strongest(garrison, len(garrison) - 1))
        return list(dict.fromkeys((strongest(garrison, most), strongest(garrison, max(1, most - 1)), scout)))

    def _promise(self, war: War, garrison: Force, target: int) -> float:
        """A quick estimate of what the garrison would gain by attacking the target."""
        if defenders := war.units[target]:
            return self.raids.gain(garrison, defenders, target)
        is_their_loss = war.owners[target] is not None and not self.sandbox.board.harvest
        return self.raids.point * self.worths[target] * (2 if is_their_loss else 1)

    def attacks(self, war: War, most: int) -> list[March]:
        """The `most` best battles, and as many captures without dice, each with a few sizes of force."""
        units, sandbox = war.units, self.sandbox
        battles: list[tuple[float, int, int, int, int]] = []
        grabs: list[tuple[float, int, int, int, int]] = []
        for verb, source, target, limit in turn.routes(sandbox.board, war):
            if verb == "attack":
                promise = self._promise(war, units[source], target)
                (battles if units[target] else grabs).append((promise, -sandbox.values[source], source, target, limit))
        marches = []
        for _, _, source, target, limit in (*nlargest(most, battles), *nlargest(most, grabs)):
            parties = self._parties(units[source], limit)
            tried = 2 if units[target] else 3
            marches += [March(source, target, force) for force in parties[:tried]]
        return marches

    def reinforcements(self, war: War, most: int) -> list[March]:
        """Up to `most` reinforcements, preferring those that look the most use."""
        units, sandbox = war.units, self.sandbox
        marches = [
            March(source, target, force)
            for verb, source, target, room in turn.routes(sandbox.board, war)
            if verb == "reinforce"
            for force in self._parties(units[source], room)
        ]
        if len(marches) <= most:
            return marches
        return nlargest(most, marches, key=lambda march: self._usefulness(war, march))

    def _usefulness(self, war: War, march: March) -> float:
        """A quick score for a reinforcement: the stack that it makes, and any harvest that it gains or gives up."""
        units = war.units
        use = self.sandbox.strength(march.force + units[march.target])
        if self.sandbox.board.harvest:
            if not units[march.target]:
                use += 2 * self.worths[march.target]
            if march.force == units[march.source]:
                use -= 2 * self.worths[march.source]
        return use

    def follow_ups(self, war: War, attack: March, promising: list[March], most: int) -> list[March]:
        """The reinforcements to try after an attack: `most` beside it, and those of `promising` still legal."""
        near, marches = (attack.source, attack.target), self.reinforcements(war, 1 << 10)
        beside = (march for march in marches if march.source in near or march.target in near)
        chosen = nlargest(most, beside, key=lambda march: self._usefulness(war, march))
        return chosen + [march for march in promising if march in marches and march not in chosen]

    def musters(self, war: War) -> dict[str, War]:
        """The strongest unit that each territory can muster, as a move and the position that it leaves."""
        board = self.sandbox.board
        units = dict(sorted(turn.muster_options(board, war), key=lambda option: self.sandbox.strength(option[1])))
        return {
            f"muster {board.land[place].id} {unit}": turn.muster_unchecked(board, war, [], place, unit)
            for place, unit in units.items()
        }

    def build_ups(self, war: War, most: int) -> list[tuple[March, March]]:
        """Reinforcements, each with the attack that it makes possible or stronger."""
        if war.attacked:
            return []
        owners, units, sandbox = war.owners, war.units, self.sandbox
        found = []
        for verb, source, camp, room in turn.routes(sandbox.board, war):
            if verb != "reinforce":
                continue
            joining = sandbox.strongest(units[source], room)
            host = sandbox.sorted(units[camp] + joining)
            for target in sandbox.neighbours[camp]:
                if owners[target] != war.turn and (units[target] or not units[camp]):
                    force = sandbox.strongest(host, sandbox.values[target])
                    if force != sandbox.strongest(units[camp], sandbox.values[target]):
                        found.append((self._promise(war, host, target), source, camp, joining, target, force))
        return [
            (March(source, camp, joining), March(camp, target, force))
            for _, source, camp, joining, target, force in nlargest(most, found)
        ]

    def placements(self, war: War, most: int) -> list[str]:
        """On the `most` richest sites, friends nearby breaking ties: one unit of each kind, and a few stacks."""
        sandbox, board, reserve = self.sandbox, self.sandbox.board, war.reserves[war.turn]

        def appeal(site: int) -> tuple[float, int]:
            return self.worths[site], sum(war.owners[other] == war.turn for other in sandbox.neighbours[site])

        moves: list[str] = []
        for site in nlargest(most, placing.sites(board, war, war.turn), key=appeal):
            stacks = (sandbox.strongest(reserve, size) for size in range(2, board.room(war, site) + 1))
            moves += [f"place {board.land[site].id} {force}" for force in dict.fromkeys((*reserve, *stacks))]
        return moves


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


class PlanEnd(NamedTuple):
    """A position in which a plan can end the turn."""

    chance: float
    war: War
    shares: Shares


class TurnPlan(NamedTuple):
    shares: Shares
    first: March | None
    """The move that starts the plan, or None to end the turn."""
    ends: list[PlanEnd]
    """The likely ones, once any defender has chosen between fighting and retreating."""

    def revised(self, ends: list[PlanEnd]) -> "TurnPlan":
        """The plan with new chances for its likely ends. Those of its unlikely ends are scaled in proportion."""
        before, after = (expectation((end.chance, end.shares) for end in some) for some in (self.ends, ends))
        likely, shares = sum(end.chance for end in ends), []
        for share, old, new in zip(self.shares, before, after, strict=True):
            unlikely = max(0.0, share - likely * old)
            shares.append(likely * new + unlikely * (min(2.0, max(0.5, new / old)) if old else 1))
        return TurnPlan(tuple(share / sum(shares) for share in shares), self.first, ends)


def best_plans(plans: Iterable[TurnPlan], seat: int, most: int) -> list[TurnPlan]:
    return nlargest(most, plans, key=lambda plan: plan.shares[seat])


class Planner:
    def __init__(self, evaluation: Evaluation, breadth: Breadth) -> None:
        self.evaluation, self.breadth = evaluation, breadth
        self.sandbox = evaluation.sandbox
        self.shortlist = Shortlist(self.sandbox)

    def plans(self, seat: int, starts: Sequence[tuple[March | None, War]]) -> list[TurnPlan]:
        """A plan for each first move and the position to which it leads: settle any battle, then end the turn."""
        fought = [self.sandbox.battle_ends(war, RAREST) if war.battle else [(1.0, war)] for _, war in starts]
        fled = [self.sandbox.defender_retreats(war) if war.battle else [] for _, war in starts]
        ends = ([*map(itemgetter(1), outcomes), *retreats] for outcomes, retreats in zip(fought, fled, strict=True))
        rated = iter(self.evaluation.all_after_turn(chain.from_iterable(ends), seat))
        plans = []
        for (first, war), outcomes, retreats in zip(starts, fought, fled, strict=True):
            found = [PlanEnd(chance, end, next(rated)) for chance, end in outcomes]
            if war.battle is None:
                plans.append(TurnPlan(found[0].shares, first, found))
                continue
            (_, defender), likely = war.sides(), min(LIKELY, max(end.chance for end in found))
            shares = expectation((end.chance, end.shares) for end in found)
            plan = TurnPlan(shares, first, [end for end in found if end.chance >= likely])
            for retreat in retreats:
                if (shares := next(rated))[defender] > plan.shares[defender]:
                    plan = TurnPlan(shares, first, [PlanEnd(1.0, retreat, shares)])
            plans.append(plan)
        return plans

    def turn(self, war: War) -> list[TurnPlan]:
        """The plan that ends the turn now, and then the best plans that march. None of them musters."""
        breadth, seat, sandbox, shortlist = self.breadth, war.turn, self.sandbox, self.shortlist
        marches = shortlist.reinforcements(war, breadth.reinforcements)
        supplies = [(march, sandbox.reinforced(war, march)) for march in marches]
        attacks = [(march, sandbox.attacked(war, march)) for march in shortlist.attacks(war, breadth.attacks)]
        build_ups = [
            (build_up, sandbox.attacked(sandbox.reinforced(war, build_up), march))
            for build_up, march in shortlist.build_ups(war, breadth.build_ups)
        ]
        halt, *plans = self.plans(seat, [(None, war), *supplies, *attacks, *build_ups])
        regroupings, offensives = best_plans(plans[: len(supplies)], seat, breadth.finalists), plans[len(supplies) :]
        # A plan that has spent its reinforcement looks better than one that has yet to, so each kind has its own list.
        spent = best_plans(offensives[len(attacks) :], seat, breadth.finalists)
        direct = self._finalists(war, offensives[: len(attacks)])
        promising = [plan.first for plan in regroupings if plan.first]
        return [halt, *self.with_reinforcements(direct, seat, promising), *spent, *regroupings]

    def _finalists(self, war: War, attacks: list[TurnPlan]) -> list[TurnPlan]:
        """The best attacks. With harvests one is always a battle, which looks too poor until it is reinforced."""
        chosen = best_plans(attacks, war.turn, self.breadth.finalists)
        if not self.sandbox.board.harvest:
            return chosen
        battles = best_plans((plan for plan in attacks if plan.first and war.units[plan.first.target]), war.turn, 1)
        return chosen + [plan for plan in battles if plan not in chosen]

    def with_reinforcements(self, plans: list[TurnPlan], seat: int, promising: list[March]) -> list[TurnPlan]:
        """The attack plans, with each end improved by its best reinforcement out of `Shortlist.follow_ups`."""

        def tries(attack: March | None, war: War) -> list[War]:
            if not attack or not in_turn(war, seat):
                return []
            marches = self.shortlist.follow_ups(war, attack, promising, self.breadth.reinforcements // 4)
            return [self.sandbox.reinforced(war, march) for march in marches]

        tried = [tries(plan.first, end.war) for plan in plans for end in plan.ends]
        rated, groups = iter(self.evaluation.all_after_turn(chain.from_iterable(tried), seat)), iter(tried)

        def improved(end: PlanEnd) -> PlanEnd:
            others = [PlanEnd(end.chance, war, next(rated)) for war in next(groups)]
            return max((end, *others), key=lambda other: other.shares[seat])

        return [plan.revised([improved(end) for end in plan.ends]) for plan in plans]

    def musters(self, war: War) -> list[tuple[Shares, str, War]]:
        """The musters worth a look, the best first, each with its chances and the position that it leaves."""
        found = self.shortlist.musters(war)
        rated = zip(self.evaluation.all_chances(list(found.values())), found, found.values(), strict=True)
        return sorted(rated, key=lambda muster: -muster[0][war.turn])
