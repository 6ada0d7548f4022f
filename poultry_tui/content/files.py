"""Reading text as people save it, and writing it so that nothing is ever half written."""

import codecs
import json
import os
import re
import shutil
import unicodedata
from pathlib import Path

from poultry_tui.content.problems import ContentError, Place, Source
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.words import printable

KB = 1024
MOST_BYTES = 256 * KB
_ODD_SPACE = re.compile("[\x85\xa0\u2000-\u200a\u2028\u2029\u202f\u3000]")
_FENCED = re.compile(r"(\s*)```[\w ]*(\n.*\n) *```\s*", re.DOTALL)
_INVISIBLE = re.compile("[\ufeff\u200b\u2060]")


def read_bytes(path: Path, most: int = MOST_BYTES) -> bytes:
    """At most one byte past the limit, which is enough for `decode` to refuse."""
    try:
        with path.open("rb") as file:
            return file.read(most + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise ContentError.at(Place(Source(str(path))), f"cannot read this file: {reason}") from None


def decode(name: str, data: bytes, most: int = MOST_BYTES) -> tuple[str, bool]:
    """The text, and whether its encoding had to be guessed."""
    if len(data) > most:
        message = f"the file is larger than the limit of {most // KB:,} KB; make it smaller"
        raise ContentError.at(Place(Source(name)), message)
    try:
        # YAML tells UTF-8, UTF-16 and UTF-32 apart as JSON does, with or without a byte order mark.
        text, guessed = data.decode(json.detect_encoding(data)), False
    except UnicodeDecodeError:
        # The whole file is read again, since some pairs of Windows-1252 characters, such as `ß“`, are valid UTF-8.
        text, guessed = data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace"), True
    text = re.sub(r"\r\r?\n?", lambda end: "\n" * (2 if end[0] == "\r\r" else 1), text).rstrip("\x1a\0")
    # Text copied from a chat or a README brings its code fence along. The lines keep their numbers.
    fenced = _FENCED.fullmatch(text)
    return fenced[1] + fenced[2] if fenced else text, guessed


def source_of(name: str, text: str) -> Source:
    """The lines, without the differences that nobody can see in an editor."""
    text = _INVISIBLE.sub("", _ODD_SPACE.sub(" ", unicodedata.normalize("NFC", text)))
    return Source(name, tuple(line.rstrip(" \t") for line in text.split("\n")))


def write_atomically(path: Path, content: str | bytes) -> None:
    target = Path(os.path.realpath(path))  # through a link, not over it
    draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("wb") as file:
                file.write(content.encode() if isinstance(content, str) else content)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise PoultryError(printable(f"Cannot write {path}: {error.strerror or error}.")) from None
