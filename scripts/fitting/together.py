"""Many games on one board at a time, so that one call of the network serves them all. It doubles their speed."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import accumulate, chain
from typing import TypeVar

import numpy as np
from greenlet import getcurrent, greenlet

from poultry_tui.ai.bot import Bot
from poultry_tui.ai.game_bots import bot_for
from poultry_tui.games.bangar.bots.evaluation import Network
from poultry_tui.games.bangar.bots.levels import SearchingWarBot
from poultry_tui.games.bangar.bots.position_arrays import Array
from poultry_tui.games.bangar.rules.game import Bangar
from poultry_tui.games.bangar.rules.state import War
from poultry_tui.simulate.contest import MOST_MOVES, play_out

T = TypeVar("T")
AT_ONCE = 24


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

    def bot(self, game: Bangar, player: str) -> Bot:
        """One of its own for each game, since a bot's count of its work must not take in another game's."""
        bot = inner = bot_for(game, player)
        while hasattr(inner, "level"):
            inner = inner.level
        if isinstance(inner, SearchingWarBot):
            inner.search.evaluation.network = self
        return bot

    def play(self, game: Bangar, bots: Callable[[int], Sequence[Bot]], seeds: range) -> Iterator[list[War]]:
        """The positions of a game for each seed. `bots` makes its players, from the seed."""
        for start in range(0, len(seeds), AT_ONCE):
            some = seeds[start : start + AT_ONCE]
            yield from self.run_all(partial(play_out, game, bots(seed), seed, MOST_MOVES) for seed in some)
