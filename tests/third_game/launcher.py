"""Poultry with Peck in it. The processes that `simulate` starts import this module too, and so get the game."""

from poultry_tui.cli import main
from poultry_tui.games import GAMES
from tests.third_game.peck import PECK

GAMES["peck"] = PECK

if __name__ == "__main__":
    main()
