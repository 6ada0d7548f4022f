"""A position in a war."""

from enum import Enum, auto
from itertools import compress
from typing import NamedTuple

from poultry_tui.core.game import Result
from poultry_tui.games.bangar.army import Force
from poultry_tui.games.tuples import maker
from poultry_tui.games.tuples import put as put


class Phase(Enum):
    PLACE = auto()
    TURN = auto()
    DECLARE = auto()
    DICE = auto()
    LOSE = auto()
    ABANDON = auto()
    LEVY = auto()
    OVER = auto()

    __hash__ = object.__hash__  # Enum's own is written in Python, and phases are keys on every move


# Before Python 3.12, looking a member up on its class costs as much as three calls.
PLACE, TURN, DECLARE, DICE, LOSE, ABANDON, LEVY, OVER = Phase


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
    phase: Phase
    to_move: int | None
    turn: int
    owners: tuple[int | None, ...]
    units: tuple[Force, ...]
    reserves: tuple[Force, ...]
    ever_held: frozenset[tuple[int, int]] = frozenset()
    """Pairs of seat and territory."""
    holding: frozenset[int] = frozenset()
    """The seats that place no more."""
    round: int = 0
    """0 while the armies are placed."""
    last_lively_round: int = 0
    attacked: bool = False
    reinforced: bool = False
    battle: Battle | None = None
    prize: Prize | None = None
    result: Result | None = None

    def but(self, **changes: object) -> "War":
        """As `_replace`, in half the time."""
        fields: list[object] = list(self)
        for name in changes:
            fields[_FIELDS[name]] = changes[name]
        return _war(fields)

    def at_turn(self, seat: int, round_: int) -> "War":
        """The same land and armies, with a turn about to begin."""
        _, _, _, owners, units, reserves, ever_held, holding, _, lively, _, _, _, _, _ = self
        armies = owners, units, reserves, ever_held, holding
        return _war((TURN, seat, seat, *armies, round_, lively, False, False, None, None, None))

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


_FIELDS = {name: index for index, name in enumerate(War._fields)}
_war = maker(War)
