"""The frames that no key asked for: animations, bots' moves and other players' doings. They take turns."""

import asyncio
import time
from collections.abc import Callable

from poultry_tui.ssh.shares import Share

SHORTEST_FRAME = 0.04
"""Seconds for which a player sees one frame before the next."""
REST = 0.5
"""The part of a frame's time for which no other is drawn after it, so that keys find the server free."""


class FrameQueue:
    """Players are drawn in the order in which they ask. The longer the queue, the more moves each frame takes in."""

    def __init__(self) -> None:
        self._turn = asyncio.Lock()

    async def draw(self, share: Share, paint: Callable[[], object]) -> None:
        """Returns when this player may ask again."""
        await share.turn()
        async with self._turn:
            start = time.thread_time()
            paint()
            await asyncio.sleep((time.thread_time() - start) * REST)
        await asyncio.sleep(SHORTEST_FRAME)
