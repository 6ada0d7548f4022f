"""The one timer for all the tables that are out of memory."""

import asyncio
import time
from collections.abc import Callable, Mapping
from contextlib import suppress

from poultry_tui.match.store import StoreError
from poultry_tui.ssh.lobby.table import Table
from poultry_tui.storage.tables import TableStore

HOUR = 3600
TICK_SECONDS = 600
"""How often the server notes that it is up, so that it can measure an outage even after it is killed."""


class Timekeeper:
    def __init__(self, tables: Mapping[str, Table], store: TableStore, attend_to: Callable[[Table], None]) -> None:
        """`attend_to` is given each table that has something to do: a bot's move, a deadline or its own end."""
        self._tables, self._store, self._attend_to = tables, store, attend_to
        self._last_up = store.last_up() or time.time()
        self._excuse_outage()

    async def run(self) -> None:
        while True:
            await asyncio.sleep(await self.tick())

    async def tick(self) -> float:
        """Gives the seconds until the next is needed. No deadline is set less than a tick ahead."""
        self.excuse_sleep()
        self.note_up()
        now, rest = time.time(), float(TICK_SECONDS)
        for table in list(self._tables.values()):
            if (due := table.due) is not None and due <= now:
                self._attend_to(table)
                await asyncio.sleep(0)  # loading many games must not hold up everybody's keys
            elif due is not None:
                rest = min(rest, due - now)
        return rest

    def excuse_sleep(self) -> None:
        """Call this before a deadline is enforced. Timers stand still while a machine sleeps, so a tick comes late."""
        if time.time() - self._last_up > HOUR:
            self._excuse_outage()

    def note_up(self) -> None:
        self._last_up = time.time()
        with suppress(StoreError):
            self._store.note_up(self._last_up)

    def _excuse_outage(self) -> None:
        """An outage of over an hour is added to every deadline. After any, everyone has at least an hour."""
        now = time.time()
        outage = now - self._last_up if now - self._last_up > HOUR else 0
        for table in self._tables.values():
            if (old := table.terms.deadline) is not None and (new := max(old + outage, now + HOUR)) > old:
                table.terms.deadline = new
                table.announce("The server was down, so the deadline is put back.")
        self.note_up()
