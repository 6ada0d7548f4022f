"""One connection: finding out who it is, and whether there is room."""

import asyncio
import ipaddress
from typing import TYPE_CHECKING

import asyncssh

from poultry_tui.core.errors import PoultryError
from poultry_tui.ssh.lobby.accounts import BANNED, Player, is_rejoin_code
from poultry_tui.ssh.log import log
from poultry_tui.ssh.transport.session import Session

if TYPE_CHECKING:
    from poultry_tui.ssh.server import Server

_UNINVITED = "This Poultry server is by invitation. Send its host your public key (~/.ssh/id_ed25519.pub).\n"


def neighbourhood(address: str) -> str:
    """What counts as one address: one IPv6 subscriber has a whole /64."""
    parsed = ipaddress.ip_address(address.partition("%")[0])
    if isinstance(parsed, ipaddress.IPv6Address):
        return str(parsed.ipv4_mapped or ipaddress.ip_network((parsed, 64), strict=False))
    return str(parsed)


class Connection(asyncssh.SSHServer):
    """It grants sessions and nothing else: asyncssh refuses any forwarding that a server does not ask for."""

    connection: asyncssh.SSHServerConnection

    def __init__(self, server: "Server") -> None:
        self.server, self.limits = server, server.limits
        self.address = self.neighbourhood = self.username = ""
        self.sessions: set[Session] = set()
        self.rejoin_code = ""
        """A guest's, to be shown to them."""
        self._key: asyncssh.SSHKey | None = None
        self._keyless = False
        self._player: Player | None = None
        self._refusal = ""
        self._timer: asyncio.TimerHandle | None = None

    def connection_made(self, connection: asyncssh.SSHServerConnection) -> None:
        self.connection, self.address = connection, connection.get_extra_info("peername")[0]
        self.neighbourhood, doors = neighbourhood(self.address), self.server.doors
        exempt = self.limits.exempt_loopback and ipaddress.ip_address(self.address.partition("%")[0]).is_loopback
        others = 0 if exempt else sum(door.neighbourhood == self.neighbourhood for door in doors)
        doors.add(self)
        if others >= self.limits.per_address:
            self._refusal = f"There are already {self.limits.per_address} connections from your address. Close one."
        if others >= 2 * self.limits.per_address or len(doors) > 2 * self.limits.players + 100:
            log(f"{self.address}: cut off, as there are too many connections")
            # Said in the clear, straight after our greeting, since a key exchange would cost too much.
            reason = self._refusal or "This Poultry server is too busy. Try again in a minute."
            asyncio.get_running_loop().call_soon(connection.disconnect, asyncssh.DISC_TOO_MANY_CONNECTIONS, reason)
        self.mind_idleness()

    def connection_lost(self, error: Exception | None) -> None:
        self.server.doors.discard(self)
        if self._timer:
            self._timer.cancel()

    def begin_auth(self, username: str) -> bool:
        return bool(self.server.invitations) or not is_rejoin_code(username)

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """This is asked before a key is proved. By allowing only one, we know which it was that got in."""
        if (invitations := self.server.invitations) and not invitations.admits(key, self.address):
            return False
        self._key = self._key or key
        return key == self._key

    def kbdint_auth_supported(self) -> bool:
        return not (self.server.invitations and self._keyless)

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        """Clients try this when they have no key left. It asks nothing."""
        self._keyless = True
        if self.server.invitations:
            log(f"{self.address}: refused, not invited")
            self.connection.send_auth_banner(_UNINVITED)
        return not self.server.invitations

    def password_auth_supported(self) -> bool:
        return not self.server.invitations

    def validate_password(self, username: str, password: str) -> bool:
        self._keyless = True
        return not self.server.invitations

    def auth_completed(self) -> None:
        self.username = self.connection.get_extra_info("username")
        self.mind_idleness()

    def session_requested(self) -> Session:
        if len(self.sessions) >= self.limits.sessions:
            reason = f"A connection may have {self.limits.sessions} sessions at once."
            raise asyncssh.ChannelOpenError(asyncssh.OPEN_RESOURCE_SHORTAGE, reason)
        self.sessions.add(session := Session(self))
        return session

    def mind_idleness(self) -> None:
        """A connection that is not used must not hold a place."""
        if self._timer:
            self._timer.cancel()
        if self in self.server.doors:
            self._timer = asyncio.get_running_loop().call_later(self.limits.login_seconds, self._close_if_unused)

    def _close_if_unused(self) -> None:
        if not self.sessions:
            reason = f"Poultry waits {self.limits.login_seconds:g} s for you to log in and begin. Connect again."
            self.connection.disconnect(asyncssh.DISC_BY_APPLICATION, reason)
        elif not any(session.is_running for session in self.sessions):
            self.connection.abort()

    def player(self, rename: bool) -> Player:
        """Raises PoultryError with the reason for a refusal."""
        if self._refusal:
            raise PoultryError(self._refusal)
        accounts = self.server.lobby.accounts
        if self._player is None:
            if is_rejoin_code(self.username) and not self.server.invitations:
                self._player, self.rejoin_code = accounts.returning_guest(self.username), self.username
            elif self._key and (self.server.invitations or not self._keyless):
                name = "chick" if is_rejoin_code(self.username) else self.username
                self._player = accounts.with_key(self._key.get_fingerprint("sha256"), name, rename)
            else:
                self._player, self.rejoin_code = accounts.new_guest(self.username)
        if accounts.is_banned(self._player.credential):
            raise PoultryError(BANNED)
        return self._player
