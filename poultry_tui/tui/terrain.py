"""What the war map and the campaign's landscape are both painted with: sprites, textures and pixel arithmetic."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from textual.color import Color

from poultry_tui.tui.palette import Palette

Mask = NDArray[np.bool_]
Numbers = NDArray[np.int16]
Field = NDArray[np.float64]
Colours = NDArray[np.object_]
"""A picture: the name of each pixel's colour."""
Sprite = tuple[str, ...]

PLAIN, DARK, LIGHT, RIM = range(4)
SHADES = 4
LAGOON = "#3fb4c4"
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
"""The scenery of each terrain, in `INKS`: its small sprites, then its large ones."""
CASTLES = (
    ("...byy...", "...by....", "s.sb..s.R", "ssR...ssR", "srRs.ssrR", "ssRsRRssR",
     "ssRsbRssR", "ssRbbbssR", "RRrbbbRRr"),
    ("s.s.R", "sssRR", ".sRR.", ".sbR.", "ssbRR"),
    ("s.s", "ssR", "sbR"),
)  # fmt: skip
"""Square sprites, the largest first."""
PROP_SIDES = (3, 5)
"""The side of the square that holds a small prop, and a large one."""


def shifted(pixels: Numbers, dx: int, dy: int, outside: int = -1) -> Numbers:
    """For each pixel, its neighbour at (`dx`, `dy`), each of which is -1, 0 or 1."""
    height, width = pixels.shape
    padded = np.full((height + 2, width + 2), outside, pixels.dtype)
    padded[1:-1, 1:-1] = pixels
    return padded[1 + dy : 1 + dy + height, 1 + dx : 1 + dx + width]


def grown(mask: Mask, corners: bool = False) -> Mask:
    """The mask and the pixels that touch it."""
    wider = mask.copy()
    wider[:, 1:] |= mask[:, :-1]
    wider[:, :-1] |= mask[:, 1:]
    rows = wider.copy() if corners else mask
    wider[1:] |= rows[:-1]
    wider[:-1] |= rows[1:]
    return wider


def share_near(mask: Mask, radius: int) -> Field:
    """For each pixel, how much of the square around it is in the mask."""
    side = 2 * radius + 1
    sums = np.pad(mask, (radius + 1, radius)).cumsum(0).cumsum(1)
    counts = sums[side:, side:] - sums[:-side, side:] - sums[side:, :-side] + sums[:-side, :-side]
    return np.asarray(counts / side**2)


def smoothed(pixels: Numbers, radius: int) -> Numbers:
    """Each pixel at an edge becomes the commonest in the square around it, which rounds corners and removes crumbs."""
    y, x = np.nonzero(grown((pixels != shifted(pixels, 1, 0)) | (pixels != shifted(pixels, 0, 1))))
    side = 2 * radius + 1
    around = sliding_window_view(np.pad(pixels, radius, "edge"), (side, side))[y, x].reshape(-1, side**2)
    rivals = around[:, [side**2 // 2, radius, radius * side, -1 - radius, -1 - radius * side]]
    votes = (around[:, None, :] == rivals[:, :, None]).sum(2)
    rounded = pixels.copy()
    rounded[y, x] = rivals[np.arange(len(y)), votes.argmax(1)]
    return rounded


def speckle(shape: tuple[int, ...], seed: int) -> Field:
    """Numbers from 0 to 1 that look random. They are a hash of the position, so a map looks the same everywhere."""
    y, x = (np.arange(length, dtype=np.uint32) for length in shape)
    mixed = y[:, None] * np.uint32(668265263) + x * np.uint32(374761393) + np.uint32(seed * 97531)
    mixed = (mixed ^ (mixed >> 13)) * np.uint32(1274126177)
    return np.asarray((mixed ^ (mixed >> 16)) % 1024 / 1024)


def noise(shape: tuple[int, ...], wavelength: float, seed: int) -> Field:
    """Smooth hills and hollows from -1 to 1, about `wavelength` pixels apart."""
    field = speckle(tuple(int(length / wavelength) + 2 for length in shape), seed) * 2 - 1
    for length in shape:
        part, whole = np.modf(np.arange(length) / wavelength)
        before, eased = whole.astype(int), (part * part * (3 - 2 * part))[:, None]
        field = (field[before] * (1 - eased) + field[before + 1] * eased).T
    return field


def grain(terrain: str, shape: tuple[int, ...]) -> Numbers:
    """The terrain's texture over a whole picture: PLAIN, DARK or LIGHT for each pixel."""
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


@lru_cache(maxsize=1024)
def blend(colour: str, other: str, share: float) -> str:
    return Color.parse(colour).blend(Color.parse(other), share).hex6


def sea_shades(palette: Palette) -> list[str]:
    """The theme's deep water, the crest of a wave, and three shades that lighten towards the shore."""
    water = Color(*palette.colour("water").rgb).hex6
    return [blend(water, LAGOON, share) for share in (0, 0.16, 0.13, 0.28, 0.44)]


def draw_sprite(pixels: Colours, left: int, top: int, sprite: Sequence[str], inks: Mapping[str, str] = INKS) -> None:
    """A character that is not in `inks` is see-through."""
    height, width = pixels.shape
    for y, row in enumerate(sprite, top):
        for x, pixel in enumerate(row, left):
            if pixel in inks and 0 <= y < height and 0 <= x < width:
                pixels[y, x] = inks[pixel]
