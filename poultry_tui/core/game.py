"""The contract between a game's rules and everything that plays, stores or shows it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar, Generic, NamedTuple, Protocol, TypeVar

from poultry_tui.core.errors import PoultryError
from poultry_tui.core.scenario import Data, Scenario
from poultry_tui.core.words import span


class Result(NamedTuple):
    winners: tuple[int, ...]
    scores: tuple[int, ...]
    ending: str
    """One of the game's `endings`."""


class Event:
    """Something that a move made happen. Each game has its own kinds."""

    __slots__ = ()


class State(Protocol):
    """A position. It is immutable, so keeping one is all that undo, replay and search need."""

    @property
    def to_move(self) -> int | None:
        """The seat that must decide; None when dice are due or the game is over."""

    @property
    def turn(self) -> int:
        """The seat whose turn it is, though another may have to answer first."""

    @property
    def round(self) -> int: ...

    @property
    def result(self) -> Result | None: ...


S = TypeVar("S", bound=State)


class Game(ABC, Generic[S]):
    """A scenario set out for a number of players. Moves are text, and so are the dice."""

    title: ClassVar[str]
    endings: ClassVar[dict[str, str]]
    """Each way in which the game can end, with a few words for it."""

    def __init__(self, scenario: Scenario, players: int) -> None:
        seats = self.seats(scenario)
        if players not in seats:
            raise PoultryError(f"{scenario.name} is for {span(seats)} players, not {players}.")
        self.scenario = scenario
        self.players = players

    @classmethod
    def seats(cls, scenario: Scenario) -> range:
        """The numbers of players that the scenario allows, under its rules."""
        return scenario.players

    @abstractmethod
    def start(self) -> S: ...

    @abstractmethod
    def legal(self, state: S) -> Sequence[str]:
        """Every move open to `state.to_move`, in a fixed order."""

    @abstractmethod
    def dice_due(self, state: S) -> Sequence[Sequence[str]]:
        """When dice are due: for each word after `dice`, the equally likely things that it may be."""

    @abstractmethod
    def tidy(self, move: str) -> str:
        """A move as somebody typed it, in the form that `legal` gives and `apply` takes."""

    @abstractmethod
    def apply(self, state: S, move: str) -> tuple[S, list[Event]]:
        """The next position and what happened. Raises IllegalMoveError with the reason."""

    @abstractmethod
    def scores(self, state: S) -> tuple[int, ...]: ...

    @abstractmethod
    def describe(self, state: S) -> Data:
        """The position in plain JSON, for a bot that does not know the rules."""

    def throwers(self, state: S) -> Sequence[int | None]:
        """For each word of the dice that are due, whose die it is."""
        return [state.turn] * len(self.dice_due(state))

    def holdings(self, state: S, seat: int) -> Sequence[str]:
        """In a game with places to own: the ids of the seat's."""
        return ()
