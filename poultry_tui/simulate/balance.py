"""Measuring how fair a scenario's seats are, and finding the head starts that even them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from poultry_tui.content.loader import from_data
from poultry_tui.content.problems import ContentError
from poultry_tui.content.rewrite import Document
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.luck import Luck
from poultry_tui.core.scenario import Scenario
from poultry_tui.games import GAMES, seats_of, set_out
from poultry_tui.simulate.analysis import Balancing, analysis_of
from poultry_tui.simulate.contest import cores, play
from poultry_tui.simulate.tally import Contest
from poultry_tui.simulate.verdict import EVEN, HeadStart, SeatBalance, Trial

# JOINED: Ranking head starts without playing them, by counting finished games again with other scores.
QUANTILES = np.linspace(0, 1, 41)


class HeadStartForecast:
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
            # Fourth powers mind the furthest seat most, and still reward helping the next.
            return round(float((self.excess(head_start) ** 4).sum() ** 0.25), 3), sum(head_start), head_start

        here = self.latest.head_start
        while (step := min({here, *(near for near in self._steps(here) if max(near) <= largest)}, key=cost)) != here:
            here = step
        return here

    def _steps(self, here: HeadStart) -> Iterator[HeadStart]:
        """One seat moved, or the weakest few together, by each amount that would turn some of the games."""
        marks, weakest = self.marks + here, np.argsort(self.excess(here), kind="stable").tolist()
        for group in [*([seat] for seat in weakest), *(weakest[:size] for size in range(2, len(here)))]:
            moved = np.isin(range(len(here)), group)
            behind = marks[:, ~moved].max(axis=1) - marks[:, moved].max(axis=1)
            behind = behind[np.isfinite(behind)]
            for amount in {-1, 1, *(np.ceil(np.quantile(behind, QUANTILES)) if behind.size else ())}:
                starts = moved * int(amount) + here
                yield tuple((starts - starts.min()).tolist())


LEVEL = "normal"
"""The opponent that people meet by default, and the strongest that plays thousands of games in minutes."""
CLOSE = 0.03
"""Near enough to even to stop at. It is less than EVEN, to leave room for the luck of other games."""
MOST_TRIES = 4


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
    """Each size of table as it is finished, until `cancelled` is true. It blocks, and may run in any thread.

    `progress` is told the stage in words, and how many of that stage's games are done, of how many.
    """
    balancing = analysis_of(scenario).balancing
    if balancing is None:
        raise PoultryError(f"{GAMES[scenario.game].title} has no head starts to balance it with.")
    sizes = sorted(set(players or seats_of(scenario)))
    for size in sizes:
        set_out(scenario, size)  # refuses a wrong size before any time is spent
    search = _Search(scenario, balancing, games or balancing.games, seed, jobs or cores(), progress, cancelled)
    with suppress(_CancelledError):
        yield from map(search.table, sizes)


def with_head_starts(text: str, tables: Iterable[SeatBalance]) -> str:
    """A scenario's YAML with the head starts that changed. Its comments, and other sizes of table, stay."""
    for table in tables:
        if table.changed:
            document = Document(text)
            document.set(("head_start", str(table.players)), list(table.head_start))
            text = document.text
    return text


def starting_from(scenario: Scenario, head_start: HeadStart) -> Scenario:
    starts = scenario.data.get("head_start", {}) | {str(len(head_start)): list(head_start)}
    return from_data(scenario.data | {"head_start": starts}, scenario.name)


@dataclass
class _Search:
    scenario: Scenario
    balancing: Balancing
    games: int
    seed: int
    jobs: int
    progress: Callable[[str, int, int], None]
    cancelled: Callable[[], bool]

    def table(self, players: int) -> SeatBalance:
        first = Trial(self.scenario.head_start(players))
        self._play(first, "measuring", 0)
        if EVEN - first.margin < first.gap < CLOSE + first.margin:
            self._play(first, "too close to call, measuring again", 0)
        if first.gap <= max(CLOSE, first.margin):
            return SeatBalance(first, first)
        trials = [first]
        while len(trials) <= MOST_TRIES and (head_start := self._next(trials)):
            trial = Trial(head_start)
            try:
                self._play(trial, f"trying {list(head_start)}", len(trials))
            except ContentError:  # such as a start on a square from which the race cannot end
                break
            trials.append(trial)
        last = trials[-1]
        helper_actions = last.gap < first.gap - (0 if last.gap <= EVEN else last.margin)
        return SeatBalance(first, last if helper_actions else first)

    def _next(self, trials: list[Trial]) -> HeadStart | None:
        """The head starts to try, or None if no others promise enough."""
        # JOINED

        forecast, latest = HeadStartForecast(trials), trials[-1]
        gap, nothing = forecast.gap(latest.head_start), (0,) * len(latest.head_start)
        if len(trials) > 1 and gap <= CLOSE and latest.gap <= EVEN:
            return None
        if len(trials) == 1 and forecast.gap(nothing) <= CLOSE:
            return nothing
        best = forecast.best(self.balancing.largest_head_start(self.scenario))
        if forecast.gap(best) < gap - 0.01:
            return best
        # When all the games together say that it is even, a set that says otherwise may have been unlucky.
        return best if len(trials) > 1 and gap <= EVEN < latest.gap else None

    def _play(self, trial: Trial, doing: str, attempt: int) -> None:
        """Add a set of games that has not been played before."""
        players = len(trial.head_start)
        seed = Luck(f"{self.seed}/balance/{players}/{attempt}/{trial.games}").below(1 << 63)
        contest = Contest(starting_from(self.scenario, trial.head_start), (LEVEL,) * players, self.games, seed)
        stage = f"{players} players: {doing}"
        self.progress(stage, 0, self.games)
        # Small batches keep the wait short when somebody cancels.
        with closing(play(contest, self.jobs, largest_batch=3)) as outcomes:
            for done, outcome in enumerate(outcomes, 1):
                if self.cancelled():
                    raise _CancelledError
                trial.add(outcome)
                self.progress(stage, done, self.games)
