"""Land for a Risk map, grown from its points so that neighbours touch and others do not.

The points are spread until each has room for a label. A thin road then joins each pair that can share a border, and
the land fills out round points and roads, but never up to a stranger's. What is left apart becomes a link.
"""

import heapq
import math
import statistics
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import product

import numpy as np

from poultry_tui.content.formats import MOST_COLUMNS, MOST_ROWS
from poultry_tui.core.luck import Luck
from poultry_tui.games.bangar.maps.land_shapes import Owners, Point, distance, lakes, noise, squares
from poultry_tui.games.bangar.risk.reading import Country
from poultry_tui.games.bangar.rules.geography import Cell, around

Pair = tuple[int, int]
SPACING = 5.2
"""Cells between the points of typical neighbours."""
LABEL, CROWDED_LABEL = (3, 4), (2, 3)
"""The rows and columns that each territory is sure of."""
MARGIN = 3
LONGEST_BORDER, STRAIT = 2.6, 1.15
"""Times the usual distance between neighbours: past these, any two or those of two continents meet by sea."""
FEW_BORDERS = 3
"""Two continents with more borders than this are one land mass."""
REACH = 0.54
"""How far a coast lies from its point, as a share of the distance to the neighbours."""
_NEARLY_BESIDE = [(-1, -1), (-1, 1), (1, 1), (1, -1), (-2, 0), (2, 0), (0, -2), (0, 2)]


def grow(countries: Sequence[Country]) -> Owners:
    return _Growth(countries).owners


def _by_land(countries: Sequence[Country]) -> tuple[list[Pair], float]:
    """The pairs that should touch, the nearest first, and the usual distance between neighbours."""
    lengths = {
        (one, other): distance(country.point, countries[other].point)
        for one, country in enumerate(countries)
        for other in sorted(country.neighbours)
        if one < other
    }
    usual = statistics.median([length for length in lengths.values() if length] or [1])
    between = Counter(frozenset(countries[end].continent for end in pair) for pair in lengths)

    def is_land(pair: Pair) -> bool:
        one, other = (countries[end] for end in pair)
        if one.continent == other.continent or between[frozenset((one.continent, other.continent))] > FEW_BORDERS:
            return lengths[pair] < LONGEST_BORDER * usual
        return bool(one.neighbours & other.neighbours) and lengths[pair] < STRAIT * usual

    return sorted(filter(is_land, lengths), key=lengths.__getitem__), usual


