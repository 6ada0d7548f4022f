"""The lobby: the title screen's choices, beside the tables and who is here."""

from functools import partial

from textual.app import ComposeResult
from textual.geometry import Region

from poultry_tui.ssh.lobby import guest_list
from poultry_tui.ssh.lobby.table import Table
from poultry_tui.ssh.screens import table_rows
from poultry_tui.ssh.screens.keys import show_keys
from poultry_tui.ssh.screens.leaderboard import RecentGames, leaderboard
from poultry_tui.ssh.screens.live import LiveScreen
from poultry_tui.ssh.screens.lounge import WELCOME, draw_lounge, welcome_page
from poultry_tui.ssh.screens.maps import MapsScreen
from poultry_tui.ssh.screens.table_setup import TableSetup
from poultry_tui.ssh.screens.talk import Talk
from poultry_tui.ssh.screens.waiting_room import page_for
from poultry_tui.ui import art
from poultry_tui.ui.key_actions import KeyAction, either_way
from poultry_tui.ui.paint.canvas import Canvas
from poultry_tui.ui.paint.lines import Line, Span
from poultry_tui.ui.screens.base import stage
from poultry_tui.ui.screens.dialogs import AskText
from poultry_tui.ui.screens.title import TitleScreen
from poultry_tui.ui.widgets.bars import KeyBar, TitleBar
from poultry_tui.ui.widgets.canvas_widget import CanvasWidget
from poultry_tui.ui.widgets.item_list import ItemList
from poultry_tui.ui.widgets.menu import Item, Menu
from poultry_tui.ui.widgets.scrolling import place

MENU_WIDTH = 20
WIDE = 110


