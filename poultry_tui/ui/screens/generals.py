"""A gallery of the generals, from which to pick a rival."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult
from textual.geometry import Region, Size

from poultry_tui.content.generals import all_generals, own_files
from poultry_tui.games import GAMES
from poultry_tui.ui import portrait
from poultry_tui.ui.general_card import about, rating_text
from poultry_tui.ui.key_actions import KeyAction, either_way
from poultry_tui.ui.paint.canvas import DOUBLE, ROUND, Canvas
from poultry_tui.ui.paint.lines import Line, wrapped
from poultry_tui.ui.screens.base import BaseScreen, stage
from poultry_tui.ui.widgets.bars import KeyBar, TitleBar
from poultry_tui.ui.widgets.canvas_widget import CanvasWidget

FRAME = Size(portrait.WIDTH + 2, portrait.HEIGHT + 2)
CELL = Size(FRAME.width + 2, FRAME.height + 2)
CAPTION = Size(76, 4)
MAX_COLUMNS = 4


class GeneralsScreen(BaseScreen):
    def __init__(self, game: str, current: str, pick: Callable[[str], object]) -> None:
        super().__init__()
        self.game, self._pick, self.generals = game, pick, list(all_generals().values())
        self.at = next((n for n, general in enumerate(self.generals) if general.id == current), 0)
        self._first, self._columns = 0, 1
        broken = [file for file in own_files() if not file.general]
        if broken and not self.user.hosted:
            self.notice = next(problem.brief for problem in broken[0].problems if problem.severity == "error")

    def compose(self) -> ComposeResult:
        yield TitleBar(lambda: "Choose a rival", self._status)
        yield CanvasWidget(self._draw)
        yield KeyBar(self.actions)

    def _status(self) -> Line:
        return f"{GAMES[self.game].title} · {self.at + 1} of {len(self.generals)}"

    def actions(self) -> list[KeyAction]:
        return [
            KeyAction("choose", partial(self._click, None), "Take them on"),
            *either_way("left", "right", self._move, "Move"),
            *either_way("previous", "next", self._move),
            *either_way("up", "down", lambda step: self._move(step * self._columns)),
            *self.exits(),
        ]

    def _move(self, step: int) -> None:
        self.at = max(0, min(self.at + step, len(self.generals) - 1))

    def _click(self, index: int | None) -> None:
        """A first click on a face shows who it is, and a second picks them."""
        if index is None or index == self.at:
            self._pick(self.generals[self.at].id)
            self.leave()
        else:
            self.at = index

    def _draw(self, canvas: Canvas) -> None:
        room = stage(canvas)
        self._columns = columns = max(1, min(MAX_COLUMNS, (room.width - 2) // CELL.width))
        rows = max(1, min((room.height - CAPTION.height) // CELL.height, -(-len(self.generals) // columns)))
        # One row of faces slides sideways, and several scroll by whole rows.
        stride, shown = columns if rows > 1 else 1, columns * rows
        start = self.at - self.at % stride
        self._first = max(min(self._first - self._first % stride, start), start + stride - shown)
        left = (canvas.width - columns * CELL.width) // 2 + 1
        top = room.y + max(0, room.height - rows * CELL.height - CAPTION.height) // 2
        for place, index in enumerate(range(self._first, len(self.generals))[:shown]):
            row, column = divmod(place, columns)
            self._draw_face(canvas, Region(left + column * CELL.width, top + row * CELL.height, *FRAME), index)
        middle, right = top + rows * CELL.height // 2 - 1, left + columns * CELL.width
        for x, arrow, index in ((left - 3, "◀", self._first - 1), (right, "▶", self._first + shown)):
            if 0 <= index < len(self.generals):
                canvas.write(x, middle, arrow, "accent", bold=True)
                canvas.hot(Region(x - 1, middle - 2, 3, 5), partial(self._click, index))
        caption = [row for line in about(self.generals[self.at], self.game) for row in wrapped(line, CAPTION.width)]
        for y, line in enumerate(caption, top + rows * CELL.height):
            canvas.centre(y, line)
        self.draw_notice(canvas)

    def _draw_face(self, canvas: Canvas, frame: Region, index: int) -> None:
        general, is_lit = self.generals[index], index == self.at
        canvas.box(frame, "", "primary" if is_lit else "line", DOUBLE if is_lit else ROUND)
        portrait.draw_portrait(canvas, frame.x + 1, frame.y + 1, general, self.user.display)
        ink = "primary" if is_lit else "foreground"
        canvas.centre(frame.bottom - 1, f" {rating_text(general.id, self.game)} ", ink, is_lit, frame)
        canvas.centre(frame.bottom, general.name, ink, is_lit, frame)
        canvas.hot(frame, partial(self._click, index))
