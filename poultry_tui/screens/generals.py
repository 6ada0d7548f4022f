"""The generals before a game: a card with one's face, rating and habits, and a gallery to pick a rival from."""

from collections.abc import Callable
from functools import partial

from textual.geometry import Region, Size

from poultry_tui.content.generals import General, all_generals, own_files, ratings_of
from poultry_tui.core.words import listed
from poultry_tui.games import GAMES
from poultry_tui.screens.base import BaseScreen, stage
from poultry_tui.screens.game_ui import game_ui_of
from poultry_tui.tui.canvas import DOUBLE, ROUND, Canvas
from poultry_tui.tui.key_actions import KeyAction, either_way
from poultry_tui.tui.lines import Line, Span, stressed, wrapped, wrapped_all
from poultry_tui.tui.seat_styles import PORTRAIT_HEIGHT, PORTRAIT_WIDTH, draw_portrait
from poultry_tui.tui.terminal.display import Display

FRAME = Size(PORTRAIT_WIDTH + 2, PORTRAIT_HEIGHT + 2)
CELL = Size(FRAME.width + 2, FRAME.height + 2)
CAPTION = Size(76, 4)
MAX_COLUMNS = 4


def rating_text(player: str, game: str) -> str:
    rating = ratings_of(player).get(game)
    return "unrated" if rating is None else f"rated {rating}"


def habits(general: General, game: str) -> str:
    """The general's leanings, in the game's own words."""
    words, leanings = game_ui_of(game).leanings, general.style.leanings._asdict()
    told = [words[key] for name, by in leanings.items() if by and (key := name if by > 0 else f"-{name}") in words]
    player = f"{'An' if general.style.level[0] in 'aeiou' else 'A'} {general.style.level} player"
    return f"{player} who {listed(told)}." if told else f"{player}, with no bad habits."


def _caption(general: General, game: str) -> list[Line]:
    return [general.line, [Span(habits(general, game), "accent")]]


def draw_general_card(canvas: Canvas, frame: Region, general: General, game: str, display: Display) -> None:
    canvas.box(frame, [stressed(general.name)])
    rating = f" {rating_text(general.id, game)} "
    canvas.write(frame.right - len(rating) - 2, frame.bottom - 1, rating, "accent", bold=True)
    room = frame.shrink((1, 2, 1, 2))
    rows = wrapped_all(_caption(general, game), room.width)
    zoom = max(1, min(3, room.width // PORTRAIT_WIDTH, (room.height - len(rows) - 1) // PORTRAIT_HEIGHT))
    spare = room.height - PORTRAIT_HEIGHT * zoom - len(rows)
    top = room.y + max(0, spare - 1) // 2
    draw_portrait(canvas, room.x + (room.width - PORTRAIT_WIDTH * zoom) // 2, top, general, display, zoom)
    if spare < 0:
        rows = wrapped(general.line, room.width)
    below = top + PORTRAIT_HEIGHT * zoom + (spare > 0)
    canvas.write_rows(Region(room.x, below, room.width, room.bottom - below), rows, centred=True)


class GeneralsScreen(BaseScreen):
    heading = "Choose a rival"

    def __init__(self, game: str, current: str, pick: Callable[[str], object]) -> None:
        super().__init__()
        self.game, self._pick, self.generals = game, pick, list(all_generals().values())
        self.at = next((n for n, general in enumerate(self.generals) if general.id == current), 0)
        self._first, self._columns = 0, 1
        broken = [file for file in own_files() if not file.general]
        if broken and not self.user.hosted:
            self.notice = next(problem.brief for problem in broken[0].problems if problem.severity == "error")

    def status(self) -> Line:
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

    def draw(self, canvas: Canvas) -> None:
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
        caption = wrapped_all(_caption(self.generals[self.at], self.game), min(CAPTION.width, room.width))
        canvas.write_rows(canvas.region.translate((0, top + rows * CELL.height)), caption, centred=True)
        self.draw_notice(canvas)

    def _draw_face(self, canvas: Canvas, frame: Region, index: int) -> None:
        general, is_lit = self.generals[index], index == self.at
        canvas.box(frame, "", "primary" if is_lit else "line", DOUBLE if is_lit else ROUND)
        draw_portrait(canvas, frame.x + 1, frame.y + 1, general, self.user.display)
        ink = "primary" if is_lit else "foreground"
        canvas.centre(frame.bottom - 1, f" {rating_text(general.id, self.game)} ", ink, is_lit, frame)
        canvas.centre(frame.bottom, general.name, ink, is_lit, frame)
        canvas.hot(frame, partial(self._click, index))
