"""Wrapped text that the mouse can select."""

from collections.abc import Sequence

from rich.cells import cell_len
from textual.selection import Selection
from textual.strip import Strip

from poultry_tui.ui.paint.cells import ROOM, spaced
from poultry_tui.ui.paint.lines import Line, spans, wrapped
from poultry_tui.ui.widgets.canvas_widget import ThemedWidget
from poultry_tui.ui.widgets.scrolling import on_paper, rich_text


class TextBlock(ThemedWidget):
    """Styles only the rows in view, where Textual's Static would style all of a long game's log."""

    def __init__(self, lines: Sequence[Line]) -> None:
        super().__init__()
        self.lines = lines
        self.rows: list[Line] = []

    def wrap(self, width: int) -> None:
        self.rows = []
        for line in self.lines:
            is_bullet = isinstance(line, str) and line.startswith("• ")
            self.rows += wrapped(line, width, 2 if is_bullet else 0)
        self.styles.height = len(self.rows)
        self.refresh()

    def redraw(self) -> None:
        if self.palette_changed():
            self.refresh()

    def render_line(self, y: int) -> Strip:
        palette = self.user.palette
        text = rich_text(self.rows[y] if y < len(self.rows) else "", palette)
        strip = Strip(text.render(self.app.console))
        if self.text_selection and (span := self.text_selection.get_span(y)):
            start, end = (cell_len(text.plain if index < 0 else text.plain[:index]) for index in span)
            selected = on_paper(strip.crop(start, end), palette, "primary")
            strip = Strip.join([strip.crop(0, start), selected, strip.crop(end)])
        return strip.apply_offsets(0, y)

    def get_selection(self, selection: Selection) -> tuple[str, str]:
        shown = "\n".join("".join(spaced(span.text) for span in spans(row)) for row in self.rows)
        return selection.extract(shown).replace(ROOM, ""), "\n"
