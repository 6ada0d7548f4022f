"""The first release's import path, kept for programs that use it. New code imports `ui.player_styles`."""

from poultry_tui.ui.player_styles import SHAPES
from poultry_tui.ui.player_styles import PlayerStyles as Cast

__all__ = ["SHAPES", "Cast"]
