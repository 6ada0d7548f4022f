"""How large a map's cells are drawn, and where the lines between them fall."""

from collections.abc import Mapping
from math import inf
from typing import NamedTuple

from textual.geometry import Size

from poultry_tui.ui.bangar.map_geometry import MapGeometry

LABEL_ROWS = 2
_ROUNDING = 1e-6


class Scale(NamedTuple):
    """The columns and rows of the screen that one cell of the map takes."""

    width: float
    height: float


class Grid(NamedTuple):
    size: Size
    """Of the whole picture with its sea, in columns and rows. It is never smaller than the room."""
    xs: list[int]
    ys: list[int]
    """The lines before, between and after the map's cells, in pixels, of which a row of text has two."""


def _margin(room: Size) -> Size:
    """The sea on each side of the land. A small window needs all its room for the labels."""
    return Size(0 if room.width < 70 else room.width // 45, 0 if room.height < 24 else room.height // 24)


def fitting(cells: Size, room: Size) -> Scale:
    """The largest cell with which the whole map fits and is not stretched out of shape."""
    margin = _margin(room)
    width = max(1, room.width - 1 - 2 * margin.width) / cells.width
    height = max(1, room.height - 1 - 2 * margin.height) / cells.height
    # A row for every army is worth one row of sea on each side.
    height = max(height, (room.height - 1 - 2 * max(0, margin.height - 1)) // cells.height)
    return Scale(min(width, height * 4), min(height, width * 0.85))


def readable(geometry: MapGeometry, room: Size, label_widths: Mapping[str, int]) -> Scale:
    """The cell that fills the room or, if some label would not fit in that, the one that needs least scrolling."""
    fit = fitting(geometry.size, room)

    def width_for(id_: str, height: float) -> float:
        tall = (block for block in geometry.blocks[id_] if block.height * height + _ROUNDING >= LABEL_ROWS + 1)
        return min(((label_widths[id_] + 1) / block.width for block in tall), default=inf)

    def with_height(height: float) -> Scale:
        return Scale(max(fit.width, 2, *(width_for(id_, height) for id_ in geometry.blocks)), height)

    def area(scale: Scale) -> float:
        columns, rows = scale.width * geometry.size.width, scale.height * geometry.size.height
        return max(room.width - 1, columns) * max(room.height - 1, rows)

    heights = (max(fit.height, least) for least in (3, 1.5, 1))
    best = min(map(with_height, heights), key=area)
    # A map that must scroll across has rows to spare.
    spare = (room.height - 1 - 2 * _margin(room).height) / geometry.size.height
    return Scale(best.width, max(best.height, min(spare, best.width * 0.85)))


def grid(cells: Size, scale: Scale, room: Size) -> Grid:
    xs = [int(column * scale.width + _ROUNDING) for column in range(cells.width + 1)]
    # A line in the upper half of a row leaves whole rows for text, where the cells are tall enough for that.
    step = 2 if scale.height >= 1 else 1
    ys = [step * int(row * scale.height * 2 / step + _ROUNDING) for row in range(cells.height + 1)]
    width, height = xs[-1] + 1, ys[-1] // 2 + 1
    size = Size(room.width if width <= room.width else width + 6, room.height if height <= room.height else height + 4)
    left, top = (size.width - width) // 2, (size.height - height + 1) // 2 * 2
    return Grid(size, [left + x for x in xs], [top + y for y in ys])
