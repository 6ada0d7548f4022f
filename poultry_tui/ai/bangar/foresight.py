"""Looking past a move: the players who follow each make their best turn, along the likeliest line."""

from functools import lru_cache
from math import log

from poultry_tui.ai.bangar.combat import expectation
from poultry_tui.ai.bangar.evaluation import Evaluation, is_like_published
from poultry_tui.ai.bangar.planning import Breadth, Planner, TurnPlan, best
from poultry_tui.ai.bangar.position import Shares
from poultry_tui.games.bangar.game import Bangar
from poultry_tui.games.bangar.state import War

TRUST = 0.7
"""How much the search of a turn counts, against the evaluation of the position that it starts from."""
CLOSE = 0.25
"""In log odds: how far behind the best a move may look and still be worth following."""
LAST_ROUNDS = 4
"""Before these, a chase changes too fast for more than the next turn to be worth searching."""
TINY = 1e-12


def is_close(chance: float, top: float) -> bool:
    return _log_odds(top) - _log_odds(chance) < CLOSE


def _log_odds(chance: float) -> float:
    return log((chance + TINY) / (1 - chance + TINY))


class Lookahead:
    def __init__(self, game: Bangar, evaluation: Evaluation, breadth: Breadth) -> None:
        self.game, self.evaluation, self.sandbox = game, evaluation, evaluation.sandbox
        self.is_like_published, replies = is_like_published(game.board), breadth.replies
        supplies = 0 if self.is_like_published else 3 * replies
        narrow = breadth._replace(attacks=replies, build_ups=replies, reinforcements=supplies, finalists=1)
        self.planner = Planner(evaluation, narrow)
        self.turns = min(breadth.turns, game.players)
        # A turn is decided a move at a time, and each move asks again about the lines of the one before.
        self._played = lru_cache(maxsize=512)(self._play)

    def answered(self, plan: TurnPlan, seat: int) -> TurnPlan:
        """The seat's plan, valued again with the turns that follow it."""
        is_early = self.game.board.max_rounds - plan.ends[0].war.round >= LAST_ROUNDS
        turns = 1 if self.is_like_published and is_early else self.turns
        return plan.revised([end._replace(shares=self.after_turn(end.war, seat, turns)) for end in plan.ends])

    def after_turn(self, war: War, seat: int, turns: int) -> Shares:
        """The chances if the seat's turn ended here, looking that many turns ahead."""
        war = self.sandbox.handed_on(war, seat)
        estimate = self.evaluation.chances(war)
        if war.result or not turns:
            return estimate
        counted = self.evaluation.positions
        plan, positions = self._played(war)
        self.evaluation.positions = counted + positions  # the same whether or not the turn was in the cache
        likeliest = max(plan.ends, key=lambda end: end.chance)
        line = plan._replace(ends=[likeliest])
        line = line.revised([likeliest._replace(shares=self.after_turn(likeliest.war, war.turn, turns - 1))])
        return expectation(((TRUST, line.shares), (1 - TRUST, estimate)))

    def _play(self, war: War) -> tuple[TurnPlan, int]:
        """The best turn, and how many positions it took to find."""
        counted = self.evaluation.positions
        if musters := self.planner.musters(war):
            _, _, war = musters[0]
        return best(self.planner.turn(war), war.turn, 1)[0], self.evaluation.positions - counted

    def placed(self, war: War, sites: int, placements: int) -> Shares:
        """The chances while armies are placed, looking that many placements ahead."""
        estimate = self.evaluation.chances(war)
        if war.round or not placements:
            return estimate
        options = [self.game.advance(war, move) for move in self.planner.shortlist.placements(war, sites)]
        rated = zip(self.evaluation.all_chances(options), options, strict=True)
        _, chosen = max(rated, key=lambda option: option[0][war.turn])
        return expectation(((TRUST, self.placed(chosen, sites, placements - 1)), (1 - TRUST, estimate)))
