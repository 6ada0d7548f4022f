"""The contract between a game's rules and everything that plays, stores or shows it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, TypeVar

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
E = TypeVar("E", bound=Event)
T = TypeVar("T")


def put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    """A copy of `items` with `item` at `index`, for building the next position."""
    changed = list(items)
    changed[index] = item
    return tuple(changed)


class Played(NamedTuple):
    """A game so far, from one seat."""

    seat: int
    state: Any
    scores: Sequence[int]
    events: Sequence[Event]

    def each(self, kind: type[E]) -> Iterator[E]:
        return (event for event in self.events if isinstance(event, kind))


class Measure(NamedTuple):
    """Something that a mission's par or feat can count, written in a campaign as `{KIND: N}`."""

    help: str
    """What N means, for whoever writes a campaign."""
    wording: Callable[[int], str]
    """What the player is asked to do, with no full stop."""
    figure: Callable[[Played], int]
    at_most: bool = False
    progress: Callable[[int, int], str] = "{} of {}".format
    """From the figure so far and N, a few words for the title bar."""


class Game(ABC, Generic[S]):
    """A scenario set out for a number of players. Moves are text, and so are the dice."""

    endings: ClassVar[dict[str, str]]
    """Each way in which the game can end, with a few words for it."""
    feats: ClassVar[dict[str, Measure]] = {}
    """What a mission's par or feat may count in this game, besides rounds and the winning margin."""
    outright_wins: ClassVar[dict[str, str]] = {}
    """The `endings` in which points decide nothing, each with what the winner did, in up to 28 characters."""
    end_turn: str | None = None
    """The move that does nothing but end a turn, which a player may want to confirm even when it is obvious."""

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
        """For each die in `dice_due`, the seat that throws it."""
        return [state.turn] * len(self.dice_due(state))

    def holdings(self, state: S, seat: int) -> Sequence[str]:
        """In a game with places to own: the ids of the seat's."""
        return ()

    def obvious_move(self, state: S, just_ordered: str) -> str | None:
        """A move to make without asking the person. `just_ordered` is their move that led straight here, if any."""
        legal = self.legal(state)
        return legal[0] if len(legal) == 1 else None

    def quiet_move(self, state: S, own_moves: Iterable[str]) -> str | None:
        """The move to highlight, which gives no advice. `own_moves` are the player's so far, the latest first.

        A game of these alone must come to an end. With None, `normal`'s move is highlighted.
        """
        return None

    def may_be_settled(self, state: S) -> bool:
        """Whether a turn is beginning in which to ask the coach if the mover's rivals should concede."""
        return False

    def completions(self, state: S, typed: str) -> list[str]:
        """The legal moves that begin with what was typed, in any letter case. The first word may be cut short."""
        verb, space, rest = (" ".join(typed.lower().split()) + " " * typed.endswith(" ")).lstrip().partition(" ")

        def begins_so(move: str) -> bool:
            word, gap, tail = move.lower().partition(" ")
            return word.startswith(verb) and (gap + tail).startswith(space + rest)

        return list(filter(begins_so, self.legal(state)))

    def advance(self, state: S, move: str) -> S:
        """The position after a move that came from `legal`. A game may override it to skip checks and events."""
        return self.apply(state, move)[0]

    def land(self, state: S, faces: list[str]) -> S:
        """The position after the dice that were due have landed on these faces. It too may be overridden, for speed."""
        return self.apply(state, " ".join(["dice", *faces]))[0]
