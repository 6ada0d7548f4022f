"""The coach for a war: the search that `hard` and `expert` use, made exact near the end."""

from collections.abc import Sequence
from functools import lru_cache, partial

from poultry_tui.ai.bot import Advisor, Contender, Contrast, Option
from poultry_tui.games.bangar.bots.endgame import BUDGET, TIE, Endgame
from poultry_tui.games.bangar.bots.evaluation import Evaluation, Network
from poultry_tui.games.bangar.bots.handicaps import Handicaps
from poultry_tui.games.bangar.bots.planning import Breadth
from poultry_tui.games.bangar.bots.reasons import LESSONS, Reasons
from poultry_tui.games.bangar.bots.sandbox import Shares
from poultry_tui.games.bangar.bots.search import Search
from poultry_tui.games.bangar.rules.game import Bangar
from poultry_tui.games.bangar.rules.state import War, WarPhase

BREADTH = Breadth(sites=12, attacks=6, build_ups=4, reinforcements=30, finalists=4, replies=2)
SHOWN = 5
LARGEST_PRACTISED = 48
"""Territories."""
GLANCE_ERROR = 0.08
"""How much better a move may turn out to be than it looks before the rival's reply is searched."""


class BangarAdvisor(Advisor[Bangar, War]):
    """A position is worth what its best move is, so that the bar, the hints and the review agree."""

    lessons = LESSONS

    def __init__(self, game: Bangar, network: Network | None = None) -> None:
        super().__init__(game)
        self.search = Search(game, BREADTH, Evaluation(game.board, network))
        self.endgame = Endgame(game)
        self.after_move = Endgame(game, BUDGET // 8)
        """With a smaller budget, as it is asked about the position after each of several moves."""
        self.reasons = Reasons(self.search)
        self._handicaps = lru_cache(maxsize=8)(partial(Handicaps, self.search, self.chances))
        self._ranked = lru_cache(maxsize=64)(self._rank)

    @property
    def doubt(self) -> str:
        is_large = len(self.game.board.land) > LARGEST_PRACTISED
        return "The coach has never practised on so large a map, and cannot judge it well." if is_large else ""

    def handicaps(self, state: War, contenders: tuple[Contender, ...]) -> Sequence[float]:
        return self._handicaps(contenders).at(state)

    def throw_luck(self, before: War, after: War) -> Sequence[float]:
        if self.is_exact(before) and self.is_exact(after):
            return super().throw_luck(before, after)
        return self.search.throw_luck(before, after, [0] * self.game.players)

    def contrast(self, state: War, worse: str, better: str) -> Contrast:
        return self.reasons.contrast(state, worse, better)

    def words(self, state: War, move: str) -> str:
        return self.reasons.words(state, move)

    def chances(self, state: War) -> tuple[float, ...]:
        if (found := self.endgame.proved(state)).exact:
            return found.floors
        if state.to_move is None:
            return self.endgame.corrected(state, self.search.chances(state))
        return next(iter(self._ranked(state).values()))

    def is_exact(self, state: War, move: str | None = None) -> bool:
        solved = self.endgame.proved(state).exact
        if move is None:
            return solved
        return self._is_known(state, move) or (solved and move == next(iter(self._ranked(state))))

    def options(self, state: War, including: str | None = None) -> list[Option]:
        if (seat := state.to_move) is None:
            return []
        ratings = self._ranked(state)
        if including and including not in ratings:
            # The search's shortlists left this move out, so it is rated by itself.
            estimate = self.search.ratings(state, including).get(including)
            shares = self._rating(state, including, estimate or self.chances(self.game.advance(state, including)))
            found = self.endgame.proved(state)
            ratings = ratings | {including: _at_most(found.floors, shares, seat) if found.exact else shares}
        ranked = sorted(ratings, key=lambda move: -ratings[move][seat])
        return [Option(move, ratings[move][seat]) for move in ranked if move in (*ranked[:SHOWN], including)]

    def options_within(self, state: War, margin: float) -> list[Option]:
        """A turn has hundreds of moves, so only those that look near the best at a glance are searched."""
        best, moves = self.options(state)[0], self.game.legal(state)
        if state.phase is WarPhase.TURN:
            plans = {move: self.search.plans_for(state, move) for move in moves}
            glances = {move: max(plan.shares[state.turn] for plan in some) for move, some in plans.items() if some}
            least = min(best.chance, glances.get(best.move, 1)) - margin - GLANCE_ERROR
            moves = [move for move in moves if glances.get(move, 1) >= least]
        rated = (option for move in moves for option in self.options(state, move) if option.move == move)
        near = (option for option in rated if best.chance - option.chance <= margin)
        return sorted(near, key=lambda option: (option.move != best.move, -option.chance))

    def _rank(self, war: War) -> dict[str, Shares]:
        """The chances after each move that is worth a look, the best first. The search settles ties."""
        seat, found = war.to_move, self.endgame.proved(war)
        assert seat is not None
        if len(legal := self.game.legal(war)) == 1 and war.round:
            return {legal[0]: found.floors if found.exact else self.chances(self.game.advance(war, legal[0]))}
        estimates = self.search.ratings(war)
        ratings = {move: self._rating(war, move, estimate) for move, estimate in estimates.items()}
        moves = sorted(ratings, key=lambda move: (-round(ratings[move][seat], 9), -estimates[move][seat]))
        trusted = (move for move in moves if not found.exact or self._is_known(war, move) or not found.floors[seat])
        good = (move for move in trusted if ratings[move][seat] > found.floors[seat] - TIE)
        best = next(good, found.move or moves[0])
        top = ratings.get(best, ratings[moves[0]])
        if top[seat] < 1:
            top = self.endgame.corrected(war, top)
        return {best: top} | {move: _at_most(top, ratings[move], seat) for move in moves if move != best}

    def _rating(self, war: War, move: str, estimate: Shares) -> Shares:
        return self.after_move.corrected(self.game.apply(war, move)[0], estimate)

    def _is_known(self, war: War, move: str) -> bool:
        return self.after_move.proved(self.game.apply(war, move)[0]).exact


def _at_most(top: Shares, shares: Shares, seat: int) -> Shares:
    return shares if shares[seat] < top[seat] - TIE else top
