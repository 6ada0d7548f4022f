"""The map: territories, and which of them touch."""

from itertools import pairwise
from typing import NamedTuple

from poultry_tui.content.formats.cells import WATER
from poultry_tui.core.scenario import Data

TERRAINS = ("grass", "fields", "woods", "hills", "marsh", "sand")


class Territory(NamedTuple):
    id: str
    name: str
    value: int
    levies: dict[str, int]
    """The most of each kind of unit that a victor may call up, by the unit's symbol."""
    closed: bool
    neighbours: tuple[int, ...]
    """The adjacent territories that are in play, as indexes into the land."""
    fort: bool = False
    terrain: str = ""
    """One of TERRAINS, or empty. It is only a look."""


class Region(NamedTuple):
    name: str
    territories: tuple[int, ...]
    """Those in play, of which there is at least one."""
    bonus: int


Land = tuple[Territory, ...]


def rows_of(scenario: Data) -> list[str]:
    """The map as a rectangle, with one character for water."""
    rows = str(scenario["map"]).splitlines()
    width = max(map(len, rows), default=0)
    return [row.replace(" ", WATER).ljust(width, WATER) for row in rows]


def borders_of(scenario: Data) -> dict[str, set[str]]:
    """For each id on the map, those that share an edge with no wall on it, or a link."""
    rows = rows_of(scenario)
    borders: dict[str, set[str]] = {cell: set() for row in rows for cell in row if cell != WATER}
    lines = [*rows, *zip(*rows, strict=True)]
    pairs = {pair for line in lines for pair in pairwise(line)}
    for one, other in [*pairs, *scenario.get("links", [])]:
        if one != other and one in borders and other in borders:
            borders[one].add(other)
            borders[other].add(one)
    for one, other in scenario.get("walls", []):
        if one in borders and other in borders:
            borders[one].discard(other)
            borders[other].discard(one)
    return borders


def closed_for(scenario: Data, players: int) -> set[str]:
    return set(scenario.get("closed", {}).get(str(players), []))


def land_of(scenario: Data, players: int) -> Land:
    borders, closed = borders_of(scenario), closed_for(scenario, players)
    index = {id_: place for place, id_ in enumerate(scenario["territories"])}
    return tuple(
        Territory(
            id_,
            entry.get("name", id_),
            entry["value"],
            {scenario["units"][kind]["symbol"]: number for kind, number in entry["levies"].items()},
            id_ in closed,
            () if id_ in closed else tuple(sorted(index[other] for other in borders[id_] - closed)),
            entry.get("fort", False),
            entry.get("terrain", ""),
        )
        for id_, entry in scenario["territories"].items()
    )


def regions_of(scenario: Data, land: Land) -> tuple[Region, ...]:
    """A region whose territories are all closed is left out."""
    index = {territory.id: place for place, territory in enumerate(land) if not territory.closed}
    regions = (
        Region(name, tuple(dict.fromkeys(index[id_] for id_ in entry["territories"] if id_ in index)), entry["bonus"])
        for name, entry in scenario.get("regions", {}).items()
    )
    return tuple(region for region in regions if region.territories)
