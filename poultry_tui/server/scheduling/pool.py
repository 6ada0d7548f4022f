"""Worker processes that run the bots and the coach, so that the server never waits. Players share them fairly."""

import asyncio
import os
import pickle
import sys
import time
from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple, TypeVar
from weakref import WeakValueDictionary

from poultry_tui.core.errors import PoultryError
from poultry_tui.match.concurrency import Changes
from poultry_tui.match.jobs import RunJob
from poultry_tui.server.limits import CPU_SHARE
from poultry_tui.server.scheduling.cpu_quota import CpuQuota, cancel_all
from poultry_tui.server.scheduling.worker import LENGTH, framed

T = TypeVar("T")
Reply = tuple[str, Any, float]
QUICK_SECONDS, SLOW_SPELL = 1.0, 120.0
"""If a quick job runs past QUICK_SECONDS, its owner's jobs go to the slow queue for SLOW_SPELL seconds."""
SPARE_AFTER = 0.5
"""Seconds that a quick job waits before a spare worker takes it, since a slow job is only known once it has run."""


class _Job(NamedTuple):
    owner: Hashable
    request: bytes
    reply: "asyncio.Future[Reply]"
    since: float


class _Worker:
    """A process that is started when it is needed, and again after it has been stopped."""

    def __init__(self) -> None:
        self._process: asyncio.subprocess.Process | None = None

    async def start(self) -> asyncio.subprocess.Process:
        if self._process is None or self._process.returncode is not None:
            pipe = asyncio.subprocess.PIPE
            command = (sys.executable, "-P", "-m", "poultry_tui.server.scheduling.worker")
            self._process = await asyncio.create_subprocess_exec(
                *command, stdin=pipe, stdout=pipe, stderr=asyncio.subprocess.DEVNULL, start_new_session=True
            )
        return self._process

    async def ask(self, request: bytes) -> Any:
        process = await self.start()
        assert process.stdin is not None
        assert process.stdout is not None
        process.stdin.write(request)
        (size,) = LENGTH.unpack(await process.stdout.readexactly(LENGTH.size))
        return pickle.loads(await process.stdout.readexactly(size))

    async def stop(self) -> None:
        if process := self._process:
            self._process = None
            with suppress(ProcessLookupError):
                process.kill()
            await process.communicate()


class _Queue:
    """Jobs for some workers. An owner runs one job at a time, and the owner who has used least time goes next."""

    def __init__(self, workers: int, timeout: float, spares: int = 0) -> None:
        """With spares, one worker starts now, so that the first job does not wait for it."""
        self._timeout, self._changes = timeout, Changes()
        self._waiting: list[_Job] = []
        self._busy: set[Hashable] = set()
        self._used: dict[Hashable, float] = {}
        """Seconds that each owner has used, beyond those of the owner whose job started last."""
        self.tasks = [
            asyncio.create_task(self._run(warm=bool(spares) and number == 0, is_spare=number >= workers))
            for number in range(workers + spares)
        ]

    async def ask(self, owner: Hashable, request: bytes) -> Reply:
        self._waiting.append(job := _Job(owner, request, asyncio.get_running_loop().create_future(), time.monotonic()))
        self._changes.tell()
        return await job.reply

    async def _next(self, is_spare: bool) -> _Job:
        while True:
            self._waiting = [job for job in self._waiting if not job.reply.done()]
            ready = [job for job in self._waiting if job.owner not in self._busy]
            left = min(job.since for job in ready) + SPARE_AFTER - time.monotonic() if ready else None
            if left is not None and (left <= 0 or not is_spare):
                self._waiting.remove(job := min(ready, key=lambda job: self._used.get(job.owner, 0)))
                least = self._used.get(job.owner, 0)
                self._used = {owner: used - least for owner, used in self._used.items() if used > least}
                return job
            await self._changes.after(self._changes.count, left)

    async def _run(self, warm: bool, is_spare: bool) -> None:
        worker = _Worker()
        try:
            if warm:
                await worker.start()
            while True:
                job, start = await self._next(is_spare), time.monotonic()
                self._busy.add(job.owner)
                reply = await self._attempt(worker, job.request)
                self._busy.remove(job.owner)
                self._used[job.owner] = self._used.get(job.owner, 0) + time.monotonic() - start
                self._changes.tell()
                if not job.reply.done():
                    job.reply.set_result(reply)
                del job, reply  # they would keep a closed app alive until the next job
        finally:
            await worker.stop()

    async def _attempt(self, worker: _Worker, request: bytes) -> Any:
        try:
            async with asyncio.timeout(self._timeout):
                return await worker.ask(request)
        except TimeoutError:
            reply = "refusal", f"That would take more than this server's limit of {self._timeout:g} s of thought."
        except Exception as error:
            reply = "crash", f"A worker process was lost: {error!r}"
        await worker.stop()
        return *reply, self._timeout


class Pool:
    def __init__(self, timeout: float, report: Callable[[str], None], cpu_share: float = CPU_SHARE) -> None:
        """`report` is given the traceback of each unexpected error."""
        cores, self._report, self._cpu_share = os.cpu_count() or 2, report, cpu_share
        # Quick jobs have workers of their own, so that they never wait behind a long search.
        self._slow = _Queue(max(2, min(4, cores - 1)), timeout)
        self._quick = _Queue(2, timeout, spares=2)
        self._quotas: WeakValueDictionary[Hashable, CpuQuota] = WeakValueDictionary()
        self._slow_until: dict[Hashable, float] = {}

    def quota_of(self, owner: Hashable) -> CpuQuota:
        """One for all of a player's screens and tables."""
        return self._quotas.setdefault(owner, CpuQuota(self._cpu_share))

    def for_(self, owner: Hashable) -> RunJob:
        return partial(self._run, owner, self.quota_of(owner))

    async def _run(self, owner: Hashable, quota: CpuQuota, job: Callable[[], T], quick: bool = False) -> T:
        await quota.turn()  # this is what slows a game that only bots are playing
        now = time.monotonic()
        self._slow_until = {each: until for each, until in self._slow_until.items() if until > now}
        queue = self._quick if quick and owner not in self._slow_until else self._slow
        kind, value, seconds = await queue.ask(owner, framed(job))
        if quick and seconds > QUICK_SECONDS:
            self._slow_until[owner] = time.monotonic() + SLOW_SPELL
        if kind == "crash":
            self._report(value)
            raise PoultryError("The server could not work that out. The host's log has the cause.")
        if kind == "refusal":
            raise PoultryError(value)
        answer: T = value
        return answer

    async def close(self) -> None:
        await cancel_all([*self._slow.tasks, *self._quick.tasks])
