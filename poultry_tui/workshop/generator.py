"""A new Bangar scenario, the same for the same seed, and features to add to one."""

from poultry_tui.content.formats.bangar import MOST_OF_A_KIND, MOST_TERRITORIES, BangarFormat
from poultry_tui.content.formats.cells import WATER
from poultry_tui.content.shelf import Library
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.luck import Luck
from poultry_tui.core.scenario import Data, Scenario
from poultry_tui.games.bangar.land import borders_of
from poultry_tui.workshop import terrain
from poultry_tui.workshop.names import IDS, farm_names, suited_names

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
    land = terrain.grow(territories, luck, symmetric)
    plots, values, terrains = land.plots, _values(land, luck), terrain.terrains(land, luck)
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


def _values(land: terrain.Land, luck: Luck) -> list[int]:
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
