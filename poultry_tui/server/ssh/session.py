"""One SSH session: who logged in, its command, its bytes and its window."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from contextvars import Context
from functools import partial
from typing import NamedTuple, Protocol

import asyncssh

MAX_EARLY_BYTES = 1 << 16
"""Input that is held while nothing listens yet. Past this, reading pauses."""


class Listener(Protocol):
    def on_input(self, data: bytes) -> None:
        """Empty at the end of the input."""

    def on_terminal_change(self) -> None:
        """The window's size has changed, or whether the client is reading."""


class Session(asyncssh.SSHServerSession[bytes]):
    channel: asyncssh.SSHServerChannel[bytes]

    def __init__(self, on_start: Callable[["Session"], None], on_close: Callable[["Session"], None]) -> None:
        self._on_start, self._on_close = on_start, on_close
        self.stalled = False
        """Whether the client has stopped reading."""
        self.ended = False
        """Whether the client will send no more."""
        self.closed = False
        """Whether it will read no more either."""
        self.listener: Listener | None = None
        self.gate: Callable[[], asyncio.Future[None] | None] = lambda: None
        """Gives what any output that is made now must wait for."""
        self._held: deque[tuple[asyncio.Future[None] | None, Callable[[], None]]] = deque()
        self._early = bytearray()

    @property
    def command(self) -> str:
        return self.channel.get_command() or ""

    @property
    def window(self) -> tuple[int, int]:
        """Columns and rows, as the client gives them; 0 if it does not."""
        width, height, *_ = self.channel.get_terminal_size()
        return width, height

    @property
    def has_terminal(self) -> bool:
        return self.channel.get_terminal_type() is not None

    @property
    def environment(self) -> dict[str, str]:
        sent = self.channel.get_environment_bytes().items()
        names = {name.decode(errors="replace"): value.decode(errors="replace") for name, value in sent}
        return names | {"TERM": self.channel.get_terminal_type() or ""}

    def listen(self, listener: Listener) -> None:
        self.listener, early, self._early = listener, bytes(self._early), bytearray()
        if early:
            listener.on_input(early)
        if self.ended:
            listener.on_input(b"")
        self.channel.resume_reading()

    def write(self, text: str, error: bool = False) -> None:
        # With a terminal there is one stream, or the two could change places.
        stream = asyncssh.EXTENDED_DATA_STDERR if error and not self.has_terminal else None
        self._send(partial(self.channel.write, text.encode(errors="replace"), stream))

    def _send(self, send: Callable[[], None]) -> None:
        self._held.append((self.gate(), send))
        if len(self._held) == 1:
            self._release()

    def _release(self, _: object = None) -> None:
        while self._held:
            if (gate := self._held[0][0]) and not gate.done():
                gate.add_done_callback(self._release, context=Context())
                return
            with suppress(OSError):
                self._held.popleft()[1]()

    def say(self, text: str, error: bool = False) -> None:
        self.write((text + "\n").replace("\n", "\r\n" if self.has_terminal else "\n"), error)

    def exit(self, status: int) -> None:
        self.listener = None
        self._send(partial(self.channel.exit, status))

    def hang_up(self) -> None:
        """End it from outside, with status 1. Its listener stays, to hear that the input has ended."""
        self._send(partial(self.channel.exit, 1))

    def connection_made(self, channel: asyncssh.SSHServerChannel[bytes]) -> None:
        self.channel = channel

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        return True

    def session_started(self) -> None:
        self._on_start(self)

    def data_received(self, data: bytes, datatype: int | None) -> None:
        if self.listener:
            self.listener.on_input(data)
        else:
            self._early += data
            if len(self._early) > MAX_EARLY_BYTES:
                self.channel.pause_reading()

    def eof_received(self) -> bool:
        self.ended = True
        if self.listener:
            self.listener.on_input(b"")
        return True

    def connection_lost(self, error: Exception | None) -> None:
        self.closed = True
        self._on_close(self)
        self.eof_received()

    def terminal_size_changed(self, width: int, height: int, pixels_wide: int, pixels_high: int) -> None:
        self._notify(self.stalled)

    def pause_writing(self) -> None:
        self._notify(stalled=True)

    def resume_writing(self) -> None:
        self._notify(stalled=False)

    def _notify(self, stalled: bool) -> None:
        self.stalled = stalled
        if self.listener:
            self.listener.on_terminal_change()


class Login(NamedTuple):
    """What a connection has proved about itself."""

    address: str
    network: str
    """What counts as one address."""
    exempt: bool
    """Whether it is this machine's own, which may stand for many players."""
    username: str
    fingerprint: str
    """Of the key whose signature was checked; empty if it used none."""
    invited: bool
    """Whether the host's list of keys let it in."""
    refusal: str
    """Why it may do nothing, if it is past a limit. It is let in only so that it can be told."""
