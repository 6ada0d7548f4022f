"""What can happen in a war. Territories are indexes into the land."""

from dataclasses import dataclass

from poultry_tui.core.game import Event
from poultry_tui.games.bangar.army import Force


@dataclass(slots=True)
class Placed(Event):
    seat: int
    territory: int
    force: Force


@dataclass(slots=True)
class Held(Event):
    seat: int
    reserve: Force


@dataclass(slots=True)
class Mustered(Event):
    seat: int
    territory: int
    force: Force


@dataclass(slots=True)
class Harvested(Event):
    seat: int
    points: int
    """All that was banked, with the season counted in."""
    season: int


@dataclass(slots=True)
class Reinforced(Event):
    seat: int
    source: int
    target: int
    force: Force


@dataclass(slots=True)
class Attacked(Event):
    seat: int
    source: int
    target: int
    force: Force
    defenders: Force


@dataclass(slots=True)
class Fought(Event):
    """One round of dice. Each pair is the attacker's, then the defender's."""

    seats: tuple[int, int]
    forces: tuple[Force, Force]
    dice: tuple[tuple[int, ...], tuple[int, ...]]
    hits: tuple[int, int]
    in_fort: bool = False


@dataclass(slots=True)
class Fell(Event):
    seat: int
    force: Force


@dataclass(slots=True)
class Retreated(Event):
    seat: int
    field: int
    refuge: int


@dataclass(slots=True)
class Captured(Event):
    seat: int
    territory: int
    loser: int | None


@dataclass(slots=True)
class Defended(Event):
    seat: int
    territory: int
    survivors: Force


@dataclass(slots=True)
class Abandoned(Event):
    seat: int
    territory: int


@dataclass(slots=True)
class Levied(Event):
    seat: int
    territory: int
    force: Force


@dataclass(slots=True)
class WipedOut(Event):
    seat: int


@dataclass(slots=True)
class Passed(Event):
    """A turn ended with no muster, attack or reinforcement."""

    seat: int
