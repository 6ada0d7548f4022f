"""The kinds of unit, and arithmetic on forces."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import product
from typing import NamedTuple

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
        """A whole army that has those numbers of some kinds, by name. Double armies double them too."""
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
