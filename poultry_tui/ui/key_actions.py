"""What can be done now. One list serves the keyboard, the key bar and the mouse, so they cannot disagree."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

DIRECTIONS = {"left": (-1, 0), "up": (0, -1), "down": (0, 1), "right": (1, 0)}


class KeyAction(NamedTuple):
    action: str
    """Its name in `content.actions`, under which the settings give its keys."""
    run: Callable[[], object]
    label: str = ""
    """Its words in the key bar. Neighbours with the same label are shown together, and those with none not at all."""


def either_way(back: str, on: str, step: Callable[[int], object], label: str = "") -> list[KeyAction]:
    return [KeyAction(back, partial(step, -1), label), KeyAction(on, partial(step, 1), label)]


def arrows(move: Callable[[int, int], object], label: str = "") -> list[KeyAction]:
    return [KeyAction(action, partial(move, *direction), label) for action, direction in DIRECTIONS.items()]
