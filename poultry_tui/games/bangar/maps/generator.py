"""A new Bangar scenario, the same for the same seed, and features to add to one."""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, count

from poultry_tui.content.formats import WATER
from poultry_tui.content.loader import Library
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.luck import Luck
from poultry_tui.core.scenario import Data, Scenario
from poultry_tui.games.bangar.maps import land_shapes
from poultry_tui.games.bangar.maps.land_shapes import (
    IDS,
    Owners,
    clear_labels,
    divide,
    farm_names,
    middle,
    plots_of,
    smooth,
    suited_names,
)
from poultry_tui.games.bangar.rules.board import borders_of
from poultry_tui.games.bangar.rules.format import MOST_OF_A_KIND, MOST_TERRITORIES, BangarFormat
from poultry_tui.games.bangar.rules.geography import Cell, around, parts

# JOINED: Growing a land: its territories, the sea routes to its islands, and the terrain that suits each place.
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
        return bool(land_shapes.lakes(set(self.owners))) and any(self.cut_off_by(*pair) >= 3 for pair in pairs)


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
    cells, columns = land_shapes.raise_land(height, width, area, territories, luck, symmetric), width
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
        _, here, there = min((land_shapes.distance(here, there), here, there) for here in island for there in reached)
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


def choose_terrains(land: Land, luck: Luck) -> list[str]:
    """Sand on the most open coasts, marsh by lakes, hills far inland, and between them woods, fields and grass."""
    lakes = {cell for lake in land_shapes.lakes(set(land.owners)) for cell in lake}
    shores = [[other for cell in plot for other in around(cell) if other not in land.owners] for plot in land.plots]
    lakeside = [sum(cell in lakes for cell in shore) for shore in shores]
    seaside = [(len(shore) - lakeside[plot]) / len(land.plots[plot]) for plot, shore in enumerate(shores)]
    height, width = (max(axis) + 1 for axis in zip(*land.owners, strict=True))
    rainfall = land_shapes.noise(luck, height, width, 7)
    rain = [rainfall(middle(plot)) for plot in land.plots]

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


VALUES = (4, 4, 3, 3, 3, 3, 2, 2, 2, 1)
"""Values are dealt from the largest territory to the smallest, in about the standard board's mix."""
PASS_VALUE = 3
"""A territory that is the only way to others must hold enough units for an army to get through."""
WALLS, SHIRES, SHIRE_SIZE, SHIRE_BONUS, GRANARY = 4, 4, 3, 2, 6


def usual_territories(players: int) -> int:
    return 9 + 3 * players


def generate(territories: int, players: int, seed: int, symmetric: bool = False) -> str:
    """The text of a scenario for up to that many players. A symmetric one is the same from left and right."""
    if not 2 <= players <= BangarFormat.most_players:
        raise PoultryError(f"A map is for 2 players up to the limit of {BangarFormat.most_players}, not {players}.")
    if not players <= territories <= MOST_TERRITORIES:
        raise PoultryError(
            f"A map for {players} needs from {players} territories up to the limit of {MOST_TERRITORIES}, "
            f"not {territories}."
        )
    luck = Luck(f"{seed}/map/{territories}")
    land = grow(territories, luck, symmetric)
    plots, values, terrains = land.plots, _values(land, luck), choose_terrains(land, luck)
    ids = dict(zip(sorted(range(territories), key=lambda plot: min(plots[plot])), IDS, strict=False))
    title, names = farm_names(luck)[0], suited_names(terrains, luck)
    links = ", ".join(f"[{ids[one]}, {ids[other]}]" for one, other in land.links)
    command = f"poultry generate --territories {territories} --players {players} --seed {seed}"
    lines = [
        f"# {command} --symmetric" if symmetric else f"# {command}",
        "game: bangar",
        f"name: Isle of {title}",
        f"description: {_description(territories, symmetric)}",
        f"players: {{min: 2, max: {players}}}",
        "",
        "map: |",
        *(f"  {row}" for row in _rows({cell: ids[plot] for plot in ids for cell in plots[plot]})),
        "",
        "territories:",
        *(
            f"  {id_}: {{name: {names[plot]}, value: {values[plot]}, terrain: {terrains[plot]}}}"
            for plot, id_ in ids.items()
        ),
        *(["", f"links: [{links}]"] if links else []),
        *_armies(territories, players),
    ]
    return "\n".join(lines) + "\n"


