"""Long lists, tables and selectable text, on Textual's widgets and in the theme's colours.

None of them takes the focus. Their screen drives them through its key actions, which keeps typed keys in order and
lets the player remap them.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderResult
from rich.segment import Segment, Segments
from rich.style import Style
from rich.text import Text
from textual import events
from textual.color import Color
from textual.content import Content
from textual.geometry import Region
from textual.scrollbar import ScrollBar, ScrollBarRender
from textual.selection import Selection
from textual.strip import Strip
from textual.style import Style as VisualStyle
from textual.widget import Widget
from textual.widgets import DataTable, OptionList
from textual.widgets.option_list import Option

from poultry_tui.tui.canvas_widget import Clicked, ThemedWidget
from poultry_tui.tui.key_actions import KeyAction
from poultry_tui.tui.lines import ROOM, Line, Span, spaced, spans, width_of, wrapped_prose
from poultry_tui.tui.menu import Item, Menu
from poultry_tui.tui.palette import Palette
from poultry_tui.tui.terminal.driver import forget_tables

Row = Sequence[Line]
"""The cells of one row of a table."""


class Column(NamedTuple):
    heading: str
    width: int
    figures: bool = False
    """Figures are aligned to the right."""


def _narrowed(columns: Sequence[Column], room: int) -> list[Column]:
    """The widest give way until all fit."""
    widths = [column.width for column in columns]
    for _ in range(sum(widths) - room):
        widths[widths.index(max(widths))] -= 1
    return [column._replace(width=max(2, width)) for column, width in zip(columns, widths, strict=True)]


def _rich_text(line: Line, palette: Palette, ink: str = "foreground") -> Text:
    """A line in the theme's colours. Unlike a string, Textual never reads it as markup."""
    text = Text(no_wrap=True, overflow="ellipsis", end="")
    for span in spans(line, ink):
        text.append(spaced(span.text), palette.style((span.ink, span.bold, True), span.paper or "background"))
    return text


def _on_paper(strip: Strip, palette: Palette, paper: str) -> Strip:
    """The same text in bold on another background, with its colours kept legible."""
    segments = []
    for text, style, _ in strip:
        style = style or Style.null()
        ink = Color.from_rich_color(style.color) if style.color else palette.colour("foreground")
        segments.append(Segment(text, style + palette.style((ink, True, True), paper)))
    return Strip(segments, strip.cell_length)


def _highlighted(row: Strip, palette: Palette) -> Strip:
    """A list's current row. The pointer in its first column shows it on a terminal with no colours."""
    pointer = Strip([Segment("▸", palette.style(("primary", True, True), "selected"))])
    return Strip.join([pointer, _on_paper(row.crop(1), palette, "selected")])


def place_list(widget: Widget, region: Region) -> None:
    """Lay a list over part of the canvas that is below a screen's title bar. The screen needs a `list` layer."""
    if widget.region != (region := region.translate((0, 1))):
        styles = widget.styles
        styles.layer, styles.position, styles.offset = "list", "absolute", region.offset
        styles.width, styles.max_width, styles.height = region.width, region.width, region.height


class PlainScrollBar(ScrollBarRender):
    """Textual's own is coloured blanks and eighths of blocks, which vanish without colour or Unicode."""

    VERTICAL_BARS = HORIZONTAL_BARS = [" "]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for bar in super().__rich_console__(console, options):
            assert isinstance(bar, Segments)
            yield Segments(self._redrawn(bar), new_lines=bar.new_lines)

    def _redrawn(self, bar: Segments) -> Iterator[Segment]:
        for segment in bar.segments:
            if (style := segment.style) is None:
                yield segment
            elif style.reverse:
                yield Segment("█", Style(color=style.color, meta=style.meta))
            else:
                yield Segment("│" if self.vertical else "─", Style(color=style.bgcolor, meta=style.meta))


ScrollBar.renderer = PlainScrollBar


