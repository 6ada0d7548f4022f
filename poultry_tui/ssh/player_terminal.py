"""One player's stay: their app, from its first screen to their leaving."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from poultry_tui.core.errors import PoultryError
from poultry_tui.match.match import Match
from poultry_tui.match.seats import seat, solo
from poultry_tui.match.store import StoreError
from poultry_tui.ssh.app import HostedApp
from poultry_tui.ssh.limits import Allowance
from poultry_tui.ssh.lobby.accounts import BANNED, Player, tidy_name
from poultry_tui.ssh.log import APOLOGY, log
from poultry_tui.ssh.screens.lobby import LobbyScreen
from poultry_tui.ssh.screens.waiting_room import page_for
from poultry_tui.ssh.shelf import NamedShelf
from poultry_tui.ssh.transport.driver import RemoteDriver
from poultry_tui.ssh.user_context import HostedUserContext
from poultry_tui.ui.screens.base import BaseScreen
from poultry_tui.ui.screens.game import GameScreen
from poultry_tui.ui.terminal.display import Display

if TYPE_CHECKING:
    from poultry_tui.ssh.transport.session import Session

BURST = 2.0
"""Seconds' worth of keys that may come at once."""
BAN_CHECK = 2.0


class PlayerTerminal:
    def __init__(self, session: "Session", command: str = "", argument: str = "") -> None:
        self.session, self.server, self.lobby = session, session.server, session.server.lobby
        self.command, self.argument = command, argument
        self.player: Player = session.door.player(rename=True)
        self.app: HostedApp | None = None
        self._driver: RemoteDriver | None = None
        self._parting: str | None = None
        """Why the visit was ended, if not by the player."""
        self._news = ""
        self._gone = asyncio.Event()
        self._heard = self._checked = time.monotonic()
        self._timer: asyncio.TimerHandle | None = None

    async def run(self) -> int:
        player, visits = self.player, self.server.visits
        if self.command == "play":  # a mistyped name or code must not end the visit that is under way
            NamedShelf(self.server.folders_of(player.id).scenarios).find(self.argument)
        elif self.command:
            self.lobby.find(self.argument)
        while earlier := visits.get(player.id):
            earlier.end("You have connected from somewhere else, so this connection is closed.")
            await earlier._gone.wait()
        if self.server.closing:
            raise PoultryError("The server is stopping.")
        if len(visits) >= self.server.limits.players:
            raise PoultryError(f"The server is full, with {len(visits):,} playing. Please try again in a while.")
        visits[player.id], visitor = self, self.lobby.enter(player)
        log(
            f"{player.name} arrives from {self.session.door.address} ({'guest' if player.guest else player.credential})"
        )
        try:
            display, code = Display.of(self.session.environment), self.session.door.rejoin_code
            home = HostedUserContext(self.server.folders_of(player.id), display, self.lobby, visitor, code)
            await self._show(home)
        finally:
            self.lobby.leave(visitor, dropped=self._parting is not None)
            del visits[player.id]
            self._gone.set()
            log(
                f"{player.name} leaves"
                + (f": {self._parting or 'connection lost'}" if self._parting is not None else "")
            )
            self.server.note_leaving()
        return self._say_goodbye()

    async def _show(self, home: HostedUserContext) -> None:
        await home.check_uploads()
        if home.way_back:  # it stays in the terminal's history, whatever becomes of the connection
            self.session.say(home.way_back)
        allowance = Allowance(BURST)
        async with self.server.admitting:
            if self._parting is not None or self.session.ended:
                self._parting = self._parting or ""
                return
            app = self.app = HostedApp(home, allowance, *self._first_pages(home))
            app.run_on(partial(self._drive, allowance))
            app.greeting = self._greeting(app.greeting)
            running = asyncio.create_task(app.run_async())
            running.add_done_callback(lambda _: app.shown.set())
            await app.shown.wait()
        try:
            self.session.listen(self)
            self._mind_idleness()
            if self._parting is not None:
                app.exit()
            await running
        finally:
            if self._timer:
                self._timer.cancel()
        if app.crash:
            self._parting = APOLOGY
            self.server.report(app.crash)
        with suppress(StoreError):  # or a game that breaks its screen would do so at every login
            if app.crash or not (self._parting is not None or home.visitor.table):
                self.lobby.accounts.set_place(self.player.id, "")

    def _drive(self, allowance: Allowance, *arguments: Any, **options: Any) -> RemoteDriver:
        self._driver = RemoteDriver(self.session, allowance, *arguments, **options)
        return self._driver

    def _first_pages(self, home: HostedUserContext) -> list[Callable[[], BaseScreen]]:
        lobby, visitor, place = self.lobby, home.visitor, self.lobby.accounts.place(self.player.id)
        if self.command == "play":
            scenario = home.shelf.load(self.argument)
            return [partial(GameScreen, Match(scenario, seat(solo(scenario))))]
        if self.command:
            table = lobby.find(self.argument)
            (lobby.join if self.command == "join" else lobby.go_to)(visitor, table)
            return [LobbyScreen, partial(page_for, home, table)]
        with suppress(PoultryError):  # the lobby will do
            if place.isdecimal():
                return [LobbyScreen, partial(GameScreen, *home.store.load(int(place)))]
            if place in lobby.tables:
                lobby.go_to(visitor, lobby.tables[place])
                return [LobbyScreen, partial(page_for, home, lobby.tables[place])]
            if place:
                self._news = f"Table {place} has been cleared away. If you played there, Saved games has the result."
        return [LobbyScreen]

    def _greeting(self, complaint: str) -> str:
        (width, height, *_), (widest, tallest) = self.session.channel.get_terminal_size(), self.server.limits.window
        wanted = tidy_name(self.session.door.username)
        if not self.player.guest and wanted != self.player.name:
            return f"The name {wanted} is taken here, so you are {self.player.name}."
        if width > widest or height > tallest:
            return f"This server draws at most {widest} × {tallest} of your window."
        return self._news or complaint

    def _say_goodbye(self) -> int:
        if words := self._parting or (self.app and self.app.farewell):
            self.session.say(words)
        if (code := self.session.door.rejoin_code) and self._parting != BANNED:
            self.session.say(
                f"You played as a guest. To come back as {self.player.name}, connect under the name {code}"
            )
        return int(self._parting == APOLOGY)

    def end(self, reason: str) -> None:
        """The reason is empty if there is nobody left to tell."""
        if self._parting is None:
            self._parting = reason
            if self.app and self.session.listener:
                self.app.exit()

    async def take_up_uploads(self) -> None:
        if self.app:
            await self.app.hosted.check_uploads()
            self.app.call_later(self.app.follow_disk)

    def heard(self, data: bytes) -> None:
        self._heard = time.monotonic()
        if self._heard - self._checked > BAN_CHECK:
            self._checked = self._heard
            with suppress(StoreError):
                if self.lobby.accounts.is_banned(self.player.credential):
                    self.end(BANNED)
        if not data:
            self.end("")
        elif self.app and self._driver and not self._driver.hear(data):
            self.app.call_later(self.app.tell, "That was too much at once to be typing, so it was ignored.")

    def changed(self) -> None:
        if self._driver:
            self._driver.catch_up()

    def _mind_idleness(self) -> None:
        most = self.server.limits.idle_seconds
        if (left := self._heard + most - time.monotonic()) > 0:
            self._timer = asyncio.get_running_loop().call_later(left, self._mind_idleness)
        else:
            self.end(f"No key was pressed for {most / 60:g} minutes, so you are disconnected. Your games are saved.")
