"""Playing or watching at a server's table. The dealer runs the game; this keeps up with it."""

import math
import time

from textual import events
from textual.app import ComposeResult

from poultry_tui.core.errors import PoultryError
from poultry_tui.core.words import listed
from poultry_tui.match.thoughts import bot_move
from poultry_tui.ssh.lobby.table import Table
from poultry_tui.ssh.screens.live import LiveScreen
from poultry_tui.ssh.screens.talk import Talk, draw_talk, spoken
from poultry_tui.ssh.user_context import HostedUserContext
from poultry_tui.ui.key_actions import KeyAction
from poultry_tui.ui.paint.canvas import Canvas
from poultry_tui.ui.paint.lines import Line, Span
from poultry_tui.ui.screens.dialogs import Question
from poultry_tui.ui.screens.playing import PlayingScreen
from poultry_tui.ui.widgets.canvas_widget import CanvasWidget
from poultry_tui.ui.widgets.menu import Item

FAR_BEHIND = 40
"""Moves. A screen that has more than these to show skips to the present."""


class SharedGame(LiveScreen, PlayingScreen):
    DEFAULT_CLASSES = "-with-row"

    def __init__(self, home: HostedUserContext, table: Table) -> None:
        self.table, self.dealer, self.me = table, home.lobby.dealer(table), table.seat_of(home.player.id)
        super().__init__(self.dealer.match, self.me)
        self._rung = -1
        """How many moves there were when the player was last asked."""

    def extra_rows(self) -> ComposeResult:
        yield CanvasWidget(self._draw_talk, id="talk")

    def on_mount(self) -> None:
        self.jump_to(len(self.match.steps))
        self.carry_on()
        self.follow(self.table.changes)
        self.run_worker(self._count_down(), group="clock")

    def on_unmount(self) -> None:
        kept = self.me is not None and not self.match.result and self.home.visitor.table is self.table
        self.poultry.farewell = f"Your seat at table {self.table.code} is kept: connect again to return to it." * kept

    def plays(self, seat: int) -> bool:
        return seat == self.me

    @property
    def _my_move(self) -> bool:
        return self.is_to_move and self.me not in self.dealer.stood_in

    async def run_game(self) -> None:
        match, changes = self.match, self.table.changes
        while True:
            await self._catch_up()
            if match.result:
                await self.on_top()
                self.open_result()
                return
            if (mine := self._my_move) and not await self._take_turn():
                continue
            while self.shown == len(match.steps) and self._my_move == mine and not match.result:
                await changes.after(changes.count)
            self.asking = False
            self.view.stop_asking()

    async def _catch_up(self) -> None:
        steps = self.match.steps
        while self.shown < len(steps):
            if len(steps) - self.shown > FAR_BEHIND or not self.is_current:
                self.jump_to(len(steps))
                break
            step = steps[self.shown]
            await self.perform_next()
            await self.view.linger(step, self.pace)
        self.pace.hurried.clear()
        self.repaint()

    async def _take_turn(self) -> bool:
        """Whether the player is now being asked."""
        match = self.match
        suggestion = await bot_move(self.home.think, match)
        if self.shown < len(match.steps) or not self._my_move:
            return False
        if (order := self.view.standing_order(suggestion)) is not None:
            try:
                self.dealer.move(self.home.player.id, order)
            except PoultryError as error:
                self.notice = str(error)
            else:
                return False
        movers = {step.seat for step in match.steps[max(0, self._rung) :]} - {None, self.me}
        if self._rung < 0 or any(match.seats[seat].is_human for seat in movers if seat is not None):
            self.app.bell()
        self._rung = len(match.steps)
        self.ask(suggestion)
        return True

    async def _count_down(self) -> None:
        changes = self.table.changes
        while True:
            await changes.after(seen := changes.count, None if self.dealer.deadline is None else 1)
            if seen == changes.count and self.is_current:
                self.repaint()

    def play(self, move: str) -> None:
        self.dealer.move(self.home.player.id, move)
        self.carry_on()

    def press(self, event: events.Key) -> None:
        if self.me not in self.dealer.stood_in:  # the key by which the app brings a player back does nothing else
            super().press(event)

    def helps(self) -> list[KeyAction]:
        def refuse() -> None:
            raise PoultryError("Hints and undo are off at a table. There is a review after the game.")

        return [*self.sociable(), KeyAction("hint", refuse), KeyAction("undo", refuse)]

    def sociable(self) -> list[KeyAction]:
        return [KeyAction("chat", lambda: self.open(Talk(self.home, self.table)), "Talk")]

    def quit(self) -> None:
        if self.me is None or self.match.result:
            self.leave()
            return
        ending = "a bot plays on, and you come last" if len(self.table.people) > 1 else "the game is thrown away"
        ending = "you lose the game" if len(self.match.seats) == 2 else ending
        answers = [
            Item("Step away", self.leave, "your seat is kept", "quit"),
            Item("Give up", self._give_up, ending),
            Item("Stay"),
        ]
        self.open(Question("Leave the table?", ["If you step away, a bot soon stands in for you."], answers))

    def _give_up(self) -> None:
        if not self.match.result:  # it may have ended while the question was open
            self.dealer.resign(self.home.player.id)
            self.leave()

    def rematch(self) -> None:
        from poultry_tui.ssh.screens.waiting_room import page_for  # which opens this screen itself

        self.app.switch_screen(page_for(self.home, self.home.lobby.rematch(self.home.visitor, self.table)))

    def marks(self) -> list[Span]:
        marks = [Span("watching  ", "dim")] * (self.me is None)
        if (deadline := self.dealer.deadline) and not self.match.result:
            left = max(0, math.ceil(deadline - time.monotonic()))
            marks.append(Span(f"{left // 60}:{left % 60:02}  ", "error" if left <= 10 else "dim", left <= 10))
        return marks

    def waiting_line(self) -> Line:
        table, dealer, seat = self.table, self.dealer, self.match.to_move
        if dealer.trouble:
            return [Span(dealer.trouble, "error", True)]
        if self.me in dealer.stood_in:
            return [Span("Your time ran out. Press any key to take your seat back from the bot.", "warning", True)]
        if self.shown < len(self.match.steps) or seat is None:
            return super().waiting_line()
        if not dealer.is_attended:
            return f"The game waits for {listed((c.name for c in table.chairs if c.player in table.people), 'or')}."
        chair = table.chairs[seat]
        away = chair.player in table.people and chair.player not in table.present and seat not in dealer.stood_in
        return "" if seat == self.me else f"Waiting for {self.cast.name(seat)}{', who is away' * away}."

    def _draw_talk(self, canvas: Canvas) -> None:
        table = self.table
        watching = f" · {len(table.watchers)} watching" * bool(table.watchers)
        about = f"table {table.code}{watching}"
        area = canvas.region.shrink((0, len(about) + 3, 0, 1))
        canvas.write(area.right + 2, 0, about, "dim")
        if self.home.way_back and self.me is not None and self.shown < 3:
            canvas.write(area.x, 0, f"Your name to come back by: {self.home.rejoin_code}", "accent")
        elif area.height > 1 and area.width > 2:
            draw_talk(canvas, area, table)
        elif table.talk and area.width > 2:
            canvas.write(area.x, 0, spoken(table, table.talk[-1]), width=area.width)
