"""The map, with its owners and armies, a cursor, and whatever else a view marks on it."""

from collections.abc import Callable, Iterable
from functools import partial

from textual.geometry import Offset, Region

from poultry_tui.games.bangar.game import Bangar
from poultry_tui.games.bangar.land import rows_of
from poultry_tui.ui.bangar.map import cache
from poultry_tui.ui.bangar.map.holdings import Holdings
from poultry_tui.ui.bangar.map.layout import MapLayout, MapSpec, Request, geometry_of, wants_lines
from poultry_tui.ui.bangar.map.marking import draw_arrows, draw_cursor, draw_notes, draw_outlines
from poultry_tui.ui.bangar.map.overlay import Overlay
from poultry_tui.ui.bangar.map.scrolling import draw_more_arrows
from poultry_tui.ui.bangar.map.window import MapWindow, origin_for
from poultry_tui.ui.bangar.marks import Marks
from poultry_tui.ui.paint.canvas import Canvas
from poultry_tui.ui.player_styles import SeatStyles
from poultry_tui.ui.widgets.canvas_widget import CanvasWidget


class TerritoryGrid(CanvasWidget):
    DEFAULT_CSS = "TerritoryGrid { layer: map; }"

    def __init__(self, game: Bangar, seat_styles: SeatStyles, pick: Callable[[int], object]) -> None:
        super().__init__()
        self.board, self.seat_styles, self.pick, data = game.board, seat_styles, pick, game.scenario.data
        links, regions = data.get("links", ()), [region["territories"] for region in data.get("regions", {}).values()]
        self._spec = MapSpec.of(rows_of(data), data["territories"], links, data.get("walls", ()), regions)
        self._holdings = Holdings(game.board, seat_styles, {id_ for link in links for id_ in link})
        self.geometry = geometry_of(self._spec.rows)
        self.war = game.start()
        self.marks = Marks()
        self.attention = 0
        """The territory to keep in view."""
        self.overview = self.scrolls = False
        self._request: Request | None = None
        self._layout: MapLayout | None = None
        self._window: MapWindow | None = None
        self._marked_for: object = None

    def _lay_out(self, request: Request) -> None:
        if request != self._request:
            self._request, self._layout, self._window = request, None, None
        if not self._layout:
            self._layout = cache.layout_or_later(request, self.user)
            if self._layout and request.zoom == "labels":
                self.scrolls = self._layout.scrolls

    def covered_by(self, places: Iterable[int]) -> Region:
        """The part of this widget that shows these territories. It is empty until the map has been drawn."""
        if (window := self._window) and (bounds := [window.layout.bounds[place] for place in places]):
            return Region.from_union(bounds).translate(window.origin)
        return Region()

    def draw(self, canvas: Canvas) -> None:
        room, palette = canvas.region.size, self.user.palette
        request = Request(self._spec, room, "labels", wants_lines(self.user.display, palette), self._holdings.widths)
        if self.overview and self.scrolls and self._request and self._request.room == room:
            request = request._replace(zoom="whole")
        self._lay_out(request)
        if not (layout := self._layout):
            canvas.fill(canvas.region, "water")
            canvas.centre(canvas.height // 2, "Surveying the land…", "dim")
            return
        window, origin = self._window, self._origin(layout)
        if not window or (window.palette, window.origin) != (palette, origin):
            self._window = window = MapWindow(layout, palette, origin)
        marked = self._mark(window)
        canvas.paste(0, 0, marked.canvas)
        overlay = Overlay(canvas, window, marked.notes)
        draw_cursor(overlay, self.marks)
        draw_arrows(overlay, self.marks)
        draw_more_arrows(canvas, Region.from_offset(origin, layout.size))

    def _origin(self, layout: MapLayout) -> Offset:
        """Keep the attention in view, and where a march to it starts, if both fit."""
        if not layout.scrolls:
            return Offset()
        room = layout.request.room
        focus = layout.plots[self.attention][0].grow((1, 1, 1, 1))
        sources = [self.marks.source, self.marks.hint and self.marks.hint[0]]
        for both in (focus.union(layout.plots[source][0]) for source in sources if isinstance(source, int)):
            if both.width <= room.width and both.height <= room.height:
                focus = both
        return origin_for(layout, self._window.origin if self._window else Offset(), focus)

    def _mark(self, window: MapWindow) -> Overlay:
        """The land in view with its outlines and notes, which most cursor moves leave as they were."""
        marks = self.marks
        wanted = window, self.war, marks.flash, {**marks.lit}, marks.source, [*marks.threats], [*marks.trails]
        if wanted != self._marked_for:
            is_whole = window.show_for(self.user, self._holdings.labels(self.war, marks.flash))
            self._marked_for, self._marked = wanted if is_whole else None, Overlay(Canvas(*window.view.size), window)
            self._marked.canvas.paste(0, 0, window.canvas)
            draw_outlines(self._marked, marks)
            draw_notes(self._marked, marks, self.seat_styles)
        return self._marked

    def at(self, point: Offset) -> Callable[[], object] | None:
        place = self._window.layout.at(point - self._window.origin) if self._window else None
        return None if place is None else partial(self.pick, place)
