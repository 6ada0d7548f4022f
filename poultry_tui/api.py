"""The Python names that stay the same from release to release. See docs/dev/bots.md."""

import os
from typing import Any

from poultry_tui.content.files import Folders
from poultry_tui.content.loader import Library, with_rules
from poultry_tui.core.errors import IllegalMoveError, PoultryError
from poultry_tui.core.game import Game
from poultry_tui.games import set_out

__all__ = ["Game", "IllegalMoveError", "PoultryError", "load"]


def load(scenario: str | os.PathLike[str], players: int = 2, **rules: int | bool) -> Game[Any]:
    """The game for a scenario's name or path, with any rules changed. Raises PoultryError with every problem."""
    return set_out(with_rules(Library(Folders.usual().scenarios).load(os.fspath(scenario)), rules, "rules"), players)
