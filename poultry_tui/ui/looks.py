"""The first release's import path, kept for programs that use it. New code imports `ui.registry`."""

from poultry_tui.ui.registry import GAME_UIS as LOOKS

__all__ = ["LOOKS"]
