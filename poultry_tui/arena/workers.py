"""Tasks shared among worker processes, which can be stopped at once and whose loss is reported."""

import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack, contextmanager, redirect_stderr
from itertools import islice
from multiprocessing import connection, get_context
from typing import Any, TypeVar

from poultry_tui.core.errors import PoultryError

Task = TypeVar("Task")
Done = TypeVar("Done")


class WorkerLostError(PoultryError):
    def __init__(self) -> None:
        super().__init__("A worker process was killed, perhaps for lack of memory, so the games were not all played.")


def in_workers(
    work: Callable[[Task], Done], tasks: Iterator[Task], jobs: int, prepare: Callable[[], None]
) -> Generator[Done, None, None]:
    """The results in order. Each worker calls `prepare` first. Raises WorkerLostError."""
    context = get_context("spawn")  # forking beside a progress bar's thread can deadlock
    watched, lifeline = context.Pipe(duplex=False)
    try:
        with watched, ExitStack() as stack:
            with _spawning():
                pool = stack.enter_context(ProcessPoolExecutor(jobs, context, _start, (prepare, watched)))
                stack.enter_context(lifeline)
                # Only a few tasks wait at a time, so that memory stays level.
                pending = deque(pool.submit(_run, work, task) for task in islice(tasks, 3 * jobs))
            while pending:
                yield pending.popleft().result()
                pending.extend(pool.submit(_run, work, task) for task in islice(tasks, 1))
            pool.shutdown()
    except BrokenProcessPool:
        raise WorkerLostError from None


@contextmanager
def _spawning() -> Iterator[None]:
    """Workers are started with Ctrl-C ignored, because it is the parent's to handle."""
    with ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            stack.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.SIG_IGN))
        # Spawning hands on standard error's file descriptor, and a running app's stand-in has none.
        stack.enter_context(redirect_stderr(sys.__stderr__))
        yield


_between_tasks = threading.Lock()
"""Held by a worker whenever it may be sending a result, since the pool would wait for ever for the rest of one."""


def _start(prepare: Callable[[], None], watched: Any) -> None:
    _between_tasks.acquire()
    threading.Thread(target=_exit_when_closed, args=(watched,), daemon=True).start()
    prepare()


def _exit_when_closed(watched: Any) -> None:
    """An executor cannot stop a task that has begun. The pipe closes when the parent gives up, or is killed."""
    connection.wait([watched])
    _between_tasks.acquire(timeout=5)
    os._exit(1)


def _run(work: Callable[[Task], Done], task: Task) -> Done:
    _between_tasks.release()
    try:
        return work(task)
    finally:
        _between_tasks.acquire()
