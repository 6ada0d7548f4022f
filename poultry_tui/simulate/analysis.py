"""What a game may add to the commands that analyse it: `simulate`, `balance`, `odds`, `solve` and `show`."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol, runtime_checkable

from rich.console import RenderableType

from poultry_tui.content.rewrite import KeyPath
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.scenario import Data, Scenario
from poultry_tui.core.words import listed
from poultry_tui.games import GAMES
from poultry_tui.simulate.tally import ContestTally, FinalMargins


class OddsTable(NamedTuple):
    heading: str
    chances: dict[str, float]
    """The chance of each way that the battle can end, by the words that are printed for it."""
    as_json: Data


class TurnKinds(NamedTuple):
    words: dict[str, str]
    """The kinds that are reported, by their keys in JSON."""
    of_game: Callable[[Sequence[Any]], Iterable[str]]
    """Takes all the positions of a game, and gives the kind of each turn."""


class Tweak(NamedTuple):
    """A small change to a set piece."""

    words: str
    changes: dict[KeyPath, object]


class Balancing(NamedTuple):
    games: int
    """The default number of games in which each choice of head starts is measured."""
    margins: Callable[[Any, Any], FinalMargins]
    """Takes the game and its last position."""
    largest_head_start: Callable[[Scenario], int]
    strong: str = ""
    """A level that plays so unlike `normal` that head starts must suit it too."""
    tweaks: Callable[[Scenario, int, int], Iterable[Tweak]] = lambda scenario, leader, last: ()
    """Takes a set piece, the seat that wins most and the one that wins least."""


class Solver(Protocol):
    @property
    def exact(self) -> bool:
        """False if the scenario is too large to solve, so that the figures are estimates."""

    def figures(self) -> Data:
        """What `solve --json` prints."""

    def report(self) -> Iterable[RenderableType]:
        """What `solve` prints for a person."""


@runtime_checkable
class SlowSolver(Protocol):
    """A solver that also has this is given a progress bar."""

    def work_out(self, progress: Callable[[str, int, int], None]) -> None:
        """Do the slow part. `progress` takes the stage in words, the steps of it that are done, and its total."""


@dataclass(frozen=True)
class Analysis:
    """The `analysis` of a game's entry. Every part is optional."""

    sections: tuple[Callable[[ContestTally], Iterable[RenderableType]], ...] = ()
    """Each draws a section at the end of the report of `simulate`."""
    odds: Callable[[Scenario, str, str, str | None], OddsTable] | None = None
    """Takes the attackers, the defenders and any battlefield as they were typed. Raises PoultryError for a typo."""
    solver: Callable[[Scenario], Solver] | None = None
    turn_kinds: TurnKinds | None = None
    balancing: Balancing | None = None
    neighbours: Callable[[Scenario], Iterable[tuple[str, str, str]]] | None = None
    """For each place on the board: its id, its name, and its neighbours in words."""


def odds_for(scenario: Scenario, attack: str, defend: str, at: str | None = None) -> OddsTable:
    """Raises PoultryError if the scenario's game has no battles."""
    if odds := analysis_of(scenario).odds:
        return odds(scenario, attack, defend, at)
    raise _lacking(scenario, "odds", "has battles")


def solver_for(scenario: Scenario) -> Solver:
    """Raises PoultryError if the scenario's game has no solver."""
    if solver := analysis_of(scenario).solver:
        return solver(scenario)
    raise _lacking(scenario, "solver", "can be solved")


def neighbours_in(scenario: Scenario) -> Iterable[tuple[str, str, str]]:
    """Raises PoultryError if the scenario's game has no map."""
    if list_them := analysis_of(scenario).neighbours:
        return list_them(scenario)
    raise _lacking(scenario, "neighbours", "has neighbours")


def analysis_of(scenario: Scenario) -> Analysis:
    return GAMES[scenario.game].load("analysis") or Analysis()


def _lacking(scenario: Scenario, part: str, ability: str) -> PoultryError:
    titles = listed((game.title for game in GAMES.values() if getattr(game.load("analysis"), part, None)), "or")
    return PoultryError(f"Only {titles} {ability}, and {scenario.name} is not a {titles} scenario.")
