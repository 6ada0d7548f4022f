"""Playing or watching at a server's table: the game, what a player missed, and their orders for when they are away."""

import math
import time
from collections.abc import Callable, Sequence
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.geometry import Size

from poultry_tui.ai.game_bots import bots_of
from poultry_tui.core.words import count, listed
from poultry_tui.match.match import Match
from poultry_tui.screens.base import BaseScreen
from poultry_tui.screens.dialogs import TEXT_WIDTH, Question
from poultry_tui.screens.game import GameScreen
from poultry_tui.screens.playing import MAX_BACKLOG, PlayingScreen
from poultry_tui.server.screens.live import LiveScreen, Talk, draw_talk, spoken
from poultry_tui.server.tables.game import is_own_work, stand_in_moves
from poultry_tui.server.tables.status import time_left
from poultry_tui.server.tables.table import UPLOAD, Table
from poultry_tui.server.user import HostedUserContext
from poultry_tui.tui.canvas import Canvas
from poultry_tui.tui.canvas_widget import CanvasWidget
from poultry_tui.tui.key_actions import KeyAction
from poultry_tui.tui.layout import card_width
from poultry_tui.tui.lines import Line, Span, wrapped
from poultry_tui.tui.log import LogEntry
from poultry_tui.tui.menu import Item

ROWS, TALK_ROWS = 13, 5
"""Of the dialog that says what a player missed: in all, and for talk."""
RETREAT_ODDS = (0, 10, 25, 50, 75)


def stand_in_report(table: Table, match: Match, seat: int, since: int) -> str:
    if not (moves := stand_in_moves(match.steps[since:], seat)):
        return ""
    is_rated = table.terms.rated and sum(chair.player is not None and not chair.guest for chair in table.chairs) > 1
    rating = " As things stand, this game cannot raise your rating." * (is_rated and not is_own_work(match, seat))
    return f"A bot made {count(moves, 'move')} for you.{rating}"


def missed_moves_dialog(
    told: Sequence[Sequence[LogEntry]], talk: Sequence[Line], warning: str, watch: Callable[[], object], window: Size
) -> Question:
    """`told` has the log's entries for each move. The minor ones are the first to be left out."""
    width, most = card_width(window, TEXT_WIDTH), min(ROWS, window.height - 8)
    head = list(wrapped([Span(warning, "warning", True)], width)) if warning else []
    said = _latest([row for line in talk for row in wrapped(line, width, 2)], TALK_ROWS if told else most, "")
    foot = ["", *said] if told and said else said
    entries = [(entry, wrapped(entry.line, width, 2)) for step in told for entry in step]
    all_fit = sum(len(rows) for _, rows in entries) <= (room := most - len(head) - len(foot))
    moves = [row for entry, rows in entries if all_fit or not entry.minor for row in rows]
    lines = [*head, *_latest(moves, room, "the log has the earlier ones"), *foot]
    counts = [count(len(each), what) for what, each in (("move", told), ("remark", talk)) if each]
    answers = [Item("Go on"), *[Item("Watch", watch, "see the moves on the board", "replay")] * bool(told)]
    return Question(f"Since you last looked: {listed(counts)}", lines, answers)


def _latest(rows: Sequence[Line], room: int, rest: str) -> list[Line]:
    return list(rows) if len(rows) <= room else [[Span(f"… {rest}", "dim")], *rows[1 - room :]]


def orders_in_words(retreat_below: int) -> str:
    return f"Retreat below {retreat_below}%" if retreat_below else "Fight on"


def ask_for_orders(table: Table, seat: int) -> Question:
    chair = table.chairs[seat]

    def choose(odds: int) -> None:
        with table.changing():
            table.chairs[seat].retreat_below = odds

    answers = [
        Item(orders_in_words(odds), partial(choose, odds), "your orders now" * (odds == chair.retreat_below))
        for odds in RETREAT_ODDS
    ]
    why = (
        "If you are attacked while away, your troops fight on, or retreat when their odds of stopping the attack "
        "fall below your figure. A bot picks the losses and any levy."
    )
    question = Question("Standing orders", [why], answers)
    question.menu.at = RETREAT_ODDS.index(chair.retreat_below) if chair.retreat_below in RETREAT_ODDS else 0
    return question


