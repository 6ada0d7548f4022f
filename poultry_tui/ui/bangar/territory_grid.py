"""The map, with its owners and armies, a cursor, and the territories that may be picked."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from textual.geometry import Offset, Region, Size

from poultry_tui.games.bangar.game import Bangar
from poultry_tui.games.bangar.land import rows_of
from poultry_tui.ui.bangar.atlas import THICK, THIN, TWIN, Atlas, draw_overview
from poultry_tui.ui.bangar.chart import Chart
from poultry_tui.ui.cast import Cast
from poultry_tui.ui.paint.canvas import Canvas
from poultry_tui.ui.paint.lines import Line, Span, width_of, wrapped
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


class TerritoryGrid(Drawing):
    def __init__(self, game: Bangar, cast: Cast, pick: Callable[[int], object]) -> None:
        super().__init__()
        self.board, self.cast, self.pick = game.board, cast, pick
        self.chart = Chart(rows_of(game.scenario.data), game.scenario.data.get("links", ()))
        self.war = game.start()
        self.marks = Marks()
        self.attention = 0
        """The territory to keep in view."""
        self.overview = self.scrolls = False
        self._room = Size(0, 0)
        self._origin = Offset(0, 0)

    def _lay_out(self, room: Size) -> None:
        if room != self._room:
            cell = self.chart.scale(room, {t.id: max(4, t.value + 1) for t in self.board.land})
            self._room, self._atlas = room, Atlas(self.chart, cell)
            self.scrolls = self._atlas.size.width > room.width or self._atlas.size.height > room.height

    def in_upper_half(self, place: int) -> bool:
        return (
            not self._room
            or self._atlas.labels[self.board.land[place].id].center[1] + self._origin.y < self._room.height / 2
        )

    def _paper(self, id_: str) -> str:
        place = self.board.index[id_]
        if (owner := self.war.owners[place]) is not None:
            return self.cast.ink(owner) if place == self.marks.flash else self.cast.paper(owner)
        return "background" if self.board.land[place].closed else "land"

    def draw(self, canvas: Canvas) -> None:
        self._lay_out(canvas.region.size)
        if self.overview and self.scrolls:
            draw_overview(canvas, self.chart, self._paper, self._overview_mark)
            return
        atlas, marks, land = self._atlas, self.marks, self.board.land
        focus = atlas.labels[land[self.attention].id].grow((1, 1, 1, 1))
        self._origin = origin = Offset(
            scrolled(self._origin.x, focus.x, focus.width, canvas.width, atlas.size.width),
            scrolled(self._origin.y, focus.y, focus.height, canvas.height, atlas.size.height),
        )
        atlas.draw_land(canvas, origin, self._paper)
        for place, ink in marks.lit.items():
            atlas.draw_outline(canvas, origin, land[place].id, THIN if marks.source is None else THICK, ink)
        for chosen, lines, ink in ((marks.source, THICK, "foreground"), (marks.cursor, TWIN, "accent")):
            if chosen is not None:
                atlas.draw_outline(canvas, origin, land[chosen].id, lines, ink)
        for id_ in atlas.visible(canvas, origin):
            self._draw_label(canvas, atlas.labels[id_].translate(origin), self.board.index[id_])
            for fill in atlas.fills[id_]:
                canvas.hot(fill.translate(origin), partial(self.pick, self.board.index[id_]))
        for source, target, ink in marks.arrows:
            atlas.draw_arrow(canvas, origin, land[source].id, land[target].id, ink)
        draw_more_arrows(canvas, Region.from_offset(origin, atlas.size))

    def _overview_mark(self, id_: str) -> Span:
        place = self.board.index[id_]
        owner, units = self.war.owners[place], len(self.war.units[place])
        text = id_ if owner is None else f"{self.cast.shape(owner)}{units or ''}"
        if place == self.marks.cursor:
            return Span(f"[{text}]", "background", True, "accent")
        return Span(text, self.marks.lit.get(place, "foreground"))

    def _draw_label(self, canvas: Canvas, area: Region, place: int) -> None:
        territory, here = self.board.land[place], place == self.marks.cursor
        ink = "dim" if territory.closed else "foreground"
        linked = "".join(self.chart.links[territory.id])
        tag = [Span(territory.id, "accent" if here else "dim", here), Span(f"↔{linked}" * bool(linked), "coast")]
        canvas.write(area.x, area.y - 1, tag, width=area.width)
        name = [Span(territory.name, ink, here)]
        several_words = area.height > 2 and max(map(len, territory.name.split() or [""])) <= area.width
        rows: list[Line] = [*wrapped(name, area.width)[: area.height - 1]] if several_words else [name]
        rows.append([Span("closed", "dim")] if territory.closed else self._garrison(place, area.width))
        for y, row in enumerate(rows, area.y + (area.height - len(rows)) // 2):
            canvas.centre(y, row, within=area)

    def _garrison(self, place: int, width: int) -> Line:
        """The owner's shape, a slot for each unit that the territory holds, and its value, as far as they fit."""
        owner, force, value = self.war.owners[place], self.war.units[place], self.board.land[place].value
        shape = [] if owner is None else [Span(self.cast.shape(owner), self.cast.ink(owner), True), Span(" ")]
        slots = [Span(force, bold=True), Span("·" * (value - len(force)))]
        options = ([*shape, *slots, Span(f" {value}", "dim")], [*shape, *slots], [*shape[:1], *slots])
        return next((line for line in options if width_of(line) <= width), options[-1])
