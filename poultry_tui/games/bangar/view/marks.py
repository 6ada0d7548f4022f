"""What a view asks to have drawn over the map. Territories are indexes."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from math import dist, sqrt
from statistics import fmean
from typing import Literal, NamedTuple

from poultry_tui.core.errors import PoultryError
from poultry_tui.core.scenario import Data
from poultry_tui.games.bangar.rules.board import Board
from poultry_tui.games.bangar.rules.geography import Cell
from poultry_tui.games.bangar.rules.state import War
from poultry_tui.tui.key_actions import ANY_KEY, KeyAction, letters
from poultry_tui.tui.lines import Span
from poultry_tui.tui.seat_styles import SeatStyles


class Threat(NamedTuple):
    target: int
    source: int
    odds: float
    """The attacker's chance of taking the target, from 0 to 1."""


class Trail(NamedTuple):
    """A march that a player made. `won` and `failed` are attacks."""

    seat: int
    source: int
    target: int
    outcome: Literal["won", "failed", "reinforced"]


@dataclass
class Marks:
    cursor: int | None = None
    source: int | None = None
    lit: dict[int, str] = field(default_factory=dict)
    """The territories that may be picked, each with its colour."""
    arrows: list[tuple[int, int, str]] = field(default_factory=list)
    """Marches being ordered or fought: from where, to where, and in what colour."""
    flash: int | None = None
    hint: tuple[int | None, int] | None = None
    """A suggested move, from where and to where. A move in one territory, such as placing, has no source."""
    threats: list[Threat] = field(default_factory=list)
    trails: list[Trail] = field(default_factory=list)


# JOINED: What our own rules add to the map: forts, goals, regions, land that gives no harvest, and walls.
FORT, GOAL, WALL, VALUE, LINK = "♜", "⚑", "▓", "✦", "↔"
WON, FAILED, REINFORCED = "✓", "✗", "+"
BARREN = Span("+0", "foreground", True, "alarm")


def region_mark(number: int) -> str:
    return f"§{number + 1}"


def is_barren(board: Board, war: War, place: int) -> bool:
    """Whether a territory has an owner and gives them nothing."""
    return war.owners[place] is not None and board.counts_for(war, place) is None


def walled_off(scenario: Data, id_: str) -> list[str]:
    return [other for pair in scenario.get("walls", ()) if id_ in pair for other in pair if other != id_]


def fixed_badges(board: Board, seat_styles: SeatStyles, place: int, war: War | None = None) -> list[Span]:
    """A goal has the colour of the side that wants it, and a region that of its holder in `war`."""
    marks = [Span(FORT, bold=True)] if board.land[place].fort else []
    marks += [
        Span(GOAL, seat_styles.ink(seat), True, "background")
        for seat, side in enumerate(board.sides)
        if place in side.goal.take
    ]
    for number, region in enumerate(board.regions):
        if place in region.territories:
            holder = board.region_holder(war, region) if war else None
            held = Span(region_mark(number), "background", True, seat_styles.ink(holder or 0))
            marks.append(Span(region_mark(number)) if holder is None else held)
    return marks


def badges(board: Board, seat_styles: SeatStyles, war: War, place: int) -> list[Span]:
    marks = fixed_badges(board, seat_styles, place, war)
    return [*marks, BARREN] if is_barren(board, war, place) else marks


# JOINED: Taking the cursor to a territory: by an arrow, or by typing its id.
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
