"""What a mission's par or feat may ask for: a figure that is counted from a game, and a bound on it."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, TypeVar

from poultry_tui.core.game import Event
from poultry_tui.core.words import count

E = TypeVar("E", bound=Event)


class Played(NamedTuple):
    """A game so far, from one seat."""

    seat: int
    state: Any
    scores: Sequence[int]
    events: Sequence[Event]

    def each(self, kind: type[E]) -> Iterator[E]:
        return (event for event in self.events if isinstance(event, kind))


class Measure(NamedTuple):
    help: str
    """What N means, for whoever writes a campaign."""
    wording: Callable[[int], str]
    """What the player is asked to do, with no full stop."""
    figure: Callable[[Played], int]
    at_most: bool = False


def _margin(played: Played) -> int:
    return played.scores[played.seat] - max(score for seat, score in enumerate(played.scores) if seat != played.seat)


SHARED = {
    "rounds": Measure(
        "Win in round N or sooner.",
        lambda n: f"Win within {count(n, 'round')}",
        lambda played: int(played.state.round),
        at_most=True,
    ),
    "margin": Measure("Finish at least N ahead of every rival.", lambda n: f"Win by {n:,} or more", _margin),
}
