"""A campaign: one file that lists ordinary scenarios, in the order in which they open."""

import json
import os
from dataclasses import dataclass
from functools import cache
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import NamedTuple

from poultry_tui.content import tree
from poultry_tui.content.files import read_bytes
from poultry_tui.content.folders import BUNDLED, BUNDLED_KEY
from poultry_tui.content.formats.cells import Drawing, cell_place
from poultry_tui.content.loader import Checked, check_file
from poultry_tui.content.mission import (
    MAX_ID,
    MAX_MISSIONS,
    MAX_PASSAGE,
    MISSION,
    Mission,
    Passage,
    ShortText,
    read_mission,
)
from poultry_tui.content.problems import ContentError, Problem, Report, Trail
from poultry_tui.content.shapes import Field, Fields, Many
from poultry_tui.content.shelf import Library
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.scenario import Data
from poultry_tui.core.words import listed, printable, quoted, suggestion

BUNDLED_CAMPAIGN = BUNDLED / "campaign" / "campaign.yaml"
SEA = "."
GROUND = {
    SEA: "water", "g": "grass", "f": "fields", "w": "woods", "h": "hills", "m": "marsh", "s": "sand", "p": "peaks",
    "r": "river", "v": "village", "k": "keep",
}  # fmt: skip
"""What each character of the map stands for."""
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
        root = tree.parse(str(self.path), read_bytes(self.path))
        report.source = root.place.source
        keys = {key.text for key, _ in root.pairs or ()}
        if root.pairs is None or (keys & {"game", "extends"} and "missions" not in keys):
            what = "this looks like a scenario, which `poultry play` opens" if root.pairs else f"this holds {root}"
            raise ContentError.at(root.place, f"{what}; a campaign has a `name` and a list of `missions`")
        data = CAMPAIGN.read(root, (), report) or {}
        entries = {("missions", index): entry for index, entry in enumerate(data.get("missions") or ()) if entry}
        self._name(entries)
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
        return Campaign(key, name, missions, self.path.absolute(), author, description, ending.strip(), rows)

    def _name(self, entries: dict[tuple[str, int], Data]) -> None:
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
        if len(trails) < len(entries):  # with an id used twice, a circle may be none
            return
        try:
            TopologicalSorter({entry["id"]: entry["after"] or () for entry in entries.values()}).prepare()
        except CycleError as error:
            circle = error.args[1]
            message = f"`after` goes round in a circle ({' → '.join(circle)}), so these never open; change one"
            self.report.error((*min(trails[id_] for id_ in circle), "after"), message)

    def _map(self, drawing: str) -> tuple[str, ...]:
        rows = drawing.replace(" ", SEA).splitlines()
        odd = {cell: (y, x) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell.lower() not in GROUND}
        for cell, (y, x) in odd.items():
            legend = listed((f"`{letter}` {ground}" for letter, ground in GROUND.items()), "or")
            message = f"{quoted(cell)} is no kind of ground; write {legend}"
            self.report.error(("map",), message, cell_place(self.report, y, x))
        width = max(map(len, rows), default=0)
        return tuple(row.lower().ljust(width, SEA) for row in rows)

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
