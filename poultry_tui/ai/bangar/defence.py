"""The standing orders of a defender who is away."""

from typing import NamedTuple

from poultry_tui.ai.bangar.odds import battle_odds
from poultry_tui.games.bangar import battle
from poultry_tui.games.bangar.board import Board
from poultry_tui.games.bangar.game import Bangar
from poultry_tui.games.bangar.state import War, WarPhase


class Defence(NamedTuple):
    """Fight while the odds of holding are good enough. Losses, and a victor's choices, are left to the chooser."""

    board: Board
    retreat_below: float
    chooser: str = "normal"

    def holds(self, state: War) -> bool:
        return state.battle is not None or state.phase in (WarPhase.ABANDON, WarPhase.LEVY)

    def move(self, state: War) -> str | None:
        if state.phase is not WarPhase.DECLARE:
            return None
        (fight, _), land, refuges = state.sides(), self.board.land, battle.refuges(self.board, state)
        odds = battle_odds(self.board.army, fight.attackers, state.units[fight.field], land[fight.field].fort)
        if refuges and odds.defender + odds.neither < self.retreat_below:
            return f"retreat {land[max(refuges, key=lambda place: land[place].value)].id}"
        return "fight"


def defence(game: Bangar, war: War, retreat_below: float) -> Defence | None:
    order = Defence(game.board, retreat_below)
    return order if war.to_move != war.turn and order.holds(war) else None
