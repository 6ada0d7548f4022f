"""The keys of a Bangar scenario, and the checks of its units and sides. `geography` and `aims` check the rest."""

from collections import Counter
from typing import Any

from poultry_tui.content.formats import LARGE, Drawing, Format, check_head_starts, fill_players, is_id, seat_fields
from poultry_tui.content.problems import Report, Trail
from poultry_tui.content.shapes import Field, Fields, Flag, Many, MapOf, Number, Shape, Text, Word, bare, refuse
from poultry_tui.content.yaml_tree import Node
from poultry_tui.core.scenario import Data
from poultry_tui.core.words import count, listed, quoted, suggestion
from poultry_tui.games.bangar.rules import aims, geography
from poultry_tui.games.bangar.rules.board import TERRAINS, closed_for
from poultry_tui.games.bangar.rules.geography import check_mention
from poultry_tui.games.bangar.rules.tips import TIPS

MOST_TERRITORIES = 200
MOST_VALUE = 6
MOST_KINDS, MOST_OF_A_KIND = 5, 60
_USUAL_LEVIES = {"infantry": (0, 1, 2, 3), "pike": (0, 1, 1, 2), "cavalry": (0, 0, 1, 1)}
_BLANK = """\
game: bangar
description: A new land.

# One character is one cell; cells with the same character form a territory; "." is water.
map: |
  ............
  ............
  ............
  ............
  ............
  ............

territories: {}
"""


class IdLetter(Shape):
    """A territory's id or a unit's symbol."""

    def read(self, node: Node, trail: Trail, report: Report, inherited: Any = None) -> str | None:
        if is_id(bare(node)):
            return bare(node)
        advice = "put a space after the colon" if ":" in bare(node) else "write one letter or digit, one column wide"
        report.error(trail, f"{node} cannot be an id; {advice}", node.place)
        return None

    def schema(self) -> Data:
        letter = {"type": "string", "minLength": 1, "maxLength": 1}
        return {"anyOf": [letter, {"type": "integer", "minimum": 0, "maximum": 9}]}


class Symbols(Shape):
    """A force, as the symbols of its units. It may be empty."""

    def read(self, node: Node, trail: Trail, report: Report, inherited: Any = None) -> str | None:
        if node.text is None:
            refuse(node, trail, report, 'the symbols of its units, such as `ipp`, or `""` for none')
            return None
        return "".join(bare(node).split())

    def schema(self) -> Data:
        return {"type": ["string", "number"]}


def usual_levies(value: int, units: Data) -> dict[str, int]:
    """The levies of a territory that lists none."""
    return {kind: by_value[min(value, 4) - 1] for kind, by_value in _USUAL_LEVIES.items() if kind in units}


class UnitKindName(Text):
    """The name of a kind of unit, which as a key may be in any letter case."""

    def read(self, node: Node, trail: Trail, report: Report, inherited: Any = None) -> str | None:
        name = super().read(node, trail, report)
        return name and name.lower()


_COUNTS = MapOf(UnitKindName(), Number(0, MOST_OF_A_KIND), "{infantry: 2, pike: 1}")
_PAIRS = "[[A, B], [C, D]]"
_REGION = Fields(
    {
        "territories": Field(Many(IdLetter(), "[A, B]", 1), "The territories that make it up.", "[A, B]"),
        "bonus": Field(Number(0, LARGE), "The extra points for holding them all.", "2"),
    }
)
_TERRITORY = Fields(
    {
        "name": Field(Text(), "The name shown on the map."),
        "value": Field(Number(1, MOST_VALUE), "Its points, and the most units that it holds.", "2"),
        "levies": Field(_COUNTS, "How many units of each kind a victor may call up here."),
        "fort": Field(Flag(), "Its defenders hit on one less than usual."),
        "terrain": Field(Word(TERRAINS), "How it looks. This has no effect on play."),
    },
    short=("value",),
)
UNIT = Fields(
    {
        "symbol": Field(IdLetter(), "The letter that stands for it in moves and on the map.", "g"),
        "count": Field(Number(0, MOST_OF_A_KIND), "How many each army has.", "3"),
        "hits_on": Field(Number(1, 6), "The lowest die with which it hits.", "5"),
        "worth": Field(Number(0, LARGE), "What it counts for in a tie.", "2"),
    }
)
_GOAL = Fields(
    {
        "take": Field(Many(IdLetter(), "[A, B]", 1), "It wins by ending a turn with its marker on all of these."),
        "points": Field(Number(1, LARGE), "It wins by ending a turn with at least this score."),
        "outlast": Field(Flag(), "It wins if it still has a unit on the board when the war is scored."),
    }
)
_SIDE = {
    "army": Field(_COUNTS, "Its count of any kind of unit, where that differs from `units`."),
    "holds": Field(
        MapOf(IdLetter(), Symbols(), '{A: ipp, B: ""}'),
        "The territories that it starts in, each with its force. With this, nobody places.",
    ),
    "goal": Field(_GOAL, "Its own ways to win, any one of which is enough."),
}


