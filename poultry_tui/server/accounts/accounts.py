"""Which player a connection is: by key or by guest's code, under which name, and whether they may come in."""

import hashlib
import re
import secrets
import time
import unicodedata
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import groupby

from confusable_homoglyphs.confusables import confusables_data

from poultry_tui.core.errors import PoultryError
from poultry_tui.core.words import count, quoted, suggestion
from poultry_tui.match.saves import StoreError
from poultry_tui.match.seats import BOT_NAMES, MOST_NAME
from poultry_tui.server import BANNED
from poultry_tui.server.limits import Limits, RateLimit
from poultry_tui.server.ssh.session import Login
from poultry_tui.storage import results
from poultry_tui.storage.players import Player, PlayerStore

GUEST_MARK = "~"
FALLBACK_NAME = "chick"
_BLANKS = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0\ufffc\U0001d159\U000e0100-\U000e01ef]"
)
"""Python calls these printable, though they are drawn as nothing."""
MAX_MARKS = 3
"""On one letter. A taller stack of accents spills into other rows."""
GUEST_DAYS = 30
LETTERS = "bcdfghjkmnpqrstvwxz"
"""No vowels, so that no code spells a word."""
_GUEST_CODE = re.compile(f"guest([{LETTERS}]{{5}})([{LETTERS}]{{5}})([{LETTERS}]{{5}})")
_CODE_SHAPED = re.compile(rf"guest[\W_]*[{LETTERS}]{{5}}|guest([\W_]+\w{{4,6}}){{3}}")
_RESERVED = (*BOT_NAMES, "You")
MISTYPED_CODE = (
    "That name looks like a guest's code with a slip in it. No guest has it. "
    "Check it, or connect under another name to start afresh."
)


def tidy_name(username: str) -> str:
    """The name to show: without invisible characters, or a beginning that looks like GUEST_MARK."""
    runs = groupby(_visible(username), lambda char: unicodedata.category(char).startswith("M"))
    name = "".join("".join(run)[: MAX_MARKS if are_marks else None] for are_marks, run in runs)
    while name and (skeletons_of(name[0]) & {GUEST_MARK, ""} or unicodedata.category(name[0]).startswith("M")):
        name = name[1:]
    name = " ".join(name[:MOST_NAME].split())
    return name if any(char.isalnum() or unicodedata.category(char) == "So" for char in name) else FALLBACK_NAME


@lru_cache(maxsize=1 << 16)
def skeletons_of(name: str) -> frozenset[str]:
    """Names look alike if they share one of these skeletons (Unicode's UTS 39).

    It takes two, since `Ian` is both `ian` and `lan`, which are not each other. They are never stored, as they
    change with Unicode's tables.
    """
    name = " ".join(_visible(name).split())
    return frozenset(_skeleton(_skeleton(form).casefold()) for form in (name, name.casefold()))


def _visible(text: str) -> str:
    kept = "".join(filter(str.isprintable, _BLANKS.sub("", unicodedata.normalize("NFKC", text))))
    return unicodedata.normalize("NFC", kept)


def _skeleton(text: str) -> str:
    return unicodedata.normalize("NFD", unicodedata.normalize("NFD", text).translate(_prototypes()))


@cache
def _prototypes() -> dict[int, str]:
    """For each character, the one that Unicode says it can be taken for.

    The library lists each pair both ways, so the prototype is the side with several partners, or else the plainer.
    It also wraps right-to-left letters in direction marks.
    """
    partners = {
        text.strip("\u200e"): [other["c"].strip("\u200e") for other in others]
        for text, others in confusables_data.items()
    }

    def rank(text: str) -> tuple[int, int, str]:
        return -len(partners[text]), -len(text), text

    return {ord(text): min([text, *others], key=rank) for text, others in partners.items() if len(text) == 1}


def numbered(name: str) -> Iterator[str]:
    """The name, and then ever longer numbers after it."""
    yield name[:MOST_NAME]
    for digits in range(1, MOST_NAME):
        for number in range(2, 10) if digits == 1 else [secrets.randbelow(10**digits) for _ in range(3)]:
            yield name[: MOST_NAME - digits] + str(number)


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
        """Note the login. A known player gets in even if the store cannot be written."""
        try:
            with self._database.transaction():
                return self.note_login(player, player.name)
        except StoreError:
            return player

    def _free_for(self, player: Player | None) -> Callable[[str], bool]:
        """A test of whether a name is free. The player keeps their own names, even if an older account's look alike."""
        me, names = player and player.id, self.names()
        taken = {look for owner, name in names if owner != me for look in skeletons_of(name)}
        taken.update(*map(skeletons_of, _RESERVED))
        taken.difference_update(*(skeletons_of(name) for owner, name in names if owner == me))

        def is_free(name: str) -> bool:
            return taken.isdisjoint(skeletons_of(name)) and ((owner := self.named(name)) is None or owner.id == me)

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
                    results.mark_linked(self._database.rows, player.id)
                    name = next(filter(self._free_for(player), numbered(tidy_name(name))))
            else:
                joining, staying = (player, other) if player.guest else (other, player)
                results.mark_linked(self._database.rows, joining.id, beside=staying.id)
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


