"""The text of a Harvest War on a Risk map."""

import re
from pathlib import Path

from poultry_tui.content.export import flatten
from poultry_tui.content.files import MOST_BYTES, decode_any, read_bytes, source_of
from poultry_tui.content.loader import Imported, Library
from poultry_tui.content.problems import Problem
from poultry_tui.core.luck import Luck
from poultry_tui.core.scenario import Data, Scenario
from poultry_tui.games.bangar.maps.generator import IDS, choose_terrains, deal_values
from poultry_tui.games.bangar.maps.land_shapes import Land, bounds, plots_of
from poultry_tui.games.bangar.risk.land import grow
from poultry_tui.games.bangar.risk.reading import RiskMap
from poultry_tui.games.bangar.rules.board import borders_of
from poultry_tui.games.bangar.rules.format import MOST_OF_A_KIND, MOST_VALUE
from poultry_tui.games.bangar.rules.geography import rows_in

PARENT = "harvest-war"
SEASONS = 3
FULLEST = 0.8
"""The share of all the room that the armies may fill, as four do on the standard board."""
FIRST_MOVE = 0.025
"""About what moving first is worth in a duel, as a share of the land's value over all the rounds."""
LARGEST_REGION = 140
"""About the largest army that `_armies` can give."""


def import_map(path: Path, encoding: str | None = None) -> Imported:
    """Raises ContentError if the map is broken."""
    advice = "name its encoding, as in `poultry import --encoding cp1252 FILE`"
    risk = RiskMap(source_of(str(path), decode_any(str(path), read_bytes(path), MOST_BYTES, encoding, advice)))
    regions = _regions(risk)
    data: Data = {"extends": PARENT, "name": risk.title, "author": risk.author}
    data["description"] = f"A Harvest War on a Risk map of {len(risk.countries)} territories."
    data |= _land(risk) | {"regions": regions}
    data |= _armies(data["territories"], regions)
    text = flatten(Scenario({key: value for key, value in data.items() if value not in ("", {}, [])}))
    spaced = re.sub(r"\n(?=\w+:( \|)?\n)", "\n\n", text)  # a blank line before each block
    return Imported(risk.title, spaced, risk.notes)


def _land(risk: RiskMap) -> Data:
    countries, owners = risk.countries, grow(risk.countries)
    grid = {cell: IDS[owner] for cell, owner in owners.items()}
    drawing = "".join(f"{row}\n" for row in rows_in(grid, *bounds(grid)))
    touching = borders_of({"map": drawing})
    pairs = [(one, other) for other in range(len(countries)) for one in range(other)]
    wrong = sorted(p for p in pairs if (p[1] in countries[p[0]].neighbours) != (IDS[p[1]] in touching[IDS[p[0]]]))
    links = [(one, other) for one, other in wrong if other in countries[one].neighbours]
    land, luck = Land(list(plots_of(owners).values()), links, list(range(len(countries)))), Luck("import")
    values, terrains = deal_values(land, luck), choose_terrains(land, luck)
    return {
        "map": drawing,
        "territories": {
            IDS[number]: {"name": country.name, "value": values[number], "terrain": terrains[number]}
            for number, country in enumerate(countries)
        },
        "links": [[IDS[one], IDS[other]] for one, other in links],
        "walls": [[IDS[one], IDS[other]] for one, other in wrong if other not in countries[one].neighbours],
    }


def _regions(risk: RiskMap) -> Data:
    regions: Data = {}
    for number, continent in enumerate(risk.continents):
        ids = [IDS[place] for place, country in enumerate(risk.countries) if country.continent == number]
        if len(ids) > LARGEST_REGION:
            message = f"no army could hold more than {LARGEST_REGION} territories, so this continent is not a region"
            risk.notes.append(Problem(continent.place, "warning", message))
        elif ids:
            name = f"{continent.name} {number + 1}" if continent.name in regions else continent.name
            regions[name] = {"territories": ids, "bonus": continent.bonus}
    return regions


def _armies(territories: Data, regions: Data) -> Data:
    """As crowded as the standard board, and with a marker and a unit for every part of the largest region.

    Where that would leave no room to march, it raises the territories' values, and then seats fewer.
    """
    parent = Library().load(PARENT)
    times = len(territories) / len(parent.data["territories"])
    largest = max((len(region["territories"]) for region in regions.values()), default=0)
    counts = {kind: unit["count"] for kind, unit in parent.data["units"].items()}
    scale = max(0.5, times, (largest + len(counts)) / sum(counts.values()))
    counts = {kind: min(MOST_OF_A_KIND, round(count * scale)) for kind, count in counts.items()}
    values, players = [land["value"] for land in territories.values()], max(2, min(4, len(territories) // 3))
    lacking = players * sum(counts.values()) / FULLEST - sum(values)
    extra = max(0, min(MOST_VALUE - max(values), round(lacking / len(values))))
    for land in territories.values():
        land["value"] += extra
    room = sum(values) + extra * len(values)
    season = round(parent.rules["season_rounds"] * max(0.75, min(2, times**0.5)))
    markers, rounds = max(largest, round(parent.rules["markers"] * times), 2), SEASONS * season
    return {
        "players": {"min": 2, "max": max(2, min(players, round(FULLEST * room / sum(counts.values()))))},
        "units": {kind: {"count": count} for kind, count in counts.items()},
        "rules": {"markers": markers, "season_rounds": season, "max_rounds": rounds},
        "head_start": {"2": [0, round(FIRST_MOVE * room * rounds)], "3": None, "4": None},
    }
