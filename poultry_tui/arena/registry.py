"""Each game's own report sections, odds and solver."""

from collections.abc import Iterable, Iterator

from rich.console import RenderableType

from poultry_tui.arena.analysis import Analysis, OddsTable, Solver
from poultry_tui.arena.bangar.neighbours import neighbours
from poultry_tui.arena.bangar.odds import odds_table
from poultry_tui.arena.bangar.report import heat_map
from poultry_tui.arena.bangar.standings import WAR_BALANCING
from poultry_tui.arena.bangar.turns import TURN_KINDS
from poultry_tui.arena.chicken.standings import RACE_BALANCING
from poultry_tui.arena.tally import Tally
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.scenario import Scenario
from poultry_tui.core.words import listed
from poultry_tui.games import GAMES


def _chicken_solver(scenario: Scenario) -> Solver:
    from poultry_tui.arena.chicken.strategy import Strategy  # numpy is slow to import

    return Strategy(scenario)


ANALYSES: dict[str, Analysis] = {
    "chicken": Analysis(solver=_chicken_solver, balancing=RACE_BALANCING),
    "bangar": Analysis(
        sections=(heat_map,),
        odds=odds_table,
        odds_at=odds_table,
        turn_kinds=TURN_KINDS,
        balancing=WAR_BALANCING,
        neighbours=neighbours,
    ),
}


def report_sections(tally: Tally) -> Iterator[RenderableType]:
    for section in analysis_of(tally.contest.scenario).sections:
        yield from section(tally)


def odds_for(scenario: Scenario, attack: str, defend: str, at: str | None = None) -> OddsTable:
    """Raises PoultryError if the scenario's game has no battles."""
    analysis = analysis_of(scenario)
    if at is not None and analysis.odds_at:
        return analysis.odds_at(scenario, attack, defend, at)
    if analysis.odds:
        return analysis.odds(scenario, attack, defend)
    titles = listed((GAMES[game].title for game, analysis in ANALYSES.items() if analysis.odds), "or")
    raise PoultryError(f"Only {titles} has battles, and {scenario.name} is not a {titles} scenario.")


def solver_for(scenario: Scenario) -> Solver:
    """Raises PoultryError if the scenario's game has no solver."""
    if solver := analysis_of(scenario).solver:
        return solver(scenario)
    titles = listed((GAMES[game].title for game, analysis in ANALYSES.items() if analysis.solver), "or")
    raise PoultryError(f"Only {titles} can be solved, and {scenario.name} is not a {titles} scenario.")


def neighbours_in(scenario: Scenario) -> Iterable[tuple[str, str, str]]:
    """Raises PoultryError if the scenario's game has no map."""
    if list_them := analysis_of(scenario).neighbours:
        return list_them(scenario)
    titles = listed((GAMES[game].title for game, analysis in ANALYSES.items() if analysis.neighbours), "or")
    raise PoultryError(f"Only {titles} has neighbours, and {scenario.name} is not a {titles} scenario.")


def analysis_of(scenario: Scenario) -> Analysis:
    return ANALYSES.get(scenario.game, Analysis())
