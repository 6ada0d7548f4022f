"""The app, as a server runs it."""

import asyncio
import time
from collections.abc import Callable

from textual import events
from textual.await_complete import AwaitComplete

from poultry_tui.ssh.limits import CPU_SHARE, Allowance
from poultry_tui.ssh.user_context import HostedUserContext
from poultry_tui.ui.app import PoultryApp
from poultry_tui.ui.screens.base import BaseScreen
from poultry_tui.ui.screens.dialogs import Dialog


class HostedApp(PoultryApp):
    def __init__(self, home: HostedUserContext, allowance: Allowance, *first_pages: Callable[[], BaseScreen]) -> None:
        super().__init__(home, *first_pages)
        self.hosted, self.allowance, self.shown = home, allowance, asyncio.Event()
        self.screen_closed: Callable[[], None] = lambda: None
        """Called when a screen other than a dialog is closed, so that the server can collect its garbage."""
        self.leave_streams_alone()

    def pop_screen(self) -> AwaitComplete:
        if not isinstance(self.screen, Dialog):
            self.screen_closed()
        return super().pop_screen()

    def on_ready(self) -> None:
        self.shown.set()

    def press(self, screen: BaseScreen, event: events.Key) -> None:
        start = time.perf_counter()
        screen.press(event)
        if (table := self.hosted.visitor.table) and table.started:
            self.hosted.lobby.game_at(table).come_back(self.hosted.player.id)
        self.allowance.spend((time.perf_counter() - start) / CPU_SHARE)