class ItemList(OptionList, ThemedWidget, can_focus=False):
    """Shows a `Menu`, which holds the items and the highlight, so that keys work before the list is on screen."""

    def __init__(self, menu: Menu, indent: str = "  ") -> None:
        """`indent` leaves room for the pointer."""
        super().__init__()
        self.menu, self.indent = menu, indent
        self.lit = True
        """False while the keys go to something else on the screen."""
        self._shown: object = None

    def actions(self, choose: str = "Choose") -> list[KeyAction]:
        self.menu.page = max(1, self.size.height - 1)
        return self.menu.actions(choose)

    def redraw(self) -> None:
        items = self.menu.items
        shown = self.user.palette, self.lit, [(item.label, item.detail, item.usable) for item in items]
        if shown != self._shown:
            self._shown, top = shown, self.scroll_y
            self.set_options(self._options_for(items))
            self.scroll_y = top
            self.refresh()
        self.highlighted = self.menu.at

    def _options_for(self, items: Sequence[Item]) -> list[Option]:
        column = 2 + max((width_of(item.label) for item in items if item.detail), default=0)
        options = []
        for item in items:
            gap = Span(" " * (column - width_of(item.label)) if item.detail else "")
            text = _rich_text([self.indent, *spans(item.label), gap, *spans(item.detail, "dim")], self.user.palette)
            # Content.from_rich_text would turn the terminal's own sixteen colours into fixed ones.
            parts = [
                (part.text, VisualStyle.from_rich_style(part.style))
                for part in text.render(self.app.console)
                if part.style
            ]
            options.append(Option(Content.assemble(*parts), disabled=not item.usable))
        return options

    def render_line(self, y: int) -> Strip:
        row, is_lit = super().render_line(y), self.lit and y + self.scroll_offset.y == self.highlighted
        return _highlighted(row, self.user.palette) if is_lit else row

    def on_option_list_option_selected(self, message: OptionList.OptionSelected) -> None:
        self.post_message(Clicked(lambda: self.menu.click(message.option_index)))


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
        headings = _narrowed(self.headings, self.user.window.width - 2)
        if (shown := (self.user.palette, headings, self.cells)) == self._shown:
            return False
        self._shown = shown
        self.clear(columns=True)
        for column in headings:
            self.add_column(self._cell(column.heading, column, "dim"), width=column.width)
        self.add_rows(map(self._cell, row, headings) for row in self.cells)
        return True

    def _cell(self, line: Line, column: Column, ink: str = "foreground") -> Text:
        text = _rich_text(line, self.user.palette, ink)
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
        return _highlighted(row, self.user.palette) if is_lit and self.cells else row

    def on_click(self, event: events.Click) -> None:
        event.prevent_default()
        if (row := event.style.meta.get("row", -1)) >= 0:
            self.post_message(Clicked(lambda: self._click(row)))

    def _click(self, row: int) -> None:
        if row == self.menu.at:
            self.menu.click(row)
        elif row < len(self.menu.items):
            self.menu.at = row


class TextBlock(ThemedWidget):
    """Wrapped text that the mouse can select. Unlike Textual's Static, it styles only the rows in view."""

    def __init__(self, lines: Sequence[Line]) -> None:
        super().__init__()
        self.lines = lines
        self.rows: Sequence[Line] = ()

    def wrap(self, width: int) -> None:
        self.rows = wrapped_prose(self.lines, width)
        self.styles.height = len(self.rows)
        self.refresh()

    def redraw(self) -> None:
        if self.palette_changed():
            self.refresh()

    def render_line(self, y: int) -> Strip:
        palette = self.user.palette
        text = _rich_text(self.rows[y] if y < len(self.rows) else "", palette)
        strip = Strip(text.render(self.app.console))
        if self.text_selection and (span := self.text_selection.get_span(y)):
            start, end = (cell_len(text.plain if index < 0 else text.plain[:index]) for index in span)
            selected = _on_paper(strip.crop(start, end), palette, "primary")
            strip = Strip.join([strip.crop(0, start), selected, strip.crop(end)])
        return strip.apply_offsets(0, y)

    def get_selection(self, selection: Selection) -> tuple[str, str]:
        shown = "\n".join("".join(spaced(span.text) for span in spans(row)) for row in self.rows)
        return selection.extract(shown).replace(ROOM, ""), "\n"
