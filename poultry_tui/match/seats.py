"""Who sits where."""

from collections.abc import Sequence
from typing import NamedTuple

from poultry_tui.core.scenario import Scenario

HUMAN = "human"
PIECES = 8
MOST_NAME = 20
BOT_NAMES = ("Rooster", "Pullet", "Bantam", "Silkie", "Leghorn", "Brahma", "Cochin", "Dorking")


class Seat(NamedTuple):
    name: str
    player: str
    """`human`, or the level or name of a bot."""
    piece: int
    """Which shape and colour, from 0 to PIECES - 1."""

    @property
    def is_human(self) -> bool:
        return self.player == HUMAN


def solo(scenario: Scenario) -> list[str]:
    """One person, against as few bots as the scenario allows."""
    return [HUMAN, *["normal"] * (scenario.players[0] - 1)]


def seat(players: Sequence[str]) -> list[Seat]:
    """Seats with the usual names and pieces."""
    breeds, alone = iter(BOT_NAMES * len(players)), players.count(HUMAN) == 1
    return [
        Seat(next(breeds) if player != HUMAN else "You" if alone else f"Player {number + 1}", player, number)
        for number, player in enumerate(players)
    ]