class BangarFormat(Format):
    most_players = 6
    tips = TIPS
    rated_lengths = {"max_rounds": 10}
    keys = {
        "map": Field(Drawing(), "The land: one letter or digit for each cell, and `.` for water.", "|"),
        "territories": Field(
            MapOf(IdLetter(), _TERRITORY, "A: {name: Barn, value: 2}", MOST_TERRITORIES, "territories"),
            "For each letter on the map: its value, or `{name, value, levies, fort, terrain}`.",
            "{A: 2, B: 3}",
        ),
        "links": Field(
            Many(Many(IdLetter(), _PAIRS, 2, 2, "ends of a link"), _PAIRS, 0, 20_000, "links"),
            "Sea routes between territories that do not touch. They go both ways.",
        ),
        "walls": Field(
            Many(Many(IdLetter(), _PAIRS, 2, 2, "sides of a wall"), _PAIRS, 0, 20_000, "walls"),
            "Pairs of territories that touch and yet are not neighbours.",
        ),
        "regions": Field(
            MapOf(Text(), _REGION, "North: {territories: [A, B], bonus: 2}", MOST_TERRITORIES, "regions"),
            "Groups of territories, by name, that give a bonus to whoever holds the whole group.",
        ),
        "closed": Field(
            MapOf(Number(2, most_players), Many(IdLetter(), "[S, V]"), "{3: [S, V]}"),
            "For a number of players, the territories that are out of play.",
        ),
        "units": Field(
            MapOf(
                UnitKindName(), UNIT, "goose: {symbol: g, count: 1, hits_on: 2, worth: 5}", MOST_KINDS, "kinds of unit"
            ),
            "The kinds of unit in each army.",
        ),
    }
    seat_keys = seat_fields(most_players, LARGE, "For a number of players, the points that each starts with.", _SIDE)
    rules = {
        "markers": Field(Number(1, LARGE), "The most territories that one player may hold."),
        "double_armies": Field(Flag(), "Twice the units and markers, for two players."),
        "hold_reserve": Field(Flag(), "You may stop placing and keep units for levies."),
        "levy_on_any_capture": Field(Flag(), "A capture without a fight earns levies too."),
        "quiet_rounds": Field(Number(1, 1000), "The game is scored after so many quiet rounds in a row."),
        "max_rounds": Field(Number(1, 1000), "The game is scored after so many rounds in all."),
        "harvest": Field(Flag(), "Each turn banks the value of the land that your units are in. The most banked wins."),
        "season_rounds": Field(Number(0, 1000), "After each so many rounds, harvests count once more. 0 is off."),
        "first_clash": Field(Flag(), "A battle opens with the dice, so nobody can retreat before the first throw."),
        "muster": Field(Flag(), "At the start of a turn, one unit may join from your reserve."),
        "last_places_first": Field(Flag(), "Placing starts with the last seat and goes round backwards."),
    }
    replaces = {"map": ("territories", "links", "closed", "walls", "regions", "sides")}
    blank = _BLANK

    def family(self, rules: Data) -> str:
        return "harvest" if rules["harvest"] else "usual"

    def fill(self, data: Data, standard: Data, report: Report) -> None:
        units = data.setdefault("units", standard.get("units")) or {}
        territories = data.get("territories") or {}
        for id_, entry in territories.items():
            if entry and entry.get("value"):
                # A kind that this file removes takes its parent's levies with it.
                levies = {
                    kind: number
                    for kind, number in (entry.get("levies", usual_levies(entry["value"], units)) or {}).items()
                    if kind in units or report.written_here(("territories", id_, "levies", kind))
                }
                territories[id_] = entry | {"levies": levies}
        fill_players(data, min(4, len(territories)), report)

    def check(self, data: Data, report: Report) -> None:
        if data["rules"].get("double_armies") and data["players"]["min"] > 2:
            report.error(("rules", "double_armies"), "double armies are for 2 players; write `players: 2`")
        if data["units"] is not None:
            _check_levies(data, report)
        if report.sound("units"):
            _check_units(data, report)
        seasons = ("rules", "season_rounds")
        if report.written_here(seasons) and data["rules"]["season_rounds"] and data["rules"]["harvest"] is False:
            report.warn(seasons, "seasons count only in a harvest; add `harvest: true`, or remove this")
        geography.check(data, report)
        check_head_starts(data, report)
        _check_sides(data, report)
        if report.sound():
            aims.check(data, report)


def _check_units(data: Data, report: Report) -> None:
    units = data["units"]
    if not data.get("sides") and not any(unit["count"] for unit in units.values()):
        report.error(("units",), "an army needs at least one unit; give a kind a `count` of 1 or more")
    check_symbols(units, report)


def check_symbols(units: Data, report: Report) -> None:
    owners: dict[str, str] = {}
    for kind, unit in units.items():
        if (first := owners.setdefault(unit["symbol"], kind)) != kind:
            message = f"{quoted(unit['symbol'])} is already the symbol of {quoted(first)}; pick another letter"
            report.error(("units", kind, "symbol"), message)


def _check_levies(data: Data, report: Report) -> None:
    for id_, entry in (data.get("territories") or {}).items():
        for kind in (entry or {}).get("levies") or {}:
            if kind not in data["units"]:
                trail = ("territories", id_, "levies", kind)
                message = f"there is no unit {quoted(kind)} to levy; {suggestion(kind, data['units'])}"
                report.error(trail, message, report.key(trail))


def _check_sides(data: Data, report: Report) -> None:
    if not (data.get("sides") and data.get("territories")):
        return
    if not all(map(report.sound, ("sides", "territories", "units", "rules", "closed"))):
        return
    sides = data["sides"]
    names = [quoted(side["name"]) if side.get("name") else f"side {number + 1}" for number, side in enumerate(sides)]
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
            holders[id_] = names[number]
        for position, id_ in enumerate(side.get("goal", {}).get("take", [])):
            _check_in_play(data, (*trail, "goal", "take", position), id_, report)
    if holders:
        for number, side in enumerate(sides):
            if not any(side.get("holds", {}).values()):
                message = f"give {names[number]} a unit on the map: once any side `holds` land, nobody places"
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
