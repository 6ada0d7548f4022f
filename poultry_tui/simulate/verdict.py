"""What `balance` found for one number of players, in figures and in words."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from poultry_tui.core.scenario import Data
from poultry_tui.core.words import count, listed, percent
from poultry_tui.simulate.tally import Z_95, ContestGame

HeadStart = tuple[int, ...]

EVEN = 0.05
"""The seats are even when every seat's share of the wins is within this of an equal share."""


@dataclass
class Trial:
    """The games played under one choice of head starts."""

    head_start: HeadStart
    marks: list[tuple[float, ...]] = field(default_factory=list)
    """Each game's `FinalMargins.marks`."""
    wins: Counter[tuple[int, ...]] = field(default_factory=Counter)
    """How many games had these winners."""
    wiped_out: Counter[int] = field(default_factory=Counter)

    def add(self, played: ContestGame) -> None:
        assert played.margins is not None
        self.marks.append(played.margins.marks)
        self.wins[played.result.winners] += 1
        self.wiped_out.update(played.margins.wiped_out)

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
        """How far chance alone moves a seat's share when the seats are even, 19 times in 20."""
        even = 1 / len(self.head_start)
        return Z_95 * math.sqrt(even * (1 - even) / self.games)

    @property
    def out_of_reach(self) -> float:
        """The share of the games that no head start could have given to anyone else."""
        return sum({*marks} == {max(marks), -math.inf} for marks in self.marks) / self.games


@dataclass(frozen=True)
class SeatBalance:
    first: Trial
    """The scenario as it is."""
    last: Trial
    """The head starts advised, in games played after they were chosen. It is `first` if nothing is to change."""

    @property
    def players(self) -> int:
        return len(self.head_start)

    @property
    def before(self) -> tuple[float, ...]:
        return self.first.shares

    @property
    def after(self) -> tuple[float, ...]:
        return self.last.shares

    @property
    def head_start(self) -> HeadStart:
        return self.last.head_start

    @property
    def changed(self) -> bool:
        return self.head_start != self.first.head_start

    @property
    def even(self) -> bool:
        return self.last.gap <= EVEN

    @property
    def verdict(self) -> str:
        return " ".join(self._sentences())

    def _sentences(self) -> Iterator[str]:
        last, goal = self.last, _points(EVEN)
        within = f"every seat is within {_points(last.gap)} of an equal share"
        if self.changed or not self.even:
            yield f"{'Uneven' if self.first.gap > self.first.margin else 'Perhaps even'}: {_extremes(self.first)}."
        change = f"a head start of {list(self.head_start)}" if any(self.head_start) else "no head start"
        if self.even and self.changed:
            yield f"With {change} it is even: in fresh games {within}."
        elif self.even:
            yield f"Even as it is: {within}."
        elif last.gap <= last.margin or (last.margin > EVEN and last.gap - last.margin <= EVEN):
            yield f"With {change}, {_extremes(last)}." if self.changed else "That may be chance."
        else:
            why = f", since {percent(last.out_of_reach)} of games are not decided by the score"
            yield f"Head starts cannot mend it to within {goal}{why if last.out_of_reach > 0.25 else ''}."
            if self.changed:
                yield f"The best found is {change}, with which {_extremes(last)}."
        if fallen := [seat for seat, games in sorted(last.wiped_out.items()) if games > last.games / 2]:
            seats = (f"seat {seat + 1} in {percent(last.wiped_out[seat] / last.games)} of games" for seat in fallen)
            yield f"Wiped out, whatever the score: {listed(seats)}."
        chance = f"Over {count(last.games, 'game')}, chance alone moves a share by up to {_points(last.margin)}"
        if last.margin > EVEN:
            yield f"{chance}, so these are too few to be sure."
        elif abs(last.gap - EVEN) < last.margin:
            yield f"{chance}, so the true gap may be {'over' if self.even else 'under'} {goal}."
        else:
            yield f"{chance}."

    def as_json(self) -> Data:
        return {
            "players": self.players,
            "before": self.before,
            "head_start": self.head_start,
            "after": self.after,
            "changed": self.changed,
            "even": self.even,
            "games": self.last.games,
            "margin": self.last.margin,
            "verdict": self.verdict,
        }


def _extremes(trial: Trial) -> str:
    shares = trial.shares
    most, least = max(shares), min(shares)
    return f"seat {shares.index(most) + 1} wins {most:.0%} and seat {shares.index(least) + 1} wins {least:.0%}"


def _points(share: float) -> str:
    return f"{round(100 * share, 1):g} {'point' if round(100 * share, 1) == 1 else 'points'}"
