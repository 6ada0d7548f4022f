"""Which player a connection is."""

from poultry_tui.core.errors import PoultryError
from poultry_tui.ssh.lobby.accounts import BANNED, FALLBACK_NAME, Accounts, is_rejoin_code
from poultry_tui.ssh.transport.login import Login
from poultry_tui.storage.players import Player


class Identity:
    """Shared by a connection's sessions. The account is found or made only when a command first needs it."""

    def __init__(self, login: Login, accounts: Accounts) -> None:
        self._login, self._accounts = login, accounts
        self.address, self.username = login.address, login.username
        self.rejoin_code = ""
        """A guest's, to be shown to them."""
        self._player: Player | None = None

    def player(self, rename: bool) -> Player:
        """With `rename`, the player takes the username if it is free. Raises PoultryError to refuse them."""
        if self._login.refusal:
            raise PoultryError(self._login.refusal)
        if self._player is None:
            self._player = self._log_in(rename)
        if self._accounts.is_banned(self._player.credential):
            raise PoultryError(BANNED)
        return self._player

    def _log_in(self, rename: bool) -> Player:
        is_code = is_rejoin_code(self.username)
        if is_code and not self._login.invited:
            player, self.rejoin_code = self._accounts.returning_guest(self.username), self.username
        elif self._login.fingerprint:
            name = FALLBACK_NAME if is_code else self.username  # a code is secret, so it must not be shown as a name
            player = self._accounts.with_key(self._login.fingerprint, name, rename)
        else:
            player, self.rejoin_code = self._accounts.new_guest(self.username)
        return player
