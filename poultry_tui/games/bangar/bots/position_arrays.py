"""Many positions of one war as arrays, so that numpy can read them all at once, and the threats in them.

An array runs over territories or seats first, and over positions last.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from struct import pack
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from poultry_tui.games.bangar.rules.board import Board
from poultry_tui.games.bangar.rules.state import Force, War

Array = NDArray[np.float32]
Features = dict[str, NDArray[Any] | float]
"""The network's inputs, by name."""
NOBODY = -1
FADE = 0.6
"""How much of a territory's nearness is left after each step."""


def floats(values: object) -> Array:
    return np.asarray(values, dtype=np.float32)


class LandArrays:
    """The `Board` as arrays: what stays the same through a war."""

    def __init__(self, board: Board) -> None:
        self.board, land, size = board, board.land, len(board.land)
        self.open = floats([[not territory.closed] for territory in land])
        self.values = floats(board.values)[:, None] * self.open
        self.usual_value = float(self.values.sum() / self.open.sum())
        self.forts = floats([[territory.fort] for territory in land])
        self.borders = floats([[other in territory.neighbours for other in range(size)] for territory in land])
        # Every territory is given as many neighbours as the one with most, and `real` marks those that it has.
        slots = range(max(1, *(len(territory.neighbours) for territory in land)))
        self.beside = np.array([[(*t.neighbours[slot:], 0)[0] for t in land] for slot in slots])
        self.real = np.array([[[slot < len(t.neighbours)] for t in land] for slot in slots])
        self.nearness = np.eye(size, dtype=np.float32)
        for _ in range(size):
            self.nearness = np.maximum(self.nearness, FADE * (self.nearness[self.beside] * self.real).max(axis=0))

        self.regions = floats([[p in r.territories for p in range(size)] for r in board.regions]).reshape(-1, size)
        self.bonuses = floats([region.bonus for region in board.regions])
        self.goals = floats([[[place in side.goal.take] for place in range(size)] for side in board.sides])
        aims = {symbol: (7 - unit.hits_on) / 6 for symbol, unit in board.army.units.items()}
        self.levies = floats([[max((aims[s] * n for s, n in t.levies.items()), default=0)] for t in land])
        self.recruits = floats([[max((aims[s] for s, n in t.levies.items() if n), default=0)] for t in land])
        self.harvests = np.cumsum(floats([board.season(round_) for round_ in range(board.max_rounds + 2)]))
        """The seasons of all the rounds up to each one, added up."""
        self.packed_force = lru_cache(maxsize=1 << 12)(self._packed_force)

    def _packed_force(self, force: Force) -> bytes:
        aims = (sum(7 - self.board.army.hits_on(symbol, fort) for symbol in force) / 6 for fort in (False, True))
        return pack("3f", len(force), *aims)

    def forces(self, forces: list[tuple[Force, ...]]) -> Array:
        """For each force: its units, the hits that it expects from a throw, and the same in a fort."""
        packed = b"".join(map(self.packed_force, chain.from_iterable(forces)))
        return np.frombuffer(packed, np.float32).reshape(len(forces), -1, 3).T.copy()


@lru_cache(maxsize=1 << 10)
def _packed_owners(owners: tuple[int | None, ...]) -> bytes:
    return pack(f"{len(owners)}b", *[NOBODY if owner is None else owner for owner in owners])


