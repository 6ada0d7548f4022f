"""The few moves worth searching, out of the hundreds that are legal."""

from heapq import nlargest

from poultry_tui.ai.bangar.features import POINT, FeatureReader
from poultry_tui.ai.bangar.position import March
from poultry_tui.games.bangar import placing, turn
from poultry_tui.games.bangar.army import Force, without
from poultry_tui.games.bangar.state import War


class Shortlist:
    def __init__(self, reader: FeatureReader) -> None:
        self.reader = reader
        self.sandbox = reader.sandbox

    def _parties(self, garrison: Force, most: int) -> list[Force]:
        """The forces worth sending: as many as may go, all but one of those, and a lone scout."""
        strongest, most = self.sandbox.strongest, min(most, len(garrison))
        if len(garrison) == 1:
            return [garrison]
        scout = without(garrison, strongest(garrison, len(garrison) - 1))
        return list(dict.fromkeys((strongest(garrison, most), strongest(garrison, max(1, most - 1)), scout)))

    def _promise(self, war: War, garrison: Force, target: int) -> float:
        """A quick figure for what the garrison would gain by attacking the target."""
        if defenders := war.units[target]:
            return self.reader.raid(garrison, defenders, target)
        return POINT * self.sandbox.values[target] * (1 if war.owners[target] is None else 2)

    def attacks(self, war: War, most: int, varied: bool) -> list[March]:
        """The `most` best battles, and as many captures without dice. `varied` also tries smaller forces."""
        units, sandbox = war.units, self.sandbox
        battles: list[tuple[float, int, int, int, int]] = []
        grabs: list[tuple[float, int, int, int, int]] = []
        for verb, source, target, limit in turn.routes(sandbox.board, war):
            if verb == "attack":
                promise = self._promise(war, units[source], target)
                (battles if units[target] else grabs).append((promise, -sandbox.values[source], source, target, limit))
        marches = []
        for _, _, source, target, limit in (*nlargest(most, battles), *nlargest(most, grabs)):
            parties = self._parties(units[source], limit)
            tried = 1 if not varied else 2 if units[target] else 3
            marches += [March(source, target, force) for force in parties[:tried]]
        return marches

    def reinforcements(self, war: War, most: int) -> list[March]:
        """Up to `most` reinforcements, preferring those that make the strongest stacks."""
        units, sandbox = war.units, self.sandbox
        marches = [
            March(source, target, force)
            for verb, source, target, room in turn.routes(sandbox.board, war)
            if verb == "reinforce"
            for force in self._parties(units[source], room)
        ]
        if len(marches) <= most:
            return marches
        return nlargest(most, marches, key=lambda march: sandbox.strength(march.force + units[march.target]))

    def build_ups(self, war: War, most: int) -> list[tuple[March, March]]:
        """Reinforcements, each with the attack that it makes possible or stronger."""
        owners, units, sandbox = war.owners, war.units, self.sandbox
        found = []
        for verb, source, camp, room in turn.routes(sandbox.board, war):
            if verb != "reinforce":
                continue
            joining = sandbox.strongest(units[source], room)
            host = sandbox.sorted(units[camp] + joining)
            for target in sandbox.neighbours[camp]:
                if owners[target] != war.turn and (units[target] or not units[camp]):
                    force = sandbox.strongest(host, sandbox.values[target])
                    if force != sandbox.strongest(units[camp], sandbox.values[target]):
                        found.append((self._promise(war, host, target), source, camp, joining, target, force))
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
