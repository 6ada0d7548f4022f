"""How each terrain looks: a grain in the ground, and things that stand on it."""

import numpy as np

from poultry_tui.ui.paint.raster import Numbers, noise, speckle

PLAIN, DARK, LIGHT, RIM = range(4)
SHADES = 4
Sprite = tuple[str, ...]

TINTS = {
    "": "#6f8450", "grass": "#6f8a4a", "fields": "#8f8a4c", "woods": "#4c6e45",
    "hills": "#7d7c66", "marsh": "#587259", "sand": "#9c8a62",
}  # fmt: skip
"""The colour of land that nobody owns. All are duller than any player's."""
INKS = {
    "t": "#1f5a2e", "T": "#4fa04a", "b": "#4a2f1b", "r": "#55504e", "R": "#a9a39a", "s": "#f2f2ee",
    "y": "#f0cd5a", "Y": "#b98a2e", "w": "#58a6cf", "g": "#9ccb62", "f": "#f7e9ef", "d": "#e6cf98",
}  # fmt: skip
PROPS: dict[str, tuple[tuple[Sprite, ...], tuple[Sprite, ...]]] = {
    "grass": ((("g.g", ".g."), (".f.", ".g.")), (("g.g", ".g."), (".f.", "fyf", ".g."), ("g.g.g", ".ggg."))),
    "fields": ((("y.y", "y.y", "Y.Y"),), (("y.y.y", "y.y.y", "Y.Y.Y"), (".yyy.", "yyyyY", "yyyYY"))),
    "woods": (
        ((".T.", "TTt", ".b."),),
        (("..T..", ".TTt.", ".TTt.", "TTttt", "..b.."), (".TTT.", "TTTTt", "TTttt", ".ttt.", "..b..")),
    ),
    "hills": (((".s.", "RRr"),), (("..s..", ".ssr.", ".RRr.", "RRRrr"), ("..R..", ".RRr.", "RRRrr"))),
    "marsh": ((("b.b", "g.g", "www"),), ((".b...", ".g.b.", ".g.g.", "wwwww"), (".www.", "wwww."))),
    "sand": (((".d.", "d.d"),), ((".dd..", "d..dd"), ("..T..", "T.T.T", "TTTTT", "..T..", "..T.."))),
}
"""For each terrain, its small things and its large ones."""
CASTLES = (
    ("...byy...", "...by....", "s.sb..s.R", "ssR...ssR", "srRs.ssrR", "ssRsRRssR",
     "ssRsbRssR", "ssRbbbssR", "RRrbbbRRr"),
    ("s.s.R", "sssRR", ".sRR.", ".sbR.", "ssbRR"),
    ("s.s", "ssR", "sbR"),
)  # fmt: skip
"""Squares, the largest first."""
PROP_SIDES = (3, 5)
GRAINS = {"grass": "'", "fields": '"', "woods": "♣", "hills": "∩", "marsh": ",", "sand": "."}
"""What stands for each terrain where there are no pictures."""


def grain(terrain: str, shape: tuple[int, ...]) -> Numbers:
    """The shade of every pixel, were it all of that terrain."""
    y, x = np.indices(shape)
    if terrain == "fields":
        dark, light = np.where(noise(shape, 14, 7) > 0, y % 2, (x + y) // 2 % 2) == 0, np.zeros(shape, bool)
    elif terrain == "hills":
        height = noise(shape, 6, 8)
        slope = height - np.roll(height, (1, 1), (0, 1))
        dark, light = slope < -0.17, slope > 0.2
    elif terrain == "sand":
        dark, light = np.zeros(shape, bool), (y + np.rint(1.3 * np.sin(x / 2.2))) % 5 == 0
    else:
        patches = noise(shape, 3 if terrain in ("woods", "marsh") else 5, 9)
        dark, light = patches > (0.1 if terrain == "woods" else 0.4), speckle(shape, 10) > 0.96
    return np.select([dark, light], [DARK, LIGHT], PLAIN).astype(np.int16)
