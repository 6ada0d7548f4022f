"""A campaign's file: its missions, which are ordinary scenarios, the order in which they open, and their stars."""

import json
import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Any, NamedTuple

from poultry_tui.content.files import BUNDLED, BUNDLED_KEY
from poultry_tui.content.formats import (
    GROUND,
    LARGE,
    MOST_COLUMNS,
    START,
    WATER,
    Drawing,
    PlayerName,
    cell_place,
    format_of,
)
from poultry_tui.content.loader import Checked, Library, check_file
from poultry_tui.content.problems import ContentError, Problem, Report, Trail
from poultry_tui.content.shapes import Field, Fields, Flag, Lines, Many, MapOf, Number, ShortText, Text, folded, label
from poultry_tui.content.yaml_tree import Node, parse_file
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.game import Event, Game, Measure, Played
from poultry_tui.core.levels import HUMAN
from poultry_tui.core.scenario import Data, Scenario
from poultry_tui.core.words import count, listed, printable, quoted, span, suggestion
from poultry_tui.games import game_class, seats_of
from poultry_tui.modes import Offer

MAX_MISSIONS = 40
MAX_ID, MAX_LINE, MAX_PASSAGE = 60, 200, 600
"""In characters."""
BUNDLED_CAMPAIGN = BUNDLED / "campaign" / "campaign.yaml"


def _margin(played: Played) -> int:
    return played.scores[played.seat] - max(score for seat, score in enumerate(played.scores) if seat != played.seat)


def _lead(lead: int, wanted: int) -> str:
    if lead < 0:
        return f"{-lead} behind"
    return f"lead {lead} of {wanted}" if lead < wanted else f"{lead} ahead"


SHARED_MEASURES = {
    "rounds": Measure(
        "Win in round N or sooner.",
        lambda n: f"Win within {count(n, 'round')}",
        lambda played: int(played.state.round),
        at_most=True,
        progress=lambda now, n: f"win by round {n}",
    ),
    "margin": Measure(
        "Finish at least N ahead of every rival.",
        lambda n: f"Win by {n:,} or more",
        _margin,
        progress=_lead,
    ),
}


def measures_of(game: str) -> dict[str, Measure]:
    """Every kind that a par or a feat may name in this game."""
    return {**SHARED_MEASURES, **game_class(game).feats}


class Challenge(NamedTuple):
    """A par or a feat."""

    game: str
    kind: str
    bound: int

    @property
    def measure(self) -> Measure:
        return measures_of(self.game)[self.kind]

    @property
    def wording(self) -> str:
        return self.measure.wording(self.bound)

    def met(self, played: Played) -> bool:
        figure = self.measure.figure(played)
        return figure <= self.bound if self.measure.at_most else figure >= self.bound


class Stars(NamedTuple):
    """A mission has three: for winning, for its par and for its feat."""

    won: bool
    par: bool
    feat: bool


def played_by(seat: int, game: Game[Any], state: Any, events: Sequence[Event]) -> Played:
    return Played(seat, state, game.scores(state), events)


def stars(played: Played, par: Challenge | None, feat: Challenge | None) -> Stars:
    """A par or a feat counts only in a game that was played to its end and won."""
    won = played.state.result is not None and played.seat in played.state.result.winners
    return Stars(won, *(won and challenge is not None and challenge.met(played) for challenge in (par, feat)))


class Passage(ShortText, Lines):
    """A few lines, with their breaks."""


class Keyword(Text):
    """One of a game's own words, which is looked up once the game is known."""

    def read(self, node: Node, trail: Trail, report: Report, inherited: Any = None) -> str | None:
        word = super().read(node, trail, report)
        return None if word is None else folded(word)


