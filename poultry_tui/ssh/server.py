"""Starting and stopping the server, and what its connections share."""

import asyncio
import errno
import gc
import os
import shutil
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import asyncssh

from poultry_tui.content.crashes import log_crash
from poultry_tui.content.files import write_atomically
from poultry_tui.content.folders import Folders
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.words import printable
from poultry_tui.ssh.limits import Limits
from poultry_tui.ssh.lobby.lobby import Lobby
from poultry_tui.ssh.log import log
from poultry_tui.ssh.pool import Pool
from poultry_tui.ssh.transport.connection import Connection
from poultry_tui.ssh.transport.invitations import Invitations
from poultry_tui.storage.server import ServerDatabase, folder_lock

if TYPE_CHECKING:
    from poultry_tui.ssh.player_terminal import PlayerTerminal

HOST_KEY = "host_key"
ADMITTED_AT_ONCE = 2
SWEEP_AFTER = 25
"""Players leaving, between collections of their apps' cycles."""
LAST_SECONDS = 3


class Server:
    lobby: Lobby
    port: int

    def __init__(self, folders: Folders, limits: Limits, authorized_keys: Path | None = None) -> None:
        self.folders, self.limits = folders, limits
        self.invitations = Invitations(authorized_keys) if authorized_keys else None
        self.key = _host_key(folders.server / HOST_KEY)
        self.doors: set[Connection] = set()
        self.visits: dict[int, PlayerTerminal] = {}
        self.tasks: set[asyncio.Task[None]] = set()
        self.admitting = asyncio.Semaphore(ADMITTED_AT_ONCE)
        self.closing = False
        self._left = 0

    def folders_of(self, player: int) -> Folders:
        return Folders.under(self.folders.server / "players" / str(player))

    def report(self, traceback: str) -> None:
        cause, where = log_crash(self.folders, traceback)
        log(f"an error of Poultry's own ({cause}). {where}")

    def note_leaving(self) -> None:
        self._left += 1
        if self._left >= max(SWEEP_AFTER, len(self.visits) // 2):
            self._left = 0
            asyncio.get_running_loop().call_soon(gc.collect)

    @asynccontextmanager
    async def listening(self, host: str, port: int) -> AsyncIterator[None]:
        async with AsyncExitStack() as stack:
            acceptor = await self._listen(host, port)
            stack.callback(acceptor.close)
            self.port = acceptor.get_port()
            stack.enter_context(folder_lock(self.folders.server))
            database = stack.enter_context(closing(ServerDatabase(self.folders.server, log)))
            stack.push_async_callback((pool := Pool(self.limits.thought_seconds, self.report)).close)
            self.lobby = Lobby(database, pool, self.limits, self.report)
            stack.push_async_callback(self.lobby.close)
            for guest in self.lobby.accounts.idle_guests():
                self.lobby.accounts.forget(guest)
                shutil.rmtree(self.folders_of(guest).data, ignore_errors=True)
            stack.push_async_callback(self._send_everyone_home)
            stack.callback(acceptor.close)
            yield

    async def _listen(self, host: str, port: int) -> asyncssh.SSHAcceptor:
        try:
            return await asyncssh.listen(
                host,
                port,
                server_factory=partial(Connection, self),
                server_host_keys=[self.key],
                server_version="Poultry",
                encoding=None,
                line_editor=False,
                agent_forwarding=False,
                gss_host=None,
                config=None,
                window=1 << 16,
                compression_algs=None,  # a player's streams would take 300 KB
                login_timeout=0,  # the door keeps this time, and says why it closes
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

    async def _send_everyone_home(self) -> None:
        self.closing = True
        for visit in self.visits.values():
            visit.end("The server is stopping. Every game is saved: connect again when it is back.")
        if self.tasks:
            await asyncio.wait(self.tasks, timeout=LAST_SECONDS + len(self.visits) / 20)
        for door in list(self.doors):
            door.connection.close()
        await asyncio.sleep(0.05)  # for the last words to go out


def _host_key(path: Path) -> asyncssh.SSHKey:
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not path.exists():
            usual = os.umask(0o077)
            try:
                write_atomically(path, asyncssh.generate_private_key("ssh-ed25519").export_private_key())
            finally:
                os.umask(usual)
        if path.stat().st_mode & 0o077:
            path.chmod(0o600)
        return asyncssh.read_private_key(path)
    except OSError as error:
        raise PoultryError(printable(f"Cannot use {path}: {error.strerror}.")) from None
    except ValueError:
        advice = "Restore it, or move it away to have a new one made; players will then be warned of the change."
        raise PoultryError(printable(f"{path}: the host key is damaged. {advice}")) from None
