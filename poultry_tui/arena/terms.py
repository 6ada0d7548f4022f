"""What a contest is to play, and what each of its games gives back."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from poultry_tui.core.game import Result
from poultry_tui.core.scenario import Scenario
from poultry_tui.match.match import Forfeit
from poultry_tui.match.outsider import Program


@dataclass(frozen=True)
class Contest:
    scenario: Scenario
    players: tuple[str, ...]
    games: int
    seed: int
    records: Path | None = None
    programs: Mapping[str, Program] = field(default_factory=dict)
    """The players that are bots from outside."""

    def order(self, number: int) -> list[int]:
        """Which of `players` has each seat in that game."""
        return [(seat + number) % len(self.players) for seat in range(len(self.players))]


class FinalMargins(NamedTuple):
    """How near each seat came to winning a game."""

    marks: tuple[float, ...]
    """With a change of head starts added to these, the highest would have won. -inf where none could help."""
    wiped_out: tuple[int, ...] = ()


class ContestGame(NamedTuple):
    number: int
    result: Result
    moves: int
    rounds: int
    winners_held: tuple[str, ...]
    forfeit: Forfeit | None = None
    turns: tuple[str, ...] = ()
    """The kind of each turn, if the game tells kinds apart."""
    standings: FinalMargins | None = None
