"""What else the linear model sees with three or more players: how open each seat lies to all its rivals at once.

In a duel only the worst threat matters, since there is one attack to fear. In a crowd every rival has one.
"""

from functools import lru_cache
from math import sqrt

from poultry_tui.ai.bangar.features import FeatureReader
from poultry_tui.games.bangar.army import Force
from poultry_tui.games.bangar.state import War

EXPOSURE = ("trapped", "pressed", "all threats", "looming", "border", "reach", "stacks", "lands", "lateness")


class ExposureReader:
    def __init__(self, reader: FeatureReader) -> None:
        self.reader, self.sandbox = reader, reader.sandbox
        self.beside = [circles[0] for circles in reader.circles]
        self.joined = lru_cache(maxsize=1 << 14)(self._joined)
        self.worth = lru_cache(maxsize=1 << 12)(self._worth)

    def _joined(self, garrison: Force, friends: Force, value: int) -> Force:
        """A garrison, with as many of its friends as there is room for."""
        return self.sandbox.sorted(garrison + self.sandbox.strongest(friends, value - len(garrison)))

    def _worth(self, territories: int) -> int:
        """The total value of a set of territories, given as one bit for each."""
        return sum(value for place, value in enumerate(self.sandbox.values) if territories >> place & 1)

    def survey(self, war: War) -> list[tuple[float, ...]]:
        """A row of EXPOSURE for each seat."""
        owners, units, reserves = war.owners, war.units, war.reserves
        sandbox, raid, players = self.sandbox, self.reader.raid, len(reserves)
        values, neighbours = sandbox.values, sandbox.neighbours

        might = 0.0 if war.round else sum(map(sandbox.strength, reserves))
        around, reach = [0] * players, [0] * players
        stacks: list[list[int]] = [[] for _ in reserves]
        # For each territory, the forces that it could hold after one reinforcement.
        hosts: dict[int, list[Force]] = {}
        for place, owner in enumerate(owners):
            if owner is not None:
                around[owner] |= self.beside[place]
                if force := units[place]:
                    might += sandbox.strength(force)
                    reach[owner] |= self.beside[place]
                    stacks[owner].append(place)
                    for camp in neighbours[place]:
                        if owners[camp] == owner and len(units[camp]) < values[camp]:
                            hosts.setdefault(camp, []).append(self.joined(units[camp], force, values[camp]))

        point, unit = 1 / self.reader.usual_value, 1 / sqrt(1 + 2 * might / players)
        rows: list[tuple[float, ...]] = []
        for seat in range(players):
            trapped = pressed = threats = looming = 0.0
            for place in stacks[seat]:
                force, now, soon, refuge = units[place], 0.0, 0.0, False
                for other in neighbours[place]:
                    if owners[other] == seat:
                        refuge = refuge or len(units[other]) + len(force) <= values[other]
                        continue
                    if units[other] and (gain := raid(units[other], force, place)) > 0:
                        threats += gain
                        if gain > now:
                            now = gain
                    for host in hosts.get(other, ()):
                        if (gain := raid(host, force, place)) > soon:
                            soon = gain
                if refuge:
                    pressed += now
                else:
                    trapped += now
                if soon > now:
                    looming += soon - now
            lands = owners.count(seat)
            rows.append(
                (
                    trapped * unit / 2,
                    pressed * unit / 2,
                    threats * unit / 3,
                    looming * unit / 2,
                    (around[seat].bit_count() - lands) / 4,
                    self.worth(reach[seat]) * point / 6,
                    len(stacks[seat]) / 3,
                    lands / 4,
                    seat / (players - 1),
                )
            )
        return rows
