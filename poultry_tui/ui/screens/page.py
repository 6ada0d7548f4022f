"""The first release's import path, kept for programs that use it. New code imports `ui.screens.base`."""

from poultry_tui.ui.screens.base import BaseScreen as Page

__all__ = ["Page"]
