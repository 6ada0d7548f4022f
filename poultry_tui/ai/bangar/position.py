"""The positions that a search looks ahead to. Every step is the game's own, so no rule is written here."""

from functools import lru_cache, partial
from typing import NamedTuple

from poultry_tui.ai.bangar.odds import endings, strength
from poultry_tui.games.bangar import battle, spoils, turn
from poultry_tui.games.bangar.army import Force
from poultry_tui.games.bangar.board import Board
from poultry_tui.games.bangar.state import War, WarPhase

Shares = tuple[float, ...]
"""Each seat's share of the win."""


class March(NamedTuple):
    """An attack or a reinforcement, according to whose the target is."""

    source: int
    target: int
    force: Force


def shared(winners: tuple[int, ...], players: int) -> Shares:
    return tuple(1 / len(winners) if seat in winners else 0.0 for seat in range(players))


def in_turn(war: War, seat: int) -> bool:
    """Whether the seat's turn is still going on. A battle can end it, or end the war."""
    return war.turn == seat and war.result is None


class Sandbox:
    """Plays legal moves out unseen, and makes the obvious choice of casualties, levy and abandon that they lead to.

    It also caches the sums on forces that a search repeats most.
    """

    def __init__(self, board: Board) -> None:
        self.board = board
        self.values = board.values
        self.neighbours = [territory.neighbours for territory in board.land]
        self.forts = [territory.fort for territory in board.land]
        cached = lru_cache(maxsize=1 << 14)
        self.sorted = cached(board.army.force)
        self.strongest = cached(board.army.strongest)
        self.strength = cached(partial(strength, board.army))
        self.endings = cached(partial(endings, board.army))
        self.best_levy = cached(self._best_levy)

    def _best_levy(self, field: int, garrison: int, reserve: Force) -> Force:
        return max(self.board.levies(field, garrison, reserve), key=self.strength, default="")

    def cheapest_to_abandon(self, war: War) -> int:
        def cost(place: int) -> tuple[bool, float]:
            is_goal = place in self.board.sides[war.turn].goal.take
            return is_goal, self.values[place] + 3 * self.strength(war.units[place])

        return min(spoils.spare_territories(war), key=cost)

    def settled(self, war: War) -> War:
        """The war once any casualties, abandon and levy that are due have been chosen."""
        board = self.board
        while war.phase is WarPhase.LOSE:
            war = battle.remove_casualties(board, war, [], battle.weakest_casualties(board, war))
        while war.prize:
            if war.phase is WarPhase.ABANDON:
                war = spoils.give_up(board, war, [], self.cheapest_to_abandon(war))
            else:
                victor, prize = spoils.spoils_of(war)
                levy = self.best_levy(prize.field, len(war.units[prize.field]), war.reserves[victor])
                war = spoils.enlist(board, war, [], levy)
        return war

    def reinforced(self, war: War, march: March) -> War:
        return turn.supply(self.board, war, [], march.source, march.target, march.force)

    def attacked(self, war: War, march: March) -> War:
        """The start of the battle, or the capture if nobody defends the target."""
        return self.settled(turn.invade(self.board, war, [], march.source, march.target, march.force))

    def stood(self, war: War) -> War:
        """The battle after the side that must declare has chosen to fight."""
        return battle.fight(self.board, war, [])

    def retreats(self, war: War) -> dict[int, War]:
        """For each refuge of the side that must declare, what a retreat there would leave."""
        if war.phase is not WarPhase.DECLARE:
            return {}
        refuges = battle.refuges(self.board, war)
        return {refuge: self.settled(battle.withdraw(self.board, war, [], refuge)) for refuge in refuges}

    def fought(self, war: War, attacking: int, defending: int) -> War:
        """The war once dice have cut the two sides of its battle down to those numbers of units."""
        fight, _ = war.sides()
        kills, losses = len(war.units[fight.field]) - defending, len(fight.attackers) - attacking
        return self.settled(battle.strike(self.board, war, [], kills, losses))

    def handed_on(self, war: War, seat: int) -> War:
        """The next turn or the finished war, once the seat's turn has ended."""
        return turn.end(self.board, war, []) if in_turn(war, seat) else war
