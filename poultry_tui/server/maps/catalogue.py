"""What a server offers to everyone besides the bundled scenarios: the host's own, and those that players share."""

import asyncio
from contextvars import Context
from functools import partial
from pathlib import Path
from typing import NamedTuple

from poultry_tui.content.files import Folders, make_folder, stamp, sync_folder, yaml_files
from poultry_tui.content.loader import Library, check_file
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.scenario import Scenario
from poultry_tui.core.words import printable, quoted, suggestion
from poultry_tui.match.concurrency import Changes
from poultry_tui.match.jobs import RunJob
from poultry_tui.match.saves import StoreError
from poultry_tui.server import log
from poultry_tui.storage.players import PlayerStore
from poultry_tui.tui.lines import clipped

# JOINED: The files of the maps that players share: `server/shared/PLAYER/ID.yaml`, each of which needs no other.
BY = "@"
"""Between a shared map's name and its sharer's. No upload or bundled scenario has one in its id."""
HOST = "host"
"""What follows the `@` in the long id of a scenario of the host's."""
TAKEN_DOWN = ".down"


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
        """Its id keeps the name that the player had when they first shared it."""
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
        """When two accounts become one. The maps keep their ids."""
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


THE_HOST = "the host"
"""The author of a scenario of the host's that names none."""
POLL_SECONDS = 3
WAIT_SECONDS = 3
"""The longest that a player waits for changed files to be checked. The rest appear as they are ready."""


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


def _load(host_folder: Path, path: Path) -> Scenario:
    checked = check_file(path, Library(host_folder).find)
    if checked.scenario is None:
        raise PoultryError(checked.errors[0].headline)
    return checked.scenario


class Catalogue:
    """Follows the files, checks each change once in a worker process, and holds the result for all players."""

    def __init__(self, folders: Folders, run_job: RunJob, players: PlayerStore) -> None:
        self.host_folder, self.shared = folders.scenarios, SharedMaps(folders)
        self.served: dict[str, Served] = {}
        """By long id: `map@ann`, or `map@host`."""
        self.changes = Changes()
        self._run_job, self._players = run_job, players
        self._stamps: dict[str, object] = {}
        self._checking: asyncio.Task[None] | None = None
        self._polling = asyncio.create_task(self._poll())

    async def close(self) -> None:
        tasks = [task for task in (self._polling, self._checking) if task]
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)

    async def refresh(self) -> None:
        if not self._checking or self._checking.done():
            # The task gets a context of its own, or it would keep alive the app of whoever happened to start it.
            self._checking = asyncio.create_task(self._check_changes(), context=Context())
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
            scenario = await self._run_job(partial(_load, self.host_folder, path))
            sharer = "" if owner is None else names.get(owner, "a player")
            self.served[id_] = Served(path, scenario, _credited(scenario, sharer), owner, sharer)
        except PoultryError as error:
            self.served.pop(id_, None)
            log(f"{path.name} is not served: {error}")
        self.changes.tell()
