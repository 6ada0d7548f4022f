"""The one timer for all the tables that are out of memory."""

import asyncio
import time
from collections.abc import Callable, Mapping
from contextlib import suppress

from poultry_tui.match.store import StoreError
from poultry_tui.ssh.lobby.table import DAY, KEPT_SECONDS, Table
from poultry_tui.storage.tables import TableStore

HOUR = 3600
WRONG_CLOCK = 10 * 365 * DAY
"""A gap this long was no outage: the machine started without knowing the date."""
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
        self.excuse_gap()
        self.note_up()
        now, rest = time.time(), float(TICK_SECONDS)
        for table in list(self._tables.values()):
            if (due := table.due) is not None and due <= now:
                self._attend_to(table)
                await asyncio.sleep(0)  # loading many games must not hold up everybody's keys
            elif due is not None:
                rest = min(rest, due - now)
        return rest

    def excuse_gap(self) -> None:
        """Call this before using a deadline: since the last tick the machine may have slept, or had its clock set."""
        if abs(time.time() - self._last_up) > HOUR:
            self._excuse_outage()

    def note_up(self) -> None:
        self._last_up = time.time()
        with suppress(StoreError):
            self._store.note_up(self._last_up)

    def _excuse_outage(self) -> None:
        """Deadlines move with a gap of over an hour. Each is then at least an hour off, and at most one move's time."""
        now = time.time()
        gap = now - self._last_up if abs(now - self._last_up) > HOUR else 0
        for table in self._tables.values():
            terms = table.terms
            if terms.expires is not None and not 0 <= gap < WRONG_CLOCK:
                terms.expires = min(terms.expires + gap, now + KEPT_SECONDS)
                table.keep()
            if (old := terms.deadline) is not None:
                terms.deadline = max(min(old + gap, now + terms.slow), now + HOUR)
                if terms.deadline > old:
                    table.announce("The server was down, so the deadline is put back.")
                elif terms.deadline < old:
                    table.keep()
        self.note_up()
