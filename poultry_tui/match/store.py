"""Saved games, in one SQLite file that several copies of the app may share.

Listing them loads none of the rules, so that the menu appears at once.
"""

from __future__ import annotations

import json
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from poultry_tui.content.folders import is_file
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.words import listed, printable

if TYPE_CHECKING:
    from poultry_tui.match.match import Match

FORMAT = 1
PATIENCE = 2.0
"""Seconds to wait for another copy of the app to finish writing."""

_SMALLEST_PAGE = 512
_LATEST_TIME = 1e11
"""Seconds since 1970. Far beyond this, a time cannot be shown as a date."""

# The record comes last so that a listing never has to read past it.
_TABLES = (
    """CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT, revision INTEGER NOT NULL, played REAL NOT NULL,
        over INTEGER NOT NULL, summary TEXT NOT NULL, record TEXT NOT NULL)""",
    "CREATE INDEX games_by_time ON games (played)",
    "CREATE INDEX unfinished_games ON games (played) WHERE NOT over",
    "CREATE TABLE memos (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
    f"PRAGMA user_version = {FORMAT}",
)


class StoreError(PoultryError):
    """The store cannot be used now. It has been left as it was."""

    def __init__(self, path: Path | str, reason: str, advice: str = "") -> None:
        super().__init__(printable(f"{path}: {reason}. {advice}".strip()))
        self.brief = f"{Path(path).name}: {reason}"


class Slot(NamedTuple):
    """Where a game is saved, and which version of it this copy of the app last saw."""

    id: int
    revision: int


class SavedGame(NamedTuple):
    id: int
    played: float
    over: bool
    scenario: str
    game: str
    moves: int
    players: list[str]
    scores: list[int]
    winners: list[int] | None
    assisted: bool

    @property
    def state(self) -> str:
        state = f"won by {listed(self.players[seat] for seat in self.winners)}" if self.winners else "unfinished"
        return f"{state} (assisted)" if self.assisted else state

    @property
    def standings(self) -> str:
        return ", ".join(f"{name}: {score}" for name, score in zip(self.players, self.scores, strict=True))


class Saves(Protocol):
    """One player's games, and what the app notes for next time. Each method may raise StoreError."""

    def games(self, limit: int = -1, offset: int = 0, unfinished: bool = False) -> list[SavedGame]: ...
    def load(self, id_: int) -> tuple[Match, Slot]: ...
    def record(self, id_: int) -> str: ...
    def save(self, match: Match, slot: Slot | None) -> Slot: ...
    def delete(self, id_: int) -> None: ...
    def recall(self, key: str) -> Any: ...
    def remember(self, key: str, value: Any) -> None: ...


