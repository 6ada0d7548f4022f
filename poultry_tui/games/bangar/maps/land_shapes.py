"""The shape of a generated land: its coast and lakes, its division into territories, and the links to its islands."""

import heapq
import math
from collections import defaultdict
from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, count, starmap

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


def _folded(height: int, width: int, folds: int) -> tuple[int, int]:
    return height // 2 if folds > 1 else height, width // 2 if folds else width


def raise_land(height: int, width: int, area: int, territories: int, luck: Luck, folds: int) -> set[Cell]:
    """About `area` cells of a grid. With a fold, only those of its left half, and with two, of the top of that."""
    rows, columns = _folded(height, width, folds)
    grid = [(row, column) for row in range(rows) for column in range(columns)]
    share = territories / 2**folds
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

    corners = luck.shuffled([(y, x) for y in (0.9, height - 1.9) for x in (2, width - 3) if x < columns and y < rows])
    isles = corners[: luck.below(2 + int(share) // 18)] if territories >= 12 else []
    islands = {cell for cell in grid for isle in isles if distance(cell, isle) < ISLAND_RADIUS + 0.6 * fine(cell)}
    flooded = {cell for cell in grid for isle in isles if distance(cell, isle) < ISLAND_RADIUS + STRAIT}
    for _ in range(1 + int(share) // 22 if territories >= 10 else 0):
        row = height * (0.35 + 0.3 * luck.fraction()) if share < 40 else height * (0.2 + 0.6 * luck.fraction())
        column, radius = width * (0.2 + (0.3 if folds else 0.6) * luck.fraction()), 1.1 + share / 150
        for _ in range(2 + luck.below(2)):
            flooded |= {cell for cell in grid if distance(cell, (row, column)) < radius}
            row, column = row + 2 * luck.fraction() - 1, column + 1

    highest = sorted((cell for cell in grid if cell not in flooded), key=altitude, reverse=True)
    land = islands.union(highest[: area // 2**folds - len(islands)])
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


def grow_land(territories: int, luck: Luck, folds: int) -> Land:
    """A land in which every territory can be reached. One fold mirrors left to right, and a second top to bottom."""
    for attempt in count():
        land = _attempt(territories, luck, folds)
        if land and (territories not in SMALL_LAND or attempt >= TRIES or land.is_interesting()):
            return land
    raise AssertionError


def _attempt(territories: int, luck: Luck, folds: int) -> Land | None:
    area = CELLS_EACH * territories + 6
    if territories <= USUAL_TERRITORIES:
        area = min(area, USUAL_AREA)
    height = max(4, round(math.sqrt(area / LAND_SHARE / ASPECT)))
    if folds > 1 and area < USUAL_AREA:
        height += height % 2
    width = 2 * round(area / LAND_SHARE / height / 2)
    if folds > 1:
        height -= height % 2
    cells, (rows, columns) = raise_land(height, width, area, territories, luck, folds), _folded(height, width, folds)
    upright, level = sorted(c for c in cells if c[1] == columns - 1), sorted(c for c in cells if c[0] == rows - 1)
    centre, tall, wide = _astride(territories, len(upright), len(level), folds)
    wanted = (territories + 3 * centre + 2 * (tall + wide)) // 4 if folds > 1 else (territories + tall) // 2**folds
    if (folds and not upright) or tall >= territories or (folds > 1 and not level):
        return None
    pinned = [*[(rows - 1, columns - 1)] * centre, *_spaced(upright, tall, centre), *_spaced(level, wide, centre)]
    owners = divide(cells, wanted, pinned, luck) if cells and cells.issuperset(pinned) else None
    if owners is None:
        return None
    labels = clear_labels(owners, rows, columns) if territories <= USUAL_TERRITORIES else set()
    if labels is None or not smooth(owners, labels, rows, columns, luck):
        return None
    plots = list(plots_of(owners).values())
    land = Land(plots, _sea_routes(owners), list(range(len(plots))))
    if folds:
        land = _mirrored(land, range(centre + tall), lambda row, column: (row, width - 1 - column))
    if folds > 1:
        across = {*range(centre), *range(centre + tall, len(pinned))}
        astride = [plot for plot, original in enumerate(land.originals) if original in across]
        land = _mirrored(land, astride, lambda row, column: (height - 1 - row, column))
    whole = all(len(parts(plot, around)) == 1 for plot in land.plots)
    return land if whole and not land.cut_off_by() else None


def _astride(territories: int, upright: int, level: int, folds: int) -> tuple[int, int, int]:
    """How many territories lie across both folds, the upright one and the level one, from the land along each."""
    if folds < 2:
        tall = upright // 3 * folds
        return 0, tall + (territories - tall) % 2 * folds, 0
    centre, wide = territories % 2, level // 9 if territories >= SMALL_LAND[0] else 0
    tall = upright // 9
    return centre, tall + (territories // 2 - tall - wide) % 2, wide


def _spaced(line: list[Cell], number: int, taken: int) -> list[Cell]:
    """Cells at even steps along a fold, with room at its end for `taken` more."""
    return [line[len(line) * (2 * n + 1) // (2 * (number + taken))] for n in range(number)]


def _sea_routes(owners: Owners) -> list[tuple[int, int]]:
    """Each island is linked to the nearest shore of the larger lands."""
    reached, *islands = parts(sorted(owners), around)
    links = []
    for island in islands:
        _, here, there = min((distance(here, there), here, there) for here in island for there in reached)
        links.append((owners[here], owners[there]))
        reached += island
    return links


def _mirrored(half: Land, astride: Container[int], image: Callable[[int, int], Cell]) -> Land:
    """The territories that lie across the fold stay one, and each of the others gets a twin."""
    plots, originals, twins = [*half.plots], [*half.originals], []
    for plot, cells in enumerate(half.plots):
        twins.append(plot if plot in astride else len(plots))
        if plot in astride:
            plots[plot] = cells + list(starmap(image, cells))
        else:
            plots.append(list(starmap(image, cells)))
            originals.append(originals[plot])
    links = dict.fromkeys([*half.links, *((twins[one], twins[other]) for one, other in half.links)])
    return Land(plots, list(links), originals)
