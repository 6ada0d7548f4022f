"""Every scenario that one player can use on a server: the bundled ones, their uploads, the host's and the shared."""

from pathlib import Path
from typing import NamedTuple

from poultry_tui.content.loader import Checked
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.scenario import Scenario
from poultry_tui.match.thoughts import RunJob
from poultry_tui.ssh.catalogue import THE_HOST, Catalogue, Served
from poultry_tui.ssh.lobby.table import BUNDLED, HOSTS
from poultry_tui.ssh.shared_maps import BY
from poultry_tui.ssh.shelf import UploadLibrary
from poultry_tui.storage.players import Player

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
