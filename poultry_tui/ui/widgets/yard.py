"""A strip of farmyard under a page that a tall window would leave bare."""

from poultry_tui.ui import art
from poultry_tui.ui.paint.canvas import Canvas
from poultry_tui.ui.widgets.drawing import Drawing


class Yard(Drawing):
    def draw(self, canvas: Canvas) -> None:
        art.draw_farmyard(canvas, canvas.height - 1 - canvas.height // 5, zoom=1 + (canvas.height > 9))
