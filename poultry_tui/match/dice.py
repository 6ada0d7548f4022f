"""The only dice, and the bots' own luck beside them."""

from typing import Any

from poultry_tui.core.game import Game, State
from poultry_tui.core.luck import Luck, roll


def throw(game: Game[Any], state: State, seed: int, throws_so_far: int) -> str:
    return " ".join(["dice", *roll(f"{seed}/dice/{throws_so_far}", game.dice_due(state))])


def bot_luck(seed: int, moves_so_far: int) -> Luck:
    return Luck(f"{seed}/bot/{moves_so_far}")
