"""Each player's share of the server's one thread.

Every task that a player causes is timed and charged to their `CpuQuota`. Frames that no key asked for (animations,
bots' moves, other players' doings) take turns in the `FrameQueue`.
"""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Coroutine, Generator, Iterable
from contextvars import Context, ContextVar, copy_context
from typing import Any, TypeVar

from poultry_tui.server.limits import Allowance

T = TypeVar("T")
BURST = 2.0
"""Seconds for which an unused share is saved up."""
LONG_STEP = 0.02
"""After work that held the thread for longer than this, all of a player's tasks rest for as long."""
FRAME_SHARE = 0.3
"""The part of the server's time that queued frames get, however many keys are pressed."""

_payer: ContextVar["CpuQuota | None"] = ContextVar("payer", default=None)


def detached(work: Coroutine[Any, Any, T]) -> "asyncio.Task[T]":
    """A task without the caller's context, which would charge it to a player and keep their closed app alive."""
    return asyncio.create_task(work, context=Context())


async def cancel_all(tasks: Iterable["asyncio.Task[Any]"]) -> None:
    cancelled = [task for task in tasks if task.cancel()]
    await asyncio.gather(*cancelled, return_exceptions=True)


class CpuQuota:
    """A player who has used more than their part of the time waits before their next key, frame or bot's move."""

    def __init__(self, part: float) -> None:
        self._part, self._allowance = part, Allowance(BURST)
        self.rest: asyncio.Future[None] | None = None
        """All of the player's tasks wait for this after a long step, so that others' keys get through."""

    def charge(self, work: Callable[..., T], *arguments: Any) -> T:
        start = time.thread_time()
        try:
            return work(*arguments)
        finally:
            self._allowance.spend((used := time.thread_time() - start) / self._part)
            if used > LONG_STEP:
                # It outlives the work, and with the same context would keep a closed app alive.
                self.rest = asyncio.Task(asyncio.sleep(used), context=Context())

    def wait(self) -> float:
        """Seconds until it is out of debt."""
        return self._allowance.wait()

    async def turn(self) -> None:
        """Debts run up meanwhile are not waited for, so a player's bots cannot shut out their keys."""
        await asyncio.sleep(self.wait())

    def start(self, work: Coroutine[Any, Any, T]) -> "asyncio.Task[T]":
        """A task that is charged to this share, as are all those that it starts. It inherits no other context."""
        (context := Context()).run(_payer.set, self)
        asyncio.get_running_loop().set_task_factory(charged_task)
        return asyncio.create_task(work, context=context)


class _Charged(Coroutine[Any, Any, T]):
    def __init__(self, work: Coroutine[Any, Any, T], quota: CpuQuota) -> None:
        self._work, self._quota = work, quota

    def send(self, value: Any) -> Any:
        if (rest := self._quota.rest) and not rest.done():
            return next(asyncio.shield(rest).__await__())  # what `await` would hand to the task
        return self._quota.charge(self._work.send, value)

    def throw(self, *error: Any) -> Any:
        return self._quota.charge(self._work.throw, *error)

    def close(self) -> None:
        self._work.close()

    def __await__(self) -> Generator[Any, Any, T]:
        return self._work.__await__()


def charged_task(loop: asyncio.AbstractEventLoop, work: Any, **options: Any) -> "asyncio.Task[Any]":
    """The server's task factory."""
    quota = (options.get("context") or copy_context()).get(_payer)
    return asyncio.Task(_Charged(work, quota) if quota else work, loop=loop, **options)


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
            due = int((now - since) * FRAME_SHARE / max(self._usual, 0.001))
            for _ in range(min(max(1, due), len(self._waiting))):
                self._waiting.popleft().set()
            asyncio.get_running_loop().call_later(1.5 * self._usual, self._let_through, now)
