"""The coach's view of a war: the generals' own search, with its reasons in words."""

from poultry_tui.ai.advisor import Advisor, Option
from poultry_tui.ai.bangar.planning import Breadth
from poultry_tui.ai.bangar.position import Shares
from poultry_tui.ai.bangar.reasons import Reasons
from poultry_tui.ai.bangar.search import Search
from poultry_tui.games.bangar.game import Bangar
from poultry_tui.games.bangar.state import War

BREADTH = Breadth(sites=12, attacks=6, musters=4, reinforcements=30, finalists=4, replies=2)
SHOWN = 5
CROWD_DOUBT = 0.6
"""Scales the log odds with three or more players, where the evaluation is too sure of itself."""


class BangarAdvisor(Advisor[Bangar, War]):
    def __init__(self, game: Bangar) -> None:
        super().__init__(game)
        self.search = Search(game, BREADTH)
        self.reasons = Reasons(game)

    def chances(self, state: War) -> tuple[float, ...]:
        return self._tempered(self.search.chances(state))

    def options(self, state: War, including: str | None = None) -> list[Option]:
        if (seat := state.to_move) is None:
            return []
        ratings = {move: self._tempered(shares) for move, shares in self.search.ratings(state, including).items()}
        ranked = sorted(ratings, key=lambda move: -ratings[move][seat])
        return [
            Option(move, ratings[move][seat], self.reasons.of(state, move))
            for rank, move in enumerate(ranked)
            if rank < SHOWN or move == including
        ]

    def _tempered(self, shares: Shares) -> Shares:
        if self.game.players == 2:
            return shares
        odds = [share**CROWD_DOUBT for share in shares]
        return tuple(share / sum(odds) for share in odds)
