"""The server's one SQLite file."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from poultry_tui.core.errors import PoultryError
from poultry_tui.core.words import printable
from poultry_tui.match.store import StoreError
from poultry_tui.ssh.log import log

FORMAT = 1
NAME = "server.sqlite3"

_TABLES = (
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
    f"PRAGMA user_version = {FORMAT}",
)


class Ledger:
    """A commit survives the death of the process at once, and a power cut from the next checkpoint."""

    def __init__(self, folder: Path) -> None:
        self.path, self._failing = folder / NAME, False
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._database = sqlite3.connect(self.path, timeout=1, isolation_level=None)
            self._prepare()
        except (OSError, sqlite3.OperationalError) as error:
            raise StoreError(self.path, str(getattr(error, "strerror", error))) from None
        except (sqlite3.Error, UnicodeError):
            raise self._damaged() from None

    def _prepare(self) -> None:
        run = self._database.execute
        version, names = run("PRAGMA user_version").fetchone()[0], run("SELECT name FROM sqlite_master").fetchall()
        if version > FORMAT:
            raise StoreError(self.path, "written by a newer Poultry", "Upgrade to open it.")
        if run("PRAGMA quick_check(1)").fetchone()[0] != "ok" or ((version or names) and ("seats",) not in names):
            raise self._damaged()
        for pragma in ("journal_mode = WAL", "synchronous = NORMAL", "foreign_keys = ON"):
            run(f"PRAGMA {pragma}")
        if not names:
            self._database.executescript(";".join(("BEGIN IMMEDIATE", *_TABLES, "COMMIT")))

    def _damaged(self) -> StoreError:
        return StoreError(self.path, "the file is damaged", "It is left as it is. Restore a backup, or move it away.")

    def rows(self, query: str, *values: Any) -> list[Any]:
        try:
            return self._database.execute(query, values).fetchall()
        except sqlite3.Error as error:
            if not self._failing:
                log(f"{self.path} cannot be used: {error}")
            self._failing = True
            raise StoreError("the server's store", str(error)) from None  # players see no paths

    def value(self, query: str, *values: Any) -> Any:
        """The first column of the first row, or None."""
        return next((row[0] for row in self.rows(query, *values)), None)

    def add_game(self, row: tuple[Any, ...], players: list[int], public: bool = False, terms: str | None = None) -> int:
        """Inside `together`. `row` is as `row_of` gives it."""
        self.rows("INSERT INTO games VALUES (NULL, 0, ?, ?, ?, ?, ?, ?)", public, terms, *row)
        game: int = self.value("SELECT last_insert_rowid()")
        for player in players:
            self.rows("INSERT INTO seats VALUES (?, ?)", player, game)
        return game

    @contextmanager
    def together(self) -> Iterator[None]:
        """All that is written inside is kept, or none of it."""
        self.rows(f"PRAGMA busy_timeout = {20 if self._failing else 1000}")  # a lock that stays must not stall everyone
        self.rows("BEGIN IMMEDIATE")
        try:
            yield
            self.rows("COMMIT")
            self._failing = False
        finally:
            if self._database.in_transaction:
                self.rows("ROLLBACK")

    def copy_to(self, path: Path) -> None:
        try:
            with closing(sqlite3.connect(path)) as copy:
                self._database.backup(copy)
        except sqlite3.Error as error:
            raise PoultryError(printable(f"Cannot write {path}: {error}.")) from None

    def close(self) -> None:
        self._database.close()
