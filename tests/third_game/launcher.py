"""Poultry with Peck in it. The processes that `simulate` starts import this module too, and so get the game."""

from poultry_tui.cli import main
from tests.third_game.peck import ENTRIES

for registry, entry in ENTRIES:
    registry["peck"] = entry

if __name__ == "__main__":
    main()
