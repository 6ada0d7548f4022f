"""What a bot is."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Generic, TypeVar

from poultry_tui.core.game import Game, S, State
from poultry_tui.core.luck import Luck

G = TypeVar("G", bound=Game[Any])


class Bot(ABC, Generic[G, S]):
    """Remembers nothing of earlier moves, so one bot can fill any seat of any number of games."""

    def __init__(self, game: G) -> None:
        self.game = game

    @abstractmethod
    def decide(self, state: S, luck: Luck) -> str:
        """A legal move for `state.to_move`."""

    def decide_after(self, positions: Sequence[S], luck: Luck) -> str:
        """The same for the last of a game's positions so far. Only a general looks at the others."""
        return self.decide(positions[-1], luck)


class RandomBot(Bot[Game[Any], State]):
    def decide(self, state: State, luck: Luck) -> str:
        return luck.choice(self.game.legal(state))
