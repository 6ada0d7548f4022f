"""Mustering on the map. A turn opens with it, so that it is passed over only on purpose."""

from collections.abc import Callable
from functools import partial

from textual.geometry import Region

from poultry_tui.core.errors import IllegalMoveError
from poultry_tui.games.bangar.rules.board import Board
from poultry_tui.games.bangar.rules.state import War
from poultry_tui.games.bangar.rules.turn import muster_options
from poultry_tui.games.bangar.view.map.shapes import MapGeometry
from poultry_tui.games.bangar.view.marks import JUMP_PROMPT, Compass, Jump
from poultry_tui.tui.canvas import Canvas
from poultry_tui.tui.key_actions import KeyAction, arrows, either_way, letters
from poultry_tui.tui.lines import Span, clipped, width_of


class MusterPicker:
    def __init__(
        self, board: Board, geometry: MapGeometry, war: War, suggestion: str, play: Callable[[str], None]
    ) -> None:
        self.board, self.war, self.play = board, war, play
        self.compass, self.jump = Compass(board, geometry.cells), Jump(board, self._go_to)
        self.kinds: dict[int, str] = {}
        """For each territory that can take a unit, the kinds on offer, the strongest first."""
        for place, symbol in muster_options(board, war):
            self.kinds[place] = board.army.weakest_first(self.kinds.get(place, "") + symbol)[::-1]
        self.cursor, self.wanted = max(self.kinds, key=self._need), ""
        if suggestion.startswith("muster "):
            _, id_, self.wanted = suggestion.split()
            self.cursor = board.index[id_]

    def _need(self, place: int) -> tuple[bool, int]:
        """Empty land comes first, then the land with the most enemies next to it."""
        war = self.war
        enemies = (war.units[other] for other in self.board.land[place].neighbours if war.owners[other] != war.turn)
        return not war.units[place], sum(map(len, enemies))

    @property
    def unit(self) -> str:
        kinds = self.kinds[self.cursor]
        return self.wanted if self.wanted and self.wanted in kinds else kinds[0]

    def actions(self) -> list[KeyAction]:
        if self.jump.is_open:
            return self.jump.actions()
        return [
            KeyAction("choose", self._confirm, "Muster"),
            *arrows(self._move, "Where"),
            *either_way("previous", "next", self._cycle),
            KeyAction("muster", self._next_kind, "Kind" if len(self.kinds[self.cursor]) > 1 else ""),
            *letters(self.kinds[self.cursor], self._want),
            self.jump.opener._replace(label=""),
        ]

    def click(self, place: int) -> None:
        self.jump.close()
        if place == self.cursor or place not in self.kinds:
            self.play(f"muster {self.board.land[place].id} {self.unit}")  # raises the rules' reason if it is illegal
        else:
            self.cursor = place

    def _confirm(self) -> None:
        self.click(self.cursor)

    def _move(self, dx: int, dy: int) -> None:
        self.cursor = self.compass.toward(self.cursor, dx, dy, self.kinds)

    def _go_to(self, place: int) -> None:
        if place not in self.kinds:
            raise IllegalMoveError(f"You cannot muster in {self.board.land[place].name}. Pick a lit territory.")
        self.cursor = place

    def _cycle(self, way: int) -> None:
        places = list(self.kinds)
        self.cursor = places[(places.index(self.cursor) + way) % len(places)]

    def _next_kind(self) -> None:
        kinds = self.kinds[self.cursor]
        self._want(kinds[(kinds.index(self.unit) + 1) % len(kinds)])

    def _want(self, kind: str) -> None:
        self.wanted = kind

    def draw_prompt(self, canvas: Canvas) -> None:
        if self.jump.is_open:
            canvas.write(1, 0, JUMP_PROMPT, "primary")
            return
        kinds = self.kinds[self.cursor]
        x = canvas.write(
            1, 0, f"First, muster one unit in {clipped(self.board.land[self.cursor].name, 16)}: ", "primary"
        )
        names = [f" {self.board.army.units[kind].name} " for kind in kinds]
        if x + width_of(names) > canvas.width:
            names = [f" {kind} " for kind in kinds]
        for kind, name in zip(kinds, names, strict=True):
            canvas.hot(Region(x, 0, width_of(name), 1), partial(self._want, kind))
            x = canvas.write(x, 0, [Span(name, "accent", True, "selected") if kind == self.unit else Span(name, "dim")])
