"""The first release's import path, kept for programs that use it. New code imports `ui.widgets.canvas_widget`."""

from poultry_tui.ui.widgets.canvas_widget import CanvasContainer as Holder
from poultry_tui.ui.widgets.canvas_widget import CanvasWidget as Drawing

__all__ = ["Drawing", "Holder"]
