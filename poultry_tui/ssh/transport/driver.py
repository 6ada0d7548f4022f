"""Textual's driver for an SSH session. Keys, output and resizes are charged to the player's allowance."""

import asyncio
from typing import Any

from textual.app import App

from poultry_tui.ssh.limits import Allowance, Limits
from poultry_tui.ssh.transport.session import Session
from poultry_tui.ui.terminal.driver import ByteDriver

RESIZE_EVERY = 0.1
FLOOD_PAUSE = 0.05
"""Seconds that reading rests after each packet of a flood."""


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
