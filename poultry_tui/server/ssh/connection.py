"""The listening port with its host key, and each connection: its login, its sessions, and whether there is room."""

import asyncio
import errno
import ipaddress
import os
import traceback
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import asyncssh

from poultry_tui.content.files import make_folder, write_atomically
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.words import printable
from poultry_tui.server import APOLOGY, log
from poultry_tui.server.limits import Limits
from poultry_tui.server.scheduling.cpu_quota import detached
from poultry_tui.server.ssh.authorized_keys import AuthorizedKeys, InvitedKeys
from poultry_tui.server.ssh.session import Login, Session

Handler = Callable[[Session], Awaitable[int]]
"""Serves a session and gives its exit status, or raises PoultryError to refuse it."""

LAST_WORDS_SECONDS = 2
_UNINVITED = "This Poultry server is by invitation. Send its host your public key (~/.ssh/id_ed25519.pub).\n"
MOST_KEYS_OFFERED = 50
"""An agent offers every key that it holds, and on an invite-only server each unlisted one counts as a failed try."""


@dataclass
class Endpoint:
    """What all the connections to one port share."""

    limits: Limits
    invitations: AuthorizedKeys | None
    is_secret_name: Callable[[str], bool]
    """Whether a username is a credential in itself, so that an open server asks for no other."""
    handler_for: Callable[[Login], Handler]
    """Called once for each connection that logs in."""
    report: Callable[[str], None]
    """Given the traceback of each unexpected error."""
    connections: "set[Connection]" = field(default_factory=set)
    tasks: set[asyncio.Task[None]] = field(default_factory=set)

    async def close(self, timeout: float) -> None:
        """Give the sessions this many seconds to finish, and then hang up."""
        if self.tasks:
            await asyncio.wait(self.tasks, timeout=timeout)
        # OpenSSH drops what arrives with the hang-up: the last words, and the codes that restore its terminal.
        if closing := [asyncio.create_task(each.sessions_closed()) for each in self.connections]:
            await asyncio.wait(closing, timeout=LAST_WORDS_SECONDS)
        for connection in list(self.connections):
            connection.close()
        await asyncio.sleep(0.05)  # for the last output to be sent


def network_of(address: str) -> str:
    """What counts as one address: one IPv6 subscriber has a whole /64."""
    parsed = ipaddress.ip_address(address.partition("%")[0])
    if isinstance(parsed, ipaddress.IPv6Address):
        return str(parsed.ipv4_mapped or ipaddress.ip_network((parsed, 64), strict=False))
    return str(parsed)


