"""The base classes for any game: a bot, a general who changes a bot's moves, and the coach's advisor."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import exp, log
from operator import sub
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from poultry_tui.core.game import Game, S, State
from poultry_tui.core.levels import Leanings, Style
from poultry_tui.core.luck import Luck

G = TypeVar("G", bound=Game[Any])
TINY = 1e-12


class Bot(ABC, Generic[G, S]):
    """Remembers nothing of earlier moves, so one bot can fill any seat of any number of games."""

    def __init__(self, game: G) -> None:
        self.game = game

    @abstractmethod
    def decide(self, state: S, luck: Luck) -> str:
        """A legal move for `state.to_move`."""

    def decide_after(self, positions: Sequence[S], luck: Luck) -> str:
        """As `decide`, for the last of the game's positions so far. Only a `StyledBot` looks at the earlier ones."""
        return self.decide(positions[-1], luck)


class RandomBot(Bot[Game[Any], State]):
    def decide(self, state: State, luck: Luck) -> str:
        return luck.choice(self.game.legal(state))


class Grudge(NamedTuple):
    against: int
    place: int | None = None
    """Where the harm was done, in a game with places."""


class Memory(NamedTuple):
    """What a general makes of the game so far."""

    grudge: Grudge | None = None
    setbacks: tuple[Any, ...] = ()
    """Their own recent moves that came to nothing, in the game's terms."""


class StyledBot(Bot[G, S]):
    """A general: a level proposes each move, and the general's leanings may overrule it.

    A `Memory` is read from the game's positions at each decision, so undo and resume have nothing to restore.
    """

    def __init__(self, game: G, level: Bot[G, S], leanings: Leanings) -> None:
        super().__init__(game)
        self.level, self.leanings = level, leanings

    @staticmethod
    @abstractmethod
    def harm(before: S, after: S, seat: int) -> Grudge | None:
        """What the seat holds against a rival for the move between two positions."""

    @staticmethod
    def setbacks(game: G, positions: Sequence[S]) -> tuple[Any, ...]:
        """Those of the seat that is to move."""
        return ()

    @abstractmethod
    def decide_with(self, state: S, luck: Luck, memory: Memory) -> str: ...

    @classmethod
    def last_harm(cls, latest_first: Iterable[S], seat: int) -> Grudge | None:
        return next(filter(None, (cls.harm(before, after, seat) for after, before in pairwise(latest_first))), None)

    @classmethod
    def memory_of(cls, game: G, positions: Sequence[S], leanings: Leanings) -> Memory:
        grudge = cls.last_harm(reversed(positions), positions[-1].to_move or 0) if leanings.grudge else None
        return Memory(grudge, cls.setbacks(game, positions))

    def decide(self, state: S, luck: Luck) -> str:
        return self.decide_with(state, luck, Memory())

    def decide_after(self, positions: Sequence[S], luck: Luck) -> str:
        return self.decide_with(positions[-1], luck, self.memory_of(self.game, positions, self.leanings))


def win_shares(winners: tuple[int, ...], players: int) -> tuple[float, ...]:
    return tuple(1 / len(winners) if seat in winners else 0.0 for seat in range(players))


def log_odds(chance: float) -> float:
    return log((chance + TINY) / (1 - chance + TINY))


def tilted(shares: Sequence[float], handicaps: Sequence[float]) -> tuple[float, ...]:
    """The shares of the win, once each seat's handicap is added to its log odds."""
    weights = [share * exp(handicap) for share, handicap in zip(shares, handicaps, strict=True)]
    return tuple(weight / sum(weights) for weight in weights)


class Contender(NamedTuple):
    """Who plays a seat. Both are None for a person or a bot from outside, who counts as the coach's equal."""

    style: Style | None = None
    rating: int | None = None


class Option(NamedTuple):
    move: str
    chance: float
    """The mover's share of the win after it."""


class Contrast(NamedTuple):
    """The difference between two moves. Each clause follows "This", as "leaves Mill open to a 70% attack" does."""

    kind: str = ""
    """A key of `Advisor.lessons`, or empty if the coach can name no cause."""
    worse: str = "looks weaker for later turns"
    better: str = "looks stronger, for no one reason that the coach can name"


class Advisor(ABC, Generic[G, S]):
    """What the coach needs to know of a game. Its chances are between equals; `handicaps` allows for the players."""

    lessons: ClassVar[dict[str, str]] = {}
    """For each kind of mistake, what to learn from it, in a sentence or two."""

    def __init__(self, game: G) -> None:
        self.game = game

    @property
    def exact(self) -> bool:
        """Whether its figures are exact for perfect play, and not estimates."""
        return False

    @property
    def doubt(self) -> str:
        """A sentence, if the scenario is beyond its judgement."""
        return ""

    def is_exact(self, state: S, move: str | None = None) -> bool:
        """Whether the chances here, or after `move`, are exact. They may be near the end even if `exact` is false."""
        return self.exact

    @abstractmethod
    def chances(self, state: S) -> tuple[float, ...]:
        """Each seat's share of the win, in any position: also when dice are due, and at the end."""

    @abstractmethod
    def options(self, state: S, including: str | None = None) -> list[Option]:
        """The best few moves, the best first. `including` is a legal move that must be among them."""

    def options_within(self, state: S, margin: float) -> list[Option]:
        """Every move whose chance is within that much of the best, the best first."""
        ranked = self.options(state)
        return [option for option in ranked if ranked[0].chance - option.chance <= margin]

    def handicaps(self, state: S, contenders: tuple[Contender, ...]) -> Sequence[float]:
        """What to add to each seat's log odds, with these players in the seats."""
        return [0.0] * len(contenders)

    def throw_luck(self, before: S, after: S) -> Sequence[float]:
        """What a throw added to each seat's chance. Over all that the dice could have shown, it averages nothing."""
        return list(map(sub, self.chances(after), self.chances(before)))

    def contrast(self, state: S, worse: str, better: str) -> Contrast:
        return Contrast()

    def words(self, state: S, move: str) -> str:
        """A move as an order in plain words, such as "end the turn"."""
        return move
