"""Each game's screens and narration."""

from poultry_tui.ui.bangar.look import BANGAR
from poultry_tui.ui.chicken.look import CHICKEN
from poultry_tui.ui.view import GameUI

GAME_UIS: dict[str, GameUI] = {"chicken": CHICKEN, "bangar": BANGAR}
