"""What stays the same through a war, and the small steps that every phase is made of."""

from poultry_tui.core.errors import IllegalMoveError
from poultry_tui.core.scenario import Data
from poultry_tui.core.words import count, listed, quoted
from poultry_tui.games.bangar.army import Army, Force, without
from poultry_tui.games.bangar.land import Region, land_of, regions_of
from poultry_tui.games.bangar.sides import sides_of
from poultry_tui.games.bangar.state import War
from poultry_tui.games.tuples import put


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
        offered, room = self.land[place].levies, self.land[place].value - garrison
        return tuple(
            symbol * number
            for symbol in self.army.units
            for number in range(1, 1 + min(offered.get(symbol, 0), reserve.count(symbol), room))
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
        """The territories' units, or the reserves, with more in one of them."""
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
