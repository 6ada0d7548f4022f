"""The host's command that sends word to a player whose move has come."""

import asyncio
import json
import os
import shutil
import signal
from collections.abc import Awaitable, Callable
from contextlib import suppress
from contextvars import Context

from poultry_tui.core.errors import PoultryError
from poultry_tui.core.scenario import Data
from poultry_tui.core.words import quoted
from poultry_tui.match.outsider import split_command
from poultry_tui.ssh.log import log

SECONDS = 30
AT_ONCE = 4


class OnTurn:
    def __init__(self, command: str) -> None:
        """The command is split into words as a shell would, and nothing in it is expanded."""
        try:
            self._words = split_command(command, windows=os.name == "nt")
        except ValueError as error:
            raise PoultryError(f"--on-turn {quoted(command)} cannot be split into words: {error}.") from None
        if not (self._words and shutil.which(self._words[0])):
            raise PoultryError(f"--on-turn {quoted(command)} does not begin with a program that can be run.")
        self._tasks: set[asyncio.Task[None]] = set()
        self._turns = asyncio.Semaphore(AT_ONCE)

    def __call__(self, message: Data, after: Callable[[], Awaitable[object]]) -> None:
        """The word goes once `after` has returned."""
        self._tasks.add(task := asyncio.create_task(self._send(message, after), context=Context()))
        task.add_done_callback(self._tasks.discard)

    async def _send(self, message: Data, after: Callable[[], Awaitable[object]]) -> None:
        await after()
        try:
            async with self._turns:
                status = await self._run(json.dumps(message).encode() + b"\n")
            trouble = f"exit status {status}" if status else ""
        except TimeoutError:
            trouble = f"stopped after {SECONDS} s"
        except OSError as error:
            trouble = str(error)
        if trouble:
            log(f"table {message['code']}: --on-turn failed for {message['player']}: {trouble}")

    async def _run(self, line: bytes) -> int | None:
        """What it writes to standard error goes to the server's log."""
        process = await asyncio.create_subprocess_exec(
            *self._words, stdin=asyncio.subprocess.PIPE, stdout=asyncio.subprocess.DEVNULL, start_new_session=True
        )
        try:
            async with asyncio.timeout(SECONDS):
                await process.communicate(line)
        finally:
            if process.returncode is None:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL) if hasattr(os, "killpg") else process.kill()
                await process.wait()
        return process.returncode

    async def close(self, seconds: float) -> None:
        """Word that is on its way gets this long to leave."""
        if self._tasks:
            _, late = await asyncio.wait(self._tasks, timeout=seconds)
            for task in late:
                task.cancel()
            await asyncio.gather(*late, return_exceptions=True)
