"""A general's face."""

from poultry_tui.content.general_format import MAX_PORTRAIT
from poultry_tui.content.generals import General
from poultry_tui.ui.paint.canvas import Canvas
from poultry_tui.ui.terminal.display import Display

WIDTH, HEIGHT = MAX_PORTRAIT, MAX_PORTRAIT // 2
"""In cells."""


def draw_portrait(canvas: Canvas, x: int, y: int, general: General, display: Display, zoom: int = 1) -> None:
    canvas.sprite(x, y, general.portrait, general.colours, zoom)
