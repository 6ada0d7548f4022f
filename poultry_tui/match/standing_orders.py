"""Orders that a person gives once, so as not to be asked for each of a run of moves."""

from collections.abc import Callable, Container
from typing import Any, NamedTuple, Protocol

from poultry_tui.ai.game_bots import bots_of
from poultry_tui.core.game import State
from poultry_tui.match.match import Match

COACH = "coach"


class StandingOrder(Protocol):
    @property
    def chooser(self) -> str:
        """Who chooses wherever `move` gives None: a bot's level, or COACH."""

    def holds(self, state: Any) -> bool:
        """Whether it still applies. Once it does not, it is forgotten."""

    def move(self, state: Any) -> str | None:
        """The move that it calls for, or None to leave it to the chooser."""


class PlayForMe(NamedTuple):
    """Make the suggested moves for the rest of this turn, or in round 0 let the coach do the rest of the set-up."""

    round: int
    turn: int

    @classmethod
    def starting_at(cls, state: State) -> "PlayForMe":
        return cls(state.round, state.turn)

    @property
    def chooser(self) -> str:
        return "normal" if self.round else COACH

    def holds(self, state: State) -> bool:
        return state.round == self.round and (not self.round or state.turn == self.turn)

    def move(self, state: State) -> None:
        return None


class PlayItOut:
    """Let a strong bot play the rest of the game."""

    chooser = "hard"

    def holds(self, state: State) -> bool:
        return state.result is None

    def move(self, state: State) -> None:
        return None


_PLAY_FOR_ME = "play for me"


def name_of_order(order: StandingOrder | None, match: Match) -> str:
    """The name to store an order by. It is empty unless the order still holds and is one that people give."""
    names = {kind: name for name, kind in bots_of(match.game).orders.items()} | {PlayForMe: _PLAY_FOR_ME}
    return names.get(type(order), "") if order and order.holds(match.state) else ""


def order_named(name: str, match: Match) -> StandingOrder | None:
    if name == _PLAY_FOR_ME:
        return PlayForMe.starting_at(match.state)
    order: StandingOrder | None = kind() if (kind := bots_of(match.game).orders.get(name)) else None
    return order if order and order.holds(match.state) else None


class StandingOrders:
    """At most one order for each seat."""

    def __init__(self, on_give: Callable[[], object] = lambda: None) -> None:
        self._orders: dict[int, StandingOrder] = {}
        self._seats: Container[int] | None = None
        self._on_give = [on_give]

    def limited_to(self, seats: Container[int], on_give: Callable[[], object] = lambda: None) -> "StandingOrders":
        """The same orders, for a screen that may see and cancel only those of its own seats."""
        limited = StandingOrders()
        limited._orders, limited._seats, limited._on_give = self._orders, seats, [*self._on_give, on_give]
        return limited

    @property
    def seats(self) -> list[int]:
        """The seats that have one."""
        return [seat for seat in self._orders if self._seats is None or seat in self._seats]

    def of(self, seat: int) -> StandingOrder | None:
        return self._orders.get(seat)

    def give(self, seat: int, order: StandingOrder) -> None:
        self._orders[seat] = order
        for listener in self._on_give:
            listener()

    def cancel(self) -> None:
        for seat in self.seats:
            del self._orders[seat]

    def forget_those_past(self, state: State) -> None:
        for seat in self.seats:
            if not self._orders[seat].holds(state):
                del self._orders[seat]
