"""What our subclasses of Textual's scrolling widgets share: the theme's colours, the highlight and the scrollbar.

None of them takes the focus. Their screen drives them through its key actions, which keeps typed keys in order and
lets the player remap them.
"""

from collections.abc import Iterator

from rich.console import Console, ConsoleOptions, RenderResult
from rich.segment import Segment, Segments
from rich.style import Style
from rich.text import Text
from textual.color import Color
from textual.geometry import Region
from textual.scrollbar import ScrollBar, ScrollBarRender
from textual.strip import Strip
from textual.widget import Widget

from poultry_tui.ui.paint.cells import spaced
from poultry_tui.ui.paint.lines import Line, spans
from poultry_tui.ui.paint.palette import Palette


def rich_text(line: Line, palette: Palette, ink: str = "foreground") -> Text:
    """A line in the theme's colours. Unlike a string, Textual never reads it as markup."""
    text = Text(no_wrap=True, overflow="ellipsis", end="")
    for span in spans(line, ink):
        text.append(spaced(span.text), palette.style((span.ink, span.bold, True), span.paper or "background"))
    return text


def on_paper(strip: Strip, palette: Palette, paper: str) -> Strip:
    """The same text in bold on another background, with its colours kept legible."""
    segments = []
    for text, style, _ in strip:
        style = style or Style.null()
        ink = Color.from_rich_color(style.color) if style.color else palette.colour("foreground")
        segments.append(Segment(text, style + palette.style((ink, True, True), paper)))
    return Strip(segments, strip.cell_length)


def highlighted(row: Strip, palette: Palette) -> Strip:
    """A list's current row. The pointer in its first column shows it on a terminal with no colours."""
    pointer = Strip([Segment("▸", palette.style(("primary", True, True), "selected"))])
    return Strip.join([pointer, on_paper(row.crop(1), palette, "selected")])


def place(widget: Widget, region: Region) -> None:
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