class Newcomers:
    """The limits on new accounts. They do not apply to a key that the host invited."""

    def __init__(self, accounts: Accounts, limits: Limits) -> None:
        self._accounts, self._limits = accounts, limits
        self._rate_limit = RateLimit(limits.new_accounts, seconds=86_400)

    def admit(self, login: Login) -> None:
        """Raises PoultryError if no account may be made."""
        if login.invited:
            return
        advice = "If you have one, connect with its key or its guest's code, or `link` this key to it."
        if self._accounts.total() >= self._limits.accounts:
            raise PoultryError(
                f"This server has {count(self._limits.accounts, 'account')}, and takes no more. {advice}"
            )
        if not login.exempt:
            if self._rate_limit.is_spent(login.network):
                most = count(self._limits.new_accounts, "new account")
                raise PoultryError(f"One address may make {most} a day, and yours has. Try tomorrow. {advice}")
            self._rate_limit.spend(login.network)


class Identity:
    """Shared by a connection's sessions. The account is found or made only when a command first needs it."""

    def __init__(self, login: Login, accounts: Accounts, newcomers: Newcomers) -> None:
        self.login, self._accounts, self._newcomers = login, accounts, newcomers
        self.address, self.username = login.address, login.username
        self.rejoin_code = ""
        """A guest's, to be shown to them."""
        self._is_new = False
        self.known: Player | None = None
        """The player, once a command has needed them."""

    def player(self) -> Player:
        """Raises PoultryError to refuse them."""
        self._check_may_enter()
        if self.known is None:
            self.known = self._log_in()
        elif player := self._accounts.find(self.known.credential):  # the key may have changed hands meanwhile
            self.known = player
        else:
            raise PoultryError("This key or guest's code is no longer your player's. Connect again.")
        if self._accounts.is_banned(self.known.credential):
            raise PoultryError(BANNED)
        return self.known

    def existing_player(self) -> Player | None:
        """Like `player`, but it makes no account."""
        self._check_may_enter()
        if self.known or self._is_returning_guest or self._accounts.find(self.login.fingerprint):
            return self.player()
        return None

    def refuse_new_guest(self) -> None:
        """For commands that would be useless to a guest account made just for them."""
        if not (self.existing_player() or self.login.fingerprint):
            raise PoultryError("This connection has no key. If you are a guest, give your code as your name.")

    def rename(self, name: str) -> Player:
        """A key that has no account yet gets one under this name."""
        self.refuse_new_guest()
        if not (self.known or looks_like_code(self.username) or looks_like_code(name)):
            self.username = name
        self.known = self._accounts.rename(self.player(), name)
        return self.known

    def name_taken(self) -> str:
        """What to tell a new player who did not get the name that they asked for."""
        if not (self.known and self._is_new) or looks_like_code(self.username):
            return ""
        if (wanted := tidy_name(self.username)) == self.known.name:
            return ""
        advice = "If it is yours, add `link` to the ssh line on your other computer."
        return f"The name {wanted} is taken here, so you are {self.known.name}. {advice}"

    @property
    def _is_returning_guest(self) -> bool:
        return bool(guest_code_in(self.username)) and not self.login.invited

    def _check_may_enter(self) -> None:
        if self.login.refusal:
            raise PoultryError(self.login.refusal)
        if self._accounts.is_banned(self.login.fingerprint):
            raise PoultryError(BANNED)

    def _log_in(self) -> Player:
        if self._is_returning_guest:
            code = guest_code_in(self.username)
            player, self.rejoin_code = self._accounts.returning_guest(code), code
            return player
        is_secret = looks_like_code(self.username)
        if not self._accounts.find(self.login.fingerprint):
            if is_secret and not self.login.invited:
                raise PoultryError(MISTYPED_CODE)
            self._newcomers.admit(self.login)
            self._is_new = bool(self.login.fingerprint)
        if not self.login.fingerprint:
            player, self.rejoin_code = self._accounts.new_guest(self.username)
            return player
        return self._accounts.with_key(self.login.fingerprint, FALLBACK_NAME if is_secret else self.username)
