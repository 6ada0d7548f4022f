"""The geometry of a drawn map: how large its cells are, how its borders and coasts bend, and where labels fit."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import product
from math import inf
from statistics import fmean
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from textual.geometry import Region, Size

from poultry_tui.content.formats import WATER
from poultry_tui.games.bangar.rules.geography import Cell
from poultry_tui.tui.terrain import Mask, Numbers, grown, noise, share_near, shifted, smoothed, speckle

SEA = -1
"""In an array of territory numbers, a pixel that is in no territory."""
UP, RIGHT, DOWN, LEFT = 1, 2, 4, 8
LABEL_ROWS = 2
TALLEST_BLOCK, TALLEST_PLOT = 6, 16
MAX_SPOTS = 160
BEND_ATTEMPTS = 4
ROUNDING = 1e-6
_STRAIGHT, _DIAGONAL = ((1, 0), (0, 1)), ((1, 1), (1, -1))


class MapGeometry:
    """Each territory's cells in the scenario's map."""

    def __init__(self, rows: Sequence[str]) -> None:
        self.size = Size(len(rows[0]), len(rows))
        self.cells: dict[str, list[Cell]] = {}
        for row, line in enumerate(rows):
            for column, id_ in enumerate(line):
                if id_ != WATER:
                    self.cells.setdefault(id_, []).append((row, column))

    @cached_property
    def blocks(self) -> dict[str, list[Region]]:
        return {id_: self._blocks(id_) for id_ in self.cells}

    def _blocks(self, id_: str) -> list[Region]:
        """For each height, the widest rectangle inside the territory, nearest its middle."""
        cells, run = self.cells[id_], dict[Cell, int]()
        for row, column in reversed(cells):
            run[row, column] = 1 + run.get((row, column + 1), 0)
        middle_x, middle_y = fmean(x + 0.5 for _, x in cells), fmean(y + 0.5 for y, _ in cells)
        widths, blocks = run, []
        for height in range(1, TALLEST_BLOCK + 1):
            widths = {
                (y, x): min(w, run[below]) for (y, x), w in widths.items() if (below := (y + height - 1, x)) in run
            }
            if not widths:
                break
            _, _, y, x = min(
                (-w, abs(x + w / 2 - middle_x) + abs(y + height / 2 - middle_y), y, x) for (y, x), w in widths.items()
            )
            blocks.append(Region(x, y, widths[y, x], height))
        return blocks


class Scale(NamedTuple):
    """The columns and rows of the screen that one cell of the map takes."""

    width: float
    height: float

    @property
    def roomy(self) -> bool:
        return self.width >= 10 and self.height >= 6


class Grid(NamedTuple):
    size: Size
    """Of the whole picture with its sea, in columns and rows. It is never smaller than the room."""
    xs: list[int]
    ys: list[int]
    """The lines before, between and after the map's cells, in pixels, of which a row of text has two."""