class _Growth:
    def __init__(self, countries: Sequence[Country]) -> None:
        pairs, usual = _by_land(countries)
        self.continents = [country.continent for country in countries]
        self.may_touch = [{number} for number in range(len(countries))]
        for one, other in pairs:
            self.may_touch[one].add(other)
            self.may_touch[other].add(one)
        self.owners: Owners = {}
        self.points = self._spread([country.point for country in countries], usual)
        self._plant()
        for pair in pairs:
            self._join(*pair)
        kept = set(self.owners)
        self._fill_out()
        self._trim(kept)

    def _spread(self, given: list[Point], usual: float) -> list[Point]:
        """Scale the points to cells, and push apart those that are too close."""
        points = np.array(given) - np.min(given, axis=0)
        room = np.array([MOST_ROWS, MOST_COLUMNS]) - 1 - 2 * MARGIN
        scale = np.minimum(SPACING / usual, room / np.maximum(points.max(axis=0), 1e-9))
        is_crowded = len(points) > 120 or scale.prod() < 0.6 * (SPACING / usual) ** 2
        self.label = CROWDED_LABEL if is_crowded else LABEL
        luck, places = Luck("spread"), range(len(points))
        points = points * scale + [[luck.fraction() / 10, luck.fraction() / 10] for _ in places]  # parts equal points
        gaps = np.array([[self._gap(one, other) for other in places] for one in places]) ** (1 if is_crowded else 1.7)
        needed = np.array(self.label) + 0.4 + gaps[:, :, None]
        for _ in range(150):
            apart = (points[:, None] - points) / needed
            nearness = np.maximum(abs(apart).max(axis=2, keepdims=True), 1e-9)
            points += 0.3 * (np.maximum(0, 1 - nearness) * apart / nearness * needed).sum(axis=1).clip(-2, 2)
            points -= points.min(axis=0)
            points *= np.minimum(1, room / np.maximum(points.max(axis=0), 1))
        return [(row + MARGIN, column + MARGIN) for row, column in points.round(3).tolist()]

    def _gap(self, one: int, other: int) -> int:
        """The cells of water that should lie between two territories."""
        return 0 if other in self.may_touch[one] else 1 if self.continents[one] == self.continents[other] else 2

    def _is_free(self, cell: Cell, owner: int) -> bool:
        """Whether the owner may take this cell, with no stranger beside it and none from abroad nearly so."""
        row, column = cell
        if cell in self.owners or not (0 <= row < MOST_ROWS and 0 <= column < MOST_COLUMNS):
            return False
        friends, owners = self.may_touch[owner], self.owners
        return all(owners.get(near, owner) in friends for near in around(cell)) and all(
            self._gap(owner, owners.get((row + down, column + right), owner)) < 2 for down, right in _NEARLY_BESIDE
        )

    def _plant(self) -> None:
        """Give each point the nearest block that is free, or where there is no room at all, the nearest cell."""
        for owner in range(len(self.points)):
            cells = next((block for block in self._blocks(owner) if all(self._is_free(c, owner) for c in block)), None)
            if cells is None:
                water = (cell for cell in product(range(MOST_ROWS), range(MOST_COLUMNS)) if cell not in self.owners)
                cells = [min(water, key=lambda cell: distance(cell, self.points[owner]))]
            self.owners |= dict.fromkeys(cells, owner)

    def _blocks(self, owner: int) -> Iterator[list[Cell]]:
        row, column = self.points[owner]
        for height, width in (self.label, CROWDED_LABEL, (2, 2)):
            top, left = row - (height - 1) / 2, column - (width - 1) / 2
            corners = ((round(top) + down, round(left) + right) for down, right in product(range(-2, 3), repeat=2))
            for y, x in sorted(corners, key=lambda corner: distance(corner, (top, left))):
                yield list(product(range(y, y + height), range(x, x + width)))

    def _join(self, one: int, other: int) -> None:
        """Lay the shortest road between them, each owning the part that is nearer, unless it is a long way round."""
        start, end = self.points[one], self.points[other]
        longest = 1.3 * distance(start, end) + 5
        queue: list[tuple[float, Cell, int, tuple[tuple[Cell, int], ...]]]
        queue, seen = [(0, cell, one, ()) for cell, owner in sorted(self.owners.items()) if owner == one], set()
        while queue:
            cost, cell, owner, road = heapq.heappop(queue)
            if (cell, owner) in seen:
                continue
            seen.add((cell, owner))
            if any(self.owners.get(near) == other for near in around(cell)):
                self.owners.update(road)
                return
            for near, heir in product(around(cell), dict.fromkeys((owner, other))):
                behind, ahead = distance(near, start), distance(near, end)
                if behind + ahead < longest and (near, heir) not in seen and self._is_free(near, heir):
                    step = 1 + (behind + ahead) / longest + ((behind > ahead) == (heir == one))
                    heapq.heappush(queue, (cost + step, near, heir, (*road, (near, heir))))

    def _fill_out(self) -> None:
        """Grow to the coast, and then into the lakes, which are mostly gaps between neighbours."""
        rough, reaches = noise(Luck("coast"), MOST_ROWS, MOST_COLUMNS, 3), []
        for owner, point in enumerate(self.points):
            lengths = [distance(point, self.points[other]) for other in self.may_touch[owner] - {owner}]
            reaches.append(REACH * min(statistics.median(lengths or [SPACING]), 1.5 * SPACING))
        near_roads = {near for cell in self.owners for near in around(cell)}
        self._claim(
            lambda cell, owner: (
                cell in near_roads or distance(cell, self.points[owner]) < reaches[owner] * (1 + 0.3 * rough(cell))
            )
        )
        ponds = {cell for lake in lakes(set(self.owners)) if len(lake) < 1.2 * SPACING**2 for cell in lake}
        self._claim(lambda cell, owner: cell in ponds)

    def _claim(self, is_wanted: Callable[[Cell, int], bool]) -> None:
        """Territories grow a cell at a time, the nearest first, so each stays in one piece."""
        queue = [(-math.inf, cell, owner) for cell, owner in sorted(self.owners.items())]
        while queue:
            far, cell, owner = heapq.heappop(queue)
            if far < 0 or (self._is_free(cell, owner) and is_wanted(cell, owner)):
                self.owners[cell] = owner
                for near in around(cell):
                    if near not in self.owners:
                        heapq.heappush(queue, (distance(near, self.points[owner]), near, owner))

    def _trim(self, kept: set[Cell]) -> None:
        """Flood the thin ends that stick out to sea, or give them to a neighbour whose shape they round off."""
        owners = self.owners
        for cell in 3 * sorted(owners.keys() - kept):
            if cell not in owners or self._is_solid(cell, owner := owners[cell]):
                continue
            if sum(owners.get(near) == owner for near in around(cell)) <= 1:
                del owners[cell]
                heirs = sorted({owners[near] for near in around(cell) if near in owners})
                if fitting := [heir for heir in heirs if self._is_solid(cell, heir) and self._is_free(cell, heir)]:
                    owners[cell] = fitting[0]

    def _is_solid(self, cell: Cell, owner: int) -> bool:
        return any(all(self.owners.get(near) == owner for near in square) for square in squares(cell))
