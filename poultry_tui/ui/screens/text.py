"""A long text to scroll through: the rules, the log, a file's problems."""

from collections.abc import Iterable, Sequence

from textual.app import ComposeResult

from poultry_tui.content.keys import ACTIONS
from poultry_tui.content.problems import Problem
from poultry_tui.ui.key_actions import KeyAction, either_way
from poultry_tui.ui.paint.canvas import Canvas
from poultry_tui.ui.paint.lines import Line, Span, padded, wrapped
from poultry_tui.ui.screens.base import BaseScreen
from poultry_tui.ui.user_context import UserContext
from poultry_tui.ui.view import Section
from poultry_tui.ui.widgets.bars import KeyBar, TitleBar
from poultry_tui.ui.widgets.canvas_widget import CanvasWidget

MEASURE = 96
END = "end"


class TextScreen(BaseScreen):
    def __init__(self, heading: str, sections: Sequence[Section], topic: str = "") -> None:
        """Opens at the section with that topic, or for END at the last line."""
        super().__init__()
        self.heading, self.sections, self.topic = heading, sections, topic
        self.top, self.page = 0, 1
        self.rows: list[Line] = []
        self.starts: dict[str, int] = {}
        self._wrapped_to = 0

    def compose(self) -> ComposeResult:
        yield TitleBar(lambda: self.heading)
        yield CanvasWidget(self._draw)
        yield KeyBar(self.offers)

    def offers(self) -> list[KeyAction]:
        return [
            *either_way("up", "down", self._scroll, "Scroll"),
            *either_way("page_up", "page_down", lambda way: self._scroll(way * self.page), "Page"),
            *either_way("left", "right", self._skip, "Section" if len(self.sections) > 1 else ""),
            *either_way("previous", "next", self._skip),
            *either_way("first", "last", lambda way: self._scroll(way * len(self.rows))),
            *self.exits(),
            KeyAction("rules", self.leave),
            KeyAction("choose", self.leave),
        ]

    def _scroll(self, rows: int) -> None:
        self.top += rows

    def _skip(self, way: int) -> None:
        starts = [start for start in self.starts.values() if (start - self.top) * way > 0]
        self.top = min(starts, key=lambda start: abs(start - self.top), default=self.top)

    def _wrap(self, width: int) -> None:
        self.rows, self._wrapped_to = [], width
        for section in self.sections:
            self.starts[section.topic] = len(self.rows)
            self.rows += ["", [Span(section.title, "primary", True)]] if section.title else []
            for line in section.lines:
                self.rows += wrapped(line, width, 2 if isinstance(line, str) and line.startswith("• ") else 0)
        if self.topic:
            self.top, self.topic = len(self.rows) if self.topic == END else self.starts.get(self.topic, 0), ""

    def _draw(self, canvas: Canvas) -> None:
        width, self.page = max(10, min(MEASURE, canvas.width - 5)), max(1, canvas.height - 2)
        if width != self._wrapped_to:
            self._wrap(width)
        hidden = len(self.rows) - canvas.height
        last = max(hidden, *self.starts.values(), 0) if hidden > 0 else 0
        self.top = max(0, min(self.top, last))
        for y, row in enumerate(self.rows[self.top : self.top + canvas.height]):
            canvas.write((canvas.width - width) // 2, y, row)
        if last:
            thumb = self.top * (canvas.height - 1) // last
            for y in range(canvas.height):
                canvas.stamp(canvas.width - 1, y, "█" if y == thumb else "│", "primary" if y == thumb else "line")


def key_list(home: UserContext, screen: str = "") -> Section:
    """The keys in force on a screen. With no screen: all, under their names in the settings file."""
    lines: list[Line] = [
        [
            Span(padded(" ".join(home.settings.keys[name]), 18), "accent", True),
            padded(action.help, 44),
            Span("" if screen else name, "dim"),
        ]
        for name, action in ACTIONS.items()
        if screen in action.screens
    ]
    return Section("keys", "Keys", lines)


def problem_list(heading: str, problems: Iterable[Problem]) -> TextScreen:
    lines: list[Line] = []
    for problem in problems:
        ink = "error" if problem.severity == "error" else "warning"
        lines += ["", [Span(problem.brief, ink)], *str(problem).split("\n")[1:]]
    return TextScreen(heading, [Section("", "", lines)])
