"""Sprites and scenery, two pixels to a cell. Each letter of a sprite is a colour, and a dot is see-through."""

import math
from collections.abc import Sequence
from functools import lru_cache

from textual.geometry import Region

from poultry_tui.core.luck import Luck
from poultry_tui.tui.canvas import Canvas
from poultry_tui.tui.palette import Palette

INKS = {
    "r": "#e0392d",
    "y": "#f5b921",
    "k": "#1e1712",
    "w": "#fffaf0",
    "c": "#e9d8b4",
    "o": "#e8872b",
    "b": "#a8501c",
    "d": "#63340f",
    "g": "#2f8f74",
    "t": "#1f6158",
    "f": "#c8400f",
}
GRASS = "#4f8f3f"


def picture(text: str) -> tuple[str, ...]:
    return tuple(text.split())


LOGO = picture("""
    ####...###..#...#.#.....#####.####..#...#
    #...#.#...#.#...#.#.......#...#...#.#...#
    #...#.#...#.#...#.#.......#...#...#..#.#.
    ####..#...#.#...#.#.......#...####....#..
    #.....#...#.#...#.#.......#...#.#.....#..
    #.....#...#.#...#.#.......#...#..#....#..
    #......###...###..#####...#...#...#...#..
""")

ROOSTER = picture("""
    ................r.r.r.....
    ...............rrrrrr.....
    ...............rrrrrr.....
    ...ggg..........oooo......
    ..ggggg........oooooo.....
    .ggtttgg.......oooowky....
    .gt...tgg......ooooooyyy..
    gg.ggg.tgg....yooooory....
    gtggtggttg....yoooorrr....
    g.gt.tggtg...yyoooorrr....
    g.g.ggtgtg...yyyoooor.....
    ..g.gttgtgb.yyyyyoooo.....
    ..t.g.tttbbbbyyyyyyoob....
    ....t.ttbbbbbbybyybyybb...
    ......tbbbbbbbbbbybbybb...
    .......bbddddddddbbbbbb...
    .......bbbdddooooddbbbb...
    .......bbbbddddoooddbbb...
    ........bbbbddddddddbb....
    ........bbbbbbdddddbbb....
    .........bbbbbbbbbbbb.....
    ..........bbbbbbbbbb......
    ............ddd.ddd.......
    .............y...y........
    .............y...y........
    .............y...y........
    .............y...y........
    ............yyyy.yyy......
""")

CHAMPION = picture("""
    ........y.y.y.....
    ........yyyyy.....
    ........yryry.....
    .........oooo.....
    .gg.....oooooo....
    gggg....ooowkoy...
    gttgg...ooooooyy..
    g.ttg...ooooor....
    .ggtgg.yooooorr...
    .gttgbbyyoooor....
    ...tbbbbyyyyob....
    ...bbddddbybybb...
    ...bbbdoooddbbb...
    ...bbbbddddbbbb...
    ....bbbbbbbbbb....
    .....bbbbbbbb.....
    .......y..y.......
    .......y..y.......
    ......yyy.yyy.....
    ..................
""")

FOX = picture("""
    .k..............k.
    .kk............kk.
    .fck..........kcf.
    .fccf........fccf.
    .fccff......ffccf.
    .fcffffffffffffcf.
    .ffffffffffffffff.
    .ffffffffffffffff.
    fffkkffffffffkkfff
    ffffkykffffkykffff
    wffffffffffffffffw
    wwwffffffffffffwww
    .cwwwffffffffwwwc.
    ..cwwwwffffwwwwc..
    ....cwwwffwwwc....
    ......cwkkwc......
    .......ckkc.......
    ..................
""")

CHICK = picture("""
    ..yy..
    ..yko.
    yyyy..
    yyyy..
    .yy...
    .o.o..
""")

# The parts of `horizon`, whose letters are coloured by `_inks`.
_BUSH = picture(".TTt. TTttt Ttttt")
_TREE = picture("..TTT.. .TTTTt. TTTTttt TTttttt .ttttt. ...d... ...d...")
_OAK = picture("""
    ....TTTT.... ..TTTTTTtt.. .TTTTTTtttt. TTTTrTtttttt TTTTTtttrttt TTtTtttttttt
    .ttttrttttt. ..tttdtttt.. .....dd..... .....dd..... .....dd..... ....dddd....
""")
_BARN = picture("""
    .....dddd......... ...ddrrrrdd....... .ddrrrwwrrrdd..ww. drrrrrwwrrrrrdwwww .rrrrrrrrrrrr.wwww
    .rrrwwwwwwrrr.wwww .rrrwddddwrrr.wwww .rrrwddddwrrr.wwww .rrrwddddwrrr.wwww
""")
_MOON = picture(".yyy. yyyyy yyyyy yyyyy .yyy.")
_CLOUD = picture("....ccc...... ..ccccccc.c.. ccccccccccccc")


