"""The scenarios that can be asked for by name: the bundled ones and the player's own."""

import os
import re
from itertools import count
from pathlib import Path

from poultry_tui.content.files import read_bytes
from poultry_tui.content.folders import BUNDLED, YAML_SUFFIXES, is_file, yaml_files
from poultry_tui.content.loader import Checked, check_file, standard_file
from poultry_tui.content.problems import ContentError, Place, Source
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.scenario import Scenario
from poultry_tui.core.words import quoted, suggestion
from poultry_tui.games import GAMES


def by_any_name(files: dict[str, Path], name: str) -> Path | None:
    """The file with that id or file name, in any letter case."""
    return {key.casefold(): path for id_, path in files.items() for key in (id_, path.name)}.get(name.casefold())


class Library:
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
        for number in count(1):
            path = self.own / (f"{stem}-{number}.yaml" if number > 1 else f"{stem}.yaml")
            if not (by_any_name(files, path.stem) or os.path.lexists(path)):
                return path
            if is_file(path) and path.stat().st_size == len(text.encode()) and read_bytes(path) == text.encode():
                return path
        raise AssertionError

    def check(self, name: str) -> Checked:
        try:
            path = self.find(name)
        except PoultryError as error:
            return Checked(None, ContentError.at(Place(Source(name)), str(error)).problems, {})
        return check_file(path, self.find)

    def load(self, name: str) -> Scenario:
        return self.check(name).playable()
