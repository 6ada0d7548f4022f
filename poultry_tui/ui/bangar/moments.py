"""The moments of a war on which a general may remark."""

from collections.abc import Iterator

from poultry_tui.ai.bangar.odds import battle_odds
from poultry_tui.games.bangar.board import Board
from poultry_tui.games.bangar.events import Attacked, Captured, Defended, Retreated
from poultry_tui.match.match import Step
from poultry_tui.ui.remarks import Moment

LONG_ODDS, SHORT_ODDS = 0.4, 0.85
RICH = 3
"""The value from which a territory is worth a remark, unless the map has none so rich."""


def moments(board: Board, step: Step) -> Iterator[Moment]:
    rich, was_fought = min(RICH, max(board.values)), step.before.battle and not step.move.startswith("retreat")
    for event in step.events:
        match event:
            case Attacked(seat, _, target, force, defenders) if defenders:
                chance = battle_odds(board.army, force, defenders, board.land[target].fort).attacker
                if chance < LONG_ODDS:
                    yield seat, "gamble"
                elif chance > SHORT_ODDS and len(defenders) == 1:
                    yield seat, "spite"
            case Retreated(seat):
                yield seat, "retreat"
            case Captured(seat, territory, int(loser)) if board.values[territory] >= rich:
                if was_fought:
                    yield seat, "triumph"
                yield loser, "robbed"
            case Defended(seat, territory, survivors) if was_fought and survivors and board.values[territory] >= rich:
                yield step.before.turn, "setback"
                yield seat, "triumph"
