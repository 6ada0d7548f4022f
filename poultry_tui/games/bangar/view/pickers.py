"""Picking with keys and clicks: a territory on the map, where and what to muster, and the units for a move."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from math import dist, sqrt
from statistics import fmean

from textual.geometry import Region

from poultry_tui.core.errors import IllegalMoveError, PoultryError
from poultry_tui.core.words import count
from poultry_tui.games.bangar.rules import turn
from poultry_tui.games.bangar.rules.board import Board
from poultry_tui.games.bangar.rules.game import Bangar
from poultry_tui.games.bangar.rules.geography import Cell
from poultry_tui.games.bangar.rules.quiet import nearest
from poultry_tui.games.bangar.rules.state import Army, Force, War, without
from poultry_tui.games.bangar.view.map.shapes import MapGeometry
from poultry_tui.games.bangar.view.marks import Marks
from poultry_tui.tui.canvas import Canvas
from poultry_tui.tui.key_actions import ANY_KEY, KeyAction, arrows, either_way, letters
from poultry_tui.tui.lines import Span, clipped, width_of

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


class TerritoryPicker(ABC):
    """A cursor on the map, moved by the arrows, by next and previous, by a click, or by jumping to a typed id."""

    cursor: int

    def __init__(self, game: Bangar, geometry: MapGeometry, war: War, play: Callable[[str], None]) -> None:
        self.game, self.board, self.war, self.play = game, game.board, war, play
        self.compass, self.is_jumping = Compass(game.board, geometry.cells), False

    @property
    @abstractmethod
    def choices(self) -> list[int]:
        """The territories that may be picked now."""

    @abstractmethod
    def _go_to(self, place: int) -> None:
        """Move the cursor there, or raise the reason why it may not go."""

    def _cycle(self, way: int) -> None:
        if choices := self.choices:
            at = choices.index(self.cursor) if self.cursor in choices else -(way > 0)
            self.cursor = choices[(at + way) % len(choices)]

    def _jump_action(self, label: str = "Go to") -> KeyAction:
        return KeyAction("jump", self._start_jumping, label)

    def _actions_while_jumping(self) -> list[KeyAction]:
        return [
            KeyAction("back", self._stop_jumping, "Back"),
            KeyAction("choose", self._stop_jumping),
            *letters(self.board.index, self._jump_to),
            KeyAction("", self._jump_to, keys=(ANY_KEY,)),
        ]

    def _start_jumping(self) -> None:
        self.is_jumping = True

    def _stop_jumping(self) -> None:
        self.is_jumping = False

    def _jump_to(self, id_: str = "") -> None:
        self.is_jumping = False
        if id_ not in self.board.index:
            raise PoultryError("No territory has that id.")
        self._go_to(self.board.index[id_])


class MusterPicker(TerritoryPicker):
    """A turn opens with this, so that the muster is skipped only on purpose."""

    def __init__(
        self, game: Bangar, geometry: MapGeometry, war: War, suggestion: str, cursor: int, play: Callable[[str], None]
    ) -> None:
        super().__init__(game, geometry, war, play)
        board = game.board
        self.kinds: dict[int, str] = {}
        """For each territory that can take a unit, the kinds that it can take, the strongest first."""
        for place, symbol in turn.muster_options(board, war):
            self.kinds[place] = board.army.weakest_first(self.kinds.get(place, "") + symbol)[::-1]
        self.cursor, self.wanted = nearest(board, cursor, self.kinds), ""
        if suggestion.startswith("muster "):
            _, id_, self.wanted = suggestion.split()
            self.cursor = board.index[id_]

    @property
    def choices(self) -> list[int]:
        return list(self.kinds)

    @property
    def unit(self) -> str:
        kinds = self.kinds[self.cursor]
        return self.wanted if self.wanted and self.wanted in kinds else kinds[0]

    def mark(self, marks: Marks) -> None:
        marks.cursor, marks.lit = self.cursor, self.choices

    def actions(self) -> list[KeyAction]:
        if self.is_jumping:
            return self._actions_while_jumping()
        return [
            KeyAction("choose", lambda: self.click(self.cursor), "Muster"),
            *arrows(self._move, "Where"),
            *either_way("previous", "next", self._cycle),
            KeyAction("muster", self._next_kind, "Kind" if len(self.kinds[self.cursor]) > 1 else ""),
            *letters(self.kinds[self.cursor], self._want),
            self._jump_action(label=""),
        ]

    def click(self, place: int) -> None:
        self.is_jumping = False
        if place == self.cursor or place not in self.kinds:
            self.play(f"muster {self.board.land[place].id} {self.unit}")  # raises the rules' reason if it is illegal
        else:
            self.cursor = place

    def _move(self, dx: int, dy: int) -> None:
        self.cursor = self.compass.toward(self.cursor, dx, dy, self.kinds)

    def _go_to(self, place: int) -> None:
        if place not in self.kinds:
            raise IllegalMoveError(f"You cannot muster in {self.board.land[place].name}. Pick a lit territory.")
        self.cursor = place

    def _next_kind(self) -> None:
        kinds = self.kinds[self.cursor]
        self._want(kinds[(kinds.index(self.unit) + 1) % len(kinds)])

    def _want(self, kind: str) -> None:
        self.wanted = kind

    def draw_prompt(self, canvas: Canvas) -> None:
        if self.is_jumping:
            canvas.prompt(JUMP_PROMPT, "primary")
            return
        kinds, land = self.kinds[self.cursor], clipped(self.board.land[self.cursor].name, 16)
        x = canvas.write(1, 0, f"First, muster one unit in {land}: ", "primary")
        x, y = (1, 1) if canvas.height > 1 else (x, 0)
        names = [f" {self.board.army.units[kind].name} " for kind in kinds]
        if x + width_of(names) > canvas.width:
            names = [kind.center(3 + 4 * y) for kind in kinds]
        for kind, name in zip(kinds, names, strict=True):
            canvas.hot(Region(x, y, width_of(name), 1), partial(self._want, kind))
            x = canvas.write(x, y, [Span(name, "accent", True, "selected") if kind == self.unit else Span(name, "dim")])


class UnitPicker:
    """Starts with the strongest units that fit. Typing a unit's letter clears those, and each letter adds a unit."""

    def __init__(self, army: Army, pool: Force, most: int, at_first: int) -> None:
        """Up to `most` units of `pool` may go. No more than `at_first` are picked to begin with."""
        self.army, self.pool, self.most = army, pool, most
        self.force = army.strongest(pool, min(most, at_first))
        self.kinds = list(dict.fromkeys(pool))
        self.at = self.kinds.index(self.force[0])
        self._is_default = True

    @property
    def has_choice(self) -> bool:
        return len(self.kinds) > 1 or min(self.most, len(self.pool)) > 1

    def actions(self) -> list[KeyAction]:
        return [
            *either_way("left", "right", self._next_kind, "Kind" if len(self.kinds) > 1 else ""),
            *either_way("previous", "next", self._next_kind),
            KeyAction("up", self._add, "More/fewer"),
            KeyAction("down", self._drop, "More/fewer"),
            *letters(self.army.units, self._type),
        ]

    def _type(self, kind: str) -> None:
        if kind not in self.kinds:
            raise IllegalMoveError(f"There is no {self.army.units[kind].name} to take.")
        if self._is_default:
            self.force = ""
        self.at = self.kinds.index(kind)
        self._add()

    def _next_kind(self, way: int) -> None:
        self.at = (self.at + way) % len(self.kinds)

    def _add(self) -> None:
        """In a full force, the unit takes the place of the weakest of another kind."""
        kind, force = self.kinds[self.at], self.force
        if force.count(kind) == self.pool.count(kind):
            raise IllegalMoveError(f"There is no more {self.army.units[kind].name} to take.")
        if len(force) == self.most:
            if not (others := self.army.weakest_first(force.replace(kind, ""))):
                raise IllegalMoveError(f"There is room for only {count(self.most, 'unit')}.")
            force = without(force, others[0])
        self.force, self._is_default = self.army.force(force + kind), False

    def _drop(self) -> None:
        if self.force == self.kinds[self.at]:
            raise IllegalMoveError("At least one unit must go.")
        self.force, self._is_default = without(self.force, self.kinds[self.at]), False

    def _click(self, at: int, more: bool) -> None:
        self.at = at
        (self._add if more else self._drop)()

    def draw(self, canvas: Canvas, x: int) -> None:
        """After the words that end at `x`, or if there is a second row, on that, with signs to tap for every kind."""
        x, y = (0, 1) if canvas.height > 1 else (x, 0)
        counts = [f"{self.force.count(kind)}/{self.pool.count(kind)}" for kind in self.kinds]
        names = [self.army.units[kind].name for kind in self.kinds]
        if x + width_of([*names, *counts]) + 6 * len(names) > canvas.width:
            names = self.kinds
        for at, (name, number) in enumerate(zip(names, counts, strict=True)):
            here, going = at == self.at, self.kinds[at] in self.force
            paper, ends = "selected" if here else None, "-+" if y else "↓↑" if here else "  "
            words = Span(f" {name} {number} ", "foreground" if going or here else "dim", here, paper)
            fewer, more = (Span(arrow, "accent", True, paper) for arrow in ends)
            end = canvas.write(x, y, [fewer, words, more])
            canvas.hot(Region(x, 0, end - x, canvas.height), partial(self._click, at, True))
            canvas.hot(Region(x, 0, (end - x) // 2 if y else 2, canvas.height), partial(self._click, at, False))
            x = end + (len(names) < 5 or not y)
        if x + width_of(tip := f"or type {' '.join(self.kinds)}") < canvas.width:
            canvas.write(x, y, tip, "dim")
