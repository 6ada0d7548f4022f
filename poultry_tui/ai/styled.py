"""How a general plays: a level proposes each move, and the general's leanings may overrule it."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from poultry_tui.ai.bot import Bot, G
from poultry_tui.core.game import S
from poultry_tui.core.luck import Luck
from poultry_tui.core.style import Leanings


class Grudge(NamedTuple):
    against: int
    place: int | None = None
    """Where the harm was done, in a game with places."""


class StyledBot(Bot[G, S]):
    """A grudge is read from the game's positions at each decision, so undo and resume have nothing to restore."""

    def __init__(self, game: G, level: Bot[G, S], leanings: Leanings) -> None:
        super().__init__(game)
        self.level, self.leanings = level, leanings

    @staticmethod
    @abstractmethod
    def harm(before: S, after: S, seat: int) -> Grudge | None:
        """What the seat holds against a rival for the move between two positions."""

    @abstractmethod
    def decide_with(self, state: S, luck: Luck, grudge: Grudge | None) -> str: ...

    @classmethod
    def last_harm(cls, latest_first: Iterable[S], seat: int) -> Grudge | None:
        return next(filter(None, (cls.harm(before, after, seat) for after, before in pairwise(latest_first))), None)

    def decide(self, state: S, luck: Luck) -> str:
        return self.decide_with(state, luck, None)

    def decide_after(self, positions: Sequence[S], luck: Luck) -> str:
        state = positions[-1]
        assert state.to_move is not None
        grudge = self.last_harm(reversed(positions), state.to_move) if self.leanings.grudge else None
        return self.decide_with(state, luck, grudge)
