"""What the coach needs to know of a game: who is winning, and what each move is worth."""

from abc import ABC, abstractmethod
from typing import Generic, NamedTuple

from poultry_tui.ai.bot import G
from poultry_tui.core.game import S


class Option(NamedTuple):
    move: str
    chance: float
    """The mover's share of the win after it."""
    reason: str
    """A plain sentence, drawn from the position."""


class Advisor(ABC, Generic[G, S]):
    def __init__(self, game: G) -> None:
        self.game = game

    @property
    def exact(self) -> bool:
        """Whether its figures are exact for perfect play, and not estimates."""
        return False

    def is_exact(self, state: S, move: str | None = None) -> bool:
        """Whether this position's chances are exact, or with `move` that option's. An ending may be solved alone."""
        return self.exact

    @abstractmethod
    def chances(self, state: S) -> tuple[float, ...]:
        """Each seat's share of the win, in any position: also when dice are due, and at the end."""

    @abstractmethod
    def options(self, state: S, including: str | None = None) -> list[Option]:
        """The best few moves, the best first. `including` is a legal move that must be among them."""
