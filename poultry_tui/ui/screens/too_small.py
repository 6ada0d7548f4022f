"""Covers whatever is on screen until the window is large enough again."""

from textual.app import ComposeResult

from poultry_tui.ui.key_actions import KeyAction
from poultry_tui.ui.paint.canvas import Canvas
from poultry_tui.ui.paint.lines import wrapped
from poultry_tui.ui.screens.base import SMALLEST, BaseScreen
from poultry_tui.ui.widgets.canvas_widget import CanvasWidget


class TooSmall(BaseScreen):
    def compose(self) -> ComposeResult:
        yield CanvasWidget(self._draw)

    def actions(self) -> list[KeyAction]:
        return [KeyAction("quit", self.app.exit)]

    def _draw(self, canvas: Canvas) -> None:
        sentences = (
            "This window is too small for the flock.",
            f"Please make it {SMALLEST.width} × {SMALLEST.height} or larger; it is {canvas.width} × {canvas.height}.",
            "Everything will be as you left it.",
        )
        rows = [row for sentence in sentences for row in wrapped(sentence, canvas.width)]
        for y, row in enumerate(rows, max(0, (canvas.height - len(rows)) // 2)):
            canvas.centre(y, row)
