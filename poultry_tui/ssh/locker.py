"""The games in the ledger, as one player may see them."""

import json
from typing import Any

from poultry_tui.core.errors import PoultryError
from poultry_tui.match import record
from poultry_tui.match.match import Match
from poultry_tui.match.store import SavedGame, Slot, StoreError, row_of, summarised
from poultry_tui.ssh.ledger import Ledger
from poultry_tui.ssh.lobby.accounts import Accounts


class Locker:
    """A player's solo games, and the finished ones that they played at tables."""

    def __init__(self, ledger: Ledger, player: int, most: int) -> None:
        self.ledger, self.player, self.most = ledger, player, most
        self._theirs = f"id IN (SELECT game FROM seats WHERE player = {player:d})"

    def games(self, limit: int = -1, offset: int = 0, unfinished: bool = False) -> list[SavedGame]:
        which = "terms IS NULL AND NOT over" if unfinished else "(terms IS NULL OR over)"
        query = f"""SELECT id, played, over, summary FROM games WHERE {self._theirs} AND {which}
                    ORDER BY played DESC, id DESC LIMIT ? OFFSET ?"""
        return [summarised(*row) for row in self.ledger.rows(query, limit, offset)]

    def _row(self, id_: int) -> tuple[int, bool, bool, str]:
        """Its revision, whether it is a solo game, whether it is over, and its record as the player may see it."""
        query = f"SELECT revision, terms IS NULL, over, record FROM games WHERE id = ? AND {self._theirs}"
        if not (rows := self.ledger.rows(query, id_) if 0 < id_ < 1 << 63 else []):
            return 0, False, False, ""
        revision, solo, over, text = rows[0]
        return revision, solo, over, text if solo else record.without_seed(text)

    def record(self, id_: int) -> str:
        return self._row(id_)[3]

    def load(self, id_: int) -> tuple[Match, Slot]:
        revision, solo, over, text = self._row(id_)
        if not (solo or over):
            raise PoultryError(f"You have no saved game {id_}.")
        match = record.read(text, f"game {id_}")
        if not over:
            Accounts(self.ledger).set_place(self.player, str(id_))
        return match, Slot(id_, revision)

    def save(self, match: Match, slot: Slot | None) -> Slot:
        ledger, row = self.ledger, row_of(match)
        update = f"""UPDATE games SET revision = revision + 1, played = ?, over = ?, summary = ?, record = ?
                     WHERE id = ? AND revision = ? AND terms IS NULL AND {self._theirs}"""
        with ledger.together():
            if slot:
                ledger.rows(update, *row, *slot)
            slot = Slot(slot.id, slot.revision + 1) if slot and ledger.value("SELECT changes()") else self._add(row)
            Accounts(ledger).set_place(self.player, "" if match.result else str(slot.id))
        return slot

    def _add(self, row: tuple[Any, ...]) -> Slot:
        ledger = self.ledger
        if ledger.value(f"SELECT count(*) FROM games WHERE terms IS NULL AND {self._theirs}") >= self.most:
            raise StoreError("Saved games", f"you have {self.most}, the most kept here; delete some")
        return Slot(ledger.add_game(row, [self.player]), 0)

    def delete(self, id_: int) -> None:
        """A table's game stays for the others who played it."""
        with self.ledger.together():
            self.ledger.rows(f"DELETE FROM games WHERE id = ? AND terms IS NULL AND {self._theirs}", id_)
            over = "SELECT id FROM games WHERE id = ? AND over"
            self.ledger.rows(f"DELETE FROM seats WHERE player = ? AND game IN ({over})", self.player, id_)

    def recall(self, key: str) -> Any:
        value = self.ledger.value("SELECT value FROM memos WHERE player = ? AND key = ?", self.player, key)
        return value and json.loads(value)

    def remember(self, key: str, value: Any) -> None:
        self.ledger.rows("INSERT OR REPLACE INTO memos VALUES (?, ?, ?)", self.player, key, json.dumps(value))


class Gallery(Locker):
    """The finished games of public tables, which anyone may replay."""

    def __init__(self, ledger: Ledger) -> None:
        super().__init__(ledger, 0, 0)
        self._theirs = "over AND public"
