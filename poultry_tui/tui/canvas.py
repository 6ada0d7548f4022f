"""A grid of cells to draw on, with the places that answer a click."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import compress, groupby, pairwise, zip_longest
from operator import ne
from typing import Any, NamedTuple

from rich.segment import Segment
from textual.geometry import Region
from textual.strip import Strip

from poultry_tui.tui.lines import ROOM, Line, cells_of, clipped, spans, width_of, wrapped
from poultry_tui.tui.palette import Ink, Palette
from poultry_tui.tui.terminal.display import UNSURE

ROUND, HEAVY, DOUBLE = "╭╮╰╯─│", "┏┓┗┛━┃", "╔╗╚╝═║"
_PLAIN: Ink = ("foreground", False, False)
_SKIPPED_GAP = 3
"""Sending fewer unchanged cells than this costs less than jumping over them."""
_MOST_STRETCHES = 8
"""A row that has changed in more places than this, as when a map scrolls, is quicker to send in one piece."""
_SPILL = 4
"""The cells after a letter of unsure width that a terminal may draw it over."""


@lru_cache(maxsize=4096)
def _art_ink(colour: str) -> Ink:
    """One tuple for each colour, however many cells have it."""
    return colour, False, False


class Run(NamedTuple):
    """Cells side by side, cut from a canvas."""

    x: int
    y: int
    chars: list[str]
    inks: list[Ink]
    papers: list[str]


class Canvas:
    """Each cell has a character, an ink and a paper (its background). Colours are names for `Palette.colour`."""

    def __init__(self, width: int, height: int, paper: str = "background") -> None:
        self.width, self.height = width, height
        self.chars = [[" "] * width for _ in range(height)]
        self.inks = [[_PLAIN] * width for _ in range(height)]
        self.papers = [[paper] * width for _ in range(height)]
        self.hotspots: list[tuple[Region, Callable[[], object]]] = []
        self.scrollers: list[tuple[Region, Callable[[int], object]]] = []
        """The places that the mouse wheel scrolls, each with a function that takes a number of rows."""

    @property
    def region(self) -> Region:
        return Region(0, 0, self.width, self.height)

    def stamp(self, x: int, y: int, art: str, ink: str, paper: str | None = None) -> None:
        """Draw one-column characters in exactly this colour."""
        self._put(x, y, art, (ink, False, False), paper)

    def dot(self, x: int, y: int, cells: Iterable[tuple[int, int, str]], ink: str) -> None:
        """Like `stamp`, for scattered characters. Text is left alone."""
        chars, inks, plain, width, height = self.chars, self.inks, (ink, False, False), self.width, self.height
        for column, row, char in cells:
            if 0 <= (column := column + x) < width and 0 <= (row := row + y) < height and not inks[row][column][2]:
                chars[row][column], inks[row][column] = char, plain

    def write(self, x: int, y: int, line: Line, ink: str = "foreground", bold: bool = False, width: int = 0) -> int:
        """Write text, in a colour that can be read on what is behind it. Returns the column after it."""
        end = x + width if width else self.width
        for span in spans(line, ink, bold):
            cells = cells_of(text := span.text[: 4 * max(1, end - x)])
            if len(cells) > end - x or text != span.text:
                cells = cells_of(text := clipped(span.text, end - x))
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

    def write_rows(self, area: Region, rows: Iterable[Line], centred: bool = False) -> None:
        """Write as many of the rows as fit, from the top of the area down."""
        for y, row in zip(area.line_range, rows, strict=False):
            if centred:
                self.centre(y, row, within=area)
            else:
                self.write(area.x, y, row, width=area.width)

    def prompt(self, line: Line, ink: str = "foreground") -> None:
        """Write a line from the top left, on as many rows as there are."""
        rows = wrapped(spans(line, ink), self.width - 1) if self.height > 1 else [spans(line, ink)]
        self.write_rows(self.region.shrink((0, 0, 0, 1)), rows)

    def banner(self, y: int, rows: Sequence[Line], paper: str) -> None:
        """Write the rows on a band of colour across the whole canvas."""
        self.fill(Region(0, y, self.width, len(rows)), paper)
        self.write_rows(Region(1, y, self.width - 1, len(rows)), rows)

    def fill(self, region: Region, paper: str) -> None:
        x, y, width, height = region.intersection(self.region)
        for row in range(y, y + height):
            self._put(x, row, " " * width, _PLAIN, paper)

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
        rows = [wide for row in pixels for wide in ["".join(pixel * zoom for pixel in row)] * zoom]
        for row in range(max(0, -y), min((len(rows) + 1) // 2, self.height - y)):
            upper, lower = rows[2 * row], rows[2 * row + 1] if 2 * row + 1 < len(rows) else ""
            column = x
            for (top, bottom), alike in groupby(zip_longest(map(inks.get, upper), map(inks.get, lower[: len(upper)]))):
                width = len(list(alike))
                if top:
                    self.stamp(column, y + row, ("█" if top == bottom else "▀") * width, top, bottom)
                elif bottom:
                    self.stamp(column, y + row, "▄" * width, bottom)
                column += width

    def picture(self, pixels: Sequence[Sequence[str]]) -> None:
        """Fill the whole canvas with these colours, two rows of pixels to a row of cells."""
        for y, (upper, lower) in enumerate(zip(pixels[::2], pixels[1::2], strict=True)):
            self.chars[y] = [" " if top == bottom else "▀" for top, bottom in zip(upper, lower, strict=True)]
            self.inks[y], self.papers[y] = list(map(_art_ink, upper)), list(lower)

    def plot(self, x: int, y: int, pixels: Iterable[tuple[int, int]], colour: str) -> None:
        """Recolour pixels of a `picture` whose corner is at that column and row. Text is left alone."""
        ink = _art_ink(colour)
        for column, half in pixels:
            column, row = column + x, half // 2 + y
            if 0 <= column < self.width and 0 <= row < self.height and not self.inks[row][column][2]:
                if half % 2:
                    self.papers[row][column] = colour
                else:
                    self.inks[row][column] = ink
                self.chars[row][column] = " " if self.inks[row][column][0] == self.papers[row][column] else "▀"

    def run(self, x: int, y: int, width: int) -> Run:
        return Run(x, y, *(plane[y][x : x + width] for plane in self._planes))

    def put_runs(self, x: int, y: int, runs: Iterable[Run]) -> None:
        for left, top, chars, inks, papers in runs:
            left, row = left + x, top + y
            start, end = max(0, left), min(self.width, left + len(chars))
            if 0 <= row < self.height and start < end:
                self._put(left, row, chars, _PLAIN, None)
                self.inks[row][start:end] = inks[start - left : end - left]
                self.papers[row][start:end] = papers[start - left : end - left]

    def paste(self, x: int, y: int, picture: "Canvas") -> None:
        if self.region.contains_region(picture.region.translate((x, y))):
            for mine, theirs in zip(self._planes, picture._planes, strict=True):
                for row, cells in enumerate(theirs, y):
                    mine[row][x : x + picture.width] = cells

    @property
    def _planes(self) -> tuple[list[list[Any]], ...]:
        return self.chars, self.inks, self.papers

    def hot(self, region: Region, run: Callable[[], object]) -> None:
        """Call `run` when the region is clicked. Where regions overlap, the last one added wins."""
        self.hotspots.append((region, run))

    def _put(self, x: int, y: int, cells: Sequence[str], ink: Ink, paper: str | None) -> None:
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
        if end - x < len(cells) and not cells[end - x]:
            chars[end - 1] = " "
        self.inks[y][start:end] = [ink] * (end - start)
        if paper:
            self.papers[y][start:end] = [paper] * (end - start)

    def changes(self, before: "Canvas") -> list[Region]:
        """The stretches of each row that differ from another canvas of the same size."""
        regions, columns = [], range(self.width)
        for y, rows in enumerate(zip(*self._planes, *before._planes, strict=True)):
            if rows[:3] == rows[3:]:
                continue
            pairs = [(new, old) for new, old in zip(rows[:3], rows[3:], strict=True) if new != old]
            changed = sorted({x for new, old in pairs for x in compress(columns, map(ne, new, old))})
            breaks = [n for n in range(1, len(changed)) if changed[n] - changed[n - 1] > _SKIPPED_GAP]
            breaks = breaks if len(breaks) < _MOST_STRETCHES else []
            for first, after in pairwise([0, *breaks, len(changed)]):
                regions.append(self._to_send(y, changed[first], changed[after - 1] + 1))
        return regions

    def _to_send(self, y: int, start: int, end: int) -> Region:
        """A stretch, widened to whole letters and to whatever they may spill over."""
        chars = self.chars[y]
        while start and chars[start] in ("", ROOM):
            start -= 1
        while end < self.width and UNSURE.search("".join(chars[max(start, end - _SPILL) : end])):
            end += 1
        return Region(start, y, end - start, 1)

    def segments(self, stretch: Region, palette: Palette) -> list[Segment]:
        _, _, chars, inks, papers = self.run(stretch.x, stretch.y, stretch.width)
        return _segments(chars, inks, papers, palette)

    def strip(self, y: int, palette: Palette) -> Strip:
        return _strip(tuple(self.chars[y]), tuple(self.inks[y]), tuple(self.papers[y]), palette)


@lru_cache(maxsize=512)
def _strip(chars: tuple[str, ...], inks: tuple[Ink, ...], papers: tuple[str, ...], palette: Palette) -> Strip:
    """Cached, since a row recurs when a cursor leaves it, and a server's players see many of the same rows."""
    return Strip(_segments(chars, inks, papers, palette), len(chars))


def _segments(chars: Sequence[str], inks: Sequence[Ink], papers: Sequence[str], palette: Palette) -> list[Segment]:
    segments, x = [], 0
    for style, run in groupby(zip(inks, papers, strict=True)):
        start, x = x, x + len(list(run))
        segments.append(Segment("".join(chars[start:x]), palette.style(*style)))
    return segments
