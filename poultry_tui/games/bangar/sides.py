"""What each seat starts with and plays for. Outside a set piece, all seats are alike."""

from typing import NamedTuple

from poultry_tui.core.scenario import Data
from poultry_tui.games.bangar.army import Army, Force


class Goal(NamedTuple):
    """A side wins by any one part of it."""

    take: tuple[int, ...] = ()
    """The territories that must all have its marker when it ends a turn."""
    points: int | None = None
    outlast: bool = False


class Side(NamedTuple):
    name: str
    """Empty outside a set piece."""
    army: Force
    """All of its units, those that start on the board included."""
    holds: dict[int, Force]
    goal: Goal
    head_start: int


def sides_of(scenario: Data, players: int, army: Army, index: dict[str, int]) -> tuple[Side, ...]:
    head_starts = scenario.get("head_start", {}).get(str(players), [0] * players)
    entries: list[Data] = scenario.get("sides") or [{}] * players
    sides = []
    for entry, head_start in zip(entries, head_starts, strict=True):
        written = entry.get("goal", {})
        take = tuple(dict.fromkeys(index[id_] for id_ in written.get("take", ())))
        goal = Goal(take, written.get("points"), written.get("outlast", False))
        holds = {index[id_]: army.force(force) for id_, force in entry.get("holds", {}).items()}
        sides.append(Side(entry.get("name", ""), army.with_counts(entry.get("army", {})), holds, goal, head_start))
    return tuple(sides)
