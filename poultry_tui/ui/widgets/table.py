"""Rows and columns, on Textual's DataTable."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.text import Text
from textual import events
from textual.geometry import Region
from textual.strip import Strip
from textual.widgets import DataTable

from poultry_tui.ui.key_actions import KeyAction
from poultry_tui.ui.paint.lines import Line
from poultry_tui.ui.terminal.driver import forget_tables
from poultry_tui.ui.widgets.canvas_widget import Clicked, ThemedWidget
from poultry_tui.ui.widgets.menu import Menu
from poultry_tui.ui.widgets.scrolling import highlighted, rich_text

Row = Sequence[Line]


class Column(NamedTuple):
    heading: str
    width: int
    figures: bool = False
    """Figures are aligned to the right."""


class TextTable(DataTable[Text], ThemedWidget, can_focus=False):
    """A table to read. Set `headings` and `cells`, and the next redraw shows them."""

    def __init__(self, headings: Sequence[Column], cells: Sequence[Row] = ()) -> None:
        super().__init__(cursor_type="none", cell_padding=0)
        self.headings, self.cells = headings, cells
        self._shown: object = None

    def on_mount(self) -> None:
        self.redraw()

    def on_unmount(self) -> None:
        forget_tables()

    def redraw(self) -> None:
        self.fill()

    def fill(self) -> bool:
        """False if nothing had changed."""
        if (shown := (self.user.palette, self.headings, self.cells)) == self._shown:
            return False
        self._shown = shown
        self.clear(columns=True)
        for column in self.headings:
            self.add_column(self._cell(column.heading, column, "dim"), width=column.width)
        self.add_rows(map(self._cell, row, self.headings) for row in self.cells)
        return True

    def _cell(self, line: Line, column: Column, ink: str = "foreground") -> Text:
        text = rich_text(line, self.user.palette, ink)
        text.truncate(column.width - 1, overflow="ellipsis")
        text.align("right" if column.figures else "left", column.width)
        return text


class MenuTable(TextTable):
    """A table to choose from, with a row for each item of a `Menu`. A click highlights a row; a second takes it."""

    def __init__(self, menu: Menu, headings: Sequence[Column]) -> None:
        super().__init__(headings)
        self.menu = menu
        self._lit = -1
        """The highlighted row. DataTable's own cursor renders and caches every row again at each step."""

    def actions(self, choose: str = "Choose") -> list[KeyAction]:
        self.menu.page = max(1, self.size.height - 2)
        return self.menu.actions(choose)

    def redraw(self) -> None:
        refilled, moved, self._lit = self.fill(), self._lit != self.menu.at, self.menu.at
        if refilled:
            self.call_after_refresh(self._show_highlight)  # it cannot scroll until the rows have been measured
        elif moved:
            self._show_highlight()
            self.refresh()

    def _show_highlight(self) -> None:
        """The region includes the row above, since the header covers the top line."""
        self.scroll_to_region(Region(0, self._lit, 1, 2), animate=False, immediate=True)

    def render_line(self, y: int) -> Strip:
        row, is_lit = super().render_line(y), y > 0 and y - 1 + self.scroll_offset.y == self._lit
        return highlighted(row, self.user.palette) if is_lit and self.cells else row

    def on_click(self, event: events.Click) -> None:
        event.prevent_default()
        if (row := event.style.meta.get("row", -1)) >= 0:
            self.post_message(Clicked(lambda: self._click(row)))

    def _click(self, row: int) -> None:
        if row == self.menu.at:
            self.menu.click(row)
        elif row < len(self.menu.items):
            self.menu.at = row