class LobbyScreen(LiveScreen, TitleScreen):
    def __init__(self) -> None:
        super().__init__()
        self.lobby, self.tables, self.at_tables = self.user.lobby, Menu(), False
        self.table_list = ItemList(self.tables)
        self._codes: list[str] = []

    def compose(self) -> ComposeResult:
        yield TitleBar(lambda: "Poultry · lobby", self._who_am_i)
        yield CanvasWidget(self.draw)
        yield self.table_list
        yield KeyBar(self.actions)

    def on_mount(self) -> None:
        if not self.user.visitor.table:
            self._point_at_what_waits()
        # The more players there are, the more often the lobby changes and the more screens there are to redraw.
        self.follow(self.lobby.changes, lambda: 0.1 + len(self.lobby.visitors) / 20)
        self.follow(self.lobby.lounge.changes, lambda: 0.1 + len(self.lobby.visitors) / 50)

    def on_screen_resume(self) -> None:
        if self.app.screen is self:
            came_from = self.user.visitor.table
            self.lobby.go_to(self.user.visitor, None)
            if came_from and came_from.terms.slow:
                self._point_at_what_waits()

    def _point_at_what_waits(self) -> None:
        me = self.user.player.id
        if any(table_rows.needs_a_look(table, me) for table in self.lobby.tables.values()):
            self.at_tables, self.tables.at, self._codes = True, 0, []
            self.repaint()

    def with_others(self) -> list[Item]:
        welcome = Item(WELCOME, lambda: self.open(welcome_page(self.user)), "from the host")
        return [
            Item("New table", lambda: self.open(TableSetup()), "play with other people"),
            Item("Join by code", self._ask_for_code, "sit at a friend's table, or watch it"),
            Item("Maps", lambda: self.open(MapsScreen()), "play, share and keep everyone's maps"),
            *([welcome] if self.user.lobby.lounge.welcome else []),
            Item("Leaderboard", lambda: self.open(leaderboard(self.user))),
            Item("Recent games", lambda: self.open(RecentGames()), "replay and review other tables' games"),
            Item("SSH keys", partial(show_keys, self), "be the same player on another computer"),
        ]

    def _ask_for_code(self) -> None:
        def accept(code: str) -> None:
            if code:
                self.call_later(self.attempt, partial(self._go, self.lobby.find(code), sit=True))

        self.open(AskText("The table's code", accept, most=12))

    def _go(self, table: Table, sit: bool) -> None:
        table = self.lobby.find(table.code)  # it may have gone since it was listed
        (self.lobby.approach if sit else self.lobby.go_to)(self.user.visitor, table)
        self.open(page_for(self.user, table))

    def repaint(self) -> None:
        me, chosen = self.user.player.id, self._codes[self.tables.at] if self._codes else ""
        tables = table_rows.in_order(self.lobby.tables.values(), me)
        self._codes = [table.code for table in tables]
        self.tables.at = self._codes.index(chosen) if chosen in self._codes else self.tables.at
        row = partial(table_rows.row, me=me, title_width=24 if self.app.size.width >= WIDE else 14)
        self.tables.set([Item(row(table), partial(self._go, table, sit=True)) for table in tables])
        self.at_tables &= bool(tables)
        self.table_list.lit, self.table_list.display = self.at_tables, bool(tables)
        super().repaint()

    def _cross(self, way: int) -> None:
        self.at_tables = way > 0 and bool(self._codes)

    def actions(self) -> list[KeyAction]:
        other_side = "Menu" if self.at_tables else "Tables"
        crossing = either_way("left", "right", self._cross, other_side if self._codes else "")
        talk = KeyAction("chat", lambda: self.open(Talk(self.user)), "Talk")
        if not (self.at_tables and (table := self.lobby.tables.get(self._codes[self.tables.at]))):
            return [*crossing, talk, *super().actions()]
        me = self.user.player.id
        label = (
            "Play"
            if table.awaits(me)
            else "Return"
            if table.chair_of(me)
            else "Join"
            if table.chair_for(me)
            else "Watch"
        )
        watch = [KeyAction("replay", partial(self._go, table, sit=False), "Watch")] if label == "Join" else []
        if table in guest_list.invitations(self.lobby, me):
            watch.append(
                KeyAction("delete", partial(guest_list.decline, self.lobby, self.user.visitor, table), "Decline")
            )
        return [*crossing, *self.table_list.actions(label), *watch, talk, KeyAction("quit", self.leave, "Quit")]

    def _who_am_i(self) -> Line:
        return ["You are ", Span(self.user.player.name, "accent", True)]

    def _about_choice(self) -> Line:
        if self.at_tables:
            table = self.lobby.tables.get(self._codes[self.tables.at])
            return table_rows.about(table, self.user.player.id) if table else ""
        return self.menu.current.detail

    def draw(self, canvas: Canvas) -> None:
        left, top, width, height = stage(canvas)
        foot = 2 if self.user.rejoin_code else 1
        choices, bottom = (MENU_WIDTH if width < WIDE else 2 * MENU_WIDTH), top + height - foot
        self._draw_choices(canvas, Region(left, top, choices - 1, height - foot))
        column = Region(left + choices, top, width - choices, bottom - top)
        self._draw_tables(canvas, draw_lounge(canvas, column, self.user))
        canvas.write(left + 2, bottom, self._about_choice(), "dim")
        canvas.write(left + 2, bottom + 1, self.user.way_back, "accent")
        self.draw_notice(canvas)

    def _draw_choices(self, canvas: Canvas, area: Region) -> None:
        rows = len(self.menu.items)
        self.menu.draw(
            canvas, Region(area.x, area.y + 1, area.width, rows), self.user, lit=not self.at_tables, brief=True
        )
        if area.height - rows - 3 < len(art.CHICK) // 2:
            return
        ground, roomy = area.bottom - 1, area.height - rows - 3 >= len(art.ROOSTER) // 2 and area.width > 36
        canvas.stamp(area.x + 1, ground, "▀" * (area.width - 2), art.GRASS)
        if roomy:
            canvas.sprite(area.x + 2, ground - len(art.ROOSTER) // 2, art.ROOSTER, art.INKS)
        for x in range(area.x + (len(art.ROOSTER[0]) + 3 if roomy else 2), area.right - 7, 8):
            canvas.sprite(x, ground - len(art.CHICK) // 2, art.CHICK, art.INKS)

    def _draw_tables(self, canvas: Canvas, area: Region) -> None:
        canvas.box(area, [Span("Tables", "primary", True)], "primary" if self.at_tables else "line")
        place(self.table_list, area.shrink((1, 1, 1, 1)))
        if not self._codes:
            canvas.centre(
                area.y + area.height // 2, "No table is open. Choose New table to open one.", "dim", within=area
            )