class Store:
    """Opens the file for each use, and keeps SQLite's rollback journal, which unlike WAL reads on a full disk."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._checked = self._failing = False

    def games(self, limit: int = -1, offset: int = 0, unfinished: bool = False) -> list[SavedGame]:
        """The most recently played first."""
        where = "WHERE NOT over" if unfinished else ""
        query = f"SELECT id, played, over, summary FROM games {where} ORDER BY played DESC, id DESC LIMIT ? OFFSET ?"
        return [summarised(*row) for row in self._rows(query, limit, offset)]

    def load(self, id_: int) -> tuple[Match, Slot]:
        from poultry_tui.match import record

        rows = self._rows("SELECT revision, record FROM games WHERE id = ?", id_) if 0 < id_ < 1 << 63 else []
        if not rows:
            raise PoultryError(f"There is no saved game {id_}; `poultry games` lists them.")
        revision, text = rows[0]
        return record.read(str(text), f"game {id_} in {self.path}"), Slot(id_, revision)

    def record(self, id_: int) -> str:
        """Unchecked, and empty if there is no such game."""
        return "".join(str(text) for (text,) in self._rows("SELECT record FROM games WHERE id = ?", id_))

    def save(self, match: Match, slot: Slot | None) -> Slot:
        """If another copy of the app has moved in this game, it keeps the slot and this one gets a new one."""
        row = row_of(match)
        update = """UPDATE games SET revision = revision + 1, played = ?, over = ?, summary = ?, record = ?
                    WHERE id = ? AND revision = ?"""
        with self._writing() as database:
            if slot and database.execute(update, (*row, *slot)).rowcount:
                return Slot(slot.id, slot.revision + 1)
            return Slot(database.execute("INSERT INTO games VALUES (NULL, 0, ?, ?, ?, ?)", row).lastrowid or 0, 0)

    def delete(self, id_: int) -> None:
        with self._writing() as database:
            database.execute("DELETE FROM games WHERE id = ?", (id_,))

    def recall(self, key: str) -> Any:
        """Something that the app noted for next time, or None."""
        rows = self._rows("SELECT value FROM memos WHERE key = ?", key)
        try:
            return json.loads(rows[0][0]) if rows else None
        except ValueError:
            return None

    def remember(self, key: str, value: Any) -> None:
        with self._writing() as database:
            database.execute("INSERT OR REPLACE INTO memos VALUES (?, ?)", (key, json.dumps(value)))

    def _rows(self, query: str, *values: Any) -> list[Any]:
        if not is_file(self.path):
            return []
        with self._transaction("BEGIN") as database:
            return database.execute(query, values).fetchall() if self._has_tables(database) else []

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with self._transaction("BEGIN IMMEDIATE") as database:
            # Damage may lie in pages that this write would never read, and writing on could bury it.
            if not self._checked and database.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
                raise self._damaged()
            self._checked = True
            if not self._has_tables(database):
                for statement in _TABLES:
                    database.execute(statement)
            yield database

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[sqlite3.Connection]:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if is_file(self.path) and self._is_cut_short():
                raise self._damaged()
            patience = PATIENCE / 20 if self._failing else PATIENCE  # a lock that stays must not stall every move
            with closing(sqlite3.connect(self.path, timeout=patience, isolation_level=None)) as database:
                database.text_factory = lambda data: data.decode(errors="replace")
                database.execute(begin)
                yield database
                database.execute("COMMIT")
                self._failing = False
        except OSError as error:
            raise StoreError(self.path, str(error.strerror or error)) from None
        except sqlite3.OperationalError as error:
            self._failing = True
            raise StoreError(self.path, str(error)) from None
        except (sqlite3.Error, UnicodeError):
            raise self._damaged() from None

    def _is_cut_short(self) -> bool:
        """SQLite would take a stub for a new file, and pad a torn last page with zeros."""
        size = self.path.stat().st_size
        # With a journal, the tear is from a write that is under way, or that SQLite is about to roll back.
        return size % _SMALLEST_PAGE > 0 and not is_file(self.path.with_name(f"{self.path.name}-journal"))

    def _has_tables(self, database: sqlite3.Connection) -> bool:
        version: int = database.execute("PRAGMA user_version").fetchone()[0]
        if version > FORMAT:
            raise StoreError(self.path, "written by a newer Poultry", "Upgrade to open it.")
        names = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
        if not version and not names:
            return False
        # Other programs number their files from 1 too, so the version alone does not make this one ours.
        if version < 1 or not names >= {"games", "games_by_time", "memos"}:
            raise self._damaged()
        return True

    def _damaged(self) -> StoreError:
        return StoreError(self.path, "the file is damaged", "It is left as it is. Move it away to start a new one.")


def row_of(match: Match) -> tuple[float, bool, str, str]:
    """When it was played, whether it is over, its summary and its record."""
    from poultry_tui.match import record

    result = match.result
    summary = {
        "scenario": match.game.scenario.name,
        "game": match.game.scenario.game,
        "moves": len(match.steps),
        "players": [seat.name for seat in match.seats],
        "scores": match.game.scores(match.state),
        "winners": result and result.winners,
        "assisted": match.assisted,
    }
    return time.time(), result is not None, json.dumps(summary), record.write(match)


def summarised(id_: int, played: float, over: int, summary: str) -> SavedGame:
    """A row that could not be shown is marked as damaged, so that it does not stop the list."""
    dated = isinstance(played, float) and 0 <= played < _LATEST_TIME
    with suppress(ValueError, TypeError):
        game = SavedGame(id_, played, bool(over), **json.loads(summary))
        seats = range(len(game.players))
        if dated and len(game.scores) == len(seats) and all(seat in seats for seat in game.winners or []):
            return game
    return SavedGame(id_, played if dated else 0.0, bool(over), "(damaged)", "", 0, [], [], None, False)


class Autosave:
    """Saves the whole match after every change, so one save that works makes up for any that failed."""

    def __init__(self, store: Saves, match: Match, slot: Slot | None = None) -> None:
        self.store, self.match, self.slot = store, match, slot
        self.error: StoreError | None = None
        match.subscribers.append(self.save)

    def save(self) -> None:
        try:
            self.slot, self.error = self.store.save(self.match, self.slot), None
        except StoreError as error:
            self.error = error
