"""What stays the same through a war: the map, the sides and the rules. Also the checks that many moves share."""

from itertools import pairwise
from typing import NamedTuple

from poultry_tui.content.formats import WATER
from poultry_tui.core.errors import IllegalMoveError
from poultry_tui.core.game import put
from poultry_tui.core.scenario import Data
from poultry_tui.core.words import count, listed, quoted
from poultry_tui.games.bangar.rules.state import Army, Force, War, without

TERRAINS = ("grass", "fields", "woods", "hills", "marsh", "sand")


class Territory(NamedTuple):
    id: str
    name: str
    value: int
    levies: dict[str, int]
    """The most of each kind of unit that a victor may call up, by the unit's symbol."""
    closed: bool
    neighbours: tuple[int, ...]
    """The adjacent territories that are in play, as indexes into `Board.land`."""
    fort: bool = False
    terrain: str = ""
    """One of TERRAINS, or empty. It changes only how the territory is drawn."""


class Region(NamedTuple):
    name: str
    territories: tuple[int, ...]
    """Those in play, of which there is at least one."""
    bonus: int


class Goal(NamedTuple):
    """A side wins by meeting any one of these."""

    take: tuple[int, ...] = ()
    """The territories that must all have its marker when it ends a turn."""
    points: int | None = None
    outlast: bool = False


class Side(NamedTuple):
    """What a seat starts with and plays for. Outside a set piece, seats differ only in their head starts."""

    name: str
    """Empty outside a set piece."""
    army: Force
    """All of its units, those that start on the board included."""
    holds: dict[int, Force]
    goal: Goal
    head_start: int


def rows_of(scenario: Data) -> list[str]:
    """The map as a rectangle, with one character for water."""
    rows = str(scenario["map"]).splitlines()
    width = max(map(len, rows), default=0)
    return [row.replace(" ", WATER).ljust(width, WATER) for row in rows]


def borders_of(scenario: Data) -> dict[str, set[str]]:
    """For each id on the map, those that share an edge with no wall on it, or a link."""
    rows = rows_of(scenario)
    borders: dict[str, set[str]] = {cell: set() for row in rows for cell in row if cell != WATER}
    lines = [*rows, *zip(*rows, strict=True)]
    pairs = {pair for line in lines for pair in pairwise(line)}
    for one, other in [*pairs, *scenario.get("links", [])]:
        if one != other and one in borders and other in borders:
            borders[one].add(other)
            borders[other].add(one)
    for one, other in scenario.get("walls", []):
        if one in borders and other in borders:
            borders[one].discard(other)
            borders[other].discard(one)
    return borders


def closed_for(scenario: Data, players: int) -> set[str]:
    return set(scenario.get("closed", {}).get(str(players), []))


def land_of(scenario: Data, players: int) -> tuple[Territory, ...]:
    borders, closed = borders_of(scenario), closed_for(scenario, players)
    index = {id_: place for place, id_ in enumerate(scenario["territories"])}
    return tuple(
        Territory(
            id_,
            entry.get("name", id_),
            entry["value"],
            {scenario["units"][kind]["symbol"]: number for kind, number in entry["levies"].items()},
            id_ in closed,
            () if id_ in closed else tuple(sorted(index[other] for other in borders[id_] - closed)),
            entry.get("fort", False),
            entry.get("terrain", ""),
        )
        for id_, entry in scenario["territories"].items()
    )


def regions_of(scenario: Data, land: tuple[Territory, ...]) -> tuple[Region, ...]:
    """A region whose territories are all closed is left out."""
    index = {territory.id: place for place, territory in enumerate(land) if not territory.closed}
    regions = (
        Region(name, tuple(dict.fromkeys(index[id_] for id_ in entry["territories"] if id_ in index)), entry["bonus"])
        for name, entry in scenario.get("regions", {}).items()
    )
    return tuple(region for region in regions if region.territories)


def sides_of(scenario: Data, players: int, army: Army, index: dict[str, int]) -> tuple[Side, ...]:
    head_starts = scenario.get("head_start", {}).get(str(players), [0] * players)
    entries: list[Data] = scenario.get("sides") or [{}] * players
    sides = []
    for entry, head_start in zip(entries, head_starts, strict=True):
        written = entry.get("goal", {})
        take = tuple(dict.fromkeys(index[id_] for id_ in written.get("take", ())))
        goal = Goal(take, written.get("points"), written.get("outlast", False))
        holds = {index[id_]: army.force(force) for id_, force in entry.get("holds", {}).items()}
        sides.append(Side(entry.get("name", ""), army.with_counts(entry.get("army", {})), holds, goal, head_start))
    return tuple(sides)


