"""A server's one SQLite file, and the lock that keeps a second server out of its folder."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from poultry_tui.core.errors import PoultryError
from poultry_tui.core.words import printable
from poultry_tui.match.store import StoreError
from poultry_tui.storage.past_results import add_past_results
from poultry_tui.storage.rows import GameRow
from poultry_tui.storage.schema import Migration, Schema, connect

FILE_NAME = "server.sqlite3"
LOCK_NAME = "running"
LOCK_TIMEOUT = 1.0
"""Seconds to wait for another process, such as `poultry host ban`, to finish writing."""

_VERSION_1: Migration = (
    # The credential is a key's fingerprint or the hash of a guest's code. `place` is a table's code or a game's id.
    """CREATE TABLE players (
        id INTEGER PRIMARY KEY AUTOINCREMENT, credential TEXT NOT NULL UNIQUE, guest INTEGER NOT NULL,
        name TEXT NOT NULL, seen REAL NOT NULL, place TEXT NOT NULL DEFAULT '')""",
    """CREATE TABLE names (
        folded TEXT PRIMARY KEY, player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE, used REAL NOT NULL)""",
    "CREATE INDEX names_by_player ON names (player)",
    "CREATE TABLE bans (credential TEXT PRIMARY KEY)",
    # A solo game has no terms.
    """CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT, revision INTEGER NOT NULL, public INTEGER NOT NULL, terms TEXT,
        played REAL NOT NULL, over INTEGER NOT NULL, summary TEXT NOT NULL, record TEXT NOT NULL)""",
    "CREATE INDEX games_on_show ON games (played) WHERE over AND public",
    """CREATE TABLE seats (
        player INTEGER NOT NULL REFERENCES players, game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        PRIMARY KEY (player, game))""",
    "CREATE INDEX seats_by_game ON seats (game)",
    """CREATE TABLE memos (
        player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE, key TEXT NOT NULL, value TEXT NOT NULL,
        PRIMARY KEY (player, key))""",
    """CREATE TABLE ratings (
        player INTEGER NOT NULL REFERENCES players, game TEXT NOT NULL, mu REAL NOT NULL, sigma REAL NOT NULL,
        played INTEGER NOT NULL, won INTEGER NOT NULL, PRIMARY KEY (player, game))""",
)
_SLOW_TABLES: Migration = (
    # A table that has not started has its own terms and scenario. After that they are its game's.
    """CREATE TABLE kept_tables (
        code TEXT PRIMARY KEY, game INTEGER REFERENCES games ON DELETE CASCADE, terms TEXT, scenario TEXT)""",
    """CREATE TABLE remarks (
        id INTEGER PRIMARY KEY, code TEXT NOT NULL REFERENCES kept_tables ON DELETE CASCADE,
        who TEXT NOT NULL, text TEXT NOT NULL)""",
    "CREATE INDEX remarks_by_table ON remarks (code)",
    "CREATE TABLE last_up (id INTEGER PRIMARY KEY, time REAL NOT NULL)",
)
_SEVERAL_KEYS: Migration = (
    # Every key of every player. `players.credential` stays a guest's hash, or else is the oldest of these.
    """CREATE TABLE keys (
        fingerprint TEXT PRIMARY KEY, player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
        used REAL NOT NULL)""",
    "CREATE INDEX keys_by_player ON keys (player)",
    "INSERT INTO keys (fingerprint, player, used) SELECT credential, id, seen FROM players WHERE NOT guest",
)
_RESULTS: Migration = (
    # `game` is a game's id, which is never used again. The result stays when the game is deleted.
    """CREATE TABLE results (
        game INTEGER PRIMARY KEY, player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE, kind TEXT NOT NULL,
        began REAL NOT NULL, ended REAL, origin TEXT NOT NULL, facts TEXT NOT NULL)""",
    "CREATE INDEX results_by_player ON results (player, kind)",
    "CREATE INDEX results_by_origin ON results (origin) WHERE kind != ''",
    partial(
        add_past_results,
        games="""SELECT min(player), id, played, record FROM games JOIN seats ON game = id
                 WHERE over GROUP BY id ORDER BY played""",
    ),
)
SCHEMA = Schema(
    (_VERSION_1, _SLOW_TABLES, _SEVERAL_KEYS, _RESULTS), frozenset({"seats"}), "Restore a backup, or move it away."
)


class ServerDatabase:
    """A commit survives the death of the process at once, and a power cut from the next checkpoint."""

    def __init__(self, folder: Path, log: Callable[[str], None] | None = None, only_reading: bool = False) -> None:
        """`log` is told when the file stops working. `only_reading` opens even an old file that cannot be migrated."""
        self.path, self._log, self._failing = folder / FILE_NAME, log, False
        with SCHEMA.explaining_errors(self.path), ExitStack() as on_error:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._connection = on_error.enter_context(closing(connect(self.path, LOCK_TIMEOUT)))
            SCHEMA.version(self._connection, self.path)
            SCHEMA.check(self._connection, self.path)
            if only_reading:
                self._connection = SCHEMA.readable(self._connection, self.path)
            else:
                SCHEMA.migrate(self._connection, self.path)
                for pragma in ("journal_mode = WAL", "synchronous = NORMAL", "foreign_keys = ON"):
                    self._connection.execute(f"PRAGMA {pragma}")
            on_error.pop_all()

    def execute(self, statement: str, *values: Any) -> sqlite3.Cursor:
        try:
            return self._connection.execute(statement, values)
        except sqlite3.Error as error:
            raise self._failed(error) from None

    def rows(self, query: str, *values: Any) -> list[Any]:
        try:
            return self._connection.execute(query, values).fetchall()
        except sqlite3.Error as error:
            raise self._failed(error) from None

    def value(self, query: str, *values: Any) -> Any:
        """The first column of the first row, or None."""
        return next((row[0] for row in self.rows(query, *values)), None)

    def _failed(self, error: sqlite3.Error) -> StoreError:
        if self._log and not self._failing:
            self._log(f"{self.path} cannot be used: {error}")
        self._failing = True
        advice = "Try again soon, or tell the host."
        return StoreError("the server's store", str(error), advice)  # players see no paths

    def add_game(self, row: GameRow, players: Iterable[int], public: bool = False, terms: str | None = None) -> int:
        """Call this inside a transaction. Gives the game's id."""
        insert = """INSERT INTO games (revision, public, terms, played, over, summary, record)
                    VALUES (0, ?, ?, ?, ?, ?, ?)"""
        game = self.execute(insert, public, terms, *row).lastrowid or 0
        for player in players:
            self.execute("INSERT INTO seats (player, game) VALUES (?, ?)", player, game)
        return game

    @contextmanager
    def transaction(self) -> Iterator[None]:
        timeout = LOCK_TIMEOUT / 50 if self._failing else LOCK_TIMEOUT  # a lock that stays must not stall everyone
        self.rows(f"PRAGMA busy_timeout = {round(1000 * timeout)}")
        self.execute("BEGIN IMMEDIATE")
        try:
            yield
            self.execute("COMMIT")
            self._failing = False
        finally:
            if self._connection.in_transaction:
                self.execute("ROLLBACK")

    def copy_to(self, path: Path) -> None:
        try:
            with closing(connect(path)) as copy:
                self._connection.backup(copy)
        except sqlite3.Error as error:
            raise PoultryError(printable(f"Cannot write {path}: {error}.")) from None

    def close(self) -> None:
        self._connection.close()


@contextmanager
def folder_lock(folder: Path) -> Iterator[None]:
    """Two servers would each run the same games. SQLite's lock works on every platform, and ends with the process."""
    path = folder / LOCK_NAME
    try:
        path.open("ab").close()  # SQLite would open a file that cannot be written, and then lock nothing
        try:
            lock = _locked(path)
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise
            path.write_bytes(b"")  # it is damaged, and there is nothing in it to lose
            lock = _locked(path)
    except OSError as error:
        advice = "A server must be able to write in its folder; POULTRY_HOME chooses another."
        raise PoultryError(printable(f"Cannot write {path}: {error.strerror}. {advice}")) from None
    except sqlite3.Error as error:
        busy = f"Another server is using {folder}. Stop it, or give this one its own POULTRY_HOME."
        message = busy if error.sqlite_errorcode == sqlite3.SQLITE_BUSY else f"Cannot lock {path}: {error}."
        raise PoultryError(printable(message)) from None
    with closing(lock):
        yield


def _locked(path: Path) -> sqlite3.Connection:
    with ExitStack() as on_error:
        lock = on_error.enter_context(closing(connect(path)))
        lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        on_error.pop_all()
    return lock
