"""A table that has not started: who sits where, and talk while the seats fill."""

from functools import partial

from poultry_tui.core.levels import HUMAN
from poultry_tui.core.words import count, listed
from poultry_tui.games import set_out
from poultry_tui.match.jobs import STAND_IN
from poultry_tui.match.seats import MOST_NAME, described, next_player
from poultry_tui.screens.base import BaseScreen
from poultry_tui.screens.dialogs import AskText, Question, ask_before_leaving
from poultry_tui.screens.game_ui import game_ui_of
from poultry_tui.screens.scenario_card import draw_preview, rules_of, side_name
from poultry_tui.screens.setup import FORM
from poultry_tui.server.screens.live import LiveScreen, Talk, draw_talk
from poultry_tui.server.screens.shared_game import SharedGame
from poultry_tui.server.tables import lobby
from poultry_tui.server.tables.status import last_day
from poultry_tui.server.tables.table import UPLOAD, Chair, Table
from poultry_tui.server.user import HostedUserContext
from poultry_tui.tui.canvas import Canvas
from poultry_tui.tui.key_actions import KeyAction
from poultry_tui.tui.layout import SHORT
from poultry_tui.tui.lines import Line, Span, clipped, padded, width_of, wrapped
from poultry_tui.tui.menu import Item, Menu
from poultry_tui.tui.seat_styles import SHAPES

NAMES_OFFERED = 100


def page_for(user: HostedUserContext, table: Table) -> BaseScreen:
    return SharedGame(user, table, partial(page_for, user)) if table.started else WaitingRoom(table)


def terms_of(table: Table, user: HostedUserContext) -> list[str]:
    scenario = table.scenario
    assert scenario is not None
    terms, rules, game_ui = table.terms, scenario.rules, game_ui_of(scenario.game)
    words = ["a player's upload"] * (terms.source == UPLOAD) + [
        terms.stakes + ", but not for guests" * (terms.rated and user.player.guest)
    ]
    if terms.pace:
        words.append(terms.pace)
    if terms.shuffled:
        words.append("sides by lot" if scenario.sides else "shuffled order")
    words += game_ui.terms(scenario) + [rule.title for rule in game_ui.house_rules if rules[rule.key]]
    if any(starts := scenario.head_start(len(table.chairs))):
        words.append(f"head starts {' '.join(map(str, starts))}")
    if until := last_day(table):
        words.append(f"open {until}")
    words.append("listed in the lobby" if terms.public else "by code only")
    return words


