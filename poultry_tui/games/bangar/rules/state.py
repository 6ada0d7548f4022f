"""The data of a war: forces, positions and events. Territories are given as indexes into `Board.land`."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from itertools import compress, product
from typing import NamedTuple

from poultry_tui.core.game import Event, Result
from poultry_tui.core.scenario import Data

Force = str
"""Unit symbols by rising worth and then by symbol, such as `iipc`."""


class Unit(NamedTuple):
    name: str
    symbol: str
    number: int
    hits_on: int
    worth: int


class Army:
    """The kinds of unit in a scenario, and arithmetic on forces of them."""

    def __init__(self, scenario: Data) -> None:
        self._times = times = 2 if scenario["rules"]["double_armies"] else 1
        kinds = [
            Unit(name, unit["symbol"], unit["count"] * times, unit["hits_on"], unit["worth"])
            for name, unit in scenario["units"].items()
        ]
        self.units = {unit.symbol: unit for unit in sorted(kinds, key=lambda unit: (unit.worth, unit.symbol))}
        self.full: Force = "".join(unit.symbol * unit.number for unit in self.units.values())
        self.markers: int = scenario["rules"]["markers"] * times
        self._order = "".join(self.units)

    def with_counts(self, counts: Mapping[str, int]) -> Force:
        """The full army, but with `counts` of the kinds that it names. `double_armies` doubles those too."""
        return "".join(
            unit.symbol * (counts[unit.name] * self._times if unit.name in counts else unit.number)
            for unit in self.units.values()
        )

    def force(self, symbols: str) -> Force:
        return _sorted(symbols, self._order)

    def worth(self, force: Force) -> int:
        return sum(self.units[symbol].worth for symbol in force)

    def weakest_first(self, force: Force) -> str:
        """The units in the order of giving them up: the least likely to hit, then the least worth."""
        return "".join(sorted(force, key=lambda symbol: -self.units[symbol].hits_on))

    def strongest(self, force: Force, size: int) -> Force:
        return self.force(self.weakest_first(force)[max(0, len(force) - size) :])

    def hits_on(self, symbol: str, in_fort: bool = False) -> int:
        """The lowest die with which a unit hits. `in_fort` is for one that defends a fort."""
        usual = self.units[symbol].hits_on
        return max(1, usual - 1) if in_fort else usual

    def hits(self, force: Force, dice: tuple[int, ...], in_fort: bool = False) -> int:
        return sum(die >= self.hits_on(symbol, in_fort) for symbol, die in zip(force, dice, strict=True))


@lru_cache(maxsize=1 << 14)
def _sorted(symbols: str, order: str) -> Force:
    return "".join(sorted(symbols, key=order.index))


@lru_cache(maxsize=1 << 14)
def without(force: Force, part: str) -> Force:
    for symbol in part:
        force = force.replace(symbol, "", 1)
    return force


@lru_cache(maxsize=1 << 14)
def detachments(force: Force, most: int) -> tuple[Force, ...]:
    """Every different part of a force with from 1 to `most` units, the smallest first."""
    runs = [
        [symbol * size for size in range(min(most, force.count(symbol)), -1, -1)] for symbol in dict.fromkeys(force)
    ]
    parts = ("".join(choice) for choice in product(*runs))
    return tuple(sorted((part for part in parts if 0 < len(part) <= most), key=len))


class WarPhase(Enum):
    PLACE = auto()
    TURN = auto()
    DECLARE = auto()
    DICE = auto()
    LOSE = auto()
    ABANDON = auto()
    LEVY = auto()
    OVER = auto()


class Battle(NamedTuple):
    """The attack under way. The defenders are the units in `field`, which is still theirs."""

    field: int
    attackers: Force
    attackers_hit: int = 0
    defenders_hit: int = 0
    """Casualties that each side has yet to pick."""


class Prize(NamedTuple):
    """A territory just won, while its victor abandons another or levies."""

    field: int
    earns_levy: bool


class War(NamedTuple):
    phase: WarPhase
    to_move: int | None
    turn: int
    owners: tuple[int | None, ...]
    units: tuple[Force, ...]
    reserves: tuple[Force, ...]
    ever_held: frozenset[tuple[int, int]] = frozenset()
    """Each (seat, territory) that has ever been held. To take such a territory again leaves a round quiet."""
    holding: frozenset[int] = frozenset()
    """The seats that played `hold`, and so place no more."""
    round: int = 0
    """0 while the armies are placed."""
    last_lively_round: int = 0
    """The last round that was not quiet."""
    attacked: bool = False
    reinforced: bool = False
    battle: Battle | None = None
    prize: Prize | None = None
    result: Result | None = None
    mustered: bool = False
    banked: tuple[int, ...] = ()
    """What each seat has harvested so far."""

    def territories(self, seat: int) -> list[int]:
        return [place for place, owner in enumerate(self.owners) if owner == seat]

    def on_board(self, seat: int) -> str:
        """All of a seat's units that are not in reserve, in no order."""
        marching = self.battle.attackers if self.battle and seat == self.turn else ""
        return marching + "".join(self.units[place] for place in self.territories(seat))

    def sides(self) -> tuple[Battle, int]:
        """The battle under way, and the defender's seat."""
        assert self.battle is not None
        defender = self.owners[self.battle.field]
        assert defender is not None
        return self.battle, defender

    def standing(self) -> set[int | None]:
        """The seats with units in a territory."""
        return set(compress(self.owners, self.units))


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
