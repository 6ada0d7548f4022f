"""An SSH session as Textual's driver, or as lines of text without escape codes.

Keys, output and resizes are charged to the player's allowance.
"""

import asyncio
import codecs
import re
from collections.abc import Callable
from typing import Any

from textual.app import App

from poultry_tui.core.words import printable
from poultry_tui.server.limits import Allowance, Limits
from poultry_tui.server.scheduling.cpu_quota import CpuQuota
from poultry_tui.server.ssh.session import MAX_EARLY_BYTES, Session
from poultry_tui.tui.lines import columns
from poultry_tui.tui.terminal.driver import ByteDriver

RESIZE_EVERY = 0.1
FLOOD_PAUSE = 0.05
"""Seconds that reading rests after each packet of a flood."""
MAX_LINE = 1000
_CHARACTERS_A_KEY = 64
"""Typed text is charged as a key for this many characters, as well as one for each line."""
_UNFINISHED_SEQUENCE = re.compile(r"\x1b(O|\[[ -?]{0,32})?")


class RemoteDriver(ByteDriver):
    def __init__(self, session: Session, limits: Limits, allowance: Allowance, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        self.session, self.allowance, self.limits = session, allowance, limits
        self._needs_repaint = False
        self._catch_up_timer: asyncio.TimerHandle | None = None

    @property
    def window(self) -> tuple[int, int]:
        (width, height), (widest, tallest) = self.session.window, self.limits.window
        return min(width or 80, widest), min(height or 24, tallest)

    def start_application_mode(self) -> None:
        super().start_application_mode()
        self.resize(*self.window)

    def stop_application_mode(self) -> None:
        if self._catch_up_timer:
            self._catch_up_timer.cancel()
        self.session.stalled = False  # the codes that restore the terminal must not be dropped
        super().stop_application_mode()

    def write(self, data: str) -> None:
        if self.session.stalled:
            self._needs_repaint = True
        else:
            self.allowance.spend(len(data) / self.limits.bytes_a_second)
            self.session.write(data)

    def delay(self) -> float:
        return self.allowance.wait()

    def delivered(self) -> None:
        self.allowance.spend(1 / self.limits.keys_a_second)

    def feed(self, data: bytes) -> bool:
        """False if it was dropped as part of a flood."""
        if not (kept := self.receive(data)):
            self.session.channel.pause_reading()
            self.loop.call_later(FLOOD_PAUSE, self.session.channel.resume_reading)
        return kept

    def catch_up(self) -> None:
        """Soon, redraw if the window has a new size or frames were dropped."""
        if not self._catch_up_timer:
            self._catch_up_timer = self.loop.call_later(max(RESIZE_EVERY, self.delay()), self._catch_up)

    def _catch_up(self) -> None:
        self._catch_up_timer, (width, height) = None, self.window
        if (width, height) != self.size:
            self.allowance.spend(width * height / 20_000)
            self.write("\x1b[0m\x1b[2J")  # a window past the limit has a margin that is never drawn on
            self._needs_repaint = True
            self.resize(width, height)
        if self._needs_repaint and not self.session.stalled:
            self._needs_repaint = False
            self.repaint()


class LineEditor:
    """What a terminal's own driver does for a line. asyncssh's editor needs a channel of text, and sends escapes."""

    def __init__(self, echo: Callable[[str], None]) -> None:
        self._echo = echo
        self.line = self._sequence = self._last = ""

    def press(self, char: str) -> str | None:
        """Gives the line once it is entered. Raises EOFError for Ctrl-D on an empty one."""
        last, self._last = self._last, char
        if char == "\x1b" or (self._sequence and char >= " " and (len(self._sequence) > 1 or char in "[O")):
            sequence = char if char == "\x1b" else self._sequence + char  # an arrow key or the like, which is dropped
            self._sequence = sequence if _UNFINISHED_SEQUENCE.fullmatch(sequence) else ""
            return None
        self._sequence = ""
        if char == "\r" or (char == "\n" and last != "\r"):
            self._echo("\n")
            return self.take()
        if char == "\x04" and not self.line:
            raise EOFError
        if char in "\b\x7f":
            self._keep(self.line[:-1])
        elif char == "\x17":
            self._keep("".join(self.line.rstrip().rpartition(" ")[:2]))
        elif char == "\x15":
            self._keep("")
        elif (char >= " " or char == "\t") and len(self.line) < MAX_LINE:
            self.line += printable(char)
            self._echo(self.line[-1])
        return None

    def take(self) -> str:
        line, self.line = self.line, ""
        return line

    def _keep(self, start: str) -> None:
        self._echo("\b \b" * (columns(self.line) - columns(start)))
        self.line = start


class RemoteLines:
    """With a pseudo-terminal the line is edited and echoed here. Without one, the client's own terminal does both."""

    def __init__(self, session: Session, limits: Limits, allowance: Allowance, quota: CpuQuota) -> None:
        self._session, self._limits, self._allowance, self._quota = session, limits, allowance, quota
        self._echoed: list[str] = []
        self._editor = LineEditor(self._echoed.append)
        self._decode = codecs.getincrementaldecoder("utf-8")("replace").decode
        self._unread, self._woken = "", asyncio.Event()
        self._prompt = ""
        """What has been written since the last line ended."""

    @property
    def width(self) -> int:
        return self._session.window[0] if self._session.has_terminal else 0

    def feed(self, data: bytes) -> None:
        self._unread += self._decode(data)
        if len(self._unread) > MAX_EARLY_BYTES:
            self._session.channel.pause_reading()
        self.wake()

    def wake(self) -> None:
        """There is input or its end, or the client is reading again."""
        self._woken.set()

    def write(self, text: str) -> None:
        self._prompt = (self._prompt + text).rpartition("\n")[2]
        self._send(text)

    def end_line(self) -> None:
        if self._prompt:
            self.write("\n")

    def interject(self, line: str) -> None:
        """Write a line of its own, and then again the prompt and the typing that it interrupted."""
        interrupted = self._prompt + (self._editor.line if self._session.has_terminal else "")
        self._send("\n" * bool(interrupted) + f"{line}\n{interrupted}")

    def prompt(self, lines: str, prompt: str) -> None:
        """Write lines, and then a new prompt with the typing that they interrupted."""
        typed = self._editor.line if self._session.has_terminal else ""
        self._send("\n" * bool(self._prompt or typed) + lines + prompt + typed)
        self._prompt = prompt

    def _send(self, text: str) -> None:
        self._allowance.spend(len(text) / self._limits.bytes_a_second)
        self._session.write(text.replace("\n", "\r\n") if self._session.has_terminal else text)

    async def pause(self) -> None:
        await asyncio.sleep(max(self._allowance.wait(), self._quota.wait()))
        await self._until(lambda: not self._session.stalled)

    async def read_line(self) -> str:
        while True:
            if not self._unread:
                self._session.channel.resume_reading()
            await self._until(lambda: bool(self._unread) or self._session.ended)
            await self.pause()
            self._allowance.spend(1 / self._limits.keys_a_second)
            if (line := self._edit()) is not None:
                self._prompt = ""
                return line

    def _edit(self) -> str | None:
        if not self._unread:
            if last := self._editor.take():
                return last
            raise EOFError
        line, used = None, 0
        while line is None and used < min(len(self._unread), _CHARACTERS_A_KEY):
            line, used = self._editor.press(self._unread[used]), used + 1
        self._unread = self._unread[used:]
        if self._session.has_terminal:
            self._send("".join(self._echoed))
        self._echoed.clear()
        return line

    async def _until(self, ready: Callable[[], bool]) -> None:
        while not ready():
            self._woken.clear()
            await self._woken.wait()