class WaitingRoom(LiveScreen):
    def __init__(self, table: Table) -> None:
        super().__init__()
        assert table.scenario is not None
        self.table, self.scenario, self.lobby, self.visitor = table, table.scenario, self.user.lobby, self.user.visitor
        self.game = set_out(self.scenario, len(table.chairs))
        self._invitee = ""
        """Whoever was last invited from this screen, and so is named in the line to paste."""
        items = self._items()
        is_seated = self.user.player.id in table.people
        self.menu = Menu(items, len(items) - 1 if table.terms.slow and is_seated else len(table.chairs) + 1)
        table.missed_talk.pop(self.user.player.id, None)

    def headline(self) -> Line:
        return f"Table {self.table.code}"

    def status(self) -> Line:
        return self.table.terms.label_within(38)

    def on_mount(self) -> None:
        self.follow(self.table.changes, on_change=self._catch_up)

    def on_screen_resume(self) -> None:
        self._catch_up()

    def _catch_up(self) -> None:
        if self.app.screen is not self:
            self.repaint()
        elif self.user.player.id in self.table.terms.removed:
            self.leave()
            self.user_app.tell(f"You have been removed from table {self.table.code}.")
        elif self.table.started:
            self.app.switch_screen(page_for(self.user, self.table))
        elif self.lobby.tables.get(self.table.code) is not self.table:
            self.leave()
            self.user_app.tell(f"Table {self.table.code} has been cleared away.")
        else:
            self.repaint()

    def repaint(self) -> None:
        self.menu.set(self._items())
        super().repaint()

    @property
    def _is_host(self) -> bool:
        return self.table.terms.host == self.user.player.id

    def _items(self) -> list[Item]:
        table, me = self.table, self.user.player.id
        items = [self._chair(number, chair) for number, chair in enumerate(table.chairs)]
        if self._is_host:
            last = Item([Span("Start the game", "primary", True)], self._start)
        elif me not in table.people and table.chair_for(me):
            last = Item([Span("Sit down", "primary", True)], partial(self.lobby.join, self.visitor, table))
        elif table.is_ready:
            last = Item("It starts once it can be saved.")
        elif table.terms.slow:
            last = Item("It starts when the seats are full.")
        else:
            host = next((chair.name for chair in table.chairs if chair.player == table.terms.host), "the host")
            last = Item(f"Waiting for {host} to start.")
        can_invite = me in table.people and any(chair.is_open for chair in table.chairs)
        return [*items, Item(""), last, *[Item("Invite a player", self._ask_whom)] * can_invite]

    def _ask_whom(self) -> None:
        """Names are completed from those who are here and those who came lately."""
        skipped = {*self.table.people, *self.table.terms.invited}
        known = [visitor.player for visitor in self.lobby.visitors.values()]
        known += [player for player, _ in self.lobby.accounts.everyone()[:NAMES_OFFERED]]
        names = list(dict.fromkeys(player.name for player in known if player.id not in skipped))

        def invite(name: str) -> None:
            if name:
                player = lobby.invite(self.lobby, self.visitor, self.table, name)
                self._invitee = "" if player.guest else player.name  # a guest connects under a secret code

        def complete(typed: str) -> list[str]:
            return [name for name in names if typed.casefold() in name.casefold()]

        self.open(AskText("Whom do you invite?", invite, complete=complete, most=MOST_NAME))

    def _ask_to_remove(self, player: int, name: str) -> None:
        remove = partial(lobby.remove, self.lobby, self.visitor, self.table, player)
        why = f"{name} could not sit down here again, unless you invite them."
        self.open(Question(f"Remove {name}?", [why], [Item("Let them stay"), Item("Remove", remove)]))

    def _chair(self, number: int, chair: Chair) -> Item:
        table, ink = self.table, f"player{chair.piece}"
        name = table.seats[number].name or "·"
        if self.scenario.sides and not table.terms.shuffled:
            side = side_name(self.scenario, number)
            name = side if chair.player is None else f"{clipped(side, 9)}: {name}"
        label = [Span(padded(f"{SHAPES[chair.piece]} {name}", 20), "dim" if chair.is_open else ink, not chair.is_open)]
        if chair.player is not None:
            marks = {
                "you": chair.player == self.user.player.id,
                "host": chair.player == table.terms.host,
                "away": chair.player not in table.present,
            }
            remove = (
                partial(self._ask_to_remove, chair.player, chair.name) if self._is_host and not marks["you"] else None
            )
            return Item(label, remove, ", ".join(mark for mark, applies in marks.items() if applies))
        what = (
            described(chair.level)
            if chair.level != HUMAN
            else "invited"
            if chair.kept_for in table.terms.invited
            else "kept"
            if chair.kept_for
            else "open"
        )
        return (
            Item(label, value=what, change=partial(self._change, number)) if self._is_host else Item(label, None, what)
        )

    def _change(self, number: int, step: int) -> None:
        if scenario := self.table.scenario:
            chair = self.table.chairs[number]  # one that is held is first freed, lest a bot fill the table and start it
            player = HUMAN if chair.kept_for else next_player(chair.level, step, scenario)
            self.lobby.set_chair(self.visitor, self.table, number, player)

    def _start(self) -> None:
        start = partial(self.lobby.start, self.visitor, self.table)
        if free := sum(chair.is_open for chair in self.table.chairs):
            answers = [Item("Wait for people"), Item("Start now", start, f"with a {STAND_IN} bot in each")]
            self.open(Question("Start the game?", [f"{count(free, 'seat is', 'seats are')} still open."], answers))
        else:
            start()

    def step_back(self) -> None:
        if self.user.player.id in self.table.people and not self.table.terms.slow:
            ask_before_leaving(self, "Leave the table?", "You would give up your seat.")
        else:
            self.leave()

    def _give_up_seat(self) -> None:
        def stand_up() -> None:
            self.lobby.stand_up(self.visitor, self.table)
            self.leave()

        answers = [Item("Keep it"), Item("Give it up", stand_up, action="delete")]
        self.open(Question("Give up your seat?", ["It is kept for you while you are away."], answers))

    def actions(self) -> list[KeyAction]:
        item, keeps_seat = self.menu.current, self.table.terms.slow and self.user.player.id in self.table.people
        if self.menu.at < len(self.table.chairs) and item.run:
            choose = "Remove"
        else:
            choose = "Invite" if item.run == self._ask_whom else "Start" if self._is_host else "Sit down"
        return [
            *([KeyAction("choose", self._start, "Start")] if self._is_host and not item.run else []),
            *self.menu.actions(choose),
            KeyAction("chat", lambda: self.open(Talk(self.user, self.table)), "Talk"),
            *([KeyAction("delete", self._give_up_seat, "Give up seat")] if keeps_seat else []),
            *self.exits("Lobby" if self.table.terms.slow else "Leave the table"),
            KeyAction("rules", lambda: self.open(rules_of(self.scenario)), "Rules"),
        ]

    def _invitation(self, width: int) -> list[list[Span]]:
        """The command is never cut short: it loses its label first, and then takes more rows."""
        invitee = self._invitee if self._invitee not in [c.name for c in self.table.chairs if c.player] else ""
        command = Span(self.lobby.lounge.address.command(invitee, f"join {self.table.code}"), "accent", True)
        labelled = [Span("Invite with  ", "dim"), command]
        return [labelled] if width_of(labelled) <= width else wrapped([command], width)

    def draw(self, canvas: Canvas) -> None:
        invitation, window = self._invitation(canvas.width - 4), self.user.window
        head, page = canvas.region.shrink((0, 1, 0, 1)).split_horizontal(len(invitation))
        canvas.write_rows(head.shrink((0, 0, 0, 2)), invitation)
        watching = [f"{listed(self.table.watchers)} watching"] * bool(self.table.watchers)
        terms = wrapped([Span(" · ".join(terms_of(self.table, self.user) + watching), "dim")], page.width - 2)
        page, talk = page.split_horizontal(
            -max(3 if self.user.is_narrow or window.height < SHORT else 7, page.height // 4)
        )
        page, foot = page.split_horizontal(-min(len(terms), 4 if self.user.is_narrow else 3))
        canvas.write_rows(foot.shrink((0, 0, 0, 2)), terms)
        if self.user.is_narrow:
            self.menu.draw(canvas, page, self.user)
        else:
            form, frame = page.split_vertical(FORM)
            self.menu.draw(canvas, form.shrink((1, 1, 0, 0)), self.user)
            draw_preview(canvas, frame, self.game, self.user, form.shrink((len(self.menu.items) + 2, 1, 0, 0)))
        canvas.box(talk, "Table talk")
        canvas.write(talk.x + 2, talk.bottom - 1, self.user.way_back and f" {self.user.way_back} ", "accent")
        draw_talk(canvas, talk.shrink((1, 2, 1, 2)), self.table, self.visitor)
        self.draw_notice(canvas)
