"""The one-time migration of stored files that earlier releases read as Windows-1252."""

import codecs
import json
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from poultry_tui.content.files import MOST_BYTES, is_file, read_bytes, write_atomically
from poultry_tui.core.errors import PoultryError

MARKER, FORMAT = "text-format", 1
"""A file of this name, holding this number, says that a folder's files have been converted."""
ORIGINAL = ".original"
"""Added to the name of a converted file, for the copy of it as it was."""


def convert_once(folder: Path, paths: Callable[[], Iterable[Path]], log: Callable[[str], object] = str) -> None:
    """Rewrite those of the files that are not Unicode. After a failure, the next start tries again."""
    if is_file(folder / MARKER):
        return
    failures = 0
    for path in filter(is_file, paths()):
        try:
            if (text := _converted(data := read_bytes(path))) is not None:
                write_atomically(path.with_name(path.name + ORIGINAL), data)
                write_atomically(path, text)
                log(f"{path} is now in UTF-8; {path.name}{ORIGINAL} is the file as it was")
        except PoultryError as error:
            failures += 1
            log(f"{path} is not converted to UTF-8: {error}")
    if not failures:
        with suppress(PoultryError):
            write_atomically(folder / MARKER, f"{FORMAT}\n")


def _converted(data: bytes) -> str | None:
    """None for a file to leave alone: Unicode, damaged UTF-16, or too large to have been read at all."""
    if len(data) > MOST_BYTES or not json.detect_encoding(data).startswith("utf-8") or _is_utf8(data):
        return None
    return "".join(map(_read_run, re.split(rb"([\x80-\xff]+)", data.removeprefix(codecs.BOM_UTF8))))


def _read_run(run: bytes) -> str:
    """A UTF-8 file may have just one stray byte, so what is UTF-8 in it stays so.

    The exception is a lone pair such as Windows-1252's `ß“`, which is also UTF-8 for a letter outside Latin.
    """
    is_chance = len(run) == 2 and run[0] >= 0xC6
    return run.decode() if _is_utf8(run) and not is_chance else run.decode("cp1252", errors="replace")


def _is_utf8(data: bytes) -> bool:
    return data.decode(errors="ignore").encode() == data
