"""A position in a war."""

from enum import Enum, auto
from itertools import compress
from typing import NamedTuple

from poultry_tui.core.game import Result
from poultry_tui.games.bangar.army import Force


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
    """Each seat and territory that it has held. Taking one of these again leaves a round quiet."""
    holding: frozenset[int] = frozenset()
    """The seats that place no more."""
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
