"""A game between our own bots at full speed: the moves and dice of a `Match`, without its events."""

from collections.abc import Callable, Sequence
from typing import Any

from poultry_tui.ai.bot import Bot
from poultry_tui.core.game import Game, S
from poultry_tui.match.dice import bot_luck, dice_luck


def play_out(
    game: Game[S], bots: Sequence[Bot[Any, S]], seed: int, most_moves: int, watch: Callable[[S], None] | None = None
) -> tuple[S, int]:
    """The last position, and the number of moves. `watch` is shown every position, from first to last."""
    state, throws, positions = game.start(), 0, []
    for moves in range(most_moves):
        positions.append(state)
        if watch:
            watch(state)
        if (seat := state.to_move) is not None:
            state = game.advance(state, bots[seat].decide_after(positions, bot_luck(seed, moves)))
        elif state.result is None:
            state = game.land(state, dice_luck(seed, throws).roll(game.dice_due(state)))
            throws += 1
        else:
            return state, moves
    return state, most_moves
