"""Loading and checking a scenario, from a file or from a record's data, and finding one by name in a `Library`."""

import os
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from poultry_tui.content import yaml_tree
from poultry_tui.content.files import (
    BUNDLED,
    RISK_SUFFIX,
    YAML_SUFFIXES,
    is_file,
    numbered_paths,
    read_bytes,
    risk_format,
    yaml_files,
)
from poultry_tui.content.formats import all_formats, format_of
from poultry_tui.content.problems import ContentError, Place, Problem, Report, Source
from poultry_tui.content.shapes import Text, Word, bare, folded
from poultry_tui.content.yaml_tree import Node, cut_advice
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.scenario import Data, Scenario
from poultry_tui.core.words import count, listed, printable, quoted, sentence, suggestion
from poultry_tui.games import GAMES

MOST_EXTENDS = 8
Finder = Callable[[str, Path], Path]
"""Gives the file that `extends` names in another file, or raises PoultryError."""


class Checked(NamedTuple):
    scenario: Scenario | None
    """None if any problem is an error."""
    problems: list[Problem]
    draft: Data
    """As much as could be read, for an editor. Any value in it may be None."""

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.severity == "error"]

    @property
    def warnings(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.severity == "warning"]

    def playable(self) -> Scenario:
        if self.scenario is None:
            raise ContentError(self.problems)
        return self.scenario


class Imported(NamedTuple):
    title: str
    text: str
    notes: list[Problem]
    """What had to change."""

    @property
    def summary(self) -> str:
        """For a screen, which has room for one note."""
        if not self.notes:
            return ""
        first, *others = self.notes
        more = f", with {count(len(others), 'more change')} that `poultry import` lists" if others else ""
        return f" {sentence(first.message + more)}"


def is_risk_map(path: Path) -> bool:
    return is_file(path) and (path.suffix.lower() == RISK_SUFFIX or risk_format(read_bytes(path)) is not None)


def import_file(path: Path, encoding: str | None = None) -> Imported:
    imported: Imported = next(game.load("importer") for game in GAMES.values() if game.importer)(path, encoding)
    return imported


def check_file(path: Path, find: Finder, content: bytes | None = None) -> Checked:
    """Load a file and find its problems. `content` replaces what is on disk, for an editor's unsaved work."""
    report = Report()
    try:
        return Checked(Scenario(_load((path,), find, report, content)), report.problems, report.drafts[str(path)])
    except ContentError as error:
        return Checked(None, list(dict.fromkeys([*error.problems, *report.problems])), report.drafts.get(str(path), {}))


def name_in(path: Path) -> str:
    """A scenario's `name`, even if it no longer loads, or else its file's name."""
    report = Report()
    with suppress(ContentError):
        if name := _keys(yaml_tree.parse_file(path, report)).get("name"):
            return Text().read(name, ("name",), report) or path.stem
    return path.stem


def from_data(data: Any, name: str) -> Scenario:
    """A scenario that is already parsed and needs no other file."""
    return Scenario(_read(yaml_tree.from_data(data, Source(name)), None, Report()))


def with_rules(scenario: Scenario, rules: Mapping[str, Any], name: str = "--rule") -> Scenario:
    if not rules:
        return scenario
    return Scenario(_read(yaml_tree.from_data({"rules": dict(rules)}, Source(name)), scenario.data, Report()))


def standard_file(game: str) -> Path:
    return format_of(game).standard_file or BUNDLED / "scenarios" / f"{game}.yaml"


@cache
def _standard(game: str) -> Data:
    """The game's standard scenario, whose values are the defaults of every other."""
    report = Report()
    data = format_of(game).shape.read(yaml_tree.parse_file(standard_file(game), report), (), report) or {}
    report.raise_errors()
    return data


def _load(chain: tuple[Path, ...], find: Finder, report: Report, content: bytes | None = None) -> Data:
    """Read the last file of a chain in which each extends the next."""
    path = chain[-1]
    root = yaml_tree.parse(str(path), read_bytes(path) if content is None else content)
    parent = None
    if (extends := _keys(root).get("extends")) and extends.text is not None:
        try:
            found = find(bare(extends), path)
        except PoultryError as error:
            cause = f"{cut_advice(extends.cut)}. Without it, " if extends.cut else ""
            raise ContentError.at(extends.place, f"{cause}{error}") from None
        if found.resolve() in (link.resolve() for link in chain):
            circle = " → ".join(link.name for link in (*chain, found))
            raise ContentError.at(extends.place, f"`extends` goes round in a circle ({circle}); name another")
        if len(chain) > MOST_EXTENDS:
            message = f"this is past the limit of {MOST_EXTENDS} levels of `extends`; merge some of the files"
            raise ContentError.at(extends.place, message)
        parent = _load((*chain, found), find, report)
    return _read(root, parent, report, printable(path.stem))


