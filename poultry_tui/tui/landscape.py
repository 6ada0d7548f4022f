"""The picture of a `Country`. Land far from any place that has been reached is in mist."""

from collections.abc import Collection, Sequence
from functools import lru_cache

import numpy as np
from textual.geometry import Size

from poultry_tui.core.luck import Luck
from poultry_tui.tui import terrain
from poultry_tui.tui.art import CHICK, picture
from poultry_tui.tui.canvas import Canvas
from poultry_tui.tui.geography import KINDS, WATER, Country, Geography, geography
from poultry_tui.tui.palette import Palette
from poultry_tui.tui.terrain import Mask, blend, grown, noise, speckle

# Where a sprite comes in several sizes, the smallest is first.
INKS = terrain.INKS | {"o": "#c9452f", "O": "#8f2c1e", "c": "#efe3c4", "k": "#6e6863"}
_PEAKS = (
    picture("..s.. .ssk. RRRkk"),
    picture("...s... ..ssR.. .sRRkk. .RRRkk. RRRRkkr"),
    picture(".....s..... ....ssR.... ...sssRR... ...sRsRkR.. ..RRRRkkk.. .RRRkRRkkr. .RRkRRRkkr. RRRRRRkkkrr"),
)
_HILLS = (picture(".gg. ggTt"), picture("..gg.. .gggT. gggTTt"), picture("...ggg... .gggggTt. gggggTTtt"))
_FIR = picture(".T. TTt TTt .b.")
_PUDDLE = picture("g.. gww")
PROPS: dict[str, list[tuple[terrain.Sprite, ...]]] = {
    "woods": [terrain.PROPS["woods"][0], (_FIR,), terrain.PROPS["woods"][1]],
    "marsh": [(_PUDDLE,), (_PUDDLE,), terrain.PROPS["marsh"][1]],
    "hills": [(hill,) for hill in _HILLS],
    "peaks": [(peak,) for peak in _PEAKS],
}
"""The scenery of each kind of ground: for each size, some sprites to pick from."""
BUILDINGS = {
    "village": (
        picture(".o. ooO cbc"),
        picture(".ooO.... oooOO.o. .ccc.ooO .cbc.cbc"),
        picture("......oooO. .ooO.ooooOO oooOO.cccc. .cbc..cbcc. .cbc..cbcc."),
    ),
    "keep": terrain.CASTLES[::-1],
}
SHIP = picture("...c... ..cc.c. .ccc.cc ...b... YYYYYYY .bbbbb.")
FLAGS = (picture("b## b#. b.."), picture("b##... b#y### b###.. b..... b....."))
"""`#` is the player's colour."""
WALKERS = (picture("..r. w.wy www. .y.."), CHICK)
"""The player's own figure, in `art.INKS`."""
SHADES = {
    "grass": ("#5c9e48", "#549443", "#69aa51"),
    "fields": ("#d2b04f", "#b9953f", "#8fae4c"),
    "woods": ("#3c7340", "#35683a", "#447c44"),
    "hills": ("#6f9150", "#62844a", "#7d9c58"),
    "marsh": ("#4f7f68", "#467062", "#5b8b6c"),
    "sand": ("#d3bd88", "#c8b07c", "#e0cc9b"),
    "peaks": ("#7d8470", "#6f7566", "#8b907c"),
}
"""Plain, dark and light, as `terrain.grain` numbers them."""
BEACH, RIVER, ROAD, TRACK = "#d3bd88", "#4aa3d4", "#f3e2b3", "#7a5a34"
PLATE, PALE, GOLD, GREY, BLUE = "#241d15", "#fff6dd", "#ffd95e", "#8d887c", "#1d55d8"
SPACING = {"woods": 1, "marsh": 3, "hills": 3, "peaks": 0}
"""The pixels between one prop and the next."""
MIST = 0.14
"""How far thin mist blends a colour into the sea's. Thick mist goes twice as far."""
MARKS = {"peaks": "▲", "hills": "∩", "woods": "♣"}
"""What stands for the taller kinds of ground where there are no pictures."""