class PositionArrays:
    def __init__(self, land: LandArrays, wars: Sequence[War]) -> None:
        board = land.board
        self.land, self.seats = land, np.arange(board.players)[:, None]
        owners = np.frombuffer(b"".join([_packed_owners(war.owners) for war in wars]), np.int8)
        self.owners = owners.reshape(len(wars), -1).T.copy()
        self.held = floats(self.owners == self.seats[:, None])
        """By seat, territory and position."""
        self.heads, self.aim, fort_aim = land.forces([war.units for war in wars])
        self.defence = self.aim + land.forts * (fort_aim - self.aim)
        self.reserve_heads, self.reserve_aim, _ = land.forces([war.reserves for war in wars])
        counts = np.array([(war.turn, war.round, war.last_lively_round, war.mustered, *war.banked) for war in wars]).T
        self.turn, self.round, self.last_lively_round, self.mustered = counts[:4]
        self.banked = floats(counts[4:])

        self.guarded = floats(self.heads > 0)
        self.strength = self.heads / 4 + self.aim
        counted = self.held * self.guarded if board.harvest else self.held
        self.region_shares = (land.regions @ counted) / land.regions.sum(axis=1)[:, None]
        """By seat, region and position: the part of the region that counts for the seat."""
        self.income = (counted * land.values).sum(axis=1) + land.bonuses @ floats(self.region_shares == 1)

    def by_seat(self, figures: Array) -> Array:
        """A figure for each territory, added up for each owner."""
        return floats(np.einsum("stp,tp->sp", self.held, figures))

    def by_owner(self, figures: Array) -> Array:
        """From an array by seat and territory, each territory's entry for the seat that owns it."""
        return floats((self.held * figures).sum(axis=0))


class Threats(NamedTuple):
    """Who could attack whom, with odds estimated by `power`. Each is a number for every territory and position."""

    worst: Array
    """The chance that it falls to the strongest attack that could be made on it at once."""
    total: Array
    looming: Array
    """`worst`, if the attacker may first muster and reinforce."""
    imminent: Array
    """`looming`, from the seat to move alone."""
    raid: Array
    """The chance of its own best attack on a garrison."""
    prize: Array
    """The most value that an attack from it can expect to take."""
    grab: Array
    """The most value that it can take without a battle."""
    refuge: Array
    """Whether its garrison has anywhere to retreat to."""
    help: Array
    """The expected hits per throw that one reinforcement could add to it."""
    goal: Array
    """Its best chance of taking a territory that its owner's goal lacks."""


def power(heads: Array, aim: Array, most: Array) -> Array:
    """A force's weight in a battle to the end: the odds of two forces are close to the ratio of their weights."""
    sent = np.minimum(heads, most)
    square = sent * aim * sent / np.maximum(heads, 1)
    return floats(square * np.sqrt(square))


def threats_in(arrays: PositionArrays) -> Threats:
    land, owners, heads, aim = arrays.land, arrays.owners, arrays.heads, arrays.aim
    beside, values = land.beside, land.values
    friend = floats((owners[beside] == owners) & land.real & (owners != NOBODY))
    foe = land.real - friend
    room, next_heads, next_aim = values - heads, heads[beside], aim[beside]

    joining = np.minimum(next_heads, room) * friend
    help_ = (joining * next_aim / np.maximum(next_heads, 1)).max(axis=0)
    host_heads, host_aim = heads + joining.max(axis=0), aim + help_
    if land.board.muster:
        ready = floats((arrays.reserve_heads > 0) & ~((arrays.seats == arrays.turn) & (arrays.mustered > 0)))
        recruit = arrays.by_owner(ready[:, None]) * (host_heads < values) * (land.recruits > 0)
        host_heads = host_heads + recruit
        host_aim += recruit * arrays.by_owner((arrays.reserve_aim / np.maximum(arrays.reserve_heads, 1))[:, None])

    defence = power(heads, arrays.defence, values) + 1e-6
    now = power(next_heads, next_aim, values) * foe
    now /= now + defence
    soon = power(host_heads[beside], host_aim[beside], values) * foe
    soon /= soon + defence
    ours = power(host_heads, host_aim, values[beside]) * foe
    ours /= ours + defence[beside]
    raids = ours * arrays.guarded[beside]
    goal = np.zeros_like(heads)
    for seat, side in enumerate(land.board.sides):
        if side.goal.take:
            goal += arrays.held[seat] * (ours * land.goals[seat][beside]).max(axis=0)
    return Threats(
        now.max(axis=0),
        now.sum(axis=0),
        soon.max(axis=0),
        (soon * (owners == arrays.turn)[beside]).max(axis=0),
        raids.max(axis=0),
        (raids * values[beside]).max(axis=0) / land.usual_value,
        ((ours - raids) * values[beside]).max(axis=0) / land.usual_value,
        (friend * (room[beside] >= heads)).max(axis=0) * arrays.guarded,
        help_,
        goal,
    )
