"""The app, as a server runs it."""

import asyncio
import time
from collections.abc import Callable

from textual import events

from poultry_tui.ssh.limits import Allowance
from poultry_tui.ssh.user_context import HostedUserContext
from poultry_tui.ui.app import PoultryApp
from poultry_tui.ui.screens.base import BaseScreen

CPU_SHARE = 0.25
"""The most of the server's time that one player's keys may take."""


class HostedApp(PoultryApp):
    def __init__(self, home: HostedUserContext, allowance: Allowance, *first_pages: Callable[[], BaseScreen]) -> None:
        super().__init__(home, *first_pages)
        self.hosted, self.allowance, self.shown = home, allowance, asyncio.Event()
        self.leave_streams_alone()

    def on_ready(self) -> None:
        self.shown.set()

    def press(self, page: BaseScreen, event: events.Key) -> None:
        start = time.perf_counter()
        page.press(event)
        if (table := self.hosted.visitor.table) and table.started:
            self.hosted.lobby.game_at(table).come_back(self.hosted.player.id)
        self.allowance.spend((time.perf_counter() - start) / CPU_SHARE)
