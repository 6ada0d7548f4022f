"""A scenario file while it is being edited: `Draft` has its text and history, and `ScenarioEdits` changes it."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from poultry_tui.content.files import decode, is_file, numbered_paths, read_bytes, write_atomically
from poultry_tui.content.formats import Format, all_formats, format_of
from poultry_tui.content.loader import Library, check_file, import_file, is_risk_map
from poultry_tui.content.rewrite import Document, KeyPath
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.scenario import Data, Scenario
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
        self.news = ""
        """What to say as it opens."""
        self._use(start if self.saved is None else self.saved)

    @classmethod
    def of_any(cls, path: Path, library: Library) -> "Draft":
        """A Risk map becomes a new file among the player's own scenarios."""
        if not is_risk_map(path):
            return cls(path, library)
        imported = import_file(path)
        draft = cls(library.place_for(imported.title, imported.text), library)
        draft.change(imported.text)
        draft.news = printable(f"{path.name} stays as it is. Saving writes {draft.path}.{imported.summary}")
        return draft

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

    @contextmanager
    def one_step(self) -> Iterator[None]:
        """The changes made inside are one step to undo, or none if one is refused."""
        text, past, future = self.text, [*self._past], [*self._future]
        try:
            yield
            changed = self.text
        finally:
            self._past, self._future = past, future
            self._use(text)
        self.change(changed)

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
        path = next(path for path in numbered_paths(self.path.parent, f"{self.path.stem}-unsaved") if not is_file(path))
        write_atomically(path, self.text)
        return path


class ScenarioEdits:
    """The changes that can be made to a scenario of any game. Each is one step to undo."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft

    @property
    def data(self) -> Data:
        """As much of the scenario as could be read. Any value in it may be None."""
        return self.draft.checked.draft

    @property
    def format(self) -> Format:
        return format_of(self.data["game"])

    @property
    def sides(self) -> list[Data]:
        return [side or {} for side in self.data.get("sides") or []]

    @property
    def side_names(self) -> list[str]:
        return [side.get("name") or f"Side {number}" for number, side in enumerate(self.sides, 1)]

    def get(self, *trail: str) -> Any:
        """The value at the end of these keys and list positions, or None."""
        value: Any = self.data
        for step in trail:
            value = value[int(step)] if isinstance(value, list) else (value or {}).get(step)
        return value

    def add_sides(self, step: int) -> None:
        """Add a side or remove the last. There are never fewer than two, so the first two come and go together."""
        wanted = len(self.sides) + step
        if wanted == 1:
            wanted += step
        if wanted > self.format.most_players:
            raise PoultryError(f"The scenario is at the limit of {self.format.most_players} sides.")
        if any(problem.message.startswith("unknown key") for problem in self.draft.checked.errors):
            raise PoultryError("The file has an unknown key, which this could lose. Mend it in a text editor first.")
        written = self._document().get("sides")  # as they were typed, so that those that stay are not rewritten
        sides = written if isinstance(written, list) else self.sides
        sides = [*sides, *({"name": f"Side {n + 1}"} for n in range(len(sides), wanted))][:wanted]
        self.put_all({("sides",): sides or None, ("players",): None})

    def set_players(self, text: str) -> None:
        """Set how many may play, from a number or a range such as `2-4`."""
        found, limit = re.fullmatch(r"([0-9]{1,2})(?:\s*(?:-|to|\s)\s*([0-9]{1,2}))?", text), self.format.most_players
        least, most = sorted(map(int, (found[1], found[2] or found[1]))) if found else (0, 0)
        if least < 2 or most > limit:
            raise PoultryError(f"Write a number of players from 2 to {limit}, or a range such as `2-4`.")
        self.put(("players",), least if least == most else {"min": least, "max": most})

    def put(self, trail: KeyPath, value: object) -> None:
        self.put_all({trail: value})

    def put_all(self, values: Mapping[KeyPath, object]) -> None:
        """None removes a value, even an inherited one."""
        document = self._document()
        for trail, value in values.items():
            if trail[0] == "sides" and trail[1:] and not (document.has("sides") and all(self.sides)):
                # A list is not merged with the parent's, so it is written out before a side can change.
                named = [side or {"name": name} for side, name in zip(self.sides, self.side_names, strict=True)]
                document.set(("sides",), named)
            self._write(document, trail, value)
        self.draft.change(document.text)

    def _write(self, document: Document, trail: KeyPath, value: object) -> None:
        """None removes the key, or is written as a null where an inherited value would otherwise show through."""
        if trail[0] == "sides" and trail[1:]:
            # Nothing in a side is inherited, but removing its last key would leave a null in the list of sides.
            needs_null = len(trail) == 3 and document.has(*trail) and len(document.get(*trail[:2])) == 1
        else:
            replaced = any(trail[0] in keys and document.has(key) for key, keys in self.format.replaces.items())
            needs_null = document.has("extends") and not replaced
        document.set(trail, value) if value is not None or needs_null else document.remove(*trail)

    def _document(self) -> Document:
        """The draft, ready to change. Raises if part of a section is unreadable, as rewriting would lose that part."""
        for key, understood in self._understood().items():
            if self.data.get(key, understood) != understood:
                message = f"`{key}` cannot be read, so nothing is changed here until you mend it in a text editor."
                raise PoultryError(message)
        return Document(self.draft.text)

    def _understood(self) -> Data:
        """The sections that are rewritten whole, as far as they could be read."""
        return {"sides": self.sides}
