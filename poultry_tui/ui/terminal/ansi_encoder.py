"""Rows of styled text, as the fewest bytes that draw them on a given terminal.

Rich keeps one set of escape codes for a style in the whole process, so its own would leak between players.
"""

from collections.abc import Iterable
from functools import lru_cache

from rich.color import Color, ColorSystem, ColorType
from rich.segment import Segment
from rich.style import Style

from poultry_tui.ui.terminal.display import Display
from poultry_tui.ui.terminal.glyphs import shown_as
from poultry_tui.ui.terminal.xterm256 import nearest_shade

Row = tuple[int, int, Iterable[Segment]]
"""A column, a line, and what starts there."""

_NO_BLOCKS = str.maketrans("▀▄█", "   ")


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


def encode(rows: Iterable[Row], display: Display) -> str:
    out, (colours, glyphs, _) = [], display
    held = ["22", "39" if colours else "", "49" if colours else "27"]
    for x, y, segments in rows:
        out.append(f"\x1b[{y + 1};{x + 1}H")
        for text, style, _ in segments:
            *wanted, blocks = _codes(style or Style.null(), colours)
            if not text.strip(" "):
                wanted[:2] = held[:2]
            if wanted != held:
                out.append(f"\x1b[{';'.join([new for new, old in zip(wanted, held, strict=True) if new != old])}m")
                held = wanted
            out.append(shown_as(text.translate(blocks) if blocks else text, glyphs))
    return "".join(out) + "\x1b[0m"
