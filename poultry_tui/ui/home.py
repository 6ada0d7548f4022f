"""The first release's import path, kept for programs that use it. New code imports `ui.user_context`."""

from poultry_tui.ui.user_context import UserContext as Home

__all__ = ["Home"]
