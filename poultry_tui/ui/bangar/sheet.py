"""The whole map with its owners and armies, drawn once and then touched up where the war changes it."""

from textual.geometry import Offset, Region, Size

from poultry_tui.games.bangar.board import Board
from poultry_tui.games.bangar.state import War
from poultry_tui.ui.bangar.atlas import Atlas
from poultry_tui.ui.cast import Cast
from poultry_tui.ui.paint.canvas import Canvas
from poultry_tui.ui.paint.lines import Line, Span, width_of, wrapped


class Sheet:
    war: War
    flash: int | None

    def __init__(self, board: Board, cast: Cast, atlas: Atlas, room: Size) -> None:
        self.board, self.cast, self.atlas = board, cast, atlas
        self.canvas = Canvas(max(room.width, atlas.size.width), max(room.height, atlas.size.height))
        self.corner = Offset((self.canvas.width - atlas.size.width) // 2, (self.canvas.height - atlas.size.height) // 2)
        """Of the map, which has sea around it if it is smaller than the room."""
        self._drawn: list[object] = []

    def show(self, war: War, flash: int | None) -> None:
        if self._drawn and war is self.war and flash == self.flash:
            return
        self.war, self.flash = war, flash
        now: list[object] = [(owner, war.units[n], n == flash) for n, owner in enumerate(war.owners)]
        stale = [t.id for t, new, old in zip(self.board.land, now, self._drawn, strict=False) if new != old]
        if self._drawn and len(stale) < len(now) / 4:
            for id_ in stale:
                self._paint(self.atlas.bounds[id_].translate(self.corner))
        else:
            self._paint(self.canvas.region)
        self._drawn = now

    def _paint(self, area: Region) -> None:
        labels = {id_: label.translate(self.corner).grow((1, 0, 0, 0)) for id_, label in self.atlas.labels.items()}
        patch = Canvas(*area.size)
        self.atlas.draw_land(patch, self.corner - area.offset, self.paper)
        self.canvas.paste(*area.offset, patch)
        for id_, label in labels.items():
            if label.overlaps(area):
                self.draw_label(self.canvas, self.corner, self.board.index[id_])

    def paper(self, id_: str) -> str:
        place = self.board.index[id_]
        if (owner := self.war.owners[place]) is not None:
            return self.cast.ink(owner) if place == self.flash else self.cast.paper(owner)
        return "background" if self.board.land[place].closed else "land"

    def draw_label(self, canvas: Canvas, origin: Offset, place: int, here: bool = False) -> None:
        territory = self.board.land[place]
        area = self.atlas.labels[territory.id].translate(origin)
        ink = "dim" if territory.closed else "foreground"
        tag = [
            Span(territory.id, "accent" if here else "dim", here),
            Span(self.atlas.chart.link_mark(territory.id), "coast"),
        ]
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
