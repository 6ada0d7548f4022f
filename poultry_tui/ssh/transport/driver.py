"""A player's terminal at the far end of a session, which must never cost the others much."""

import asyncio
from typing import TYPE_CHECKING, Any

from textual.app import App

from poultry_tui.ssh.limits import Allowance
from poultry_tui.ui.terminal.driver import ByteDriver

if TYPE_CHECKING:
    from poultry_tui.ssh.transport.session import Session

RESIZE_EVERY = 0.1
FLOOD_PAUSE = 0.05
"""Seconds that reading rests after each packet of a flood."""


class RemoteDriver(ByteDriver):
    def __init__(self, session: "Session", allowance: Allowance, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        self.session, self.allowance, self.limits = session, allowance, session.server.limits
        self._behind = False
        self._measuring: asyncio.TimerHandle | None = None

    @property
    def window(self) -> tuple[int, int]:
        (width, height, *_), (widest, tallest) = self.session.channel.get_terminal_size(), self.limits.window
        return min(width or 80, widest), min(height or 24, tallest)

    def start_application_mode(self) -> None:
        super().start_application_mode()
        self.resize(*self.window)

    def stop_application_mode(self) -> None:
        if self._measuring:
            self._measuring.cancel()
        self.session.stalled = False  # the terminal must be put right, whenever it reads this
        super().stop_application_mode()

    def write(self, data: str) -> None:
        if self.session.stalled:
            self._behind = True
        else:
            self.allowance.spend(len(data) / self.limits.bytes_a_second)
            self.session.write(data)

    def delay(self) -> float:
        return self.allowance.wait()

    def delivered(self) -> None:
        self.allowance.spend(1 / self.limits.keys_a_second)

    def hear(self, data: bytes) -> bool:
        """False if it was dropped as part of a flood."""
        if not (kept := self.receive(data)):
            self.session.channel.pause_reading()
            self.loop.call_later(FLOOD_PAUSE, self.session.channel.resume_reading)
        return kept

    def catch_up(self) -> None:
        """With a new size, or with the frames that were dropped."""
        if not self._measuring:
            self._measuring = self.loop.call_later(max(RESIZE_EVERY, self.delay()), self._catch_up)

    def _catch_up(self) -> None:
        self._measuring, (width, height) = None, self.window
        if (width, height) != self._size:
            self.allowance.spend(width * height / 20_000)
            self.write("\x1b[0m\x1b[2J")  # a window past the limit has a margin that is never drawn on
            self._behind = True
            self.resize(width, height)
        if self._behind and not self.session.stalled:
            self._behind = False
            self.repaint()
