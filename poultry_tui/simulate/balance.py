"""Measuring how fair a scenario's seats are, and finding the head starts or tweaks that even them."""

import itertools
import json
import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from poultry_tui.content.loader import from_data
from poultry_tui.content.problems import ContentError
from poultry_tui.content.rewrite import KeyPath
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.luck import Luck
from poultry_tui.core.scenario import Scenario
from poultry_tui.games import GAMES, seats_of, set_out
from poultry_tui.simulate.analysis import Balancing, analysis_of
from poultry_tui.simulate.contest import cores, play
from poultry_tui.simulate.tally import Contest
from poultry_tui.simulate.verdict import EVEN, HeadStart, SeatBalance, Trial

QUANTILES = np.linspace(0, 1, 41)
CLOSE = 0.03
"""Near enough to even to stop at. It is less than EVEN, to leave room for the luck of other games."""
TOKEN_HELP = 2 / 3
"""A head start that leaves more than this share of the gap is not worth offering."""
MOST_TRIES, MOST_TWEAKS, TWEAK_GAMES = 4, 3, 150
ROUGH_GAMES = 40
"""Every number of players gets these first, for a rough answer."""
SMALL_SET = 1 / 4
"""The share of a set that is played by strong bots."""
PlaySet = Callable[[Trial, str, float], None]
"""Adds that share of a set of fresh games to a trial. The words say what is being done."""


class HeadStartForecast:
    """Ranks head starts without playing them, by scoring finished games again."""

    def __init__(self, trials: Sequence[Trial]) -> None:
        self.latest = latest = trials[-1]
        self.marks = np.concatenate([np.array(trial.marks, float) - trial.head_start for trial in trials])
        strong = [trial.strong for trial in trials if trial.strong]
        self.strong = HeadStartForecast(strong) if strong else None
        self.correction = np.zeros(len(latest.head_start))
        # Bots play differently with a head start. If that shows beyond chance, the latest games are the ones to trust.
        surprise = self.excess(latest.head_start) + 1 / len(latest.head_start) - latest.shares
        if abs(surprise).max() > latest.margin:
            self.correction = surprise

    def excess(self, head_start: HeadStart) -> NDArray[np.float64]:
        """How much more than an equal share each seat would win."""
        marks = (self.marks + head_start).round(9)
        won = marks == marks.max(axis=1, keepdims=True)
        shares: NDArray[np.float64] = (won / won.sum(axis=1, keepdims=True)).mean(axis=0)
        return shares - self.correction - 1 / len(head_start)

    def gap(self, head_start: HeadStart) -> float:
        strong = self.strong.gap(head_start) - self.latest.allowance if self.strong else 0
        return max(strong, float(abs(self.excess(head_start)).max()))

    def best(self, largest: int) -> HeadStart:
        """The most even head starts that a climb from the latest can reach, and the smallest among equals."""

        levels = [self, self.strong] if self.strong else [self]

        def cost(head_start: HeadStart) -> tuple[float, int, HeadStart]:
            # With fourth powers the most uneven seat counts most, but evening the others still lowers the cost.
            unevenness = sum(float((level.excess(head_start) ** 4).sum()) for level in levels) ** 0.25
            return round(unevenness, 3), sum(head_start), head_start

        def steps(here: HeadStart) -> set[HeadStart]:
            return {here, *(near for level in levels for near in level.steps(here) if max(near) <= largest)}

        here = self.latest.head_start
        while (step := min(steps(here), key=cost)) != here:
            here = step
        return here

    def steps(self, here: HeadStart) -> Iterator[HeadStart]:
        """Head starts near `here`: one seat or the weakest few moved, by each amount that would change a winner."""
        marks, weakest = self.marks + here, np.argsort(self.excess(here), kind="stable").tolist()
        for group in [*([seat] for seat in weakest), *(weakest[:size] for size in range(2, len(here)))]:
            moved = np.isin(range(len(here)), group)
            behind = marks[:, ~moved].max(axis=1) - marks[:, moved].max(axis=1)
            behind = behind[np.isfinite(behind)]
            for amount in {-1, 1, *(np.ceil(np.quantile(behind, QUANTILES)) if behind.size else ())}:
                starts = moved * int(amount) + here
                yield tuple((starts - starts.min()).tolist())


class _CancelledError(Exception):
    pass


