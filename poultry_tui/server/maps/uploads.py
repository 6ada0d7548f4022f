"""A player's own scenarios, themes and settings: uploading, sharing and removing them.

The same name always gives the same id, and so replaces an earlier upload. A different name never does.
"""

import asyncio
import hashlib
import re
import tempfile
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import groupby
from pathlib import Path

from poultry_tui.content.export import flatten
from poultry_tui.content.files import KB, MOST_BYTES, Folders, decode, sync_folder, write_atomically, yaml_files
from poultry_tui.content.loader import Checked, name_in
from poultry_tui.content.problems import ContentError, Problem
from poultry_tui.content.settings import read_settings
from poultry_tui.content.themes import read_theme
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.scenario import Scenario
from poultry_tui.core.words import count, listed, quoted
from poultry_tui.match.jobs import RunJob
from poultry_tui.server import log
from poultry_tui.server.accounts.accounts import GUEST_MARK
from poultry_tui.server.limits import Limits
from poultry_tui.server.maps.library import (
    BY,
    OWN,
    TAKEN_DOWN,
    PlayerLibrary,
    bundled_ids,
    check_upload,
    check_uploads,
    pathless,
    signed,
)
from poultry_tui.server.ssh.session import Session
from poultry_tui.server.tables.table import BUNDLED
from poultry_tui.tui.palette import is_colour

MAX_ID = 32
MAX_SETTINGS_BYTES = 8 * KB
"""Bytes of a theme or of settings, which the server itself reads at each login."""
STANDARD_INPUT = "upload"
"""What a file is called in its problems, before it has a name."""


def _folded(name: str) -> str:
    """Names that differ only in letter case, or in what is between their words, are the same."""
    plain = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).lower())
    return "-".join(re.findall(r"[^\s_-]+", plain))


def slug(name: str) -> str:
    """The name's letters and digits, as far as they fit in an id. Empty if it has none."""
    runs = groupby(_folded(name), lambda char: unicodedata.category(char)[0] in "LMN")
    return "-".join("".join(run) for is_word, run in runs if is_word)[:MAX_ID].strip("-")


def _unique_id(name: str) -> str:
    digest = hashlib.sha256(_folded(name).encode(errors="replace")).hexdigest()[:6]
    return f"{slug(name)[: MAX_ID - 7].strip('-') or 'map'}-{digest}"


def with_id(paths: Iterable[Path], id_: str) -> Path | None:
    """The file with that id or file name: exactly, or else in another letter case."""
    paths = list(paths)
    exact = (path for path in paths if id_ in (path.stem, path.name))
    alike = (path for path in paths if id_.lower() in (path.stem.lower(), path.name.lower()))
    return next(exact, None) or next(alike, None)


def path_for(name: str, folder: Path, taken: Iterable[str] = (), is_title: bool = False) -> Path:
    """Where the upload of that name goes. An id in `taken` is another's, and gets `my-` before it.

    A title, which is in the file, gets its `slug` while no other name has that. A name from the command line is not
    stored, so it gets its slug only if that spells it out. Otherwise a hash of the name is added.
    """
    files = yaml_files(folder)
    if not is_title and (named := with_id(files, name)):
        return named
    name = name if is_title else re.sub(r"\.ya?ml$", "", name, flags=re.IGNORECASE)
    plain, unique = slug(name), _unique_id(name)
    if found := with_id(files, unique):
        return found
    id_ = f"my-{plain}" if plain in set(taken) else plain
    holder = with_id(files, id_)
    title = name_in(holder) if holder else name
    if is_title:
        is_free = _folded(title) == _folded(name)
    else:
        # The file with this id may have got it from a title that is spelt otherwise.
        is_free = plain == _folded(name) and (_folded(title) == plain or slug(title) != plain)
    return (holder or folder / f"{id_}.yaml") if plain and is_free else folder / f"{unique}.yaml"


class _Receiver:
    def __init__(self, session: Session) -> None:
        self.content, self.done, self._session = bytearray(), asyncio.Event(), session

    def on_input(self, data: bytes) -> None:
        self.content += data
        if len(self.content) > MOST_BYTES:
            self._session.channel.pause_reading()
        if not data or len(self.content) > MOST_BYTES:
            self.done.set()

    def on_terminal_change(self) -> None:
        pass


