"""A scenario file while it is being edited: its text, its history, and what is on disk."""

import os
from pathlib import Path

from poultry_tui.content.files import decode, read_bytes, write_atomically
from poultry_tui.content.folders import is_file
from poultry_tui.content.formats.base import all_formats
from poultry_tui.content.loader import check_file
from poultry_tui.content.shelf import Library
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.scenario import Scenario
from poultry_tui.core.words import printable

BLANK = next(format_.blank for format_ in all_formats().values() if format_.blank)
"""What a new file starts as: the empty scenario of the first game that has one."""


class Draft:
    def __init__(self, path: Path, library: Library, start: str = BLANK) -> None:
        """`start` is the text to begin with if the file is not there yet."""
        self.path, self.library = path, library
        self.saved = self.on_disk()
        """The text that the file had when it was last read or written here; None if there was no file."""
        self.last_playable: Scenario | None = None
        self._past: list[str] = []
        self._future: list[str] = []
        self._use(start if self.saved is None else self.saved)

    def _use(self, text: str) -> None:
        self.text = text
        self.checked = check_file(self.path, self.library.find, text.encode())
        self.last_playable = self.checked.scenario or self.last_playable

    @property
    def touched(self) -> bool:
        """Whether anything has been changed since it was opened."""
        return bool(self._past or self._future)

    @property
    def unsaved(self) -> bool:
        return self.text != self.saved

    def on_disk(self) -> str | None:
        if not os.path.lexists(self.path):
            return None
        if not is_file(self.path):
            raise PoultryError(printable(f"{self.path} is not a file that can be edited."))
        return decode(str(self.path), read_bytes(self.path))

    def change(self, text: str) -> None:
        if text != self.text:
            self._past.append(self.text)
            self._future.clear()
            self._use(text)

    def undo(self) -> None:
        self._step(self._past, self._future, "undo")

    def redo(self) -> None:
        self._step(self._future, self._past, "redo")

    def _step(self, source: list[str], other: list[str], verb: str) -> None:
        if not source:
            raise PoultryError(f"There is nothing to {verb}.")
        other.append(self.text)
        self._use(source.pop())

    def follow_disk(self) -> str | None:
        """Take up a change that was made elsewhere. If that would replace unsaved work, return its text instead."""
        theirs = self.on_disk()
        if theirs is None or theirs == self.text:
            self.saved = theirs
        elif theirs != self.saved:
            if self.unsaved:
                return theirs
            self.take(theirs)
        return None

    def take(self, theirs: str) -> None:
        """Replace the draft with the text that is on disk. Undo brings the draft back."""
        self.change(theirs)
        self.saved = theirs

    def overrule(self, theirs: str) -> None:
        """Keep the draft, so that saving replaces the text that is on disk. Undo goes to that text."""
        self._past.append(theirs)
        self.saved = theirs

    def save(self) -> None:
        if self.follow_disk() is not None:
            raise PoultryError(f"{self.path.name} has been changed elsewhere, so it was not saved over.")
        windows = is_file(self.path) and b"\r\n" in read_bytes(self.path)
        write_atomically(self.path, self.text.replace("\n", "\r\n") if windows else self.text)
        self.saved = self.text

    def rescue(self) -> Path:
        """Put unsaved work in a new file beside the real one."""
        stem = f"{self.path.stem}-unsaved"
        names = (f"{stem}-{n}.yaml" if n > 1 else f"{stem}.yaml" for n in range(1, 10_000))
        path = next(path for name in names if not is_file(path := self.path.with_name(name)))
        write_atomically(path, self.text)
        return path
