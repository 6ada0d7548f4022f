"""The frames that no key asked for: animations, bots' moves and other players' doings. They take turns."""

import asyncio
import time
from collections import deque
from collections.abc import Callable

from poultry_tui.ssh.shares import CpuQuota

PART = 0.3
"""The part of the server's time that these frames are sure of."""


class FrameQueue:
    """Players are drawn in the order in which they ask. The longer the queue, the more moves each frame takes in."""

    def __init__(self) -> None:
        self._waiting: deque[asyncio.Event] = deque()
        self._is_running = False
        self._usual = 0.005
        """Seconds that a frame has lately taken."""

    async def draw(self, quota: CpuQuota, paint: Callable[[], object]) -> None:
        await quota.turn()
        self._waiting.append(turn := asyncio.Event())
        if not self._is_running:
            self._let_through(time.thread_time())
        await turn.wait()
        start = time.thread_time()
        paint()
        self._usual += (time.thread_time() - start - self._usual) / 10

    def _let_through(self, since: float) -> None:
        """One frame and a gap for keys. If keys have filled the time since the last, it is several frames."""
        self._is_running = bool(self._waiting)
        if self._waiting:
            now = time.thread_time()
            due = int((now - since) * PART / max(self._usual, 0.001))
            for _ in range(min(max(1, due), len(self._waiting))):
                self._waiting.popleft().set()
            asyncio.get_running_loop().call_later(1.5 * self._usual, self._let_through, now)
