"""Sea routes: the way over water between linked territories, as unbroken lines of pixels."""

from collections.abc import Collection, Sequence
from itertools import pairwise
from math import dist

import numpy as np
from cachetools import LRUCache

from poultry_tui.games.bangar.view.map.shapes import SEA, Grid
from poultry_tui.tui.terrain import Numbers

MAX_SHOWN = 32
"""With more links than this, only those of the selected territory are drawn, and of those the nearest this many."""
SMALL_SEA = 1200
"""On a map of more cells, finding a route for every note of an `Overlay` would hold up a server."""
_BEYOND = -2


class Routes:
    """A route is an array of (x, y), from the middle of a cell of one territory to that of the other."""

    def __init__(self, cells: Numbers, grid: Grid, links: Sequence[tuple[int, int]]) -> None:
        # Ships may sail round the edge of the map, and no further.
        self._cells = np.pad(np.pad(cells, 1, constant_values=SEA), 1, constant_values=_BEYOND)
        self._open_corners, self._steps = _steps(self._cells)
        self._xs, self._ys = _middles(grid.xs, grid.size.width), _middles(grid.ys, 2 * grid.size.height)
        self.linked: dict[int, list[int]] = {}
        pairs = sorted({(min(pair), max(pair)) for pair in links})
        for one, other in pairs:
            self.linked.setdefault(one, []).append(other)
            self.linked.setdefault(other, []).append(one)
        middles = {place: np.argwhere(cells == place).mean(0).tolist() for place in self.linked}
        self.nearest = {
            place: sorted(others, key=lambda other: dist(middles[place], middles[other]))[:MAX_SHOWN]
            for place, others in self.linked.items()
        }
        self._found: LRUCache[tuple[int, int], Numbers | None] = LRUCache(8 * MAX_SHOWN)
        self.shown: dict[tuple[int, int], Numbers] = {}
        for one, others in self.linked.items() if len(pairs) <= MAX_SHOWN else ():
            found = self._search(one, [other for other in others if other > one])
            self.shown |= {(one, other): route for other, route in found.items()}

    def all_shown(self, place: int) -> bool:
        return all((min(place, other), max(place, other)) in self.shown for other in self.linked.get(place, ()))

    @property
    def are_cheap(self) -> bool:
        return bool(self.shown) or self._cells.size <= SMALL_SEA

    def between(self, source: int, target: int) -> Numbers | None:
        return self.of(source, [target]).get(target) if target in self.linked.get(source, ()) else None

    def of(self, place: int, targets: Collection[int] = ()) -> dict[int, Numbers]:
        """Its routes to `targets`, or else to its nearest links, by target. A link with no way by water is left out."""
        if not self.shown:
            targets = targets or self.nearest.get(place, ())
            known = {other: self._found[place, other] for other in targets if (place, other) in self._found}
            found = self._search(place, missing := [other for other in targets if other not in known])
            self._found.update({(place, other): found.get(other) for other in missing})
            return found | {other: route for other, route in known.items() if route is not None}
        outward = {other: route for (one, other), route in self.shown.items() if one == place}
        return outward | {one: route[::-1] for (one, other), route in self.shown.items() if other == place}

    def _search(self, place: int, targets: Collection[int]) -> dict[int, Numbers]:
        if not (wanted := set(targets)):
            return {}
        width, cells, routes = self._cells.shape[1], self._cells.ravel().tolist(), {}
        own = np.argwhere(self._cells == place)
        queue = (own[np.argsort(abs(own - own.mean(0)).sum(1), kind="stable")] @ (width, 1)).tolist()
        came_from = dict.fromkeys(queue, 0)
        for cell in queue:
            for step in map(cell.__add__, self._steps[self._open_corners[cell]]):
                if step in came_from:
                    continue
                if cells[step] == SEA:
                    came_from[step] = cell
                    queue.append(step)
                elif cells[step] in wanted and cells[cell] == SEA:
                    wanted.remove(cells[step])
                    way = [step, cell]
                    while back := came_from[way[-1]]:
                        way.append(back)
                    routes[cells[step]] = self._pixels(way[::-1])
            if not wanted:
                break
        return routes

    def _pixels(self, way: list[int]) -> Numbers:
        rows, columns = np.divmod(way, self._cells.shape[1])
        points = np.stack([self._xs[columns], self._ys[rows]], 1).astype(float)
        # Cutting every corner turns a staircase into a curve.
        cut = np.stack([0.75 * points[:-1] + 0.25 * points[1:], 0.25 * points[:-1] + 0.75 * points[1:]], 1)
        return line_through(np.concatenate([points[:1], cut.reshape(-1, 2), points[-1:]]).tolist())


def _steps(cells: Numbers) -> tuple[bytes, list[list[int]]]:
    """For each cell, a bit for each diagonal that is open water; and for each such byte, the steps out of the cell."""
    sea, width = (cells == SEA).ravel(), cells.shape[1]
    corners = [(across, down) for across in (-1, 1) for down in (-width, width)]
    is_open = np.stack([sea & np.roll(sea, -across) & np.roll(sea, -down) for across, down in corners])
    steps = [
        [-1, 1, -width, width, *(sum(corner) for bit, corner in enumerate(corners) if number >> bit & 1)]
        for number in range(1 << len(corners))
    ]
    return np.packbits(is_open, axis=0, bitorder="little").tobytes(), steps


def line_through(points: Sequence[Sequence[float]]) -> Numbers:
    """Pixels through the points, each touching the one before."""
    corners = np.array(points, float)
    along = np.concatenate([[0], abs(np.diff(corners, axis=0)).max(1).cumsum()])
    steps = np.linspace(0, along[-1], int(np.ceil(along[-1])) + 1)
    return np.floor(np.stack([np.interp(steps, along, axis) for axis in corners.T], 1) + 0.501).astype(np.int16)


def _middles(lines: list[int], length: int) -> Numbers:
    """The middle pixel of each cell along one axis, with two cells of open sea at either end."""
    before, after = max(0, lines[0] - 3), min(length - 1, lines[-1] + 3)
    return np.array([before, before, *((one + other) // 2 for one, other in pairwise(lines)), after, after], np.int16)