_SEATS = Many(PlayerName(), "[human, normal]", 2, 8, "seats")
_CHALLENGE = MapOf(Keyword(), Number(0, LARGE), "{rounds: 6}")
MISSION = Fields(
    {
        "id": Field(ShortText(MAX_ID), "Its name in `after` and in the players' progress."),
        "scenario": Field(ShortText(MAX_PASSAGE), "A path from this file, or a scenario's name.", "first.yaml"),
        "idea": Field(ShortText(MAX_LINE), "A line for its card."),
        "at": Field(Many(Number(0, MOST_COLUMNS), "[4, 2]", 2, 2, "numbers"), "Its column and row on the map."),
        "after": Field(Many(Text(), "[first]", 0, MAX_MISSIONS, "missions"), "The missions to win first."),
        "seats": Field(_SEATS, "Who plays, in order."),
        "easier": Field(_SEATS, "The same, for a player who has lost."),
        "par": Field(_CHALLENGE, "What earns the second star."),
        "feat": Field(_CHALLENGE, "What earns the third."),
        "victory": Field(Passage(MAX_LINE), "Shown after a win."),
        "teaches": Field(Many(Keyword(), "[start]", 0, 50), "Rules to explain even to a player who knows them."),
        "advice": Field(Flag(), "Whether the highlighted move is a good one, which here is not help."),
        "tips": Field(MapOf(Keyword(), ShortText(MAX_PASSAGE), "{start: Charge!}", 50), "Your own words for a moment."),
    },
    short=("scenario",),
)


@dataclass(frozen=True)
class Mission:
    id: str
    scenario: Scenario
    path: str = ""
    idea: str = ""
    at: tuple[int, int] | None = None
    after: tuple[str, ...] = ()
    seats: tuple[str, ...] = ()
    """Empty for the scenario's usual ones."""
    easier: tuple[str, ...] = ()
    par: Challenge | None = None
    feat: Challenge | None = None
    victory: str = ""
    teaches: tuple[str, ...] = ()
    tips: dict[str, str] = field(default_factory=dict)
    advice: bool = False

    @property
    def name(self) -> str:
        return self.scenario.name


def read_mission(data: Data, scenario: Scenario, trail: Trail, report: Report, path: str = "") -> Mission:
    """`data` has been read with MISSION. Whatever does not suit the scenario is reported and left out."""
    moments = dict.fromkeys([START, *format_of(scenario.game).tips])
    teaches, tips = data.get("teaches") or [], data.get("tips") or {}
    places = [(name, report.place((*trail, "teaches", index))) for index, name in enumerate(teaches)]
    for name, place in [*places, *((name, report.key((*trail, "tips", name))) for name in tips)]:
        if name is not None and name not in moments:
            report.error(trail, f"this game has no moment {quoted(name)}; {suggestion(name, moments)}", place)
    if "seats" not in data and [side.get("player") for side in scenario.sides].count(HUMAN) > 1:
        message = "several of its `sides` are `human`, and a mission is for one; add `seats: [human, normal]`"
        report.error((*trail, "scenario"), message)
    return Mission(
        id=data.get("id") or "",
        scenario=scenario,
        path=path,
        idea=data.get("idea") or scenario.description,
        at=(data["at"][0], data["at"][1]) if data.get("at") else None,
        after=tuple(dict.fromkeys(data.get("after") or ())),
        seats=_seats(data.get("seats"), scenario, (*trail, "seats"), report),
        easier=_seats(data.get("easier"), scenario, (*trail, "easier"), report),
        par=_challenge(data.get("par"), scenario.game, (*trail, "par"), report),
        feat=_challenge(data.get("feat"), scenario.game, (*trail, "feat"), report),
        victory=(data.get("victory") or "").strip(),
        teaches=tuple(name for name in teaches if name in format_of(scenario.game).tips),
        tips={name: text for name, text in tips.items() if text and name in moments},
        advice=bool(data.get("advice")),
    )


def _seats(players: list[str] | None, scenario: Scenario, trail: Trail, report: Report) -> tuple[str, ...]:
    if not players or not all(players):
        return ()
    if len(players) not in (allowed := seats_of(scenario)):
        message = f"{quoted(scenario.name)} is for {span(allowed)} players, not {len(players)}"
        report.error(trail, f"{message}; write one entry for each seat")
    elif (people := players.count(HUMAN)) != 1:
        report.error(trail, f"a mission is for one person, not {people}; write `{HUMAN}` exactly once")
    else:
        return tuple(players)
    return ()


