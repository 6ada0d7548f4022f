"""What is being played, and on what terms. A runner is built from one of these."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from poultry_tui.core.scenario import Data, Scenario
from poultry_tui.match.match import Match
from poultry_tui.match.seats import Seat


@dataclass(frozen=True)
class GameSpec:
    scenario: Scenario
    seats: Sequence[Seat]
    seed: int | None = None
    """None for a fresh one."""
    help_allowed: bool = True
    """Whether people may use hints, the tutor and undo."""
    shared: bool = False
    """Whether it is played from several screens. If so, a move that cannot be saved is not made."""
    move_seconds: float = 0
    """How long a person has for a move before a bot stands in; 0 for no limit."""
    grace_seconds: float = 0
    """How long the game waits for a person who has left before a bot stands in."""
    origin: Data | None = None
    """As in `Match.origin`."""

    @classmethod
    def of(cls, match: Match, **terms: Any) -> "GameSpec":
        """The spec of a match that is already set out, such as a saved one."""
        return cls(match.game.scenario, match.seats, match.seed, origin=match.origin, **terms)

    def new_match(self) -> Match:
        return Match(self.scenario, self.seats, self.seed, self.origin)
