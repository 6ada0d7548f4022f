"""A grid of cells to draw on, with the places that answer a click."""

from collections.abc import Callable, Mapping, Sequence
from itertools import groupby
from typing import Any

from rich.cells import cell_len
from rich.segment import Segment
from textual.geometry import Region
from textual.strip import Strip

from poultry_tui.ui.paint.lines import Line, clipped, spans, width_of
from poultry_tui.ui.paint.palette import Ink, Palette

ROUND, HEAVY, DOUBLE = "╭╮╰╯─│", "┏┓┗┛━┃", "╔╗╚╝═║"
_PLAIN: Ink = ("foreground", False, False)


def _cells(text: str) -> list[str]:
    """One string a column: a wide character is followed by an empty one, and an accent joins its letter."""
    if text.isascii():
        return list(text)
    cells: list[str] = []
    for char in text:
        if width := cell_len(char):
            cells += [char, ""][:width]
        elif cells and char not in "\u200d\ufe0f":  # terminals disagree on the width of what these two join
            cells[-1 if cells[-1] else -2] += char
    return cells


class Canvas:
    def __init__(self, width: int, height: int, paper: str = "background") -> None:
        self.width, self.height = width, height
        self.chars = [[" "] * width for _ in range(height)]
        self.inks = [[_PLAIN] * width for _ in range(height)]
        self.papers = [[paper] * width for _ in range(height)]
        self.hotspots: list[tuple[Region, Callable[[], object]]] = []

    @property
    def region(self) -> Region:
        return Region(0, 0, self.width, self.height)

    def stamp(self, x: int, y: int, art: str, ink: str, paper: str | None = None) -> None:
        """Draw one-column characters in exactly this colour."""
        self._put(x, y, list(art), (ink, False, False), paper)

    def write(self, x: int, y: int, line: Line, ink: str = "foreground", bold: bool = False, width: int = 0) -> int:
        """Write text, in a colour that can be read on what is behind it. Returns the column after it."""
        end = x + width if width else self.width
        for span in spans(line, ink, bold):
            cells = _cells(text := clipped(span.text, end - x))
            self._put(x, y, cells, (span.ink, span.bold, True), span.paper)
            x += len(cells)
            if text != span.text:
                break
        return x

    def centre(
        self, y: int, line: Line, ink: str = "foreground", bold: bool = False, within: Region | None = None
    ) -> None:
        left, _, width, _ = within or self.region
        self.write(left + max(0, (width - width_of(line)) // 2), y, line, ink, bold, width)

    def fill(self, region: Region, paper: str) -> None:
        x, y, width, height = region.intersection(self.region)
        for row in range(y, y + height):
            self._put(x, row, [" "] * width, _PLAIN, paper)

    def box(self, region: Region, title: Line = "", ink: str = "line", edges: str = ROUND) -> None:
        x, y, width, height = region
        self.stamp(x, y, edges[0] + edges[4] * (width - 2) + edges[1], ink)
        self.stamp(x, y + height - 1, edges[2] + edges[4] * (width - 2) + edges[3], ink)
        for row in range(y + 1, y + height - 1):
            self.stamp(x, row, edges[5], ink)
            self.stamp(x + width - 1, row, edges[5], ink)
        if title:
            self.write(x + 2, y, [" ", *spans(title), " "], width=width - 4)

    def sprite(self, x: int, y: int, pixels: Sequence[str], inks: Mapping[str, str], zoom: int = 1) -> None:
        """Draw two pixels to a cell. A pixel that is not in `inks` leaves what is behind it."""
        rows = ["".join(pixel * zoom for pixel in row) for row in pixels for _ in range(zoom)]
        for row in range(max(0, -y), min((len(rows) + 1) // 2, self.height - y)):
            upper, lower = rows[2 * row], rows[2 * row + 1] if 2 * row + 1 < len(rows) else ""
            for column, pixel in enumerate(upper):
                top, bottom = inks.get(pixel), inks.get(lower[column : column + 1])
                if top and top == bottom:
                    self.stamp(x + column, y + row, "█", top, top)
                elif top:
                    self.stamp(x + column, y + row, "▀", top, bottom)
                elif bottom:
                    self.stamp(x + column, y + row, "▄", bottom)

    def paste(self, x: int, y: int, picture: "Canvas") -> None:
        if self.region.contains_region(picture.region.translate((x, y))):
            for mine, theirs in zip(self._planes, picture._planes, strict=True):
                for row, cells in enumerate(theirs, y):
                    mine[row][x : x + picture.width] = cells

    @property
    def _planes(self) -> tuple[list[list[Any]], ...]:
        return self.chars, self.inks, self.papers

    def hot(self, region: Region, run: Callable[[], object]) -> None:
        self.hotspots.append((region, run))

    def _put(self, x: int, y: int, cells: list[str], ink: Ink, paper: str | None) -> None:
        start, end = max(0, x), min(self.width, x + len(cells))
        if not (0 <= y < self.height and start < end):
            return
        chars = self.chars[y]
        # Half of a wide character would shift the rest of the row.
        if not chars[start]:
            chars[start - 1] = " "
        if end < self.width and not chars[end]:
            chars[end] = " "
        chars[start:end] = cells[start - x : end - x]
        chars[start] = chars[start] or " "
        if cells[end - x : end - x + 1] == [""]:
            chars[end - 1] = " "
        self.inks[y][start:end] = [ink] * (end - start)
        if paper:
            self.papers[y][start:end] = [paper] * (end - start)

    def row(self, y: int) -> list[tuple[str, Ink, str]]:
        return list(zip(self.chars[y], self.inks[y], self.papers[y], strict=True))

    def changes(self, before: "Canvas") -> list[Region]:
        """The stretch of each row that differs from another canvas of the same size."""
        regions = []
        for y in range(self.height):
            if (self.chars[y], self.inks[y], self.papers[y]) != (before.chars[y], before.inks[y], before.papers[y]):
                changed = [x for x, (new, old) in enumerate(zip(self.row(y), before.row(y), strict=True)) if new != old]
                start, end = changed[0], changed[-1] + 1
                start -= not self.chars[y][start]
                end += end < self.width and not self.chars[y][end]
                regions.append(Region(start, y, end - start, 1))
        return regions

    def strip(self, y: int, palette: Palette) -> Strip:
        runs = groupby(self.row(y), key=lambda cell: (cell[1], cell[2]))
        segments = [Segment("".join(cell[0] for cell in run), palette.style(ink, paper)) for (ink, paper), run in runs]
        return Strip(segments, self.width)