def _margin(room: Size) -> Size:
    """The sea on each side of the land. A small window needs all its room for the labels."""
    return Size(0 if room.width < 70 else room.width // 45, 0 if room.height < 24 else room.height // 24)


def scale_to_fit(cells: Size, room: Size) -> Scale:
    """The largest scale at which the whole map fits and is not stretched out of shape."""
    margin = _margin(room)
    width = max(1, room.width - 1 - 2 * margin.width) / cells.width
    height = max(1, room.height - 1 - 2 * margin.height) / cells.height
    # Give up a row of sea on each side if that makes every cell a whole row taller.
    height = max(height, (room.height - 1 - 2 * max(0, margin.height - 1)) // cells.height)
    return Scale(min(width, height * 4), min(height, width * 0.85))


def scale_for_labels(geometry: MapGeometry, room: Size, label_widths: Mapping[str, int]) -> Scale:
    """The scale that fills the room or, if a label would not fit at that, the larger one that scrolls least."""
    fit = scale_to_fit(geometry.size, room)

    def width_for(id_: str, height: float) -> float:
        tall = (block for block in geometry.blocks[id_] if block.height * height + ROUNDING >= LABEL_ROWS + 1)
        return min(((label_widths[id_] + 1) / block.width for block in tall), default=inf)

    def with_height(height: float) -> Scale:
        return Scale(max(fit.width, 2, *(width_for(id_, height) for id_ in geometry.blocks)), height)

    def area(scale: Scale) -> float:
        columns, rows = scale.width * geometry.size.width, scale.height * geometry.size.height
        return max(room.width - 1, columns) * max(room.height - 1, rows)

    heights = (max(fit.height, least) for least in (3, 1.5, 1))
    best = min(map(with_height, heights), key=area)
    # A map that must scroll across has rows to spare.
    spare = (room.height - 1 - 2 * _margin(room).height) / geometry.size.height
    return Scale(best.width, max(best.height, min(spare, best.width * 0.85)))


def grid_of(cells: Size, scale: Scale, room: Size) -> Grid:
    xs = [int(column * scale.width + ROUNDING) for column in range(cells.width + 1)]
    # A line in the upper half of a row leaves whole rows for text, where the cells are tall enough for that.
    step = 2 if scale.height >= 1 else 1
    ys = [step * int(row * scale.height * 2 / step + ROUNDING) for row in range(cells.height + 1)]
    width, height = xs[-1] + 1, ys[-1] // 2 + 1
    size = Size(room.width if width <= room.width else width + 6, room.height if height <= room.height else height + 4)
    left, top = (size.width - width) // 2, (size.height - height + 1) // 2 * 2
    return Grid(size, [left + x for x in xs], [top + y for y in ys])


def squares(cells: Numbers, grid: Grid) -> Numbers:
    """The territory of each pixel, with every cell a plain rectangle."""
    rows = np.searchsorted(grid.ys, np.arange(2 * grid.size.height), "right")
    columns = np.searchsorted(grid.xs, np.arange(grid.size.width), "right")
    return np.asarray(np.pad(cells, 1, constant_values=SEA)[rows[:, None], columns])


def _before(places: Numbers) -> list[Numbers]:
    """For each pixel, the one to its left, the one above, and the one across that corner."""
    return [shifted(places, dx, dy) for dx, dy in ((-1, 0), (0, -1), (-1, -1))]


def _facing(places: Numbers, steps: Iterable[tuple[int, int]]) -> Iterator[tuple[Numbers, Numbers]]:
    """For each step, the neighbours on the two opposite sides of every pixel."""
    return ((shifted(places, dx, dy), shifted(places, -dx, -dy)) for dx, dy in steps)


def strokes(places: Numbers) -> Numbers:
    """For borders in line characters: the directions in which a line leaves each cell, as a sum of UP and the rest."""
    left, above, across = _before(places)
    ways = UP * (across != above) + RIGHT * (above != places) + DOWN * (left != places) + LEFT * (across != left)
    return np.asarray(ways, np.int16)


def false_corners(places: Numbers) -> Mask:
    """The pixels at which two territories meet only corner to corner, which does not make them neighbours."""
    left, above, across = _before(places)
    found = np.zeros(places.shape, bool)
    for one, other, *between in ((places, across, left, above), (left, above, places, across)):
        apart = np.logical_and.reduce([side != end for side in between for end in (one, other)])
        found |= apart & (one != other) & (one != SEA) & (other != SEA)
    return found


def ponds(places: Numbers, cell: float, cores: Iterable[Region]) -> Mask:
    """Water at each false corner, to part the land there. `cell` is the side of one of the map's cells, in pixels."""
    found, radius = np.zeros(places.shape, bool), min(4.0, max(1.5, cell / 2 - 0.5)) if cell >= 2 else 0
    y, x = np.nonzero(false_corners(places))
    for dy, dx in product(range(-int(radius), int(radius) + 1), repeat=2):
        if dx**2 + dy**2 <= radius**2:
            found[(y + dy).clip(0, len(found) - 1), (x + dx).clip(0, len(found.T) - 1)] = True
    for left, top, width, height in cores:
        found[2 * top : 2 * (top + height), left : left + width] = False
    return found


def wandering(places: Numbers, grain: float, kept: Iterable[Region], still: Mask) -> Numbers:
    """Bend the land without changing which territories touch. `grain` is the size of a bend, in pixels.

    Nothing moves near `still`, near a false corner, which would open into a border, or in `kept`, where the labels go.
    """
    if grain < 4:
        return places
    labels = np.zeros(places.shape, bool)
    for left, top, width, height in kept:
        labels[top : top + height, left : left + width] = True
    borders, still = _meetings(places), still | false_corners(places)
    for _ in range(BEND_ATTEMPTS):
        bent = _bent(places, grain, labels, still)
        now = _meetings(bent)
        changed = np.setxor1d(borders, now)
        faults = np.isin(borders, changed) | np.isin(now, changed) | (false_corners(bent) & ~false_corners(places))
        if not faults.any():
            return bent
        still = grown(still) | faults
    return places


def _bent(places: Numbers, grain: float, labels: Mask, still: Mask) -> Numbers:
    shape, reach = places.shape, min(grain * 0.22, 5)
    near = share_near(still, 2) > 0
    freedom = np.where(near, 0, np.clip(1 - 2 * share_near(near, round(reach) + 1), 0, 1)) * reach
    y, x = np.indices(shape)
    for seed, axis in enumerate((y, x)):
        bend = noise(shape, grain * 0.95, seed + 1) + 0.45 * noise(shape, max(3, grain * 0.36), seed + 3)
        axis += np.rint(np.clip(bend, -1, 1) * freedom).astype(int)
    bent: Numbers = np.pad(places, 6, constant_values=SEA)[y + 6, x + 6]
    firm = share_near(bent != SEA, int(min(grain * 0.42, 8))) > 0.52 + 0.1 * noise(shape, max(3, grain / 2), 5)
    frame = share_near(np.ones(shape, bool), 2) < 1  # the coast must not be bent out of the picture
    bent[~firm | (frame & (places == SEA))] = SEA
    for radius in (2, 1) if grain >= 6 else (1,):
        bent = smoothed(np.where(labels | near, places, bent), radius)
    return np.where(labels | near, places, bent)


def _meetings(places: Numbers) -> NDArray[np.int32]:
    """For each pixel of border, a number that stands for the two territories that face each other across it."""
    inside, borders = parted(places)
    found = np.zeros(places.shape, np.int32)
    for one, other in _facing(inside, _STRAIGHT):
        low, high = np.minimum(one, other), np.maximum(one, other)
        found = np.where(borders & (low != SEA) & (low != high), high.astype(np.int32) << 16 | low, found)
    return found


def parted(places: Numbers) -> tuple[Numbers, Mask]:
    """The inside of each territory, and the borders. Each gives up its top and left edge, to a border or the shore."""
    before = _before(places)
    edge = np.logical_or.reduce([other != places for other in before])
    shore = np.logical_or.reduce([other == SEA for other in before]) | (places == SEA)
    return np.where(edge, SEA, places).astype(np.int16), edge & ~shore


def walled(inside: Numbers, borders: Mask, walls: Iterable[tuple[int, int]]) -> Mask:
    """The border pixels that have a wall on them."""
    count = int(inside.max()) + 2
    pairs = [(a + 1) * count + b + 1 for wall in walls for a, b in (wall, wall[::-1])]
    found = np.zeros(inside.shape, bool)
    for one, other in _facing(inside, _STRAIGHT + _DIAGONAL) if pairs else ():
        found |= np.isin((one + 1).astype(int) * count + other + 1, pairs)
    return found & borders


def frontiers(regions: Numbers, borders: Mask) -> Mask:
    """Dashes along the borders that part one region from another, or from land that is in none."""
    found = np.zeros(regions.shape, bool)
    for one, other in _facing(regions, _STRAIGHT + _DIAGONAL):
        found |= (one != other) & (one != SEA) & (other != SEA)
    return np.asarray(found & borders & (np.indices(regions.shape).sum(0) % 2 == 0))


def beaches(land: Mask, cell: float) -> Mask:
    """A strip of sand along every coast, which widens in the coves."""
    sand = grown(land)
    if cell >= 7:
        sand |= share_near(land, int(min(cell * 0.3, 4))) > 0.36 + 0.2 * noise(land.shape, cell * 0.7, 6)
    return sand & ~land


def bounds_of(places: Numbers, count: int) -> list[Region]:
    """For each territory, the columns and rows that hold it and one pixel around it."""
    y, x = np.nonzero(places != SEA)
    height, width = places.shape
    left, top, right, bottom = (np.full(count, start) for start in (width, height, 0, 0))
    owners = places[y, x]
    for least, most, values in ((left, right, x), (top, bottom, y)):
        np.minimum.at(least, owners, values)
        np.maximum.at(most, owners, values)
    corners = np.stack([left - 1, (top - 1) // 2, right + 2, (bottom + 1) // 2 + 1], 1).tolist()
    return [Region.from_corners(*each).clip(width, height // 2) for each in corners]


def plots_of(places: Numbers, cores: list[Region]) -> list[list[Region]]:
    """For each territory and each number of rows, the widest rectangle of text cells that lies wholly inside it."""
    whole = np.where(places[::2] == places[1::2], places[::2], SEA)
    columns = np.arange(whole.shape[1])
    ends = np.where(whole != shifted(whole, 1, 0, outside=-2), columns, len(columns))
    runs = np.minimum.accumulate(ends[:, ::-1], 1)[:, ::-1] - columns + 1
    middles = np.array([core.center for core in cores]).reshape(-1, 2)
    y, x = np.nonzero(whole != SEA)
    widths, plots = runs[y, x], [[core] for core in cores]
    for height in range(1, TALLEST_PLOT + 1):
        below = np.minimum(y + height - 1, len(whole) - 1)
        fits = (whole[below, x] == whole[y, x]) & (y + height <= len(whole))
        y, x, widths = y[fits], x[fits], np.minimum(widths, runs[below, x])[fits]
        owners = whole[y, x]
        # A plot near the middle is worth a few columns.
        merit = widths - abs(x + widths / 2 - middles[owners, 0]) / 2 - abs(y + height / 2 - middles[owners, 1]) * 2
        best = np.full(len(cores), -np.inf)
        np.maximum.at(best, owners, merit)
        winners = np.flatnonzero(merit == best[owners])
        for n in winners[np.unique(owners[winners], return_index=True)[1]]:
            plots[owners[n]].append(Region(int(x[n]), int(y[n]), int(widths[n]), height))
    return plots


def spots_of(places: Numbers, count: int, side: int) -> list[list[tuple[int, int]]]:
    """For each territory, in no visible order, top left pixels at which a square of that side fits inside it."""
    fits = places
    for dx, dy in [(1, 0), (0, 1)] * (side - 1):
        fits = np.where(fits == shifted(fits, dx, dy), fits, SEA)
    y, x = np.nonzero(fits != SEA)
    order = np.lexsort((speckle(places.shape, 13)[y, x], fits[y, x]))
    starts = np.searchsorted(fits[y, x][order], np.arange(count + 1))
    chosen = (order[starts[place] : starts[place + 1]][:MAX_SPOTS] for place in range(count))
    return [list(zip(x[some].tolist(), y[some].tolist(), strict=True)) for some in chosen]