def generate_with_defaults(territories: int | None, players: int | None, seed: int, symmetric: bool) -> str:
    """For `poultry generate`, where either number may be left out."""
    if players is None:
        players = 4 if territories is None else max(2, min(4, territories))
    return generate(usual_territories(players) if territories is None else territories, players, seed, symmetric)


def is_generated(scenario: Scenario) -> bool:
    """It is known by its description, since a saved game keeps no note of where its scenario came from."""
    territories = len(scenario.data["territories"])
    return scenario.description in (_description(territories, False), _description(territories, True))


def _description(territories: int, symmetric: bool) -> str:
    land = "symmetric land" if symmetric else "land"
    return f"A {land} of {territories} territories that nobody has fought over before."


def _values(land: Land, luck: Luck) -> list[int]:
    by_size = sorted(sorted(set(land.originals)), key=lambda plot: -len(land.plots[plot]) - 3 * luck.fraction())
    values = {plot: VALUES[rank * len(VALUES) // len(by_size)] for rank, plot in enumerate(by_size)}
    for plot in by_size:
        if land.cut_off_by(plot) > 1:
            values[plot] = max(values[plot], PASS_VALUE)
    return [values[original] for original in land.originals]


def _rows(cells: dict[tuple[int, int], str]) -> list[str]:
    rows, columns = (range(min(axis), max(axis) + 1) for axis in zip(*cells, strict=True))
    return ["".join(cells.get((row, column), WATER) for column in columns) for row in rows]


def _armies(territories: int, players: int) -> list[str]:
    """The standard armies, multiplied if they would be lost on so much land."""
    standard = Library().load("bangar")
    times = round(territories / (players * standard.rules["markers"]))
    if times < 2:
        return []
    units = [
        f"  {kind}: {{symbol: {unit['symbol']}, count: {min(MOST_OF_A_KIND, unit['count'] * times)}, "
        f"hits_on: {unit['hits_on']}, worth: {unit['worth']}}}"
        for kind, unit in standard.data["units"].items()
    ]
    return ["", "units:", *units, "", f"rules: {{markers: {standard.rules['markers'] * times}}}"]


def _two_alike(data: Data, luck: Luck, value: int) -> list[Data]:
    """Prizes come in pairs, or whoever places first would take the only one."""
    return luck.shuffled([land for land in data["territories"].values() if land["value"] == value])[:2]


def add_forts(data: Data, luck: Luck) -> None:
    for land in _two_alike(data, luck, 3):
        land["fort"] = True


def add_granaries(data: Data, luck: Luck) -> None:
    for land in _two_alike(data, luck, 4):
        land |= {"value": GRANARY, "terrain": "fields"}
        del land["levies"]  # the loader gives those that suit the new value


def add_cavalry(data: Data, luck: Luck) -> None:
    for kind, number in (("infantry", 3), ("pike", 3), ("cavalry", 6)):
        data["units"][kind]["count"] = number


def add_walls(data: Data, luck: Luck) -> None:
    """There is always a way round a wall, through a neighbour that both sides share."""
    touching, data["walls"] = borders_of({"map": data["map"]}), []
    pairs = [[one, other] for one in sorted(touching) for other in sorted(touching[one]) if one < other]
    for one, other in luck.shuffled(pairs):
        borders = borders_of(data)
        if (
            len(data["walls"]) < WALLS
            and borders[one] & borders[other]
            and min(len(borders[one]), len(borders[other])) > 2
        ):
            data["walls"].append([one, other])


def add_shires(data: Data, luck: Luck) -> None:
    """Each is a territory and two of its neighbours."""
    borders, free, data["regions"] = borders_of(data), set(data["territories"]), {}
    for id_ in luck.shuffled(sorted(free)):
        shire = [id_, *luck.shuffled(sorted(borders[id_] & free))][:SHIRE_SIZE]
        if id_ in free and len(shire) == SHIRE_SIZE and len(data["regions"]) < SHIRES:
            name = f"{data['territories'][id_]['name']} shire"
            data["regions"][name] = {"territories": sorted(shire), "bonus": SHIRE_BONUS}
            free -= set(shire)
