"""Making a map symmetric, by copying one half of it over the other."""

from collections import Counter
from typing import NamedTuple

from poultry_tui.content.formats.geography import Cell
from poultry_tui.workshop.names import IDS

HALVES = ("left", "right", "top", "bottom")


class Mirrored(NamedTuple):
    rows: list[str]
    twins: dict[str, str]
    """For each territory in the half that was copied, its image. One that lies across the middle is its own."""


def mirrored(rows: list[str], half: str, water: str) -> Mirrored:
    """An image takes the id of the territory that it mostly replaces, so that mirroring again changes nothing."""
    height, width = len(rows), len(rows[0])
    grid = {(y, x): id_ for y, row in enumerate(rows) for x, id_ in enumerate(row)}

    def image(cell: Cell) -> Cell:
        return (cell[0], width - 1 - cell[1]) if half in ("left", "right") else (height - 1 - cell[0], cell[1])

    source = {
        cell: id_
        for cell, id_ in grid.items()
        if (cell <= image(cell) if half in ("left", "top") else cell >= image(cell))
    }
    ids = dict.fromkeys(id_ for id_ in source.values() if id_ != water)
    twins = {
        id_: id_
        for (y, x), id_ in source.items()
        for other in [image((y, x))]
        if id_ != water and grid[other] == id_ and abs(other[0] - y) + abs(other[1] - x) <= 1
    }
    overlaps = Counter((id_, grid[image(cell)]) for cell, id_ in source.items() if id_ != water)
    for (id_, replaced), _ in overlaps.most_common():
        if id_ not in twins and replaced != water and replaced not in ids and replaced not in twins.values():
            twins[id_] = replaced
    used = set(grid.values())
    unused = (id_ for id_ in IDS + "0123456789" if id_ not in used)
    twins |= dict(zip([id_ for id_ in ids if id_ not in twins], unused, strict=False))
    grid |= {image(cell): twins.get(id_, id_) for cell, id_ in source.items()}
    return Mirrored(["".join(grid[y, x] for x in range(width)) for y in range(height)], twins)
