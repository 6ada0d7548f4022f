"""The named opponents and the format of their files. A player may add their own; on a server, only the host may."""

import json
import re
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from poultry_tui.content import yaml_tree
from poultry_tui.content.files import BUNDLED, Folders, stamp, yaml_files
from poultry_tui.content.problems import ContentError, Place, Problem, Report, Trail
from poultry_tui.content.shapes import Field, Fields, Lines, Many, MapOf, Number, Shape, ShortText, Word, bare
from poultry_tui.content.themes import Colour, read_with_colours
from poultry_tui.content.yaml_tree import Node
from poultry_tui.core.levels import BOTS, HUMAN, LEVELS, MAX_LEANING, STRENGTHS, Leanings, Style
from poultry_tui.core.scenario import Data
from poultry_tui.core.words import quoted

FOLDER = BUNDLED / "generals"
RATINGS = FOLDER / "ratings.json"
FIRST_RATINGS = FOLDER / "first-ratings.json"
"""Those of the releases that stored a result without its bots' ratings. It never changes."""
BACKDROP = "#3b4a5a"
ID = re.compile(r"[\w.-]{1,20}")
MAX_PORTRAIT = 20
"""Pixels each way. Two pixels make a cell, one above the other."""
MOMENTS = {
    "start": "The general makes a first move.",
    "triumph": "The general wins a battle for rich land, or makes a long run.",
    "setback": "The general fails in an attack on rich land, or goes bust.",
    "lead": "The general takes the lead.",
    "robbed": "A rival takes the general's rich land, or the lead.",
    "gamble": "The general attacks or re-rolls at poor odds.",
    "retreat": "The general retreats, or chickens out.",
    "spite": "The general falls on a lone unit, or passes on poor dice.",
    "win": "The general wins the game.",
    "loss": "The general loses the game.",
}


class Pixel(Shape):
    """The character that stands for a colour in the portrait."""

    def read(self, node: Node, trail: Trail, report: Report, inherited: Any = None) -> str | None:
        if len(letter := bare(node)) == 1 and letter != ".":
            return letter
        report.error(trail, f"a colour's name cannot be {node}; write one character, other than a dot", node.place)
        return None


class Portrait(Lines):
    """Rows of pixels, in which a space is see-through, as a dot is."""

    def read(self, node: Node, trail: Trail, report: Report, inherited: Any = None) -> str | None:
        if (text := super().read(node, trail, report)) is None:
            return None
        rows = text.strip("\n").replace(" ", ".").split("\n")
        if max(width := max(map(len, rows)), len(rows)) > MAX_PORTRAIT:
            size = f"{width:,} pixels wide and {len(rows):,} high"
            message = f"the portrait is {size}, past the limit of {MAX_PORTRAIT} each way; write its rows after `|`"
            report.error(trail, message, node.place)
        return "\n".join(row.ljust(width, ".") for row in rows)


_EITHER_WAY, _ONE_WAY = Number(-MAX_LEANING, MAX_LEANING), Number(0, MAX_LEANING)
STYLE = {
    "level": Field(Word(BOTS), "The bot that plays, wherever no leaning overrules it.", "normal"),
    "leanings": Field(
        Fields(
            {
                "daring": Field(_EITHER_WAY, "Attacks and re-rolls at poor odds; below 0, only at good ones."),
                "grit": Field(_EITHER_WAY, "Will not retreat or chicken out; below 0, does so at the first danger."),
                "cruelty": Field(_ONE_WAY, "Preys on the weakest, and passes on poor dice."),
                "grudge": Field(_ONE_WAY, "Goes after whoever did the last harm."),
                "thrift": Field(_ONE_WAY, "Covets rich land, and banks a rich roll."),
            }
        ),
        "How the level's play is bent.",
    ),
}
_COLOUR = Colour(lambda text: bool(re.fullmatch("#[0-9a-f]{6}", text)), 'a colour such as `"#f2b84b"`, in quotes')
_REMARKS = Many(ShortText(56, "remark"), "[Charge!, Again!]", 1, 12, "remarks")
GENERAL = Fields(
    {
        "name": Field(ShortText(20, "name"), "The name that the seat takes.", "Sergeant Grit"),
        "line": Field(ShortText(100, "line"), "A line about the general."),
        **STYLE,
        "remarks": Field(Fields({name: Field(_REMARKS, when) for name, when in MOMENTS.items()}), "By moment."),
        "colours": Field(MapOf(Pixel(), _COLOUR, '{r: "#e0392d"}', 64, "colours"), "For each letter of the portrait."),
        "backdrop": Field(_COLOUR, "The colour behind the portrait."),
        "portrait": Field(Portrait(), "Rows of letters, one for each pixel. A dot is see-through."),
        "format": Field(Word(("1",)), "The version of this format."),
    }
)


