"""Whether a Bangar map makes sense: its cells, territories, links, walls and closed lands agree."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from poultry_tui.content.formats import WATER, cell_place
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


def check(data: Data, report: Report) -> None:
    territories = data.get("territories")
    if territories is None:
        return
    _check_mentions(data, report)
    if data.get("map") is None:
        return
    cells: dict[str, list[Cell]] = {}
    for row, line in enumerate(rows_of(data)):
        for column, id_ in enumerate(line):
            if id_ != WATER:
                cells.setdefault(id_, []).append((row, column))
    _check_cells(territories, cells, report)
    if cells.keys() == territories.keys() and all(map(report.sound, ("links", "walls", "closed", "players"))):
        _check_reach(data, report)


def _check_cells(territories: Data, cells: dict[str, list[Cell]], report: Report) -> None:
    for id_, own in cells.items():
        if id_ not in territories:
            case = f", or did you mean `{id_.swapcase()}`?" if id_.swapcase() in territories else ""
            message = f"the cell `{id_}` has no territory; add `{id_}: 2` under `territories`{case}"
            removed_here = report.written_here(("territories", id_))
            report.error(
                ("map",),
                message,
                report.key(("territories", id_)) if removed_here else cell_place(report, *own[0]),
            )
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
    def mention(trail: Trail, id_: str | None) -> None:
        check_mention(data, trail, id_, report)

    for key, fault in (("links", "links `{}` to itself"), ("walls", "walls `{}` off from itself")):
        for index, pair in enumerate(data.get(key) or []):
            for end, id_ in enumerate(pair or []):
                mention((key, index, end), id_)
            if pair and pair[0] is not None and pair[0] == pair[1]:
                report.error((key, index, 1), f"this {fault.format(pair[0])}; name another territory")
    for name, region in (data.get("regions") or {}).items():
        for index, id_ in enumerate((region or {}).get("territories") or []):
            mention(("regions", name, "territories", index), id_)
    for players, ids in (data.get("closed") or {}).items():
        for index, id_ in enumerate(ids or []):
            mention(("closed", players, index), id_)
        trail = ("closed", players)
        if report.written_here(trail) and not data["players"]["min"] <= int(players) <= data["players"]["max"]:
            message = f"this map never has {players} players; remove this, or change `players`"
            report.warn(trail, message, report.key(trail))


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
