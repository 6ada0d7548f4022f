"""How each game looks."""

from poultry_tui.ui.bangar.look import BANGAR
from poultry_tui.ui.chicken.look import CHICKEN
from poultry_tui.ui.view import Look

LOOKS: dict[str, Look] = {"chicken": CHICKEN, "bangar": BANGAR}
