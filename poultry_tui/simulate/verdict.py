"""What `balance` found for one number of players, in figures and in words."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from poultry_tui.content.rewrite import KeyPath
from poultry_tui.core.scenario import Data
from poultry_tui.core.words import count, listed, percent
from poultry_tui.simulate.analysis import Tweak
from poultry_tui.simulate.tally import Z_95, ContestGame

HeadStart = tuple[int, ...]

LEVEL = "normal"
"""The opponent that people meet by default, and the strongest that plays thousands of games in minutes."""
EVEN = 0.05
"""The seats are even when every seat's share of the wins is within this of an equal share."""


@dataclass
class Trial:
    """The games played under one choice of head starts and tweaks."""

    head_start: HeadStart
    marks: list[tuple[float, ...]] = field(default_factory=list)
    """Each game's `FinalMargins.marks`."""
    wins: Counter[tuple[int, ...]] = field(default_factory=Counter)
    """How many games had these winners."""
    wiped_out: Counter[int] = field(default_factory=Counter)
    level: str = LEVEL
    names: tuple[str, ...] = ()
    """Of the sides, or empty where a seat has none."""
    tweaks: tuple[Tweak, ...] = ()
    strong: "Trial | None" = None
    """The same between strong bots, in fewer games."""

    def afresh(self, head_start: HeadStart, *tweaks: Tweak) -> "Trial":
        """Another trial of the same table, with no games yet."""
        strong = self.strong and self.strong.afresh(head_start, *tweaks)
        return Trial(head_start, level=self.level, names=self.names, tweaks=tweaks, strong=strong)

    @property
    def changes(self) -> dict[KeyPath, object]:
        return {trail: value for tweak in self.tweaks for trail, value in tweak.changes.items()}

    @property
    def start_setting(self) -> dict[KeyPath, object]:
        return {("head_start", str(len(self.head_start))): list(self.head_start)}

    def name(self, seat: int) -> str:
        return (self.names[seat] if self.names else "") or f"seat {seat + 1}"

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
    def allowance(self) -> float:
        """How much further chance moves the strong bots' shares, since they play fewer games."""
        return max(0, self.strong.margin - self.margin) if self.strong else 0

    @property
    def worst(self) -> float:
        """The gap at whichever level is less even."""
        return max(self.gap, self.strong.gap - self.allowance) if self.strong else self.gap

    @property
    def so_far(self) -> str:
        shares = ", ".join(f"{self.name(seat)} {share:.0%}" for seat, share in enumerate(self.shares))
        return f"{shares}, give or take {round(100 * self.margin)}"

    @property
    def out_of_reach(self) -> float:
        """The share of the games that no head start could have given to anyone else."""
        return sum({*marks} == {max(marks), -math.inf} for marks in self.marks) / self.games


@dataclass(frozen=True)
class SeatBalance:
    first: Trial
    """The scenario as it is."""
    last: Trial
    """What is advised, in games played after it was chosen. It is `first` if nothing is to change."""
    tried_tweaks: bool = False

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
    def changes(self) -> dict[KeyPath, object]:
        """What to write in the file."""
        return self.last.changes | (self.last.start_setting if self.head_start != self.first.head_start else {})

    @property
    def changed(self) -> bool:
        return bool(self.changes)

    @property
    def even(self) -> bool:
        return self.last.worst <= EVEN

    @property
    def verdict(self) -> str:
        return " ".join(self._sentences())

    def _sentences(self) -> Iterator[str]:
        first, last, goal = self.first, self.last, _points(EVEN)
        if self.changed or not self.even:
            yield f"{'Uneven' if first.worst > first.margin else 'Perhaps even'}: {_extremes(first)}."
        starts = [f"{start} for {last.name(seat)}" for seat, start in enumerate(self.head_start) if start]
        change = f"a head start of {listed(starts)}" if starts else "no head start"
        change = listed(tweak.words for tweak in last.tweaks) if last.tweaks else change
        within = f"every seat is within {_points(last.gap)} of an equal share"
        if last.strong:
            within += f", or {round(100 * last.strong.gap)} between `{last.strong.level}` bots"
        is_plain = last.worst > last.margin + (EVEN if last.margin > EVEN else 0)
        if self.even:
            yield f"With {change} it is even: in fresh games {within}." if self.changed else f"Even as it is: {within}."
        elif not is_plain:
            yield f"With {change}, {_extremes(last)}." if self.changed else "That may be chance."
        else:
            yield self._why_not()
            if self.changed:
                yield f"The best found is {change}, with which {_extremes(last)}."
            if self.tried_tweaks:
                weakest = last.name(last.shares.index(min(last.shares)))
                yield f"A few units or rounds more or less are not enough: give {weakest} more room, or an easier goal."
        if fallen := [seat for seat, games in sorted(last.wiped_out.items()) if games > last.games / 2]:
            seats = (f"{last.name(seat)} in {percent(last.wiped_out[seat] / last.games)} of games" for seat in fallen)
            yield f"Often wiped out: {listed(seats)}."
        chance = f"Over {count(last.games, 'game')}, chance alone moves a share by up to {_points(last.margin)}"
        if last.margin > EVEN and not is_plain:
            yield f"{chance}, so these are too few to be sure."
        elif abs(last.worst - EVEN) < last.margin:
            yield f"{chance}, so the true gap may be {'over' if self.even else 'under'} {goal}."
        else:
            yield f"{chance}."

    def _why_not(self) -> str:
        first, goal = self.first, _points(EVEN)
        if first.out_of_reach > 0.25:
            why = f"since {percent(first.out_of_reach)} of games are not decided by the score"
            return f"Head starts cannot mend it to within {goal}, {why}."
        levels = f"both `{first.level}` and `{first.strong.level}` bots" if first.strong else f"`{first.level}` bots"
        return f"No head start was found that suits {levels} to within {goal}."

    def as_json(self) -> Data:
        before, after = self.first.strong, self.last.strong
        strong = before and after and {"level": after.level, "before": before.shares, "after": after.shares}
        return {
            "players": self.players,
            "before": self.before,
            "head_start": self.head_start,
            "after": self.after,
            "changed": self.changed,
            "even": self.even,
            "games": self.last.games,
            "margin": self.last.margin,
            "strong": strong,
            "tweaks": [tweak.words for tweak in self.last.tweaks],
            "verdict": self.verdict,
        }


def changes_of(balances: Iterable[SeatBalance]) -> dict[KeyPath, object]:
    return {trail: value for found in balances for trail, value in found.changes.items()}


def _extremes(trial: Trial) -> str:
    shares = trial.shares
    most, least = (shares.index(share) for share in (max(shares), min(shares)))
    words = f"{trial.name(most)} wins {shares[most]:.0%} and {trial.name(least)} wins {shares[least]:.0%}"
    words = "all win equally" if most == least else words
    return f"{words}, and between `{trial.strong.level}` bots {_extremes(trial.strong)}" if trial.strong else words


def _points(share: float) -> str:
    return f"{round(100 * share, 1):g} {'point' if round(100 * share, 1) == 1 else 'points'}"
