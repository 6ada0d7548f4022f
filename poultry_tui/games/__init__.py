"""The rules of each game, and nothing else: no dice, files or screens."""

from typing import Any

from poultry_tui.core.scenario import Scenario
from poultry_tui.games.bangar.game import Bangar
from poultry_tui.games.chicken.game import Chicken
from poultry_tui.games.rules import Rules

GAMES: dict[str, type[Rules[Any]]] = {"chicken": Chicken, "bangar": Bangar}


def set_out(scenario: Scenario, players: int) -> Rules[Any]:
    """The scenario's game for that many players. Raises PoultryError if it does not seat them."""
    return GAMES[scenario.game](scenario, players)


def seats_of(scenario: Scenario) -> range:
    return GAMES[scenario.game].seats(scenario)
