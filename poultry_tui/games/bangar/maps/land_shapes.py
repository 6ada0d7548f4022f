"""The shape of a generated land: its coast and lakes, its division into territories, and the links to its islands."""

import heapq
import math
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, count

from poultry_tui.core.luck import Luck
from poultry_tui.games.bangar.rules.geography import Cell, around, parts

Point = tuple[float, float]
Plot = list[Cell]
"""A territory's cells. As a variable, `plot` is the territory's number."""
Owners = dict[Cell, int]
SMALLEST_ISLAND = 8
ISLAND_RADIUS = 1.9
STRAIT = 1.4
"""The width of the water between an island and the mainland, in cells."""
STRETCH = 1.7
"""Territories are this much wider than tall, which is room for a name."""
LABEL = [(down, right) for down in range(2) for right in range(3)]
RELAXATIONS = 6
MENDING_PASSES = 15
CELLS_EACH = 12
LAND_SHARE = 0.76
ASPECT = 2.3
"""The grid's width over its height, which matches the map's part of an 80 × 24 screen."""
USUAL_TERRITORIES, USUAL_AREA = 27, 216
"""A land of up to this many territories is kept to this many cells, in a grid of 26 × 11, so that it fits 80 × 24."""
TRIES = 40
"""After this many lands, one without a lake or a narrow place will do."""
SMALL_LAND = range(10, USUAL_TERRITORIES + 1)
"""The sizes at which a lake and a narrow place shape the whole war."""


@dataclass
class Land:
    plots: list[Plot]
    links: list[tuple[int, int]]
    originals: list[int]
    """For each territory, the one whose mirror image it is, or else itself."""

    @cached_property
    def owners(self) -> Owners:
        return {cell: plot for plot, cells in enumerate(self.plots) for cell in cells}

    @cached_property
    def neighbours(self) -> list[list[int]]:
        found = [
            {self.owners.get(other, plot) for cell in cells for other in around(cell)}
            for plot, cells in enumerate(self.plots)
        ]
        for one, other in self.links:
            found[one].add(other)
            found[other].add(one)
        return [sorted(others) for others in found]

    def cut_off_by(self, *taken: int) -> int:
        """How many territories are parted from the rest if these cannot be passed."""
        rest = (plot for plot in range(len(self.plots)) if plot not in taken)
        return sum(map(len, parts(rest, self.neighbours.__getitem__)[1:2]))

    def is_interesting(self) -> bool:
        """Whether it has a lake, and two territories that bar the way to several more."""
        pairs = combinations(range(len(self.plots)), 2)
        return bool(lakes(set(self.owners))) and any(self.cut_off_by(*pair) >= 3 for pair in pairs)


def noise(luck: Luck, height: int, width: int, wavelength: float) -> Callable[[Point], float]:
    """Values from -1 to 1 that change smoothly across a grid."""
    knots = [
        [2 * luck.fraction() - 1 for _ in range(int(width / wavelength) + 2)]
        for _ in range(int(height / wavelength) + 2)
    ]

    def at(point: Point) -> float:
        (row, down), (column, right) = divmod(point[0] / wavelength, 1), divmod(point[1] / wavelength, 1)
        upper, lower = (
            line[int(column)] * (1 - right) + line[int(column) + 1] * right for line in knots[int(row) : int(row) + 2]
        )
        return upper * (1 - down) + lower * down

    return at


def distance(one: Point, other: Point) -> float:
    """Squares and a square root come out the same on every machine, which `math.dist` does not promise."""
    down, right = one[0] - other[0], one[1] - other[1]
    return math.sqrt(down * down + right * right)


def squares(cell: Cell) -> list[list[Cell]]:
    """The other three cells of each 2 × 2 square that a cell is in."""
    row, column = cell
    return [[(row + y, column), (row, column + x), (row + y, column + x)] for y in (-1, 1) for x in (-1, 1)]


def bounds(cells: Iterable[Cell], margin: int = 0) -> list[range]:
    """The rows and the columns that the cells span."""
    return [range(min(axis) - margin, max(axis) + 1 + margin) for axis in zip(*cells, strict=True)]


