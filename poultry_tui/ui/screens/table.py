"""The first release's import path, kept for programs that use it. New code imports `ui.screens.game`."""

from poultry_tui.ui.screens.game import GameScreen as TableScreen

__all__ = ["TableScreen"]