def _keys(root: Node) -> dict[str, Node]:
    return {folded(bare(key)): value for key, value in reversed(root.pairs or []) if not value.is_null}


def _read(root: Node, parent: Data | None, report: Report, usual_name: str = "Untitled") -> Data:
    report.source = root.place.source
    written = _keys(root)
    game = _game(root, parent, report)
    format_ = format_of(game)
    if "extends" in written and parent is None:
        report.error(("extends",), "`extends` must name a scenario, from a file of its own", written["extends"].place)

    replaced = [key for new, keys in format_.replaces.items() if new in written for key in keys]
    inherited = {key: value for key, value in (parent or {}).items() if key not in replaced}
    data = format_.shape.read(root, (), report, inherited) or {}
    data |= {"game": game, "name": data.get("name") or usual_name}
    data["rules"] = _standard(game)["rules"] | (data.get("rules") or {})
    format_.fill(data, _standard(game), report)
    report.drafts[report.source.name] = data
    format_.check(data, report)
    report.raise_errors()
    return {key: data[key] for key in format_.shape.fields if key in data and key != "extends"}


def _game(root: Node, parent: Data | None, report: Report) -> str:
    """Which game the file is for. A guess from its keys lets the rest be checked when it does not say."""
    ask = listed((f"`game: {game}`" for game in GAMES), "or")
    if root.pairs is None:
        raise ContentError.at(root.place, f"a scenario is keys and values, not {root}; start with {ask}")
    written = _keys(root)
    for key, kind in (("missions", "campaign"), ("stages", "march")):
        if key in written and not {"game", "extends"} & written.keys():
            raise ContentError.at(root.place, f"this is a {kind}, not a scenario; `poultry {kind}` opens it")
    said = Word(GAMES).read(written["game"], ("game",), report) if "game" in written else None
    if parent is not None:
        if said not in (None, parent["game"]):
            message = f"this extends a `{parent['game']}` scenario, so it cannot be `{said}`; remove this line"
            raise ContentError.at(written["game"].place, message)
        return str(parent["game"])
    if "game" not in written and "extends" not in written:
        report.error(("game",), f"the file does not say which game it is for; add {ask}", root.place)
    guess = said or next((game for game, format_ in all_formats().items() if written.keys() & format_.keys), None)
    if guess is None:
        report.raise_errors()
    return guess or next(iter(GAMES))


def by_any_name(files: dict[str, Path], name: str) -> Path | None:
    """The file with that id or file name, in any letter case."""
    return {key.casefold(): path for id_, path in files.items() for key in (id_, path.name)}.get(name.casefold())


class Library:
    """The scenarios that can be asked for by name: the bundled ones, and those in the folder `own`."""

    def __init__(self, own: Path | None = None) -> None:
        self.own = own

    def files(self) -> dict[str, Path]:
        """Every scenario's file by its id, the standard games first. A file whose name is taken goes by its path."""
        bundled = {path.stem: path for path in yaml_files(BUNDLED / "scenarios")}
        files = {game: standard_file(game) for game in GAMES} | bundled
        for path in yaml_files(self.own) if self.own else []:
            files[str(path) if path.stem in files else path.stem] = path
        return files

    def find(self, name: str, beside: Path | None = None) -> Path:
        """The file for an id or a path. A path counts from the folder of `beside`, if that is given."""
        files = self.files()
        if name in files:
            return files[name]
        folder = beside.parent if beside else Path()
        spellings = [name, name.replace("\\", "/"), *(name + suffix for suffix in YAML_SUFFIXES)]
        if path := next((folder / s for s in spellings if is_file(folder / s)), None):
            return path
        if path := by_any_name(files, name):
            return path
        if Path(name).suffix or "/" in name:
            raise PoultryError(f"there is no file {quoted(name)}; check the path")
        raise PoultryError(f"there is no scenario or file {quoted(name)}; {suggestion(name, files)}")

    def place_for(self, title: str, text: str) -> Path:
        """A file among the player's own whose name no scenario has, or the one that already holds this text."""
        assert self.own is not None
        stem, files = "-".join(re.findall(r"[a-z0-9]+", title.lower()))[:26].strip("-") or "map", self.files()

        def will_do(path: Path) -> bool:
            if not (by_any_name(files, path.stem) or os.path.lexists(path)):
                return True
            return is_file(path) and path.stat().st_size == len(text.encode()) and read_bytes(path) == text.encode()

        return next(filter(will_do, numbered_paths(self.own, stem)))

    def check(self, name: str) -> Checked:
        try:
            path = self.find(name)
        except PoultryError as error:
            return Checked(None, ContentError.at(Place(Source(name)), str(error)).problems, {})
        return check_file(path, self.find)

    def load(self, name: str) -> Scenario:
        return self.check(name).playable()
