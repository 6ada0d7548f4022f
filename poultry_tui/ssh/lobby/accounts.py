"""Who is who: keys, guests' codes, names and bans."""

import hashlib
import re
import secrets
import time
import unicodedata
from collections.abc import Callable

from poultry_tui.core.errors import PoultryError
from poultry_tui.core.words import quoted, suggestion
from poultry_tui.match.seats import BOT_NAMES, MOST_NAME
from poultry_tui.match.store import StoreError
from poultry_tui.ssh.lobby.names import FALLBACK_NAME, GUEST_MARK, looks_of, numbered, tidy_name
from poultry_tui.storage import results
from poultry_tui.storage.players import Player, PlayerStore

BANNED = "The host has banned you from this server."
GUEST_DAYS = 30
LETTERS = "bcdfghjkmnpqrstvwxz"
"""No vowels, so that no code spells a word."""
_GUEST_CODE = re.compile(f"guest([{LETTERS}]{{5}})([{LETTERS}]{{5}})([{LETTERS}]{{5}})")
_CODE_SHAPED = re.compile(rf"guest[\W_]*[{LETTERS}]{{5}}|guest([\W_]+\w{{4,6}}){{3}}")
_RESERVED = (*BOT_NAMES, "You")


def letters(count: int) -> str:
    return "".join(secrets.choice(LETTERS) for _ in range(count))


def guest_code_in(username: str) -> str:
    """The guest's code as it was given out, whatever spaces and punctuation came with it. Empty if it is not one."""
    found = _GUEST_CODE.fullmatch(re.sub(r"[\W_]", "", _folded(username)))
    return "-".join(("guest", *found.groups())) if found else ""


def looks_like_code(name: str) -> bool:
    """Whether it may be most of a guest's code or a link code, with a slip in it. Such a name is never shown."""
    marks = [letter in LETTERS for letter in re.sub(r"[\W_]", "", _folded(name))]
    has_run = any(sum(marks[start : start + 11]) >= 10 for start in range(len(marks)))
    return has_run or bool(_CODE_SHAPED.search(_folded(name)))


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).lower()


def _hashed(code: str) -> str:
    return "guest:" + hashlib.sha256(code.lower().encode()).hexdigest()


class Accounts(PlayerStore):
    """The stored players, with the rules for who gets which name."""

    def with_key(self, fingerprint: str, username: str) -> Player:
        """A known key keeps its name. A new one gets the username, with a number after it if that is another's."""
        if player := self.find(fingerprint):
            return self._welcome_back(player)
        return self._enrol(fingerprint, tidy_name(username), guest=False)

    def rename(self, player: Player, typed: str) -> Player:
        """Raises PoultryError if the name is another's."""
        if looks_like_code(typed):
            raise PoultryError("That looks like a secret code, so it cannot be a name.")
        name = (GUEST_MARK * player.guest + tidy_name(typed))[:MOST_NAME]
        if name.removeprefix(GUEST_MARK) == FALLBACK_NAME != typed.removeprefix(GUEST_MARK):
            raise PoultryError("A name needs a letter, a digit or an emoji.")
        if not self._free_for(player)(name):
            raise PoultryError(
                f"The name {name} is taken here, or looks like one that is. You are still {player.name}."
            )
        with self._database.transaction():
            return self.note_login(player, name)

    def new_guest(self, username: str) -> tuple[Player, str]:
        """Also gives the code to rejoin by, of which only a hash is stored."""
        code = "-".join(("guest", letters(5), letters(5), letters(5)))
        return self._enrol(_hashed(code), GUEST_MARK + tidy_name(username), guest=True), code

    def returning_guest(self, code: str) -> Player:
        if not (player := self.find(_hashed(code))):
            raise PoultryError(
                "No guest has that code here. Check it, or connect under a name to start afresh. "
                "If you have linked a key since, connect with that."
            )
        return self._welcome_back(player)

    def _welcome_back(self, player: Player) -> Player:
        """A store that cannot be written keeps out nobody whom it knows."""
        try:
            with self._database.transaction():
                return self.note_login(player, player.name)
        except StoreError:
            return player

    def _free_for(self, player: Player | None) -> Callable[[str], bool]:
        """A test of names. A look that the player already has stays theirs, even if an older account shares it."""
        me, names = player and player.id, self.names()
        taken = {look for owner, name in names if owner != me for look in looks_of(name)}
        taken.update(*map(looks_of, _RESERVED))
        taken.difference_update(*(looks_of(name) for owner, name in names if owner == me))

        def is_free(name: str) -> bool:
            return taken.isdisjoint(looks_of(name)) and ((owner := self.named(name)) is None or owner.id == me)

        return is_free

    def _enrol(self, credential: str, wanted: str, guest: bool) -> Player:
        with self._database.transaction():
            player = self.add(credential, next(filter(self._free_for(None), numbered(wanted))), guest)
            return self.note_login(player, player.name)

    def link(self, player: Player, other: Player | str, keep_other: bool = False) -> Player:
        """Make one player of this one and a new key's fingerprint, or a second account.

        Of two accounts the first one's id survives, unless `keep_other`. The name is the first one's, unless a guest's.
        """
        with self._database.transaction():
            if isinstance(other, str):
                self.add_key(player.id, other)
                credential, name = other, player.name
                if player.guest:
                    results.mark_linked(self._database, player.id)
                    name = next(filter(self._free_for(player), numbered(tidy_name(name))))
            else:
                joining, staying = (player, other) if player.guest else (other, player)
                results.mark_linked(self._database, joining.id, beside=staying.id)
                self.merge(*((other.id, player.id) if keep_other else (player.id, other.id)))
                credential, name = (player if other.guest else other).credential, staying.name
            linked = self.find(credential)
            assert linked is not None
            return self.note_login(linked, name)

    def credentials_of(self, who: str) -> set[str]:
        """`who` is a name or a key's fingerprint. Either way, all of the player's keys are meant."""
        if re.fullmatch(r"SHA256:[A-Za-z0-9+/]{43}", who):
            return self.credentials_with(who)
        if player := self.named(who):
            return self.credentials_with(player.credential)
        names = [player.name for player, _ in self.everyone()]
        advice = suggestion(who, names) if names else "nobody has come yet"
        raise PoultryError(f"{quoted(who)} is no player's name and no fingerprint; {advice}")

    def idle_guests(self) -> list[int]:
        """Those who have no game and have long been away."""
        return self.guests_without_games(seen_before=time.time() - GUEST_DAYS * 86_400)
