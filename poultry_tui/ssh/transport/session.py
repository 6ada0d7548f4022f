"""One SSH session: its bytes, its window, and the one task that serves it."""

import asyncio
import traceback
from contextlib import suppress
from contextvars import Context
from typing import TYPE_CHECKING, Protocol

import asyncssh

from poultry_tui.core.errors import PoultryError
from poultry_tui.ssh import commands
from poultry_tui.ssh.log import APOLOGY, log

if TYPE_CHECKING:
    from poultry_tui.ssh.transport.connection import Connection

if TYPE_CHECKING:
    pass


class Listener(Protocol):
    def heard(self, data: bytes) -> None:
        """Empty at the end of the input."""

    def changed(self) -> None:
        """The window's size, or whether the client is reading."""


class Session(asyncssh.SSHServerSession[bytes]):
    channel: asyncssh.SSHServerChannel[bytes]

    def __init__(self, door: "Connection") -> None:
        self.door, self.server = door, door.server
        self.stalled = self.ended = False
        """Whether the client has stopped reading, and whether it will send no more."""
        self.listener: Listener | None = None
        self.task: asyncio.Task[None] | None = None
        self._early = bytearray()

    @property
    def is_running(self) -> bool:
        return bool(self.task and not self.task.done())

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
            listener.heard(early)
        if self.ended:
            listener.heard(b"")
        self.channel.resume_reading()

    def write(self, text: str, error: bool = False) -> None:
        with suppress(OSError):
            # With a terminal there is one stream, or the two could change places.
            stream = asyncssh.EXTENDED_DATA_STDERR if error and not self.has_terminal else None
            self.channel.write(text.encode(errors="replace"), stream)

    def say(self, text: str, error: bool = False) -> None:
        self.write((text + "\n").replace("\n", "\r\n" if self.has_terminal else "\n"), error)

    def connection_made(self, channel: asyncssh.SSHServerChannel[bytes]) -> None:
        self.channel = channel

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        return True

    def session_started(self) -> None:
        self.task = asyncio.create_task(self._serve(), context=Context())
        self.server.tasks.add(self.task)
        self.task.add_done_callback(self.server.tasks.discard)

    async def _serve(self) -> None:
        status = 1
        try:
            status = await commands.run(self, self.channel.get_command() or "")
        except PoultryError as error:
            log(f"{self.door.address}: refused: {str(error).splitlines()[0]}")
            self.say(str(error), error=True)
        except Exception:
            self.server.report(traceback.format_exc())
            self.say(APOLOGY, error=True)
        finally:
            self.listener = None
            self.channel.exit(status)
            self.door.mind_idleness()

    def data_received(self, data: bytes, datatype: int | None) -> None:
        if self.listener:
            self.listener.heard(data)
        else:
            self._early += data
            if len(self._early) > 1 << 16:
                self.channel.pause_reading()

    def eof_received(self) -> bool:
        self.ended = True
        if self.listener:
            self.listener.heard(b"")
        return True

    def connection_lost(self, error: Exception | None) -> None:
        self.door.sessions.discard(self)
        self.eof_received()

    def terminal_size_changed(self, width: int, height: int, pixels_wide: int, pixels_high: int) -> None:
        self._tell(self.stalled)

    def pause_writing(self) -> None:
        self._tell(stalled=True)

    def resume_writing(self) -> None:
        self._tell(stalled=False)

    def _tell(self, stalled: bool) -> None:
        self.stalled = stalled
        if self.listener:
            self.listener.changed()
