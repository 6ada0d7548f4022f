"""A march's file. Its wars, twists, banners and ranks are all effects, and a war is made from the sum of some."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from poultry_tui.content.formats import PlayerName
from poultry_tui.content.loader import Library
from poultry_tui.content.problems import ContentError, Problem, Report, Trail
from poultry_tui.content.shapes import Field, Fields, Flag, Many, MapOf, Number, ShortText, Word
from poultry_tui.content.yaml_tree import Node, parse_file
from poultry_tui.core.levels import HUMAN
from poultry_tui.core.scenario import Data
from poultry_tui.core.words import listed, quoted, suggestion
from poultry_tui.games.bangar.rules.format import MOST_KINDS, UNIT, UnitKindName, check_symbols

BUNDLED_MARCH = Path(__file__).with_name("march.yaml")
MOST_BIRDS, MOST_STAGES, MOST_RANKS = 24, 12, 20
SIDES = ("you", "rival")


def _change(most: int, help_: str) -> Field:
    return Field(Number(-most, most), help_)


_NAME, _GRAIN = ShortText(20, "name"), Number(0, 999)
_SIDE = Fields(
    {
        "birds": Field(MapOf(UnitKindName(), Number(-MOST_BIRDS, MOST_BIRDS), "{pike: 1}"), "More or fewer of each."),
        "lands": _change(4, "The territories that it starts in."),
        "forts": _change(4, "How many of those are forts."),
        "room": _change(3, "What is added to the value of its home."),
        "shire": _change(20, "A bonus at each harvest, while it has birds in its home and its second territory."),
        "head_start": _change(500, "The points that it starts with."),
        "storms": Field(Flag(), "It wins by taking the other side's home."),
        "haul": _change(50, "It wins by banking this much for each round, times that round's season."),
        "outlasts": Field(Flag(), "It wins if it has a bird left at the end."),
    }
)
EFFECT = {
    "you": Field(_SIDE, "What changes for the player."),
    "rival": Field(_SIDE, "What changes for each rival."),
    "three_way": Field(Flag(), "There is a second rival."),
    "rounds": _change(20, "The length of the war."),
    "territories": _change(16, "The size of the land."),
    "commons": _change(3, "What is added to the value of each territory that nobody starts in."),
    "walls": Field(Flag(), "The land has walls."),
    "shires": Field(Flag(), "The land has shires."),
    "aim": Field(MapOf(UnitKindName(), Number(-3, 3), "{pike: 1}"), "How much more easily a kind hits, on any side."),
    "levies": _change(3, "How many more of each kind may be levied, on any side."),
    "easy_levies": Field(Flag(), "A capture without a fight earns a levy too."),
    "season_rounds": _change(20, "The length of a season."),
    "reward": _change(99, "The grain for a win."),
    "grain": _change(200, "In percent, the grain that a harvest gives."),
    "losses": _change(100, "In percent, the fallen birds that do not come back."),
    "recruits": _change(99, "The price of a recruit."),
    "training": _change(99, "The price of any training."),
    "lives": _change(9, "The lost wars that end the march."),
}
_FLAGS = {"three_way": False, "walls": False, "shires": False, "easy_levies": False}
_NO_SIDE = dict.fromkeys(_SIDE.fields, 0) | {"birds": {}, "storms": False, "outlasts": False}
NO_EFFECT: Data = dict.fromkeys(EFFECT, 0) | _FLAGS | {"you": _NO_SIDE, "rival": _NO_SIDE, "aim": {}}
_EFFECT = Fields(EFFECT)
_GENERALS = MapOf(PlayerName(), _GRAIN, "{pip: 0, spur: 4}", 20, "generals")
_STAGE = Fields({"generals": Field(_GENERALS, "Each with the extra grain for a win.", "{pip: 0}"), **EFFECT})
_RACE = Fields(
    {
        "stake": Field(_GRAIN, "The grain that is lost, or won.", "10"),
        "target": Field(Number(5, 25), "The length of the track.", "15"),
        "percent": Field(Number(0, 100), "How often one of the roads is a race.", "30"),
    }
)
MARCH = Fields(
    {
        "name": Field(ShortText(30), "What it is called, and what its ranks are stored under.", "My March"),
        "units": Field(
            MapOf(UnitKindName(), Fields({key: UNIT.fields[key] for key in ("symbol", "hits_on", "worth")}), "…", 20),
            "Every kind of bird.",
            "{hen: {symbol: h, hits_on: 6, worth: 1}}",
        ),
        "prices": Field(
            MapOf(UnitKindName(), Number(1, 999), "{infantry: 6, pike: 5}"),
            "The first kind is recruited, and each other is trained from the one before.",
            "{infantry: 6}",
        ),
        "flock": Field(MapOf(UnitKindName(), Number(0, MOST_BIRDS), "{pike: 2}"), "At the start.", "{infantry: 6}"),
        "least_birds": Field(Number(1, MOST_BIRDS), "Recruits join a smaller flock for nothing.", "4"),
        "harvest_per_grain": Field(Number(1, 999), "The points banked that make one grain.", "12"),
        "most_banners": Field(Number(1, 8), "How many may be carried.", "4"),
        "banner_grain": Field(_GRAIN, "For taking none of the banners on offer.", "5"),
        "race": Field(_RACE, "A road that is a game of Chicken!."),
        "every_war": Field(_EFFECT, "What the other effects are added to.", "{rounds: 6}"),
        "wars": Field(MapOf(_NAME, _EFFECT, "{Harvest: {}}", 20), "The kinds of war.", "{Harvest: {}}"),
        "twists": Field(MapOf(_NAME, _EFFECT, "{Walls: {walls: true}}", 50), "A road has one of these."),
        "stages": Field(Many(_STAGE, "- generals: {pip: 0}", 1, MOST_STAGES - 1, "stages"), "All but the last.", "[…]"),
        "last_wars": Field(MapOf(_NAME, _STAGE, "{End: {generals: {hard: 0}}}", 20), "A march has one of these.", "…"),
        "banners": Field(MapOf(_NAME, _EFFECT, "{Tithe: {grain: 50}}", 60), "What a win offers."),
        "ranks": Field(Many(_EFFECT, "- {reward: -2}", 0, MOST_RANKS - 1, "ranks"), "What each after the first adds."),
        "format": Field(Word(("1",)), "The version of this format."),
    }
)


def added(total: Data, *effects: Data) -> Data:
    """Numbers are summed, and a later flag replaces an earlier. Start from NO_EFFECT to have every key."""
    total = dict(total)
    for key, value in (entry for effect in effects for entry in effect.items()):
        if isinstance(value, dict):
            total[key] = added(total.get(key, {}), value)
        else:
            total[key] = value if isinstance(value, bool) else total.get(key, 0) + value
    return total


def _mentions(effect: Data) -> Iterator[tuple[str, ...]]:
    """The trail to each kind of bird that an effect names."""
    yield from (("aim", kind) for kind in effect.get("aim", ()))
    yield from ((side, "birds", kind) for side in SIDES for kind in effect.get(side, {}).get("birds", ()))


def _effects(terms: Data, *keys: str) -> Iterator[tuple[Trail, Data]]:
    for key in keys:
        entries = enumerate(terms[key]) if isinstance(terms[key], list) else terms[key].items()
        yield from (((key, name), effect) for name, effect in entries)


def _kinds_with(terms: Data, *effects: Data) -> set[str]:
    """Every kind of bird that could meet in one war, on a march with these banners and this last war."""
    usual = [terms["every_war"], *(effect for _, effect in _effects(terms, "wars", "twists", "stages", "ranks"))]
    named = (trail[-1] for effect in (*usual, *effects) for trail in _mentions(effect))
    return {*terms["prices"], *terms["flock"], *named}


def can_meet(terms: Data, *effects: Data) -> bool:
    return len(_kinds_with(terms, *effects)) <= MOST_KINDS


def read_terms(root: Node, report: Report) -> Data:
    """Raises ContentError."""
    terms: Data = {"twists": {}, "banners": {}, "ranks": []} | (MARCH.read(root, (), report) or {})
    report.raise_errors()
    check_symbols(terms["units"], report)
    effects: list[tuple[Trail, Data]] = [(("every_war",), terms["every_war"])]
    effects += _effects(terms, "wars", "twists", "stages", "last_wars", "banners", "ranks")
    mentions = [(*trail, *rest) for trail, effect in effects for rest in _mentions(effect)]
    for trail in [*mentions, *((key, kind) for key in ("prices", "flock") for kind in terms[key])]:
        if (kind := str(trail[-1])) not in terms["units"]:
            message = f"there is no unit {quoted(kind)}; {suggestion(kind, terms['units'])}"
            report.error(trail, message, report.key(trail))
    for trail, effect in effects:
        if "generals" in effect and (not effect["generals"] or HUMAN in effect["generals"]):
            report.error((*trail, "generals"), "these must be bots or generals; write it like `{pip: 0}`")
    for key in ("prices", "wars", "last_wars"):
        if not terms[key]:
            report.error((key,), f"`{key}` is empty; write at least one")
    for name in terms["wars"].keys() & terms["last_wars"].keys():
        report.error(
            ("last_wars", name), f"{quoted(name)} is in `wars` too; rename one", report.key(("last_wars", name))
        )
    report.raise_errors()
    _check_kinds(terms, report)
    report.raise_errors()
    return terms


def _check_kinds(terms: Data, report: Report) -> None:
    for trail, last in _effects(terms, "last_wars"):
        if len(kinds := _kinds_with(terms, last)) > MOST_KINDS:
            fault = f"a march to this war could meet {listed(sorted(kinds))}, past the limit of {MOST_KINDS} kinds"
            report.error(trail, f"{fault}; use fewer", report.key(trail))
    for trail, banner in _effects(terms, "banners") if report.sound() else ():
        if not any(can_meet(terms, last, banner) for last in terms["last_wars"].values()):
            fault = f"this is never offered, since a war has at most {MOST_KINDS} kinds of bird"
            report.warn(trail, f"{fault}; use fewer", report.key(trail))


class CheckedMarch(NamedTuple):
    terms: Data | None
    """None if any problem is an error."""
    problems: list[Problem]


def check_march(path: Path, library: Library | None = None) -> CheckedMarch:
    report = Report()
    try:
        root = parse_file(path, report)
        if any(key.text in ("game", "extends", "missions") for key, _ in root.pairs or ()):
            raise ContentError.at(root.place, "this is a scenario or a campaign; a march has `stages` and `wars`")
        return CheckedMarch(read_terms(root, report), report.problems)
    except ContentError as error:
        return CheckedMarch(None, error.problems)


def load_march(path: Path) -> Data:
    """Raises ContentError."""
    terms, problems = check_march(path)
    if terms is None:
        raise ContentError(problems)
    return terms


@cache
def bundled_march() -> Data:
    return load_march(BUNDLED_MARCH)