@lru_cache(maxsize=8)
def landscape(country: Country, size: Size, reached: frozenset[int], palette: Palette, pictures: bool) -> Canvas:
    """A shared canvas, to be pasted and not drawn on. `reached` holds the numbers of the places that are open."""
    land, canvas = geography(country, size), Canvas(*size, "water")
    if pictures:
        canvas.picture(_Painter(land, palette).paint(reached))
    else:
        _sketch(canvas, land, reached)
    return canvas


class _Painter:
    def __init__(self, land: Geography, palette: Palette) -> None:
        self.land, self.palette, self.dry = land, palette, land.ground != WATER
        self.water, self.crest, *self.shallows = terrain.sea_shades(palette)
        self.pixels = np.full(land.shape, self.water, object)
        self.scale = (min(land.shape) >= 60) + (min(land.shape) >= 96)
        """Which size of sprite to use."""
        self.taken: Mask = np.zeros(land.shape, bool)
        """Where no prop may stand."""
        for x, y in land.spots:
            self.taken[max(0, 2 * y - 1) : 2 * y + 4, max(0, x - 2) : x + 3] = True

    def paint(self, reached: Collection[int]) -> list[list[str]]:
        self._sea()
        self._ground()
        self._rivers()
        self._roads(reached)
        self._scenery()
        if not self.palette.coarse:  # among 256 colours, a duller shade is grey
            self._mist(reached)
        rows: list[list[str]] = self.pixels.tolist()
        return rows

    def _sea(self) -> None:
        shape, near = self.land.shape, self.dry
        crests = speckle(shape, 4) > 0.988
        self.pixels[crests | np.roll(crests, 1, 1)] = self.crest
        for shade in self.shallows[::-1][: 2 + bool(self.scale)]:
            near, before = grown(near), near
            self.pixels[near & ~before] = shade
        height, width = len(SHIP) + 2, len(SHIP[0]) + 2
        berths = ((x, y) for y in range(shape[0] - height - 1, 0, -2) for x in range(shape[1] - width - 1, 0, -2))
        if berth := next(((x, y) for x, y in berths if not near[y : y + height, x : x + width].any()), None):
            terrain.draw_sprite(self.pixels, berth[0] + 1, berth[1] + 1, SHIP, INKS)

    def _ground(self) -> None:
        shape = self.land.shape
        for kind, shades in SHADES.items():
            grain = terrain.grain(kind, shape)
            if kind == "fields":
                y, x = np.indices(shape)
                side = 2 + self.scale
                plot = (speckle(shape, 2)[y // side, (x + y // side % 2 * 2) // (side + 2)] * 3).astype(np.int16)
                grain = np.where((plot == terrain.DARK) & (y % 2 == 0), terrain.PLAIN, plot)
            elif self.palette.coarse:
                grain = np.zeros_like(grain)
            here = self.land.ground == KINDS.index(kind)
            self.pixels[here] = np.array(shades, object)[grain][here]
        self.pixels[self.dry & grown(~self.dry)] = BEACH

    def _rivers(self) -> None:
        river = np.zeros(self.land.shape, bool)
        for x, y in self.land.rivers:
            river[y : y + 1 + (self.scale > 1), x : x + 1 + bool(self.scale)] = True
        self.pixels[river & self.dry] = RIVER
        self.taken |= river

    def _roads(self, reached: Collection[int]) -> None:
        for (_, end), road in zip(self.land.country.roads, self.land.roads, strict=True):
            for step, (x, y) in enumerate(road):
                self.taken[y, x] = True
                if end in reached and self.dry[y, x]:
                    self.pixels[y, x] = ROAD
                    if self.scale and y + 1 < self.land.shape[0] and (x, y + 1) not in road:
                        self.pixels[y + 1, x] = TRACK
                elif step % 3 != 2 and (self.dry[y, x] or step % 3):
                    self.pixels[y, x] = ROAD if self.palette.theme.dark or self.dry[y, x] else TRACK

    def _scenery(self) -> None:
        land, luck, things = self.land, Luck("scenery"), []
        for kind, sizes in BUILDINGS.items():
            for x, y in map(land.pixel, land.cells(kind)):
                sprite = sizes[self.scale]
                things.append((foot := y + len(sprite) // 2, x, sprite))
                reach = len(sprite[0]) // 2 + 1
                self.taken[max(0, foot - len(sprite)) : foot + 4, max(0, x - reach) : x + reach + 1] = True
        for kind, choices in PROPS.items():
            height, width = len(first := choices[self.scale][0]), len(first[0])
            across, down = width + SPACING[kind], max(2, height + SPACING[kind] - 1 - (kind != "woods"))
            for rank, y in enumerate(range(height - 1, land.shape[0] - 1, down)):
                for left in range(rank % 2 * across // 2, land.shape[1] - 1, across):
                    x, foot = left + luck.below(2), y + luck.below(2)
                    base = slice(foot - height // 3, foot + 1), slice(max(0, x - width // 3), x + width // 3 + 1)
                    is_its_ground = KINDS[land.ground[foot - height // 3, x]] == kind and self.dry[base].all()
                    if is_its_ground and not self.taken[base].any():
                        things.append((foot, x, luck.choice(choices[self.scale])))
        for foot, x, sprite in sorted(things):
            terrain.draw_sprite(self.pixels, x - len(sprite[0]) // 2, foot - len(sprite) + 1, sprite, INKS)

    def _mist(self, reached: Collection[int]) -> None:
        y, x = np.indices(shape := self.land.shape)
        away = np.array([np.hypot(x - left, y - 2 * top) for left, top in self.land.spots])
        is_open = np.isin(np.arange(len(away)), list(reached))
        if is_open.all():
            return
        beyond = away[is_open].min(0) - away[~is_open].min(0) + 2 * noise(shape, 5, 6)
        depth = np.where(self.dry, (beyond > 0).astype(int) + (beyond > 3 + 2 * self.scale), 0)
        for row, column in zip(*np.nonzero(depth), strict=True):
            self.pixels[row, column] = blend(self.pixels[row, column], self.water, MIST * int(depth[row, column]))


def _sketch(canvas: Canvas, land: Geography, reached: Collection[int]) -> None:
    """In characters, for a terminal with few colours or none."""
    ground = land.ground[1::2]
    shore, sparse = (ground != WATER) & grown(ground == WATER), speckle(ground.shape, 3)
    for (y, x), number in np.ndenumerate(ground):
        if number == WATER:
            canvas.stamp(x, y, "~" if sparse[y, x] > 0.94 else " ", "wave")
        elif shore[y, x]:
            canvas.stamp(x, y, "░", "coast", "land")
        else:
            canvas.stamp(x, y, MARKS.get(KINDS[number], " ") if (x + 2 * y) % 4 == 0 else " ", "hedge", "land")
    for x, y in land.rivers:
        canvas.stamp(x, y // 2, "~", "secondary")
    for (_, end), road in zip(land.country.roads, land.roads, strict=True):
        for x, y in road:
            canvas.stamp(x, y // 2, *(("+", "primary") if end in reached else ("·", "dim")))
    for x, y in map(land.pixel, land.cells("keep")):
        canvas.stamp(x, y // 2, "♜", "foreground")


def plot_sprite(canvas: Canvas, left: int, row: int, sprite: Sequence[str], inks: dict[str, str]) -> None:
    """Stand a sprite on top of that row. Unlike `Canvas.sprite`, this keeps the other pixel of a half-covered cell."""
    for letter, ink in inks.items():
        lines = enumerate(sprite, 2 * row - len(sprite))
        canvas.plot(left, 0, [(x, y) for y, line in lines for x, pixel in enumerate(line) if pixel == letter], ink)
