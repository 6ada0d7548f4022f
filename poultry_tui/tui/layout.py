"""The one rule by which every screen is laid out: what a window's size allows."""

from textual.geometry import Region, Size

SMALLEST = Size(45, 20)
"""A phone. Anything smaller is covered until it grows."""
USUAL, MEDIUM, WIDE = 80, 100, 150
"""The widths at which a window stops being narrow, has room for more beside its board, and has room for a log there."""
SHORT, TALL, TOWERING = 24, 28, 48
"""The height of the usual terminal, one with room for a longer log, and one with room for the log in a corner."""
WIDTH_CLASSES = [(0, "-thin"), (SMALLEST.width, "-narrow"), (USUAL, "-usual"), (MEDIUM, "-medium"), (WIDE, "-wide")]
HEIGHT_CLASSES = [(0, "-flat"), (SMALLEST.height, "-low"), (SHORT, "-short"), (TALL, "-tall")]
"""The same for stylesheets."""


def fits(needed: Size, window: Size) -> bool:
    return needed.width <= window.width and needed.height <= window.height


def side_or_foot(area: Region, window: Size, columns: int, rows: int) -> tuple[Region, Region]:
    """The main part, and a panel: so many columns at its right, or in a narrow window so many rows under it."""
    if window.width < USUAL:
        return area.split_horizontal(area.height - min(rows, area.height))
    return area.split_vertical(area.width - columns)


def card_width(window: Size, text: int) -> int:
    """The columns for a card's text, which are fewer than wanted if its frame and margins would not fit."""
    return max(1, min(text, window.width - 6))
