"""One die, drawn at each size."""

import re
from dataclasses import dataclass
from functools import lru_cache

from textual.geometry import Region

from poultry_tui.games.chicken.dice import HATCHED
from poultry_tui.ui.art import INKS, picture
from poultry_tui.ui.paint.canvas import DOUBLE, ROUND, Canvas

UNROLLED = ""
_DARK = INKS["k"]


@dataclass(frozen=True, eq=False)
class DieSize:
    width: int
    height: int
    sprites: dict[str, tuple[str, ...]]
    zoom: int = 1


_SKETCHES = {
    "chicken": (" ,, ", "(o> "),
    "double": ("(o> ", "(o> "),
    "egg": (" /\\ ", "(__)"),
    "fox": ("/\\/\\", "\\oo/"),
    "blank": ("    ", "    "),
    HATCHED: ("new ", "\\/\\/"),
    UNROLLED: ("    ", " ?  "),
}
_LITTLE = {
    "chicken": picture("...r.. ...ddr d..dd. ddddd. .ddd.. ..r..."),
    "double": picture("..r... d.dr.. ddd.r. ..d.dr ..ddd. ...r.."),
    "egg": picture("..bb.. .bwwb. .bwwb. bwwwwb bwwwcb .bbbb."),
    "fox": picture("f....f ff..ff ffffff fkffkf .wffw. ..kk.."),
    HATCHED: picture("..bb.. .bbkr. .bbb.. wbwbw. wwwww. .www.."),
    UNROLLED: picture(".ddd.. ....d. ...d.. ..d... ...... ..d..."),
}
_MEDIUM = {
    "chicken": picture("....rr.. ....ddd. d...dwdr dd.dddr. ddddddd. .dddddd. ..dddd.. ...r.r.."),
    "double": picture("..r..... d.ddr... dddd.... .dd...r. .r..d.dd ....dddd .....dd. .....r.."),
    "egg": picture("...bb... ..bwwb.. .bwwwwb. .bwwwwb. bwwwwwwb bwwwwwcb .bwwccb. ..bbbb.."),
    "fox": picture("k......k ff....ff ffffffff fkffffkf ffffffff wwffffww .wwffww. ...kk..."),
    HATCHED: picture("........ ..bbb... .bbkbr.. .bbbb... wb.w.bw. wwwwwww. .wwwww.. ..www..."),
    UNROLLED: picture("........ ..dddd.. .dd..dd. ....dd.. ...dd... ........ ...dd... ........"),
}
_LARGE = {
    "chicken": picture("""
        .......r.r.. .......rrr.. .......ddd.. d.....ddwdr. dd....ddddrr ddd..ddddr..
        dddddddddd.. .ddbbbbddd.. .dddbbdddd.. ..ddddddd... ....r.r..... ....rrrr....
    """),
    "double": picture("""
        ...rr....... d..ddr...... dd.dd....... ddddd....... .ddd........ ..r.........
        .........rr. ......d..ddr ......dd.dd. ......ddddd. .......ddd.. ........r...
    """),
    "egg": picture("""
        .....bb..... ....bwwb.... ...bwwwwb... ..bwwwwwwb.. ..bwwwwwwb.. .bwwwwwwwwb.
        .bwwwwwwwwb. .bwwwwwwwcb. .bwwwwwwwcb. ..bwwwwccb.. ...bcccbb... ....bbbb....
    """),
    "fox": picture("""
        k..........k kk........kk fwf......fwf fwffffffffwf ffffffffffff ffkkffffkkff
        fffkffffkfff wffffffffffw wwwffffffwww .wwwffffwww. ...wwffww... .....kk.....
    """),
    HATCHED: picture("""
        ............ ....bbb..... ...bbbbb.... ...bbkbbr... ...bbbbbrr.. ...bbbbb....
        .w.bwbbw.w.. .wwwwwwwww.. .wwwwwwwww.. .wwwwwwwcc.. ..wwwwwcc... ...cccc.....
    """),
    UNROLLED: picture("""
        ............ ............ ....dddd.... ...dd..dd... .......dd... ......dd....
        .....dd..... .....dd..... ............ .....dd..... ............ ............
    """),
}
SMALL = DieSize(6, 4, {})
SIZES = (
    DieSize(26, 13, _LARGE, 2),
    DieSize(18, 9, _MEDIUM, 2),
    DieSize(14, 7, _LARGE),
    DieSize(10, 5, _MEDIUM),
    DieSize(8, 4, _LITTLE),
    SMALL,
)
"""The sizes in which a die can be drawn, the largest first."""


def draw_die(canvas: Canvas, x: int, y: int, size: DieSize, face: str, colour: str, kept: bool = False) -> None:
    if size is SMALL:
        canvas.box(Region(x, y, size.width, size.height), ink=colour, edges=DOUBLE if kept else ROUND)
        canvas.fill(Region(x + 1, y + 1, 4, 2), colour)
        for row, text in enumerate(_SKETCHES[face], y + 1):
            canvas.write(x + 1, row, text, "#a81408" if face == "fox" else _DARK, bold=True)
        return
    canvas.paste(x, y, _die_picture(size, face, colour))


@lru_cache(maxsize=256)
def _die_picture(size: DieSize, face: str, colour: str) -> Canvas:
    sprite = size.sprites.get(face, ())
    inner = ["".join(pixel * size.zoom for pixel in row) for row in sprite for _ in range(size.zoom)]
    pixels = [row.center(size.width, ".") for row in inner]
    rim = ["." * size.width] * ((size.width - len(pixels)) // 2)
    pixels = [*rim, *pixels, *rim]
    for edge in (0, -1):
        pixels[edge] = re.sub(r"^\.|\.$", " ", pixels[edge])  # round the corners
    canvas = Canvas(size.width, size.height)
    canvas.sprite(0, 0, pixels, INKS | {".": colour})
    return canvas
