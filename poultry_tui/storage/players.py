"""A server's players, their keys, their names and their bans. Each method may raise StoreError."""

import secrets
import time
from collections.abc import Iterable
from typing import NamedTuple

from poultry_tui.storage.schema import time_of
from poultry_tui.storage.server import ServerDatabase

NAMES_KEPT = 5
_COLUMNS = "id, CAST(name AS TEXT), guest IS TRUE, CAST(credential AS TEXT)"
_REFERENCES_TO_PLAYERS = """SELECT owner.name, link."from"
                            FROM sqlite_master owner, pragma_foreign_key_list(owner.name) link
                            WHERE owner.type = 'table' AND link."table" = 'players' """
_MERGE_RATINGS = """INSERT INTO ratings (player, game, mu, sigma, played, won)
                    SELECT ?, game, mu, sigma, played, won FROM ratings WHERE player = ?
                    ON CONFLICT (player, game) DO UPDATE SET
                        mu = CASE WHEN excluded.played > played THEN excluded.mu ELSE mu END,
                        sigma = CASE WHEN excluded.played > played THEN excluded.sigma ELSE sigma END,
                        played = played + excluded.played, won = won + excluded.won"""


class Player(NamedTuple):
    id: int
    name: str
    guest: bool
    credential: str
    """A key's fingerprint, or the hash of a guest's code. Of several keys, the one that they were found by."""


class SshKey(NamedTuple):
    fingerprint: str
    used: float
    """When it last logged in."""


