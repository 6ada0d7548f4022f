"""Waking whoever waits for something to change."""

import asyncio


class Changes:
    """Each screen waits on this in a task of its own, so that one player's bug or delay is never another's."""

    def __init__(self) -> None:
        self.count = 0
        self._next = asyncio.Event()

    def tell(self) -> None:
        self.count += 1
        self._next.set()
        self._next = asyncio.Event()

    async def after(self, seen: int, seconds: float | None = None) -> None:
        """Wait until the count is past `seen`, or the time is up."""
        if seen == self.count:
            try:
                async with asyncio.timeout(seconds):
                    await self._next.wait()
            except TimeoutError:
                return
