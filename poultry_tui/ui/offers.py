"""The first release's import path, kept for programs that use it. New code imports `ui.key_actions`."""

from poultry_tui.ui.key_actions import KeyAction as Offer
from poultry_tui.ui.key_actions import arrows, either_way

__all__ = ["Offer", "arrows", "either_way"]
