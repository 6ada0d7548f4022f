"""Each seat's chance of winning. Ask about many positions at a time: the network is slow to start and then quick."""

from collections.abc import Iterable, Sequence

from poultry_tui.ai.bangar.linear import LinearModel
from poultry_tui.ai.bangar.network import NetworkModel
from poultry_tui.ai.bangar.position import Sandbox, Shares, shared
from poultry_tui.games.bangar.board import Board
from poultry_tui.games.bangar.state import War

Model = LinearModel | NetworkModel
BATCH = 128
"""More positions than this at once would spill out of the processor's cache."""
REMEMBERED = 1 << 12


def is_like_published(board: Board) -> bool:
    """Whether the war is like the published game, in which land changes hands all the time and only the end counts."""
    has_goals = any(any(side.goal) for side in board.sides)
    return not (board.harvest or board.muster or board.first_clash or has_goals)


def model_for(board: Board) -> Model:
    """The linear model is the quicker, but it knows only the published game."""
    return LinearModel(board) if is_like_published(board) else NetworkModel(board)


class Evaluation:
    def __init__(self, board: Board, model: Model | None = None) -> None:
        self.board = board
        self.sandbox = Sandbox(board)
        self.model = model or model_for(board)
        self._known: dict[War, Shares] = {}
        self.positions = 0
        """How many it has been asked about, known or not. A search is limited by this, so that it repeats exactly."""

    def all_chances(self, wars: Sequence[War]) -> list[Shares]:
        """The chances at the start of a turn or of a placement, after a muster, or in a finished war."""
        self.positions += len(wars)
        if len(self._known) > REMEMBERED:
            self._known.clear()
        found = [shared(war.result.winners, self.board.players) if war.result else self._known.get(war) for war in wars]
        new = [war for war, shares in zip(wars, found, strict=True) if not shares]
        for start in range(0, len(new), BATCH):
            batch = new[start : start + BATCH]
            self._known.update(zip(batch, self.model.estimates(batch), strict=True))
        return [shares or self._known[war] for war, shares in zip(wars, found, strict=True)]

    def all_after_turn(self, wars: Iterable[War], seat: int) -> list[Shares]:
        """The chances if the seat's turn ended in each of these positions."""
        return self.all_chances([self.sandbox.handed_on(war, seat) for war in wars])

    def chances(self, war: War) -> Shares:
        return self.all_chances([war])[0]

    def after_turn(self, war: War, seat: int) -> Shares:
        return self.all_after_turn([war], seat)[0]
