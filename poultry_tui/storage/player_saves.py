"""The games in a server's database, as one player may see them."""

import json
from typing import Any

from poultry_tui.core.errors import PoultryError
from poultry_tui.match import record
from poultry_tui.match.match import Match
from poultry_tui.match.results import Outcome
from poultry_tui.match.saves import SavedGame, Slot, StoreError
from poultry_tui.modes import MODES
from poultry_tui.storage import results
from poultry_tui.storage.players import PlayerStore
from poultry_tui.storage.rows import LISTED_COLUMNS, MAX_ID, GameRow, json_of, row_of, saved_games
from poultry_tui.storage.server import ServerDatabase


class PlayerSaves:
    """A player's solo games, and the finished ones that they played at tables."""

    def __init__(self, database: ServerDatabase, player: int, max_games: int) -> None:
        self._database, self._player, self._max_games = database, player, max_games
        self._players = PlayerStore(database)
        self._visible = f"id IN (SELECT game FROM seats WHERE player = {player:d})"

    def games(self, limit: int = -1, offset: int = 0, unfinished: bool = False) -> list[SavedGame]:
        which = "terms IS NULL AND NOT over" if unfinished else "(terms IS NULL OR over)"
        query = f"""SELECT {LISTED_COLUMNS} FROM games WHERE {self._visible} AND {which}
                    ORDER BY played DESC, id DESC LIMIT ? OFFSET ?"""
        return saved_games(self._database.rows(query, limit, offset), self.record)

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
        update = f"""UPDATE games SET revision = revision + 1, played = ?, over = ?, summary = ?, record = ?
                     WHERE id = ? AND revision = ? AND terms IS NULL AND {self._visible}"""
        with self._database.transaction(seen_by=None if match.result else self._player):
            if slot and self._database.execute(update, *row_of(match), *slot).rowcount:
                slot = Slot(slot.id, slot.revision + 1)
            else:
                if slot:
                    match.part_from_original()
                slot = self._add(row_of(match))
            results.keep(self._database.execute, self._player, slot.id, match)
            self._players.set_place(self._player, "" if match.result else str(slot.id))
        return slot

    def _add(self, row: GameRow) -> Slot:
        if self._players.solo_games(self._player) >= self._max_games:
            raise StoreError("Saved games", f"you have {self._max_games}, the most kept here; delete some")
        return Slot(self._database.add_game(row, [self._player]), 0)

    def delete(self, id_: int) -> None:
        """A table's game stays for the others who played it."""
        with self._database.transaction():
            _, solo, is_over, text = self._row(id_)
            if solo and not is_over:
                results.keep_resignation(self._database.execute, self._player, id_, text)
            self._database.execute(f"DELETE FROM games WHERE id = ? AND terms IS NULL AND {self._visible}", id_)
            over = "SELECT id FROM games WHERE id = ? AND over"
            self._database.execute(f"DELETE FROM seats WHERE player = ? AND game IN ({over})", self._player, id_)

    def results(self, kind: str | None = None) -> list[Outcome]:
        return results.of_player(self._database.rows, self._player, kind)

    def recall(self, key: str) -> Any:
        return json_of(self._database.value("SELECT value FROM memos WHERE player = ? AND key = ?", self._player, key))

    def remember(self, key: str, value: Any) -> None:
        insert = "INSERT OR REPLACE INTO memos (player, key, value) VALUES (?, ?, ?)"
        with self._database.transaction(seen_by=self._player):
            self._database.execute(insert, self._player, key, json.dumps(value))


class PublicGames(PlayerSaves):
    """The finished games of public tables, which anyone may replay."""

    def __init__(self, database: ServerDatabase) -> None:
        super().__init__(database, player=0, max_games=0)
        self._visible = "over AND public"
