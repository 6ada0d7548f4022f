"""Files on disk: where they are kept, reading text as people save it, writing atomically, and the crash log."""

import json
import os
import platform
import re
import shutil
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path

import platformdirs

from poultry_tui import __version__
from poultry_tui.content.problems import ContentError, Place, Source
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.words import printable

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel has the bundled folders inside the package; a checkout has them beside it.
BUNDLED = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent
BUNDLED_KEY = "bundled"
"""What progress in the bundled campaign is stored under."""
YAML_SUFFIXES, RISK_SUFFIX = (".yaml", ".yml"), ".map"
LONGEST_LOG = 1 << 20
KB = 1024
MOST_BYTES = 256 * KB
_ODD_SPACE = re.compile("[\x85\xa0\u2000-\u200a\u2028\u2029\u202f\u3000]")
_FENCED = re.compile(r"(\s*)```[\w ]*(\n.*\n) *```\s*", re.DOTALL)
_HEADING = re.compile(rb"(?:^|[\r\n])(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)?\[([A-Za-z]+)\]")
_INVISIBLE = re.compile("[\u200b\u2060]")


def read_bytes(path: Path, most: int = MOST_BYTES) -> bytes:
    """At most one byte past the limit, which is enough for `decode` to refuse."""
    try:
        with path.open("rb") as file:
            return file.read(most + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise ContentError.at(Place(Source(str(path))), f"cannot read this file: {reason}") from None


def risk_format(data: bytes) -> str | None:
    """The name of the format, if this is a Risk map in any encoding."""
    headings = {name.lower() for name in _HEADING.findall(data.replace(b"\0", b""))}
    if b"continents" not in headings:
        return None
    return "Domination" if b"countries" in headings else "Conquest" if headings & {b"territories", b"map"} else None


def decode(name: str, data: bytes, most: int = MOST_BYTES) -> str:
    """The text of one of our own files. Raises ContentError as `decode_any` does, and for a Risk map."""
    if format_ := risk_format(data):
        message = f"this is a {format_} map of Risk; `poultry import FILE > my-map.yaml` makes a scenario of it"
        raise ContentError.at(Place(Source(name)), message)
    return decode_any(name, data, most, None, "save it as UTF-8")


def decode_any(name: str, data: bytes, most: int, encoding: str | None, advice: str) -> str:
    """The text, with plain line ends and no byte-order mark. Raises ContentError if it is too large or not Unicode."""
    if len(data) > most:
        message = f"the file is larger than the limit of {most // KB:,} KB; make it smaller"
        raise ContentError.at(Place(Source(name)), message)
    try:
        # YAML tells UTF-8, UTF-16 and UTF-32 apart as JSON does.
        text = _tidied(data.decode(encoding or json.detect_encoding(data))).rstrip("\x1a\0")
    except UnicodeDecodeError as error:
        lines = _tidied(error.object[: error.start].decode(encoding or error.encoding, "replace") + "\ufffd").split(
            "\n"
        )
        place = Place(Source(name, tuple(lines)), len(lines), len(lines[-1]))
        message = f"this file is not {encoding or 'Unicode'} text from here on; {advice}"
        raise ContentError.at(place, message) from None
    # Text copied from a chat or a README brings its code fence along. The lines keep their numbers.
    fenced = _FENCED.fullmatch(text)
    return fenced[1] + fenced[2] if fenced else text


def _tidied(text: str) -> str:
    """With plain line ends and no byte-order marks, which concatenated files have in the middle too."""
    return re.sub(r"\r\r?\n?", lambda end: "\n" * (2 if end[0] == "\r\r" else 1), text.replace("\ufeff", ""))


def source_of(name: str, text: str) -> Source:
    """The lines, without the differences that nobody can see in an editor."""
    text = _INVISIBLE.sub("", _ODD_SPACE.sub(" ", unicodedata.normalize("NFC", text)))
    return Source(name, tuple(line.rstrip(" \t") for line in text.split("\n")))


def write_atomically(path: Path, content: str | bytes) -> None:
    """Once this returns, the file survives a power cut. Raises PoultryError."""
    target = Path(os.path.realpath(path))  # through a link, not over it
    temporary = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    try:
        make_folder(target.parent)
        try:
            with temporary.open("wb") as file:
                file.write(content.encode() if isinstance(content, str) else content)
            sync_file(temporary)
            if target.exists():
                shutil.copymode(target, temporary)
            temporary.replace(target)
            sync_folder(target.parent)
        finally:
            temporary.unlink(missing_ok=True)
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


class Folders:
    """Where a player's files are."""

    def __init__(self, data: Path, config: Path, cache: Path) -> None:
        self.data, self.config, self.cache = data, config, cache
        self.store = data / "games.sqlite3"
        self.server = data / "server"
        self.scenarios = data / "scenarios"
        self.generals = data / "generals"
        self.themes = data / "themes"
        self.settings = config / "settings.yaml"
        self.crashes = cache / "crashes.log"

    @classmethod
    def under(cls, root: Path) -> "Folders":
        return cls(root, root, root / "cache")

    @classmethod
    def usual(cls) -> "Folders":
        if root := os.environ.get("POULTRY_HOME"):
            return cls.under(Path(root).expanduser())
        usual = platformdirs.PlatformDirs("poultry", appauthor=False)
        return cls(usual.user_data_path, usual.user_config_path, usual.user_cache_path)


def is_file(path: Path) -> bool:
    """Unlike Path.is_file, never raises: the path may be anybody's text."""
    return os.path.isfile(path)  # noqa: PTH113


def stamp(path: Path) -> object:
    """A value that changes whenever the file does, for noticing edits."""
    try:
        status = path.stat()
    except OSError:
        return None
    return path, status.st_ino, status.st_mtime_ns, status.st_size


def yaml_files(folder: Path) -> list[Path]:
    try:
        paths = sorted(folder.iterdir())
    except OSError:
        return []
    return [p for p in paths if p.suffix.lower() in YAML_SUFFIXES and not p.name.startswith(".") and is_file(p)]


def numbered_paths(folder: Path, stem: str) -> Iterator[Path]:
    """`stem.yaml`, `stem-2.yaml` and so on without end, for finding a free name."""
    return (folder / (f"{stem}-{number}.yaml" if number > 1 else f"{stem}.yaml") for number in count(1))


def report_crash(folders: Folders, traceback: str) -> str:
    """Add the traceback to the crash log, and return the two lines to show the player."""
    cause, where = log_crash(folders, traceback)
    return f"Poultry stopped on an error of its own ({cause}). Saved games are safe.\n{where}"


def log_crash(folders: Folders, traceback: str) -> tuple[str, str]:
    """Add the traceback to the crash log. Returns the cause in brief, and a sentence on where the log is."""
    cause = printable(traceback.strip().rpartition("\n")[2][:100])
    heading = f"{datetime.now():%Y-%m-%d %H:%M:%S}, Poultry {__version__}, Python {platform.python_version()}"
    try:
        folders.crashes.parent.mkdir(parents=True, exist_ok=True)
        with folders.crashes.open("a", encoding="utf-8", errors="replace") as log:
            if log.tell() > LONGEST_LOG:
                log.truncate(0)
            log.write(f"{heading}\n{traceback}\n")
        where = f"The details are in {folders.crashes}"
    except OSError as error:
        where = f"The details could not be written to {folders.crashes}: {error.strerror}."
    return cause, printable(where)
