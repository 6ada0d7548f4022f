"""The dice and what their faces mean."""

from collections.abc import Sequence
from typing import NamedTuple

from poultry_tui.core.scenario import Data

FACES = ("chicken", "double", "egg", "fox", "blank")
HATCHED = "hatched"
"""What a die shows between leaving the coop and its first throw."""
LOOSE = frozenset({"egg", "blank", HATCHED})


class Die(NamedTuple):
    kind: str
    faces: tuple[str, ...]


def dice_of(scenario: Data) -> tuple[Die, ...]:
    """Every die, in the order of hatching. So a hand is always the first so many."""
    return tuple(Die(kind["name"], tuple(kind["faces"])) for kind in scenario["dice"] for _ in range(kind["count"]))


def chickens(faces: Sequence[str]) -> int:
    return faces.count("chicken") + 2 * faces.count("double")


def loose(faces: Sequence[str]) -> list[int]:
    """The dice that a re-roll would throw."""
    return [die for die, face in enumerate(faces) if face in LOOSE]
