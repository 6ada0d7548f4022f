"""Each game's own report sections, odds and solver."""

from collections.abc import Iterator

from rich.console import RenderableType

from poultry_tui.arena.analysis import Analysis, OddsTable, Solver
from poultry_tui.arena.bangar.odds import odds_table
from poultry_tui.arena.bangar.report import heat_map
from poultry_tui.arena.bangar.turns import TURN_KINDS
from poultry_tui.arena.tally import Tally
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.scenario import Scenario
from poultry_tui.core.words import listed
from poultry_tui.games import GAMES


def _chicken_solver(scenario: Scenario) -> Solver:
    from poultry_tui.arena.chicken.strategy import Strategy  # numpy is slow to import

    return Strategy(scenario)


ANALYSES: dict[str, Analysis] = {
    "chicken": Analysis(solver=_chicken_solver),
    "bangar": Analysis(sections=(heat_map,), odds=odds_table, turn_kinds=TURN_KINDS),
}


def report_sections(tally: Tally) -> Iterator[RenderableType]:
    for section in analysis_of(tally.contest.scenario).sections:
        yield from section(tally)


def odds_for(scenario: Scenario, attack: str, defend: str) -> OddsTable:
    """Raises PoultryError if the scenario's game has no battles."""
    if odds := analysis_of(scenario).odds:
        return odds(scenario, attack, defend)
    titles = listed((GAMES[game].title for game, analysis in ANALYSES.items() if analysis.odds), "or")
    raise PoultryError(f"Only {titles} has battles, and {scenario.name} is not a {titles} scenario.")


def solver_for(scenario: Scenario) -> Solver:
    """Raises PoultryError if the scenario's game has no solver."""
    if solver := analysis_of(scenario).solver:
        return solver(scenario)
    titles = listed((GAMES[game].title for game, analysis in ANALYSES.items() if analysis.solver), "or")
    raise PoultryError(f"Only {titles} can be solved, and {scenario.name} is not a {titles} scenario.")


def analysis_of(scenario: Scenario) -> Analysis:
    return ANALYSES.get(scenario.game, Analysis())
