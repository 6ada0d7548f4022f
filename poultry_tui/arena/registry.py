"""Each game's own report sections, odds and solver."""

from collections.abc import Iterable, Iterator

from rich.console import RenderableType

from poultry_tui.arena.analysis import Analysis, OddsTable, Solver
from poultry_tui.arena.tally import ContestTally
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.scenario import Scenario
from poultry_tui.core.words import listed
from poultry_tui.games import GAMES


def report_sections(tally: ContestTally) -> Iterator[RenderableType]:
    for section in analysis_of(tally.contest.scenario).sections:
        yield from section(tally)


def odds_for(scenario: Scenario, attack: str, defend: str, at: str | None = None) -> OddsTable:
    """Raises PoultryError if the scenario's game has no battles."""
    analysis = analysis_of(scenario)
    if analysis.odds:
        return analysis.odds(scenario, attack, defend, at)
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
