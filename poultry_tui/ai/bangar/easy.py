"""A general in their first war."""

from poultry_tui.ai.bot import Bot
from poultry_tui.core.luck import Luck
from poultry_tui.games.bangar import battle, mustering, placing, turn
from poultry_tui.games.bangar.game import Bangar
from poultry_tui.games.bangar.state import War, WarPhase

GOAL_APPEAL = 10


class EasyWarBot(Bot[Bangar, War]):
    """Spreads out over the richest land, counts heads instead of odds, attacks with everything,
    never thinks of the reply, never retreats, and often forgets to reinforce or to muster.

    It leaves fields empty at harvest, takes a fort for any other land, and sees a goal only from next door.
    """

    def decide(self, state: War, luck: Luck) -> str:
        board, legal = self.game.board, self.game.legal(state)
        if state.phase is WarPhase.PLACE:
            site = max(luck.shuffled(placing.sites(board, state, state.turn)), key=lambda p: board.land[p].value)
            size = min(board.room(state, site), 2 + luck.below(2))
            return f"place {board.land[site].id} {board.army.strongest(state.reserves[state.turn], size)}"
        if state.phase is WarPhase.TURN:
            return self._muster(state, luck) or self._march(state, luck)
        if state.phase is WarPhase.LOSE:
            return f"lose {battle.weakest_casualties(board, state)}"
        if state.phase is WarPhase.ABANDON:
            return min(legal, key=lambda move: board.land[board.index[move.split()[1]]].value)
        if state.phase is WarPhase.LEVY:
            return max(legal[:-1], key=len)
        return "fight"

    def _muster(self, war: War, luck: Luck) -> str | None:
        moves = mustering.muster_moves(self.game.board, war)
        return luck.choice(moves) if moves and luck.below(4) else None

    def _march(self, war: War, luck: Luck) -> str:
        board = self.game.board
        forgetful, rash = luck.below(3) == 0, luck.below(4) == 0

        def at_the_front(place: int) -> bool:
            return any(war.owners[other] != war.turn for other in board.land[place].neighbours)

        best, best_appeal = "end", 0
        for verb, source, target, most in luck.shuffled(turn.routes(board, war)):
            force = board.army.strongest(war.units[source], most)
            if verb == "attack":
                heads = len(force) - len(war.units[target])
                appeal = 1 + board.land[target].value + heads if heads >= (0 if rash else 1) else 0
                if target in board.sides[war.turn].goal.take and heads >= 0:
                    appeal += GOAL_APPEAL
            else:
                joining = len(war.units[target]) >= len(war.units[source]) or not at_the_front(source)
                appeal = 1 if not forgetful and joining and at_the_front(target) else 0
            if appeal > best_appeal:
                best, best_appeal = f"{verb} {board.land[source].id} {board.land[target].id} {force}", appeal
        return best
