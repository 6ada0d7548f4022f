"""Which player a connection is, and whether there is room for a new one."""

from poultry_tui.core.errors import PoultryError
from poultry_tui.core.words import count
from poultry_tui.ssh.limits import Limits
from poultry_tui.ssh.lobby.accounts import BANNED, Accounts, guest_code_in, looks_like_code
from poultry_tui.ssh.lobby.names import FALLBACK_NAME, tidy_name
from poultry_tui.ssh.rations import RateLimit
from poultry_tui.ssh.transport.login import Login
from poultry_tui.storage.players import Player

MISTYPED_CODE = (
    "That name looks like a guest's code with a slip in it. No guest has it. "
    "Check it, or connect under another name to start afresh."
)


class Newcomers:
    """The limits on new accounts. A key that the host invited is past them, as is everyone who has an account."""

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

    def rename(self, name: str) -> Player:
        """A key that has no account yet gets one under this name."""
        if not (self.existing_player() or self.login.fingerprint):
            raise PoultryError("This connection has no key. If you are a guest, give your code as your name.")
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
