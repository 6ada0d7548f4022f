"""What each move is worth, in every phase of a war."""

from functools import partial
from itertools import takewhile
from operator import itemgetter
from time import thread_time

from poultry_tui.ai.bangar.combat import expectation
from poultry_tui.ai.bangar.evaluation import Evaluation, Weights
from poultry_tui.ai.bangar.planning import Breadth, Planner, TurnPlan
from poultry_tui.ai.bangar.position import March, Shares
from poultry_tui.games.bangar import battle
from poultry_tui.games.bangar.game import Bangar
from poultry_tui.games.bangar.state import Phase, War

PROMISING = 2
"""How many of the best reinforcements are tried again after each attack."""
CROWD_SITES = 4
"""The most sites tried with three or more players, where poorer ones would leave no room for the whole army."""
SEARCH_TIMEOUT = 2.0
"""Seconds of the processor after which a decision looks no deeper. Only huge maps come near it."""


class Search:
    def __init__(self, game: Bangar, breadth: Breadth, weights: Weights | None = None) -> None:
        self.game, self.board, self.breadth = game, game.board, breadth
        self.evaluation = Evaluation(game.board, weights)
        self.sandbox = self.evaluation.sandbox
        self.planner = Planner(self.evaluation, breadth)

    def chances(self, war: War) -> Shares:
        """The chances in any position, searching only as far as it takes to settle a battle and its spoils."""
        if war.phase is Phase.LOSE:
            return self.chances(
                battle.remove_casualties(self.board, war, [], battle.weakest_casualties(self.board, war))
            )
        if war.battle:
            return self._battle_chances(war)
        if war.prize and war.to_move is not None:
            return max(self.ratings(war).values(), key=itemgetter(war.to_move))
        return self.evaluation.after_turn(war, war.turn) if war.attacked else self.evaluation.chances(war)

    def _battle_chances(self, war: War) -> Shares:
        (_, defender), combat = war.sides(), self.planner.combat
        appraise = partial(self.evaluation.after_turn, seat=war.turn)
        shares = expectation((chance, appraise(end)) for chance, end in combat.to_the_end(war))
        shares = max((shares, *map(appraise, combat.flights(war))), key=itemgetter(defender))
        if war.to_move == war.turn:
            shares = max((shares, *map(appraise, self.sandbox.retreats(war).values())), key=itemgetter(war.turn))
        return shares

    def ratings(self, war: War, including: str | None = None) -> dict[str, Shares]:
        """The chances after each move that is worth a look. Doing nothing, where that is a move, comes first."""
        if war.phase is Phase.TURN:
            return self._turn(war, including)
        if war.phase is Phase.DECLARE:
            return self._declarations(war)
        sites = self.breadth.sites if self.board.players == 2 else min(self.breadth.sites, CROWD_SITES)
        moves = self.planner.shortlist.placements(war, sites) if not war.round else self.game.legal(war)
        return {move: self.chances(self.game.apply(war, move)[0]) for move in (*moves, including) if move}

    def _declarations(self, war: War) -> dict[str, Shares]:
        fight, _ = war.sides()
        # A reply to every way in which a large battle can go would cost more than the rest of the turn.
        small, deadline = len(fight.attackers) * len(war.units[fight.field]) <= 4, thread_time() + SEARCH_TIMEOUT

        def appraise(end: War) -> Shares:
            if small and thread_time() < deadline:
                return self.planner.replied(end, war.turn)
            return self.evaluation.after_turn(end, war.turn)

        ratings = {"fight": self.planner.combat.round_by_round(war, appraise)}
        for refuge, end in self.sandbox.retreats(war).items():
            ratings[f"retreat {self.board.land[refuge].id}"] = appraise(end)
        return ratings

    def _turn(self, war: War, including: str | None) -> dict[str, Shares]:
        planner, breadth, seat = self.planner, self.breadth, war.turn
        deadline = thread_time() + SEARCH_TIMEOUT

        def best(plans: list[TurnPlan], most: int) -> list[TurnPlan]:
            return sorted(plans, key=lambda plan: -plan.shares[seat])[:most]

        halt, offensives, regroupings = planner.halt(war), [], []
        if not war.attacked:
            offensives = planner.offensives(war, breadth.attacks, breadth.build_ups, varied=True)
        # Without a deeper look, a good attack goes first: the reinforcement can still follow it.
        eager = not breadth.finalists and any(plan.shares[seat] > halt.shares[seat] for plan in offensives)
        if not war.reinforced and not eager:
            regroupings = planner.regroupings(war)
        asked = self._plans_for(war, including) if including and including != "end" else []
        if breadth.finalists:
            promising = [plan.first for plan in regroupings[:PROMISING] if plan.first]
            kept = regroupings[: PROMISING if offensives else breadth.finalists]
            finalists = [halt, *best(offensives, breadth.finalists), *kept, *asked]
            in_time = takewhile(lambda _: thread_time() < deadline, finalists)
            deepened = [planner.deepened(plan, seat, promising) for plan in in_time]
            plans = deepened if len(deepened) == len(finalists) else finalists
        else:
            plans = [halt, *offensives, *regroupings, *asked]

        ratings: dict[str, Shares] = {}
        for plan in plans:
            move = self._written(war, plan.first)
            ratings[move] = max(ratings.get(move, plan.shares), plan.shares, key=itemgetter(seat))
        return ratings

    def _plans_for(self, war: War, move: str) -> list[TurnPlan]:
        """The plans that start with a move which the shortlists may have left out."""
        if move.startswith("muster"):
            return []
        verb, source, target, force = move.split()
        march = March(self.board.index[source], self.board.index[target], force)
        if verb == "attack":
            return [self.planner.attack(war, march)]
        war = self.sandbox.reinforced(war, march)
        offensives = self.planner.offensives(war, self.breadth.attacks, 0, varied=True)
        offensives.sort(key=lambda plan: -plan.shares[war.turn])
        return [plan._replace(first=march) for plan in (self.planner.halt(war), *offensives[:2])]

    def _written(self, war: War, march: March | None) -> str:
        if march is None:
            return "end"
        verb = "reinforce" if war.owners[march.target] == war.turn else "attack"
        return f"{verb} {self.board.land[march.source].id} {self.board.land[march.target].id} {march.force}"
