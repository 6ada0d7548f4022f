"""A bot that is another program, spoken to in JSON lines."""

import json
import os
import queue
import shlex
import shutil
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from typing import IO, NamedTuple

from poultry_tui.core.errors import IllegalMoveError, PoultryError
from poultry_tui.core.scenario import Data
from poultry_tui.core.words import printable, quoted
from poultry_tui.match import record
from poultry_tui.match.match import Match

PROTOCOL = 1
LONGEST_LINE = 1 << 16
EXIT_SECONDS = 0.5
"""Seconds that a bot has to finish once its input is closed."""


class ForfeitError(Exception):
    """The message is the reason."""


def split_command(command: str, windows: bool) -> list[str]:
    """Raises ValueError. On Windows a backslash is part of a path, and an apostrophe part of a name."""
    if not windows:
        return shlex.split(command)
    words = shlex.shlex(command, posix=True)
    words.whitespace_split, words.commenters, words.escape, words.quotes = True, "", "", '"'
    return list(words)


class Program(NamedTuple):
    """Only ever made from the command line: never from a scenario or a record."""

    words: tuple[str, ...]
    seconds: float

    @classmethod
    def of(cls, command: str, seconds: float) -> "Program":
        try:
            words = split_command(command, windows=os.name == "nt")
        except ValueError as error:
            raise PoultryError(f"--bot: {quoted(command)} cannot be read: {error}.") from None
        if not words or not shutil.which(words[0]):
            raise PoultryError(f"--bot: there is no program {quoted(''.join(words[:1]))} that can be run.")
        return cls(tuple(words), seconds)


class ExternalBot:
    """One process, in one seat at a time. It is started when first needed, and afresh after a forfeit."""

    def __init__(self, program: Program, quiet: bool = False) -> None:
        self.program, self.quiet = program, quiet
        self._process: subprocess.Popen[bytes] | None = None
        self._told: list[str] = []

    def start(self, match: Match, seat: int) -> None:
        self._told = []
        start = {"type": "start", "protocol": PROTOCOL, "seat": seat, "players": len(match.seats)}
        if self._process is None:
            self._launch()
        self._send(start | {"scenario": match.game.scenario.data})

    def decide(self, match: Match) -> str:
        """Raises ForfeitError."""
        state, moves, legal = match.state, match.moves, list(match.legal)
        if len(legal) == 1:
            return legal[0]
        # The protocol has no undo, so after one the bot is told the game afresh.
        if self._process is None or moves[: len(self._told)] != self._told:
            self.start(match, state.to_move)
        self._send(
            {"type": "decide", "moves": moves[len(self._told) :], "legal": legal, "state": match.game.describe(state)}
        )
        self._told = moves
        try:
            move = match.game.tidy(self._answer())
            match.game.apply(state, move)
        except (ForfeitError, IllegalMoveError) as error:
            self.close(wait=0)
            raise ForfeitError(
                str(error) if isinstance(error, ForfeitError) else f"it made the illegal move {quoted(move)}. {error}"
            ) from None
        return move

    def end(self, match: Match) -> None:
        if self._process:
            self._send({"type": "end", "moves": match.moves[len(self._told) :], "result": record.result_of(match)})

    def close(self, wait: float = EXIT_SECONDS) -> None:
        process, self._process = self._process, None
        if process is None:
            return
        self._outbox.put(None)
        self._watcher.join(wait)
        if process.poll() is None:
            _kill(process)
        self._watcher.join()

    def _launch(self) -> None:
        # Threads do the talking, so that a bot that neither reads nor writes cannot block the game.
        self._outbox: queue.Queue[bytes | None] = queue.Queue()
        self._inbox: queue.Queue[bytes] = queue.Queue()
        pipe, errors = subprocess.PIPE, subprocess.DEVNULL if self.quiet else None
        try:
            self._process = subprocess.Popen(
                self.program.words, stdin=pipe, stdout=pipe, stderr=errors, start_new_session=True
            )
        except OSError as error:
            raise PoultryError(printable(f"--bot: {self.program.words[0]} cannot be run: {error.strerror}.")) from None
        threading.Thread(target=_write, args=(self._process.stdin, self._outbox), daemon=True).start()
        reader = threading.Thread(target=_read, args=(self._process.stdout, self._inbox), daemon=True)
        reader.start()
        self._watcher = threading.Thread(target=_watch, args=(self._process, reader, self._inbox), daemon=True)
        self._watcher.start()

    def _send(self, message: Data) -> None:
        self._outbox.put(json.dumps(message).encode() + b"\n")

    def _answer(self) -> str:
        try:
            line = self._inbox.get(timeout=self.program.seconds)
        except queue.Empty:
            raise ForfeitError(f"it took longer than the limit of {self.program.seconds:g} seconds.") from None
        if not line:
            raise ForfeitError("it exited.")
        with suppress(ValueError, RecursionError, TypeError, KeyError):
            if isinstance(move := json.loads(line)["move"], str):
                return move
        if len(line) == LONGEST_LINE and not line.endswith(b"\n"):
            raise ForfeitError(f"it answered with a line past the limit of {LONGEST_LINE // 1024} KB.")
        raise ForfeitError(f'it answered {quoted(line.decode(errors="replace").strip())}, not {{"move": "…"}}.')


def _kill(process: "subprocess.Popen[bytes]") -> None:
    """End the bot and, except on Windows, whatever it started."""
    with suppress(OSError):
        process.kill() if sys.platform == "win32" else os.killpg(process.pid, signal.SIGKILL)


def _watch(process: "subprocess.Popen[bytes]", reader: threading.Thread, inbox: "queue.Queue[bytes]") -> None:
    """A child that a bot leaves behind holds its output open, so the reader alone would not see it exit."""
    process.wait()
    _kill(process)
    reader.join(EXIT_SECONDS)
    inbox.put(b"")


def _write(pipe: IO[bytes], outbox: "queue.Queue[bytes | None]") -> None:
    with suppress(OSError), pipe:
        for message in iter(outbox.get, None):
            pipe.write(message)
            pipe.flush()


def _read(pipe: IO[bytes], inbox: "queue.Queue[bytes]") -> None:
    with suppress(OSError), pipe:
        while inbox.qsize() < 100 and (line := pipe.readline(LONGEST_LINE)):
            if line.strip():
                inbox.put(line)
    inbox.put(b"")
