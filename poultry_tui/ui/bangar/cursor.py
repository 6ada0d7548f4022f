"""Taking the cursor to a territory: by an arrow, or by typing its id."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from math import dist, sqrt
from statistics import fmean

from poultry_tui.content.formats.geography import Cell
from poultry_tui.core.errors import PoultryError
from poultry_tui.games.bangar.board import Board
from poultry_tui.ui.key_actions import ANY_KEY, KeyAction, letters

ROW_HEIGHT = sqrt(1.1)
"""A row counts for slightly more than a column, and irrationally, so that no two places are exactly diagonal."""
JUMP_PROMPT = "Type the id of the territory to go to."


def _position(cells: Sequence[Cell]) -> tuple[float, float]:
    """The territory's middle, or its nearest cell if it curls round the middle, which another may then have."""
    middle = fmean(row for row, _ in cells), fmean(column for _, column in cells)
    inside = (round(middle[0]), round(middle[1])) in cells
    row, column = middle if inside else min(cells, key=partial(dist, middle))
    return column, row * ROW_HEIGHT


class Compass:
    def __init__(self, board: Board, cells: Mapping[str, Sequence[Cell]]) -> None:
        self._positions = [_position(cells[territory.id]) for territory in board.land]

    def toward(self, start: int, dx: int, dy: int, among: Iterable[int]) -> int:
        """Where an arrow leads, which is back to `start` if nothing lies that way.

        It takes the nearest place within 45 degrees, counting across and down. Some arrow then always leads closer
        to any given place, so all can be reached. If there is none so near its line, it looks a little wider.
        """
        (here_x, here_y), costs = self._positions[start], {}
        for place in among:
            x, y = self._positions[place][0] - here_x, self._positions[place][1] - here_y
            ahead, aside = x * dx + y * dy, abs(x * dy + y * dx)
            if aside < 3 * ahead:
                costs[place] = aside > ahead, ahead + aside
        return min(costs, key=costs.__getitem__, default=start)


class Jump:
    """One key, and then an id."""

    def __init__(self, board: Board, go_to: Callable[[int], None]) -> None:
        self._board, self._go_to = board, go_to
        self.is_open = False

    @property
    def opener(self) -> KeyAction:
        return KeyAction("jump", self._open, "Go to")

    def actions(self) -> list[KeyAction]:
        return [
            KeyAction("back", self.close, "Back"),
            KeyAction("choose", self.close),
            *letters(self._board.index, self._arrive),
            KeyAction("", self._refuse, keys=(ANY_KEY,)),
        ]

    def _open(self) -> None:
        self.is_open = True

    def close(self) -> None:
        self.is_open = False

    def _arrive(self, id_: str) -> None:
        self.close()
        self._go_to(self._board.index[id_])

    def _refuse(self) -> None:
        self.close()
        raise PoultryError("No territory has that id.")