def balance(
    scenario: Scenario,
    *,
    players: Iterable[int] | None = None,
    games: int | None = None,
    seed: int = 1,
    jobs: int | None = None,
    progress: Callable[[str, int, int], None] = lambda stage, done, total: None,
    so_far: Callable[[Trial], None] = lambda trial: None,
    cancelled: Callable[[], bool] = lambda: False,
) -> Iterator[SeatBalance]:
    """The result for each number of players in turn, until `cancelled` is true. It blocks, and may run in any thread.

    `progress` takes the stage in words, the games of it that are done, and its total. `so_far` takes the trial
    of the scenario as it stands, after each of its games.
    """
    balancing = analysis_of(scenario).balancing
    if balancing is None:
        raise PoultryError(f"{GAMES[scenario.game].title} has no head starts to balance it with.")
    sizes = sorted(set(players or seats_of(scenario)))
    for size in sizes:
        set_out(scenario, size)  # refuses a wrong size before any time is spent
    set_size = games or balancing.games

    def play_games(trial: Trial, doing: str, number: int) -> None:
        size, changed = len(trial.head_start), with_changes(scenario, trial.changes | trial.start_setting)
        set_seed = Luck(f"{seed}/balance/{size}/{next(sets[size])}").below(1 << 63)
        stage = f"{size} players, `{trial.level}` bots: {doing}"
        progress(stage, 0, number)
        # Small batches keep the wait short when somebody cancels.
        with closing(play(Contest(changed, (trial.level,) * size, number, set_seed), jobs or cores(), 3)) as finished:
            for done, played in enumerate(finished, 1):
                if cancelled():
                    raise _CancelledError
                trial.add(played)
                progress(stage, done, number)
                if trial is firsts[size]:
                    so_far(trial)

    def play_set(trial: Trial, doing: str, share: float) -> None:
        for each, part in ((trial, share), (trial.strong, share * SMALL_SET)):
            if each and (number := math.ceil(set_size * part) - each.games) > 0:
                play_games(each, doing, number)

    sets, firsts = {size: itertools.count() for size in sizes}, dict[int, Trial]()
    with suppress(_CancelledError):
        for size in sizes:
            names = tuple(side.get("name", "") for side in scenario.sides)
            firsts[size] = first = Trial(scenario.head_start(size), names=names)
            first.strong = Trial(first.head_start, level=balancing.strong, names=names) if balancing.strong else None
            play_games(first, "a first look", min(set_size, ROUGH_GAMES))
        for first in firsts.values():
            found = _even_out(first, balancing.largest_head_start(scenario), play_set)
            if scenario.sides and not found.even and first.gap > max(EVEN, first.margin):
                tweaked = _tweaked(scenario, first, balancing, play_set, min(1, TWEAK_GAMES / set_size))
                helps = tweaked.gap < first.gap - tweaked.margin / 2 and tweaked.worst < found.last.worst
                found = SeatBalance(first, tweaked if helps else found.last, tried_tweaks=True)
            yield found


def with_changes(scenario: Scenario, changes: Mapping[KeyPath, object]) -> Scenario:
    """Raises ContentError if the result does not play."""
    data = json.loads(json.dumps(scenario.data))  # unlike a deep copy, this shares nothing within itself
    for (*steps, key), value in changes.items():
        inner = data
        for step in steps:
            inner = inner[int(step)] if isinstance(inner, list) else inner.setdefault(step, {})
        inner[key] = value
    return from_data(data, scenario.name)


def _even_out(first: Trial, largest: int, play_set: PlaySet) -> SeatBalance:
    """Measure the scenario's own head starts, and if they are uneven, try others of up to `largest`."""
    play_set(first, "measuring", 1)
    if EVEN - first.margin < first.worst < CLOSE + first.margin:
        play_set(first, "too close to call, measuring again", 2)
    if first.worst <= max(CLOSE, first.margin):
        return SeatBalance(first, first)
    trials = [first]
    while len(trials) <= MOST_TRIES and (head_start := _next_to_try(trials, largest)):
        trial = first.afresh(head_start)
        try:
            play_set(trial, f"trying {list(head_start)}", 1)
        except ContentError:  # such as a start on a square from which the race cannot end
            break
        trials.append(trial)
    last = trials[-1]
    enough = first.worst if last.worst <= EVEN else min(first.worst - last.margin, TOKEN_HELP * first.worst)
    return SeatBalance(first, last if last.worst < enough else first)


def _tweaked(scenario: Scenario, first: Trial, balancing: Balancing, play_set: PlaySet, share: float) -> Trial:
    """Add the tweak that does best in that share of a set until it is even, and measure the best step afresh."""
    steps = [first]
    while len(steps) <= MOST_TWEAKS and (here := steps[-1]).gap > EVEN:
        leader, last, tried = int(np.argmax(here.shares)), int(np.argmin(here.shares)), []
        for tweak in balancing.tweaks(with_changes(scenario, here.changes), leader, last):
            trial = replace(first.afresh(first.head_start, *here.tweaks, tweak), strong=None)
            with suppress(ContentError):  # such as taking a side's only unit
                play_set(trial, f"trying {tweak.words}", share)
                tried.append(trial)
        if not tried or (best := min(tried, key=lambda trial: trial.gap)).gap > here.gap:
            break
        steps.append(best)
    if (best := min(steps, key=lambda trial: trial.gap)) is first:
        return first
    play_set(fresh := first.afresh(first.head_start, *best.tweaks), "measuring the best", 1)
    return fresh


def _next_to_try(trials: list[Trial], largest: int) -> HeadStart | None:
    """The head starts to try, or None if no others promise enough."""
    forecast, latest = HeadStartForecast(trials), trials[-1]
    gap, nothing = forecast.gap(latest.head_start), (0,) * len(latest.head_start)
    if len(trials) > 1 and gap <= CLOSE and latest.worst <= EVEN:
        return None
    if len(trials) == 1 and forecast.gap(nothing) <= CLOSE:
        return nothing
    best = forecast.best(largest)
    if forecast.gap(best) < gap - 0.01:
        tried = {trial.head_start: trial.worst for trial in trials}
        if tried.get(best, 0) <= EVEN:
            return best
        # Going back to one that was uneven would swing to and fro, past what lies between.
        between = tuple((one + other) // 2 for one, other in zip(best, latest.head_start, strict=True))
        if between not in tried:
            return between
        return best if tried[best] < latest.worst else None
    # When all the games together say that it is even, a set that says otherwise may have been unlucky.
    return best if len(trials) > 1 and gap <= EVEN < latest.worst else None
