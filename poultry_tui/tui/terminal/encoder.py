"""Rows of styled text, as the fewest bytes that draw them on a given terminal.

Rich keeps one set of escape codes for a style in the whole process, so its own would leak between players.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache

from rich.cells import cell_len, split_graphemes
from rich.color import Color, ColorSystem, ColorType
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.widget import Widget

from poultry_tui.tui.lines import ROOM
from poultry_tui.tui.terminal.display import UNSURE, Display, Glyphs, nearest_shade, shown_as

Row = tuple[int, int, Iterable[Segment]]
"""A column, a line, and what starts there."""

_NO_BLOCKS = str.maketrans("▀▄█", "   ")
_UNSURE_RUN = re.compile(f"(.?{UNSURE.pattern})")
"""Characters of unsure width, and the one before them, to which a combining mark may belong."""
_Pen = tuple[str, str, str]
"""The codes for the weight, the ink and the paper that the terminal is drawing with."""
MOST_CELLS = 4000
"""`DirectFrame` leaves a larger change to Textual, which sends it later, after other players' keys."""


def _code(colour: Color | None, colours: int, foreground: bool) -> str:
    colour = colour or Color.default()
    if colours == 16:
        colour = colour.downgrade(ColorSystem.STANDARD)
    elif colours == 256 and colour.type is ColorType.TRUECOLOR:
        colour = Color.from_ansi(nearest_shade(colour.get_truecolor()))
    return ";".join(colour.get_ansi_codes(foreground))


def _is_lit(colour: Color | None, brighter_than: int) -> bool:
    return colour is not None and not colour.is_default and max(colour.get_truecolor()) > brighter_than


@lru_cache(maxsize=4096)
def _codes(style: Style, colours: int) -> tuple[str, str, str, dict[int, int] | None]:
    """The weight, the ink and the paper, and any change to half blocks."""
    weight = "1" if style.bold else "22"
    if colours:
        return weight, _code(style.color, colours, True), _code(style.bgcolor, colours, False), None
    # Without colour, bright paper is reverse video, and a picture's pixels are either lit or not.
    top, bottom = _is_lit(style.color, 140), _is_lit(style.bgcolor, 140)
    if style.color == style.bgcolor:
        return weight, "", "27", None if top else _NO_BLOCKS
    return weight, "", "7" if bottom else "27", _NO_BLOCKS if top == bottom else None


def _pinned(run: str, x: int, glyphs: Glyphs) -> str:
    """Blanks the run's cells and sends each letter to its own column, so a terminal's own widths move nothing."""
    graphemes, total = split_graphemes(run)
    letters = [(shown_as(run[start:end].replace(ROOM, " "), glyphs), width) for start, end, width in graphemes]
    if glyphs == "ascii":
        return "".join(letter[:width].ljust(width) for letter, width in letters)
    out = [" " * total]
    for letter, width in letters:
        if width and letter != " ":
            out.append(f"\x1b[{x + 1}G{letter}")
        x += width
    if glyphs == "unicode" and any(unicodedata.bidirectional(char) in ("R", "AL", "AN") for char in run):
        out.append("\u200e")  # or a terminal that reorders text would take the figures after a name along with it
    return "".join(out) + f"\x1b[{x + 1}G"


def _drawn(text: str, x: int, glyphs: Glyphs) -> tuple[str, int]:
    """What to send for text at a column, and the column after it."""
    if text.isascii() or not UNSURE.search(text):
        return shown_as(text, glyphs), x + len(text)
    out = ""
    for index, part in enumerate(_UNSURE_RUN.split(text)):
        out += _pinned(part, x, glyphs) if index % 2 else shown_as(part, glyphs)
        x += cell_len(part)
    return out, x


@lru_cache(maxsize=1 << 14)
def _change(held: _Pen, style: Style | None, is_blank: bool, colours: int) -> tuple[str, _Pen, dict[int, int] | None]:
    """What to send to go over to a style, what the terminal then holds, and any change to half blocks."""
    weight, ink, paper, blocks = _codes(style or Style.null(), colours)
    wanted = (held[0], held[1], paper) if is_blank else (weight, ink, paper)
    codes = ";".join(new for new, old in zip(wanted, held, strict=True) if new != old)
    return f"\x1b[{codes}m" if wanted != held else "", wanted, blocks


def encode(rows: Iterable[Row], display: Display) -> str:
    out, (colours, glyphs, _) = [], display
    held = "22", "39" if colours else "", "49" if colours else "27"
    for x, y, segments in rows:
        out.append(f"\x1b[{y + 1};{x + 1}H")
        for text, style, _ in segments:
            codes, held, blocks = _change(held, style, not text.strip(" "), colours)
            drawn, x = _drawn(text.translate(blocks) if blocks else text, x, glyphs)
            out.append(codes + drawn)
    return "".join(out) + "\x1b[0m"


class DirectFrame:
    """The canvases' changed cells, sent without Textual's compositor, which would double the cost of a key."""

    def __init__(self, visible: Mapping[Widget, tuple[Region, Region]]) -> None:
        """`visible` has each widget's place and the part of the screen that it may use, from the front to the back."""
        self._visible = visible
        self.rows: list[Row] = []

    def take(self, widget: Widget, changes: Sequence[Region], cells: Callable[[Region], list[Segment]]) -> list[Region]:
        """Each change is within one row. Gives back those that are clipped or covered, which are left to Textual."""
        if widget not in self._visible or sum(change.width for change in changes) > MOST_CELLS:
            return list(changes)
        (place, clip), covers, left = self._visible[widget], [], []
        for other, (region, _) in self._visible.items():
            if other is widget:
                break
            if region.overlaps(place):
                covers.append(region)
        for change in changes:
            shown = change.translate(place.offset)
            if clip.contains_region(shown) and not any(map(shown.overlaps, covers)):
                self.rows.append((shown.x, shown.y, cells(change)))
            else:
                left.append(change)
        return left
