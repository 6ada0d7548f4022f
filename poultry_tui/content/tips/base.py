"""What a game supplies for each rule that a mission can teach."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from poultry_tui.core.game import Event

G = TypeVar("G")
S = TypeVar("S")

START = "start"
"""The moment that every game has: the player's first move."""


class Situation(NamedTuple, Generic[G, S]):
    """A position in which the player is asked for a move."""

    game: G
    state: S
    seat: int
    events: Sequence[Event]
    """All that has happened so far."""

    def has_seen(self, kind: type[Event]) -> bool:
        return any(isinstance(event, kind) for event in self.events)


class RuleTip(NamedTuple, Generic[G, S]):
    title: str
    matters: Callable[[Situation[G, S]], object]
    """True once the tip is due."""
    rule: Callable[[G], str]
    """With the scenario's own numbers."""
    keys: str = ""
    """How to do it on the screen. An action's name in braces stands for its key."""
    typed: str = ""
    """How to do it in lines of text."""
