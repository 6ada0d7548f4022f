"""One thing that a key can do."""

from typing import NamedTuple

GAME = "game"
"""Among an action's screens: the board of any game for a shared action, and of its own game for a game's."""


class Action(NamedTuple):
    keys: str
    """The default keys, separated by spaces."""
    help: str
    screens: str = GAME
    """Where it is offered: any of `menus game replay editor`. Actions that share no screen may share a key."""
