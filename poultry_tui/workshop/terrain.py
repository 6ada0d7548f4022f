"""Growing a land: its territories, the sea routes to its islands, and the terrain that suits each place."""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, count

from poultry_tui.content.formats.geography import Cell, around, parts
from poultry_tui.core.luck import Luck
from poultry_tui.workshop import borders, coast

Plot = list[Cell]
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
    def owners(self) -> borders.Owners:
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
        return bool(coast.lakes(set(self.owners))) and any(self.cut_off_by(*pair) >= 3 for pair in pairs)


def grow(territories: int, luck: Luck, symmetric: bool = False) -> Land:
    """A land in which every territory can be reached. A symmetric one has a right half that mirrors its left."""
    for attempt in count():
        if (land := _attempt(territories, luck, symmetric)) and (
            territories not in SMALL_LAND or attempt >= TRIES or land.is_interesting()
        ):
            return land
    raise AssertionError


def _attempt(territories: int, luck: Luck, symmetric: bool) -> Land | None:
    area = CELLS_EACH * territories + 6
    if territories <= USUAL_TERRITORIES:
        area = min(area, USUAL_AREA)
    height = max(4, round(math.sqrt(area / LAND_SHARE / ASPECT)))
    width = 2 * round(area / LAND_SHARE / height / 2)
    cells, columns = coast.raise_land(height, width, area, territories, luck, symmetric), width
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
    owners = borders.divide(cells, wanted, pinned, luck) if cells else None
    if owners is None:
        return None
    labels = borders.clear_labels(owners, height, columns) if territories <= USUAL_TERRITORIES else set()
    if labels is None or not borders.smooth(owners, labels, height, columns, luck):
        return None
    plots = list(borders.plots_of(owners).values())
    land = Land(plots, _sea_routes(owners), list(range(len(plots))))
    if symmetric:
        land = _mirrored(land, len(pinned), width)
    whole = all(len(parts(plot, around)) == 1 for plot in land.plots)
    return land if whole and not land.cut_off_by() else None


def _sea_routes(owners: borders.Owners) -> list[tuple[int, int]]:
    """Each island is linked to the nearest shore of the larger lands."""
    reached, *islands = parts(sorted(owners), around)
    links = []
    for island in islands:
        _, here, there = min((coast.distance(here, there), here, there) for here in island for there in reached)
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


def terrains(land: Land, luck: Luck) -> list[str]:
    """Sand on the most open coasts, marsh by lakes, hills far inland, and between them woods, fields and grass."""
    lakes = {cell for lake in coast.lakes(set(land.owners)) for cell in lake}
    shores = [[other for cell in plot for other in around(cell) if other not in land.owners] for plot in land.plots]
    lakeside = [sum(cell in lakes for cell in shore) for shore in shores]
    seaside = [(len(shore) - lakeside[plot]) / len(land.plots[plot]) for plot, shore in enumerate(shores)]
    height, width = (max(axis) + 1 for axis in zip(*land.owners, strict=True))
    rainfall = coast.noise(luck, height, width, 7)
    rain = [rainfall(borders.middle(plot)) for plot in land.plots]

    left = sorted(set(land.originals))
    total, chosen = len(left), dict.fromkeys(left, "grass")
    for name, share, suitability in (
        ("marsh", 0.12, lakeside),
        ("sand", 0.15, seaside),
        ("hills", 0.18, [3 - sea + wet / 4 for sea, wet in zip(seaside, rain, strict=True)]),
        ("woods", 0.18, [2 + wet for wet in rain]),
        ("fields", 0.22, [2 - wet for wet in rain]),
    ):
        for plot in sorted(left, key=suitability.__getitem__, reverse=True)[: round(share * total)]:
            if suitability[plot] > 0:
                chosen[plot] = name
                left.remove(plot)
    return [chosen[original] for original in land.originals]
