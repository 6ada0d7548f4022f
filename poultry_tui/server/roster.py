"""Who is connected: every running session, and one terminal for each player, up to the server's limit."""

import asyncio
import gc
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Protocol

from poultry_tui.core.errors import PoultryError
from poultry_tui.server.accounts.accounts import Identity
from poultry_tui.server.limits import Allowance
from poultry_tui.server.ssh.session import Session
from poultry_tui.storage.players import Player

MAX_STARTING = 2
"""Apps that may be starting at once, so that a crowd's arrival does not hold up those who are playing."""
COLLECT_AFTER = 25
"""The fewest departures between garbage collections. Closed apps and screens have cycles, so only one frees them."""
QUIET_SECONDS = 3.0
"""A collection stops everybody, so if it can, it waits until nobody has pressed a key for this long."""
CLOSE_EVERY = 0.02
"""Seconds between the closing of two apps whose connections were lost."""
HANG_UP_SECONDS = 1.0
"""How long a disconnected player's client has to show the reason and leave, before its connection is cut."""


class Terminal(Protocol):
    session: Session

    @property
    def address(self) -> str: ...
    @property
    def idle_seconds(self) -> float: ...
    def announce(self, text: str) -> None: ...
    def return_to_lobby(self) -> None: ...
    def end(self, reason: str) -> None: ...
    async def reload_uploads(self) -> None: ...


class Roster:
    def __init__(self, max_players: int) -> None:
        self.terminals: dict[int, Terminal] = {}
        """By player."""
        self.starting = asyncio.Semaphore(MAX_STARTING)
        self._max_players, self._closed, self._departures = max_players, False, 0.0
        self._closing, self._awaits_quiet = Allowance(0), False
        self._gone: dict[int, asyncio.Event] = {}
        self._sessions: dict[Session, Identity] = {}
        self._unwelcome: set[Session] = set()

    async def serve(self, identity: Identity, session: Session, command: Awaitable[int]) -> int:
        """Await a session's command, during which the host can disconnect it."""
        self._sessions[session], connection = identity, session.channel.get_connection()
        try:
            return await command
        finally:
            del self._sessions[session]
            if session in self._unwelcome:
                self._unwelcome.remove(session)
                asyncio.get_running_loop().call_later(HANG_UP_SECONDS, connection.close)

    def connected(self) -> list[Player]:
        """Those with a terminal, and those who are only running a command such as `upload`."""
        players = (identity.known for identity in self._sessions.values())
        return list({player.id: player for player in players if player}.values())

    def announce(self, text: str) -> None:
        for terminal in self.terminals.values():
            terminal.announce(text)

    def disconnect(self, player: int, reason: str, credential: str = "") -> None:
        """End every session of the player's, or of one of their keys, and then cut those connections."""
        terminal = self.terminals.get(player)
        for session, identity in self._sessions.items():
            if (known := identity.known) and known.id == player and credential in ("", known.credential):
                self._unwelcome.add(session)
                if terminal and terminal.session is session:
                    terminal.end(reason)
                else:
                    session.say(reason, error=True)
                    session.hang_up()

    @asynccontextmanager
    async def admitted(self, player: int, terminal: Terminal) -> AsyncIterator[None]:
        """Closes the player's earlier terminal first. Raises PoultryError if there is no room."""
        while earlier := self.terminals.get(player):
            earlier.end("You have connected from somewhere else, so this connection is closed.")
            await self._gone[player].wait()
        if self._closed:
            raise PoultryError("The server is stopping.")
        if (playing := len(self.terminals)) >= self._max_players:
            raise PoultryError(f"The server is full, with {playing:,} playing. Please try again in a while.")
        self.terminals[player], self._gone[player] = terminal, asyncio.Event()
        try:
            yield
        finally:
            del self.terminals[player]
            self._gone.pop(player).set()
            self._count_departures(1)

    async def emptied(self) -> None:
        """Wait until nobody has a terminal."""
        while self._gone:
            await next(iter(self._gone.values())).wait()

    def close(self, reason: str) -> None:
        """End every terminal, and admit no more."""
        self._closed = True
        for terminal in self.terminals.values():
            terminal.end(reason)

    def close_in_turn(self, close: Callable[[], object]) -> None:
        """So that a crowd's departure does not hold up those who stay."""
        asyncio.get_running_loop().call_later(self._closing.wait(), close)
        self._closing.spend(CLOSE_EVERY)

    def screen_closed(self) -> None:
        """A closed screen leaves about half as much garbage as a player who departs."""
        self._count_departures(0.5)

    def _count_departures(self, departures: float) -> None:
        self._departures += 0 if self._closed else departures
        if self._departures >= max(COLLECT_AFTER, 2 * len(self.terminals)):
            self._collect()
        elif self._departures >= COLLECT_AFTER and not self._awaits_quiet:
            self._collect_when_quiet()

    def _collect_when_quiet(self) -> None:
        self._awaits_quiet = any(terminal.idle_seconds < QUIET_SECONDS for terminal in self.terminals.values())
        if self._awaits_quiet:
            asyncio.get_running_loop().call_later(QUIET_SECONDS, self._collect_when_quiet)
        elif self._departures >= COLLECT_AFTER:
            self._collect()

    def _collect(self) -> None:
        self._departures = 0
        asyncio.get_running_loop().call_soon(gc.collect)
