"""Where the land, rivers, roads and places of a campaign or a march fall in a window, in pixels."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from textual.geometry import Offset, Size

from poultry_tui.content.formats import GROUND
from poultry_tui.core.luck import Luck
from poultry_tui.tui.terrain import Numbers, noise, share_near, smoothed

KINDS = list(GROUND.values())
WATER = KINDS.index("water")
MAX_STRETCH = 1.4
Point = tuple[int, int]


class Country(NamedTuple):
    """A map in cells. `places` has the cell of each mission or war, and `roads` refers to them by index."""

    rows: tuple[str, ...]
    places: tuple[Point, ...]
    roads: tuple[tuple[int, int], ...]
    """From a place to one that it opens."""


def island(places: Sequence[Point], shape: tuple[int, int], luck: Luck) -> tuple[str, ...]:
    """The rows of a map with land around each place, some villages, and a keep at the last."""
    y, x = np.indices(shape)
    coast, height, damp = (noise(shape, 3.5, luck.below(1000)) for _ in range(3))
    inland = 4.3 + 1.2 * coast - np.min([np.hypot(x - left, y - top) for left, top in places], axis=0)
    kinds = [inland < 0, height > 0.55, height > 0.3, damp > 0.2, damp < -0.25]
    cells = np.select(kinds, [".", "p", "h", "w", "f"], "g")
    for number, (left, top) in enumerate(places):
        if (is_last := number == len(places) - 1) or number % 3 == 0:
            cells[top - 1, left + 2] = "k" if is_last else "v"
    return tuple("".join(row) for row in cells)


class Geography:
    def __init__(self, country: Country, size: Size) -> None:
        self.country, self.shape = country, (2 * size.height, size.width)
        columns, rows = len(country.rows[0]), len(country.rows)
        across, down = size.width / (columns + 1), 2 * size.height / (rows + 1)
        self._steps = min(across, MAX_STRETCH * down), min(down, MAX_STRETCH * across)
        self._corner = (size.width - columns * self._steps[0]) / 2, size.height - rows * self._steps[1] / 2
        self.cell_side = min(self._steps)
        self.spots = [
            Offset(max(2, min(x, size.width - 3)), max(0, min(y // 2, size.height - 2)))
            for x, y in map(self.pixel, country.places)
        ]
        """The screen's cell for each place."""
        self.ground = self._ground()
        self.rivers = [
            point for one, other in self._river_stretches() for point in self._winding_line(one, other, 0.18)
        ]
        centres = [(x, 2 * y + 1) for x, y in self.spots]
        self.roads = [self._winding_line(centres[start], centres[end], 0.13) for start, end in country.roads]

    def pixel(self, cell: Point) -> Point:
        (left, top), (across, down) = self._corner, self._steps
        return int(left + (cell[0] + 0.5) * across), int(top + (cell[1] + 0.5) * down)

    def cells(self, kind: str) -> list[Point]:
        rows = self.country.rows
        return [(x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if GROUND[cell] == kind]

    def _ground(self) -> Numbers:
        """The kind of each pixel, as an index into KINDS, with the square cells bent and rounded."""
        plain = [KINDS.index("grass" if kind in ("river", "village", "keep") else kind) for kind in KINDS]
        numbers = dict(zip(GROUND, plain, strict=True))
        cells = np.array([[numbers[cell] for cell in row] for row in self.country.rows], np.int16)
        cells = np.pad(cells, 1, constant_values=WATER)
        where = []
        for axis, pixels in enumerate(np.indices(self.shape)):
            bend = noise(self.shape, max(3, 1.7 * self.cell_side), axis + 1) + 0.4 * noise(self.shape, 3, axis + 3)
            cell = (pixels + 0.5 - self._corner[1 - axis]) / self._steps[1 - axis] + 0.4 * bend
            where.append(np.clip(np.floor(cell).astype(int) + 1, 0, cells.shape[axis] - 1))
        ground = smoothed(cells[where[0], where[1]], max(1, min(4, round(self.cell_side / 2.5))))
        ground[share_near(ground != WATER, 1) < 0.3] = WATER
        y, x = np.indices(self.shape)
        for left, top in map(self.pixel, self.cells("keep") + self.cells("village")):  # rounding would sink an islet
            ground[(np.hypot(x - left, y - top - 1) < 0.9 * self.cell_side) & (ground == WATER)] = KINDS.index("grass")
        return ground

    def _river_stretches(self) -> list[tuple[Point, Point]]:
        """Each pair of river cells that touch, and each river's mouth."""
        river, sea, pairs = set(self.cells("river")), set(self.cells("water")), []
        for x, y in sorted(river):
            beside = [(x + dx, y + dy) for dx, dy in ((1, 0), (0, 1), (-1, 0), (0, -1))]
            corners = [(x + dx, y + dy) for dx in (1, -1) for dy in (1, -1) if not {(x + dx, y), (x, y + dy)} & river]
            joined = [cell for cell in beside + corners if cell in river]
            mouths = [cell for cell in beside if cell in sea][: len(joined) < 2]
            pairs += [((x, y), cell) for cell in joined if cell > (x, y)] + [((x, y), cell) for cell in mouths]
        return [(self.pixel(one), self.pixel(other)) for one, other in pairs]

    def _winding_line(self, start: Point, end: Point, sway: float) -> list[Point]:
        """The pixels of a line that swings to one side and then the other."""
        dx, dy = end[0] - start[0], end[1] - start[1]
        along = np.linspace(0, 1, max(abs(dx), abs(dy)) * 5 // 4 + 2)
        swing = sway * (np.sin(along * math.pi) * (0.6 if sum(start) % 2 else -0.6) + 0.5 * np.sin(along * math.tau))
        xs = np.clip(np.rint(start[0] + along * dx - swing * dy), 0, self.shape[1] - 1)
        ys = np.clip(np.rint(start[1] + along * dy + swing * dx), 0, self.shape[0] - 1)
        return list(dict.fromkeys(zip(map(int, xs), map(int, ys), strict=True)))


geography = lru_cache(maxsize=8)(Geography)
