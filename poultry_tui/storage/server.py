"""A server's one SQLite file, and the lock that keeps a second server out of its folder."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from enum import Enum, auto
from functools import partial
from pathlib import Path
from typing import Any

from poultry_tui.content.files import make_folder, sync_file, sync_folder
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.words import printable
from poultry_tui.match.saves import StoreError
from poultry_tui.storage.results import add_past_results
from poultry_tui.storage.rows import GameRow
from poultry_tui.storage.schema import USE_ANOTHER_DISK, Migration, Schema, connect, missing_feature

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
_LINKED_RESULTS: Migration = ("ALTER TABLE results ADD COLUMN linked INTEGER NOT NULL DEFAULT 0",)
_CLUB: Migration = (
    "CREATE TABLE leagues (name TEXT PRIMARY KEY, season TEXT NOT NULL, scenario TEXT NOT NULL)",
    # Only until a season starts. After that its entrants are part of it.
    """CREATE TABLE entrants (
        league TEXT NOT NULL REFERENCES leagues, player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
        PRIMARY KEY (league, player))""",
    "ALTER TABLE games ADD COLUMN league TEXT",
    "CREATE INDEX games_by_league ON games (league) WHERE league IS NOT NULL",
    """CREATE TABLE lobby_talk (
        id INTEGER PRIMARY KEY, who TEXT NOT NULL, text TEXT NOT NULL,
        player INTEGER REFERENCES players ON DELETE SET NULL, time REAL NOT NULL)""",
    "ALTER TABLE remarks ADD COLUMN player INTEGER REFERENCES players ON DELETE SET NULL",
    """CREATE TABLE mutes (
        player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
        muted INTEGER NOT NULL REFERENCES players ON DELETE CASCADE, PRIMARY KEY (player, muted))""",
)
SCHEMA = Schema(
    (_VERSION_1, _SLOW_TABLES, _SEVERAL_KEYS, _RESULTS, _LINKED_RESULTS, _CLUB),
    frozenset({"seats"}),
    "Restore a backup, or move it away.",
)


class Access(Enum):
    """Only a server upgrades the file, since any other process may find an older server using it."""

    SERVE = auto()
    READ = auto()
    """An earlier format is read through an upgraded copy."""
    AS_IT_IS = auto()
    """For a backup, and for writing to tables that every format has."""


class ServerDatabase:
    """A commit survives the death of the process at once. A server's survives a power cut once `sync` has run."""

    def __init__(self, folder: Path, log: Callable[[str], None] | None = None, access: Access = Access.SERVE) -> None:
        """`log` is told when the file stops working."""
        self.path, self._log, self._failing = folder / FILE_NAME, log, False
        self.on_commit: Callable[[int | None], object] = lambda seen_by: None
        """Called after each change, with the only player who can see it, or None if others may."""
        with SCHEMA.explaining_errors(self.path), ExitStack() as on_error:
            make_folder(folder, 0o700)
            self._connection = file = on_error.enter_context(closing(connect(self.path, LOCK_TIMEOUT)))
            version = SCHEMA.version(file, self.path)
            SCHEMA.check(file, self.path)
            file.executescript("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")
            if access is Access.SERVE:
                SCHEMA.migrate(file, self.path)
                if file.execute("PRAGMA journal_mode = WAL").fetchone() != ("wal",):
                    raise StoreError(self.path, "its file system has no shared memory", USE_ANOTHER_DISK)
                file.executescript("PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON")
                SCHEMA.version(file, self.path)  # the first read makes the log and the shared memory
                sync_folder(folder)
            elif access is Access.READ and version < SCHEMA.latest:
                self._connection = SCHEMA.upgraded_copy(file, self.path)
                file.close()
            self._changes = self._connection.total_changes
            on_error.pop_all()

    def sync(self) -> None:
        """Wait until every commit so far is on the disk. It may be called from any thread. Raises OSError.

        This is the step that `synchronous = FULL` would add to each commit, while every player waited.
        """
        with suppress(FileNotFoundError):  # closing the database has synced its log, and deleted it
            sync_file(self.path.with_name(f"{FILE_NAME}-wal"))

    def execute(self, statement: str, *values: Any, seen_by: int | None = None) -> sqlite3.Cursor:
        try:
            cursor = self._connection.execute(statement, values)
        except sqlite3.Error as error:
            raise self._failed(error) from None
        if not self._connection.in_transaction and self._changes != self._connection.total_changes:
            self._changes = self._connection.total_changes
            self.on_commit(seen_by)
        return cursor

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
    def transaction(self, seen_by: int | None = None) -> Iterator[None]:
        """`seen_by` is a player, if nobody else can see the change, and so need not wait for it to be synced."""
        timeout = LOCK_TIMEOUT / 50 if self._failing else LOCK_TIMEOUT  # a lock that stays must not stall everyone
        self.rows(f"PRAGMA busy_timeout = {round(1000 * timeout)}")
        self.execute("BEGIN IMMEDIATE")
        try:
            yield
            self.execute("COMMIT", seen_by=seen_by)
            self._failing = False
        finally:
            if self._connection.in_transaction:
                self.execute("ROLLBACK")

    def copy_to(self, path: Path) -> None:
        try:
            with closing(connect(path)) as copy:
                SCHEMA.copy(self._connection, self.path, copy)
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
        if lack := missing_feature(folder, error):
            raise StoreError(folder, f"its file system has no {lack}", USE_ANOTHER_DISK) from None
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
