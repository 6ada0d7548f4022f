"""A server's players, their names and their bans. Each method may raise StoreError."""

import time
from typing import NamedTuple

from poultry_tui.storage.rows import time_of
from poultry_tui.storage.server import ServerDatabase

NAMES_KEPT = 5
_COLUMNS = "id, CAST(name AS TEXT), guest IS TRUE, CAST(credential AS TEXT)"


class Player(NamedTuple):
    id: int
    name: str
    guest: bool
    credential: str
    """A key's fingerprint, or the hash of a guest's code."""


class PlayerStore:
    def __init__(self, database: ServerDatabase) -> None:
        self._database = database

    def find(self, credential: str) -> Player | None:
        rows = self._database.rows(f"SELECT {_COLUMNS} FROM players WHERE credential = ?", credential)
        return _player(*rows[0]) if rows else None

    def named(self, name: str) -> Player | None:
        """Whoever has this name, in any letter case, or had it lately."""
        query = f"SELECT {_COLUMNS} FROM players JOIN names ON player = id WHERE folded = ?"
        rows = self._database.rows(query, name.casefold())
        return _player(*rows[0]) if rows else None

    def everyone(self) -> list[tuple[Player, float]]:
        """With when each last connected, the latest first."""
        rows = self._database.rows(f"SELECT seen, {_COLUMNS} FROM players ORDER BY seen DESC")
        return [(_player(*columns), time_of(seen)) for seen, *columns in rows]

    def add(self, credential: str, name: str, guest: bool) -> Player:
        insert = "INSERT INTO players (credential, guest, name, seen) VALUES (?, ?, ?, 0)"
        return Player(self._database.execute(insert, credential, guest, name).lastrowid or 0, name, guest, credential)

    def note_login(self, player: Player, name: str) -> Player:
        """The player goes by this name from now on. Their last few names stay reserved for them."""
        execute, now = self._database.execute, time.time()
        execute("UPDATE players SET name = ?, seen = ? WHERE id = ?", name, now, player.id)
        execute("INSERT OR REPLACE INTO names (folded, player, used) VALUES (?, ?, ?)", name.casefold(), player.id, now)
        oldest = "SELECT folded FROM names WHERE player = ? ORDER BY used DESC LIMIT -1 OFFSET ?"
        execute(f"DELETE FROM names WHERE folded IN ({oldest})", player.id, NAMES_KEPT)
        return player._replace(name=name)

    def place(self, player: int) -> str:
        """Where the player was: a table's code, a solo game's id, or nothing."""
        return self._database.value("SELECT CAST(place AS TEXT) FROM players WHERE id = ?", player) or ""

    def set_place(self, player: int, place: str) -> None:
        self._database.execute("UPDATE players SET place = ? WHERE id = ? AND place != ?", place, player, place)

    def is_banned(self, credential: str) -> bool:
        return bool(self._database.value("SELECT 1 FROM bans WHERE credential = ?", credential))

    def set_banned(self, credential: str, banned: bool) -> None:
        if banned:
            self._database.execute("INSERT OR IGNORE INTO bans (credential) VALUES (?)", credential)
        else:
            self._database.execute("DELETE FROM bans WHERE credential = ?", credential)

    def guests_without_games(self, seen_before: float) -> list[int]:
        query = "SELECT id FROM players WHERE guest AND seen < ? AND id NOT IN (SELECT player FROM seats)"
        return [id_ for (id_,) in self._database.rows(query, seen_before)]

    def forget(self, player: int) -> None:
        self._database.execute("DELETE FROM players WHERE id = ?", player)


def _player(id_: int, name: str, guest: int, credential: str) -> Player:
    return Player(id_, name, bool(guest), credential)
