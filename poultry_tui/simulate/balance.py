"""Measuring how fair a scenario's seats are, and finding the head starts that even them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, suppress

import numpy as np
from numpy.typing import NDArray

from poultry_tui.content.loader import from_data
from poultry_tui.content.problems import ContentError
from poultry_tui.content.rewrite import Document
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.luck import Luck
from poultry_tui.core.scenario import Scenario
from poultry_tui.games import GAMES, seats_of, set_out
from poultry_tui.simulate.analysis import analysis_of
from poultry_tui.simulate.contest import cores, play
from poultry_tui.simulate.tally import Contest
from poultry_tui.simulate.verdict import EVEN, HeadStart, SeatBalance, Trial

QUANTILES = np.linspace(0, 1, 41)
LEVEL = "normal"
"""The opponent that people meet by default, and the strongest that plays thousands of games in minutes."""
CLOSE = 0.03
"""Near enough to even to stop at. It is less than EVEN, to leave room for the luck of other games."""
MOST_TRIES = 4


class HeadStartForecast:
    """Ranks head starts without playing them, by scoring finished games again."""

    def __init__(self, trials: Sequence[Trial]) -> None:
        self.latest = latest = trials[-1]
        self.marks = np.concatenate([np.array(trial.marks, float) - trial.head_start for trial in trials])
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
        return float(abs(self.excess(head_start)).max())

    def best(self, largest: int) -> HeadStart:
        """The most even head starts that a climb from the latest can reach, and the smallest among equals."""

        def cost(head_start: HeadStart) -> tuple[float, int, HeadStart]:
            # With fourth powers the most uneven seat counts most, but evening the others still lowers the cost.
            return round(float((self.excess(head_start) ** 4).sum() ** 0.25), 3), sum(head_start), head_start

        here = self.latest.head_start
        while (step := min({here, *(near for near in self._steps(here) if max(near) <= largest)}, key=cost)) != here:
            here = step
        return here

    def _steps(self, here: HeadStart) -> Iterator[HeadStart]:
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
    cancelled: Callable[[], bool] = lambda: False,
) -> Iterator[SeatBalance]:
    """The result for each number of players in turn, until `cancelled` is true. It blocks, and may run in any thread.

    `progress` takes the stage in words, the games of it that are done, and its total.
    """
    balancing = analysis_of(scenario).balancing
    if balancing is None:
        raise PoultryError(f"{GAMES[scenario.game].title} has no head starts to balance it with.")
    sizes = sorted(set(players or seats_of(scenario)))
    for size in sizes:
        set_out(scenario, size)  # refuses a wrong size before any time is spent
    set_size = games or balancing.games

    def play_set(trial: Trial, doing: str, attempt: int) -> None:
        """Add a set of games that has not been played before."""
        size = len(trial.head_start)
        set_seed = Luck(f"{seed}/balance/{size}/{attempt}/{trial.games}").below(1 << 63)
        contest = Contest(starting_from(scenario, trial.head_start), (LEVEL,) * size, set_size, set_seed)
        stage = f"{size} players: {doing}"
        progress(stage, 0, set_size)
        # Small batches keep the wait short when somebody cancels.
        with closing(play(contest, jobs or cores(), largest_batch=3)) as finished:
            for done, played in enumerate(finished, 1):
                if cancelled():
                    raise _CancelledError
                trial.add(played)
                progress(stage, done, set_size)

    with suppress(_CancelledError):
        for size in sizes:
            yield _even_out(Trial(scenario.head_start(size)), balancing.largest_head_start(scenario), play_set)


def with_head_starts(text: str, balances: Iterable[SeatBalance]) -> str:
    """A scenario's YAML with the head starts that changed. Its comments and its other head starts stay."""
    for seat_balance in balances:
        if seat_balance.changed:
            document = Document(text)
            document.set(("head_start", str(seat_balance.players)), list(seat_balance.head_start))
            text = document.text
    return text


def starting_from(scenario: Scenario, head_start: HeadStart) -> Scenario:
    starts = scenario.data.get("head_start", {}) | {str(len(head_start)): list(head_start)}
    return from_data(scenario.data | {"head_start": starts}, scenario.name)


def _even_out(first: Trial, largest: int, play_set: Callable[[Trial, str, int], None]) -> SeatBalance:
    """Measure the scenario's own head starts, and if they are uneven, try others of up to `largest`."""
    play_set(first, "measuring", 0)
    if EVEN - first.margin < first.gap < CLOSE + first.margin:
        play_set(first, "too close to call, measuring again", 0)
    if first.gap <= max(CLOSE, first.margin):
        return SeatBalance(first, first)
    trials = [first]
    while len(trials) <= MOST_TRIES and (head_start := _next_to_try(trials, largest)):
        trial = Trial(head_start)
        try:
            play_set(trial, f"trying {list(head_start)}", len(trials))
        except ContentError:  # such as a start on a square from which the race cannot end
            break
        trials.append(trial)
    last = trials[-1]
    helped = last.gap < first.gap - (0 if last.gap <= EVEN else last.margin)
    return SeatBalance(first, last if helped else first)


def _next_to_try(trials: list[Trial], largest: int) -> HeadStart | None:
    """The head starts to try, or None if no others promise enough."""
    forecast, latest = HeadStartForecast(trials), trials[-1]
    gap, nothing = forecast.gap(latest.head_start), (0,) * len(latest.head_start)
    if len(trials) > 1 and gap <= CLOSE and latest.gap <= EVEN:
        return None
    if len(trials) == 1 and forecast.gap(nothing) <= CLOSE:
        return nothing
    best = forecast.best(largest)
    if forecast.gap(best) < gap - 0.01:
        return best
    # When all the games together say that it is even, a set that says otherwise may have been unlucky.
    return best if len(trials) > 1 and gap <= EVEN < latest.gap else None
