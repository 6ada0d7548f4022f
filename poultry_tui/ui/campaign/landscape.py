"""The picture of a campaign's land. What lies far from any open mission is in mist."""

from collections.abc import Collection, Sequence
from functools import lru_cache

import numpy as np
from textual.color import Color
from textual.geometry import Size

from poultry_tui.core.luck import Luck
from poultry_tui.ui.campaign import sprites
from poultry_tui.ui.campaign.geography import KINDS, WATER, Country, Geography, geography
from poultry_tui.ui.paint import terrain
from poultry_tui.ui.paint.canvas import Canvas
from poultry_tui.ui.paint.palette import Palette
from poultry_tui.ui.paint.raster import Mask, grown, noise, speckle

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
LAGOON, BEACH, RIVER, ROAD, TRACK = "#3fb4c4", "#d3bd88", "#4aa3d4", "#f3e2b3", "#7a5a34"
SPACING = {"woods": 1, "marsh": 3, "hills": 3, "peaks": 0}
"""The pixels between the things that stand on each kind of ground."""
MIST = 0.14
"""How much each of the two depths of mist takes from a colour."""
MARKS = {"peaks": "▲", "hills": "∩", "woods": "♣"}
"""What stands for the taller kinds of ground where there are no pictures."""


@lru_cache(maxsize=8)
def landscape(country: Country, size: Size, reached: frozenset[int], palette: Palette, pictures: bool) -> Canvas:
    """A picture to paste. `reached` are the missions that are open."""
    land, canvas = geography(country, size), Canvas(*size, "water")
    if pictures:
        canvas.picture(_Painter(land, palette).paint(reached))
    else:
        _sketch(canvas, land, reached)
    return canvas


@lru_cache(maxsize=1024)
def _blend(colour: str, other: str, share: float) -> str:
    return Color.parse(colour).blend(Color.parse(other), share).hex6


class _Painter:
    def __init__(self, land: Geography, palette: Palette) -> None:
        self.land, self.palette, self.dry = land, palette, land.ground != WATER
        self.water = Color(*palette.colour("water").rgb).hex6
        self.pixels = np.full(land.shape, self.water, object)
        self.scale = (min(land.shape) >= 60) + (min(land.shape) >= 96)
        """Which size of sprite to use."""
        self.taken: Mask = np.zeros(land.shape, bool)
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
        self.pixels[crests | np.roll(crests, 1, 1)] = _blend(self.water, LAGOON, 0.16)
        for share in (0.44, 0.28, 0.13)[: 2 + bool(self.scale)]:
            near, before = grown(near), near
            self.pixels[near & ~before] = _blend(self.water, LAGOON, share)
        height, width = len(sprites.SHIP) + 2, len(sprites.SHIP[0]) + 2
        berths = ((x, y) for y in range(shape[0] - height - 1, 0, -2) for x in range(shape[1] - width - 1, 0, -2))
        if berth := next(((x, y) for x, y in berths if not near[y : y + height, x : x + width].any()), None):
            self._stand(berth[0] + width // 2, berth[1] + height - 2, sprites.SHIP)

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
        for kind, sizes in sprites.BUILDINGS.items():
            for x, y in map(land.pixel, land.cells(kind)):
                sprite = sizes[self.scale]
                things.append((foot := y + len(sprite) // 2, x, sprite))
                reach = len(sprite[0]) // 2 + 1
                self.taken[max(0, foot - len(sprite)) : foot + 4, max(0, x - reach) : x + reach + 1] = True
        for kind, choices in sprites.PROPS.items():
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
            self._stand(x, foot, sprite)

    def _stand(self, middle: int, foot: int, sprite: Sequence[str]) -> None:
        height, width = self.land.shape
        for y, row in enumerate(sprite, foot - len(sprite) + 1):
            for x, pixel in enumerate(row, middle - len(row) // 2):
                if pixel != "." and 0 <= x < width and 0 <= y < height:
                    self.pixels[y, x] = sprites.INKS[pixel]

    def _mist(self, reached: Collection[int]) -> None:
        y, x = np.indices(shape := self.land.shape)
        away = np.array([np.hypot(x - left, y - 2 * top) for left, top in self.land.spots])
        is_open = np.isin(np.arange(len(away)), list(reached))
        if is_open.all():
            return
        beyond = away[is_open].min(0) - away[~is_open].min(0) + 2 * noise(shape, 5, 6)
        depth = np.where(self.dry, (beyond > 0).astype(int) + (beyond > 3 + 2 * self.scale), 0)
        for row, column in zip(*np.nonzero(depth), strict=True):
            self.pixels[row, column] = _blend(self.pixels[row, column], self.water, MIST * int(depth[row, column]))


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
