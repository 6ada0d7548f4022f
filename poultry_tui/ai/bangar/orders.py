"""The few moves worth searching, out of the hundreds that are legal."""

from heapq import nlargest
from typing import NamedTuple

from poultry_tui.ai.bangar.features import POINT, Surveyor
from poultry_tui.ai.bangar.position import Position
from poultry_tui.games.bangar import placing
from poultry_tui.games.bangar.army import Force
from poultry_tui.games.bangar.state import War


class March(NamedTuple):
    source: int
    target: int
    force: Force


class Orders:
    def __init__(self, surveyor: Surveyor) -> None:
        self.surveyor = surveyor
        self.sandbox = surveyor.sandbox

    def _parties(self, garrison: Force, most: int) -> list[Force]:
        """As many as may go, all but one of those, and a lone scout."""
        strongest, most = self.sandbox.strongest, min(most, len(garrison))
        if len(garrison) == 1:
            return [garrison]
        scout = self.sandbox.without(garrison, strongest(garrison, len(garrison) - 1))
        return list(dict.fromkeys((strongest(garrison, most), strongest(garrison, max(1, most - 1)), scout)))

    def _promise(self, position: Position, garrison: Force, target: int) -> float:
        if defenders := position.units[target]:
            return self.surveyor.raid(garrison, defenders, target)
        return POINT * self.sandbox.values[target] * (1 if position.owners[target] is None else 2)

    def attacks(self, position: Position, most: int, varied: bool) -> list[March]:
        """Up to `most` battles and as many captures without dice: which matters more is the search's to say."""
        owners, units, sandbox = position.owners, position.units, self.sandbox
        battles: list[tuple[float, float, int, int]] = []
        grabs: list[tuple[float, float, int, int]] = []
        for source, garrison in enumerate(units):
            if garrison and owners[source] == position.turn:
                for target in sandbox.neighbours[source]:
                    if owners[target] != position.turn:
                        promise = self._promise(position, garrison, target)
                        (battles if units[target] else grabs).append((promise, -sandbox.values[source], source, target))
        marches = []
        for _, _, source, target in (*nlargest(most, battles), *nlargest(most, grabs)):
            parties = self._parties(units[source], sandbox.values[target])
            tried = 1 if not varied else 2 if units[target] else 3
            marches += [March(source, target, force) for force in parties[:tried]]
        return marches

    def reinforcements(self, position: Position, most: int) -> list[March]:
        """If there are too many, those that move the most strength into the largest stacks."""
        owners, units, sandbox = position.owners, position.units, self.sandbox
        marches = [
            March(source, target, force)
            for source, garrison in enumerate(units)
            if garrison and owners[source] == position.turn
            for target in sandbox.neighbours[source]
            if owners[target] == position.turn and (room := sandbox.values[target] - len(units[target]))
            for force in self._parties(garrison, room)
        ]
        if len(marches) <= most:
            return marches
        return nlargest(most, marches, key=lambda march: sandbox.strength(march.force + units[march.target]))

    def musters(self, position: Position, most: int) -> list[tuple[March, March]]:
        """Reinforcements, each with the attack that it makes possible or stronger."""
        owners, units, sandbox = position.owners, position.units, self.sandbox
        found = []
        for source, garrison in enumerate(units):
            if not garrison or owners[source] != position.turn:
                continue
            for camp in sandbox.neighbours[source]:
                if owners[camp] != position.turn or not (room := sandbox.values[camp] - len(units[camp])):
                    continue
                joining = sandbox.strongest(garrison, room)
                host = sandbox.sorted(units[camp] + joining)
                for target in sandbox.neighbours[camp]:
                    if owners[target] != position.turn and (units[target] or not units[camp]):
                        force = sandbox.strongest(host, sandbox.values[target])
                        if force != sandbox.strongest(units[camp], sandbox.values[target]):
                            found.append((self._promise(position, host, target), source, camp, joining, target, force))
        return [
            (March(source, camp, joining), March(camp, target, force))
            for _, source, camp, joining, target, force in nlargest(most, found)
        ]

    def placements(self, war: War, most: int) -> list[str]:
        """On the `most` richest sites, friends nearby breaking ties: one unit of each kind, and a few stacks."""
        sandbox, board, reserve = self.sandbox, self.sandbox.board, war.reserves[war.turn]

        def appeal(site: int) -> tuple[int, int]:
            return sandbox.values[site], sum(war.owners[other] == war.turn for other in sandbox.neighbours[site])

        moves = []
        for site in nlargest(most, placing.sites(board, war, war.turn), key=appeal):
            stacks = (sandbox.strongest(reserve, size) for size in range(2, board.room(war, site) + 1))
            moves += [f"place {board.land[site].id} {force}" for force in dict.fromkeys((*reserve, *stacks))]
        return moves
