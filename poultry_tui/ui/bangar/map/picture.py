"""A map with no war on it, as the editor and set-up show it."""

from collections.abc import Collection, Mapping, Sequence
from math import floor

from textual.geometry import Offset, Region, Size

from poultry_tui.core.scenario import Data
from poultry_tui.ui.bangar.landmarks import FORT
from poultry_tui.ui.bangar.map.cache import layout_now, layout_or_later
from poultry_tui.ui.bangar.map.labels import Label
from poultry_tui.ui.bangar.map.layout import MapSpec, Request, Zoom, wants_lines
from poultry_tui.ui.bangar.map.overlay import Overlay
from poultry_tui.ui.bangar.map.scrolling import draw_more_arrows
from poultry_tui.ui.bangar.map.strokes import TWIN
from poultry_tui.ui.bangar.map.window import MapWindow, origin_for
from poultry_tui.ui.paint.canvas import Canvas
from poultry_tui.ui.paint.lines import Span
from poultry_tui.ui.user_context import UserContext


class MapPicture:
    def __init__(
        self,
        rows: Sequence[str],
        territories: Mapping[str, Data],
        links: Sequence[Sequence[str]] = (),
        walls: Sequence[Sequence[str]] = (),
        closed: Collection[str] = (),
        zoom: Zoom = "whole",
        regions: Sequence[Sequence[str]] = (),
    ) -> None:
        self._spec, self._zoom = MapSpec.of(rows, territories, links, walls, regions), zoom
        entries = {id_: territories.get(id_, {}) for id_ in self._spec.ids}
        names = frozenset(entry.get("name") or id_ for id_, entry in entries.items())
        self._labels = [
            Label(
                id_,
                entry.get("name") or id_,
                names,
                entry.get("value") or 0,
                id_ in closed,
                bool(entry.get("fort")),
                (Span(FORT, bold=True),) if entry.get("fort") else (),
            )
            for id_, entry in entries.items()
        ]
        self._window: MapWindow | None = None

    def _request(self, room: Size, user: UserContext) -> Request:
        return Request(self._spec, room, self._zoom, wants_lines(user.display, user.palette))

    def is_ready(self, room: Size, user: UserContext) -> bool:
        """Whether `draw` will be quick. If not, the map is laid out meanwhile, and the screen is then repainted."""
        return layout_or_later(self._request(room, user), user) is not None

    def draw(
        self,
        canvas: Canvas,
        user: UserContext,
        focus: tuple[int, int] | None = None,
        selected: str | None = None,
        origin: Offset = Offset(),  # noqa: B008
    ) -> Offset:
        """Fill the canvas, scrolled from `origin` no further than shows the cell `focus`. Returns the new origin."""
        request = self._request(canvas.region.size, user)
        self._layout = layout = layout_now(request)
        shown = self._cell(*focus) if focus else Region.from_offset(-origin, request.room)
        self._origin = origin = origin_for(layout, origin, shown)
        window = self._window
        if not window or (window.layout, window.palette, window.origin) != (layout, user.palette, origin):
            self._window = window = MapWindow(layout, user.palette, origin)
        window.show_for(user, self._labels)
        canvas.paste(0, 0, window.canvas)
        if selected in self._spec.ids:
            overlay, place = Overlay(canvas, window), self._spec.ids.index(selected)
            overlay.outline(place, overlay.cursor_ink, TWIN)
            overlay.routes(place, overlay.cursor_ink)
        draw_more_arrows(canvas, Region.from_offset(origin, layout.size))
        return origin

    def _cell(self, row: int, column: int) -> Region:
        (width, height), lines = self._layout.scale, self._layout.grid
        left, right = (lines.xs[0] + floor(x * width + 1e-6) for x in (column, column + 1))
        top, bottom = (lines.ys[0] // 2 + floor(y * height + 1e-6) for y in (row, row + 1))
        inside = Region(left + 1, top + 1, max(1, right - left - 1), max(1, bottom - top - 1))
        whole = self._layout.size.region
        return inside.intersection(whole) or Region(*inside.offset, 1, 1).translate_inside(whole)

    def cell_region(self, row: int, column: int) -> Region:
        """Where a cell was last drawn, without its borders. It may be one outside the map."""
        return self._cell(row, column).translate(self._origin)

    def cell_at(self, point: Offset) -> tuple[int, int]:
        (width, height), lines, (x, y) = self._layout.scale, self._layout.grid, point - self._origin
        return floor((y - lines.ys[0] // 2 + 0.5) / height), floor((x - lines.xs[0] + 0.5) / width)
