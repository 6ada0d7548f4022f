"""Syncing the database in a thread, and holding back what is sent to a player until all that it may show is synced."""

import asyncio

from poultry_tui.server import log
from poultry_tui.server.scheduling.cpu_quota import detached
from poultry_tui.storage.server import ServerDatabase


class Syncer:
    """One sync covers all the commits made since the last began, so a busy server does not sync more often."""

    def __init__(self, database: ServerDatabase) -> None:
        self._sync, database.on_commit = database.sync, self._note_commit
        self._next: dict[int | None, asyncio.Future[None]] = {}
        """The sync that each player must wait for. None stands for everyone."""
        self._current: dict[int | None, asyncio.Future[None]] = {}
        """The same for the sync that is running."""
        self._task: asyncio.Task[None] | None = None

    def pending(self, player: int | None) -> "asyncio.Future[None] | None":
        """What to wait for before showing this player anything. None if all that they can see is on the disk."""
        batches = (self._next, self._current)
        return next((batch[who] for batch in batches for who in (None, player) if who in batch), None)

    async def wait(self) -> None:
        """Until every change that others than its player can see is on the disk."""
        if pending := self.pending(None):
            await asyncio.shield(pending)

    async def close(self) -> None:
        if self._task:
            await self._task

    def _note_commit(self, seen_by: int | None) -> None:
        shared = next(iter(self._next.values()), None)
        self._next[seen_by] = shared or asyncio.get_running_loop().create_future()
        if not self._task:
            self._task = detached(self._run())

    async def _run(self) -> None:
        while self._next:
            self._current, self._next = self._next, {}
            try:
                await asyncio.to_thread(self._sync)
            except OSError as error:
                log(f"the latest changes may not survive a power cut: {error}")
            done, self._current = next(iter(self._current.values())), {}
            done.set_result(None)
        self._task = None
