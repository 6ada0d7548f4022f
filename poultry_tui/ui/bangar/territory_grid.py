"""The map, with its owners and armies, a cursor, and the territories that may be picked."""

from collections.abc import Callable, Iterable
from functools import lru_cache, partial

from textual.geometry import Offset, Region, Size

from poultry_tui.games.bangar.game import Bangar
from poultry_tui.games.bangar.land import rows_of
from poultry_tui.ui.bangar.landmarks import WALL, badges
from poultry_tui.ui.bangar.map_cache import MapCache
from poultry_tui.ui.bangar.map_geometry import MapGeometry
from poultry_tui.ui.bangar.map_layout import THICK, THIN, TWIN, MapLayout, draw_overview
from poultry_tui.ui.bangar.marks import Marks as Marks
from poultry_tui.ui.paint.canvas import Canvas
from poultry_tui.ui.paint.lines import Line, Span, width_of
from poultry_tui.ui.player_styles import PlayerStyles
from poultry_tui.ui.widgets.canvas_widget import CanvasWidget


def scrolled(offset: int, start: int, length: int, window: int, whole: int) -> int:
    """Along one axis: the offset that centres a small map, or moves a large one no more than shows the focus."""
    if whole <= window:
        return (window - whole) // 2
    margin = max(0, min(window // 4, (window - length) // 2))
    offset = max(min(offset, window - margin - start - length), margin - start)
    return max(window - whole, min(0, offset))


def draw_more_arrows(canvas: Canvas, shown: Region) -> None:
    """Point to the sides on which the map goes on."""
    across, down = canvas.width // 2, canvas.height // 2
    edges = (
        (0, down, "◂", shown.x < 0),
        (canvas.width - 1, down, "▸", shown.right > canvas.width),
        (across, 0, " ▴ ", shown.y < 0),
        (across, canvas.height - 1, " ▾ ", shown.bottom > canvas.height),
    )
    for x, y, arrow, more in edges:
        if more:
            canvas.write(x, y, [Span(arrow, "accent", True, "panel")])


# A map's geometry and layout never change once made, so a server's players share them.
_geometry = lru_cache(maxsize=8)(MapGeometry)


@lru_cache(maxsize=8)
def _map_layout(geometry: MapGeometry, room: Size, label_widths: tuple[tuple[str, int], ...]) -> MapLayout:
    return MapLayout(geometry, geometry.scale(room, dict(label_widths)))


class TerritoryGrid(CanvasWidget):
    DEFAULT_CSS = "TerritoryGrid { layer: map; }"

    def __init__(self, game: Bangar, cast: PlayerStyles, pick: Callable[[int], object]) -> None:
        super().__init__()
        self.board, self.cast, self.pick = game.board, cast, pick
        self.geometry = _geometry(
            tuple(rows_of(game.scenario.data)), tuple(map(tuple, game.scenario.data.get("links", ())))
        )
        self.walls = game.scenario.data.get("walls", ())
        self.war = game.start()
        self.marks = Marks()
        self.attention = 0
        """The territory to keep in view."""
        self.overview = self.scrolls = False
        self._room = Size(0, 0)
        self._window_of: object = None
        self._origin = Offset(0, 0)

    def _lay_out(self, room: Size) -> None:
        if room != self._room:
            widths = tuple((territory.id, max(4, territory.value + 1)) for territory in self.board.land)
            self._room, self._map_layout = room, _map_layout(self.geometry, room, widths)
            self._map_cache = MapCache(self.board, self.cast, self._map_layout, room, self.home.display.pictures)
            self.scrolls = self._map_layout.size.width > room.width or self._map_layout.size.height > room.height

    def in_upper_half(self, place: int) -> bool:
        return (
            not self._room
            or self._map_layout.labels[self.board.land[place].id].center[1] + self._origin.y < self._room.height / 2
        )

    def covered_by(self, places: Iterable[int]) -> Region:
        """The part of this widget that shows these territories. It is empty until the map has been drawn."""
        if not self._room:
            return Region()
        bounds = [self._map_layout.bounds[self.board.land[place].id] for place in places]
        return Region.from_union(bounds).translate(self._origin) if bounds else Region()

    def draw(self, canvas: Canvas) -> None:
        self._lay_out(canvas.region.size)
        (map_cache := self._map_cache).show(self.war, self.marks.flash)
        if self.overview and self.scrolls:
            draw_overview(canvas, self.geometry, map_cache.paper, self._overview_mark)
            return
        map_layout, marks, land = self._map_layout, self.marks, self.board.land
        focus = map_layout.labels[land[self.attention].id].grow((1, 1, 1, 1))
        self._origin = origin = Offset(
            scrolled(self._origin.x, focus.x, focus.width, canvas.width, map_layout.size.width),
            scrolled(self._origin.y, focus.y, focus.height, canvas.height, map_layout.size.height),
        )
        canvas.show_part(self._lit_window(canvas.region.size), 0, 0)
        for chosen, lines, ink in ((marks.source, THICK, "foreground"), (marks.cursor, TWIN, "accent")):
            if chosen is not None:
                map_layout.draw_outline(canvas, origin, land[chosen].id, lines, ink)
        if marks.cursor is not None:
            map_cache.draw_label(canvas, origin, marks.cursor, here=True)
        self._draw_landmarks(canvas)
        for source, target, ink in marks.arrows:
            map_layout.draw_arrow(canvas, origin, land[source].id, land[target].id, ink)
        draw_more_arrows(canvas, Region.from_offset(origin, map_layout.size))

    def _draw_landmarks(self, canvas: Canvas) -> None:
        """They stand on the borders, so they are drawn after every outline."""
        for one, other in self.walls:
            self._map_layout.draw_wall(canvas, self._origin, one, other, WALL)
        for id_ in self._map_layout.visible(canvas, self._origin):
            if marks := badges(self.board, self.cast, self.war, self.board.index[id_]):
                label = self._map_layout.labels[id_].translate(self._origin)
                tag, spaced = width_of(id_ + self.geometry.link_mark(id_)), [part for m in marks for part in (" ", m)]
                # Spaces would hide most of a short wall.
                roomy = tag + width_of(spaced) < label.width and not any(id_ in pair for pair in self.walls)
                line: Line = [*spaced, " "] if roomy else marks
                canvas.write(label.x + tag, label.y - 1, line, width=max(1, label.width - tag + 1))

    def _lit_window(self, size: Size) -> Canvas:
        """The part of the map in view, with the lit borders. Most cursor moves leave it as it was."""
        map_layout, marks, origin, land = self._map_layout, self.marks, self._origin, self.board.land
        if (wanted := (self._map_cache, self.war, origin, marks.flash, marks.lit, marks.source)) != self._window_of:
            self._window_of, self._window = wanted, Canvas(*size)
            self._window.show_part(self._map_cache.canvas, *(self._map_cache.corner - origin))
            in_view = Region.from_offset(-origin, size)
            for place, ink in marks.lit.items():
                if map_layout.bounds[id_ := land[place].id].overlaps(in_view):
                    map_layout.draw_outline(self._window, origin, id_, THIN if marks.source is None else THICK, ink)
        return self._window

    def at(self, point: Offset) -> Callable[[], object] | None:
        id_ = self._map_layout.at(point - self._origin) if self._room and not (self.overview and self.scrolls) else None
        return partial(self.pick, self.board.index[id_]) if id_ else None

    def _overview_mark(self, id_: str) -> Span:
        place = self.board.index[id_]
        owner, units = self.war.owners[place], len(self.war.units[place])
        text = id_ if owner is None else f"{self.cast.shape(owner)}{units or ''}"
        text += "".join(mark.text for mark in badges(self.board, self.cast, self.war, place)[:1])
        if place == self.marks.cursor:
            return Span(f"[{text}]", "background", True, "accent")
        return Span(text, self.marks.lit.get(place, "foreground"))
