"""The players whose apps are open: one terminal each, up to the server's limit."""

import asyncio
import gc
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Protocol

from poultry_tui.core.errors import PoultryError

MAX_STARTING = 2
"""Apps that may be starting at once, so that a crowd's arrival does not hold up those who are playing."""
COLLECT_AFTER = 25
"""The fewest departures between garbage collections. Closed apps and screens have cycles, so only one frees them."""


class Terminal(Protocol):
    def end(self, reason: str) -> None: ...
    async def reload_uploads(self) -> None: ...


class Roster:
    def __init__(self, max_players: int) -> None:
        self.terminals: dict[int, Terminal] = {}
        """By player."""
        self.starting = asyncio.Semaphore(MAX_STARTING)
        self._max_players, self._closed, self._departures = max_players, False, 0.0
        self._gone: dict[int, asyncio.Event] = {}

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

    def close(self, reason: str) -> None:
        """End every terminal, and admit no more."""
        self._closed = True
        for terminal in self.terminals.values():
            terminal.end(reason)

    def screen_closed(self) -> None:
        """A closed screen leaves about half as much garbage as a player who departs."""
        self._count_departures(0.5)

    def _count_departures(self, departures: float) -> None:
        self._departures += departures
        if self._departures >= max(COLLECT_AFTER, len(self.terminals) // 2):
            self._departures = 0
            asyncio.get_running_loop().call_soon(gc.collect)
