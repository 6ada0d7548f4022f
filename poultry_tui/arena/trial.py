"""Games played under one choice of head starts, and how far from even they came out."""

import math
from collections import Counter
from dataclasses import dataclass, field

from poultry_tui.arena.tally import Z_95
from poultry_tui.arena.terms import ContestGame

HeadStart = tuple[int, ...]

EVEN = 0.05
"""A table is even when every seat's share of the wins is within this of an equal share."""


@dataclass
class Trial:
    head_start: HeadStart
    marks: list[tuple[float, ...]] = field(default_factory=list)
    """Each game's `Standings.marks`."""
    wins: Counter[tuple[int, ...]] = field(default_factory=Counter)
    """How many games had these winners."""
    wiped_out: Counter[int] = field(default_factory=Counter)

    def add(self, outcome: ContestGame) -> None:
        assert outcome.standings is not None
        self.marks.append(outcome.standings.marks)
        self.wins[outcome.result.winners] += 1
        self.wiped_out.update(outcome.standings.wiped_out)

    @property
    def games(self) -> int:
        return len(self.marks)

    @property
    def shares(self) -> tuple[float, ...]:
        return tuple(
            sum(games / len(winners) for winners, games in self.wins.items() if seat in winners) / self.games
            for seat in range(len(self.head_start))
        )

    @property
    def gap(self) -> float:
        """How far the furthest seat is from an equal share."""
        return round(max(abs(share - 1 / len(self.head_start)) for share in self.shares), 9)

    @property
    def margin(self) -> float:
        """How far chance alone moves a seat's share at an even table, 19 times in 20."""
        even = 1 / len(self.head_start)
        return Z_95 * math.sqrt(even * (1 - even) / self.games)

    @property
    def out_of_reach(self) -> float:
        """The share of the games that no head start could have given to anyone else."""
        return sum({*marks} == {max(marks), -math.inf} for marks in self.marks) / self.games
