"""One player's app or lines of text on an SSH session, from their arrival until they leave."""

import asyncio
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import Any

from textual import events
from textual.await_complete import AwaitComplete

from poultry_tui.core.errors import PoultryError
from poultry_tui.match.match import Match
from poultry_tui.match.saves import StoreError
from poultry_tui.match.seats import by_side, seat, solo
from poultry_tui.screens.app import PoultryApp
from poultry_tui.screens.base import BaseScreen
from poultry_tui.screens.dialogs import Dialog
from poultry_tui.screens.game import GameScreen
from poultry_tui.server import APOLOGY, BANNED, log
from poultry_tui.server.accounts.accounts import Identity
from poultry_tui.server.accounts.keyring import Keyring
from poultry_tui.server.leagues.leagues import Leagues
from poultry_tui.server.limits import Allowance
from poultry_tui.server.plain import ClubPlain
from poultry_tui.server.scheduling.cpu_quota import LONG_STEP, charged_task
from poultry_tui.server.screens.lobby import LobbyScreen
from poultry_tui.server.screens.waiting_room import page_for
from poultry_tui.server.ssh.drivers import RemoteDriver, RemoteLines
from poultry_tui.server.ssh.session import Session
from poultry_tui.server.tables.lobby import Lobby, collect_notices
from poultry_tui.server.user import HostedUserContext
from poultry_tui.tui.layout import SMALLEST, fits
from poultry_tui.tui.terminal.display import Display, shown_as

SHORTEST_FRAME, SHORTEST_BUSY_FRAME = 0.04, 0.25
"""The least seconds between two frames that no key asked for: usually, and on a busy server."""
GATHER_SECONDS = 0.03
"""On a busy server a frame waits this long, to take in the move, a quick reply and the next question together."""
ANNOUNCEMENT_SECONDS = 20.0, 7.0
"""How long an announcement covers the top of the screen: usually, and on a phone, where it hides much more."""


class HostedApp(PoultryApp):
    """The app as a server runs it: its frames and keys take turns with other players'."""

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
            if isinstance(event, events.MouseDown):
                self.hosted.lobby.note_attention(self.hosted.visitor)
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

    def check_size(self) -> None:
        super().check_size()
        visitor, is_cramped = self.hosted.visitor, not fits(SMALLEST, self.user.window)
        if is_cramped != visitor.is_cramped:
            visitor.is_cramped = is_cramped
            self.hosted.lobby.note_attention(visitor)

    def on_ready(self) -> None:
        self.shown.set()

    def press(self, screen: BaseScreen, event: events.Key) -> None:
        start, self._requests_before_key = time.thread_time(), self._requests
        screen.press(event)
        self._requests_before_key = None
        self.hosted.lobby.note_attention(self.hosted.visitor)
        # This holds further keys in the driver, which has a limit on how many may wait.
        self.allowance.spend((time.thread_time() - start) / self.hosted.lobby.limits.cpu_share)


def _solo_match(user: HostedUserContext, name: str) -> Match:
    scenario = user.library.load(name)
    return Match(scenario, by_side(seat(solo(scenario)), scenario))


