"""The app, as a server runs it."""

import asyncio
import time
from collections.abc import Callable, Iterable
from typing import Any

from textual import events
from textual.await_complete import AwaitComplete

from poultry_tui.ssh.limits import Allowance
from poultry_tui.ssh.shares import LONG_STEP, charged_task
from poultry_tui.ssh.user_context import HostedUserContext
from poultry_tui.ui.app import PoultryApp
from poultry_tui.ui.screens.base import BaseScreen
from poultry_tui.ui.screens.dialogs import Dialog

SHORTEST_FRAME, SHORTEST_BUSY_FRAME = 0.04, 0.25
"""Seconds for which a player sees a frame before the next that no key asked for."""
GATHER_SECONDS = 0.03
"""On a busy server a frame waits this long, to take in the move, a quick reply and the next question together."""


class HostedApp(PoultryApp):
    task_factory = staticmethod(charged_task)

    def __init__(self, user: HostedUserContext, allowance: Allowance, *first_pages: Callable[[], BaseScreen]) -> None:
        super().__init__(user, *first_pages)
        self.hosted, self.allowance, self.shown = user, allowance, asyncio.Event()
        self.screen_closed: Callable[[], None] = lambda: None
        """Called when a screen other than a dialog is closed, so that the server can collect its garbage."""
        self._unpainted: dict[BaseScreen, None] = {}
        self._frame_wanted = asyncio.Event()
        self._is_leaving = False
        self._requests = 0
        """How many times a frame has been asked for."""
        self._requests_before_key: int | None = None
        """None except while a key is being answered."""
        self.leave_streams_alone()

    def on_mount(self) -> None:
        self.run_worker(self._draw_frames())

    def paint_soon(self, screen: BaseScreen) -> None:
        self._unpainted[screen] = None
        self._requests += 1
        self._frame_wanted.set()

    def paint_answer(self, screen: BaseScreen) -> None:
        """On a busy server a key that makes a move has no frame of its own, since the move's is on its way."""
        if self._requests_before_key in (None, self._requests) or not self.hosted.is_busy():
            self._unpainted.pop(screen, None)
            self._paint([screen])

    async def _draw_frames(self) -> None:
        while await self._frame_wanted.wait():
            if self.hosted.is_busy():
                await asyncio.sleep(GATHER_SECONDS)
            await self.hosted.lobby.frames.draw(self.hosted.quota, self._paint_waiting)
            await asyncio.sleep(SHORTEST_BUSY_FRAME if self.hosted.is_busy() else SHORTEST_FRAME)

    def _paint_waiting(self) -> None:
        self._frame_wanted.clear()
        screens, self._unpainted = self._unpainted, {}
        self._paint(screens)

    def _paint(self, screens: Iterable[BaseScreen]) -> None:
        if not self.screen_stack:
            return
        start = time.thread_time()
        with self.drawing_directly():
            for screen in screens:
                if screen in self.screen_stack:
                    screen.repaint()
        if time.thread_time() - start < LONG_STEP:  # after a large frame, others go before the rest of it
            self.send_frame()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.MouseDown | events.Paste):
            if self._is_leaving:  # keys that were waiting their turn must not hold up the exit
                return
            if self.hosted.quota.wait():  # on a full server, even an empty wait costs a whole turn of the loop
                await self.hosted.quota.turn()
            await super().on_event(event)
            await asyncio.sleep(0)  # others go between keys that were typed ahead
        else:
            await super().on_event(event)

    def pop_screen(self) -> AwaitComplete:
        if not isinstance(self.screen, Dialog):
            self.screen_closed()
        return super().pop_screen()

    def exit(self, *arguments: Any, **options: Any) -> None:
        self._is_leaving = True
        super().exit(*arguments, **options)

    def on_ready(self) -> None:
        self.shown.set()

    def press(self, screen: BaseScreen, event: events.Key) -> None:
        start, self._requests_before_key = time.thread_time(), self._requests
        screen.press(event)
        self._requests_before_key = None
        if (table := self.hosted.visitor.table) and table.started:
            self.hosted.lobby.game_at(table).come_back(self.hosted.player.id)
        # This holds further keys in the driver, which has a limit on how many may wait.
        self.allowance.spend((time.thread_time() - start) / self.hosted.lobby.limits.cpu_share)