async def receive(session: Session, seconds: float) -> bytes:
    """The session's input. Reading stops just past the size limit, so that a larger file is refused at once."""
    session.listen(receiver := _Receiver(session))
    try:
        async with asyncio.timeout(seconds):
            await receiver.done.wait()
    except TimeoutError:
        raise PoultryError(f"No whole file came in {seconds:g} s. Send one like this: upload < my-map.yaml") from None
    if session.channel.is_closing():
        raise PoultryError("The connection was lost before the whole file came.")
    return bytes(receiver.content)


@contextmanager
def storing() -> Iterator[None]:
    """The host's log gets the cause of a failure, since that names the host's paths."""
    try:
        yield
    except (OSError, PoultryError) as error:
        log(f"an upload cannot be stored: {error}")
        raise PoultryError("The server cannot store that now. Tell its host, whose log has the cause.") from None


def _write(path: Path, content: bytes) -> None:
    with storing():
        write_atomically(path, content)


def uploads_in(folders: Folders) -> list[Path]:
    return [*yaml_files(folders.scenarios), *yaml_files(folders.themes)]


class Uploads:
    """Each method gives a sentence for the player, after any warnings, or raises PoultryError."""

    def __init__(self, folders: Folders, library: PlayerLibrary, run_job: RunJob, limits: Limits) -> None:
        self.folders, self.library, self.run_job, self.limits = folders, library, run_job, limits
        self.player, self.shared = library.player, library.catalogue.shared

    @property
    def files(self) -> list[Path]:
        return uploads_in(self.folders)

    async def refresh(self) -> None:
        """Bring the library up to date with the files."""
        own = self.folders.scenarios
        self.library.checked = await self.run_job(partial(check_uploads, own)) if yaml_files(own) else {}
        await self.library.catalogue.refresh()

    async def scenario(self, content: bytes, name: str | None, will_share: bool) -> tuple[list[Problem], str, str]:
        """Also gives its id. Two must not run at once for a player, or both could choose the same free id."""
        await self.library.catalogue.refresh()
        checked, _ = await self._check_scenario(f"{slug(name or '') or STANDARD_INPUT}.yaml", content)
        title = checked.playable().name
        if name or title != STANDARD_INPUT:
            path = await self._place(name or title, is_title=not name)
        else:  # with no name, it is called after its player, and replaces nothing
            path = self.library.place_for(f"{self.player.name[:20]} map", decode(title, content))
        # It is checked again under its final name, which it may take as its title, or name in `extends`.
        final, extends_served = await self._check_scenario(path.name, content)
        if final.playable().name == STANDARD_INPUT and not name:  # the file does call itself that
            path = await self._place(STANDARD_INPUT, is_title=True)
        scenario = final.playable()
        if extends_served:  # what it extends may change or go
            content = await self._as_one_file(scenario)
        outcome = f"{scenario.name} {self.keep(path, content)}. Open a table for it, or `play {path.stem}`."
        if not will_share and (copy := self.shared.copy_of(self.player.id, path.stem)) and copy.suffix != TAKEN_DOWN:
            outcome += f" Others have the earlier one until you `share {path.stem}`."
        return checked.problems, outcome, path.stem

    async def _check_scenario(self, name: str, content: bytes) -> tuple[Checked, bool]:
        catalogue = self.library.catalogue
        served = {id_: one.path for id_, one in (catalogue.served | self.library.served()).items()}
        path = self.folders.scenarios / name
        return await self.run_job(partial(check_upload, path, content, served, catalogue.host_folder))

    async def _place(self, name: str, is_title: bool) -> Path:
        taken = [*bundled_ids(), *self.library.served()]
        return await self.run_job(partial(path_for, name, self.folders.scenarios, taken, is_title))

    async def _named(self, name: str) -> Path | None:
        """By the id that we print, or by the name that it was uploaded under."""
        paths = [with_id(self.files, name)]
        if not paths[0]:
            paths = [await self._place(name, True), await self._place(name, False), path_for(name, self.folders.themes)]
        return next((path for path in paths if path in self.files), None)

    async def _as_one_file(self, scenario: Scenario) -> bytes:
        if len(content := (await self.run_job(partial(flatten, scenario))).encode()) > MOST_BYTES:
            raise PoultryError(f"As one file it is larger than the limit of {MOST_BYTES // KB} KB.")
        return content

    async def text_of(self, name: str) -> str:
        """The scenario as one file that needs no other. Another player's has their name in it."""
        entry = self.library.entry(name)
        return await self.run_job(partial(flatten, entry.scenario or self.library.load(entry.id)))

    async def keep_copy(self, name: str) -> str:
        if (entry := self.library.entry(name)).source in (BUNDLED, OWN):
            raise PoultryError(
                f"{quoted(entry.id)} is {'bundled' if entry.source == BUNDLED else 'yours'}, so you have it already."
            )
        text = await self.text_of(name)
        path = self.library.place_for(entry.id.replace(BY, " by ") if entry.shared_by else f"my {entry.id}", text)
        self.keep(path, text.encode())
        return f"Your copy is {quoted(path.stem)}. It stays as it is, whatever becomes of the original."

    async def share(self, name: str) -> str:
        if (entry := self.library.entry(name)).source != OWN:
            raise PoultryError(f"You can share only your own uploads. {self._listing()}")
        upload, scenario = self.library.find(entry.id).stem, self.library.load(entry.id)
        content, player = await self._as_one_file(signed(scenario, self.player.name)), self.player
        if (path := self.shared.copy_of(player.id, upload)) is None:
            if self.shared.count_of(player.id) >= self.limits.shared_each:
                most = count(self.limits.shared_each, "shared map")
                raise PoultryError(
                    f"It is not shared. The limit is {most} for each player. Make room with `unshare MAP`."
                )
            if (total := len(self.shared.files())) >= self.limits.shared_maps:
                raise PoultryError(f"It is not shared. This server has {count(total, 'shared map')}, the most allowed.")
            path = self.shared.new_file(player.id, upload, GUEST_MARK * player.guest + (slug(player.name) or "player"))
        elif path.suffix == TAKEN_DOWN:
            raise PoultryError(f"The host has taken {quoted(path.stem)} down.")
        _write(path, content)
        await self.library.catalogue.refresh()
        return f"Everyone here can now play it, as `{path.stem}`."

    async def unshare(self, name: str) -> str:
        upload = name.partition(BY)[0]
        if BY not in name and (path := await self._named(name)):
            upload = path.stem
        copy = self.shared.copy_of(self.player.id, upload)
        if not copy or (BY in name and name != copy.stem) or not await self._withdraw(upload):
            raise PoultryError(f"You share no map {quoted(name)}. `maps` marks those that you do.")
        return f"{quoted(name)} is no longer shared. Games with it go on, and copies that others kept are theirs."

    async def _withdraw(self, upload: str) -> bool:
        if not (path := self.shared.copy_of(self.player.id, upload)) or path.suffix == TAKEN_DOWN:
            return False
        with storing():
            path.unlink(missing_ok=True)
            sync_folder(path.parent)
        await self.library.catalogue.refresh()
        return True

    def theme(self, content: bytes, name: str) -> tuple[list[Problem], str]:
        path = path_for(name or "mine", self.folders.themes)
        warnings = self._check(path.name, content, lambda draft: read_theme(draft, is_colour).problems)
        return warnings, f"The theme {self.keep(path, content)}. Choose it in Settings."

    def settings(self, content: bytes) -> tuple[list[Problem], str]:
        warnings = self._check(self.folders.settings.name, content, lambda draft: read_settings(draft)[1])
        _write(self.folders.settings, content)
        return warnings, "These are now your settings and keys here."

    async def remove(self, name: str) -> tuple[list[Problem], str]:
        if not (path := await self._named(name)):
            raise PoultryError(f"You have no upload {quoted(name)}. {self._listing()}")
        with storing():
            path.unlink()
            sync_folder(path.parent)
        unshared = ", and no longer shared" if await self._withdraw(path.stem) else ""
        await self.refresh()
        orphans = [error for checked in self.library.checked.values() for error in checked.errors]
        return orphans, f"{quoted(path.stem)} is removed{unshared}. Games that were started with it are kept."

    def _listing(self) -> str:
        return f"You have {listed(quoted(path.stem) for path in self.files)}."

    def keep(self, path: Path, content: bytes) -> str:
        if not (known := path.exists()) and len(self.files) >= self.limits.uploads:
            advice = "Make room with `upload --remove NAME`."
            raise PoultryError(
                f"The limit is {count(self.limits.uploads, 'upload')} for each player. {advice} {self._listing()}"
            )
        _write(path, content)
        return f"{'replaces your earlier' if known else 'is uploaded as'} {quoted(path.stem)}"

    def _check(self, name: str, content: bytes, read: Callable[[Path], list[Problem]]) -> list[Problem]:
        decode(name, content, MAX_SETTINGS_BYTES)
        with storing(), tempfile.TemporaryDirectory() as folder:
            (draft := Path(folder, name)).write_bytes(content)
            problems = pathless(read(draft))
        if any(problem.severity == "error" for problem in problems):
            raise ContentError(problems)
        return problems
