"""What both databases share: connecting, numbered migrations, errors, and reading a column.

SQLite lets any column hold any type, so every value that is read is checked.
"""

import json
import sqlite3
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from poultry_tui.match.saves import StoreError

Migration = tuple[str | Callable[[sqlite3.Connection], None], ...]
"""Steps, each one SQL statement or a function. Foreign keys are not enforced meanwhile, so a table may be rebuilt."""
Execute = Callable[..., sqlite3.Cursor]
"""Takes a statement and then its values."""

MAX_TIME = 1e11
"""Seconds since 1970. Far beyond this, a time cannot be shown as a date."""
USE_ANOTHER_DISK = "Set POULTRY_HOME to a folder on a local disk."
_LOCK_ERRORS = ("SQLITE_BUSY", "SQLITE_IOERR_LOCK", "SQLITE_IOERR_RDLOCK", "SQLITE_PERM")


class Schema(NamedTuple):
    migrations: tuple[Migration, ...]
    """A file's `user_version` is how many of these it has had. Append to them; never edit one that was released."""
    own_names: frozenset[str]
    """Tables and indexes that every version has. Other programs number their files from 1 too."""
    damage_advice: str

    @property
    def latest(self) -> int:
        return len(self.migrations)

    def version(self, connection: sqlite3.Connection, path: Path) -> int:
        """0 for an empty file. Raises StoreError for a newer Poultry's file, or another program's."""
        # One statement, so that both come from the same moment while another process is creating the file.
        rows = connection.execute("SELECT user_version, name FROM pragma_user_version LEFT JOIN sqlite_master")
        versions, names = zip(*rows, strict=True)
        version: int = versions[0]
        if version > self.latest:
            raise StoreError(path, "written by a newer Poultry", "Upgrade to open it.")
        is_empty = version == 0 and names == (None,)
        if not is_empty and (version < 1 or not self.own_names.issubset(names)):
            raise self.damaged(path)
        return version

    def check(self, connection: sqlite3.Connection, path: Path) -> None:
        """Read every page, since writing to a damaged file could bury what might be recovered from it."""
        if connection.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            raise self.damaged(path)

    def migrate(self, connection: sqlite3.Connection, path: Path) -> None:
        """The migrations that are due share one transaction, so a failure leaves the file as it was."""
        if self.version(connection, path) == self.latest:
            return
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            self.check(connection, path)
            # The version is read again, as another process may have migrated while this one waited for the lock.
            for migration in self.migrations[self.version(connection, path) :]:
                for step in migration:
                    if isinstance(step, str):
                        connection.execute(step)
                    else:
                        step(connection)
            connection.execute(f"PRAGMA user_version = {self.latest}")

    def upgraded_copy(self, connection: sqlite3.Connection, path: Path) -> sqlite3.Connection:
        """A read-only copy in memory, in the latest format. An older release may still be using the file."""
        copy = connect(":memory:")
        self.copy(connection, path, copy)
        self.migrate(copy, path)
        copy.execute("PRAGMA query_only = ON")
        return copy

    def copy(self, connection: sqlite3.Connection, path: Path, target: sqlite3.Connection) -> None:
        with connection:
            # `backup` would wait for a lock without end; a read takes the lock first, or times out.
            connection.execute("BEGIN")
            self.version(connection, path)
            connection.backup(target)

    def damaged(self, path: Path) -> StoreError:
        return StoreError(path, "the file is damaged", f"It is left as it is. {self.damage_advice}")

    @contextmanager
    def explaining_errors(self, path: Path) -> Iterator[None]:
        """Turn the errors of SQLite and of the file system into StoreError."""
        try:
            yield
        except OSError as error:
            raise StoreError(path, str(error.strerror or error)) from None
        except (sqlite3.OperationalError, sqlite3.IntegrityError) as error:
            if lack := missing_feature(path.parent, error):
                raise StoreError(path, f"its file system has no {lack}", USE_ANOTHER_DISK) from None
            raise StoreError(path, str(error)) from None
        except (sqlite3.Error, UnicodeError):
            raise self.damaged(path) from None


def connect(path: Path | str, timeout: float = 0) -> sqlite3.Connection:
    """Transactions are begun by hand, and text that is not UTF-8 spoils only its own row."""
    connection = sqlite3.connect(path, timeout=timeout, isolation_level=None)
    connection.text_factory = lambda data: data.decode(errors="replace")
    return connection


def missing_feature(folder: Path, error: sqlite3.Error) -> str:
    """What the folder's file system lacks, if that caused the error, as a network share or a container's mount may.

    SQLite reports a lock that cannot be made as one that is held, so this tries a file that nobody else has.
    """
    if getattr(error, "sqlite_errorname", "") in ("SQLITE_IOERR_SHMMAP", "SQLITE_IOERR_SHMOPEN"):
        return "shared memory"
    if getattr(error, "sqlite_errorname", "") not in _LOCK_ERRORS:
        return ""
    try:
        with tempfile.TemporaryDirectory(dir=folder, prefix=".") as own, closing(connect(Path(own, "probe"))) as probe:
            probe.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except sqlite3.Error as second:
        return "file locks" if second.sqlite_errorname in _LOCK_ERRORS else ""
    except OSError:
        pass
    return ""


def time_of(value: Any) -> float:
    """0 for a value that is no time."""
    return value if isinstance(value, float) and 0 <= value < MAX_TIME else 0.0


def json_of(value: Any) -> Any:
    """None for a value that is not JSON."""
    try:
        return json.loads(value)
    except (ValueError, TypeError, RecursionError):
        return None
