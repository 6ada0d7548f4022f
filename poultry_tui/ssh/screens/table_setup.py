"""Setting up a table: a new game's form, with seats left open for people."""

from contextlib import suppress

from poultry_tui.core.scenario import Scenario
from poultry_tui.match.seats import HUMAN
from poultry_tui.match.store import StoreError
from poultry_tui.ssh.screens.live import Live
from poultry_tui.ssh.screens.waiting_room import WaitingRoom
from poultry_tui.ssh.table import Chair, Terms
from poultry_tui.ui.cast import SHAPES
from poultry_tui.ui.offers import Offer
from poultry_tui.ui.paint.lines import Line, Span, padded
from poultry_tui.ui.plan import Plan
from poultry_tui.ui.screens.page import Page
from poultry_tui.ui.screens.setup import SetupScreen
from poultry_tui.ui.widgets.menu import Item

CLOCKS = (0, 15, 30, 60, 120, 300)


class TableSetup(Live, SetupScreen):
    heading, go, memo = "New table", "Open the table", "table"
    newcomer = HUMAN
    public, clock = True, 0

    def recall(self) -> tuple[str, dict[str, Plan]]:
        game, plans = super().recall()
        memo = None
        with suppress(StoreError):
            memo = self.home.store.recall("terms")
        if memo:
            self.public, self.clock = memo
        else:
            for plan in plans.values():
                plan.players = [HUMAN, HUMAN]
        return game, plans

    def seat_item(self, seat: int) -> Item:
        item, piece = super().seat_item(seat), self.plan.pieces[seat]
        if self.plan.players[seat] == HUMAN:
            name = "·" if seat else self.home.player.name
            item.label, item.value = [Span(padded(f" {SHAPES[piece]} {name}", 16), f"player{piece}", True)], "open"
        if not seat:
            item.value, item.change = "you", lambda step: None
        return item

    def more_items(self) -> list[Item]:
        return [
            Item("Open to", value="anyone" if self.public else "code holders", change=self._flip_public),
            Item("Clock", value=f"{self.clock} s a move" if self.clock else "none", change=self._next_clock),
        ]

    def _flip_public(self, step: int) -> None:
        self.public = not self.public

    def _next_clock(self, step: int) -> None:
        self.clock = CLOCKS[(CLOCKS.index(self.clock) + step) % len(CLOCKS)]

    def offers(self) -> list[Offer]:
        offers = [offer for offer in super().offers() if offer.action != "rename"]
        return [offer._replace(label="Open") if offer.label == "Start" else offer for offer in offers]

    def about(self) -> Line:
        if self.seat is not None and self.plan.players[self.seat] == HUMAN:
            return "Whoever joins sits here." if self.seat else "You start the game when all is ready."
        return super().about()

    def begin(self, scenario: Scenario) -> Page:
        home, plan = self.home, self.plan
        chairs = [Chair(level, piece) for level, piece in zip(plan.players, plan.pieces, strict=False)]
        terms = Terms("", scenario.name, home.player.id, self.public, self.clock, plan.shuffled, chairs)
        with suppress(StoreError):
            home.store.remember("terms", [self.public, self.clock])
        return WaitingRoom(home.hall.open_table(home.visitor, plan.applied_to(scenario), terms))
