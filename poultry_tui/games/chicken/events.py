"""What can happen in a race."""

from dataclasses import dataclass

from poultry_tui.core.game import Event


@dataclass(slots=True)
class ChickenedOut(Event):
    seat: int
    cost: int


@dataclass(slots=True)
class Rolled(Event):
    seat: int
    thrown: tuple[int, ...]
    faces: tuple[str, ...]
    """The whole hand, kept dice included."""
    again: bool


@dataclass(slots=True)
class Hatched(Event):
    seat: int
    dice: range


@dataclass(slots=True)
class Busted(Event):
    seat: int
    foxes: int
    penalty: int


@dataclass(slots=True)
class Scored(Event):
    seat: int
    chickens: int
    square: int
    passed: int


@dataclass(slots=True)
class Jumped(Event):
    seat: int
    start: int
    end: int
