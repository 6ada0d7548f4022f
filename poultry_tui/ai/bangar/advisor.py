"""The coach's view of a war: the generals' own search, made exact near the end, with its reasons in words."""

from functools import lru_cache

from poultry_tui.ai.advisor import Advisor, Option
from poultry_tui.ai.bangar.endgame import BUDGET, TIE, Endgame
from poultry_tui.ai.bangar.planning import Breadth
from poultry_tui.ai.bangar.position import Shares
from poultry_tui.ai.bangar.reasons import Reasons
from poultry_tui.ai.bangar.search import Search
from poultry_tui.games.bangar.game import Bangar
from poultry_tui.games.bangar.state import War

BREADTH = Breadth(sites=12, attacks=6, build_ups=4, reinforcements=30, finalists=4, replies=2)
SHOWN = 5


class BangarAdvisor(Advisor[Bangar, War]):
    """A position is worth what its best move is, so that the bar, the hints and the review agree."""

    def __init__(self, game: Bangar) -> None:
        super().__init__(game)
        self.search = Search(game, BREADTH)
        self.endgame = Endgame(game)
        self.sequels = Endgame(game, BUDGET // 8)
        """For the position after each of several moves."""
        self.reasons = Reasons(game)
        self._ranked = lru_cache(maxsize=64)(self._rank)

    def chances(self, state: War) -> tuple[float, ...]:
        if (found := self.endgame.verdict(state)).exact:
            return found.floors
        if state.to_move is None:
            return self.endgame.corrected(state, self.search.chances(state))
        return next(iter(self._ranked(state).values()))

    def is_exact(self, state: War, move: str | None = None) -> bool:
        solved = self.endgame.verdict(state).exact
        if move is None:
            return solved
        return self._is_known(state, move) or (solved and move == next(iter(self._ranked(state))))

    def options(self, state: War, including: str | None = None) -> list[Option]:
        if (seat := state.to_move) is None:
            return []
        ratings = self._ranked(state)
        if including and including not in ratings:
            shares, found = (
                self._rating(state, including, self._estimate(state, including)),
                self.endgame.verdict(state),
            )
            ratings = ratings | {including: _at_most(found.floors, shares, seat) if found.exact else shares}
        ranked = sorted(ratings, key=lambda move: -ratings[move][seat])
        return [
            Option(move, ratings[move][seat], self.reasons.of(state, move))
            for rank, move in enumerate(ranked)
            if rank < SHOWN or move == including
        ]

    def _rank(self, war: War) -> dict[str, Shares]:
        """The chances after each move that is worth a look, the best first. The search settles ties."""
        seat, found = war.to_move, self.endgame.verdict(war)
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
        return self.sequels.corrected(self.game.apply(war, move)[0], estimate)

    def _is_known(self, war: War, move: str) -> bool:
        return self.sequels.verdict(self.game.apply(war, move)[0]).exact

    def _estimate(self, war: War, move: str) -> Shares:
        """For a move that the search's shortlists left out."""
        return self.search.ratings(war, move).get(move) or self.chances(self.game.apply(war, move)[0])


def _at_most(top: Shares, shares: Shares, seat: int) -> Shares:
    return shares if shares[seat] < top[seat] - TIE else top
