"""Finding a scenario on a server: the bundled ones, a player's uploads, the host's own, and those that players share.

A shared map is the file `server/shared/PLAYER/ID.yaml`, which extends no other. Players name scenarios by id and never
by path, and whatever they wrote is checked in a worker process.
"""

import asyncio
from collections.abc import Mapping
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from poultry_tui.content.files import Folders, make_folder, stamp, sync_folder, yaml_files
from poultry_tui.content.loader import Checked, Library, by_any_name, check_file
from poultry_tui.content.problems import Problem, Source
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.scenario import Scenario
from poultry_tui.core.words import printable, quoted, suggestion
from poultry_tui.match.concurrency import Changes
from poultry_tui.match.jobs import RunJob
from poultry_tui.match.saves import StoreError
from poultry_tui.modes import MODES, Offer, kind_of_file
from poultry_tui.server import log
from poultry_tui.server.scheduling.cpu_quota import cancel_all, detached
from poultry_tui.server.tables.table import BUNDLED, HOSTS, UPLOAD
from poultry_tui.storage.players import Player, PlayerStore
from poultry_tui.tui.lines import clipped

BY = "@"
"""Between a shared map's name and its sharer's. No upload or bundled scenario has one in its id."""
HOST = "host"
"""What follows the `@` in the long id of a scenario of the host's."""
TAKEN_DOWN = ".down"
THE_HOST = "the host"
"""The author of a scenario of the host's that names none."""
POLL_SECONDS = 3
WAIT_SECONDS = 3
"""The longest that a player waits for changed files to be checked. The rest appear as they are ready."""
OWN, SHARED = "own", "shared"
"""With BUNDLED and HOSTS, the values of `Listing.source`."""


def owner_of(path: Path) -> int:
    return int(path.parent.name)


class SharedMaps:
    """The files are all the state, so the host's commands work whether or not the server runs."""

    def __init__(self, folders: Folders) -> None:
        self._folder = folders.server / "shared"

    def folder_of(self, player: int) -> Path:
        return self._folder / str(player)

    def files(self) -> dict[str, Path]:
        return {path.stem: path for folder in self._folders() for path in yaml_files(folder)}

    def taken_down(self) -> dict[str, Path]:
        return {path.stem: path for folder in self._folders() for path in sorted(folder.glob(f"*{TAKEN_DOWN}"))}

    def _folders(self) -> list[Path]:
        return [folder for folder in sorted(self._folder.glob("*")) if folder.name.isdecimal()]

    def count_of(self, player: int) -> int:
        return len(yaml_files(self.folder_of(player)))

    def copy_of(self, player: int, upload: str) -> Path | None:
        """The shared copy of an upload, even if taken down. Its id has the player's name as of the first sharing."""
        paths = [*self.files().values(), *self.taken_down().values()]
        return next((path for path in paths if owner_of(path) == player and path.stem.partition(BY)[0] == upload), None)

    def new_file(self, player: int, upload: str, sharer: str) -> Path:
        taken, number = {*self.files(), *self.taken_down(), f"{upload}{BY}{HOST}"}, 1
        id_ = f"{upload}{BY}{sharer}"
        while id_ in taken:
            number += 1
            id_ = f"{upload}{BY}{sharer}-{number}"
        return self.folder_of(player) / f"{id_}.yaml"

    def hand_over(self, player: int, heir: int) -> None:
        """Move a player's shared maps when their account is merged into another. The maps keep their ids."""
        for path in sorted(self.folder_of(player).glob("*")):
            make_folder(self.folder_of(heir))
            path.replace(self.folder_of(heir) / path.name)
            sync_folder(self.folder_of(heir))

    def take_down(self, id_: str, down: bool = True) -> None:
        """The file is kept under another suffix, which stops the player from simply sharing it again."""
        files = self.files() if down else self.taken_down()
        if id_ not in files:
            advice = suggestion(id_, files) if files else "there is none"
            raise PoultryError(f"{quoted(id_)} is not a map that is {'shared' if down else 'taken down'}; {advice}")
        try:
            files[id_].replace(files[id_].with_suffix(TAKEN_DOWN if down else ".yaml"))
            sync_folder(files[id_].parent)
        except OSError as error:
            raise PoultryError(printable(f"Cannot rename {files[id_]}: {error.strerror}.")) from None


class Served(NamedTuple):
    path: Path
    scenario: Scenario
    credited: Scenario
    """As it is played, with an author that is always there and cannot be forged."""
    owner: int | None
    """None for the host's."""
    sharer: str


def signed(scenario: Scenario, author: str) -> Scenario:
    """With this author, unless it names one."""
    return scenario if scenario.author else Scenario(scenario.data | {"author": author})


