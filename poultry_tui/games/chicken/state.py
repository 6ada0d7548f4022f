"""A position in a race."""

from enum import Enum, auto
from typing import NamedTuple

from poultry_tui.core.game import Result


class Phase(Enum):
    HANDED = auto()
    """The player has the dice and has not thrown them."""
    ROLLING = auto()
    CHOOSING = auto()
    REROLLING = auto()
    OVER = auto()


# Before Python 3.12, looking a member up on its class costs as much as three calls.
HANDED, ROLLING, CHOOSING, REROLLING, OVER = Phase


class Race(NamedTuple):
    phase: Phase
    turn: int
    round: int
    scores: tuple[int, ...]
    hand: int
    """How many dice are out of the coop."""
    faces: tuple[str, ...] = ()
    """What each of them shows; empty before the roll."""
    result: Result | None = None

    @property
    def to_move(self) -> int | None:
        return self.turn if self.phase is HANDED or self.phase is CHOOSING else None
