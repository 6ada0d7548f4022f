"""Every scenario that one player can use on a server: the bundled ones, their uploads, the host's and the shared."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

from poultry_tui.content.files import yaml_files
from poultry_tui.content.loader import Checked, Library, by_any_name, check_file
from poultry_tui.content.problems import Problem, Source
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.scenario import Data, Scenario
from poultry_tui.core.words import printable, quoted, suggestion
from poultry_tui.games import seats_of
from poultry_tui.match.jobs import RunJob
from poultry_tui.server.maps.catalogue import BY, THE_HOST, Catalogue, Served
from poultry_tui.server.tables.table import BUNDLED, HOSTS
from poultry_tui.storage.players import Player
from poultry_tui.tui.lines import clipped, padded, width_of


# JOINED: A player's scenarios on a server: by name only, and checked in a worker process.
def pathless(problems: list[Problem]) -> list[Problem]:
    """With each file's name alone: where the server keeps things is the host's business."""
    return [
        problem._replace(place=problem.place._replace(source=Source(Path(source.name).name, source.lines)))
        for problem in problems
        for source in [problem.place.source]
    ]


class UploadLibrary(Library):
    def __init__(self, own: Path | None = None) -> None:
        super().__init__(own)
        self.checked: dict[str, Checked] = {}
        """The result of `check_own`, which a worker process runs."""

    @staticmethod
    @cache
    def bundled_names() -> list[str]:
        return list(Library().files())

    @property
    def has_own(self) -> bool:
        return bool(self.own and yaml_files(self.own))

    def files(self) -> dict[str, Path]:
        """An upload whose name a later release gives to a bundled scenario goes by its file's name."""
        return {name if name == path.stem else path.name: path for name, path in super().files().items()}

    def find(self, name: str, beside: Path | None = None) -> Path:
        files = self.files()
        if path := files.get(name) or by_any_name(files, name):
            return path
        if "/" in name or "\\" in name:
            raise PoultryError(f"{quoted(name)} is a path; on a server, name a scenario that `maps` lists")
        raise PoultryError(f"there is no scenario {quoted(name)}; {suggestion(name, files)}")

    def check(self, name: str) -> Checked:
        if name in self.checked:
            return self.checked[name]
        return _bundled(name) if name in self.bundled_names() else super().check(name)

    def check_text(self, name: str, content: bytes | None = None) -> Checked:
        """Check the upload with this file name, or `content` as if it were that file."""
        assert self.own is not None
        scenario, problems, _ = check_file(self.own / name, self.find, content)
        return Checked(scenario, pathless(problems), {})

    def check_upload(self, name: str, content: bytes, served: dict[str, Path], host: Path) -> tuple[Checked, bool]:
        """As `check_text`, but it may extend one of the `served` files. Also gives whether it does."""
        assert self.own is not None
        borrows = False

        def find(wanted: str, beside: Path) -> Path:
            nonlocal borrows
            if beside.parent != self.own:
                return Library(host).find(wanted, beside)
            borrows |= wanted in served
            return served.get(wanted) or self.find(wanted)

        scenario, problems, _ = check_file(self.own / name, find, content)
        # Warnings about another's file would quote its comments, which are not served.
        shown = [p for p in problems if p.severity == "error" or Path(p.place.source.name).parent == self.own]
        return Checked(scenario, pathless(shown), {}), borrows

    def check_own(self) -> dict[str, Checked]:
        return {id_: self.check_text(path.name) for id_, path in self.files().items() if path.parent == self.own}


@cache
def _bundled(name: str) -> Checked:
    return Library().check(name)


OWN, SHARED = "own", "shared"


class Listing(NamedTuple):
    id: str
    source: str
    scenario: Scenario | None
    """As it was written. None for an upload that no longer loads."""
    author: str
    shared_by: str = ""
    shared_as: str = ""
    """The id under which everyone else has it."""


