"""A new Bangar scenario, the same for the same seed."""

from poultry_tui.content.formats.bangar import MOST_OF_A_KIND, MOST_TERRITORIES, BangarFormat
from poultry_tui.content.shelf import Shelf
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.luck import Luck
from poultry_tui.games.bangar.land import WATER
from poultry_tui.workshop import terrain
from poultry_tui.workshop.names import IDS, farm_names

VALUES = (4, 4, 3, 3, 3, 3, 2, 2, 2, 1)
"""Values are dealt from the largest territory to the smallest, in about the standard board's mix."""
FORD_VALUE = 3
"""A ford must hold enough units for an army to get across."""


def usual_territories(players: int) -> int:
    return 9 + 3 * players


def generate(territories: int, players: int, seed: int) -> str:
    """The text of a scenario for up to that many players."""
    if not 2 <= players <= BangarFormat.most_players:
        raise PoultryError(f"A map is for 2 players up to the limit of {BangarFormat.most_players}, not {players}.")
    if not players <= territories <= MOST_TERRITORIES:
        raise PoultryError(
            f"A map for {players} needs from {players} territories up to the limit of {MOST_TERRITORIES}, "
            f"not {territories}."
        )
    luck = Luck(f"{seed}/map/{territories}")
    plots, fords = terrain.grow(territories, luck)
    by_size = sorted(range(territories), key=lambda plot: -len(plots[plot]) - 3 * luck.fraction())
    values = {plot: VALUES[rank * len(VALUES) // territories] for rank, plot in enumerate(by_size)}
    values |= dict.fromkeys(fords, FORD_VALUE)
    ids = dict(zip(sorted(range(territories), key=lambda plot: min(plots[plot])), IDS, strict=False))
    title, *names = farm_names(luck)
    lines = [
        f"# poultry generate --territories {territories} --players {players} --seed {seed}",
        "game: bangar",
        f"name: Isle of {title}",
        f"description: A land of {territories} territories that nobody has fought over before.",
        f"players: {{min: 2, max: {players}}}",
        "",
        "map: |",
        *(f"  {row}" for row in _rows({cell: ids[plot] for plot in ids for cell in plots[plot]})),
        "",
        "territories:",
        *(f"  {id_}: {{name: {names[plot]}, value: {values[plot]}}}" for plot, id_ in ids.items()),
        *_armies(territories, players),
    ]
    return "\n".join(lines) + "\n"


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