def _challenge(written: Data | None, game: str, trail: Trail, report: Report) -> Challenge | None:
    if written is None:
        return None
    if len(written) != 1:
        report.error(trail, f"{label(trail)} asks for {count(len(written), 'thing')}; write one, like `{{rounds: 6}}`")
        return None
    ((kind, bound),), kinds = written.items(), measures_of(game)
    if kind not in kinds:
        message = f"this game does not count {quoted(kind)}; {suggestion(kind, kinds)}"
        report.error(trail, message, report.key((*trail, kind)))
    elif bound is not None:
        return Challenge(game, kind, bound)
    return None


CAMPAIGN = Fields(
    {
        "name": Field(ShortText(MAX_ID), "The name shown above the map.", "My Campaign"),
        "id": Field(ShortText(MAX_ID), "What progress is stored under, in place of the name and the author."),
        "author": Field(ShortText(MAX_ID), "Who made it."),
        "description": Field(ShortText(MAX_PASSAGE), "What it is about."),
        "ending": Field(Passage(MAX_PASSAGE), "Shown when the last mission is won."),
        "map": Field(Drawing(), "The land, in rows of letters."),
        "missions": Field(
            Many(MISSION, "- scenario: first.yaml", 1, MAX_MISSIONS, "missions"), "In order.", "[first.yaml]"
        ),
    }
)


@dataclass(frozen=True)
class Campaign:
    key: str
    """What its progress is stored under. It stays the same when the file is moved or its missions change."""
    name: str
    missions: tuple[Mission, ...]
    path: Path
    author: str = ""
    description: str = ""
    ending: str = ""
    map: tuple[str, ...] = ()
    """A rectangle of the characters in GROUND, or nothing."""

    def mission(self, id_: str) -> Mission | None:
        return next((mission for mission in self.missions if mission.id == id_), None)


class CheckedCampaign(NamedTuple):
    campaign: Campaign | None
    """None if any problem is an error."""
    problems: list[Problem]


def load_campaign(path: Path = BUNDLED_CAMPAIGN, library: Library | None = None) -> Campaign:
    """Raises ContentError."""
    campaign, problems = check_campaign(path, library or Library())
    if campaign is None:
        raise ContentError(problems)
    return campaign


def offer(path: Path, library: Library) -> Offer:
    campaign = load_campaign(path, library)
    return Offer("campaign", campaign.key, campaign.name, campaign)


@cache
def bundled_campaign() -> Campaign:
    return load_campaign()


def check_campaign(path: Path, library: Library) -> CheckedCampaign:
    """Finds the problems of the file, and of every scenario that it lists."""
    reader, campaign = _Reader(path, library), None
    try:
        campaign = reader.campaign()
        problems = reader.report.problems
    except ContentError as error:
        problems = [*error.problems, *reader.report.problems]
    problems += [problem for checked in reader.scenarios.values() for problem in checked.problems]
    sound = all(problem.severity != "error" for problem in problems)
    return CheckedCampaign(campaign if sound else None, list(dict.fromkeys(problems)))


