"""Running a job off the event loop, and waiting on the loop for something to change."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

T = TypeVar("T")


class JobThreads:
    """Runs one quick and one long job at a time, in threads that never hold up quitting.

    A job that is cancelled while it waits for its turn is skipped.
    """

    def __init__(self) -> None:
        self._busy = threading.Lock(), threading.Lock()

    async def __call__(self, job: Callable[[], T], quick: bool = False) -> T:
        future: Future[T] = Future()

        def run_job() -> None:
            with self._busy[quick]:
                if future.set_running_or_notify_cancel():
                    try:
                        future.set_result(job())
                    except Exception as error:
                        future.set_exception(error)

        threading.Thread(target=run_job, daemon=True).start()
        return await asyncio.wrap_future(future)


async def run_inline(job: Callable[[], T], quick: bool = False) -> T:
    """Runs it at once in this thread, for games that have no screen to keep alive."""
    return job()


class Changes:
    """A counter to wait on. Each screen waits in its own task, so one player's error or delay cannot reach another."""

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
