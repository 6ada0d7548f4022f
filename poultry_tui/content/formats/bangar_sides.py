"""The sides of a Bangar set piece: their armies, what they hold and their goals."""

from collections import Counter
from typing import Any

from poultry_tui.content.formats.base import LARGE
from poultry_tui.content.formats.cells import Id
from poultry_tui.content.formats.geography import check_mention
from poultry_tui.content.problems import Report, Trail
from poultry_tui.content.shapes import Field, Fields, Flag, Many, MapOf, Number, Shape, bare, refuse
from poultry_tui.content.tree import Node
from poultry_tui.core.scenario import Data
from poultry_tui.core.words import count, listed, quoted, suggestion
from poultry_tui.games.bangar.land import closed_for


class Symbols(Shape):
    """A force, as the symbols of its units. It may be empty."""

    def read(self, node: Node, trail: Trail, report: Report, inherited: Any = None) -> str | None:
        if node.text is None:
            refuse(node, trail, report, 'the symbols of its units, such as `ipp`, or `""` for none')
            return None
        return "".join(bare(node).split())

    def schema(self) -> Data:
        return {"type": ["string", "number"]}


def keys(counts: Shape) -> dict[str, Field]:
    """`counts` reads a number for each kind of unit."""
    goal = {
        "take": Field(Many(Id(), "[A, B]", 1), "It wins by ending a turn with its marker on all of these."),
        "points": Field(Number(1, LARGE), "It wins by ending a turn with at least this score."),
        "outlast": Field(Flag(), "It wins if it still has a unit on the board when the war is scored."),
    }
    return {
        "army": Field(counts, "Its count of any kind of unit, where that differs from `units`."),
        "holds": Field(
            MapOf(Id(), Symbols(), '{A: ipp, B: ""}'),
            "The territories that it starts in, each with its force. With this, nobody places.",
        ),
        "goal": Field(Fields(goal), "Its own ways to win, any one of which is enough."),
    }


def check(data: Data, report: Report) -> None:
    if not (data.get("sides") and data.get("territories")):
        return
    if not all(map(report.sound, ("sides", "territories", "units", "rules", "closed"))):
        return
    sides = data["sides"]
    holders: dict[str, str] = {}
    for number, side in enumerate(sides):
        trail: Trail = ("sides", number)
        _check_army(data, side, trail, report)
        for id_, force in side.get("holds", {}).items():
            held = (*trail, "holds", id_)
            if id_ in holders:
                report.error(held, f"`{id_}` is already held by {holders[id_]}; remove one", report.key(held))
            elif _check_in_play(data, held, id_, report):
                _check_force(data, held, id_, force, report)
            holders[id_] = quoted(side["name"]) if side.get("name") else f"side {number + 1}"
        _check_goal(data, side, (*trail, "goal", "take"), report)
    if holders:
        for number, side in enumerate(sides):
            if not any(side.get("holds", {}).values()):
                message = "once any side `holds` land nobody places, so every side must hold a unit; give this one some"
                report.error(("sides", number, "holds"), message)


def _check_in_play(data: Data, trail: Trail, id_: str, report: Report) -> bool:
    if not check_mention(data, trail, id_, report, report.key(trail)):
        return False
    if closed := id_ in closed_for(data, len(data["sides"])):
        message = f"`{id_}` is closed with {len(data['sides'])} players; name another, or take it out of `closed`"
        report.error(trail, message, report.key(trail))
    return not closed


def _check_force(data: Data, trail: Trail, id_: str, force: str, report: Report) -> None:
    kinds, value = {unit["symbol"]: kind for kind, unit in data["units"].items()}, data["territories"][id_]["value"]
    if unknown := [symbol for symbol in force if symbol not in kinds]:
        known = listed((f"`{symbol}` for {kind}" for symbol, kind in kinds.items()), "or")
        report.error(trail, f"there is no unit {quoted(unknown[0])}; write {known}")
    elif len(force) > value:
        report.error(trail, f"`{id_}` has room for {count(value, 'unit')}, not {len(force)}; raise its `value`")


def _check_army(data: Data, side: Data, trail: Trail, report: Report) -> None:
    units, changed, holds = data["units"], side.get("army", {}), side.get("holds", {})
    for kind in changed.keys() - units.keys():
        where = (*trail, "army", kind)
        report.error(where, f"there is no unit {quoted(kind)}; {suggestion(kind, units)}", report.key(where))
    times, fielded = 2 if data["rules"]["double_armies"] else 1, Counter("".join(holds.values()))
    counts = {kind: changed.get(kind, unit["count"]) * times for kind, unit in units.items()}
    if not any(counts.values()):
        report.error((*trail, "army"), "this side has no units; give a kind a count of 1 or more under `army`")
    for kind, number in counts.items():
        if (needed := fielded[units[kind]["symbol"]]) > number:
            message = f"this side holds {needed} {kind}, and its army has {number}; hold fewer, or raise its `army`"
            report.error((*trail, "holds"), message, report.key((*trail, "holds")))
    if len(holds) > (markers := data["rules"]["markers"] * times):
        message = f"this side holds {len(holds)} territories with {count(markers, 'marker')}; raise `markers`"
        report.error((*trail, "holds"), message, report.key((*trail, "holds")))


def _check_goal(data: Data, side: Data, trail: Trail, report: Report) -> None:
    take = side.get("goal", {}).get("take", [])
    for position, id_ in enumerate(take):
        _check_in_play(data, (*trail, position), id_, report)
    if take and set(take) <= side.get("holds", {}).keys():
        report.warn(trail, "this side starts with all of these, so it can win on its first turn; name another")
    elif len(set(take)) > data["rules"]["markers"] * (2 if data["rules"]["double_armies"] else 1):
        report.warn(trail, "this side has too few markers to take all of these; raise `markers`")