class _Reader:
    def __init__(self, path: Path, library: Library) -> None:
        self.path, self.library, self.report = path, library, Report()
        self.scenarios: dict[Path, Checked] = {}

    def campaign(self) -> Campaign:
        report = self.report
        root = parse_file(self.path, report)
        keys = {key.text for key, _ in root.pairs or ()}
        if root.pairs is None or (keys & {"game", "extends"} and "missions" not in keys):
            what = "this looks like a scenario, which `poultry play` opens" if root.pairs else f"this holds {root}"
            raise ContentError.at(root.place, f"{what}; a campaign has a `name` and a list of `missions`")
        data = CAMPAIGN.read(root, (), report) or {}
        entries = {("missions", index): entry for index, entry in enumerate(data.get("missions") or ()) if entry}
        self._fill_ids(entries)
        self._check_order(entries)
        rows = self._map(data.get("map") or "")
        if report.sound("map"):
            self._check_places(entries, rows)
        missions = tuple(mission for trail, entry in entries.items() if (mission := self._mission(trail, entry)))
        name, author, description, ending = (data.get(key) or "" for key in ("name", "author", "description", "ending"))
        if os.path.realpath(self.path) == os.path.realpath(BUNDLED_CAMPAIGN):
            key = BUNDLED_KEY
        else:
            key = json.dumps([data["id"]] if "id" in data else [name, author], ensure_ascii=False)
            if "id" not in data and report.sound():
                risk = "there is no `id`, so any other campaign of this name and author would share its stars"
                report.warn(("name",), f"{risk}; add one, though that starts its stars afresh")
        return Campaign(key, name, missions, self.path.absolute(), author, description, ending.strip(), rows)

    def _fill_ids(self, entries: dict[tuple[str, int], Data]) -> None:
        """Write out each mission's `id` and `after`."""
        ids: list[str] = []
        for trail, entry in entries.items():
            stem = Path((entry.get("scenario") or "").replace("\\", "/")).stem
            entry["id"] = id_ = entry.get("id") or printable(stem)[:MAX_ID]
            if id_ and id_ in ids:
                self.report.error((*trail, "id"), f"two missions are called {quoted(id_)}; give this one another `id`")
            entry.setdefault("after", ids[-1:] if id_ not in ids[-1:] else [])
            ids.append(id_)

    def _check_order(self, entries: dict[tuple[str, int], Data]) -> None:
        trails = {entry["id"]: trail for trail, entry in entries.items()}
        for trail, entry in entries.items():
            for index, id_ in enumerate(entry["after"] or ()):
                if id_ is not None and id_ not in trails:
                    message = f"there is no mission {quoted(id_)}; {suggestion(id_, filter(None, trails))}"
                    self.report.error((*trail, "after", index), message)
        if len(trails) < len(entries):  # an id that is used twice could look like a circle
            return
        try:
            TopologicalSorter({entry["id"]: entry["after"] or () for entry in entries.values()}).prepare()
        except CycleError as error:
            circle = error.args[1]
            message = f"`after` goes round in a circle ({' → '.join(circle)}), so these never open; change one"
            self.report.error((*min(trails[id_] for id_ in circle), "after"), message)

    def _map(self, drawing: str) -> tuple[str, ...]:
        rows = drawing.replace(" ", WATER).splitlines()
        odd = {cell: (y, x) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell.lower() not in GROUND}
        for cell, (y, x) in odd.items():
            legend = listed((f"`{letter}` {ground}" for letter, ground in GROUND.items()), "or")
            message = f"{quoted(cell)} is no kind of ground; write {legend}"
            self.report.error(("map",), message, cell_place(self.report, y, x))
        width = max(map(len, rows), default=0)
        return tuple(row.lower().ljust(width, WATER) for row in rows)

    def _check_places(self, entries: dict[tuple[str, int], Data], rows: tuple[str, ...]) -> None:
        taken: dict[tuple[int, int], str] = {}
        for trail, entry in entries.items():
            at, fault = entry.get("at"), ""
            if "at" not in entry:
                fault = "this mission has no place on the `map`; add `at: [COLUMN, ROW]`" if rows else ""
            elif at and not rows:
                fault = "`at` needs a `map`; draw one, or remove this"
            elif at and None not in at:
                x, y = at
                if x >= len(rows[0]) or y >= len(rows):
                    fault = f"this is off the map; write from `[0, 0]` to `[{len(rows[0]) - 1}, {len(rows) - 1}]`"
                elif (x, y) in taken:
                    fault = f"{quoted(taken[x, y])} is already there; move one of them"
                taken[x, y] = entry["id"]
            if fault:
                self.report.error((*trail, "at"), fault)

    def _mission(self, trail: Trail, entry: Data) -> Mission | None:
        if entry.get("scenario") is None:
            return None
        try:
            path = self.library.find(entry["scenario"], self.path)
        except PoultryError as error:
            self.report.error((*trail, "scenario"), str(error))
            return None
        if os.path.realpath(path) == os.path.realpath(self.path):
            self.report.error((*trail, "scenario"), "this is the campaign itself; name a scenario")
            return None
        if path not in self.scenarios:
            self.scenarios[path] = check_file(path, self.library.find)
        scenario = self.scenarios[path].scenario
        return read_mission(entry, scenario, trail, self.report, str(path.absolute())) if scenario else None