class Board:
    def __init__(self, scenario: Data, players: int) -> None:
        rules = scenario["rules"]
        self.players = players
        self.army = Army(scenario)
        self.land = land_of(scenario, players)
        self.values = [territory.value for territory in self.land]
        self.index = {territory.id: place for place, territory in enumerate(self.land)}
        self.regions = regions_of(scenario, self.land)
        self.sides = sides_of(scenario, players, self.army, self.index)
        self.has_goals = any(any(side.goal) for side in self.sides)
        self.hold_reserve: bool = rules["hold_reserve"]
        self.levy_on_any_capture: bool = rules["levy_on_any_capture"]
        self.quiet_rounds: int = rules["quiet_rounds"]
        self.max_rounds: int = rules["max_rounds"]
        self.harvest: bool = rules["harvest"]
        self.season_rounds: int = rules["season_rounds"] if self.harvest else 0
        self.first_clash: bool = rules["first_clash"]
        self.muster: bool = rules["muster"]
        self.last_places_first: bool = rules["last_places_first"]

    def room(self, war: War, place: int) -> int:
        return self.values[place] - len(war.units[place])

    def free_markers(self, war: War, seat: int) -> int:
        return self.army.markers - war.owners.count(seat)

    def levies(self, place: int, garrison: int, reserve: Force) -> tuple[Force, ...]:
        """What a victor who has `garrison` units in the territory may call up from that reserve."""
        most, room = self.land[place].levies, self.land[place].value - garrison
        return tuple(
            symbol * number
            for symbol in self.army.units
            for number in range(1, 1 + min(most.get(symbol, 0), reserve.count(symbol), room))
        )

    def season(self, round_: int) -> int:
        """How many times over a harvest in that round is banked."""
        return 1 + max(0, round_ - 1) // self.season_rounds if self.season_rounds else 1

    def counts_for(self, war: War, place: int) -> int | None:
        """The seat for which a territory scores: its owner, who in a harvest must also have a unit there."""
        return war.owners[place] if war.units[place] or not self.harvest else None

    def region_holder(self, war: War, region: Region) -> int | None:
        holders = {self.counts_for(war, place) for place in region.territories}
        return holders.pop() if len(holders) == 1 else None

    def land_points(self, war: War) -> list[int]:
        """For each seat, the values of the territories that count for it and the bonuses of its regions."""
        points, harvest = [0] * self.players, self.harvest
        for owner, value, force in zip(war.owners, self.values, war.units, strict=True):
            if owner is not None and (force or not harvest):
                points[owner] += value
        for region in self.regions:
            if (holder := self.region_holder(war, region)) is not None:
                points[holder] += region.bonus
        return points

    def scores(self, war: War) -> tuple[int, ...]:
        """The points that would decide the war now."""
        points = war.banked if self.harvest else self.land_points(war)
        return tuple([side.head_start + earned for side, earned in zip(self.sides, points, strict=True)])

    def added(self, forces: tuple[Force, ...], index: int, force: Force) -> tuple[Force, ...]:
        """A copy of `War.units` or `War.reserves`, with `force` added to the one at `index`."""
        return put(forces, index, self.army.force(forces[index] + force))

    def call_up(self, war: War, seat: int, place: int, force: Force) -> War:
        """Move units from a reserve to a territory."""
        reserves = put(war.reserves, seat, without(war.reserves[seat], force))
        return war._replace(units=self.added(war.units, place, force), reserves=reserves)

    def named(self, id_: str) -> int:
        """The territory that a move names, if it is in play."""
        if id_ not in self.index:
            raise IllegalMoveError(f"There is no territory {quoted(id_)}.")
        if (territory := self.land[self.index[id_]]).closed:
            raise IllegalMoveError(f"{territory.name} is closed with {self.players} players.")
        return self.index[id_]

    def owned(self, war: War, id_: str) -> int:
        """The territory that a move names, if it is the mover's."""
        place = self.named(id_)
        if war.owners[place] != war.to_move:
            raise IllegalMoveError(f"{self.land[place].name} is not yours.")
        return place

    def drawn_from(self, force: Force, symbols: str, holder: str) -> Force:
        """The units that a move names, if `force` has them all."""
        if symbols in force:
            return symbols
        for symbol in symbols:
            if symbol not in self.army.units:
                known = listed((f"`{unit.symbol}` for {unit.name}" for unit in self.army.units.values()), "or")
                raise IllegalMoveError(f"There is no unit {quoted(symbol)}: write {known}.")
            if symbols.count(symbol) > force.count(symbol):
                have = f"only `{force}`" if force else "no units"
                raise IllegalMoveError(f"{holder} has {have}, not {quoted(symbols)}.")
        return self.army.force(symbols)

    def need_room(self, war: War, place: int, force: Force) -> None:
        if len(force) > (room := self.room(war, place)):
            name = self.land[place].name
            raise IllegalMoveError(f"{name} has room for only {count(room, 'unit')}." if room else f"{name} is full.")

    def need_border(self, place: int, other: int) -> None:
        if other not in self.land[place].neighbours:
            raise IllegalMoveError(f"{self.land[other].name} is not next to {self.land[place].name}.")
