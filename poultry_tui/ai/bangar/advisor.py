"""The coach's view of a war: the generals' own search, with its reasons in words."""

from poultry_tui.ai.advisor import Advisor, Option
from poultry_tui.ai.bangar.planning import Breadth
from poultry_tui.ai.bangar.reasons import Reasons
from poultry_tui.ai.bangar.search import Search
from poultry_tui.games.bangar.game import Bangar
from poultry_tui.games.bangar.state import War

BREADTH = Breadth(sites=12, attacks=6, build_ups=4, reinforcements=30, finalists=4, replies=2)
SHOWN = 5


class BangarAdvisor(Advisor[Bangar, War]):
    def __init__(self, game: Bangar) -> None:
        super().__init__(game)
        self.search = Search(game, BREADTH)
        self.reasons = Reasons(game)

    def chances(self, state: War) -> tuple[float, ...]:
        return self.search.chances(state)

    def options(self, state: War, including: str | None = None) -> list[Option]:
        if (seat := state.to_move) is None:
            return []
        ratings = self.search.ratings(state, including)
        ranked = sorted(ratings, key=lambda move: -ratings[move][seat])
        return [
            Option(move, ratings[move][seat], self.reasons.of(state, move))
            for rank, move in enumerate(ranked)
            if rank < SHOWN or move == including
        ]
