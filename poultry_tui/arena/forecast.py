"""Ranking head starts without playing them, by counting finished games again with other scores."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from poultry_tui.arena.trial import HeadStart, Trial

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
