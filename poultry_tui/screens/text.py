"""A long text to scroll through: the rules, the log, a file's problems."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.geometry import Region

from poultry_tui.content.keys import actions_on, all_actions
from poultry_tui.content.problems import Problem
from poultry_tui.screens.base import BaseScreen
from poultry_tui.screens.game_ui import Section
from poultry_tui.tui import art
from poultry_tui.tui.canvas import Canvas
from poultry_tui.tui.canvas_widget import CanvasWidget, FarmyardBanner
from poultry_tui.tui.key_actions import KeyAction, either_way
from poultry_tui.tui.layout import MEDIUM
from poultry_tui.tui.lines import Line, Span, padded, stressed
from poultry_tui.tui.scrolling import Column, Row, TextBlock, TextTable
from poultry_tui.tui.user import UserContext

MAX_WIDTH = 120
END = "end"
"""As a topic, opens a page at its last line."""
COPIED = " If pasting fails, they are printed when you quit. "
"""A terminal may ignore the request to copy, as tmux does by default, and never says so."""


class TableSection(NamedTuple):
    topic: str
    title: str
    columns: Sequence[Column]
    rows: Sequence[Row]


class TextScreen(BaseScreen):
    scrolls = True

    def __init__(
        self, heading: str, sections: Sequence[Section | TableSection], topic: str = "", go_on: str = ""
    ) -> None:
        """Opens at the section with that topic. `go_on` is what the key bar calls leaving it with Enter."""
        super().__init__()
        self.heading, self.sections, self.topic, self._go_on = heading, sections, topic, go_on
        self.scroller = VerticalScroll(can_focus=False)
        self.starts: dict[str, int] = {}
        """The row at which each topic starts."""
        self._blocks: list[tuple[str, TextBlock | TextTable]] = []
        self._copied = False
        self._titles = {section.topic: section.title for section in reversed(sections) if section.title}
        self._contents, self._banner = CanvasWidget(self._draw_contents), FarmyardBanner()
        for section in sections:
            title: list[Line] = ["", [stressed(section.title)]] if section.title else []
            if isinstance(section, TableSection):
                self._blocks.append((section.topic, TextBlock(title)))
                self._blocks.append((section.topic, TextTable(section.columns, section.rows)))
            else:
                self._blocks.append((section.topic, TextBlock([*title, *section.lines])))

    def status(self) -> Line:
        return "Your terminal was asked to copy it" if self._copied else ""

    def body(self) -> ComposeResult:
        with Horizontal():
            yield self._contents
            with self.scroller:
                yield from (block for _, block in self._blocks)
        yield self._banner

    def on_mount(self) -> None:
        last_row = self._fit()
        # Unlike scroll_to, this works before the first layout, so the top of the text never flashes by.
        self.scroller.set_scroll(None, last_row if self.topic == END else min(last_row, self.starts.get(self.topic, 0)))
        self.scroller.scroll_target_y = self.scroller.vertical_scrollbar.position = self.scroller.scroll_y
        self.watch(self.scroller, "scroll_y", self._contents.redraw, init=False)

    def on_resize(self) -> None:
        self._fit()

    def _fit(self) -> int:
        """Wrap the text to the window, and return the last row that can be scrolled to the top."""
        window, height = self.user.window.width, self.user.window.height - 2 - self.user.is_narrow
        aside = window // 4 if window >= MEDIUM and len(self._titles) > 1 else 0
        self._contents.display, self._contents.styles.width = bool(aside), aside
        width = max(10, min(MAX_WIDTH, window - aside - (2 if self.user.is_narrow else 5)))
        self.starts, rows = {}, 0
        for topic, block in self._blocks:
            self.starts.setdefault(topic, rows)
            block.styles.width = width
            block.styles.margin = (0, 0, 0, max(0, window - aside - width) // 2)
            if isinstance(block, TextBlock):
                block.wrap(width)
            rows += len(block.rows) if isinstance(block, TextBlock) else len(block.cells) + 1
        self._banner.display = not aside and not self.user.is_narrow and height >= 26 and rows <= height * 3 // 4
        if rows <= height:
            return 0
        # Blank rows below the text let a short last section be scrolled to the top like any other.
        last_row = max(rows - height, *self.starts.values())
        block.styles.margin = block.styles.margin._replace(bottom=last_row + height - rows)
        return last_row

    def _draw_contents(self, canvas: Canvas) -> None:
        canvas.fill(canvas.region, "surface")
        starts = [(start, self._titles[topic]) for topic, start in self.starts.items() if topic in self._titles]
        reading = max(0, sum(start <= self.scroller.scroll_offset.y for start, _ in starts) - 1)
        for index, (start, title) in enumerate(starts):
            row = Region(0, 1 + index, canvas.width, 1)
            if index == reading:
                canvas.fill(row, "selected")
                canvas.write(1, row.y, "▸", "primary", bold=True)
            canvas.write(3, row.y, title, bold=index == reading, width=canvas.width - 4)
            canvas.hot(row, partial(self._go_to_row, start))
        ground, rows = canvas.height - 2, len(art.ROOSTER) // 2
        if self.user.display.pictures and ground - rows > len(starts) + 1:
            art.draw_farmyard(canvas, ground, zoom=1, chicks=max(0, (canvas.width // 2 - 6) // 9))
            canvas.sprite(2, ground - rows, art.ROOSTER, art.INKS)

    def actions(self) -> list[KeyAction]:
        page = max(1, self.scroller.size.height - 2)
        return [
            KeyAction("choose", self.leave, self._go_on),
            *either_way("up", "down", self._scroll, "Scroll"),
            *either_way("page_up", "page_down", lambda way: self._scroll(way * page), "Page"),
            *either_way("left", "right", self._skip, "Section" if len(self.sections) > 1 else ""),
            *either_way("previous", "next", self._skip),
            *either_way("first", "last", lambda way: self._scroll(way * self.scroller.max_scroll_y)),
            *self.exits(),
            KeyAction("rules", self.leave),
        ]

    def _scroll(self, rows: int) -> None:
        self._go_to_row(self.scroller.scroll_offset.y + rows)

    def _go_to_row(self, row: int) -> None:
        self.scroller.scroll_to(y=row, animate=False, immediate=True)

    def _skip(self, way: int) -> None:
        distances = (start - self.scroller.scroll_offset.y for start in self.starts.values())
        self._scroll(min((rows for rows in distances if rows * way > 0), key=abs, default=0))

    def on_text_selected(self) -> None:
        """Ctrl+C quits, so text is copied as soon as it is selected."""
        if text := self.get_selected_text():
            self.app.copy_to_clipboard(text)
        self._copied = bool(text)
        self.repaint()


def key_list(user: UserContext, screen: str = "") -> Section:
    """The keys in force on a screen. With no screen: all, under their names in the settings file."""
    lines: list[Line] = [
        [
            Span(padded(" ".join(user.settings.keys[name]) or "no key", 10 if user.is_narrow else 18), "accent", True),
            f" {action.help} " if user.is_narrow else padded(action.help, 44),
            Span("" if screen else name, "dim"),
        ]
        for name, action in (actions_on(screen) if screen else all_actions()).items()
    ]
    return Section("keys", "Keys", lines)


def problem_list(heading: str, problems: Iterable[Problem]) -> TextScreen:
    lines: list[Line] = []
    for problem in problems:
        ink = "error" if problem.severity == "error" else "warning"
        lines += ["", [Span(problem.brief, ink)], *str(problem).split("\n")[1:]]
    return TextScreen(heading, [Section("", "", lines)])


class RulesScreen(TextScreen):
    """The rules during a game. Their opening, and the list of keys at their end, are each one key away."""

    def __init__(self, heading: str, sections: Sequence[Section], topic: str, opening_label: str) -> None:
        super().__init__(heading, sections, topic)
        self._opening_label = opening_label

    def actions(self) -> list[KeyAction]:
        return [
            KeyAction("first", partial(self._go_to_row, 0), self._opening_label),
            KeyAction("last", lambda: self._go_to_row(self.starts[self.sections[-1].topic]), "Keys"),
            *super().actions(),
        ]
