"""What each move is worth, in every phase of a war."""

from itertools import takewhile
from operator import itemgetter
from time import thread_time

from poultry_tui.ai.bangar.combat import expectation
from poultry_tui.ai.bangar.evaluation import Evaluation, Weights
from poultry_tui.ai.bangar.orders import March
from poultry_tui.ai.bangar.planning import Breadth, Plan, Planner
from poultry_tui.ai.bangar.position import Position, Shares, position_of, shared
from poultry_tui.games.bangar import battle
from poultry_tui.games.bangar.game import Bangar
from poultry_tui.games.bangar.state import Phase, War

PROMISING = 2
"""How many of the best reinforcements are tried again after each attack."""
CROWD_SITES = 4
"""With three or more players. Offered poorer sites, the search takes them, and has no room left for its army."""
PATIENCE = 2.0
"""Seconds of the processor after which a decision looks no deeper. Only huge maps come near it."""


class Search:
    def __init__(self, game: Bangar, breadth: Breadth, weights: Weights | None = None) -> None:
        self.game, self.board, self.breadth = game, game.board, breadth
        self.evaluation = Evaluation(game.board, weights)
        self.planner = Planner(self.evaluation, breadth)

    def chances(self, war: War) -> Shares:
        """Of any position, with no search but to settle what is under way."""
        if war.result:
            return shared(war.result.winners, self.board.players)
        position, appraise = position_of(war), self.evaluation.after_turn
        if war.phase is Phase.LOSE:
            force, hits = battle.deciding(war)
            weakest = self.board.army.force(self.board.army.weakest_first(force)[:hits])
            return self.chances(self.game.apply(war, f"lose {weakest}")[0])
        if war.battle:
            return self._battle_chances(war, position)
        if war.prize and war.to_move is not None:
            return max(self.ratings(war).values(), key=itemgetter(war.to_move))
        return appraise(position) if war.attacked else self.evaluation.chances(position)

    def _battle_chances(self, war: War, position: Position) -> Shares:
        (fight, defender), combat, appraise = war.sides(), self.planner.combat, self.evaluation.after_turn
        field, attackers, sandbox = fight.field, fight.attackers, self.evaluation.sandbox
        shares = expectation((chance, appraise(end)) for chance, end in combat.to_the_end(position, field, attackers))
        if war.phase is Phase.DECLARE:
            flights = map(appraise, combat.flights(position, field, attackers))
            shares = max((shares, *flights), key=itemgetter(defender))
        if war.to_move == war.turn:
            refuges = sandbox.refuges(position, field, war.turn, attackers)
            retreats = (appraise(sandbox.arrived(position, refuge, attackers)) for refuge in refuges)
            shares = max((shares, *retreats), key=itemgetter(war.turn))
        return shares

    def ratings(self, war: War, including: str | None = None) -> dict[str, Shares]:
        """The chances after each move that is worth a look. Doing nothing, where that is a move, comes first."""
        if war.phase is Phase.TURN:
            return self._turn(war, including)
        if war.phase is Phase.DECLARE:
            return self._declarations(war)
        sites = self.breadth.sites if self.board.players == 2 else min(self.breadth.sites, CROWD_SITES)
        moves = self.planner.orders.placements(war, sites) if not war.round else self.game.legal(war)
        return {move: self.chances(self.game.apply(war, move)[0]) for move in (*moves, including) if move}

    def _declarations(self, war: War) -> dict[str, Shares]:
        (fight, defender), position, sandbox = war.sides(), position_of(war), self.evaluation.sandbox
        field, attackers, defending = fight.field, fight.attackers, war.to_move == defender
        # A reply to every way in which a large battle can go would cost more than the rest of the turn.
        small, deadline = len(attackers) * len(war.units[field]) <= 4, thread_time() + PATIENCE

        def appraise(end: Position) -> Shares:
            return self.planner.replied(end) if small and thread_time() < deadline else self.evaluation.after_turn(end)

        ratings = {"fight": self.planner.combat.round_by_round(position, field, attackers, appraise, defending)}
        for refuge in battle.refuges(self.board, war):
            ratings[f"retreat {self.board.land[refuge].id}"] = appraise(
                sandbox.yielded(position, field, attackers, refuge)
                if defending
                else sandbox.arrived(position, refuge, attackers)
            )
        return ratings

    def _turn(self, war: War, including: str | None) -> dict[str, Shares]:
        planner, breadth, position, seat = self.planner, self.breadth, position_of(war), war.turn
        deadline = thread_time() + PATIENCE

        def best(plans: list[Plan], most: int) -> list[Plan]:
            return sorted(plans, key=lambda plan: -plan.shares[seat])[:most]

        halt, offensives, regroupings = planner.halt(position), [], []
        if not war.attacked:
            offensives = planner.offensives(position, breadth.attacks, 0 if war.reinforced else breadth.musters, True)
        # Without a deeper look, a good attack goes first: the reinforcement can still follow it.
        eager = not breadth.finalists and any(plan.shares[seat] > halt.shares[seat] for plan in offensives)
        if not war.reinforced and not eager:
            regroupings = planner.regroupings(position)
        asked = self._plans_for(war, including) if including and including != "end" else []
        if breadth.finalists:
            promising = [plan.first for plan in regroupings[:PROMISING] if plan.first]
            kept = regroupings[: PROMISING if offensives else breadth.finalists]
            finalists = [halt, *best(offensives, breadth.finalists), *kept, *asked]
            in_time = takewhile(lambda _: thread_time() < deadline, finalists)
            deepened = [planner.deepened(plan, promising) for plan in in_time]
            plans = deepened if len(deepened) == len(finalists) else finalists
        else:
            plans = [halt, *offensives, *regroupings, *asked]

        ratings: dict[str, Shares] = {}
        for plan in plans:
            move = self._written(war, plan.first)
            ratings[move] = max(ratings.get(move, plan.shares), plan.shares, key=itemgetter(seat))
        return ratings

    def _plans_for(self, war: War, move: str) -> list[Plan]:
        """For a move that the shortlists may have left out."""
        verb, source, target, force = move.split()
        march, position = March(self.board.index[source], self.board.index[target], force), position_of(war)
        if verb == "attack":
            return [self.planner.attack(position, march, not war.reinforced)]
        position = self.planner.moved(position, march)
        offensives = [] if war.attacked else self.planner.offensives(position, self.breadth.attacks, 0, True)
        offensives.sort(key=lambda plan: -plan.shares[war.turn])
        return [plan._replace(first=march) for plan in (self.planner.halt(position), *offensives[:2])]

    def _written(self, war: War, march: March | None) -> str:
        if march is None:
            return "end"
        verb = "reinforce" if war.owners[march.target] == war.turn else "attack"
        return f"{verb} {self.board.land[march.source].id} {self.board.land[march.target].id} {march.force}"
