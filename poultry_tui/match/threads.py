"""Running a bot's or the coach's calculation in a thread, so that the screen goes on answering."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

T = TypeVar("T")


class ThinkingThreads:
    """Runs one quick and one long calculation at a time, in threads that never hold up quitting.

    A calculation that is cancelled while it waits for its turn is skipped.
    """

    def __init__(self) -> None:
        self._busy = threading.Lock(), threading.Lock()

    async def __call__(self, thought: Callable[[], T], quick: bool = False) -> T:
        future: Future[T] = Future()

        def think() -> None:
            with self._busy[quick]:
                if future.set_running_or_notify_cancel():
                    try:
                        future.set_result(thought())
                    except Exception as error:
                        future.set_exception(error)

        threading.Thread(target=think, daemon=True).start()
        return await asyncio.wrap_future(future)


async def think_inline(thought: Callable[[], T], quick: bool = False) -> T:
    """Runs it at once in this thread, for games that have no screen to keep alive."""
    return thought()
