"""The whole map with its owners and armies, drawn once and then touched up where the war changes it."""

from textual.geometry import Offset, Region, Size

from poultry_tui.games.bangar.board import Board
from poultry_tui.games.bangar.state import War
from poultry_tui.ui import art
from poultry_tui.ui.bangar.map_layout import MapLayout
from poultry_tui.ui.paint.canvas import Canvas
from poultry_tui.ui.paint.lines import Line, Span, width_of, wrapped
from poultry_tui.ui.player_styles import PlayerStyles

RANK = Size(5, 2)
"""The room that one soldier takes."""


class MapCache:
    war: War
    flash: int | None

    def __init__(
        self, board: Board, cast: PlayerStyles, map_layout: MapLayout, room: Size, pictures: bool = True
    ) -> None:
        self.soldiers = pictures and map_layout.cell.height >= 4
        self.board, self.cast, self.map_layout = board, cast, map_layout
        self.canvas = Canvas(max(room.width, map_layout.size.width), max(room.height, map_layout.size.height))
        self.corner = Offset(
            (self.canvas.width - map_layout.size.width) // 2, (self.canvas.height - map_layout.size.height) // 2
        )
        """The map's top left corner on the canvas. A map that is smaller than the canvas has sea around it."""
        self._drawn: list[object] = []

    def show(self, war: War, flash: int | None) -> None:
        if self._drawn and war is self.war and flash == self.flash:
            return
        self.war, self.flash = war, flash
        now: list[object] = [(owner, war.units[n], n == flash) for n, owner in enumerate(war.owners)]
        stale = [t.id for t, new, old in zip(self.board.land, now, self._drawn, strict=False) if new != old]
        if self._drawn and len(stale) < len(now) / 4:
            for id_ in stale:
                self._paint(self.map_layout.bounds[id_].translate(self.corner))
        else:
            self._paint(self.canvas.region)
        self._drawn = now

    def _paint(self, area: Region) -> None:
        labels = {id_: label.translate(self.corner).grow((1, 0, 0, 0)) for id_, label in self.map_layout.labels.items()}
        patch = Canvas(*area.size)
        self.map_layout.draw_land(patch, self.corner - area.offset, self.paper)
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
        area = self.map_layout.labels[territory.id].translate(origin)
        ink = "dim" if territory.closed else "foreground"
        tag = [
            Span(territory.id, "accent" if here else "dim", here),
            Span(self.map_layout.geometry.link_mark(territory.id), "coast"),
        ]
        canvas.write(area.x, area.y - 1, tag, width=area.width)
        name = [Span(territory.name, ink, here)]
        several_words = area.height > 2 and max(map(len, territory.name.split() or [""])) <= area.width
        rows: list[Line] = [*wrapped(name, area.width)[: area.height - 1]] if several_words else [name]
        rows.append([Span("closed", "dim")] if territory.closed else self._garrison(place, area.width))
        ranks = self._ranks(place, area.width, area.height - len(rows))
        top = area.y + (area.height - len(rows) - RANK.height * len(ranks)) // 2
        for y, row in enumerate(rows, top):
            canvas.centre(y, row, within=area)
        for number, units in enumerate(ranks):
            inks = art.INKS | {"#": self.cast.ink(self.war.owners[place] or 0)}
            left = area.x + (area.width - RANK.width * units + 1) // 2
            for x in range(left, left + RANK.width * units, RANK.width):
                canvas.sprite(x, top + len(rows) + RANK.height * number, art.SOLDIER, inks)

    def _ranks(self, place: int, width: int, height: int) -> list[int]:
        """How many soldiers to draw in each row, on a map large enough to show them."""
        units, across = len(self.war.units[place]), (width + 1) // RANK.width
        rows = -(-units // across) if across and self.soldiers else 0
        return [len(range(row, units, rows)) for row in range(rows)] if rows * RANK.height <= height else []

    def _garrison(self, place: int, width: int) -> Line:
        """The owner's shape, a slot for each unit that the territory holds, and its value, as far as they fit."""
        owner, force, value = self.war.owners[place], self.war.units[place], self.board.land[place].value
        shape = [] if owner is None else [Span(self.cast.shape(owner), self.cast.ink(owner), True), Span(" ")]
        slots = [Span(force, bold=True), Span("·" * (value - len(force)))]
        options = ([*shape, *slots, Span(f" {value}", "dim")], [*shape, *slots], [*shape[:1], *slots])
        return next((line for line in options if width_of(line) <= width), options[-1])
