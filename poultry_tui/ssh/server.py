"""Putting the server's parts together, and starting and stopping them in order."""

import shutil
import sys
from collections.abc import AsyncIterator, Awaitable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, closing
from functools import partial
from pathlib import Path
from typing import Any

from poultry_tui.content.crashes import log_crash
from poultry_tui.content.folders import Folders, yaml_files
from poultry_tui.content.to_utf8 import convert_once
from poultry_tui.ssh.address import Address
from poultry_tui.ssh.catalogue import Catalogue
from poultry_tui.ssh.commands import SshCommands
from poultry_tui.ssh.control import answering
from poultry_tui.ssh.host_commands import HostCommands
from poultry_tui.ssh.identity import Identity, Newcomers
from poultry_tui.ssh.keyring import Keyring
from poultry_tui.ssh.limits import Limits
from poultry_tui.ssh.lobby.accounts import Accounts, guest_code_in
from poultry_tui.ssh.lobby.lobby import Lobby
from poultry_tui.ssh.lobby.lounge import WELCOME_FILE, Lounge
from poultry_tui.ssh.log import log
from poultry_tui.ssh.on_turn import OnTurn
from poultry_tui.ssh.player_terminal import PlayerTerminal
from poultry_tui.ssh.pool import Pool
from poultry_tui.ssh.roster import Roster
from poultry_tui.ssh.shared_maps import SharedMaps
from poultry_tui.ssh.syncer import Syncer
from poultry_tui.ssh.transport.connection import Endpoint, Handler
from poultry_tui.ssh.transport.invitations import AuthorizedKeys
from poultry_tui.ssh.transport.listener import host_key, listen
from poultry_tui.ssh.transport.login import Login
from poultry_tui.ssh.transport.session import Session
from poultry_tui.storage.server import ServerDatabase, folder_lock

HOST_KEY = "host_key"
STOP_TIMEOUT = 3
"""Seconds for the apps to close when the server stops, plus a little for each player."""


def _make_private(folder: Path) -> None:
    """A folder that was made by hand, or unpacked from a copy, may be open to the machine's other users."""
    try:
        if sys.platform != "win32" and folder.stat().st_mode & 0o077:
            folder.chmod(0o700)
            log(f"{folder} was open to other users, and is now private")
    except OSError as error:
        log(f"{folder} is open to other users, and cannot be made private: {error.strerror}")


class Server:
    lobby: Lobby
    keyring: Keyring
    port: int
    _accounts: Accounts
    _newcomers: Newcomers
    _commands: SshCommands
    _syncer: Syncer

    def __init__(
        self,
        folders: Folders,
        limits: Limits,
        authorized_keys: Path | None = None,
        public: Address | None = None,
        on_turn: OnTurn | None = None,
    ) -> None:
        self.folders, self.limits, self._public, self._on_turn = folders, limits, public, on_turn
        invitations = AuthorizedKeys(authorized_keys) if authorized_keys else None
        self.key = host_key(folders.server / HOST_KEY)
        self.endpoint = Endpoint(
            limits, invitations, lambda name: bool(guest_code_in(name)), self._handler_for, self._report
        )
        self.roster = Roster(limits.players)

    @asynccontextmanager
    async def listening(self, host: str, port: int) -> AsyncIterator[None]:
        async with AsyncExitStack() as stack:
            # Nothing below awaits until all the parts are ready, so no client can log in before then.
            acceptor = await listen(host, port, self.key, self.endpoint)
            stack.callback(acceptor.close)
            self.port = acceptor.get_port()
            stack.enter_context(folder_lock(self.folders.server))
            _make_private(self.folders.server)
            database = stack.enter_context(closing(ServerDatabase(self.folders.server, log)))
            self._syncer = Syncer(database)
            stack.push_async_callback(self._syncer.close)
            convert_once(self.folders.server, self._stored_texts, log)
            pool = Pool(self.limits.job_seconds, self._report, self.limits.cpu_share)
            stack.push_async_callback(pool.close)
            catalogue = Catalogue(self.folders, pool.for_("catalogue"), Accounts(database))
            stack.push_async_callback(catalogue.close)
            public = self._public or Address.listening_on(host)
            lounge = Lounge(self.folders.server, Address(public.host, public.port or self.port))
            self.lobby = Lobby(database, pool, self.limits, self._report, catalogue, lounge)
            if self._on_turn:
                self.lobby.keeper.on_turn = partial(self._on_turn, after=self._syncer.wait)
                stack.push_async_callback(self._on_turn.close, STOP_TIMEOUT)
            stack.push_async_callback(self.lobby.keeper.close)
            self._accounts = Accounts(database)
            self._newcomers = Newcomers(self._accounts, self.limits)
            self.keyring = Keyring(self.lobby, self.roster, self._folders_of, SharedMaps(self.folders))
            self._forget_idle_guests()
            new_terminal = partial(
                PlayerTerminal,
                lobby=self.lobby,
                accounts=self._accounts,
                keyring=self.keyring,
                roster=self.roster,
                limits=self.limits,
                folders_of=self._folders_of,
                report=self._report,
            )
            self._commands = SshCommands(
                database,
                pool,
                self.lobby.catalogue,
                self.roster,
                self.limits,
                self._folders_of,
                new_terminal,
                self.keyring,
                self.lobby,
            )
            stack.push_async_callback(self._disconnect_everyone)
            stack.callback(acceptor.close)  # again, so that stopping begins by accepting no more connections
            await stack.enter_async_context(answering(self.folders.server, self._obey, self._report))
            yield

    async def _obey(self, words: list[str]) -> Any:
        answer = HostCommands(self.lobby, self.roster).obey(words)
        await self._syncer.wait()
        return answer

    def _handler_for(self, login: Login) -> Handler:
        identity = Identity(login, self._accounts, self._newcomers)

        def handle(session: Session) -> Awaitable[int]:
            session.gate = lambda: self._syncer.pending(identity.known.id if identity.known else None)
            return self.roster.serve(identity, session, self._commands.run(identity, session))

        return handle

    def _stored_texts(self) -> Iterator[Path]:
        yield self.folders.server / WELCOME_FILE
        for folders in map(Folders.under, self.folders.server.glob("players/*")):
            yield from (folders.settings, *yaml_files(folders.scenarios), *yaml_files(folders.themes))

    def _folders_of(self, player: int) -> Folders:
        return Folders.under(self.folders.server / "players" / str(player))

    def _report(self, traceback: str) -> None:
        cause, where = log_crash(self.folders, traceback)
        log(f"an error of Poultry's own ({cause}). {where}")

    def _forget_idle_guests(self) -> None:
        for guest in self._accounts.idle_guests():
            self._accounts.forget(guest)
            shutil.rmtree(self._folders_of(guest).data, ignore_errors=True)
            shutil.rmtree(SharedMaps(self.folders).folder_of(guest), ignore_errors=True)

    async def _disconnect_everyone(self) -> None:
        self.roster.close("The server is stopping. Every game is saved: connect again when it is back.")
        await self.endpoint.close(STOP_TIMEOUT + len(self.roster.terminals) / 20)
