"""The lobby: the title screen's choices, beside the list of tables, the host's welcome, who is here and their talk."""

from collections.abc import Iterable
from functools import lru_cache, partial

from textual.app import ComposeResult
from textual.geometry import Region

from poultry_tui.core.words import count, listed
from poultry_tui.screens.base import stage
from poultry_tui.screens.dialogs import AskText
from poultry_tui.screens.game_ui import Section
from poultry_tui.screens.text import TextScreen
from poultry_tui.screens.title import TitleScreen
from poultry_tui.server.screens.live import LiveScreen, Talk, draw_talk
from poultry_tui.server.screens.maps import MapsScreen
from poultry_tui.server.screens.pages import LeagueScreen, RecentGames, leaderboard, show_keys
from poultry_tui.server.screens.table_setup import TableSetup
from poultry_tui.server.screens.waiting_room import page_for
from poultry_tui.server.tables.lobby import decline, invitations
from poultry_tui.server.tables.status import standing, time_left
from poultry_tui.server.tables.table import Table
from poultry_tui.server.user import HostedUserContext
from poultry_tui.tui import art
from poultry_tui.tui.canvas import Canvas
from poultry_tui.tui.canvas_widget import CanvasWidget
from poultry_tui.tui.key_actions import KeyAction, KeyBar, TitleBar, either_way
from poultry_tui.tui.layout import MEDIUM, SHORT
from poultry_tui.tui.lines import Line, Span, padded, stressed, wrapped, wrapped_all
from poultry_tui.tui.menu import Item, Menu
from poultry_tui.tui.scrolling import ItemList, place_list

WELCOME = "Welcome"
FEWEST_TALK_ROWS = 7
NAMES_WIDTH = 26
MENU_WIDTH = 20


@lru_cache(maxsize=16)
def _welcome_rows(welcome: str, width: int) -> list[list[Span]]:
    return wrapped_all(welcome.splitlines(), width)


