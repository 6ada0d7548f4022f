"""Turning a map's square cells into land with wandering borders and rounded coasts."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray
from textual.geometry import Region

from poultry_tui.ui.bangar.map.scale import Grid
from poultry_tui.ui.paint.raster import Mask, Numbers, grown, noise, share_near, shifted, smoothed

SEA = -1
ATTEMPTS = 4


def squares(cells: Numbers, grid: Grid) -> Numbers:
    """The territory of each pixel, with every cell a plain rectangle."""
    rows = np.searchsorted(grid.ys, np.arange(2 * grid.size.height), "right")
    columns = np.searchsorted(grid.xs, np.arange(grid.size.width), "right")
    return np.asarray(np.pad(cells, 1, constant_values=SEA)[rows[:, None], columns])


def false_corners(places: Numbers) -> Mask:
    """The pixels at which two territories meet only corner to corner, which does not make them neighbours."""
    left, above, across = shifted(places, -1, 0), shifted(places, 0, -1), shifted(places, -1, -1)
    found = np.zeros(places.shape, bool)
    for one, other, *between in ((places, across, left, above), (left, above, places, across)):
        apart = np.logical_and.reduce([side != end for side in between for end in (one, other)])
        found |= apart & (one != other) & (one != SEA) & (other != SEA)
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
    for _ in range(ATTEMPTS):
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
    for dx, dy in ((1, 0), (0, 1)):
        one, other = shifted(inside, dx, dy), shifted(inside, -dx, -dy)
        low, high = np.minimum(one, other), np.maximum(one, other)
        found = np.where(borders & (low != SEA) & (low != high), high.astype(np.int32) << 16 | low, found)
    return found


def parted(places: Numbers) -> tuple[Numbers, Mask]:
    """The inside of each territory, and the borders. Each gives up its top and left edge, to a border or the shore."""
    before = [shifted(places, dx, dy) for dx, dy in ((-1, 0), (0, -1), (-1, -1))]
    edge = np.logical_or.reduce([other != places for other in before])
    shore = np.logical_or.reduce([other == SEA for other in before]) | (places == SEA)
    return np.where(edge, SEA, places).astype(np.int16), edge & ~shore


def walled(inside: Numbers, borders: Mask, walls: Iterable[tuple[int, int]]) -> Mask:
    """The border pixels that have a wall on them."""
    count = int(inside.max()) + 2
    pairs = [(a + 1) * count + b + 1 for one, other in walls for a, b in ((one, other), (other, one))]
    found = np.zeros(inside.shape, bool)
    for dx, dy in ((1, 0), (0, 1), (1, 1), (1, -1)) if pairs else ():
        found |= np.isin((shifted(inside, dx, dy) + 1).astype(int) * count + shifted(inside, -dx, -dy) + 1, pairs)
    return found & borders


def frontiers(regions: Numbers, borders: Mask) -> Mask:
    """Dashes along the borders that part one region from another, or from land that is in none."""
    found = np.zeros(regions.shape, bool)
    for dx, dy in ((1, 0), (0, 1), (1, 1), (1, -1)):
        one, other = shifted(regions, dx, dy), shifted(regions, -dx, -dy)
        found |= (one != other) & (one != SEA) & (other != SEA)
    return np.asarray(found & borders & (np.indices(regions.shape).sum(0) % 2 == 0))


def beaches(land: Mask, cell: float) -> Mask:
    """A strip of sand along every coast, which widens in the coves."""
    sand = grown(land)
    if cell >= 7:
        sand |= share_near(land, int(min(cell * 0.3, 4))) > 0.36 + 0.2 * noise(land.shape, cell * 0.7, 6)
    return sand & ~land
