"""A general's face."""

from textual.color import Color
from textual.geometry import Region

from poultry_tui.content.general_format import MAX_PORTRAIT
from poultry_tui.content.generals import General
from poultry_tui.ui.paint.canvas import Canvas
from poultry_tui.ui.terminal.display import Display

WIDTH, HEIGHT = MAX_PORTRAIT, MAX_PORTRAIT // 2
"""In cells."""
DARK = 0.2
"""Without colours, a pixel darker than this is left blank, so that eyes and outlines show."""
SHADES, ASCII_SHADES = "░▒▓█", ":+%#"


def draw_portrait(canvas: Canvas, x: int, y: int, general: General, display: Display, zoom: int = 1) -> None:
    """One that is smaller than its frame stands at the bottom, in the middle."""
    rows = [row.center(WIDTH, ".") for row in general.portrait]
    rows[:0] = ["." * WIDTH] * (MAX_PORTRAIT - len(rows))
    if display.colours > 16:
        canvas.sprite(x, y, rows, general.colours, zoom)
        return
    canvas.fill(Region(x, y, WIDTH * zoom, HEIGHT * zoom), "background")
    light = {pixel: Color.parse(colour).brightness for pixel, colour in general.colours.items()} | {".": 0.0}
    pixels = [[light[pixel] for pixel in row for _ in range(zoom)] for row in rows for _ in range(zoom)]
    shades = ASCII_SHADES if display.glyphs == "ascii" else SHADES
    for row, (upper, lower) in enumerate(zip(pixels[::2], pixels[1::2], strict=True), y):
        cells = (_shaded(top, bottom, shades) for top, bottom in zip(upper, lower, strict=True))
        canvas.stamp(x, row, "".join(cells), "foreground")


def _shaded(top: float, bottom: float, shades: str) -> str:
    if min(top, bottom) < DARK:
        return "▀" if top >= DARK else "▄" if bottom >= DARK else " "
    return shades[min(len(shades) - 1, int(((top + bottom) / 2 - DARK) / (1 - DARK) * len(shades)))]
