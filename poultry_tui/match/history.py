"""Sums over games, to show whether the dice were fair."""

import math
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from poultry_tui.content.problems import ContentError
from poultry_tui.games import GAMES
from poultry_tui.match import record
from poultry_tui.match.match import Match


@dataclass
class FaceCount:
    rolled: int = 0
    expected: float = 0.0
    variance: float = 0.0

    @property
    def surprise(self) -> float:
        """Standard deviations from what is expected."""
        return (self.rolled - self.expected) / math.sqrt(self.variance) if self.variance else 0.0


class DiceStats:
    def __init__(self) -> None:
        self.dice: dict[tuple[str, str], dict[str, FaceCount]] = defaultdict(partial(defaultdict, FaceCount))
        """By game and player's name, then by face."""

    def add(self, match: Match) -> None:
        game = match.game
        for step in (step for step in match.steps if step.seat is None):
            for seat, faces, shown in zip(
                game.throwers(step.before), game.dice_due(step.before), step.move.split()[1:], strict=True
            ):
                if seat is not None:
                    counts = self.dice[GAMES[game.scenario.game].title, match.seats[seat].name]
                    counts[shown].rolled += 1
                    for face, sides in Counter(faces).items():
                        counts[face].expected += (chance := sides / len(faces))
                        counts[face].variance += chance * (1 - chance)


def with_record(history: DiceStats, text: str) -> DiceStats:
    """A damaged one is left out; it is reported when it is opened."""
    with suppress(ContentError):
        history.add(record.read(text, "a saved game"))
    return history
