"""Thinking beside the screen."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

T = TypeVar("T")


class Thinker:
    """Runs one quick and one deep thought at a time, in threads that never hold up quitting.

    One that is cancelled before its turn is skipped.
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