def _credited(scenario: Scenario, sharer: str) -> Scenario:
    """Anyone can write any `author`, so the sharer is named beside it."""
    if not sharer or scenario.author in ("", sharer):
        return signed(scenario, sharer or THE_HOST)
    return Scenario(scenario.data | {"author": f"{clipped(scenario.author, 14)} via {sharer}"})


def _load(host_folder: Path, path: Path) -> Scenario | Offer:
    if path.parent == host_folder and (kind := kind_of_file(path)) and MODES[kind].offer:
        offer: Offer = MODES[kind].load("offer")(path, Library(host_folder))
        return offer
    checked = check_file(path, Library(host_folder).find)
    if checked.scenario is None:
        raise PoultryError(checked.errors[0].headline)
    return checked.scenario


class Catalogue:
    """The host's scenarios and the shared maps. It polls their files, and checks each change once for all players."""

    def __init__(self, folders: Folders, run_job: RunJob, players: PlayerStore) -> None:
        self.host_folder, self.shared = folders.scenarios, SharedMaps(folders)
        self.served: dict[str, Served] = {}
        """By long id: `map@ann`, or `map@host`."""
        self.offers: dict[str, Offer] = {}
        """The host's campaigns, by the same."""
        self.changes = Changes()
        self._run_job, self._players = run_job, players
        self._stamps: dict[str, object] = {}
        self._checking: asyncio.Task[None] | None = None
        self._polling = asyncio.create_task(self._poll())

    async def close(self) -> None:
        await cancel_all(filter(None, (self._polling, self._checking)))

    async def refresh(self) -> None:
        if not self._checking or self._checking.done():
            self._checking = detached(self._check_changes())
        await asyncio.wait([self._checking], timeout=WAIT_SECONDS)

    async def _poll(self) -> None:
        while True:
            await self.refresh()
            await asyncio.sleep(POLL_SECONDS)

    def _files(self) -> dict[str, tuple[Path, object]]:
        """Each file, with a stamp. The host's share one, since they may extend one another."""
        own, files = yaml_files(self.host_folder), {}
        stamps: object = [stamp(path) for path in own]
        for path in own:
            name = path.name if f"{path.stem}{BY}{HOST}" in files else path.stem  # both a.yaml and a.yml
            files[f"{name}{BY}{HOST}"] = path, stamps
        return files | {id_: (path, stamp(path)) for id_, path in self.shared.files().items()}

    async def _check_changes(self) -> None:
        while True:  # until the files stand still, since they may change while others are checked
            files = self._files()
            for id_ in self._stamps.keys() - files.keys():
                del self._stamps[id_]
                self.offers.pop(id_, None)
                self.served.pop(id_, None)
                self.changes.tell()
            if not (changed := [id_ for id_, (_, stamped) in files.items() if self._stamps.get(id_, "") != stamped]):
                return
            try:
                names = {player.id: player.name for player, _ in self._players.everyone()}
            except StoreError:  # which is logged; the next look tries again
                return
            for id_ in changed:
                path, self._stamps[id_] = files[id_]
                await self._check(id_, path, names)

    async def _check(self, id_: str, path: Path, names: dict[int, str]) -> None:
        owner = None if path.parent == self.host_folder else owner_of(path)
        try:
            loaded = await self._run_job(partial(_load, self.host_folder, path))
            if isinstance(loaded, Offer):
                self._offer(id_, loaded)
            else:
                sharer = "" if owner is None else names.get(owner, "a player")
                self.served[id_] = Served(path, loaded, _credited(loaded, sharer), owner, sharer)
                self.offers.pop(id_, None)
        except PoultryError as error:
            self.served.pop(id_, None)
            self.offers.pop(id_, None)
            log(f"{path.name} is not served: {str(error).splitlines()[0]}")
        self.changes.tell()

    def _offer(self, id_: str, offer: Offer) -> None:
        for other, earlier in self.offers.items():
            if other != id_ and (earlier.mode, earlier.key) == (offer.mode, offer.key):
                raise PoultryError(f"it would share its stars with {quoted(other.rpartition(BY)[0])}; give it an `id`")
        self.offers[id_] = offer
        self.served.pop(id_, None)


def pathless(problems: list[Problem]) -> list[Problem]:
    """With each file's name alone: where the server keeps things is the host's business."""
    return [
        problem._replace(place=problem.place._replace(source=Source(Path(source.name).name, source.lines)))
        for problem in problems
        for source in [problem.place.source]
    ]


@cache
def bundled_ids() -> list[str]:
    return list(Library().files())


@cache
def check_bundled(id_: str) -> Checked:
    return Library().check(id_)


def _local_files(own: Path) -> dict[str, Path]:
    """The bundled and the uploaded. An upload whose id a later release gives to a bundled one goes by its file name."""
    return {id_ if id_ == path.stem else path.name: path for id_, path in Library(own).files().items()}


