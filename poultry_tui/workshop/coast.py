"""Where a generated land meets the water: a mainland with bays and lakes, and islands off its corners."""

import math
from collections.abc import Callable

from poultry_tui.content.formats.geography import Cell, around, parts
from poultry_tui.core.luck import Luck

Point = tuple[float, float]
SMALLEST_ISLAND = 8
ISLAND_RADIUS = 1.9
STRAIT = 1.4
"""The width of the water between an island and the mainland, in cells."""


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


def lakes(land: set[Cell]) -> list[list[Cell]]:
    rows, columns = (range(min(axis) - 1, max(axis) + 2) for axis in zip(*land, strict=True))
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
