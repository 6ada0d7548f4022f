"""A window on a map that is larger than it."""

from textual.geometry import Region

from poultry_tui.ui.paint.canvas import Canvas
from poultry_tui.ui.paint.lines import Span


def scrolled(offset: int, start: int, length: int, window: int, whole: int) -> int:
    """Along one axis: the offset that centres a small map, or moves a large one no more than shows the focus."""
    if whole <= window:
        return (window - whole) // 2
    margin = max(0, min(window // 4, (window - length) // 2))
    offset = max(min(offset, window - margin - start - length), margin - start)
    return max(window - whole, min(0, offset))


def draw_more_arrows(canvas: Canvas, shown: Region) -> None:
    """Point to the sides on which the map goes on."""
    across, down = canvas.width // 2, canvas.height // 2
    edges = (
        (0, down, "◂", shown.x < 0),
        (canvas.width - 1, down, "▸", shown.right > canvas.width),
        (across, 0, " ▴ ", shown.y < 0),
        (across, canvas.height - 1, " ▾ ", shown.bottom > canvas.height),
    )
    for x, y, arrow, more in edges:
        if more:
            canvas.write(x, y, [Span(arrow, "accent", True, "panel")])
