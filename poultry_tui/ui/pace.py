"""Waiting, at the speed that the player likes, until a key says to hurry."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import suppress

from poultry_tui.content.settings import PACES
from poultry_tui.ui.user_context import UserContext


class Pace:
    def __init__(self, user: UserContext, repaint: Callable[[], None]) -> None:
        self.user, self.repaint = user, repaint
        self.hurried = asyncio.Event()
        self.more_to_show = False
        """Whether further moves are waiting to be shown, as at a table that runs ahead of this screen."""

    async def pause(self, seconds: float) -> None:
        """Leave time to take in what is on the screen."""
        await self._wait(seconds * PACES[self.user.settings.pace])

    async def frames(self, count: int, seconds_each: float) -> AsyncIterator[int]:
        """Frame numbers for an animation; none are left once it is skipped or if animation is off."""
        settings = self.user.settings
        for frame in range(count if settings.animation and PACES[settings.pace] and not self.user.is_busy() else 0):
            if self.hurried.is_set():
                return
            yield frame
            await self._wait(seconds_each * max(0.6, min(1, PACES[settings.pace])))

    async def _wait(self, seconds: float) -> None:
        if seconds and not self.hurried.is_set():
            self.repaint()
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await self.hurried.wait()