def _draw_lounge(canvas: Canvas, column: Region, user: HostedUserContext) -> Region:
    """Draw the welcome, the names and the talk at the foot of the column, and return what is left above."""
    is_low = user.window.height < SHORT
    above, foot = column.split_horizontal(
        -max(FEWEST_TALK_ROWS - 2 * is_low, column.height * 3 // 8 - 3 * user.is_narrow)
    )
    _draw_company(canvas, foot, user)
    if is_low or not (rows := _welcome_rows(user.lobby.lounge.welcome, column.width - 4)):
        return above
    shown = [row for row in rows if any(span.text for span in row)] if len(rows) > column.height // 6 else rows
    above, box = above.split_horizontal(-2 - min(len(shown), column.height // 6))
    canvas.box(box, [stressed(WELCOME)])
    canvas.write_rows(box.shrink((1, 2, 1, 2)), shown)
    if len(shown) > box.height - 2:
        canvas.write(box.x + 2, box.bottom - 1, f" {WELCOME}, in the menu, has the rest ", "dim")
    return above


def _draw_company(canvas: Canvas, area: Region, user: HostedUserContext) -> None:
    """The names have a box of their own where there is room, and otherwise the first row of the talk's."""
    visitors, lounge = user.lobby.visitors.values(), user.lobby.lounge
    here: Line = [stressed(f"{count(len(visitors), 'player')} here")]
    if area.width >= 3 * NAMES_WIDTH:
        area, side = area.split_vertical(-NAMES_WIDTH)
        canvas.box(side, here)
        canvas.box(area, [stressed("Talk")])
        names, room = side.shrink((1, 2, 1, 2)), area.shrink((1, 2, 1, 2))
    else:
        canvas.box(area, here)
        names, room = area.shrink((1, 2, 1, 2)).split_horizontal(1)
    present = sorted(visitors, key=lambda visitor: visitor.table is not None)[: names.area // 4]
    line = [Span(f"{visitor.player.name}  ", "dim" if visitor.table else "success") for visitor in present]
    canvas.write_rows(names, wrapped(line, names.width))
    for table in invitations(user.lobby, user.player.id)[-min(2, room.height - 1) :]:
        pinned, room = room.split_horizontal(1)
        words: Line = [Span(f"You are invited to table {table.code}", "accent", True), f": {table.terms.label}"]
        canvas.write(pinned.x, pinned.y, words, width=pinned.width)
    if lounge.talk:
        draw_talk(canvas, room, lounge, user.visitor)
    else:
        hint = [Span("All is quiet. ", "dim"), Span(user.key("chat"), "accent", True), Span(" says hello.", "dim")]
        canvas.write(room.x, room.bottom - 1, hint)


def _needs_a_look(table: Table, me: int) -> bool:
    is_stood_in = (chair := table.chair_of(me)) is not None and chair.stood_in and not table.over
    return table.awaits(me) or me in table.terms.unaware or is_stood_in or table.is_invited(me)


def _listed_tables(tables: Iterable[Table], me: int) -> list[Table]:
    def order(table: Table) -> tuple[float, ...]:
        pressing = table.terms.deadline if table.awaits(me) else None
        own = not table.awaits(me), not _needs_a_look(table, me), me not in table.people
        return *own, pressing or 0, not table.chair_for(me), table.started

    return sorted((table for table in tables if table.is_listed_for(me)), key=order)


def _state_label(table: Table, me: int) -> Span:
    terms, own = table.terms, table.chair_of(me)
    if table.awaits(me):
        return Span("your move", "warning", True)
    if own and me in terms.unaware:
        won = table.seat_of(me) in terms.winners
        return Span("timed out" if own.resigned else "you won" if won else "you lost", "accent", True)
    if own and own.stood_in:
        return Span("bot plays", "error", True)
    if me in table.people and terms.slow:
        return Span("their move" if table.started else "waiting")
    if me in table.people:
        return Span("your seat", "accent", True)
    if chair := table.chair_for(me):
        free = f"{sum(chair.is_open and not chair.kept_for for chair in table.chairs)} open"
        return Span("invited" if table.is_invited(me) else "rematch" if chair.kept_for else free, "success", True)
    return Span("playing" if table.started else "full", "dim")


def _verb(table: Table, me: int) -> str:
    """What choosing the table does, for the key bar."""
    if table.awaits(me):
        return "Play"
    if table.chair_of(me):
        return "Return"
    return "Join" if table.chair_for(me) else "Watch"


def _table_row(table: Table, me: int, title_width: int) -> Line:
    terms, state = table.terms, _state_label(table, me)
    clock = time_left(terms.deadline) if terms.deadline and me in table.people else "slow" * (not table.over)
    news = table.unseen_moves(me) + table.unheard_remarks(me)
    others = [
        chair.name for chair in table.chairs if chair.player is not None and (chair.player != me or not terms.slow)
    ]
    if not title_width:  # on a phone, the line under the list has the rest
        return [state._replace(text=padded(state.text, 11)), padded(", ".join(others), 13), f" {terms.label}"]
    return [
        Span(f"{table.code}  ", "dim"),
        state._replace(text=padded(state.text, 11)),
        padded(terms.label_within(title_width + len(terms.mark)), title_width + len(terms.mark)) + " ",
        Span(padded(clock, 8) if terms.slow and clock else "", state.ink if table.awaits(me) else "dim"),
        Span(f"{news} new  " if news else "", "accent"),
        Span(", ".join(others), "dim"),
    ]


def _summary(table: Table, me: int) -> str:
    terms, seats = table.terms, table.seats
    if not (table.chair_of(me) and (terms.slow or table.over)):
        who = listed(seat.name or "open" for seat in seats)
        parts = [terms.label_within(30), terms.stakes, terms.pace, who]
        return " · ".join(filter(None, parts))
    ending = f"Won by {listed(seats[seat].name for seat in terms.winners)}" if terms.winners else "Everyone gave up"
    now = ending if table.over else standing(table, me)
    news = {"move": table.unseen_moves(me), "remark": table.unheard_remarks(me)}
    since = listed(count(number, what) for what, number in news.items() if number) if any(news.values()) else ""
    return f"{now} · {since} since you looked" if since else f"{now} · {terms.pace}".removesuffix(" · ")


class LobbyScreen(LiveScreen, TitleScreen):
    def __init__(self) -> None:
        super().__init__()
        self.lobby, self.tables, self.at_tables = self.user.lobby, Menu(), False
        self.table_list = ItemList(self.tables)
        self._codes: list[str] = []
        self._others: list[Line] = []
        """The labels of `with_others`, which change when the host opens a league or adds a campaign."""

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
        if any(_needs_a_look(table, me) for table in self.lobby.tables.values()):
            self.at_tables, self.tables.at, self._codes = True, 0, []
            self.repaint()

    def with_others(self) -> list[Item]:
        offers = [
            Item(each.title, partial(self._open_mode, each.mode, each.subject), f"the host's {each.mode}")
            for each in self.user.offers()
        ]
        return [
            *offers,
            Item("New table", lambda: self.open(TableSetup()), "play with other people"),
            Item("Join by code", self._ask_for_code, "sit at a friend's table, or watch it"),
            Item("Maps", lambda: self.open(MapsScreen()), "play, share and keep everyone's maps"),
            *([Item(WELCOME, self._open_welcome, "from the host")] if self.user.lobby.lounge.welcome else []),
            *(
                [Item("League", self._open_league, "standings, and seasons to join")]
                if self.user.leagues.seasons
                else []
            ),
            Item("Leaderboard", lambda: self.open(leaderboard(self.user))),
            Item("Recent games", lambda: self.open(RecentGames()), "replay and review other tables' games"),
            Item("SSH keys", partial(show_keys, self), "be the same player on another computer"),
        ]

    def _open_league(self) -> None:
        self.open(LeagueScreen())

    def _open_welcome(self) -> None:
        lines = self.lobby.lounge.welcome.splitlines()
        self.open(TextScreen(WELCOME, [Section("welcome", "From the host", [*lines])]))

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
        if self._others != (others := [item.label for item in self.with_others()]):
            self._others = others
            self._list_choices()
        me, chosen = self.user.player.id, self._codes[self.tables.at] if self._codes else ""
        tables = _listed_tables(self.lobby.tables.values(), me)
        self._codes = [table.code for table in tables]
        self.tables.at = self._codes.index(chosen) if chosen in self._codes else self.tables.at
        row = partial(
            _table_row, me=me, title_width=24 if self.user.window.width >= MEDIUM else 14 * (not self.user.is_narrow)
        )
        self.tables.set([Item(row(table), partial(self._go, table, sit=True)) for table in tables])
        self.at_tables &= bool(tables)
        self.table_list.lit, self.table_list.display = (
            self.at_tables,
            self.at_tables if self.user.is_narrow else bool(tables),
        )
        super().repaint()

    def _cross(self, way: int) -> None:
        self.at_tables = way > 0 and bool(self._codes)

    def actions(self) -> list[KeyAction]:
        other_side = "Menu" if self.at_tables else "Tables"
        crossing = either_way("left", "right", self._cross, other_side if self._codes else "")
        if self.user.is_narrow:  # one side is shown at a time, so one button is enough
            crossing[self.at_tables] = crossing[self.at_tables]._replace(label="")
        talk = KeyAction("chat", lambda: self.open(Talk(self.user)), "Talk")
        if not (self.at_tables and (table := self.lobby.tables.get(self._codes[self.tables.at]))):
            return [*crossing, talk, *super().actions()]
        me = self.user.player.id
        label = _verb(table, me)
        watch = [KeyAction("replay", partial(self._go, table, sit=False), "Watch")] if label == "Join" else []
        if table in invitations(self.lobby, me):
            watch.append(KeyAction("delete", partial(decline, self.lobby, self.user.visitor, table), "Decline"))
        return [*crossing, *self.table_list.actions(label), *watch, talk, KeyAction("quit", self.leave, "Quit")]

    def _who_am_i(self) -> Line:
        return ["You are ", Span(self.user.player.name, "accent", True)]

    def _about_choice(self) -> Line:
        if self.at_tables:
            table = self.lobby.tables.get(self._codes[self.tables.at])
            return _summary(table, self.user.player.id) if table else ""
        return self.menu.current.detail

    def draw(self, canvas: Canvas) -> None:
        if self.user.is_narrow:
            self._draw_one_side(canvas)
            return
        left, top, width, height = stage(canvas)
        foot = 2 if self.user.rejoin_code else 1
        choices, bottom = (MENU_WIDTH if width < MEDIUM else 2 * MENU_WIDTH), top + height - foot
        self._draw_choices(canvas, Region(left, top, choices - 1, height - foot))
        column = Region(left + choices, top, width - choices, bottom - top)
        self._draw_tables(canvas, _draw_lounge(canvas, column, self.user))
        canvas.write(left + 2, bottom, self._about_choice(), "dim")
        canvas.write(left + 2, bottom + 1, self.user.way_back, "accent")
        self.draw_notice(canvas)

    def _draw_one_side(self, canvas: Canvas) -> None:
        about = wrapped_all(
            [self._about_choice()] * self.at_tables + [self.user.way_back] * bool(self.user.way_back), canvas.width - 2
        )
        page, foot = canvas.region.split_horizontal(canvas.height - min(3, len(about)))
        canvas.write_rows(foot.shrink((0, 1, 0, 1)), about[-3:] if self.user.way_back else about)
        area = _draw_lounge(canvas, page, self.user)
        canvas.hot(page.shrink((area.height, 0, 0, 0)), lambda: self.open(Talk(self.user)))
        if self.at_tables:
            self._draw_tables(canvas, area)
        else:
            self.menu.draw(canvas, area, self.user)
        self.draw_notice(canvas)

    def _draw_choices(self, canvas: Canvas, area: Region) -> None:
        rows = len(self.menu.items)
        self.menu.draw(
            canvas, area.shrink((int(rows < area.height), 0, 0, 0)), self.user, lit=not self.at_tables, brief=True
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
        canvas.box(area, [stressed("Tables")], "primary" if self.at_tables else "line")
        place_list(self.table_list, area.shrink((1, 1, 1, 1)))
        if not self._codes:
            middle = area.y + area.height // 2
            canvas.centre(middle, "No table is open. Choose New table to open one.", "dim", within=area)
