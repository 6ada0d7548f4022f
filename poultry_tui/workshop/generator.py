"""A new Bangar scenario, the same for the same seed."""

from poultry_tui.content.formats.bangar import MOST_OF_A_KIND, MOST_TERRITORIES, BangarFormat
from poultry_tui.content.shelf import Shelf
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.luck import Luck
from poultry_tui.core.scenario import Scenario
from poultry_tui.games.bangar.land import WATER
from poultry_tui.workshop import terrain
from poultry_tui.workshop.names import IDS, farm_names, suited_names

VALUES = (4, 4, 3, 3, 3, 3, 2, 2, 2, 1)
"""Values are dealt from the largest territory to the smallest, in about the standard board's mix."""
PASS_VALUE = 3
"""A territory that is the only way to others must hold enough units for an army to get through."""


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
    standard = Shelf().load("bangar")
    times = round(territories / (players * standard.rules["markers"]))
    if times < 2:
        return []
    units = [
        f"  {kind}: {{symbol: {unit['symbol']}, count: {min(MOST_OF_A_KIND, unit['count'] * times)}, "
        f"hits_on: {unit['hits_on']}, worth: {unit['worth']}}}"
        for kind, unit in standard.data["units"].items()
    ]
    return ["", "units:", *units, "", f"rules: {{markers: {standard.rules['markers'] * times}}}"]