def lakes(land: set[Cell]) -> list[list[Cell]]:
    rows, columns = bounds(land, margin=1)
    waters = parts(((y, x) for y in rows for x in columns if (y, x) not in land), around)
    return [water for water in waters if (rows[0], columns[0]) not in water]


def raise_land(height: int, width: int, area: int, territories: int, luck: Luck, half: bool) -> set[Cell]:
    """About `area` cells of a grid. With `half`, only those of its left half."""
    columns = width // 2 if half else width
    grid = [(row, column) for row in range(height) for column in range(columns)]
    share = territories / 2 if half else territories
    broad, fine = noise(luck, height, width, height / 2.2), noise(luck, height, width, 3)

    pits: list[tuple[Point, float]] = []
    if territories >= 8:
        waist = width * (0.35 + 0.3 * luck.fraction())
        pits += [((row, waist + luck.below(7) - 3), height * (0.2 + 0.25 * luck.fraction())) for row in (0, height - 1)]
        pits.append(((luck.below(height), luck.choice((0, width - 1))), height * 0.3))

    def altitude(cell: Cell) -> float:
        down, right = abs(2 * (cell[0] + 0.5) / height - 1), abs(2 * (cell[1] + 0.5) / width - 1)
        outward = 0.75 * distance((down, right), (0, 0)) + 0.25 * max(down, right)
        bays = sum(max(0, 1 - distance(cell, middle) / radius) for middle, radius in pits)
        edge = 0.15 if cell[0] in (0, height - 1) or cell[1] in (0, width - 1) else 0  # or coasts would run along it
        return 0.25 * broad(cell) + 0.15 * fine(cell) - outward - 1.1 * bays - edge

    corners = luck.shuffled([(y, x) for y in (0.9, height - 1.9) for x in (2, width - 3) if x < columns])
    isles = corners[: luck.below(2 + int(share) // 18)] if territories >= 12 else []
    islands = {cell for cell in grid for isle in isles if distance(cell, isle) < ISLAND_RADIUS + 0.6 * fine(cell)}
    flooded = {cell for cell in grid for isle in isles if distance(cell, isle) < ISLAND_RADIUS + STRAIT}
    for _ in range(1 + int(share) // 22 if territories >= 10 else 0):
        row = height * (0.35 + 0.3 * luck.fraction()) if share < 40 else height * (0.2 + 0.6 * luck.fraction())
        column, radius = width * (0.2 + (0.3 if half else 0.6) * luck.fraction()), 1.1 + share / 150
        for _ in range(2 + luck.below(2)):
            flooded |= {cell for cell in grid if distance(cell, (row, column)) < radius}
            row, column = row + 2 * luck.fraction() - 1, column + 1

    highest = sorted((cell for cell in grid if cell not in flooded), key=altitude, reverse=True)
    land = islands.union(highest[: (area // 2 if half else area) - len(islands)])
    solid = [cell for cell in grid if cell in land and any(map(land.issuperset, squares(cell)))]
    return {cell for part in parts(solid, around) if len(part) >= SMALLEST_ISLAND for cell in part}


def middle(cells: list[Cell]) -> Point:
    return sum(row for row, _ in cells) / len(cells), sum(column for _, column in cells) / len(cells)


def plots_of(owners: Owners) -> dict[int, list[Cell]]:
    plots = defaultdict(list)
    for cell in sorted(owners):
        plots[owners[cell]].append(cell)
    return dict(sorted(plots.items()))


def divide(land: set[Cell], wanted: int, pinned: list[Cell], luck: Luck) -> Owners | None:
    """Each cell's territory, by Lloyd's relaxation. The first territories stay centred on the pinned cells."""
    seeds = list(pinned)
    mainland, *islands = parts(sorted(land), around)
    for part in (*islands, mainland):
        due = max(1, round(wanted * len(part) / len(land))) - sum(seed in part for seed in seeds)
        gaps = {cell: min((distance(cell, seed) for seed in seeds), default=99) for cell in part}
        for _ in range(wanted - len(seeds) if part is mainland else due):
            seeds.append(seed := max(_some(part, luck), key=gaps.__getitem__))
            gaps = {cell: min(gap, distance(cell, seed)) for cell, gap in gaps.items()}
    if len(set(seeds)) != wanted or len(seeds) != wanted:
        return None
    sizes = [len(land) / wanted * (0.6 if seed in pinned else 0.85 + 0.3 * luck.fraction()) for seed in seeds]
    reaches = [1.0] * wanted
    centres: list[Point] = list(seeds)
    for _ in range(RELAXATIONS):
        owners = _spread(land, seeds, centres, reaches)
        for plot, cells in plots_of(owners).items():
            reaches[plot] *= 1.06 if len(cells) < sizes[plot] else 0.94
            if plot >= len(pinned):
                centres[plot] = middle(cells)
                seeds[plot] = min((distance(cell, centres[plot]), cell) for cell in cells)[1]
    return owners if owners.keys() == land else None


def _some(cells: list[Cell], luck: Luck) -> list[Cell]:
    """Taking the farthest of a few cells, and not of all, keeps the seeds from lining the coast."""
    return [luck.choice(cells) for _ in range(20)]


def _spread(land: set[Cell], seeds: list[Cell], centres: list[Point], reaches: list[float]) -> Owners:
    """Territories grow a cell at a time, so that none jumps across water."""
    owners: Owners = {}
    queue = [(-1.0, seed, plot) for plot, seed in enumerate(seeds)]
    heapq.heapify(queue)
    while queue:
        _, cell, plot = heapq.heappop(queue)
        if cell not in owners:
            owners[cell], (row, column) = plot, centres[plot]
            for other in around(cell):
                if other in land and other not in owners:
                    far = distance((other[0], other[1] / STRETCH), (row, column / STRETCH))
                    heapq.heappush(queue, (far / reaches[plot], other, plot))
    return owners


def clear_labels(owners: Owners, height: int, width: int) -> set[Cell] | None:
    """Give each territory a rectangle that holds its label. Returns their cells, or None if one has no room."""
    labels: set[Cell] = set()
    for plot, cells in sorted(plots_of(owners).items(), key=lambda entry: len(entry[1])):
        corners = sorted({(y - down, x - right) for y, x in cells for down, right in LABEL})
        blocks = ([(y + down, x + right) for down, right in LABEL] for y, x in corners)
        free = [
            (sum(2 if owners.get(cell) == plot else cell in owners for cell in block), block)
            for block in blocks
            if min(block[0]) >= 0 and block[-1][0] < height and block[-1][1] < width and labels.isdisjoint(block)
        ]
        if not free:
            return None
        labels.update(block := max(free)[1])
        owners |= dict.fromkeys(block, plot)
    for cells in plots_of(owners).values():
        for piece in filter(labels.isdisjoint, parts(cells, around)):
            for cell in piece:
                del owners[cell]
    return labels


def smooth(owners: Owners, fixed: set[Cell], height: int, width: int, luck: Luck) -> bool:
    """Reassign cells until no single cell of land or water sticks out. Returns whether that succeeded."""
    grid = [(row, column) for row in range(height) for column in range(width)]
    plots = {plot: set(cells) for plot, cells in plots_of(owners).items()}

    def is_spike(cell: Cell) -> bool:
        if cell in owners:
            return not any(map(plots[owners[cell]].issuperset, squares(cell)))
        return sum(other in owners for other in around(cell)) > 2

    def give(cell: Cell, plot: int | None) -> None:
        if cell in owners:
            plots[owners.pop(cell)].remove(cell)
        if plot is not None:
            owners[cell] = plot
            plots[plot].add(cell)

    def gain(cell: Cell, plot: int | None) -> float:
        """How many fewer spikes there would be, with a little chance to break ties and leave dead ends."""
        old, near = owners.get(cell), _block(cell)
        before = sum(map(is_spike, near))
        give(cell, plot)
        fewer = before - sum(map(is_spike, near))
        whole = old is None or (len(plots[old]) >= 4 and len(parts(plots[old], around)) == 1)
        give(cell, old)
        return fewer + 1.2 * luck.fraction() if whole else -99

    for _ in range(MENDING_PASSES):
        if not (spikes := list(filter(is_spike, grid))):
            return all(len(parts(cells, around)) == 1 for cells in plots.values())
        for spike in filter(is_spike, spikes):
            changes = {
                (cell, owners.get(other)): None
                for cell in _block(spike)
                for other in around(cell)
                if 0 <= cell[0] < height and 0 <= cell[1] < width and owners.get(other) != owners.get(cell)
                if cell not in fixed and (cell == spike or owners.get(other) == owners.get(spike))
            }
            if not changes:
                return False
            best, change = max(((gain(*change), change) for change in changes), key=lambda tried: tried[0])
            if best > -2:
                give(*change)
    return False


def _block(cell: Cell) -> list[Cell]:
    return [(cell[0] + down, cell[1] + right) for down in (-1, 0, 1) for right in (-1, 0, 1)]


def grow_land(territories: int, luck: Luck, symmetric: bool) -> Land:
    """A land in which every territory can be reached. A symmetric one has a right half that mirrors its left."""
    for attempt in count():
        land = _attempt(territories, luck, symmetric)
        if land and (territories not in SMALL_LAND or attempt >= TRIES or land.is_interesting()):
            return land
    raise AssertionError


def _attempt(territories: int, luck: Luck, symmetric: bool) -> Land | None:
    area = CELLS_EACH * territories + 6
    if territories <= USUAL_TERRITORIES:
        area = min(area, USUAL_AREA)
    height = max(4, round(math.sqrt(area / LAND_SHARE / ASPECT)))
    width = 2 * round(area / LAND_SHARE / height / 2)
    cells, columns = raise_land(height, width, area, territories, luck, symmetric), width
    wanted, pinned = territories, []
    if symmetric:
        columns = width // 2
        axis = sorted(cell for cell in cells if cell[1] == columns - 1)
        astride = len(axis) // 3
        astride += (territories - astride) % 2
        if not axis or astride >= territories:
            return None
        pinned = [axis[len(axis) * (2 * n + 1) // (2 * astride)] for n in range(astride)]
        wanted = (territories + astride) // 2
    owners = divide(cells, wanted, pinned, luck) if cells else None
    if owners is None:
        return None
    labels = clear_labels(owners, height, columns) if territories <= USUAL_TERRITORIES else set()
    if labels is None or not smooth(owners, labels, height, columns, luck):
        return None
    plots = list(plots_of(owners).values())
    land = Land(plots, _sea_routes(owners), list(range(len(plots))))
    if symmetric:
        land = _mirrored(land, len(pinned), width)
    whole = all(len(parts(plot, around)) == 1 for plot in land.plots)
    return land if whole and not land.cut_off_by() else None


def _sea_routes(owners: Owners) -> list[tuple[int, int]]:
    """Each island is linked to the nearest shore of the larger lands."""
    reached, *islands = parts(sorted(owners), around)
    links = []
    for island in islands:
        _, here, there = min((distance(here, there), here, there) for here in island for there in reached)
        links.append((owners[here], owners[there]))
        reached += island
    return links


def _mirrored(half: Land, astride: int, width: int) -> Land:
    """The first `astride` territories lie across the middle, and each of the others gets a twin."""
    images = [[(row, width - 1 - column) for row, column in plot] for plot in half.plots]
    plots = [plot + image for plot, image in zip(half.plots[:astride], images, strict=False)]
    twins = [*range(astride), *range(len(images), 2 * len(images) - astride)]
    links = dict.fromkeys([*half.links, *((twins[one], twins[other]) for one, other in half.links)])
    return Land(plots + half.plots[astride:] + images[astride:], list(links), half.originals + half.originals[astride:])
