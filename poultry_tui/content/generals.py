"""The named opponents: the bundled ones, and the player's own. On a server the player's own are the host's."""

import json
import re
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from poultry_tui.content import tree
from poultry_tui.content.files import read_bytes
from poultry_tui.content.folders import BUNDLED, Folders, stamp, yaml_files
from poultry_tui.content.general_format import GENERAL, STYLE, check_portrait
from poultry_tui.content.problems import ContentError, Place, Problem, Report
from poultry_tui.content.shapes import Fields
from poultry_tui.content.themes import rescue_colours
from poultry_tui.core.levels import HUMAN, LEVELS
from poultry_tui.core.scenario import Data
from poultry_tui.core.style import Leanings, Style
from poultry_tui.core.words import quoted

FOLDER = BUNDLED / "generals"
RATINGS = FOLDER / "ratings.json"
BACKDROP = "#3b4a5a"
ID = re.compile(r"[\w.-]{1,20}")


@dataclass(frozen=True)
class General:
    id: str
    name: str
    line: str
    style: Style
    remarks: dict[str, list[str]]
    portrait: tuple[str, ...]
    colours: dict[str, str]
    """For each letter of the portrait. A dot's is the backdrop's."""


class GeneralFile(NamedTuple):
    path: Path
    general: General | None
    """None if any problem is an error."""
    problems: list[Problem]


def read_general(path: Path) -> GeneralFile:
    report, id_ = Report(), path.stem.lower()
    try:
        root = tree.parse(str(path), read_bytes(path))
        report.source = root.place.source
        rescue_colours(root)
        data = GENERAL.read(root, (), report) or {}
        check_portrait(data, report)
        if fault := _fault_of(id_, path):
            report.error((), f"the file's name is the general's id, and {fault}; rename it", Place(report.source))
        report.raise_errors()
    except ContentError as error:
        return GeneralFile(path, None, error.problems)
    portrait = tuple(data.get("portrait", "").split())
    colours = data.get("colours", {}) | {".": data.get("backdrop", BACKDROP)}
    general = General(id_, data["name"], data.get("line", ""), _style(data), data.get("remarks", {}), portrait, colours)
    return GeneralFile(path, general, report.problems)


def _fault_of(id_: str, path: Path) -> str:
    if not ID.fullmatch(id_):
        return "an id is up to 20 letters, digits or dashes"
    is_bundled = path.resolve().parent == FOLDER
    if id_ in (HUMAN, *LEVELS) or (not is_bundled and id_ in _bundled()):
        return f"{quoted(id_)} is taken"
    return ""


def _style(data: Data) -> Style:
    return Style(data["level"], Leanings(**data.get("leanings", {})))


def style_as_data(style: Style) -> Data:
    """Shaped as in a general's file."""
    return {"level": style.level, "leanings": {name: by for name, by in style.leanings._asdict().items() if by}}


def style_from_data(data: object) -> Style | None:
    """None if it is not what `style_as_data` gives."""
    if not isinstance(data, dict):
        return None
    report = Report()
    try:
        read = Fields(STYLE).read(tree.from_data(data, report.source), (), report)
    except ContentError:
        return None
    return _style(read) if read and report.sound() else None


@cache
def _bundled() -> dict[str, General]:
    found = {general.id: general for path in yaml_files(FOLDER) if (general := read_general(path).general)}
    return {id_: found[id_] for id_ in (*_ratings(), *found) if id_ in found}


@lru_cache(maxsize=256)
def _as_it_stands(path: Path, stamp: object) -> GeneralFile:
    return read_general(path)


def own_files() -> list[GeneralFile]:
    return [_as_it_stands(path, stamp(path)) for path in yaml_files(Folders.usual().generals)]


def all_generals() -> dict[str, General]:
    """By id: the bundled ones, weakest first, and then those of the player's own that can be read."""
    return _bundled() | {file.general.id: file.general for file in own_files() if file.general}


def general_of(player: str) -> General | None:
    return None if player in (HUMAN, *LEVELS) else _bundled().get(player) or all_generals().get(player)


def seatable() -> tuple[str, ...]:
    """Every word for a seat, but for the names of bots from outside."""
    return (HUMAN, *LEVELS, *all_generals())


@cache
def _ratings() -> dict[str, dict[str, int]]:
    ratings: dict[str, dict[str, int]] = json.loads(RATINGS.read_bytes())
    return ratings


def ratings_of(player: str) -> dict[str, int]:
    """By game, as `benchmarks/generals.py` measured them. Only the levels and the bundled generals have any."""
    return _ratings().get(player, {})
