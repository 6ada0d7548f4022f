"""Setting up a table: a new game's form, with seats left open for people."""

from contextlib import suppress
from typing import NamedTuple

import msgspec

from poultry_tui.core.levels import HUMAN
from poultry_tui.core.scenario import Scenario
from poultry_tui.match.saves import StoreError
from poultry_tui.screens.base import BaseScreen
from poultry_tui.screens.setup import SetupScreen
from poultry_tui.screens.setup_choices import RANDOM, GameSetup
from poultry_tui.server.screens.live import LiveScreen
from poultry_tui.server.screens.waiting_room import page_for
from poultry_tui.server.tables.table import RANDOM_MAP, SLOW_PACES, Chair, Terms, can_be_rated
from poultry_tui.tui.key_actions import KeyAction
from poultry_tui.tui.lines import Line, Span, padded
from poultry_tui.tui.menu import Item
from poultry_tui.tui.seat_styles import SHAPES

CLOCKS = (0, 15, 30, 60, 120, 300, *SLOW_PACES)


class _Options(NamedTuple):
    """What the form asks besides a game's own choices. It is remembered as a JSON list, so add only at the end."""

    public: bool
    clock: int
    late_loses: bool = False
    friendly: bool = False


class TableSetup(LiveScreen, SetupScreen):
    heading, go, memo = "New table", "Open the table", "table"
    newcomer = HUMAN
    options = _Options(public=True, clock=0)

    def recall(self) -> tuple[str, dict[str, GameSetup]]:
        game, setups = super().recall()
        with suppress(StoreError, msgspec.ValidationError):
            if (options := msgspec.convert(self.user.store.recall("terms"), _Options)).clock in CLOCKS:
                self.options = options
                return game, setups
        for setup in setups.values():
            setup.players = [HUMAN, HUMAN]
        return game, setups

    def choices(self) -> object:
        return super().choices(), self.options

    def remember(self) -> None:
        super().remember()
        with suppress(StoreError):
            self.user.store.remember("terms", list(self.options))

    def _settle(self) -> None:
        """The host's own seat is always a person's."""
        at, is_on_clock = self.menu.at, self.menu.items and self.menu.current.change == self._next_clock
        super()._settle()
        if is_on_clock:  # the row that a slow clock brings is below it
            self.menu.at = at
        if self.scenario and self.setup.players[self.setup.side] != HUMAN:
            self.setup.players[self.setup.side] = HUMAN
            super()._settle()

    def seat_item(self, seat: int) -> Item:
        item, piece = super().seat_item(seat), self.setup.seats[seat].piece
        if self.setup.players[seat] == HUMAN:
            item.value = "open"
            if not (self.scenario and self.scenario.sides):
                name = "·" if seat else self.user.player.name
                item.label = [Span(padded(f" {SHAPES[piece]} {name}", 16), f"player{piece}", True)]
        if seat == self.setup.side:
            item.value, item.change = "you", lambda step: None
        return item

    def more_items(self) -> list[Item]:
        public, clock, late_loses, _ = self.options
        slow, live = SLOW_PACES.get(clock), f"{clock} s a move" if clock else "live, no limit"
        late = Item("If late", value="a loss" if late_loses else "a bot plays", change=self._flip_late)
        return [
            self._friendly_item(),
            Item("Open to", value="anyone" if public else "code holders", change=self._flip_public),
            Item("Clock", value=f"slow: {slow}" if slow else live, change=self._next_clock),
            *([late] if slow else []),
        ]

    @property
    def _source(self) -> str:
        return RANDOM_MAP if self.setup.scenario == RANDOM else self.user.library.table_source(self.setup.scenario)

    def _friendly_item(self) -> Item:
        if self.scenario and can_be_rated(self._source, self.scenario):
            value = "on: unrated" if self.options.friendly else "off: rated"
            return Item("Friendly", value=value, change=self._flip_friendly)
        return Item("Friendly", detail="  always: unrated")

    def _flip_friendly(self, step: int) -> None:
        self.options = self.options._replace(friendly=not self.options.friendly)

    def _flip_late(self, step: int) -> None:
        self.options = self.options._replace(late_loses=not self.options.late_loses)

    def _flip_public(self, step: int) -> None:
        self.options = self.options._replace(public=not self.options.public)

    def _next_clock(self, step: int) -> None:
        self.options = self.options._replace(clock=CLOCKS[(CLOCKS.index(self.options.clock) + step) % len(CLOCKS)])

    def actions(self) -> list[KeyAction]:
        actions = [action for action in super().actions() if action.name != "rename"]
        return [action._replace(label="Open") if action.label == "Start" else action for action in actions]

    def about(self) -> Line:
        is_slow = self.options.clock in SLOW_PACES
        if self.menu.current.change == self._next_clock:
            if is_slow:
                return "That long for each move. Come and go."
            return "Live; or slow, with days for a move."
        if self.menu.current.change == self._flip_friendly:
            return "A friendly game changes no rating."
        if self.menu.current.change == self._flip_late:
            return "Whoever misses a deadline loses." if self.options.late_loses else "A bot plays until they return."
        if is_slow and self.seat == self.setup.side:
            return "It starts when full, even without you."
        if self.seat is not None and self.setup.players[self.seat] == HUMAN:
            return (
                "You start the game when all is ready." if self.seat == self.setup.side else "Whoever joins sits here."
            )
        return super().about()

    def begin(self, scenario: Scenario) -> BaseScreen:
        user, setup = self.user, self.setup
        chairs = [Chair(seat.player, seat.piece) for seat in setup.seats]
        scenario = setup.applied_to(scenario)
        chairs[setup.side].kept_for = user.player.id  # so that the host is shown to this chair
        public, clock, late_loses, friendly = self.options
        terms = Terms("", scenario.name, user.player.id, public, clock, setup.shuffled, chairs, friendly=friendly)
        if clock in SLOW_PACES:
            terms.clock, terms.slow, terms.late_loses = 0, clock, late_loses
        terms.set_source(self._source, scenario)
        table = user.lobby.open_table(user.visitor, scenario, terms)
        chairs[setup.side].kept_for = None
        table.keep()
        return page_for(user, table)