class PlayerLibrary(UploadLibrary):
    """A short id means the bundled scenario, else the player's own, else the host's. A long one has one meaning."""

    def __init__(self, own: Path, catalogue: Catalogue, player: Player) -> None:
        super().__init__(own)
        self.catalogue, self.player = catalogue, player

    async def refresh(self, run_job: RunJob) -> None:
        self.checked = await run_job(UploadLibrary(self.own).check_own) if self.has_own else {}
        await self.catalogue.refresh()

    def served(self) -> dict[str, Served]:
        """By the id that this player sees. What they share themselves is listed as their upload."""
        taken, found = set(super().files()), {}
        for id_, served in sorted(self.catalogue.served.items(), key=lambda item: (item[1].owner is not None, item[0])):
            short = id_.rpartition(BY)[0]
            if served.owner is None:
                found[id_ if short in taken or BY in short else short] = served
            elif served.owner != self.player.id or short not in taken:
                found[id_] = served
        return found

    def files(self) -> dict[str, Path]:
        return super().files() | {id_: served.path for id_, served in self.served().items()}

    def find(self, name: str, beside: Path | None = None) -> Path:
        """A shared map also answers to its name alone, while no other scenario has that."""
        served = self.catalogue.served
        if name in served:
            return served[name].path
        try:
            return super().find(name)
        except PoultryError:
            if len(alike := [id_ for id_ in served if id_.rpartition(BY)[0] == name]) == 1:
                return served[alike[0]].path
            raise

    def check(self, name: str) -> Checked:
        if served := self.catalogue.served.get(name):
            return Checked(served.credited, [], {})
        if name in self.checked or name in UploadLibrary.bundled_names():
            return super().check(name)
        try:
            path = self.find(name)
        except PoultryError:
            return super().check(name)
        if served := next((served for served in self.catalogue.served.values() if served.path == path), None):
            return Checked(served.credited, [], {})
        return self.check_text(path.name) if path.parent == self.own else super().check(name)

    def check_text(self, name: str, content: bytes | None = None) -> Checked:
        return UploadLibrary(self.own).check_text(name, content)

    def listing(self) -> list[Listing]:
        me, entries = self.player, []
        mine = {id_.rpartition(BY)[0]: id_ for id_, served in self.catalogue.served.items() if served.owner == me.id}
        for id_, path in super().files().items():
            scenario, shared_as = self.check(id_).scenario, mine.get(path.stem, "")
            author = scenario.author if scenario else ""
            if path.parent == self.own:
                entries.append(Listing(id_, OWN, scenario, author or me.name, me.name if shared_as else "", shared_as))
            else:
                entries.append(Listing(id_, BUNDLED, scenario, author))
        for id_, (_, scenario, _, owner, sharer) in self.served().items():
            author = scenario.author or sharer or THE_HOST
            source, shared_as = (HOSTS, "") if owner is None else (SHARED, id_)
            entries.append(Listing(id_, source, scenario, author, sharer, shared_as))
        return entries

    def source_of(self, name: str) -> str:
        """Empty if there is no such scenario."""
        if served := self.served().get(name) or self.catalogue.served.get(name):
            return HOSTS if served.owner is None else SHARED
        return BUNDLED if name in UploadLibrary.bundled_names() else OWN if name in super().files() else ""

    def entry(self, name: str) -> Listing:
        path = self.find(name)
        id_ = next((id_ for id_, other in self.files().items() if other == path), path.stem.rpartition(BY)[0])
        return next(entry for entry in self.listing() if entry.id == id_)


# JOINED: What `ssh … maps` prints.
def origin(entry: Listing) -> str:
    if entry.source == OWN:
        return f"yours, shared as {entry.shared_as}" if entry.shared_as else "yours"
    return f"shared by {entry.shared_by}" if entry.source == SHARED else entry.source.replace("host", "the host's")


def as_json(entries: list[Listing]) -> str:
    return json.dumps([_fields(entry) for entry in entries], indent=2)


def _fields(entry: Listing) -> Data:
    fields: Data = {"id": entry.id, "name": entry.id, "author": entry.author, "game": None, "source": entry.source}
    fields |= {"shared_by": entry.shared_by or None, "shared_as": entry.shared_as or None, "ok": bool(entry.scenario)}
    if scenario := entry.scenario:
        seats = seats_of(scenario)
        fields |= {"name": scenario.name, "game": scenario.game, "description": scenario.description}
        fields["players"] = {"min": seats[0], "max": seats[-1]}
    return fields


def as_table(entries: list[Listing]) -> str:
    rows = [("id", "name", "game", "author", "from")]
    for entry in entries:
        name, game = (entry.scenario.name, entry.scenario.game) if entry.scenario else ("(broken)", "")
        rows.append((entry.id, clipped(name, 50), game, clipped(entry.author, 20), origin(entry)))
    widths = [max(map(width_of, column)) for column in zip(*rows, strict=True)]
    return "\n".join(printable("  ".join(map(padded, row, widths)).rstrip()) for row in rows)