def _find(files: dict[str, Path], name: str) -> Path:
    if path := files.get(name) or by_any_name(files, name):
        return path
    if "/" in name or "\\" in name:
        raise PoultryError(f"{quoted(name)} is a path; on a server, name a scenario that `maps` lists")
    raise PoultryError(f"there is no scenario {quoted(name)}; {suggestion(name, files)}")


def check_upload(
    path: Path, content: bytes | None = None, served: Mapping[str, Path] = {}, host_folder: Path | None = None
) -> tuple[Checked, bool]:
    """Check an upload, or `content` as if it were that file. Also gives whether it extends one of `served`."""
    extends_served = False

    def find(wanted: str, beside: Path) -> Path:
        nonlocal extends_served
        if beside.parent != path.parent:
            return Library(host_folder).find(wanted, beside)
        extends_served |= wanted in served
        try:
            return served.get(wanted) or _find(_local_files(path.parent), wanted)
        except PoultryError as error:
            advice = "If it is a file on your computer, upload what `poultry show` makes of this one"
            raise PoultryError(f"{str(error).rstrip('.')}{'' if str(error).endswith('?') else '.'} {advice}") from None

    scenario, problems, _ = check_file(path, find, content)
    # Warnings about another's file would quote its comments, which are not served.
    shown = [p for p in problems if p.severity == "error" or Path(p.place.source.name).parent == path.parent]
    return Checked(scenario, pathless(shown), {}), extends_served


def check_uploads(own: Path) -> dict[str, Checked]:
    return {id_: check_upload(path)[0] for id_, path in _local_files(own).items() if path.parent == own}


class Listing(NamedTuple):
    id: str
    source: str
    scenario: Scenario | None
    """As it was written. None for an upload that no longer loads."""
    author: str
    shared_by: str = ""
    shared_as: str = ""
    """The id under which everyone else has it."""

    @property
    def origin(self) -> str:
        if self.source == OWN:
            return f"yours, shared as {self.shared_as}" if self.shared_as else "yours"
        return f"shared by {self.shared_by}" if self.source == SHARED else self.source.replace("host", "the host's")


class PlayerLibrary(Library):
    """A short id means the bundled scenario, else the player's own, else the host's. `map@ann` is unambiguous."""

    own: Path

    def __init__(self, own: Path, catalogue: Catalogue, player: Player) -> None:
        super().__init__(own)
        self.catalogue, self.player = catalogue, player
        self.checked: dict[str, Checked] = {}
        """The player's uploads by id, as `check_uploads` last found them."""

    def served(self) -> dict[str, Served]:
        """By the id that this player sees. What they share themselves is listed as their upload."""
        taken, found = set(_local_files(self.own)), {}
        for id_, served in sorted(self.catalogue.served.items(), key=lambda item: (item[1].owner is not None, item[0])):
            short = id_.rpartition(BY)[0]
            if served.owner is None:
                found[id_ if short in taken or BY in short else short] = served
            elif served.owner != self.player.id or short not in taken:
                found[id_] = served
        return found

    def files(self) -> dict[str, Path]:
        return _local_files(self.own) | {id_: served.path for id_, served in self.served().items()}

    def find(self, name: str, beside: Path | None = None) -> Path:
        """A shared map also answers to its name alone, while no other scenario has that."""
        served = self.catalogue.served
        if name in served:
            return served[name].path
        try:
            return _find(self.files(), name)
        except PoultryError:
            if len(alike := [id_ for id_ in served if id_.rpartition(BY)[0] == name]) == 1:
                return served[alike[0]].path
            raise

    def check(self, name: str) -> Checked:
        if name in self.checked:
            return self.checked[name]
        if name in bundled_ids():
            return check_bundled(name)
        try:
            path = self.find(name)
        except PoultryError:
            return super().check(name)
        if served := next((served for served in self.catalogue.served.values() if served.path == path), None):
            return Checked(served.credited, [], {})
        return check_upload(path)[0] if path.parent == self.own else super().check(name)

    def listing(self) -> list[Listing]:
        me, entries = self.player, []
        mine = {id_.rpartition(BY)[0]: id_ for id_, served in self.catalogue.served.items() if served.owner == me.id}
        for id_, path in _local_files(self.own).items():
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
        return BUNDLED if name in bundled_ids() else OWN if name in _local_files(self.own) else ""

    def table_source(self, name: str) -> str:
        """At a table, a player's own map and a shared one are alike."""
        return source if (source := self.source_of(name)) in (BUNDLED, HOSTS) else UPLOAD

    def entry(self, name: str) -> Listing:
        path = self.find(name)
        id_ = next((id_ for id_, other in self.files().items() if other == path), path.stem.rpartition(BY)[0])
        return next(entry for entry in self.listing() if entry.id == id_)
