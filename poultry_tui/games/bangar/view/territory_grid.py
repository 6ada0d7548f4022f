"""The map, with its owners and armies, a cursor, and whatever else a view marks on it."""

from collections.abc import Callable, Collection, Iterable
from functools import partial

from textual.geometry import Offset, Region

from poultry_tui.core.words import percent
from poultry_tui.games.bangar.rules.board import Board, rows_of
from poultry_tui.games.bangar.rules.game import Bangar
from poultry_tui.games.bangar.rules.state import War
from poultry_tui.games.bangar.view.figures import kinds
from poultry_tui.games.bangar.view.map.labels import Label, Owner
from poultry_tui.games.bangar.view.map.layout import (
    THICK,
    THIN,
    TWIN,
    MapLayout,
    MapSpec,
    Request,
    geometry_of,
    layout_or_later,
    wants_lines,
)
from poultry_tui.games.bangar.view.map.overlay import Overlay
from poultry_tui.games.bangar.view.map.painter import MapWindow, draw_more_arrows, origin_for
from poultry_tui.games.bangar.view.marks import (
    BARREN,
    FAILED,
    LINK,
    REINFORCED,
    VALUE,
    WON,
    Marks,
    badges,
    fixed_badges,
)
from poultry_tui.tui.canvas import Canvas
from poultry_tui.tui.canvas_widget import CanvasWidget
from poultry_tui.tui.lines import Span, width_of
from poultry_tui.tui.seat_styles import SeatStyles

# JOINED: What each territory shows at a point in a war.
WIDEST_LABEL = 10


class Holdings:
    def __init__(self, board: Board, seat_styles: SeatStyles, linked: Collection[str]) -> None:
        self.board, self.seat_styles, self._linked = board, seat_styles, linked
        names = frozenset(territory.name for territory in board.land)
        self._bare = [Label(t.id, t.name, names, t.value, t.closed, t.fort) for t in board.land]
        self.widths = tuple(map(self._width, range(len(board.land))))
        """The columns that each label needs for its two rows: the sign with its badges, and the fullest army."""

    def _width(self, place: int) -> int:
        territory = self.board.land[place]
        sign = [Span(f"{territory.id}{VALUE}{territory.value}"), *fixed_badges(self.board, self.seat_styles, place)]
        if self.board.harvest:
            sign.append(BARREN)
        if territory.id in self._linked:
            sign.append(Span(LINK))
        return max(4, territory.value + 2, min(WIDEST_LABEL, width_of(sign)))

    def labels(self, war: War, flash: int | None) -> list[Label]:
        seat_styles, looks = self.seat_styles, kinds(self.board.army)
        owners = {
            seat: Owner(seat_styles.shape(seat), seat_styles.ink(seat), seat_styles.paper(seat))
            for seat in range(self.board.players)
        }
        return [
            label._replace(
                badges=tuple(badges(self.board, seat_styles, war, place)),
                owner=None if seat is None else owners[seat],
                units=tuple((symbol, looks[symbol]) for symbol in force),
                flash=place == flash,
            )
            for place, (label, seat, force) in enumerate(zip(self._bare, war.owners, war.units, strict=True))
        ]


# JOINED: How each of a view's marks looks. Marks differ in their characters as well as their colours.
MOST_THREATS = 24
"""Only the worst have their odds on the map. Every threatened territory is outlined."""


def draw_outlines(overlay: Overlay, marks: Marks) -> None:
    for target in dict.fromkeys(threat.target for threat in marks.threats):
        overlay.outline(target, "error")
    for place, ink in marks.lit.items():
        if ink != "dim" or overlay.lines:
            overlay.outline(place, ink, THIN if marks.source is None else THICK)
        # On a picture, the many places that a move may start from are told by their signs, to leave the coast alone.
        overlay.light_sign(place, "foreground" if ink == "dim" else ink)
    if marks.source is not None:
        overlay.outline(marks.source, "foreground")


def draw_cursor(overlay: Overlay, marks: Marks) -> None:
    if marks.hint and marks.hint[1] != marks.cursor:
        overlay.outline(marks.hint[1], overlay.hint_ink, TWIN)
        overlay.light_sign(marks.hint[1], overlay.hint_ink)
    if (selected := marks.cursor if marks.source is None else marks.source) is not None:
        overlay.routes(selected, overlay.cursor_ink)
    if marks.cursor is not None:
        overlay.outline(marks.cursor, overlay.cursor_ink, TWIN)
        overlay.light_sign(marks.cursor, overlay.cursor_ink)


def draw_arrows(overlay: Overlay, marks: Marks) -> None:
    for source, target, ink in marks.arrows:
        overlay.arrow(source, target, ink)
    if marks.hint and marks.hint[0] is not None:
        overlay.arrow(marks.hint[0], marks.hint[1], overlay.hint_ink)


def draw_notes(overlay: Overlay, marks: Marks, seat_styles: SeatStyles) -> None:
    in_view = [threat for threat in marks.threats if threat.target in overlay.window.patches]
    for target, source, odds in sorted(in_view, key=lambda threat: -threat.odds)[:MOST_THREATS]:
        # Beside an arrow, the sign of ">99%" would read as a second arrow.
        overlay.note(source, target, f"{{}}{percent(odds).lstrip('<>')}", "error")
    for seat, source, target, outcome in marks.trails:
        sign, word, paper = {
            "won": (WON, "won", seat_styles.ink(seat)),
            "failed": (FAILED, "failed", "dim"),
            "reinforced": (REINFORCED, "joined", "foreground"),
        }[outcome]
        text = f" {{}}{sign} {word} " if overlay.layout.roomy else f"{{}}{sign}"
        overlay.note(source, target, text, paper)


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
