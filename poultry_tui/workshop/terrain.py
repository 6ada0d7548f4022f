"""Growing a land: an island cut by rivers, with fords to cross them and lakes to go round."""

import heapq
import math
from itertools import count

from poultry_tui.content.formats.geography import Cell, around, parts
from poultry_tui.core.luck import Luck

Plot = list[Cell]
ROOM_EACH = 12
"""Cells of the grid for each territory, the sea included."""
ASPECT = 2.2
"""The grid's width over its height, which matches the map's part of an 80 × 24 screen."""
FIELD = (2, 3)
"""Rows and columns of the rectangle that each territory grows from, which is room for its name."""
TRIES = 40


def grow(territories: int, luck: Luck) -> tuple[list[Plot], list[int]]:
    """The cells of each territory, and which of them are fords. The land is in one piece."""
    for attempt in count():
        island = _Island(territories, ROOM_EACH * territories * (1 + attempt / 50) + 12, luck)
        if island.settle() and (territories < 10 or attempt >= TRIES or island.is_interesting()):
            return island.plots, island.fords
    raise AssertionError


class _Island:
    def __init__(self, territories: int, area: float, luck: Luck) -> None:
        self.wanted, self.luck = territories, luck
        self.height = max(4, round(math.sqrt(area / ASPECT)))
        self.width = max(7, int(area / self.height))
        self.owner: dict[Cell, int] = {}
        self.plots: list[Plot] = []
        self.fords: list[int] = []
        self.water: set[Cell] = set()
        self.crossings: list[Cell] = []
        rivers = 0 if territories < 8 else 1 + territories // 45
        for river in range(1, rivers + 1):
            self._dig_river(self.width * river // (rivers + 1))
        for _ in range((territories + 4) // 12):
            self._dig_lake()
        self.water -= {cell for corner in self.crossings for cell in self._field(corner)}
        # A few bays make the coast wander.
        self.bays = [(luck.choice((0, self.height)), luck.below(self.width)) for _ in range(2 + territories // 15)]

    def _dig_river(self, column: int) -> None:
        fords = 1 + self.height // 9
        rows = [max(0, self.height * (2 * n + 1) // (2 * fords) - 1 + self.luck.below(3) - 1) for n in range(fords)]
        for row in range(self.height):
            self.water.add((row, column))
            if row in rows:
                self.crossings.append((row, column - 1))
            elif row - 1 not in rows and row + 1 not in rows:
                column = max(2, min(self.width - 3, column + self.luck.below(3) - 1))
                self.water.add((row, column))

    def _dig_lake(self) -> None:
        cell = (2 + self.luck.below(max(1, self.height - 4)), 3 + self.luck.below(max(1, self.width - 6)))
        for _ in range(3 + self.luck.below(2 + self.wanted // 12)):
            self.water.add(cell)
            cell = self.luck.choice([*around(cell), (cell[0], cell[1] + 1)])

    def _field(self, corner: Cell) -> Plot:
        return [(corner[0] + row, corner[1] + column) for row in range(FIELD[0]) for column in range(FIELD[1])]

    def _free(self, cell: Cell) -> bool:
        inside = 0 <= cell[0] < self.height and 0 <= cell[1] < self.width
        return inside and cell not in self.owner and cell not in self.water

    def _depth(self, corner: Cell) -> float:
        """How unlikely a place is to be land."""
        row, column = corner[0] + 1, corner[1] + 1.5
        out = math.sqrt((2 * row / self.height - 1) ** 2 + (2 * column / self.width - 1) ** 2)
        bay = min(math.sqrt((row - y) ** 2 + (column - x) ** 2) for y, x in self.bays)
        return out + max(0.0, 0.6 - bay / self.height) + 0.15 * self.luck.fraction()

    def settle(self) -> bool:
        """Add fields beside those already there, then let them spread into the gaps."""
        start = self.crossings[0] if self.crossings else (self.height // 2 - 1, self.width // 2 - 1)
        queue, seen = [(0.0, start)], {start}
        while queue and len(self.plots) < self.wanted:
            _, corner = heapq.heappop(queue)
            if not all(map(self._free, field := self._field(corner))):
                continue
            if corner in self.crossings:
                self.fords.append(len(self.plots))
            self.owner |= dict.fromkeys(field, len(self.plots))
            self.plots.append(field)
            (row, column), (rows, columns) = corner, FIELD
            beside = [(row + y, column + x) for y in range(1 - rows, rows) for x in (-columns, columns)]
            beside += [(row + y, column + x) for y in (-rows, rows) for x in range(1 - columns, columns)]
            for other in (other for other in beside if other not in seen):
                seen.add(other)
                heapq.heappush(queue, (-1 if other in self.crossings else self._depth(other), other))
        for keenness in (2, 2, 1):
            self._spread(keenness)
        return len(self.plots) == self.wanted

    def _spread(self, neighbours_needed: int) -> None:
        shore = sorted({cell for land in self.owner for cell in around(land) if self._free(cell)})
        for cell in self.luck.shuffled(shore):
            owners = [self.owner[other] for other in around(cell) if other in self.owner]
            if len(owners) > 2 or (len(owners) >= neighbours_needed and self.luck.below(5) < 2 * neighbours_needed - 1):
                self.owner[cell] = owner = max(owners, key=owners.count)
                self.plots[owner].append(cell)

    def is_interesting(self) -> bool:
        """Whether it has a lake, and a good share of land beyond its fords."""
        grid = [(y, x) for y in range(-1, self.height + 1) for x in range(-1, self.width + 1)]
        lakes = [water for water in parts((c for c in grid if c not in self.owner), around) if grid[0] not in water]
        banks = parts((cell for cell, owner in self.owner.items() if owner not in self.fords), around)
        return any(len(lake) > 1 for lake in lakes) and len(banks) > 1 and len(banks[1]) * 6 > len(self.owner)
