"""Where a game's chance comes from: its seed gives each throw and each bot's decision a `Luck` of its own."""

from typing import Any

from poultry_tui.core.game import Game, State
from poultry_tui.core.luck import Luck


def throw(game: Game[Any], state: State, seed: int, throws_so_far: int) -> str:
    """The `dice` move that comes next in the game with this seed."""
    return " ".join(["dice", *dice_luck(seed, throws_so_far).roll(game.dice_due(state))])


def dice_luck(seed: int, throws_so_far: int) -> Luck:
    return Luck(f"{seed}/dice/{throws_so_far}")


def bot_luck(seed: int, moves_so_far: int) -> Luck:
    return Luck(f"{seed}/bot/{moves_so_far}")
