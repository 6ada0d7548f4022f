"""A Bangar map as a grid of cells, and the checks that its territories, links, walls and `closed` agree with it."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from poultry_tui.content.formats import WATER, cell_place, warn_if_never_seated
from poultry_tui.content.problems import Place, Report, Trail
from poultry_tui.core.scenario import Data
from poultry_tui.core.words import count, listed, quoted, suggestion
from poultry_tui.games.bangar.rules.board import borders_of, closed_for, rows_of

T = TypeVar("T")
Cell = tuple[int, int]


def parts(things: Iterable[T], beside: Callable[[T], Iterable[T]]) -> list[list[T]]:
    """The things in connected groups, the largest first."""
    left, groups = dict.fromkeys(things, True), []
    for first in left:
        if left[first]:
            left[first], group = False, [first]
            for thing in group:
                for other in beside(thing):
                    if left.get(other):
                        left[other] = False
                        group.append(other)
            groups.append(group)
    return sorted(groups, key=len, reverse=True)


def around(cell: Cell) -> list[Cell]:
    row, column = cell
    return [(row - 1, column), (row, column + 1), (row + 1, column), (row, column - 1)]


def grid_of(rows: list[str]) -> dict[Cell, str]:
    return {(row, column): id_ for row, line in enumerate(rows) for column, id_ in enumerate(line)}


def rows_in(grid: dict[Cell, str], rows: range, columns: range) -> list[str]:
    """That part of the grid as text. A cell that the grid lacks is water."""
    return ["".join(grid.get((row, column), WATER) for column in columns) for row in rows]


def check(data: Data, report: Report) -> None:
    territories = data.get("territories")
    if territories is None:
        return
    _check_mentions(data, report)
    if data.get("map") is None:
        return
    cells: dict[str, list[Cell]] = {}
    for cell, id_ in grid_of(rows_of(data)).items():
        if id_ != WATER:
            cells.setdefault(id_, []).append(cell)
    _check_cells(territories, cells, report)
    if cells.keys() == territories.keys() and all(map(report.sound, ("links", "walls", "closed", "players"))):
        _check_reach(data, report)


def _check_cells(territories: Data, cells: dict[str, list[Cell]], report: Report) -> None:
    for id_, own in cells.items():
        if id_ not in territories:
            case = f", or did you mean `{id_.swapcase()}`?" if id_.swapcase() in territories else ""
            message = f"the cell `{id_}` has no territory; add `{id_}: 2` under `territories`{case}"
            trail = ("territories", id_)
            place = report.key(trail) if report.written_here(trail) else cell_place(report, *own[0])
            report.error(("map",), message, place)
        elif len(pieces := parts(own, around)) > 1:
            message = f"`{id_}` is in {len(pieces)} pieces, which count as one territory; join them or use a new letter"
            report.warn(("map",), message, cell_place(report, *pieces[-1][0]))
    for id_ in territories:
        if id_ not in cells:
            trail = ("territories", id_)
            report.error(trail, f"`{id_}` has no cell on the map; draw it there, or remove it", report.key(trail))


def check_mention(data: Data, trail: Trail, id_: str | None, report: Report, place: Place | None = None) -> bool:
    """Whether the id names a territory. One that could not be read has been reported already."""
    if id_ is not None and id_ not in data["territories"]:
        report.error(trail, f"there is no territory {quoted(id_)}; {suggestion(id_, data['territories'])}", place)
    return id_ in data["territories"]


def _check_mentions(data: Data, report: Report) -> None:
    for key, fault in (("links", "links `{}` to itself"), ("walls", "walls `{}` off from itself")):
        for index, pair in enumerate(data.get(key) or []):
            for end, id_ in enumerate(pair or []):
                check_mention(data, (key, index, end), id_, report)
            if pair and pair[0] is not None and pair[0] == pair[1]:
                report.error((key, index, 1), f"this {fault.format(pair[0])}; name another territory")
    for name, region in (data.get("regions") or {}).items():
        for index, id_ in enumerate((region or {}).get("territories") or []):
            check_mention(data, ("regions", name, "territories", index), id_, report)
    for players, ids in (data.get("closed") or {}).items():
        for index, id_ in enumerate(ids or []):
            check_mention(data, ("closed", players, index), id_, report)
        warn_if_never_seated(data, "closed", players, "map", report)


def _check_reach(data: Data, report: Report) -> None:
    borders, touching = borders_of(data), borders_of({"map": data["map"]})
    for index, (one, other) in enumerate(data.get("walls", [])):
        if other not in touching[one]:
            report.error(("walls", index), f"`{one}` and `{other}` do not touch, so no wall can part them; remove this")
    for index, (one, other) in enumerate(data.get("links", [])):
        if other in touching[one] and other not in borders[one]:
            report.error(("links", index), f"a wall parts `{one}` and `{other}`; remove the wall or this link")
        elif other in touching[one]:
            report.warn(("links", index), f"`{one}` and `{other}` already touch; remove this link")

    def neighbours(id_: str) -> list[str]:
        return sorted(borders[id_])

    mainland, *islands = parts(data["territories"], neighbours) or [[]]
    for island in islands:
        trail: Trail = ("territories", island[0])
        advice = f"join the land, or add `links: [[{island[0]}, {mainland[0]}]]`"
        if any(touching[id_] - borders[id_] - set(island) for id_ in island):
            advice = "remove one of the `walls` around it, or add a link"
        report.error(trail, f"{_names(island)} cannot be reached; {advice}", report.key(trail))
    for players in range(data["players"]["min"], data["players"]["max"] + 1):
        closed = closed_for(data, players)
        in_play = [id_ for id_ in data["territories"] if id_ not in closed]
        trail = ("closed", str(players)) if closed else ("players",) if ("players",) in report.values else ("map",)
        if len(in_play) < players:
            have = count(len(in_play), "territory", "territories")
            report.error(trail, f"{players} players cannot share {have}; add land, or lower `players`")
            return
        if not islands and (cut_off := parts(in_play, neighbours)[1:]):
            lost = _names([id_ for part in cut_off for id_ in part])
            report.error(trail, f"with {players} players {lost} cannot be reached; close less, or add a link")


def _names(ids: list[str]) -> str:
    names = [quoted(id_) for id_ in ids[:8]]
    if len(ids) > 8:
        names.append(f"{len(ids) - 8} more")
    return listed(names)
