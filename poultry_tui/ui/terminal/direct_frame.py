"""A frame made straight from the canvases' changed cells. Textual's compositor would double the cost of a key."""

from collections.abc import Callable, Mapping, Sequence

from rich.segment import Segment
from textual.geometry import Region
from textual.widget import Widget

from poultry_tui.ui.terminal.ansi_encoder import Row

MOST_CELLS = 4000
"""A larger change is left to Textual, which sends it on a later turn of the loop, after other players' keys."""


class DirectFrame:
    def __init__(self, visible: Mapping[Widget, tuple[Region, Region]]) -> None:
        """`visible` has each widget's place and the part of the screen that it may use, from the front to the back."""
        self._visible = visible
        self.rows: list[Row] = []

    def take(self, widget: Widget, changes: Sequence[Region], cells: Callable[[Region], list[Segment]]) -> list[Region]:
        """Each change is within one row. Gives back those that are clipped or covered, which are left to Textual."""
        if widget not in self._visible or sum(change.width for change in changes) > MOST_CELLS:
            return list(changes)
        (place, clip), covers, left = self._visible[widget], [], []
        for other, (region, _) in self._visible.items():
            if other is widget:
                break
            if region.overlaps(place):
                covers.append(region)
        for change in changes:
            shown = change.translate(place.offset)
            if clip.contains_region(shown) and not any(map(shown.overlaps, covers)):
                self.rows.append((shown.x, shown.y, cells(change)))
            else:
                left.append(change)
        return left
