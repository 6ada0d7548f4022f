"""The widget that shows the map, with its owners, armies and `Marks`."""

from collections.abc import Callable, Iterable
from functools import partial

from textual.geometry import Offset, Region, Size

from poultry_tui.games.bangar.rules.board import rows_of
from poultry_tui.games.bangar.rules.game import Bangar
from poultry_tui.games.bangar.rules.state import War
from poultry_tui.games.bangar.view.figures import kinds
from poultry_tui.games.bangar.view.map.labels import Label, Owner
from poultry_tui.games.bangar.view.map.layout import (
    MapLayout,
    MapSpec,
    Request,
    geometry_of,
    layout_or_later,
    wants_lines,
)
from poultry_tui.games.bangar.view.map.overlay import Overlay
from poultry_tui.games.bangar.view.map.painter import MapWindow, origin_for
from poultry_tui.games.bangar.view.marks import (
    BARREN,
    FORT_BADGE,
    LINK,
    Marks,
    goal_badge,
    is_barren,
    region_mark,
)
from poultry_tui.tui.canvas import Canvas
from poultry_tui.tui.canvas_widget import CanvasWidget
from poultry_tui.tui.lines import Span, width_of
from poultry_tui.tui.seat_styles import SeatStyles

WIDEST_LABEL = 10


class TerritoryGrid(CanvasWidget):
    DEFAULT_CSS = "TerritoryGrid { layer: map; }"

    def __init__(self, game: Bangar, seat_styles: SeatStyles, pick: Callable[[int], object]) -> None:
        super().__init__()
        self.board, self.seat_styles, self.pick, data = game.board, seat_styles, pick, game.scenario.data
        links, regions = data.get("links", ()), [region["territories"] for region in data.get("regions", {}).values()]
        self._spec = MapSpec.of(rows_of(data), data["territories"], links, data.get("walls", ()), regions)
        names, linked = frozenset(land.name for land in self.board.land), {id_ for link in links for id_ in link}
        self._bare_labels = [Label(t.id, t.name, names, t.value, t.closed, t.fort) for t in self.board.land]
        self._label_widths = tuple(self._label_width(place, id_ in linked) for id_, place in self.board.index.items())
        self.geometry = geometry_of(self._spec.rows)
        self.war = game.start()
        self.marks = Marks()
        self.attention = 0
        """The territory to keep in view."""
        self.overview = self.scrolls = False
        self.birds_drawn: Callable[[Size | None], object] = lambda size: None
        """Told their size after each drawing, or None if units are letters."""
        self._request: Request | None = None
        self._layout: MapLayout | None = None
        self._window: MapWindow | None = None
        self._marked_for: object = None

    def _label_width(self, place: int, is_linked: bool) -> int:
        """The columns that a label needs for its two rows: the id with every badge, and the army."""
        territory = self.board.land[place]
        sign = [Span(territory.id), *self._badges(place)]
        if self.board.harvest:
            sign.append(BARREN)
        if is_linked:
            sign.append(Span(LINK))
        return max(4, territory.value + 2, min(WIDEST_LABEL, width_of(sign)))

    def _badges(self, place: int, war: War | None = None) -> list[Span]:
        """A goal has the colour of the side that wants it, and a region that of its holder in `war`."""
        board, ink = self.board, self.seat_styles.ink
        badges = [FORT_BADGE] if board.land[place].fort else []
        for seat, side in enumerate(board.sides):
            if place in side.goal.take:
                badges.append(goal_badge(ink(seat)))
        for number, region in enumerate(board.regions):
            if place in region.territories:
                mark, holder = region_mark(number), board.region_holder(war, region) if war else None
                badges.append(Span(mark) if holder is None else Span(mark, "background", True, ink(holder)))
        return [*badges, BARREN] if war and is_barren(board, war, place) else badges

    def _labels(self) -> list[Label]:
        war, styles, figure_kinds = self.war, self.seat_styles, kinds(self.board.army)
        owners = [Owner.of(styles, seat) for seat in range(self.board.players)]
        return [
            label._replace(
                badges=tuple(self._badges(place, war)),
                owner=None if seat is None else owners[seat],
                units=tuple((symbol, figure_kinds[symbol]) for symbol in force),
                flash=place == self.marks.flash,
            )
            for place, (label, seat, force) in enumerate(zip(self._bare_labels, war.owners, war.units, strict=True))
        ]

    def _lay_out(self, request: Request) -> None:
        if request != self._request:
            self._request, self._layout, self._window = request, None, None
        if not self._layout:
            self._layout = layout_or_later(request, self.user)
            if self._layout and request.zoom == "labels":
                self.scrolls = self._layout.scrolls

    def covered_by(self, places: Iterable[int]) -> Region:
        """The part of this widget that shows these territories. It is empty until the map has been drawn."""
        if (window := self._window) and (bounds := [window.layout.bounds[place] for place in places]):
            return Region.from_union(bounds).translate(window.origin)
        return Region()

    def draw(self, canvas: Canvas) -> None:
        room, palette = canvas.region.size, self.user.palette
        request = Request(self._spec, room, "labels", wants_lines(self.user.display, palette), self._label_widths)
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
        marked = self._background(window)
        self.birds_drawn(window.sites.slot if window.sites and window.sites.has_figures else None)
        canvas.paste(0, 0, marked.canvas)
        Overlay(canvas, window, self.seat_styles.inks, marked.notes).draw_foreground(self.marks, self.seat_styles)
        window.draw_scroll_arrows(canvas)

    def _origin(self, layout: MapLayout) -> Offset:
        """Scroll to keep `attention` in view, and also the source of a march to it if both fit."""
        if not layout.scrolls:
            return Offset()
        room = layout.request.room
        focus = layout.plots[self.attention][0].grow((1, 1, 1, 1))
        sources = [self.marks.source, self.marks.hint and self.marks.hint[0]]
        for both in (focus.union(layout.plots[source][0]) for source in sources if isinstance(source, int)):
            if both.width <= room.width and both.height <= room.height:
                focus = both
        return origin_for(layout, self._window.origin if self._window else Offset(), focus)

    def _background(self, window: MapWindow) -> Overlay:
        """The land in view with its background marks. It is cached, as most cursor moves leave it as it was."""
        marks = self.marks
        wanted = window, self.war, marks.flash, [*marks.lit], [*marks.threats], [*marks.trails]
        if wanted != self._marked_for:
            is_whole = window.show(self._labels(), self.user)
            self._marked_for = wanted if is_whole else None
            self._marked = Overlay(Canvas(*window.view.size), window, self.seat_styles.inks)
            self._marked.canvas.paste(0, 0, window.canvas)
            self._marked.draw_background(marks, self.seat_styles)
        return self._marked

    def at(self, point: Offset) -> Callable[[], object] | None:
        place = self._window.layout.at(point - self._window.origin) if self._window else None
        return None if place is None else partial(self.pick, place)