def draw_farmyard(canvas: Canvas, ground: int, zoom: int, chicks: int = 3) -> None:
    canvas.fill(Region(0, ground, canvas.width, canvas.height), "land")
    canvas.stamp(0, ground, "▀" * canvas.width, GRASS)
    for x in range(canvas.width):
        if x * x % 11 == 3:
            canvas.stamp(x, ground - 1, "▄" if x % 3 else "▖", GRASS)
        if (y := ground + 1 + x * x % 13) < canvas.height - 1:
            canvas.stamp(x, y, "·", "coast")
    for chick in range(chicks):
        canvas.sprite(canvas.width // 2 + (9 + chick * 9) * zoom, ground - 3 * zoom, CHICK, INKS, zoom)


@lru_cache(maxsize=1024)
def tint(palette: Palette, paper: str, colour: str, share: float, ansi: str) -> str:
    """The paper with a share of a colour in it. Sixteen colours cannot be mixed, so such a theme gets `ansi`."""
    if palette.ansi:
        return ansi
    return palette.colour(paper).blend(palette.colour(colour), share).hex6


def sky(palette: Palette) -> str:
    """A night sky with more green in it would be teal in 256 colours."""
    return tint(palette, "background", "#4f6be0" if palette.theme.dark else "#4f9be0", 0.2, "background")


def meadow(palette: Palette) -> str:
    """A duller green would be grey in 256 colours."""
    return tint(palette, "background", "#30a030" if palette.theme.dark else GRASS, 0.42, "background")


@lru_cache(maxsize=16)
def horizon(width: int, height: int, palette: Palette, paper: str = "background") -> Canvas:
    """Hills, trees, a barn and a fence, to paste on a canvas. The taller it is, the more of the farm it shows."""
    depth, luck = 2 * height, Luck("horizon")
    pixels = [[" "] * width for _ in range(depth)]

    def put(left: int, foot: int, sprite: Sequence[str]) -> None:
        for y, row in enumerate(sprite, foot - len(sprite)):
            for x, pixel in enumerate(row, left):
                if pixel != "." and 0 <= x < width and 0 <= y < depth:
                    pixels[y][x] = pixel

    if height >= 7:
        put(width * 6 // 7, 6, _MOON)
        for x in range(width // 4, width * 6 // 7 - 13, 37):
            put(x, 4 + luck.below(depth // 5), _CLOUD)
    for x in range(width):
        far = 0.45 + 0.12 * math.sin(x / 17 + 1) + 0.05 * math.sin(x / 7)
        near = 0.26 + 0.08 * math.sin(x / 23 + 4)
        put(x, depth, "H" * round(far * depth))
        put(x, depth, "h" * round(near * depth))
    foot, barn = depth - height // 3, width * 5 // 8
    trees = [tree for tree in (_OAK, _TREE, _BUSH) if len(tree) < foot][:2]
    for x in range(28, width, 21):
        if trees and not barn - 20 < x < barn + 18:
            put(x + luck.below(8), foot, luck.choice(trees))
    if len(_BARN) <= foot:
        put(barn, foot, _BARN)
    if height >= 4:
        for x in range(0, width, 6):
            put(x, depth, ("f.....", "ffffff", "f....."))
    canvas = Canvas(width, height, paper)
    canvas.sprite(0, 0, ["".join(row) for row in pixels], _inks(palette, paper))
    return canvas


def _inks(palette: Palette, paper: str) -> dict[str, str]:
    """Everything is faded towards the sky, so that it stays behind the game."""
    return {
        "H": tint(palette, paper, GRASS, 0.22, paper),
        "h": meadow(palette),
        "T": tint(palette, paper, "#6fb04a", 0.8, "ansi_green"),
        "t": tint(palette, paper, "#3f8038", 0.85, "ansi_green"),
        "d": tint(palette, paper, "#6b4020", 0.9, "ansi_yellow"),
        "r": tint(palette, paper, INKS["r"], 0.65, "ansi_red"),
        "w": tint(palette, paper, "#cbbf9f", 0.8, "ansi_white"),
        "f": tint(palette, paper, "#b08d57", 0.85, "ansi_yellow"),
        "y": tint(palette, paper, "#ffe08a", 0.95, "ansi_bright_yellow"),
        "c": tint(palette, paper, "#ffffff", 0.15 if palette.theme.dark else 0.9, paper),
    }
