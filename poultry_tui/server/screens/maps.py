"""Every map that the player can use here, with who made it: to play, share or keep."""

from collections.abc import Awaitable, Callable
from functools import partial

from poultry_tui.core.words import span
from poultry_tui.games import GAMES, seats_of, set_out
from poultry_tui.screens.base import stage
from poultry_tui.screens.dialogs import Question
from poultry_tui.screens.scenario_card import draw_broken, draw_preview, rules_of
from poultry_tui.screens.setup import SetupScreen
from poultry_tui.server.maps.library import OWN, SHARED, THE_HOST, Listing
from poultry_tui.server.screens.live import LiveScreen
from poultry_tui.server.screens.table_setup import TableSetup
from poultry_tui.server.tables.table import BUNDLED, HOSTS
from poultry_tui.tui.canvas import Canvas
from poultry_tui.tui.key_actions import KeyAction
from poultry_tui.tui.layout import MEDIUM, side_or_foot
from poultry_tui.tui.lines import Line, Span, clipped, padded
from poultry_tui.tui.menu import Item, Menu

HEADINGS = {OWN: "Yours", SHARED: "Shared by players", HOSTS: "The host's", BUNDLED: "Bundled"}


class MapsScreen(LiveScreen):
    def __init__(self) -> None:
        super().__init__()
        self.menu, self.library = Menu(), self.user.library
        self._rows: list[Listing | None] = []
        self._list()

    def headline(self) -> Line:
        return "Maps"

    def status(self) -> Line:
        return [Span(f"Id: {self.chosen.id}", "dim")]

    def on_mount(self) -> None:
        self.follow(self.library.catalogue.changes, lambda: 1, self._catch_up)

    def _catch_up(self) -> None:
        self._list()
        self.repaint_soon()

    @property
    def chosen(self) -> Listing:
        entry = self._rows[self.menu.at]
        assert entry is not None  # a heading cannot be highlighted
        return entry

    def _list(self) -> None:
        chosen, entries = self.chosen.id if self._rows else "", self.library.listing()
        self._rows = []
        items: list[Item] = []
        for source, heading in HEADINGS.items():
            if group := [entry for entry in entries if entry.source == source]:
                gap = [Item("")] if items else []
                self._rows += [*[None] * (len(gap) + 1), *group]
                items += [*gap, Item([Span(heading, "primary", True)]), *map(self._item, group)]
        self.menu.at = next((n for n, row in enumerate(self._rows) if row and row.id == chosen), self.menu.at)
        self.menu.set(items)

    def _item(self, entry: Listing) -> Item:
        name = Span(padded(entry.scenario.name, 19)) if entry.scenario else Span(padded(entry.id, 19), "error")
        note = Span(entry.shared_by or entry.author, "dim")
        if entry.source == BUNDLED and entry.scenario:
            note = Span(GAMES[entry.scenario.game].title, "dim")
        elif entry.source == OWN:
            note = Span("shared", "success") if entry.shared_as else Span("private", "dim")
        return Item([name, " ", note], partial(self._ask, entry))

    def _ask(self, entry: Listing) -> None:
        uploads, answers = self.user.uploads, []
        if entry.scenario:
            answers += [
                Item("Open a table", partial(self._set_up, TableSetup, entry), "with other people"),
                Item("Play it", partial(self._set_up, SetupScreen, entry), "against the computer"),
            ]
        if entry.source == OWN:
            if entry.shared_as:
                answers.append(Item("Stop sharing", partial(self._do, uploads.unshare, entry)))
            elif entry.scenario:
                answers.append(Item("Share it", partial(self._do, uploads.share, entry), "with everyone here"))
        elif entry.source != BUNDLED:
            answers.append(Item("Keep a copy", partial(self._do, uploads.keep_copy, entry), "among your own"))
        has_own_author = entry.author not in ("", entry.shared_by, THE_HOST)
        facts = [f"by {clipped(entry.author, 40)}"] * has_own_author + [entry.origin]
        lines: list[Line] = [" · ".join(facts), [Span(f"Over ssh, `download {entry.id}` prints its file.", "dim")]]
        self.open(Question(entry.scenario.name if entry.scenario else entry.id, lines, [*answers, Item("Back")]))

    def _set_up(self, form: type[SetupScreen], entry: Listing) -> None:
        self.library.load(entry.id)  # it may have gone since it was listed
        (screen := form()).use(entry.id)
        self.app.switch_screen(screen)

    def _do(self, change: Callable[[str], Awaitable[str]], entry: Listing) -> None:
        async def work() -> None:
            outcome = await change(entry.id)
            await self.user.uploads.refresh()
            self._catch_up()
            if self.app.screen is self:
                self.open(Question(entry.id, [outcome], [Item("OK")]))

        self.attempt_in_background(work)

    def actions(self) -> list[KeyAction]:
        label = {OWN: "Play or share", BUNDLED: "Play"}.get(self.chosen.source, "Play or keep")
        actions = [*self.menu.actions(label), *self.exits()]
        if scenario := self.chosen.scenario:
            actions.append(KeyAction("rules", lambda: self.open(rules_of(scenario)), "Rules"))
        return actions

    def draw(self, canvas: Canvas) -> None:
        left, _, width, height = page = stage(canvas)
        names, frame = side_or_foot(
            page.shrink((0, 0, 2, 0)), self.user.window, width - (34 if width < MEDIUM else 44), height // 2 - 1
        )
        self.menu.page = names.height - 1
        self.menu.draw(canvas, names.shrink((0, 1, 0, 0)), self.user)
        checked = self.library.check(self.chosen.id)
        if scenario := checked.scenario:
            seats = seats_of(scenario)
            draw_preview(canvas, frame, set_out(scenario, seats[0]), self.user)
            canvas.write(frame.x + 2, frame.bottom, f"{GAMES[scenario.game].title}, for {span(seats)} players", "dim")
        else:
            draw_broken(canvas, frame, checked.errors[0])
        upload = self.user.lobby.lounge.address.command(self.user.rejoin_code or self.user.player.name)
        canvas.write(left + 2, frame.bottom + 1, [Span("Add yours: ", "dim"), f"{upload} upload < map.yaml"])
        self.draw_notice(canvas)
