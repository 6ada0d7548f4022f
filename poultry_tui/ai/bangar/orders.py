"""The few moves worth searching, out of the hundreds that are legal."""

from functools import lru_cache
from heapq import nlargest

from poultry_tui.ai.bangar.position import March, Sandbox
from poultry_tui.ai.bangar.raids import Raids
from poultry_tui.games.bangar import mustering, placing, turn
from poultry_tui.games.bangar.army import Force, without
from poultry_tui.games.bangar.state import War


class Shortlist:
    def __init__(self, sandbox: Sandbox) -> None:
        self.sandbox, self.raids = sandbox, Raids(sandbox)
        self.worths = self.raids.worths
        self._parties = lru_cache(maxsize=1 << 12)(self._parties_of)

    def _parties_of(self, garrison: Force, most: int) -> list[Force]:
        """The forces worth sending: as many as may go, all but one of those, and a lone scout."""
        strongest, most = self.sandbox.strongest, min(most, len(garrison))
        if len(garrison) == 1:
            return [garrison]
        scout = without(garrison, strongest(garrison, len(garrison) - 1))
        return list(dict.fromkeys((strongest(garrison, most), strongest(garrison, max(1, most - 1)), scout)))

    def _promise(self, war: War, garrison: Force, target: int) -> float:
        """A quick figure for what the garrison would gain by attacking the target."""
        if defenders := war.units[target]:
            return self.raids.gain(garrison, defenders, target)
        is_their_loss = war.owners[target] is not None and not self.sandbox.board.harvest
        return self.raids.point * self.worths[target] * (2 if is_their_loss else 1)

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
        """Up to `most` reinforcements, preferring those that look the most use."""
        units, sandbox = war.units, self.sandbox
        marches = [
            March(source, target, force)
            for verb, source, target, room in turn.routes(sandbox.board, war)
            if verb == "reinforce"
            for force in self._parties(units[source], room)
        ]
        if len(marches) <= most:
            return marches
        return nlargest(most, marches, key=lambda march: self._use(war, march))

    def _use(self, war: War, march: March) -> float:
        """A quick figure for a reinforcement: the stack that it makes, and any harvest that it gains or gives up."""
        units = war.units
        use = self.sandbox.strength(march.force + units[march.target])
        if self.sandbox.board.harvest:
            if not units[march.target]:
                use += 2 * self.worths[march.target]
            if march.force == units[march.source]:
                use -= 2 * self.worths[march.source]
        return use

    def follow_ups(self, war: War, attack: March, promising: list[March], most: int) -> list[March]:
        """The reinforcements to try after an attack: `most` beside it, and those of `promising` that it has left."""
        near, marches = (attack.source, attack.target), self.reinforcements(war, 1 << 10)
        beside = (march for march in marches if march.source in near or march.target in near)
        chosen = nlargest(most, beside, key=lambda march: self._use(war, march))
        return chosen + [march for march in promising if march in marches and march not in chosen]

    def musters(self, war: War) -> dict[str, War]:
        """The strongest unit that each territory can muster, as a move and the position that it leaves."""
        board = self.sandbox.board
        units = dict(sorted(mustering.muster_options(board, war), key=lambda option: self.sandbox.strength(option[1])))
        return {
            f"muster {board.land[place].id} {unit}": mustering.recruit(board, war, [], place, unit)
            for place, unit in units.items()
        }

    def build_ups(self, war: War, most: int) -> list[tuple[March, March]]:
        """Reinforcements, each with the attack that it makes possible or stronger."""
        if war.attacked:
            return []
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

        def appeal(site: int) -> tuple[float, int]:
            return self.worths[site], sum(war.owners[other] == war.turn for other in sandbox.neighbours[site])

        moves: list[str] = []
        for site in nlargest(most, placing.sites(board, war, war.turn), key=appeal):
            stacks = (sandbox.strongest(reserve, size) for size in range(2, board.room(war, site) + 1))
            moves += [f"place {board.land[site].id} {force}" for force in dict.fromkeys((*reserve, *stacks))]
        return moves
