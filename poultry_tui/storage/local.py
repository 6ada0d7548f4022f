"""Saved games, in one SQLite file that several copies of the app may share.

Listing them loads none of the rules, so that the menu appears at once.
"""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from poultry_tui.content.files import is_file, make_folder, stamp
from poultry_tui.core.errors import PoultryError
from poultry_tui.match.saves import Slot
from poultry_tui.storage.results import add_past_results
from poultry_tui.storage.rows import MAX_ID, GameRow, SqlSaves
from poultry_tui.storage.schema import Execute, Migration, Schema, connect

if TYPE_CHECKING:
    from poultry_tui.match.match import Match

LOCK_TIMEOUT = 2.0
"""Seconds to wait for another copy of the app to finish writing."""
_SMALLEST_PAGE = 512

_VERSION_1: Migration = (
    # The record comes last so that a listing never has to read past it.
    """CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT, revision INTEGER NOT NULL, played REAL NOT NULL,
        over INTEGER NOT NULL, summary TEXT NOT NULL, record TEXT NOT NULL)""",
    "CREATE INDEX games_by_time ON games (played)",
    "CREATE INDEX unfinished_games ON games (played) WHERE NOT over",
    "CREATE TABLE memos (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
)
_RESULTS: Migration = (
    # `game` is a saved game's id, which is never used again. The result stays when the game is deleted.
    """CREATE TABLE results (
        game INTEGER PRIMARY KEY, player INTEGER NOT NULL, kind TEXT NOT NULL, began REAL NOT NULL, ended REAL,
        origin TEXT NOT NULL, facts TEXT NOT NULL)""",
    "CREATE INDEX results_by_player ON results (player, kind)",
    partial(add_past_results, games="SELECT 0, id, played, record FROM games WHERE over ORDER BY played"),
)
SCHEMA = Schema(
    (_VERSION_1, _RESULTS), frozenset({"games", "games_by_time", "memos"}), "Move it away to start a new one."
)


def _executing(connection: sqlite3.Connection) -> Execute:
    return lambda statement, *values: connection.execute(statement, values)


class Store(SqlSaves):
    """Opens the file for each use, and keeps SQLite's rollback journal, which unlike WAL reads on a full disk."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._checked = self._failing = False
        self._upgraded: tuple[object, sqlite3.Connection] | None = None
        """While the file has an earlier format: its stamp, and a copy in the latest."""

    def load(self, id_: int) -> tuple[Match, Slot]:
        from poultry_tui.match import record

        query = "SELECT CAST(revision AS INTEGER), CAST(record AS TEXT) FROM games WHERE id = ?"
        if not (rows := self._rows(query, id_) if 0 < id_ <= MAX_ID else []):
            raise PoultryError(f"There is no saved game {id_}; `poultry games` lists them.")
        revision, text = rows[0]
        return record.read(text, f"game {id_} in {self.path}"), Slot(id_, revision)

    def record(self, id_: int) -> str:
        """Unchecked, and empty if there is no such game."""
        rows = self._rows("SELECT CAST(record AS TEXT) FROM games WHERE id = ?", id_)
        return rows[0][0] if rows else ""

    def save(self, match: Match, slot: Slot | None) -> Slot:
        with self._writing() as connection:
            return self._save(_executing(connection), match, slot)

    def _add(self, execute: Execute, row: GameRow) -> int:
        insert = "INSERT INTO games (revision, played, over, summary, record) VALUES (0, ?, ?, ?, ?)"
        return execute(insert, *row).lastrowid or 0

    def delete(self, id_: int) -> None:
        with self._writing() as connection:
            self._delete(_executing(connection), id_)

    def remember(self, key: str, value: Any) -> None:
        with self._writing() as connection:
            connection.execute("INSERT OR REPLACE INTO memos (key, value) VALUES (?, ?)", (key, json.dumps(value)))

    def _rows(self, query: str, *values: Any) -> list[Any]:
        if not is_file(self.path):
            return []
        with self._connected() as connection:
            if (version := SCHEMA.version(connection, self.path)) == 0:
                return []
            if version == SCHEMA.latest:
                return connection.execute(query, values).fetchall()
            if not self._upgraded or self._upgraded[0] != stamp(self.path):
                self._upgraded = stamp(self.path), SCHEMA.upgraded_copy(connection, self.path)
            return self._upgraded[1].execute(query, values).fetchall()

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with self._connected() as connection:
            # Deleting the journal is what commits, and only EXTRA waits for the disk to have done that.
            connection.executescript("PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON")
            SCHEMA.migrate(connection, self.path)
            connection.execute("BEGIN IMMEDIATE")
            if not self._checked:
                SCHEMA.check(connection, self.path)
                self._checked = True
            yield connection
            connection.execute("COMMIT")

    @contextmanager
    def _connected(self) -> Iterator[sqlite3.Connection]:
        timeout = LOCK_TIMEOUT / 20 if self._failing else LOCK_TIMEOUT  # a lock that stays must not stall every move
        self._failing = True
        with SCHEMA.explaining_errors(self.path):
            make_folder(self.path.parent)
            if is_file(self.path) and self._is_cut_short():
                raise SCHEMA.damaged(self.path)
            with closing(connect(self.path, timeout)) as connection:
                yield connection
        self._failing = False

    def _is_cut_short(self) -> bool:
        """SQLite would take a stub for a new file, and pad a torn last page with zeros."""
        size = self.path.stat().st_size
        # With a journal, the tear is from a write that is under way, or that SQLite is about to roll back.
        return size % _SMALLEST_PAGE > 0 and not is_file(self.path.with_name(f"{self.path.name}-journal"))