class SharedGame(LiveScreen, PlayingScreen):
    DEFAULT_CLASSES = "-with-row"

    def __init__(self, user: HostedUserContext, table: Table, screen_for: Callable[[Table], BaseScreen]) -> None:
        """`screen_for` makes the screen for a rematch's table."""
        self.table, self.game, self.me = table, user.lobby.game_at(table), table.seat_of(user.player.id)
        super().__init__(self.game.runner, () if self.me is None else (self.me,), GameScreen, self.me)
        self._screen_for = screen_for
        self._last_asked_at = -1
        """How many moves there were when the player was last asked."""
        self._is_slow = bool(table.terms.slow)

    def extra_rows(self) -> ComposeResult:
        yield CanvasWidget(self._draw_talk, id="talk")

    def on_mount(self) -> None:
        self.follow(self.table.changes)
        self.run_worker(self._count_down(), group="clock")

    async def _begin(self) -> None:
        """Someone who comes back is told what they missed, in place of the briefing."""
        seen, seat = self.table.last_looked.get(self.user.player.id, self.shown), self.me
        warning = "" if seat is None else stand_in_report(self.table, self.match, seat, seen)
        is_new = not any(step.seat == seat for step in self.match.steps[:seen])
        await self.on_top()
        talk = [
            spoken(self.table, remark)
            for remark in self.user.visitor.heard(self.table.missed_talk.pop(self.user.player.id, ()))
        ]
        if (seen < self.shown or talk) and (self._is_slow or self.match.result):
            self.open(
                missed_moves_dialog(
                    self.game_log.steps[seen:], talk, warning, partial(self._watch_from, seen), self.user.window
                )
            )
        elif warning:
            self.notice = warning
        await (self._follow_game() if self._is_slow and not is_new else super()._begin())

    def _watch_from(self, seen: int) -> None:
        self.jump_to(max(seen, len(self.match.steps) - MAX_BACKLOG))
        self.carry_on()

    def on_unmount(self) -> None:
        kept = self.me is not None and not self.match.result and self.user.visitor.table is self.table
        kept &= not self._is_slow
        farewell = f"Your seat at table {self.table.code} is kept: connect again to return to it."
        self.user_app.farewell = farewell if kept else ""

    def ask(self, suggestion: str) -> None:
        """The bell rings when the player has been waiting for another person."""
        match = self.match
        movers = {step.seat for step in match.steps[max(0, self._last_asked_at) :]} - {self.me}
        if self._last_asked_at < 0 or any(match.seats[seat].is_human for seat in movers if seat is not None):
            self.app.bell()
        self._last_asked_at = len(match.steps)
        super().ask(suggestion)

    async def _count_down(self) -> None:
        changes = self.table.changes
        while True:
            await changes.after(seen := changes.count, 1 if self.runner.deadline else None)
            if seen == changes.count and self.is_current:
                self.repaint_soon()

    def press(self, event: events.Key) -> None:
        if self.me not in self.runner.stood_in:  # the key that takes a seat back from the bot must not also be a move
            super().press(event)

    def helper_actions(self) -> list[KeyAction]:
        refuse = self.runner.help.require
        return [*self._slow_table_actions(), *self.chat_actions(), KeyAction("hint", refuse), KeyAction("undo", refuse)]

    def _slow_table_actions(self) -> list[KeyAction]:
        if not self._is_slow or (seat := self.me) is None or self.match.result:
            return []
        actions = []
        if bots_of(self.match.game).defence:
            actions.append(KeyAction("orders", lambda: self.open(ask_for_orders(self.table, seat)), "Orders"))
        return [*actions, KeyAction("end_early", self._ask_to_give_up, "" if self.asking else "Give up")]

    def actions(self) -> list[KeyAction]:
        actions = super().actions()
        if not self._is_slow:
            return actions
        exits = [action._replace(label="Lobby") for action in actions if action.name == "quit"]
        others = [action for action in actions if action.name != "quit"]
        return others + exits if self.asking or self.finished else exits + others

    def chat_actions(self) -> list[KeyAction]:
        return [KeyAction("chat", lambda: self.open(Talk(self.user, self.table)), "Talk")]

    def quit(self) -> None:
        if self.me is None or self.match.result or self._is_slow:
            self.leave()
            return
        answers = [Item("Step away", self.leave, "your seat is kept", "quit"), self._giving_up(), Item("Stay")]
        self.open(Question("Leave the table?", ["If you step away, a bot soon stands in for you."], answers))

    def _ask_to_give_up(self) -> None:
        advice = f"To come back later, just leave with {self.user.key('quit')}: your seat is kept."
        self.open(Question("Give up the game?", [advice], [Item("Play on"), self._giving_up()]))

    def _giving_up(self) -> Item:
        ending = (
            "a bot plays on; all who stay beat you"
            if len(self.table.people) > 1
            else "the game ends; you stayed longest"
        )
        ending = "you lose the game" if len(self.match.seats) == 2 or self.match.lone_person is not None else ending
        return Item("Give up", self._give_up, ending)

    def _give_up(self) -> None:
        if not self.match.result:  # it may have ended while the question was open
            self.game.resign(self.user.player.id)
            self.leave()

    def rematch(self) -> None:
        self.app.switch_screen(self._screen_for(self.user.lobby.rematch(self.user.visitor, self.table)))

    def marks(self) -> list[Span]:
        marks = [Span("watching  ", "dim")] if self.me is None else []
        if self.table.terms.source == UPLOAD:
            marks.append(Span("upload  ", "dim"))
        if (deadline := self.runner.deadline) and not self.match.result:
            left = max(0, math.ceil(deadline - time.monotonic()))
            marks.append(Span(f"{left // 60}:{left % 60:02}  ", "error" if left <= 10 else "dim", left <= 10))
        elif deadline := self.table.terms.deadline:
            marks.append(Span(f"{time_left(deadline)} left  ", "dim"))
        return marks

    def waiting_line(self) -> Line:
        table, runner, seat = self.table, self.runner, self.match.to_move
        if self.game.trouble:
            return [Span(self.game.trouble, "error", True)]
        if self.me in runner.stood_in:
            return [Span("Your time ran out. Press any key to take your seat back from the bot.", "warning", True)]
        if not self.is_caught_up or seat is None:
            return super().waiting_line()
        if not runner.is_attended:
            return f"The game waits for {listed((c.name for c in table.chairs if c.player in table.people), 'or')}."
        if self.me is not None and table.terms.deadline and seat != self.me:
            leave = Span(f"{self.user.key('quit')} goes to the lobby.", "accent", True)
            orders = orders_in_words(table.chairs[self.me].retreat_below).lower()
            defence = f"If attacked: {orders}. " if bots_of(self.match.game).defence else ""
            return [f"It is {self.seat_styles.name(seat)}'s move. {defence}", leave]
        away = ", who is away" if runner.awaited in runner.clock.absent else ""
        return "" if seat == self.me else f"Waiting for {self.seat_styles.name(seat)}{away}."

    def _draw_talk(self, canvas: Canvas) -> None:
        table = self.table
        watching = f" · {len(table.watchers)} watching" if table.watchers else ""
        about = table.code if self.user.is_narrow else f"table {table.code}{watching}"
        canvas.hot(canvas.region, self.chat_actions()[0].run)
        area = canvas.region.shrink((0, len(about) + 3, 0, 1))
        canvas.write(area.right + 2, 0, about, "dim")
        if self.user.way_back and self.me is not None and self.shown < 3:
            canvas.write(
                area.x,
                0,
                f"{'Come back as' if self.user.is_narrow else 'Your name to come back by:'} {self.user.rejoin_code}",
                "accent",
            )
        elif area.height > 1 and area.width > 2:
            draw_talk(canvas, area, table, self.user.visitor)
        elif (talk := self.user.visitor.heard(table.talk)) and area.width > 2:
            canvas.write(area.x, 0, spoken(table, talk[-1]), width=area.width)
