"""A war cut down to what the search needs, and the rules' steps on it without their checks or events."""

from functools import lru_cache
from typing import NamedTuple

from poultry_tui.games.bangar.army import Force, without
from poultry_tui.games.bangar.board import Board
from poultry_tui.games.bangar.state import War, put

Shares = tuple[float, ...]
"""Each seat's share of the win."""


class Position(NamedTuple):
    owners: tuple[int | None, ...]
    units: tuple[Force, ...]
    """Without any attackers who are on their way."""
    reserves: tuple[Force, ...]
    turn: int
    round: int
    lively: int
    """The last round that was not quiet."""
    held: frozenset[tuple[int, int]]
    """As at the start of the search, which never sees one seat take a territory twice."""


def position_of(war: War) -> Position:
    return Position(war.owners, war.units, war.reserves, war.turn, war.round, war.last_lively_round, war.ever_held)


def shared(winners: tuple[int, ...], players: int) -> Shares:
    return tuple((seat in winners) / len(winners) for seat in range(players))


class Sandbox:
    """Plays moves out, taking the obvious levy and abandon."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.values = [territory.value for territory in board.land]
        self.neighbours = [territory.neighbours for territory in board.land]
        remembered = lru_cache(maxsize=1 << 14)
        self.sorted = remembered(board.army.force)
        self.strongest = remembered(board.army.strongest)
        self.without = remembered(without)
        self.strength = remembered(self._strength)
        self.levy = remembered(self._levy)

    def _strength(self, force: Force) -> float:
        """A unit is worth something as a body to take a hit, and more for its own aim."""
        return sum(0.5 + (7 - self.board.army.units[symbol].hits_on) / 2 for symbol in force)

    def _levy(self, field: int, garrison: int, reserve: Force) -> Force:
        room, offered = self.values[field] - garrison, self.board.land[field].levies
        levies = (symbol * min(number, room, reserve.count(symbol)) for symbol, number in offered.items())
        return max(levies, key=self.strength, default="")

    def departed(self, position: Position, source: int, force: Force) -> Position:
        owners, units = position.owners, position.units
        return Position(owners, put(units, source, self.without(units[source], force)), *position[2:])

    def arrived(self, position: Position, target: int, force: Force) -> Position:
        units = position.units
        return Position(position.owners, put(units, target, self.sorted(units[target] + force)), *position[2:])

    def captured(self, position: Position, field: int, force: Force, earns_levy: bool) -> Position:
        owners, units, reserves, seat, round_, lively, held = position
        owners, units = put(owners, field, seat), put(units, field, force)
        if owners.count(seat) > self.board.army.markers:
            _, spare = min(
                (self.values[place] + 3 * self.strength(units[place]), place)
                for place, owner in enumerate(owners)
                if owner == seat and place != field
            )
            reserves = put(reserves, seat, self.sorted(reserves[seat] + units[spare]))
            owners, units = put(owners, spare, None), put(units, spare, "")
        position = Position(owners, units, reserves, seat, round_, lively if (seat, field) in held else round_, held)
        return self._levied(position, seat, field) if earns_levy else position

    def _levied(self, position: Position, seat: int, field: int) -> Position:
        units, reserves = position.units, position.reserves
        if not (levy := self.levy(field, len(units[field]), reserves[seat])):
            return position
        units = put(units, field, self.sorted(units[field] + levy))
        return Position(position.owners, units, put(reserves, seat, self.without(reserves[seat], levy)), *position[3:])

    def bloodied(self, position: Position, field: int, fallen: Force, defenders: Force) -> Position:
        """After those attackers have fallen, and only those defenders are left."""
        owners, units, reserves, seat, round_, _, held = position
        defender = owners[field]
        assert defender is not None
        homes = list(reserves)
        homes[seat] = self.sorted(homes[seat] + fallen)
        homes[defender] = self.sorted(homes[defender] + self.without(units[field], defenders))
        return Position(owners, put(units, field, defenders), tuple(homes), seat, round_, round_, held)

    def settled(self, position: Position, field: int, attackers: Force) -> Position:
        """After a battle that has left at most one side standing."""
        if attackers:
            return self.captured(position, field, attackers, True)
        defender = position.owners[field]
        return self._levied(position, defender, field) if position.units[field] and defender is not None else position

    def refuges(self, position: Position, field: int, seat: int | None, force: Force) -> list[int]:
        return [
            place
            for place in self.neighbours[field]
            if position.owners[place] == seat and len(position.units[place]) + len(force) <= self.values[place]
        ]

    def yielded(self, position: Position, field: int, attackers: Force, refuge: int) -> Position:
        """After the defender's retreat."""
        position = self.arrived(position, refuge, position.units[field])
        return self.captured(position, field, attackers, self.board.levy_on_any_capture)

    def handed_on(self, position: Position) -> Position | Shares:
        """The start of the next turn, or the result."""
        owners, units, reserves, turn, round_, lively, held = position
        board = self.board
        standing = sorted({owner for owner, force in zip(owners, units, strict=True) if force and owner is not None})
        if len(standing) < 2:
            return shared(tuple(standing), board.players) if standing else self._scored(position)
        for seat in standing:
            if seat > turn:
                return Position(owners, units, reserves, seat, round_, lively, held)
        if round_ - lively >= board.quiet_rounds or round_ >= board.max_rounds:
            return self._scored(position)
        return Position(owners, units, reserves, standing[0], round_ + 1, lively, held)

    def _scored(self, position: Position) -> Shares:
        ranks = [[0, 0] for _ in position.reserves]
        for owner, force, value in zip(position.owners, position.units, self.values, strict=True):
            if owner is not None:
                ranks[owner][0] += value
                ranks[owner][1] += self.board.army.worth(force)
        return shared(tuple(seat for seat, rank in enumerate(ranks) if rank == max(ranks)), len(ranks))
