"""Bots' and the coach's time, in processes beside the server, shared fairly between whoever asks."""

import asyncio
import os
import pickle
import sys
import time
from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple, TypeVar

from poultry_tui.core.errors import PoultryError
from poultry_tui.match.signals import Changes
from poultry_tui.match.thoughts import Think
from poultry_tui.ssh.worker import LENGTH, framed

T = TypeVar("T")


class _Job(NamedTuple):
    asker: Hashable
    question: bytes
    reply: "asyncio.Future[tuple[str, Any]]"


class _Process:
    """Started when it is needed, and again after it has been stopped."""

    def __init__(self) -> None:
        self._process: asyncio.subprocess.Process | None = None

    async def start(self) -> asyncio.subprocess.Process:
        if self._process is None or self._process.returncode is not None:
            pipe = asyncio.subprocess.PIPE
            command = (sys.executable, "-P", "-m", "poultry_tui.ssh.worker")
            self._process = await asyncio.create_subprocess_exec(
                *command, stdin=pipe, stdout=pipe, stderr=asyncio.subprocess.DEVNULL, start_new_session=True
            )
        return self._process

    async def ask(self, question: bytes) -> Any:
        process = await self.start()
        assert process.stdin is not None
        assert process.stdout is not None
        process.stdin.write(question)
        (size,) = LENGTH.unpack(await process.stdout.readexactly(LENGTH.size))
        return pickle.loads(await process.stdout.readexactly(size))

    async def stop(self) -> None:
        if process := self._process:
            self._process = None
            with suppress(ProcessLookupError):
                process.kill()
            await process.communicate()


class _Lane:
    """The next job is that of whoever has had least time while others waited. Nobody has two under way."""

    def __init__(self, width: int, seconds: float, warm: bool) -> None:
        self._seconds, self._changes = seconds, Changes()
        self._waiting: list[_Job] = []
        self._served: set[Hashable] = set()
        self._used: dict[Hashable, float] = {}
        """Seconds that each is ahead of whoever was served last."""
        self.runners = [asyncio.create_task(self._run(warm and not number)) for number in range(width)]

    async def ask(self, asker: Hashable, question: bytes) -> tuple[str, Any]:
        self._waiting.append(job := _Job(asker, question, asyncio.get_running_loop().create_future()))
        self._changes.tell()
        return await job.reply

    async def _next(self) -> _Job:
        while True:
            self._waiting = [job for job in self._waiting if not job.reply.done()]
            if ready := [job for job in self._waiting if job.asker not in self._served]:
                self._waiting.remove(job := min(ready, key=lambda job: self._used.get(job.asker, 0)))
                least = self._used.get(job.asker, 0)
                self._used = {asker: used - least for asker, used in self._used.items() if used > least}
                return job
            await self._changes.after(self._changes.count)

    async def _run(self, warm: bool) -> None:
        process = _Process()
        try:
            if warm:
                await process.start()
            while True:
                job, start = await self._next(), time.monotonic()
                self._served.add(job.asker)
                reply = await self._attempt(process, job.question)
                self._served.remove(job.asker)
                self._used[job.asker] = self._used.get(job.asker, 0) + time.monotonic() - start
                self._changes.tell()
                if not job.reply.done():
                    job.reply.set_result(reply)
                del job, reply  # they would keep a closed app alive until the next job
        finally:
            await process.stop()

    async def _attempt(self, process: _Process, question: bytes) -> Any:
        try:
            async with asyncio.timeout(self._seconds):
                return await process.ask(question)
        except TimeoutError:
            reply = "refusal", f"That would take more than this server's limit of {self._seconds:g} s of thought."
        except Exception as error:
            reply = "crash", f"A thinking process was lost: {error!r}"
        await process.stop()
        return reply


class Pool:
    def __init__(self, seconds: float, report: Callable[[str], None]) -> None:
        """`report` is given the traceback of each unexpected error."""
        cores, self._report = os.cpu_count() or 2, report
        self._lanes = _Lane(max(2, min(4, cores - 1)), seconds, warm=False), _Lane(2, seconds, warm=True)

    def for_(self, asker: Hashable) -> Think:
        return partial(self._think, asker)

    async def _think(self, asker: Hashable, thought: Callable[[], T], quick: bool = False) -> T:
        kind, value = await self._lanes[quick].ask(asker, framed(thought))
        if kind == "crash":
            self._report(value)
            raise PoultryError("The server could not work that out. The host's log has the cause.")
        if kind == "refusal":
            raise PoultryError(value)
        answer: T = value
        return answer

    async def close(self) -> None:
        runners = [runner for lane in self._lanes for runner in lane.runners]
        for runner in runners:
            runner.cancel()
        await asyncio.wait(runners)
