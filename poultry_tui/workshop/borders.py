"""Dividing a generated land into compact territories."""

import heapq
from collections import defaultdict

from poultry_tui.content.formats.geography import Cell, around, parts
from poultry_tui.core.luck import Luck
from poultry_tui.workshop.coast import Point, distance, squares

Owners = dict[Cell, int]
STRETCH = 1.7
"""Territories are this much wider than tall, which is room for a name."""
LABEL = [(down, right) for down in range(2) for right in range(3)]
RELAXATIONS = 6
MENDING_PASSES = 15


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
    """Give each territory a rectangle that holds its label. Gives their cells, or None if one has no room."""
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
    """Hand cells over until the grid has no spike of land or of water. Gives whether that was managed."""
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
