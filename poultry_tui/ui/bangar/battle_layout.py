"""Where a battle goes in the window, and how large, so that it hides none of the land that it is about."""

from collections.abc import Iterator
from typing import NamedTuple

from textual.geometry import Region, Size

from poultry_tui.ui.bangar.figures import LARGE, MEDIUM, SMALL, TINY

CHOICES = 3
"""The rows of the menu."""
LETTER = Size(2, 2)
"""Stands for a figure in a battle too crowded for any."""
COMFORTABLE = 46
"""The width in which the words of a battle need no shortening."""
NARROW = 31
"""Below this width the odds take two rows."""
BROAD = 84
"""The width in which the odds stand beside the menu, and not above it."""


class BattleScale(NamedTuple):
    figure: Size
    slot: Size
    """The cells of one unit with its die."""
    gap: int
    """The columns between the two sides."""

    @property
    def die_above(self) -> bool:
        """If so the units stand in one row. Otherwise they stand in a column, each with its die behind it."""
        return self.slot.height > self.figure.height // 2


SCALES = (
    BattleScale(LARGE, Size(18, 13), 10),
    BattleScale(LARGE, Size(27, 8), 10),
    BattleScale(MEDIUM, Size(13, 9), 6),
    BattleScale(MEDIUM, Size(19, 5), 4),
    BattleScale(SMALL, Size(12, 3), 3),
    BattleScale(SMALL, Size(8, 5), 3),
    BattleScale(TINY, Size(8, 2), 1),
    BattleScale(LETTER, Size(8, 1), 1),
)


class BattleLayout(NamedTuple):
    region: Region
    scale: BattleScale
    rows: int
    """How many units stand in a column. Any more form columns behind it."""


def footer_rows(width: int) -> int:
    return CHOICES if width >= BROAD else CHOICES + 1 if width >= NARROW else CHOICES + 2


def lay_out(window: Size, map_width: int, keep_clear: Region, units: int, pictures: bool) -> BattleLayout:
    """The largest battle that fits on one side of `keep_clear`. `units` is the size of the larger force."""
    width, height = window
    spaces = (
        Region(keep_clear.right, 0, width - keep_clear.right, height),
        Region(0, 0, keep_clear.x, height),
        Region(0, keep_clear.bottom, width, height - keep_clear.bottom),
        Region(0, 0, width, keep_clear.y),
    )
    for scale in SCALES:
        if not pictures and scale.figure in (LARGE, MEDIUM):
            continue
        if fitting := [layout for space in spaces for layout in _within(space, map_width, scale, units)]:
            return max(fitting, key=lambda layout: _merit(layout, Region(0, 0, map_width, height)))
    return BattleLayout(max(spaces[:2], key=lambda space: space.width), SCALES[-1], units)


def _merit(layout: BattleLayout, map_: Region) -> tuple[int, int, int]:
    """First the fewest columns, since a die between two figures could be either's. Then room for the words."""
    width = layout.region.width
    return layout.rows, min(width, COMFORTABLE) if width >= NARROW else 0, -layout.region.intersection(map_).area


def _within(space: Region, map_width: int, scale: BattleScale, units: int) -> Iterator[BattleLayout]:
    crowded = range(1, units + 1) if scale.figure in (TINY, LETTER) else [units]
    for rows in [1] if scale.die_above else crowded:
        needed = 2 * -(-units // rows) * scale.slot.width + scale.gap + 2
        width = min(space.width, max(needed + 4, BROAD if scale.die_above else COMFORTABLE))
        least = rows * scale.slot.height + 3 + footer_rows(width)  # with the frame and the names
        if needed <= width and least <= space.height:
            roomy = least + rows + 1
            height = roomy if space.height > roomy + 2 else space.height
            # It keeps to the window's edge, so that at the right it takes the place of the panel.
            x = space.right - width if space.x else max(0, (map_width - width) // 2) if space.width >= map_width else 0
            yield BattleLayout(Region(x, space.bottom - height if space.y else 0, width, height), scale, rows)
