"""The map, with its owners and armies, a cursor, and the territories that may be picked."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache, partial

from textual.geometry import Offset, Region, Size

from poultry_tui.games.bangar.game import Bangar
from poultry_tui.games.bangar.land import rows_of
from poultry_tui.ui.bangar.atlas import THICK, THIN, TWIN, Atlas, draw_overview
from poultry_tui.ui.bangar.chart import Chart
from poultry_tui.ui.bangar.sheet import Sheet
from poultry_tui.ui.cast import Cast
from poultry_tui.ui.paint.canvas import Canvas
from poultry_tui.ui.paint.lines import Span
from poultry_tui.ui.widgets.drawing import Drawing


@dataclass
class Marks:
    """What is drawn over the land. Territories are indexes."""

    cursor: int | None = None
    source: int | None = None
    lit: dict[int, str] = field(default_factory=dict)
    """The territories that may be picked, each with its colour."""
    arrows: list[tuple[int, int, str]] = field(default_factory=list)
    flash: int | None = None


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


# Neither changes once made, so a server's players share them.
_chart = lru_cache(maxsize=8)(Chart)


@lru_cache(maxsize=8)
def _atlas(chart: Chart, room: Size, label_widths: tuple[tuple[str, int], ...]) -> Atlas:
    return Atlas(chart, chart.scale(room, dict(label_widths)))


class TerritoryGrid(Drawing):
    def __init__(self, game: Bangar, cast: Cast, pick: Callable[[int], object]) -> None:
        super().__init__()
        self.board, self.cast, self.pick = game.board, cast, pick
        self.chart = _chart(tuple(rows_of(game.scenario.data)), tuple(map(tuple, game.scenario.data.get("links", ()))))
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
            self._room, self._atlas = room, _atlas(self.chart, room, widths)
            self._sheet = Sheet(self.board, self.cast, self._atlas, room, self.home.display.pictures)
            self.scrolls = self._atlas.size.width > room.width or self._atlas.size.height > room.height

    def in_upper_half(self, place: int) -> bool:
        return (
            not self._room
            or self._atlas.labels[self.board.land[place].id].center[1] + self._origin.y < self._room.height / 2
        )

    def draw(self, canvas: Canvas) -> None:
        self._lay_out(canvas.region.size)
        (sheet := self._sheet).show(self.war, self.marks.flash)
        if self.overview and self.scrolls:
            draw_overview(canvas, self.chart, sheet.paper, self._overview_mark)
            return
        atlas, marks, land = self._atlas, self.marks, self.board.land
        focus = atlas.labels[land[self.attention].id].grow((1, 1, 1, 1))
        self._origin = origin = Offset(
            scrolled(self._origin.x, focus.x, focus.width, canvas.width, atlas.size.width),
            scrolled(self._origin.y, focus.y, focus.height, canvas.height, atlas.size.height),
        )
        canvas.show_part(self._lit_window(canvas.region.size), 0, 0)
        for chosen, lines, ink in ((marks.source, THICK, "foreground"), (marks.cursor, TWIN, "accent")):
            if chosen is not None:
                atlas.draw_outline(canvas, origin, land[chosen].id, lines, ink)
        if marks.cursor is not None:
            sheet.draw_label(canvas, origin, marks.cursor, here=True)
        for source, target, ink in marks.arrows:
            atlas.draw_arrow(canvas, origin, land[source].id, land[target].id, ink)
        draw_more_arrows(canvas, Region.from_offset(origin, atlas.size))

    def _lit_window(self, size: Size) -> Canvas:
        """The part of the sheet in view, with the lit borders. Most cursor moves leave it as it was."""
        atlas, marks, origin, land = self._atlas, self.marks, self._origin, self.board.land
        if (wanted := (self._sheet, self.war, origin, marks.flash, marks.lit, marks.source)) != self._window_of:
            self._window_of, self._window = wanted, Canvas(*size)
            self._window.show_part(self._sheet.canvas, *(self._sheet.corner - origin))
            in_view = Region.from_offset(-origin, size)
            for place, ink in marks.lit.items():
                if atlas.bounds[id_ := land[place].id].overlaps(in_view):
                    atlas.draw_outline(self._window, origin, id_, THIN if marks.source is None else THICK, ink)
        return self._window

    def at(self, point: Offset) -> Callable[[], object] | None:
        id_ = self._atlas.at(point - self._origin) if self._room and not (self.overview and self.scrolls) else None
        return partial(self.pick, self.board.index[id_]) if id_ else None

    def _overview_mark(self, id_: str) -> Span:
        place = self.board.index[id_]
        owner, units = self.war.owners[place], len(self.war.units[place])
        text = id_ if owner is None else f"{self.cast.shape(owner)}{units or ''}"
        if place == self.marks.cursor:
            return Span(f"[{text}]", "background", True, "accent")
        return Span(text, self.marks.lit.get(place, "foreground"))
