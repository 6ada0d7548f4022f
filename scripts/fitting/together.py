"""Many games on one board at a time, so that one call of the network serves them all. It doubles their speed."""

from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, chain
from typing import TypeVar

import numpy as np
from greenlet import getcurrent, greenlet

from poultry_tui.games.bangar.bots.evaluation import Network
from poultry_tui.games.bangar.bots.position_arrays import Array
from poultry_tui.games.bangar.rules.state import War

T = TypeVar("T")


class SharedNetwork(Network):
    def outputs(self, wars: Sequence[War]) -> Array:
        """In a task of `run_all`, this waits until every other task has asked too."""
        parent = getcurrent().parent
        return parent.switch(wars) if parent else super().outputs(wars)

    def run_all(self, tasks: Iterable[Callable[[], T]]) -> list[T]:
        threads = [greenlet(task) for task in tasks]
        latest = {thread: thread.switch() for thread in threads}
        while asking := [thread for thread in threads if not thread.dead]:
            questions = [latest[thread] for thread in asking]
            answers = np.split(self.outputs([*chain(*questions)]), list(accumulate(map(len, questions))))
            latest |= {thread: thread.switch(answer) for thread, answer in zip(asking, answers, strict=False)}
        return list(latest.values())
