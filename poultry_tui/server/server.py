"""Putting the server's parts together, and starting and stopping them in order."""

import shutil
import sys
from collections.abc import AsyncIterator, Awaitable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, closing
from functools import partial
from pathlib import Path
from typing import Any

from poultry_tui.content.files import Folders
from poultry_tui.content.to_utf8 import convert_once
from poultry_tui.server import log
from poultry_tui.server.accounts.accounts import Identity, Newcomers, guest_code_in
from poultry_tui.server.accounts.keyring import Keyring
from poultry_tui.server.commands import SshCommand
from poultry_tui.server.control import answering
from poultry_tui.server.host_commands import HostCommands
from poultry_tui.server.leagues.leagues import Leagues
from poultry_tui.server.limits import Limits
from poultry_tui.server.maps.uploads import uploads_in
from poultry_tui.server.roster import Roster
from poultry_tui.server.scheduling.syncer import Syncer
from poultry_tui.server.services import Services, report_error
from poultry_tui.server.ssh.authorized_keys import AuthorizedKeys
from poultry_tui.server.ssh.connection import Endpoint, Handler, host_key, listen
from poultry_tui.server.ssh.session import Login, Session
from poultry_tui.server.tables.lobby import Lobby
from poultry_tui.server.tables.lounge import WELCOME_FILE, Address, Lounge
from poultry_tui.server.tables.status import OnTurn
from poultry_tui.storage.server import ServerDatabase, folder_lock
from poultry_tui.storage.tables import TableStore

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


def _forget_idle_guests(services: Services) -> None:
    for guest in services.accounts.idle_guests():
        services.accounts.forget(guest)
        shutil.rmtree(services.folders_of(guest).data, ignore_errors=True)
        shutil.rmtree(services.catalogue.shared.folder_of(guest), ignore_errors=True)


class Server:
    lobby: Lobby
    keyring: Keyring
    leagues: Leagues
    port: int
    roster: Roster
    _newcomers: Newcomers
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
        self.authorized_keys, report = authorized_keys, partial(report_error, folders)
        invitations = AuthorizedKeys(authorized_keys) if authorized_keys else None
        self.key = host_key(folders.server / HOST_KEY)
        self.endpoint = Endpoint(limits, invitations, lambda name: bool(guest_code_in(name)), self._handler_for, report)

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
            services = Services(self.folders, self.limits, database)
            stack.push_async_callback(services.close)
            public = self._public or Address.listening_on(host)
            lounge = Lounge(self.folders.server, Address(public.host, public.port or self.port), TableStore(database))
            self.lobby, self.roster = Lobby(services, lounge), services.roster
            if self._on_turn:
                self.lobby.keeper.on_turn = partial(self._on_turn, after=self._syncer.wait)
                stack.push_async_callback(self._on_turn.close, STOP_TIMEOUT)
            stack.push_async_callback(self.lobby.keeper.close)
            self.leagues = Leagues(self.lobby)
            stack.push_async_callback(self.leagues.close)
            self.keyring, self._newcomers = Keyring(self.lobby), Newcomers(services.accounts, self.limits)
            _forget_idle_guests(services)
            stack.push_async_callback(self._disconnect_everyone)
            stack.callback(acceptor.close)  # again, so that stopping begins by accepting no more connections
            await stack.enter_async_context(answering(self.folders.server, self._obey, services.report))
            yield

    async def _obey(self, words: list[Any]) -> Any:
        answer = await HostCommands(self.lobby, self.roster, self.leagues).obey(words)
        await self._syncer.wait()
        return answer

    def _handler_for(self, login: Login) -> Handler:
        identity = Identity(login, self.lobby.accounts, self._newcomers)

        def handle(session: Session) -> Awaitable[int]:
            session.gate = lambda: self._syncer.pending(identity.known.id if identity.known else None)
            command = SshCommand(session, identity, self.lobby, self.keyring, self.leagues)
            return self.roster.serve(identity, session, command.run())

        return handle

    def _stored_texts(self) -> Iterator[Path]:
        yield self.folders.server / WELCOME_FILE
        for folders in map(Folders.under, self.folders.server.glob("players/*")):
            yield from (folders.settings, *uploads_in(folders))

    async def _disconnect_everyone(self) -> None:
        self.roster.close("The server is stopping. Every game is saved: connect again when it is back.")
        await self.endpoint.close(STOP_TIMEOUT + len(self.roster.terminals) / 20)