class PlayerTerminal:
    def __init__(self, session: Session, identity: Identity, lobby: Lobby, keyring: Keyring, leagues: Leagues) -> None:
        """Raises PoultryError if the player is refused."""
        self._leagues = leagues
        self.session, self.identity, self.lobby, self._keyring = session, identity, lobby, keyring
        self._accounts, self._roster, self._limits = lobby.accounts, lobby.services.roster, lobby.limits
        self.player = identity.player()
        self.app: HostedApp | None = None
        self._driver: RemoteDriver | None = None
        self._user: HostedUserContext | None = None
        self._lines: RemoteLines | None = None
        self._plain: ClubPlain | None = None
        self._plain_play: asyncio.Task[None] | None = None
        self._end_reason: str | None = None
        """None unless the app was closed for the player. Empty if the connection was lost."""
        self._news = ""
        self._unannounced: list[str] = []
        self._last_input = time.monotonic()
        self._timer: asyncio.TimerHandle | None = None

    @property
    def address(self) -> str:
        return self.identity.address

    @property
    def idle_seconds(self) -> float:
        return time.monotonic() - self._last_input

    async def run(self, command: str = "", argument: str = "", *, plain: bool = False) -> int:
        """`command` is `play`, `join`, `watch`, or empty for the lobby. Gives the exit status."""
        # A mistyped name or code is refused first, so that it does not close the player's other connection.
        if command == "play":
            await self.lobby.services.catalogue.refresh()
            self.lobby.services.uploads_of(self.player).library.find(argument)
        elif command:
            self.lobby.find(argument)
        player, identity = self.player, self.identity
        async with self._roster.admitted(player.id, self):
            visitor = self.lobby.enter(player, self.announce, lambda: self.idle_seconds)
            log(f"{player.name} arrives from {identity.address} ({'guest' if player.guest else player.credential})")
            try:
                display = Display.of(self.session.environment)
                user = self._user = HostedUserContext(
                    display, self.lobby, visitor, identity.rejoin_code, self._keyring, self._leagues
                )
                self._unannounced += collect_notices(user.store)
                await user.uploads.refresh()
                if user.way_back:  # printed first, so that it stays in the scrollback if the connection drops
                    self.session.say(user.way_back)
                play = self._play_in_lines(user, command, argument) if plain else self._show(user, command, argument)
                await user.quota.start(play)
            finally:
                if self._timer:
                    self._timer.cancel()
                self.lobby.leave(visitor, dropped=self._end_reason is not None)
                why = "" if self._end_reason is None else f": {self._end_reason or 'connection lost'}"
                log(f"{player.name} leaves{why}")
        return self._say_goodbye()

    async def _play_in_lines(self, user: HostedUserContext, command: str, argument: str) -> None:
        user.saved_farewell = "Your game is saved: connect with the command `plain`, and type continue."
        self._lines = RemoteLines(self.session, self._limits, user.visitor.allowances.keys, user.quota)
        if taken := self.identity.name_taken():
            self.session.say(shown_as(taken, user.display.glyphs))
        plain = self._plain = ClubPlain(user, self._lines)
        if command == "play":
            playing = plain.play(_solo_match(user, argument), None, {})
        else:
            playing = plain.visit(self.lobby.find(argument), command == "join") if command else plain.menu()
        task = self._plain_play = asyncio.create_task(playing)
        self.session.listen(self)
        self._show_announcements()
        self._end_if_idle()
        if self._end_reason is not None:
            task.cancel()
        await asyncio.wait([task])
        self._lines.end_line()
        # A game that was left on purpose is not reopened at the next login. A seat at a table still is.
        with suppress(StoreError):
            if self._end_reason is None and self._accounts.place(self.player.id).isdecimal():
                self._accounts.set_place(self.player.id, "")
        if not task.cancelled():
            task.result()

    async def _show(self, user: HostedUserContext, command: str, argument: str) -> None:
        allowance = user.visitor.allowances.keys
        async with self._roster.starting:
            if self._end_reason is not None or self.session.ended:
                self._end_reason = self._end_reason or ""
                return
            app = self.app = HostedApp(user, allowance, *self._first_screens(user, command, argument))
            app.screen_closed = self._roster.screen_closed
            app.run_on(partial(self._make_driver, allowance))
            app.greeting = self._greeting(app.greeting)
            running = asyncio.create_task(app.run_async())
            running.add_done_callback(lambda _: app.shown.set())
            await app.shown.wait()
        self.session.listen(self)
        self._show_announcements()
        self._end_if_idle()
        if self._end_reason is not None:
            app.exit()
        await running
        if app.crash:
            self._end_reason = APOLOGY
            self.lobby.services.report(app.crash)
        # After a crash the place is forgotten too, or a game that breaks its screen would do so at every login.
        with suppress(StoreError):
            if app.crash or not (self._end_reason is not None or user.visitor.table):
                self._accounts.set_place(self.player.id, "")

    def _make_driver(self, allowance: Allowance, *arguments: Any, **options: Any) -> RemoteDriver:
        self._driver = RemoteDriver(self.session, self._limits, allowance, *arguments, **options)
        return self._driver

    def _first_screens(self, user: HostedUserContext, command: str, argument: str) -> list[Callable[[], BaseScreen]]:
        lobby, visitor, place = self.lobby, user.visitor, self._accounts.place(self.player.id)
        if command == "play":
            return [partial(GameScreen, _solo_match(user, argument))]
        if command:
            table = lobby.find(argument)
            (lobby.approach if command == "join" else lobby.go_to)(visitor, table)
            return [LobbyScreen, partial(page_for, user, table)]
        with suppress(PoultryError):  # if the game cannot be opened, the player starts in the lobby
            if place.isdecimal():
                return [LobbyScreen, partial(GameScreen, *user.store.load(int(place)))]
            if place in lobby.tables:
                lobby.go_to(visitor, lobby.tables[place])
                return [LobbyScreen, partial(page_for, user, lobby.tables[place])]
            if place:
                self._news = f"Table {place} has been cleared away. If you played there, Saved games has the result."
        return [LobbyScreen]

    def _greeting(self, complaint: str) -> str:
        (width, height), (widest, tallest) = self.session.window, self._limits.window
        if taken := self.identity.name_taken():
            return taken
        if width > widest or height > tallest:
            return f"This server draws at most {widest} × {tallest} of your window."
        return self._news or complaint

    def _say_goodbye(self) -> int:
        if self._user and (warning := self._user.unsaved.retry()):
            self.session.say(warning)
        pasted = "\n".join([self.app.farewell, *self.app.lines_to_paste.values()]).strip() if self.app else ""
        if words := self._end_reason or pasted:
            self.session.say(words)
        if (code := self.identity.rejoin_code) and self._end_reason != BANNED and self._is_still_guest():
            self.session.say(
                f"You played as a guest. To come back as {self.player.name}, connect under the name {code}"
            )
        return int(self._end_reason == APOLOGY)

    def _is_still_guest(self) -> bool:
        with suppress(StoreError):
            return self._accounts.find(self.player.credential) is not None
        return True

    def end(self, reason: str) -> None:
        """Close the app and tell the player why. The reason is empty if the connection is lost."""
        if self._end_reason is None:
            self._end_reason = reason
            if self._plain_play:
                self._plain_play.cancel()
            elif self.app and self.session.listener and reason:
                self.app.exit()
            elif self.app and self.session.listener:
                self._roster.close_in_turn(self.app.exit)

    def announce(self, text: str) -> None:
        """Show a line over whatever the player is doing, and leave their keys to it."""
        self._unannounced.append(text)
        if self.session.listener:
            self._show_announcements()

    def _show_announcements(self) -> None:
        for text in self._unannounced:
            if self._plain:
                self._plain.terminal.interject(self._plain.shown(text))
            elif self.app:
                self.app.notify(text, timeout=ANNOUNCEMENT_SECONDS[self.app.user.is_narrow], markup=False)
        self._unannounced.clear()

    def return_to_lobby(self) -> None:
        if self.app:
            self.app.call_later(self.app.return_to_first_screen)

    async def reload_uploads(self) -> None:
        if self._user:
            await self._user.uploads.refresh()
        if self.app:
            self.app.call_later(self.app.follow_disk)

    def on_input(self, data: bytes) -> None:
        self._last_input = time.monotonic()
        if self._lines and self._plain_play and not self.session.closed:
            if self.session.has_terminal and b"\x03" in data:  # Ctrl-C, which must not wait for a prompt
                self._plain_play.cancel()
            self._lines.feed(data)
        elif not data:
            self.end("")
        elif self.app and self._driver and not self._driver.feed(data):
            self.app.call_later(self.app.tell, "That was too much at once to be typing, so it was ignored.")

    def on_terminal_change(self) -> None:
        if self._driver:
            self._driver.catch_up()
        elif self._lines:
            self._lines.wake()

    def _end_if_idle(self) -> None:
        timeout = self._limits.idle_seconds
        if (left := self._last_input + timeout - time.monotonic()) > 0:
            self._timer = asyncio.get_running_loop().call_later(left, self._end_if_idle)
        else:
            self.end(f"No key was pressed for {timeout / 60:g} minutes, so you are disconnected. Your games are saved.")
