"""The part of a map that is in view. It is put together from shared patches, and only changed ones are pasted."""

import math
import time
from collections.abc import Sequence

from textual.geometry import Offset, Region

from poultry_tui.ui.bangar.map.labels import Label
from poultry_tui.ui.bangar.map.layout import MapLayout
from poultry_tui.ui.bangar.map.painter import Patch, draw_sea, patch
from poultry_tui.ui.bangar.map.scrolling import scrolled
from poultry_tui.ui.paint.canvas import Canvas
from poultry_tui.ui.paint.palette import Palette
from poultry_tui.ui.user_context import UserContext


def origin_for(layout: MapLayout, origin: Offset, focus: Region) -> Offset:
    """Where the layout's corner goes in the window, so that `focus` is in view."""
    size, room = layout.size, layout.request.room
    return Offset(
        scrolled(origin.x, focus.x, focus.width, room.width, size.width),
        scrolled(origin.y, focus.y, focus.height, room.height, size.height),
    )


SERVER_SECONDS = 0.02
"""On a server, the most of one frame that goes on drawing new territories. The rest come in the next."""


class MapWindow:
    def __init__(self, layout: MapLayout, palette: Palette, origin: Offset) -> None:
        self.layout, self.palette, self.origin = layout, palette, origin
        self.view = Region.from_offset(-origin, layout.request.room)
        self.canvas = Canvas(*self.view.size)
        self.patches: dict[int, Patch] = {}
        self._labels: dict[int, Label | None] = {
            place: None for place, bounds in enumerate(layout.bounds) if bounds.overlaps(self.view)
        }
        draw_sea(self.canvas, layout, palette, self.view)

    def show_for(self, user: UserContext, labels: Sequence[Label]) -> bool:
        """False if some territories are left for a further frame, which is then asked for."""
        if not (is_whole := self.show(labels, SERVER_SECONDS if user.hosted else math.inf)):
            user.repaint()
        return is_whole

    def show(self, labels: Sequence[Label], seconds: float = math.inf) -> bool:
        """False if the time for making new patches ran out. Those made are kept, so another call gets further."""
        for place, shown in self._labels.items():
            if labels[place] != shown:
                if seconds < 0:
                    return False
                bounds = self.layout.bounds[place]
                area = bounds if bounds.area <= self.view.area else bounds.intersection(self.view)
                self._labels[place] = labels[place]
                start = time.thread_time()
                self.patches[place] = patch(self.layout, self.palette, place, labels[place], area)
                seconds -= time.thread_time() - start
                self.canvas.put_runs(*self.origin, self.patches[place].runs)
        return True
