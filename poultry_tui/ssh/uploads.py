"""`ssh … upload`: a player's own scenarios, themes and settings."""

import asyncio
import re
import tempfile
import unicodedata
from collections.abc import Callable
from functools import partial
from pathlib import Path

from poultry_tui.content.files import KB, MOST_BYTES, decode, write_atomically
from poultry_tui.content.folders import Folders, yaml_files
from poultry_tui.content.problems import ContentError, Problem
from poultry_tui.content.settings import read_settings
from poultry_tui.content.themes import read_theme
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.words import count, listed, quoted
from poultry_tui.match.thoughts import Think
from poultry_tui.ssh.shelf import NamedShelf, pathless
from poultry_tui.ssh.transport.session import Session
from poultry_tui.ui.paint.palette import is_colour

MAX_SETTINGS_BYTES = 8 * KB
"""Bytes of a theme or of settings, which the server itself reads at each login."""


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


def slug(name: str) -> str:
    plain = unicodedata.normalize("NFKC", re.sub(r"\.ya?ml$", "", name.lower()))
    return "-".join(re.findall(r"[^\W_]+", plain))[:32].strip("-") or "upload"


class Uploads:
    """Each method gives the warnings and a sentence for the player, or raises PoultryError."""

    def __init__(self, folders: Folders, think: Think, max_files: int) -> None:
        self.folders, self.think, self.max_files = folders, think, max_files
        self.shelf = NamedShelf(folders.scenarios)

    @property
    def files(self) -> list[Path]:
        return [*yaml_files(self.folders.scenarios), *yaml_files(self.folders.themes)]

    async def scenario(self, content: bytes, name: str | None) -> tuple[list[Problem], str]:
        checked = await self.think(partial(self.shelf.check_text, f"{slug(name or 'upload')}.yaml", content))
        title = checked.playable().name
        name = slug(name or title)
        name = f"my-{name}" if name in NamedShelf().files() else name
        if (path := self.folders.scenarios / f"{name}.yaml").exists():
            # It is checked again under its final name, since it might extend the very file that it replaces.
            (await self.think(partial(self.shelf.check_text, path.name, content))).playable()
        return checked.problems, f"{title} {self.keep(path, content)}. Open a table for it, or `play {name}`."

    def theme(self, content: bytes, name: str) -> tuple[list[Problem], str]:
        path = self.folders.themes / f"{slug(name)}.yaml"
        warnings = self._check(path.name, content, lambda draft: read_theme(draft, is_colour).problems)
        return warnings, f"The theme {self.keep(path, content)}. Choose it in Settings."

    def settings(self, content: bytes) -> tuple[list[Problem], str]:
        warnings = self._check(self.folders.settings.name, content, lambda draft: read_settings(draft)[1])
        write_atomically(self.folders.settings, content)
        return warnings, "These are now your settings and keys here."

    async def remove(self, name: str) -> tuple[list[Problem], str]:
        if not (paths := [path for path in self.files if path.stem == slug(name)]):
            raise PoultryError(f"You have no upload {quoted(name)}. {self._listing()}")
        paths[0].unlink()
        orphans = [error for checked in (await self.think(self.shelf.check_own)).values() for error in checked.errors]
        return orphans, f"{quoted(paths[0].stem)} is removed. Games that were started with it are kept."

    def _listing(self) -> str:
        return f"You have {listed(quoted(path.stem) for path in self.files)}."

    def keep(self, path: Path, content: bytes) -> str:
        if not (known := path.exists()) and len(self.files) >= self.max_files:
            advice = "Make room with `upload --remove NAME`."
            raise PoultryError(
                f"The limit is {count(self.max_files, 'upload')} for each player. {advice} {self._listing()}"
            )
        write_atomically(path, content)
        return f"{'replaces your earlier' if known else 'is uploaded as'} {quoted(path.stem)}"

    def _check(self, name: str, content: bytes, read: Callable[[Path], list[Problem]]) -> list[Problem]:
        decode(name, content, MAX_SETTINGS_BYTES)
        with tempfile.TemporaryDirectory() as folder:
            (draft := Path(folder, name)).write_bytes(content)
            problems = pathless(read(draft))
        if any(problem.severity == "error" for problem in problems):
            raise ContentError(problems)
        return problems
