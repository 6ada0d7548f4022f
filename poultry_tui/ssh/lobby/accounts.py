"""Who is who: keys, guests' codes, names and bans."""

import hashlib
import re
import secrets
import time
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from poultry_tui.core.errors import PoultryError
from poultry_tui.core.words import quoted, suggestion
from poultry_tui.match.seats import BOT_NAMES, MOST_NAME
from poultry_tui.ssh.ledger import Ledger

BANNED = "The host has banned you from this server."
GUEST_MARK = "~"
NAMES_KEPT = 5
GUEST_DAYS = 30
LETTERS = "bcdfghjkmnpqrstvwxz"
"""No vowels, so that no code spells a word."""
_REJOIN = re.compile("guest(-[a-z]{5}){3}", re.IGNORECASE)
_RESERVED = {name.casefold() for name in (*BOT_NAMES, "You")}


class Player(NamedTuple):
    id: int
    name: str
    guest: bool
    credential: str


def letters(count: int) -> str:
    return "".join(secrets.choice(LETTERS) for _ in range(count))


def is_rejoin_code(username: str) -> bool:
    return bool(_REJOIN.fullmatch(username))


def tidy_name(username: str) -> str:
    """Without anything unseen, which would let two names look the same."""
    seen = (char for char in unicodedata.normalize("NFKC", username) if char.isprintable())
    name = " ".join("".join(seen).split()).lstrip(GUEST_MARK + " ")[:MOST_NAME].rstrip()
    return name if any(char.isalnum() or unicodedata.category(char) == "So" for char in name) else "chick"


def _hashed(code: str) -> str:
    return "guest:" + hashlib.sha256(code.lower().encode()).hexdigest()


def _numbered(name: str) -> Iterator[str]:
    yield name[:MOST_NAME]
    for digits in range(1, MOST_NAME):
        for number in range(2, 10) if digits == 1 else [secrets.randbelow(10**digits) for _ in range(3)]:
            yield name[: MOST_NAME - digits] + str(number)


class Accounts:
    def __init__(self, ledger: Ledger) -> None:
        self.ledger = ledger

    def find(self, credential: str) -> Player | None:
        rows = self.ledger.rows("SELECT id, name, guest FROM players WHERE credential = ?", credential)
        return next((Player(id_, name, bool(guest), credential) for id_, name, guest in rows), None)

    def with_key(self, fingerprint: str, username: str, rename: bool = True) -> Player:
        """A name that is another's leaves the player with the one they had, or else with a number after it."""
        with self.ledger.together():
            player = self.find(fingerprint) or self._enrol(fingerprint, tidy_name(username), guest=False)
            wanted = tidy_name(username) if rename else player.name
            return self._name(player, wanted if self._is_free(wanted, player.id) else player.name)

    def new_guest(self, username: str) -> tuple[Player, str]:
        """With the code to rejoin by, which is not kept."""
        code = "-".join(("guest", letters(5), letters(5), letters(5)))
        with self.ledger.together():
            player = self._enrol(_hashed(code), GUEST_MARK + tidy_name(username), guest=True)
            return self._name(player, player.name), code

    def returning_guest(self, code: str) -> Player:
        if not (player := self.find(_hashed(code))):
            raise PoultryError("No guest has that code here. Check it, or connect under a name to start afresh.")
        with self.ledger.together():
            return self._name(player, player.name)

    def _is_free(self, name: str, player: int | None = None) -> bool:
        owner = self.ledger.value("SELECT player FROM names WHERE folded = ?", name.casefold())
        return owner in (None, player) and name.casefold() not in _RESERVED

    def _enrol(self, credential: str, wanted: str, guest: bool) -> Player:
        name = next(filter(self._is_free, _numbered(wanted)))
        self.ledger.rows("INSERT INTO players VALUES (NULL, ?, ?, ?, 0, '')", credential, guest, name)
        return Player(self.ledger.value("SELECT last_insert_rowid()"), name, guest, credential)

    def _name(self, player: Player, name: str) -> Player:
        run, now = self.ledger.rows, time.time()
        run("UPDATE players SET name = ?, seen = ? WHERE id = ?", name, now, player.id)
        run("INSERT OR REPLACE INTO names VALUES (?, ?, ?)", name.casefold(), player.id, now)
        oldest = "SELECT folded FROM names WHERE player = ? ORDER BY used DESC LIMIT -1 OFFSET ?"
        run(f"DELETE FROM names WHERE folded IN ({oldest})", player.id, NAMES_KEPT)
        return player._replace(name=name)

    def place(self, player: Player) -> str:
        """Where the player was: a table's code, a solo game's id, or nothing."""
        return str(self.ledger.value("SELECT place FROM players WHERE id = ?", player.id) or "")

    def set_place(self, player: int, place: str) -> None:
        self.ledger.rows("UPDATE players SET place = ? WHERE id = ? AND place != ?", place, player, place)

    def is_banned(self, credential: str) -> bool:
        return bool(self.ledger.value("SELECT 1 FROM bans WHERE credential = ?", credential))

    def ban(self, who: str, banned: bool) -> None:
        """`who` is a name or a key's fingerprint."""
        by_name = "SELECT credential FROM players JOIN names ON player = id WHERE folded = ?"
        is_key = re.fullmatch(r"SHA256:[A-Za-z0-9+/]{43}", who)
        if not (credential := who if is_key else self.ledger.value(by_name, who.casefold())):
            names = [player.name for player, _ in self.everyone()]
            advice = suggestion(who, names) if names else "nobody has come yet"
            raise PoultryError(f"{quoted(who)} is no player's name and no fingerprint; {advice}")
        change = "INSERT OR IGNORE INTO bans VALUES (?)" if banned else "DELETE FROM bans WHERE credential = ?"
        self.ledger.rows(change, credential)

    def everyone(self) -> list[tuple[Player, float]]:
        """With when each last connected, the latest first."""
        rows = self.ledger.rows("SELECT id, name, guest, credential, seen FROM players ORDER BY seen DESC")
        return [(Player(*row[:4]), row[4]) for row in rows]

    def idle_guests(self) -> list[int]:
        """Those who have no game and have long been away."""
        query = "SELECT id FROM players WHERE guest AND seen < ? AND id NOT IN (SELECT player FROM seats)"
        return [id_ for (id_,) in self.ledger.rows(query, time.time() - GUEST_DAYS * 86_400)]

    def forget(self, player: int) -> None:
        self.ledger.rows("DELETE FROM players WHERE id = ?", player)
