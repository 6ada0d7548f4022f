"""A sensible general: looks one battle ahead with exact odds, and weighs the enemy's best reply."""

from collections.abc import Iterator

from poultry_tui.ai.bangar.combat import Combat
from poultry_tui.ai.bangar.judgement import Judge, Outlook
from poultry_tui.ai.bot import Bot
from poultry_tui.core.luck import Luck
from poultry_tui.games.bangar import battle, mustering, placing, turn
from poultry_tui.games.bangar.army import Force
from poultry_tui.games.bangar.game import Bangar
from poultry_tui.games.bangar.state import War, WarPhase

SHORTLIST = 5
WORTH_A_MOVE = 0.05
WORTH_WAITING_FOR = 1.5
STACKS = (1, 2, 2, 3)
"""How many units to place at a time. More land beats larger stacks, and variety keeps games fresh."""


class NormalWarBot(Bot[Bangar, War]):
    def __init__(self, game: Bangar) -> None:
        super().__init__(game)
        self.board = game.board
        self.judge = Judge(game.board)
        self.sandbox = self.judge.sandbox
        self.combat = Combat(self.sandbox)

    def decide(self, state: War, luck: Luck) -> str:
        assert state.to_move is not None
        if state.phase is WarPhase.PLACE:
            return self._place(state, luck)
        if state.phase is WarPhase.TURN:
            outlook = Outlook(self.judge, state, state.to_move)
            return self._muster(state, outlook) or self._march(state, outlook)
        legal = self.game.legal(state)
        if len(legal) == 1 or state.phase is not WarPhase.DECLARE:
            return self._routine(state)
        outlook = Outlook(self.judge, state, state.to_move)
        return max(legal, key=lambda move: self._expected(state, move, outlook))

    def _place(self, war: War, luck: Luck) -> str:
        board, seat, size = self.board, war.turn, luck.choice(STACKS)

        def force(site: int) -> Force:
            return board.army.strongest(war.reserves[seat], min(size, board.room(war, site)))

        def appeal(site: int) -> float:
            """Rich land, beside friends and free land, from which it can raid more easily than be raided."""
            value, garrison = self.judge.stakes[site], board.army.force(force(site) + war.units[site])
            friends, free_land, menace, promise = 0, 0, 0.5, 0.5
            for other in board.land[site].neighbours:
                if war.owners[other] is None:
                    free_land += board.land[other].value
                elif war.owners[other] == seat:
                    friends += 1
                else:
                    menace = max(menace, self.judge.raid(war.units[other], garrison, site)[0])
                    promise = max(promise, self.judge.raid(garrison, war.units[other], other)[0])
            return value + 0.4 * min(friends, 2) + 0.04 * free_land + 3 * (promise - menace) + 1.5 * luck.fraction()

        site = max(placing.sites(board, war, seat), key=appeal)
        return f"place {board.land[site].id} {force(site)}"

    def _routine(self, war: War) -> str:
        """Casualties, levies and abandons need no look ahead."""
        board, legal = self.board, self.game.legal(war)
        if war.phase is WarPhase.LOSE:
            return f"lose {battle.weakest_casualties(board, war)}"
        if war.phase is WarPhase.LEVY:
            return max(legal[:-1], key=lambda move: self.judge.strength(move.split()[1]))
        if war.phase is WarPhase.ABANDON:
            return f"abandon {board.land[self.sandbox.cheapest_to_abandon(war)].id}"
        return legal[0]

    def _muster(self, war: War, outlook: Outlook) -> str | None:
        """A muster costs nothing, so the only question is where it does the most good."""
        moves = mustering.muster_moves(self.board, war)
        return max(moves, key=lambda move: self._expected(war, move, outlook), default=None)

    def _march(self, war: War, outlook: Outlook) -> str:
        routes = turn.routes(self.board, war)
        raids = sorted(
            (route for route in routes if route[0] == "attack"),
            key=lambda route: (
                outlook.cost_of_leaving(war, route[1]) - outlook.prospect(war, war.units[route[1]], route[2])
            ),
        )
        supplies = [route for route in routes if route[0] == "reinforce"]
        if raids and (move := self._build_up(war, outlook, supplies, raids[0])):
            return move
        staying = outlook.worth(war) + WORTH_A_MOVE
        for shortlist in (raids[:SHORTLIST], supplies):
            worths = {move: self._expected(war, move, outlook) for move in self._orders(war, shortlist)}
            if worths and max(worths.values()) > staying:
                return max(worths, key=worths.__getitem__)
        return "end"

    def _build_up(self, war: War, outlook: Outlook, supplies: list[turn.Route], raid: turn.Route) -> str | None:
        """A reinforcement that makes a much better attack possible, and so should come first."""
        board, best = self.board, None
        to_beat = max(0.0, outlook.prospect(war, war.units[raid[1]], raid[2])) + WORTH_WAITING_FOR
        for _, source, camp, room in supplies:
            force = board.army.strongest(war.units[source], room)
            if board.harvest and force == war.units[source]:
                force = board.army.strongest(force, len(force) - 1)
            if not force:
                continue
            garrison = board.army.force(war.units[camp] + force)
            for target in board.land[camp].neighbours:
                if war.owners[target] != war.turn and (gain := outlook.prospect(war, garrison, target)) > to_beat:
                    best, to_beat = f"reinforce {board.land[source].id} {board.land[camp].id} {force}", gain
        return best

    def _orders(self, war: War, routes: list[turn.Route]) -> Iterator[str]:
        army, land = self.board.army, self.board.land
        for verb, source, target, most in routes:
            garrison = war.units[source]
            most = min(most, len(garrison))
            forces = [army.strongest(garrison, size) for size in (most, most - 1) if size]
            if not war.units[target] or verb == "reinforce":
                forces.append(army.weakest_first(garrison)[0])
            for force in dict.fromkeys(forces):
                yield f"{verb} {land[source].id} {land[target].id} {force}"

    def _expected(self, war: War, move: str, outlook: Outlook) -> float:
        """The worth of a move, with any battle that it leaves fought to the end."""
        war, _ = self.game.apply(war, move)
        if war.battle is None:
            return outlook.worth(self.sandbox.settled(war))
        return sum(chance * outlook.worth(end) for chance, end in self.combat.to_the_end(war))
