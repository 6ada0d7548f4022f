"""Who is at a game, and when its patience with the person to move runs out."""

import time
from collections.abc import Iterable

from poultry_tui.match.match import Match

WATCHING_SECONDS = 1.5
"""Added to a person's time for each move that they must first be shown."""
MAX_MOVES_WATCHED = 20


class Clock:
    """Times are by `time.monotonic`."""

    def __init__(self, move_seconds: float, grace_seconds: float, absent: Iterable[int] = ()) -> None:
        self.move_seconds, self.grace_seconds = move_seconds, grace_seconds
        self.asked = time.monotonic()
        self.absent = dict.fromkeys(absent, self.asked)
        """For each seat whose person is away, when their grace began."""

    def restart_move(self) -> None:
        self.asked = time.monotonic()

    def restart_all(self) -> None:
        """Time that passed while nobody was at the game counts against nobody."""
        self.restart_move()
        self.absent = dict.fromkeys(self.absent, self.asked)

    def set_present(self, seat: int, present: bool) -> None:
        if present:
            self.absent.pop(seat, None)
        else:
            self.absent.setdefault(seat, time.monotonic())

    def deadline(self, match: Match, seat: int) -> float | None:
        """When a bot should stand in for the seat that is to move, if ever."""
        deadlines = []
        if self.move_seconds:
            recent = match.steps[-MAX_MOVES_WATCHED:]
            unseen = next((age for age, step in enumerate(reversed(recent)) if step.seat == seat), len(recent))
            deadlines.append(self.asked + self.move_seconds + WATCHING_SECONDS * unseen)
        if seat in self.absent:
            deadlines.append(self.absent[seat] + self.grace_seconds)
        return min(deadlines, default=None)
