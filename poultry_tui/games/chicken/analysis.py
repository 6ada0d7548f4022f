"""What Chicken! adds to `poultry balance` and `solve`."""

from poultry_tui.core.scenario import Scenario
from poultry_tui.games.chicken.rules.game import Chicken, Race
from poultry_tui.simulate.analysis import Analysis, Balancing, Solver
from poultry_tui.simulate.tally import FinalMargins


def final_margins(game: Chicken, race: Race) -> FinalMargins:
    assert race.result is not None
    winners, scores, _ = race.result
    if game.equal_turns:
        return FinalMargins(scores)
    # A loser who had reached the target would have got there first, however far past it the winner went.
    return FinalMargins(tuple(game.target - 0.5 if seat in winners else score for seat, score in enumerate(scores)))


def _solver(scenario: Scenario) -> Solver:
    from poultry_tui.games.chicken.bots.strategy import Strategy  # numpy is slow to import

    return Strategy(scenario)


ANALYSIS = Analysis(
    solver=_solver,
    balancing=Balancing(
        games=2000, margins=final_margins, largest_head_start=lambda scenario: scenario.rules["target"] - 1
    ),
)