class Connection(asyncssh.SSHServer):
    """It grants sessions and nothing else: asyncssh refuses any forwarding that a server does not ask for."""

    _ssh: asyncssh.SSHServerConnection
    _handler: Handler

    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint, self._limits, self._invitations = endpoint, endpoint.limits, endpoint.invitations
        self.address = self.network = ""
        self._sessions: set[Session] = set()
        self._running: set[Session] = set()
        self._key: asyncssh.SSHKey | None = None
        """The latest offered. asyncssh checks a signature straight after the offer, so at login this is the signer."""
        self._told_uninvited = self._exempt = False
        self._refusal = ""
        self._timer: asyncio.TimerHandle | None = None

    def connection_made(self, connection: asyncssh.SSHServerConnection) -> None:
        self._ssh, self.address = connection, connection.get_extra_info("peername")[0]
        self.network = network_of(self.address)
        limits, connections = self._limits, self._endpoint.connections
        self._exempt = limits.exempt_loopback and ipaddress.ip_address(self.address.partition("%")[0]).is_loopback
        others = 0 if self._exempt else sum(other.network == self.network for other in connections)
        connections.add(self)
        if others >= limits.per_address:
            self._refusal = f"There are already {limits.per_address} connections from your address. Close one."
        if others >= 2 * limits.per_address or len(connections) > 2 * limits.players + 100:
            log(f"{self.address}: cut off, as there are too many connections")
            # The reason is sent unencrypted, since a key exchange for each of a flood would cost too much.
            reason = self._refusal or "This Poultry server is too busy. Try again in a minute."
            asyncio.get_running_loop().call_soon(connection.disconnect, asyncssh.DISC_TOO_MANY_CONNECTIONS, reason)
        self._use_invitations()  # asyncssh skips `begin_auth` for an empty username
        self._restart_idle_timer()

    def connection_lost(self, error: Exception | None) -> None:
        self._endpoint.connections.discard(self)
        if self._timer:
            self._timer.cancel()

    def close(self) -> None:
        self._ssh.close()

    def begin_auth(self, username: str) -> bool:
        self._key = None
        self._use_invitations()
        return bool(self._invitations) or not self._endpoint.is_secret_name(username)

    def _use_invitations(self) -> None:
        """asyncssh forgets the list at each new username."""
        if self._invitations:
            self._ssh.set_authorized_keys(InvitedKeys(self._invitations, self._note_offer))

    def _note_offer(self, key: asyncssh.SSHKey) -> None:
        self._key = key

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """Asked of a key that no invitation admits."""
        self._note_offer(key)
        return not self._invitations

    def kbdint_auth_supported(self) -> bool:
        return not self._told_uninvited

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        """Clients try this when they have no key left. It asks nothing."""
        self._key = None
        if self._invitations:
            self._told_uninvited = True
            log(f"{self.address}: refused, not invited")
            self._ssh.send_auth_banner(_UNINVITED)
        return not self._invitations

    def password_auth_supported(self) -> bool:
        return not self._invitations

    def validate_password(self, username: str, password: str) -> bool:
        self._key = None
        return not self._invitations

    def auth_completed(self) -> None:
        login = Login(
            address=self.address,
            network=self.network,
            exempt=self._exempt,
            username=self._ssh.get_extra_info("username"),
            fingerprint=self._key.get_fingerprint("sha256") if self._key else "",
            invited=self._invitations is not None,
            refusal=self._refusal,
        )
        self._handler = self._endpoint.handler_for(login)
        self._restart_idle_timer()

    def session_requested(self) -> Session:
        if len(self._sessions) >= self._limits.sessions:
            reason = f"A connection may have {self._limits.sessions} sessions at once."
            raise asyncssh.ChannelOpenError(asyncssh.OPEN_RESOURCE_SHORTAGE, reason)
        session = Session(on_start=self._start, on_close=self._sessions.discard)
        self._sessions.add(session)
        return session

    async def sessions_closed(self) -> None:
        """A client closes a session when it has shown all of its output."""
        for session in [each for each in self._sessions if each not in self._running]:
            await session.channel.wait_closed()

    def _start(self, session: Session) -> None:
        self._running.add(session)
        task = detached(self._serve(session))
        self._endpoint.tasks.add(task)
        task.add_done_callback(self._endpoint.tasks.discard)

    async def _serve(self, session: Session) -> None:
        status = 1
        try:
            status = await self._handler(session)
        except PoultryError as error:
            log(f"{self.address}: refused: {str(error).splitlines()[0]}")
            session.say(str(error), error=True)
        except Exception:
            self._endpoint.report(traceback.format_exc())
            session.say(APOLOGY, error=True)
        finally:
            self._running.discard(session)
            session.exit(status)
            self._restart_idle_timer()

    def _restart_idle_timer(self) -> None:
        """A connection that runs nothing is closed after a while, since it counts against the limits."""
        if self._timer:
            self._timer.cancel()
        if self in self._endpoint.connections:
            self._timer = asyncio.get_running_loop().call_later(self._limits.login_seconds, self._close_if_unused)

    def _close_if_unused(self) -> None:
        if not self._sessions:
            reason = f"Poultry waits {self._limits.login_seconds:g} s for you to log in and begin. Connect again."
            self._ssh.disconnect(asyncssh.DISC_BY_APPLICATION, reason)
        elif self._sessions.isdisjoint(self._running):
            self._ssh.abort()


async def listen(host: str, port: int, key: asyncssh.SSHKey, endpoint: Endpoint) -> asyncssh.SSHAcceptor:
    # asyncssh has no option for this. Its SASLprep cuts off names with emoji, and we tidy names after login anyway.
    vars(asyncssh.connection)["saslprep"] = str
    try:
        return await asyncssh.listen(
            host,
            port,
            server_factory=partial(Connection, endpoint),
            server_host_keys=[key],
            server_version="Poultry",
            encoding=None,
            line_editor=False,
            agent_forwarding=False,
            gss_host=None,
            config=None,
            window=1 << 16,
            compression_algs=None,  # compression would take 300 KB of memory for each player
            login_timeout=0,  # Connection keeps this time itself, so that it can say why it closes
            # Connection counts connections and sessions by our stated limits, and says why it refuses one.
            max_startups=None,
            per_source_max_startups=None,
            max_sessions=None,
            max_auth_tries=MOST_KEYS_OFFERED,
            keepalive_interval=30,
            backlog=512,
        )
    except (OSError, UnicodeError) as error:
        number = getattr(error, "errno", None)
        if number == errno.EADDRINUSE:
            message = f"Port {port} is already in use. Stop what is using it, or choose another with --port."
        elif number == errno.EACCES:
            message = f"You may not listen on port {port}. Choose one above 1023 with --port."
        else:
            message = f"Cannot listen on {host}: it is not an address of this machine. Check --host."
        raise PoultryError(printable(message)) from None


def host_key(path: Path) -> asyncssh.SSHKey:
    """Made at the first start, and readable by the host alone."""
    try:
        make_folder(path.parent, 0o700)
        if not path.exists():
            umask = os.umask(0o077)
            try:
                write_atomically(path, asyncssh.generate_private_key("ssh-ed25519").export_private_key())
            finally:
                os.umask(umask)
        if path.stat().st_mode & 0o077:
            path.chmod(0o600)
        return asyncssh.read_private_key(path)
    except OSError as error:
        raise PoultryError(printable(f"Cannot use {path}: {error.strerror}.")) from None
    except ValueError:
        advice = "Restore it, or move it away to have a new one made; players will then be warned of the change."
        raise PoultryError(printable(f"{path}: the host key is damaged. {advice}")) from None
