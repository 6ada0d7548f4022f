"""Each game's own key actions. They are apart from its format, so that reading the settings imports no rules."""

from poultry_tui.content.actions.bangar import BANGAR_ACTIONS
from poultry_tui.content.actions.base import Action
from poultry_tui.content.actions.chicken import CHICKEN_ACTIONS

GAME_ACTIONS: dict[str, dict[str, Action]] = {"chicken": CHICKEN_ACTIONS, "bangar": BANGAR_ACTIONS}
