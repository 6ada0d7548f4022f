"""A new Bangar scenario, the same for the same seed: its terrain, values, names and armies, and features to add."""

import string
import unicodedata
from itertools import cycle

from poultry_tui.content.loader import Library
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.luck import Luck
from poultry_tui.core.scenario import Data, Scenario
from poultry_tui.games.bangar.maps.land_shapes import Land, bounds, grow_land, lakes, middle, noise
from poultry_tui.games.bangar.rules.board import borders_of
from poultry_tui.games.bangar.rules.format import MOST_OF_A_KIND, MOST_TERRITORIES, BangarFormat
from poultry_tui.games.bangar.rules.geography import around, rows_in

VALUES = (4, 4, 3, 3, 3, 3, 2, 2, 2, 1)
"""Values are dealt from the largest territory to the smallest, in about the standard board's mix."""
PASS_VALUE = 3
"""A territory that is the only way to others must hold enough units for an army to get through."""
WALLS, SHIRES, SHIRE_SIZE, SHIRE_BONUS, GRANARY = 4, 4, 3, 2, 6
CORNERS = 4
"""With this many players, a symmetric land is the same from every corner."""
IDS = string.ascii_uppercase + string.ascii_lowercase
IDS += "".join(c for c in map(chr, range(0xC0, 0x17F)) if len(unicodedata.normalize("NFD", c)) == 2 and c != "İ")
_STARTS = """Barn Beak Bran Chick Cluck Comb Coop Corn Duck Egg Fox Goose Grit Hay
    Hen Mill Mud Nest Oat Peck Quill Rye Seed Spur Straw Wing Worm Yolk"""
_ENDS = "bury by combe croft dale den fen fold gate ham hill holt lea mere moor stow wick yard"
_SUITED_ENDS = {
    "grass": "by dale ham lea stow wick",
    "fields": "acre croft field fold yard",
    "woods": "den grove holt shaw wood",
    "hills": "bury combe crag hill moor tor",
    "marsh": "fen mere mire pool",
    "sand": "bay cove dune ness sand",
}


def choose_terrains(land: Land, luck: Luck) -> list[str]:
    """Sand on the most open coasts, marsh by lakes, hills far inland, and between them woods, fields and grass."""
    in_lakes = {cell for lake in lakes(set(land.owners)) for cell in lake}
    shores = [[other for cell in plot for other in around(cell) if other not in land.owners] for plot in land.plots]
    lakeside = [sum(cell in in_lakes for cell in shore) for shore in shores]
    seaside = [(len(shore) - lakeside[plot]) / len(land.plots[plot]) for plot, shore in enumerate(shores)]
    height, width = (max(axis) + 1 for axis in zip(*land.owners, strict=True))
    rainfall = noise(luck, height, width, 7)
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


def usual_territories(players: int) -> int:
    return 9 + 3 * players


def generate(territories: int, players: int, seed: int, symmetric: bool = False) -> str:
    """The text of a scenario for up to that many players. A symmetric one is mirrored once, or for four twice."""
    if not 2 <= players <= BangarFormat.most_players:
        raise PoultryError(f"A map is for 2 players up to the limit of {BangarFormat.most_players}, not {players}.")
    if not players <= territories <= MOST_TERRITORIES:
        raise PoultryError(
            f"A map for {players} needs from {players} territories up to the limit of {MOST_TERRITORIES}, "
            f"not {territories}."
        )
    luck = Luck(f"{seed}/map/{territories}")
    land = grow_land(territories, luck, symmetric * (2 if players == CORNERS else 1))
    plots, values, terrains = land.plots, deal_values(land, luck), choose_terrains(land, luck)
    ids = dict(zip(sorted(range(territories), key=lambda plot: min(plots[plot])), IDS, strict=False))
    grid = {cell: ids[plot] for cell, plot in land.owners.items()}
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
        *(f"  {row}" for row in rows_in(grid, *bounds(grid))),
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


def deal_values(land: Land, luck: Luck) -> list[int]:
    by_size = sorted(sorted(set(land.originals)), key=lambda plot: -len(land.plots[plot]) - 3 * luck.fraction())
    values = {plot: VALUES[rank * len(VALUES) // len(by_size)] for rank, plot in enumerate(by_size)}
    for plot in by_size:
        if land.cut_off_by(plot) > 1:
            values[plot] = max(values[plot], PASS_VALUE)
    return [values[original] for original in land.originals]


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


def farm_names(luck: Luck) -> list[str]:
    """Every name, in an order in which names next to each other start differently."""
    starts, ends = luck.shuffled(_STARTS.split()), luck.shuffled(_ENDS.split())
    names = (start + ends[(turn + n) % len(ends)] for turn in range(len(ends)) for n, start in enumerate(starts))
    return [name for name in names if _reads_well(name)]


def suited_names(terrains: list[str], luck: Luck) -> list[str]:
    """A different name for each place, with an ending that suits its terrain."""
    starts, names = cycle(luck.shuffled(_STARTS.split())), list[str]()
    for terrain in terrains:
        ends = luck.shuffled(_SUITED_ENDS[terrain].split())
        candidates = (start + end for start in starts for end in ends)
        names.append(next(name for name in candidates if _reads_well(name) and name not in names))
    return names


def _reads_well(name: str) -> bool:
    return len(name) <= 9 and not any(letter * 3 in name for letter in "lde")


def _two_alike(data: Data, luck: Luck, value: int) -> list[Data]:
    """Two territories of that value. With only one prize, whoever places first would take it."""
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
    """Add regions, each of a territory and two of its neighbours."""
    borders, free, data["regions"] = borders_of(data), set(data["territories"]), {}
    for id_ in luck.shuffled(sorted(free)):
        shire = [id_, *luck.shuffled(sorted(borders[id_] & free))][:SHIRE_SIZE]
        if id_ in free and len(shire) == SHIRE_SIZE and len(data["regions"]) < SHIRES:
            name = f"{data['territories'][id_]['name']} shire"
            data["regions"][name] = {"territories": sorted(shire), "bonus": SHIRE_BONUS}
            free -= set(shire)
