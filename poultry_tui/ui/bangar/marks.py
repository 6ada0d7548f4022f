"""What a view asks to have drawn over the map. Territories are indexes."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple


class Threat(NamedTuple):
    target: int
    source: int
    odds: float
    """The attacker's chance of taking the target, from 0 to 1."""


class Trail(NamedTuple):
    """A march that a player made. `won` and `failed` are attacks."""

    seat: int
    source: int
    target: int
    outcome: Literal["won", "failed", "reinforced"]


@dataclass
class Marks:
    cursor: int | None = None
    source: int | None = None
    lit: dict[int, str] = field(default_factory=dict)
    """The territories that may be picked, each with its colour."""
    arrows: list[tuple[int, int, str]] = field(default_factory=list)
    """Marches being ordered or fought: from where, to where, and in what colour."""
    flash: int | None = None
    hint: tuple[int | None, int] | None = None
    """A suggested move, from where and to where. A move in one territory, such as placing, has no source."""
    threats: list[Threat] = field(default_factory=list)
    trails: list[Trail] = field(default_factory=list)
