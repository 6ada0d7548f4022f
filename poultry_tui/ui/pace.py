"""Waiting, at the speed that the player likes, until a key says to hurry."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import suppress

from poultry_tui.content.settings import PACES
from poultry_tui.ui.home import Home

LATE = 0.03


class Pace:
    def __init__(self, home: Home, repaint: Callable[[], None]) -> None:
        self.home, self.repaint = home, repaint
        self.hurried = asyncio.Event()

    async def pause(self, seconds: float) -> None:
        """Leave time to take in what is on the screen."""
        await self._wait(seconds * PACES[self.home.settings.pace])

    async def frames(self, count: int, seconds_each: float) -> AsyncIterator[int]:
        """Frame numbers for an animation; none are left once it is skipped, or if animation is off.

        A machine that falls behind, such as a crowded server, drops the rest.
        """
        settings, clock = self.home.settings, asyncio.get_running_loop().time
        seconds = seconds_each * max(0.6, min(1, PACES[settings.pace]))
        for frame in range(count if settings.animation and PACES[settings.pace] else 0):
            if self.hurried.is_set():
                return
            yield frame
            due = clock() + seconds
            await self._wait(seconds)
            if clock() > due + LATE:
                return

    async def _wait(self, seconds: float) -> None:
        if seconds and not self.hurried.is_set():
            self.repaint()
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await self.hurried.wait()
