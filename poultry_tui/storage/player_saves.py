"""The games in a server's database, as one player may see them."""

import json
from typing import Any

from poultry_tui.core.errors import PoultryError
from poultry_tui.match import record
from poultry_tui.match.match import Match
from poultry_tui.match.saves import Slot, StoreError
from poultry_tui.modes import MODES
from poultry_tui.storage.players import PlayerStore
from poultry_tui.storage.rows import MAX_ID, GameRow, SqlSaves
from poultry_tui.storage.schema import Execute
from poultry_tui.storage.server import ServerDatabase


class PlayerSaves(SqlSaves):
    """A player's solo games, and the finished ones that they played at tables."""

    def __init__(self, database: ServerDatabase, player: int, max_games: int) -> None:
        self._database, self._player, self._max_games = database, player, max_games
        self._players = PlayerStore(database)
        self._visible = f"id IN (SELECT game FROM seats WHERE player = {player:d})"
        self._listed = f"{self._visible} AND (terms IS NULL OR over)"
        self._solo = f"{self._visible} AND terms IS NULL"
        self._own_memos = f"player = {player:d}"

    def _rows(self, query: str, *values: Any) -> list[Any]:
        return self._database.rows(query, *values)

    def _row(self, id_: int) -> tuple[int, bool, bool, str]:
        """Its revision, whether it is a solo game, whether it is over, and its record."""
        query = f"""SELECT CAST(revision AS INTEGER), terms IS NULL, over IS TRUE, CAST(record AS TEXT)
                    FROM games WHERE id = ? AND {self._visible}"""
        if not (rows := self._database.rows(query, id_) if 0 < id_ <= MAX_ID else []):
            return 0, False, False, ""
        revision, solo, over, text = rows[0]
        return revision, solo, over, text

    def record(self, id_: int) -> str:
        """The seed would foretell the dice, so only a finished solo game shows it, and no daily war does."""
        _, solo, over, text = self._row(id_)
        mode = MODES.get(self._database.value("SELECT kind FROM results WHERE game = ?", id_))
        shown = solo and over and not (mode and mode.secret_dice)
        return text if shown else record.without_seed(text)

    def load(self, id_: int) -> tuple[Match, Slot]:
        revision, solo, over, text = self._row(id_)
        if not (solo or over):
            raise PoultryError(f"You have no saved game {id_}.")
        match = record.read(text if solo else record.without_seed(text), f"game {id_}")
        if not over:
            self._players.set_place(self._player, str(id_))
        return match, Slot(id_, revision)

    def save(self, match: Match, slot: Slot | None) -> Slot:
        with self._database.transaction(seen_by=None if match.result else self._player):
            slot = self._save(self._database.execute, match, slot)
            self._players.set_place(self._player, "" if match.result else str(slot.id))
        return slot

    def _add(self, execute: Execute, row: GameRow) -> int:
        if self._players.solo_games(self._player) >= self._max_games:
            raise StoreError("Saved games", f"you have {self._max_games}, the most kept here; delete some")
        return self._database.add_game(row, [self._player])

    def delete(self, id_: int) -> None:
        """A table's game stays for the others who played it."""
        with self._database.transaction():
            self._delete(self._database.execute, id_)
            over = "SELECT id FROM games WHERE id = ? AND over"
            self._database.execute(f"DELETE FROM seats WHERE player = ? AND game IN ({over})", self._player, id_)

    def remember(self, key: str, value: Any) -> None:
        insert = "INSERT OR REPLACE INTO memos (player, key, value) VALUES (?, ?, ?)"
        with self._database.transaction(seen_by=self._player):
            self._database.execute(insert, self._player, key, json.dumps(value))


class PublicGames(PlayerSaves):
    """The finished games of public tables, which anyone may replay."""

    def __init__(self, database: ServerDatabase) -> None:
        super().__init__(database, player=0, max_games=0)
        self._visible = self._listed = "over AND public"
