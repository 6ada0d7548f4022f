"""Who is who: keys, guests' codes, names and bans."""

import hashlib
import re
import secrets
import time
import unicodedata
from collections.abc import Iterator

from poultry_tui.core.errors import PoultryError
from poultry_tui.core.words import quoted, suggestion
from poultry_tui.match.seats import BOT_NAMES, MOST_NAME
from poultry_tui.storage.players import Player as Player
from poultry_tui.storage.players import PlayerStore

BANNED = "The host has banned you from this server."
GUEST_MARK = "~"
FALLBACK_NAME = "chick"
GUEST_DAYS = 30
LETTERS = "bcdfghjkmnpqrstvwxz"
"""No vowels, so that no code spells a word."""
_REJOIN = re.compile("guest(-[a-z]{5}){3}", re.IGNORECASE)
_RESERVED = {name.casefold() for name in (*BOT_NAMES, "You")}


def letters(count: int) -> str:
    return "".join(secrets.choice(LETTERS) for _ in range(count))


def is_rejoin_code(username: str) -> bool:
    return bool(_REJOIN.fullmatch(username))


def tidy_name(username: str) -> str:
    """Without anything unseen, which would let two names look the same."""
    seen = (char for char in unicodedata.normalize("NFKC", username) if char.isprintable())
    name = " ".join("".join(seen).split()).lstrip(GUEST_MARK + " ")[:MOST_NAME].rstrip()
    return name if any(char.isalnum() or unicodedata.category(char) == "So" for char in name) else FALLBACK_NAME


def _hashed(code: str) -> str:
    return "guest:" + hashlib.sha256(code.lower().encode()).hexdigest()


def _numbered(name: str) -> Iterator[str]:
    yield name[:MOST_NAME]
    for digits in range(1, MOST_NAME):
        for number in range(2, 10) if digits == 1 else [secrets.randbelow(10**digits) for _ in range(3)]:
            yield name[: MOST_NAME - digits] + str(number)


class Accounts(PlayerStore):
    """The stored players, with the rules for who gets which name."""

    def with_key(self, fingerprint: str, username: str, rename: bool = True) -> Player:
        """A name that is another's leaves the player with the one they had, or else with a number after it."""
        with self._database.transaction():
            player = self.find(fingerprint) or self._enrol(fingerprint, tidy_name(username), guest=False)
            wanted = tidy_name(username) if rename else player.name
            return self.note_login(player, wanted if self._is_free(wanted, player.id) else player.name)

    def new_guest(self, username: str) -> tuple[Player, str]:
        """Also gives the code to rejoin by, of which only a hash is stored."""
        code = "-".join(("guest", letters(5), letters(5), letters(5)))
        with self._database.transaction():
            player = self._enrol(_hashed(code), GUEST_MARK + tidy_name(username), guest=True)
            return self.note_login(player, player.name), code

    def returning_guest(self, code: str) -> Player:
        if not (player := self.find(_hashed(code))):
            raise PoultryError("No guest has that code here. Check it, or connect under a name to start afresh.")
        with self._database.transaction():
            return self.note_login(player, player.name)

    def _is_free(self, name: str, for_player: int | None = None) -> bool:
        owner = self.named(name)
        return (owner is None or owner.id == for_player) and name.casefold() not in _RESERVED

    def _enrol(self, credential: str, wanted: str, guest: bool) -> Player:
        return self.add(credential, next(filter(self._is_free, _numbered(wanted))), guest)

    def ban(self, who: str, banned: bool) -> None:
        """`who` is a name or a key's fingerprint."""
        if re.fullmatch(r"SHA256:[A-Za-z0-9+/]{43}", who):
            self.set_banned(who, banned)
        elif player := self.named(who):
            self.set_banned(player.credential, banned)
        else:
            names = [player.name for player, _ in self.everyone()]
            advice = suggestion(who, names) if names else "nobody has come yet"
            raise PoultryError(f"{quoted(who)} is no player's name and no fingerprint; {advice}")

    def idle_guests(self) -> list[int]:
        """Those who have no game and have long been away."""
        return self.guests_without_games(seen_before=time.time() - GUEST_DAYS * 86_400)
