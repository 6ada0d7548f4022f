"""Reading text as people save it, and writing it so that nothing is ever half written."""

import json
import os
import re
import shutil
import sys
import unicodedata
from contextlib import suppress
from pathlib import Path

from poultry_tui.content.problems import ContentError, Place, Source
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.words import printable

KB = 1024
MOST_BYTES = 256 * KB
_ODD_SPACE = re.compile("[\x85\xa0\u2000-\u200a\u2028\u2029\u202f\u3000]")
_FENCED = re.compile(r"(\s*)```[\w ]*(\n.*\n) *```\s*", re.DOTALL)
_INVISIBLE = re.compile("[\u200b\u2060]")


def read_bytes(path: Path, most: int = MOST_BYTES) -> bytes:
    """At most one byte past the limit, which is enough for `decode` to refuse."""
    try:
        with path.open("rb") as file:
            return file.read(most + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise ContentError.at(Place(Source(str(path))), f"cannot read this file: {reason}") from None


def decode(name: str, data: bytes, most: int = MOST_BYTES) -> str:
    """The text, with plain line ends and no byte-order mark. Raises ContentError if it is too large or not Unicode."""
    if len(data) > most:
        message = f"the file is larger than the limit of {most // KB:,} KB; make it smaller"
        raise ContentError.at(Place(Source(name)), message)
    try:
        # YAML tells UTF-8, UTF-16 and UTF-32 apart as JSON does.
        text = _tidied(data.decode(json.detect_encoding(data))).rstrip("\x1a\0")
    except UnicodeDecodeError as error:
        lines = _tidied(error.object[: error.start].decode(error.encoding) + "\ufffd").split("\n")
        place = Place(Source(name, tuple(lines)), len(lines), len(lines[-1]))
        raise ContentError.at(place, "this file is not Unicode text from here on; save it as UTF-8") from None
    # Text copied from a chat or a README brings its code fence along. The lines keep their numbers.
    fenced = _FENCED.fullmatch(text)
    return fenced[1] + fenced[2] if fenced else text


def _tidied(text: str) -> str:
    """Files that were joined together have byte-order marks in the middle too."""
    return re.sub(r"\r\r?\n?", lambda end: "\n" * (2 if end[0] == "\r\r" else 1), text.replace("\ufeff", ""))


def source_of(name: str, text: str) -> Source:
    """The lines, without the differences that nobody can see in an editor."""
    text = _INVISIBLE.sub("", _ODD_SPACE.sub(" ", unicodedata.normalize("NFC", text)))
    return Source(name, tuple(line.rstrip(" \t") for line in text.split("\n")))


def write_atomically(path: Path, content: str | bytes) -> None:
    """Once this returns, the file survives a power cut. Raises PoultryError."""
    target = Path(os.path.realpath(path))  # through a link, not over it
    draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    try:
        make_folder(target.parent)
        try:
            with draft.open("wb") as file:
                file.write(content.encode() if isinstance(content, str) else content)
            sync_file(draft)
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
            sync_folder(target.parent)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise PoultryError(printable(f"Cannot write {path}: {error.strerror or error}.")) from None


def make_folder(folder: Path, mode: int = 0o777) -> None:
    """Make it and any missing parents, so that they survive a power cut."""
    missing = [each for each in (folder, *folder.parents) if not each.exists()]
    folder.mkdir(mode, parents=True, exist_ok=True)
    for each in missing:
        sync_folder(each.parent)


def sync_file(path: Path) -> None:
    """Wait until its contents are on the disk."""
    with path.open("r+b") as file:
        if sys.platform == "darwin":  # there, fsync stops at the drive's own cache
            import fcntl

            with suppress(OSError):
                fcntl.fcntl(file, fcntl.F_FULLFSYNC)
        os.fsync(file.fileno())


def sync_folder(folder: Path) -> None:
    """Wait until the names in it are on the disk. Windows, and some file systems, cannot do this."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
