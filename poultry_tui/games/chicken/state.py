"""A position in a race."""

from enum import Enum, auto
from typing import NamedTuple

from poultry_tui.core.game import Result


class RacePhase(Enum):
    HANDED = auto()
    """The player has the dice and has not thrown them."""
    ROLLING = auto()
    CHOOSING = auto()
    REROLLING = auto()
    OVER = auto()


_DECIDING = (RacePhase.HANDED, RacePhase.CHOOSING)


class Race(NamedTuple):
    phase: RacePhase
    turn: int
    round: int
    scores: tuple[int, ...]
    hand: int
    """How many dice are out of the coop."""
    faces: tuple[str, ...] = ()
    """What each die in the hand shows; empty before the roll."""
    result: Result | None = None

    @property
    def to_move(self) -> int | None:
        return self.turn if self.phase in _DECIDING else None