class PlayerStore:
    def __init__(self, database: ServerDatabase) -> None:
        self._database = database

    def find(self, credential: str) -> Player | None:
        query = f"""SELECT {_COLUMNS} FROM players
                    WHERE credential = ? OR id = (SELECT player FROM keys WHERE fingerprint = ?)"""
        rows = self._database.rows(query, credential, credential) if credential else []
        return _player(*rows[0])._replace(credential=credential) if rows else None

    def named(self, name: str) -> Player | None:
        """Whoever has this name, in any letter case, or had it lately."""
        query = f"SELECT {_COLUMNS} FROM players JOIN names ON player = id WHERE folded = ?"
        rows = self._database.rows(query, name.casefold())
        return _player(*rows[0]) if rows else None

    def names(self) -> list[tuple[int, str]]:
        """Every name that is in use or reserved, with whose it is."""
        query = "SELECT id, CAST(name AS TEXT) FROM players UNION ALL SELECT player, CAST(folded AS TEXT) FROM names"
        return [(player, name) for player, name in self._database.rows(query) if name]

    def total(self) -> int:
        return int(self._database.value("SELECT count(*) FROM players"))

    def everyone(self) -> list[tuple[Player, float]]:
        """With when each last connected, the latest first."""
        rows = self._database.rows(f"SELECT seen, {_COLUMNS} FROM players ORDER BY seen DESC")
        return [(_player(*columns), time_of(seen)) for seen, *columns in rows]

    def add(self, credential: str, name: str, guest: bool) -> Player:
        """The id names the player's folders. It is random, so that a new or restored database cannot use one again."""
        id_ = 1 + secrets.randbelow(1 << 52)
        insert = "INSERT INTO players (id, credential, guest, name, seen) VALUES (?, ?, ?, ?, 0)"
        self._database.execute(insert, id_, credential, guest, name)
        if not guest:
            self.add_key(id_, credential)
        return Player(id_, name, guest, credential)

    def keys(self, player: int) -> list[SshKey]:
        """The oldest first. A guest has none."""
        query = "SELECT CAST(fingerprint AS TEXT), used FROM keys WHERE player = ? ORDER BY rowid"
        return [SshKey(fingerprint, time_of(used)) for fingerprint, used in self._database.rows(query, player)]

    def add_key(self, player: int, fingerprint: str) -> None:
        """Call this inside a transaction. A guest's code stops working."""
        insert = "INSERT OR REPLACE INTO keys (fingerprint, player, used) VALUES (?, ?, ?)"
        self._database.execute(insert, fingerprint, player, time.time())
        self._update_credential(player)

    def remove_key(self, player: int, fingerprint: str) -> None:
        """The last key cannot be removed."""
        with self._database.transaction():
            delete = "DELETE FROM keys WHERE fingerprint = ? AND player = ?"
            if len(self.keys(player)) > 1:
                self._database.execute(delete, fingerprint, player)
                self._update_credential(player)

    def _update_credential(self, player: int) -> None:
        """Put the oldest key in `players.credential`, which is where the leaderboards look for a ban."""
        oldest = self.keys(player)[0].fingerprint
        self._database.execute("UPDATE players SET credential = ?, guest = 0 WHERE id = ?", oldest, player)

    def merge(self, kept: int, absorbed: int) -> None:
        """Call this inside a transaction. All that was one player's becomes the other's; one must have a key.

        Two ratings for a game become that of the longer record, with the games and wins of both.
        """
        execute = self._database.execute
        execute(_MERGE_RATINGS, kept, absorbed)
        for table, column in self._database.rows(_REFERENCES_TO_PLAYERS):
            execute(f'UPDATE OR IGNORE "{table}" SET "{column}" = ? WHERE "{column}" = ?', kept, absorbed)
            execute(f'DELETE FROM "{table}" WHERE "{column}" = ?', absorbed)  # what both had, such as a shared game
        self.forget(absorbed)
        self._update_credential(kept)

    def note_login(self, player: Player, name: str) -> Player:
        """The player goes by this name from now on. Their last few names stay reserved for them."""
        execute, now = self._database.execute, time.time()
        execute("UPDATE players SET name = ?, seen = ? WHERE id = ?", name, now, player.id)
        execute("UPDATE keys SET used = ? WHERE fingerprint = ?", now, player.credential)
        execute("INSERT OR REPLACE INTO names (folded, player, used) VALUES (?, ?, ?)", name.casefold(), player.id, now)
        oldest = "SELECT folded FROM names WHERE player = ? ORDER BY used DESC LIMIT -1 OFFSET ?"
        execute(f"DELETE FROM names WHERE folded IN ({oldest})", player.id, NAMES_KEPT)
        return player._replace(name=name)

    def place(self, player: int) -> str:
        """Where the player was: a table's code, a solo game's id, or nothing."""
        return self._database.value("SELECT CAST(place AS TEXT) FROM players WHERE id = ?", player) or ""

    def set_place(self, player: int, place: str) -> None:
        self._database.execute(
            "UPDATE players SET place = ? WHERE id = ? AND place != ?", place, player, place, seen_by=player
        )

    def with_id(self, id_: int) -> Player | None:
        rows = self._database.rows(f"SELECT {_COLUMNS} FROM players WHERE id = ?", id_)
        return _player(*rows[0]) if rows else None

    def muted_by(self, player: int) -> set[int]:
        query = "SELECT muted FROM mutes WHERE player = ? AND muted != player"  # a link may have made one of two
        return {muted for (muted,) in self._database.rows(query, player)}

    def set_muted(self, player: int, other: int, muted: bool) -> None:
        add = "INSERT OR IGNORE INTO mutes (player, muted) VALUES (?, ?)"
        self._database.execute(add if muted else "DELETE FROM mutes WHERE player = ? AND muted = ?", player, other)

    def is_banned(self, credential: str) -> bool:
        return bool(self._database.value("SELECT 1 FROM bans WHERE credential = ?", credential))

    def credentials_with(self, credential: str) -> set[str]:
        """The credential, and every key of its owner."""
        keys = self.keys(owner.id) if (owner := self.find(credential)) else []
        return {credential, *(key.fingerprint for key in keys)}

    def set_banned(self, credentials: Iterable[str], banned: bool) -> None:
        """This works on a file of any format."""
        change = (
            "INSERT OR IGNORE INTO bans (credential) VALUES (?)" if banned else "DELETE FROM bans WHERE credential = ?"
        )
        with self._database.transaction():
            for credential in credentials:
                self._database.execute(change, credential)

    def solo_games(self, player: int) -> int:
        query = "SELECT count(*) FROM seats JOIN games ON game = id WHERE player = ? AND terms IS NULL"
        return int(self._database.value(query, player))

    def guests_without_games(self, seen_before: float) -> list[int]:
        query = """SELECT id FROM players WHERE guest AND seen < ?
                   AND id NOT IN (SELECT player FROM seats UNION SELECT player FROM results)"""
        return [id_ for (id_,) in self._database.rows(query, seen_before)]

    def forget(self, player: int) -> None:
        self._database.execute("DELETE FROM players WHERE id = ?", player)


def _player(id_: int, name: str, guest: int, credential: str) -> Player:
    return Player(id_, name, bool(guest), credential)
