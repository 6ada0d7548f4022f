"""A rating over a player's games, against the lines of the levels that it passes."""

from collections.abc import Mapping, Sequence

from textual.geometry import Region

from poultry_tui.ui.paint.canvas import Canvas

GUTTER, NAMES = 5, 8
"""Columns for the figures on the left, and for the levels' names on the right."""
MARGIN = 30
LEAST_RANGE, MOST_REACH = 120, 200


def draw_ratings(canvas: Canvas, area: Region, ratings: Sequence[float], levels: Mapping[str, int]) -> None:
    """The scale reaches up to the next level, if that is near, so that there is one to aim at."""
    plot = area.shrink((0, NAMES, 0, GUTTER))
    target = min((level for level in levels.values() if level > max(ratings)), default=max(ratings))
    target = min(target, max(ratings) + MOST_REACH)
    low, high = min(min(ratings) - MARGIN, target - LEAST_RANGE), target + MARGIN

    def height(rating: float) -> int:
        """In half rows."""
        return 1 + round((rating - low) / (high - low) * (2 * plot.height - 1))

    canvas.write(area.x, plot.bottom - 1, f"{low:4.0f}", "dim")
    for name, level in levels.items():
        if low <= level <= high:
            y = plot.bottom - 1 - (height(level) - 1) // 2
            canvas.write(area.x, y, f"{level:4}", "dim")
            canvas.stamp(plot.x, y, "┄" * plot.width, "line")
            canvas.write(plot.right + 1, y, name.ljust(NAMES - 2), "dim")
    for column, x in enumerate(plot.column_range if len(ratings) > 1 else ()):
        rows, half = divmod(height(_between(ratings, column / max(1, plot.width - 1))) - 1, 2)
        top = plot.bottom - 1 - rows
        for y in range(top + 1, plot.bottom):
            canvas.stamp(x, y, canvas.chars[y][x], "line", "selected")
        canvas.stamp(x, top, "▀" if half else "▄", "primary", "selected" if half else None)


def _between(ratings: Sequence[float], share: float) -> float:
    before, part = divmod(share * (len(ratings) - 1), 1)
    return ratings[int(before)] * (1 - part) + ratings[min(int(before) + 1, len(ratings) - 1)] * part
