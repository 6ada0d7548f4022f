"""What can be done now. One list serves the keyboard, the key bar and the mouse, so they cannot disagree."""

from collections.abc import Callable, Collection
from functools import partial
from typing import NamedTuple

DIRECTIONS = {"left": (-1, 0), "up": (0, -1), "down": (0, 1), "right": (1, 0)}
ANY_KEY = "any key"


class KeyAction(NamedTuple):
    name: str
    """That of an `Action`, under which the settings give its keys."""
    run: Callable[[], object]
    label: str = ""
    """Its words in the key bar. Neighbours with the same label are shown together, and those with none not at all."""
    keys: tuple[str, ...] = ()
    """For one that is not in the settings, such as a unit's letter. They beat all actions but `choose` and `back`."""
    is_help: bool = False
    """Whether it would mark the game as assisted, of which the player is warned first."""


def letters(symbols: Collection[str], run: Callable[[str], object]) -> list[KeyAction]:
    """Each symbol as its own key, in either case unless the other case is a symbol too."""
    return [
        KeyAction(
            "", partial(run, symbol), keys=(symbol,) if symbol.swapcase() in symbols else (symbol, symbol.swapcase())
        )
        for symbol in symbols
    ]


def either_way(back: str, on: str, step: Callable[[int], object], label: str = "") -> list[KeyAction]:
    return [KeyAction(back, partial(step, -1), label), KeyAction(on, partial(step, 1), label)]


def arrows(move: Callable[[int, int], object], label: str = "") -> list[KeyAction]:
    return [KeyAction(action, partial(move, *direction), label) for action, direction in DIRECTIONS.items()]
