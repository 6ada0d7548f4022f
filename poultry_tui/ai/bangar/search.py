"""What each move is worth, in every phase of a war."""

from functools import partial
from heapq import nlargest
from itertools import takewhile
from math import inf
from operator import itemgetter

from poultry_tui.ai.bangar.evaluation import Evaluation, Model
from poultry_tui.ai.bangar.foresight import Lookahead, is_close
from poultry_tui.ai.bangar.linear import LinearModel
from poultry_tui.ai.bangar.planning import Breadth, Planner, TurnPlan, best
from poultry_tui.ai.bangar.position import March, Shares
from poultry_tui.games.bangar import battle
from poultry_tui.games.bangar.game import Bangar
from poultry_tui.games.bangar.state import War, WarPhase

CROWD_SITES = 4
"""The most sites shown to the linear model in a crowd. It cannot see that poor ones leave no room for an army."""
REPLY_SITES = 5
SMALL_BATTLE = 4
"""Attackers times defenders. A reply to every way in which a larger one can go would cost more than the whole turn."""
MAX_WORK = 600_000
"""Positions times territories, after which a decision looks no deeper. Only huge maps come near it."""
Opening = tuple[str, TurnPlan]
"""A plan, and the move that starts it."""


class Search:
    def __init__(self, game: Bangar, breadth: Breadth, model: Model | None = None) -> None:
        self.game, self.board, self.breadth = game, game.board, breadth
        self.evaluation = Evaluation(game.board, model)
        self.sandbox = self.evaluation.sandbox
        self.planner = Planner(self.evaluation, breadth)
        self.lookahead = Lookahead(game, self.evaluation, breadth)
        is_blind = game.players > 2 and isinstance(self.evaluation.model, LinearModel)
        self.sites = min(breadth.sites, CROWD_SITES) if is_blind else breadth.sites

    def chances(self, war: War) -> Shares:
        """The chances in any position, searching only as far as it takes to settle a battle and its spoils."""
        if war.phase is WarPhase.LOSE:
            return self.chances(
                battle.remove_casualties(self.board, war, [], battle.weakest_casualties(self.board, war))
            )
        if war.phase is WarPhase.DICE:
            return self.planner.combat.round_by_round(war, partial(self.evaluation.all_after_turn, seat=war.turn))
        if war.battle:
            ratings = self.planner.combat.declarations(war, partial(self.evaluation.all_after_turn, seat=war.turn))
            return max(ratings.values(), key=itemgetter(war.to_move or 0))
        if war.prize:
            return max(self.ratings(war).values(), key=itemgetter(war.to_move or 0))
        return self.evaluation.after_turn(war, war.turn) if war.attacked else self.evaluation.chances(war)

    def ratings(self, war: War, including: str | None = None) -> dict[str, Shares]:
        """The chances after each move that is worth a look."""
        if war.phase is WarPhase.TURN:
            return self._turn(war, including)
        if war.phase is WarPhase.DECLARE:
            return self.planner.combat.declarations(war, partial(self._battle_ends, war))
        moves = self.planner.shortlist.placements(war, self.sites) if not war.round else self.game.legal(war)
        after = {move: self.game.advance(war, move) for move in (*moves, including) if move}
        if war.phase is WarPhase.PLACE:
            return self._placements(war.turn, after, including)
        if war.prize:
            settled = map(self.sandbox.settled, after.values())
            return dict(zip(after, self.evaluation.all_after_turn(settled, war.turn), strict=True))
        return {move: self.chances(left) for move, left in after.items()}

    def _placements(self, seat: int, after: dict[str, War], including: str | None) -> dict[str, Shares]:
        ratings = dict(zip(after, self.evaluation.all_chances(list(after.values())), strict=True))
        if not self.breadth.replies or isinstance(self.evaluation.model, LinearModel):
            return ratings
        finalists = nlargest(self.breadth.finalists, ratings, key=lambda move: ratings[move][seat])
        ahead = self.breadth.turns * 2
        return {
            move: self.lookahead.placed(after[move], REPLY_SITES, ahead) for move in (*finalists, including) if move
        }

    def _battle_ends(self, war: War, ends: list[War]) -> list[Shares]:
        (fight, _), limit = war.sides(), self._limit()
        estimates = self.evaluation.all_after_turn(ends, war.turn)
        if not self.breadth.replies or len(fight.attackers) * len(war.units[fight.field]) > SMALL_BATTLE:
            return estimates
        return [
            self.lookahead.after_turn(end, war.turn, 1) if self.evaluation.positions < limit else shares
            for end, shares in zip(ends, estimates, strict=True)
        ]

    def _turn(self, war: War, including: str | None) -> dict[str, Shares]:
        planner, breadth, seat = self.planner, self.breadth, war.turn
        limit, musters = self._limit(), planner.musters(war)
        if musters and not breadth.musters:
            return {move: shares for shares, move, _ in musters}

        openings = [(self._written(war, plan.first), plan) for plan in planner.turn(war)]
        for _, move, mustered in musters[: breadth.musters]:
            openings += [(move, plan) for plan in planner.turn(mustered)]
        asked = [(including, plan) for plan in self._plans_for(war, including)] if including else []
        leaders = nlargest(breadth.finalists, openings, key=lambda opening: opening[1].shares[seat])
        finalists = [(move, plan) for move, plan in leaders if is_close(plan.shares[seat], leaders[0][1].shares[seat])]
        ratings = _rated(openings, seat)
        if not breadth.replies or len(dict(finalists)) == 1 or not (answered := self._answered(finalists, seat, limit)):
            return _rated(asked, seat) | ratings
        # A move that was spared its replies must not overtake those that faced them.
        top = max(shares[seat] for shares in answered.values())
        spared = {move: shares for move, shares in ratings.items() if shares[seat] < top}
        return self._answered(asked, seat, inf) | spared | answered

    def _limit(self) -> float:
        """The count of positions at which a decision that starts now must stop."""
        return self.evaluation.positions + MAX_WORK / len(self.board.land)

    def _answered(self, openings: list[Opening], seat: int, limit: float) -> dict[str, Shares]:
        """The moves' ratings once the turns that follow are searched, or none if that passes the limit."""
        within = takewhile(lambda _: self.evaluation.positions < limit, openings)
        answered = [(move, self.lookahead.answered(plan, seat)) for move, plan in within]
        return _rated(answered, seat) if len(answered) == len(openings) else {}

    def _plans_for(self, war: War, move: str) -> list[TurnPlan]:
        """The best plans that start with a move which the shortlists may have left out."""
        planner, seat = self.planner, war.turn
        match move.split():
            case ["attack", source, target, force]:
                march = March(self.board.index[source], self.board.index[target], force)
                promising = planner.shortlist.reinforcements(war, self.breadth.reinforcements)
                return planner.regrouped(
                    planner.plans(seat, [(march, self.sandbox.attacked(war, march))]), seat, promising
                )
            case ["end"]:
                return []
        return best(planner.turn(self.game.advance(war, move)), seat, 2)

    def _written(self, war: War, march: March | None) -> str:
        if march is None:
            return "end"
        verb = "reinforce" if war.owners[march.target] == war.turn else "attack"
        return f"{verb} {self.board.land[march.source].id} {self.board.land[march.target].id} {march.force}"


def _rated(openings: list[Opening], seat: int) -> dict[str, Shares]:
    """For each move, the best of the plans that start with it."""
    ratings: dict[str, Shares] = {}
    for move, plan in openings:
        ratings[move] = max(ratings.get(move, plan.shares), plan.shares, key=itemgetter(seat))
    return ratings
