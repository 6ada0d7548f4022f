"""Putting the server's parts together, and starting and stopping them in order."""

import shutil
import sys
from collections.abc import AsyncIterator, Awaitable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from poultry_tui.content.files import Folders, log_crash, yaml_files
from poultry_tui.content.to_utf8 import convert_once
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.words import printable, quoted, suggestion
from poultry_tui.match.saves import StoreError
from poultry_tui.server import log
from poultry_tui.server.accounts.accounts import BANNED, Accounts, Identity, Newcomers, guest_code_in
from poultry_tui.server.accounts.keyring import Keyring
from poultry_tui.server.commands import SshCommands
from poultry_tui.server.control import answering
from poultry_tui.server.limits import Limits
from poultry_tui.server.maps.catalogue import Catalogue, SharedMaps
from poultry_tui.server.roster import Roster
from poultry_tui.server.scheduling.pool import Pool
from poultry_tui.server.scheduling.syncer import Syncer
from poultry_tui.server.ssh.authorized_keys import AuthorizedKeys
from poultry_tui.server.ssh.connection import Endpoint, Handler, host_key, listen
from poultry_tui.server.ssh.session import Login, Session
from poultry_tui.server.tables.lobby import Lobby
from poultry_tui.server.tables.lounge import WELCOME_FILE, Address, Lounge
from poultry_tui.server.tables.status import OnTurn
from poultry_tui.server.tables.table import Table
from poultry_tui.server.terminal import PlayerTerminal
from poultry_tui.storage.players import Player
from poultry_tui.storage.server import ServerDatabase, folder_lock

# JOINED: What a running server does for `poultry host`.
KICKED = "The host has disconnected you. Your games are saved."


@dataclass
class HostCommands:
    lobby: Lobby
    roster: Roster

    def obey(self, words: list[str]) -> Any:
        match words:
            case ["online"]:
                return self._online()
            case ["tables"]:
                return [self._describe(table) for table in self.lobby.tables.values() if not table.over]
            case ["say", text]:
                return self._say(text)
            case ["kick", who]:
                return self._kick(who)
            case ["close", code]:
                return self._close(code)
            case ["bans"]:
                return self._enforce_bans()
        raise PoultryError("The running server does not know that command. Restart it, if Poultry has been upgraded.")

    def _online(self) -> list[dict[str, Any]]:
        return [
            {
                "name": visitor.player.name,
                "guest": visitor.player.guest,
                "key": None if visitor.player.guest else visitor.player.credential,
                "address": terminal.address,
                "table": visitor.table.code if visitor.table else None,
                "idle_seconds": int(terminal.idle_seconds),
            }
            for id_, terminal in self.roster.terminals.items()
            if (visitor := self.lobby.visitors.get(id_))
        ]

    def _describe(self, table: Table) -> dict[str, Any]:
        return {
            "code": table.code,
            "scenario": table.terms.title,
            "source": table.terms.source,
            "rated": table.terms.rated,
            "public": table.terms.public,
            "slow": bool(table.terms.slow),
            "started": table.started,
            "game": table.game_id,
            "seats": [
                None if chair.is_open else seat.name for chair, seat in zip(table.chairs, table.seats, strict=True)
            ],
            "present": [player.name for player in table.present.values()],
        }

    def _say(self, text: str) -> int:
        """Gives how many players were told."""
        if not (text := " ".join(printable(text).split())):
            raise PoultryError("There is nothing to say. Give some text.")
        log(f"the host says: {text}")
        self.lobby.lounge.announce(text)
        self.roster.announce(f"The host says: {text}")
        return len(self.roster.terminals)

    def _kick(self, who: str) -> str:
        accounts, connected = self.lobby.accounts, self.roster.connected()
        named = accounts.named(who) or accounts.find(who)
        if not (player := next((each for each in connected if named and each.id == named.id), None)):
            advice = suggestion(who, [each.name for each in connected]) if connected else "nobody is"
            raise PoultryError(f"{quoted(who)} is not online; {advice}")
        self._disconnect(player, KICKED)
        return player.name

    def _enforce_bans(self) -> list[str]:
        """Gives the names of those who were disconnected."""
        banned = [player for player in self.roster.connected() if self.lobby.accounts.is_banned(player.credential)]
        for player in banned:
            self._disconnect(player, BANNED)
        return [player.name for player in banned]

    def _disconnect(self, player: Player, reason: str) -> None:
        log(f"the host disconnects {player.name}")
        self.roster.disconnect(player.id, reason)

    def _close(self, code: str) -> int | None:
        """Gives the id of the table's game, if it had started."""
        lobby, table = self.lobby, self.lobby.find(code)
        if table.over:
            raise PoultryError(f"The game at table {table.code} is already over.")
        present, people = set(table.present), table.people
        lobby.close_table(table)
        log(f"the host closes table {table.code}")
        for player in present.union(people):
            text = f"The host has closed table {table.code}."
            if table.started and player in people:
                text += f" It is unrated, and in Saved games as game {table.game_id}."
            lobby.tell(player, text)
            if terminal := self.roster.terminals.get(player):
                if player in present:
                    terminal.return_to_lobby()
            else:
                with suppress(StoreError):  # or their next login would look for the table, and tell them again
                    if lobby.accounts.place(player) == table.code:
                        lobby.accounts.set_place(player, "")
        return table.game_id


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
