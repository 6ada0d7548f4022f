"""A strip of farmyard under a page that a tall window would leave bare."""

from poultry_tui.ui import art
from poultry_tui.ui.paint.canvas import Canvas
from poultry_tui.ui.widgets.canvas_widget import CanvasWidget


class FarmyardBanner(CanvasWidget):
    def draw(self, canvas: Canvas) -> None:
        art.draw_farmyard(canvas, canvas.height - 1 - canvas.height // 5, zoom=1 + (canvas.height > 9))
