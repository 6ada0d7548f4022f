"""Turning a map's square cells into land with wandering borders and rounded coasts."""

from collections.abc import Iterable

import numpy as np
from textual.geometry import Region

from poultry_tui.ui.bangar.map.raster import Mask, Numbers, grown, noise, share_near, shifted
from poultry_tui.ui.bangar.map.scale import Grid

SEA = -1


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


def wandering(places: Numbers, cell: float, kept: Iterable[Region]) -> Numbers:
    """Bend the land without changing which territories touch. `cell` is a cell's shorter side, in pixels.

    Nothing moves near a false corner, which would open into a border, or in `kept`, where the labels go.
    """
    if cell < 4:
        return places
    shape, reach = places.shape, min(cell * 0.22, 5)
    still = share_near(false_corners(places), round(reach) + 1) > 0
    freedom = np.where(still, 0, np.clip(1 - 2 * share_near(still, round(reach) + 1), 0, 1)) * reach
    y, x = np.indices(shape)
    for seed, axis in enumerate((y, x)):
        bend = noise(shape, cell * 0.95, seed + 1) + 0.45 * noise(shape, max(3, cell * 0.36), seed + 3)
        axis += np.rint(np.clip(bend, -1, 1) * freedom).astype(int)
    bent: Numbers = np.pad(places, 6, constant_values=SEA)[y + 6, x + 6]
    firm = share_near(bent != SEA, int(min(cell * 0.42, 8))) > 0.56 + 0.1 * noise(shape, max(3, cell / 2), 5)
    bent[~firm] = SEA
    for left, top, width, height in kept:
        area = np.s_[top : top + height, left : left + width]
        bent[area] = places[area]
    return bent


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