def _check_portrait(data: Data, report: Report) -> None:
    if not (report.sound("portrait") and report.sound("colours")):
        return
    place = report.place(("portrait",))
    for letter in sorted(set(data.get("portrait", "")) - {".", "\n", *data.get("colours", ())}):
        below = enumerate(place.source.lines[place.line :], place.line + 1)
        spots = (place._replace(line=n, column=line.index(letter) + 1) for n, line in below if letter in line)
        message = f'the pixel {quoted(letter)} has no colour; add `{letter}: "#e0392d"` to `colours`'
        report.error(("portrait",), message, next(spots, place))


@dataclass(frozen=True)
class General:
    id: str
    name: str
    line: str
    style: Style
    remarks: dict[str, list[str]]
    portrait: tuple[str, ...]
    colours: dict[str, str]
    """For each letter of the portrait. The colour under `.` is the backdrop."""


class GeneralFile(NamedTuple):
    path: Path
    general: General | None
    """None if any problem is an error."""
    problems: list[Problem]


def read_general(path: Path) -> GeneralFile:
    report, id_ = Report(), path.stem.lower()
    try:
        data = read_with_colours(path, GENERAL, report)
        _check_portrait(data, report)
        if fault := _fault_in_id(id_, path):
            report.error((), f"the file's name is the general's id, and {fault}; rename it", Place(report.source))
        report.raise_errors()
    except ContentError as error:
        return GeneralFile(path, None, error.problems)
    portrait = tuple(data.get("portrait", "").split())
    colours = data.get("colours", {}) | {".": data.get("backdrop", BACKDROP)}
    general = General(id_, data["name"], data.get("line", ""), _style(data), data.get("remarks", {}), portrait, colours)
    return GeneralFile(path, general, report.problems)


def _fault_in_id(id_: str, path: Path) -> str:
    if not ID.fullmatch(id_):
        return "an id is up to 20 letters, digits or dashes"
    is_bundled = path.resolve().parent == FOLDER
    if id_ in (HUMAN, *BOTS) or (not is_bundled and id_ in _bundled()):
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
        read = Fields(STYLE).read(yaml_tree.from_data(data, report.source), (), report)
    except ContentError:
        return None
    return _style(read) if read and report.sound() else None


@cache
def _bundled() -> dict[str, General]:
    found = {general.id: general for path in yaml_files(FOLDER) if (general := read_general(path).general)}
    return {id_: found[id_] for id_ in (*_ratings(RATINGS), *found) if id_ in found}


@lru_cache(maxsize=256)
def _read_cached(path: Path, stamp: object) -> GeneralFile:
    """`stamp` is only part of the cache's key, so that an edited file is read again."""
    return read_general(path)


def own_files() -> list[GeneralFile]:
    return [_read_cached(path, stamp(path)) for path in yaml_files(Folders.usual().generals)]


def all_generals() -> dict[str, General]:
    """By id: the bundled ones, weakest first, and then those of the player's own that can be read."""
    return _bundled() | {file.general.id: file.general for file in own_files() if file.general}


def general_of(player: str) -> General | None:
    return None if player in (HUMAN, *BOTS) else _bundled().get(player) or all_generals().get(player)


def seatable() -> tuple[str, ...]:
    """Every name that a seat may be given, other than an external bot's."""
    return (HUMAN, *LEVELS, *all_generals(), *STRENGTHS)


@cache
def _ratings(path: Path) -> dict[str, dict[str, int]]:
    ratings: dict[str, dict[str, int]] = json.loads(path.read_bytes())
    return ratings


def ratings_of(player: str, path: Path = RATINGS) -> dict[str, int]:
    """By game, as `benchmarks/generals.py` measured them. Only the levels and the bundled generals have any."""
    return _ratings(path).get(player, {})


def distinct_levels(game: str) -> dict[str, list[str]]:
    """Each level that is an opponent of its own in that game, with all the levels that are rated the same."""
    alike: dict[object, list[str]] = {}
    for level in LEVELS:
        alike.setdefault(ratings_of(level).get(game, level), []).append(level)
    return {levels[0]: levels for levels in alike.values()}
