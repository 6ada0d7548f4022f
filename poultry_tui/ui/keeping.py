"""Keeping a random map among the player's own scenarios."""

from functools import partial

from poultry_tui.content.flatten import flatten
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.scenario import Scenario
from poultry_tui.ui.key_actions import KeyAction
from poultry_tui.ui.screens.base import BaseScreen
from poultry_tui.ui.screens.dialogs import Question
from poultry_tui.ui.view import game_ui_of
from poultry_tui.ui.widgets.menu import Item


def keep_map_actions(screen: BaseScreen, scenario: Scenario) -> list[KeyAction]:
    """The key that keeps a game's map with the rules that it was played by, if the map was generated."""
    if not game_ui_of(scenario.game).is_generated(scenario):
        return []
    return [KeyAction("keep_map", partial(keep, screen, scenario), "Keep the map")]


def keep(screen: BaseScreen, scenario: Scenario, text: str = "") -> None:
    """`text` is the file to write, where there is a better one than the scenario written out in full."""
    try:
        heading, outcome = "The map is kept", screen.user.keep_scenario(scenario.name, text or flatten(scenario))
    except PoultryError as error:
        heading, outcome = "The map is not kept", str(error)
    screen.open(Question(heading, [outcome], [Item("OK")]))
