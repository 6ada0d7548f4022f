"""Drawing over a painted map: `Overlay` for a war's `Marks`, and `MapPicture` for the editor and set-up."""

from collections.abc import Collection, Mapping, Sequence
from math import ceil, floor, hypot
from typing import Any

import numpy as np
from numpy.typing import NDArray
from textual.geometry import Offset, Region, Size

from poultry_tui.core.levels import HUMAN
from poultry_tui.core.scenario import Data
from poultry_tui.core.words import percent
from poultry_tui.games.bangar.rules.state import Army
from poultry_tui.games.bangar.view.figures import kinds
from poultry_tui.games.bangar.view.map import painter
from poultry_tui.games.bangar.view.map.labels import Label, Owner
from poultry_tui.games.bangar.view.map.layout import (
    THICK,
    TWIN,
    MapSpec,
    Request,
    Tone,
    Zoom,
    layout_now,
    layout_or_later,
    wants_lines,
)
from poultry_tui.games.bangar.view.map.painter import MapWindow, MarkInks, origin_for
from poultry_tui.games.bangar.view.map.routes import line_through
from poultry_tui.games.bangar.view.map.shapes import ROUNDING
from poultry_tui.games.bangar.view.marks import FORT_BADGE, TRAIL_SIGNS, Marks, goal_badge
from poultry_tui.match import seats
from poultry_tui.tui.canvas import Canvas
from poultry_tui.tui.lines import Span, width_of
from poultry_tui.tui.seat_styles import SeatStyles
from poultry_tui.tui.terrain import Numbers, grown, shifted
from poultry_tui.tui.user import UserContext

MOST_THREATS = 24
"""Only the worst have their odds on the map. Every threatened territory is outlined."""
MOST_SPOTS = 24
"""The most pixels of a border that are tried for an arrow or a note."""
_SIDES = (1, 0), (-1, 0), (0, 1), (0, -1)
_NUDGES = (0, 0), *((2 * dx, 2 * dy) for dx, dy in _SIDES)
HEAD = 4
"""The length of an arrow's head, in pixels. A shorter one looks like a cross."""


class Overlay:
    """Marks differ in their characters as well as their colours, so they can be told apart without colour."""

    def __init__(
        self, canvas: Canvas, window: MapWindow, sides: tuple[str, ...] = (), notes: Sequence[tuple[Region, Span]] = ()
    ) -> None:
        """`sides` are the players' colours, which no mark may seem to wear."""
        self.canvas, self.window, self.layout, self.origin = canvas, window, window.layout, window.origin
        self.lines = window.layout.strokes is not None
        self.inks = MarkInks(*["foreground"] * 3) if self.lines else painter.mark_inks(window.palette, sides)
        self.notes = list(notes)
        """Those already on the canvas."""

    def draw_background(self, marks: Marks, seat_styles: SeatStyles) -> None:
        """The marks that do not follow the cursor: lit territories, threats and trails."""
        for target in dict.fromkeys(threat.target for threat in marks.threats):
            self.outline(target, self.inks.threat, dashed=True)
        for place in marks.lit:
            self.outline(place, self.inks.cursor, dashed=not self.lines)
        in_view = [threat for threat in marks.threats if threat.target in self.window.patches]
        for target, source, odds in sorted(in_view, key=lambda threat: -threat.odds)[:MOST_THREATS]:
            # Beside an arrow, the sign of ">99%" would read as a second arrow.
            self.note(source, target, f"{{}}{percent(odds).lstrip('<>')}", self.inks.threat)
        for seat, source, target, outcome in marks.trails:
            sign, word = TRAIL_SIGNS[outcome], "joined" if outcome == "reinforced" else outcome
            text = f" {{}}{sign} {word} " if self.layout.scale.roomy else f"{{}}{sign}"
            self.note(source, target, text, seat_styles.ink(seat))

    def draw_foreground(self, marks: Marks, seat_styles: SeatStyles) -> None:
        """The names, the hint, the cursor and the arrows."""
        self.window.draw_titles(self.canvas, marks.named)
        for spot, note in self.notes:
            self.canvas.write(*(spot.offset + self.origin), [note], width=spot.width)
        if marks.worse and marks.worse != marks.hint:
            self.outline(marks.worse[1], self.inks.threat)
            if marks.worse[0] is not None:
                self.note(marks.worse[0], marks.worse[1], " {}? ", self.inks.threat)
        if marks.hint and marks.hint[1] != marks.cursor:
            self.outline(marks.hint[1], self.inks.hint, TWIN)
        if (selected := marks.cursor if marks.source is None else marks.source) is not None:
            self.routes(selected, self.inks.cursor)
        if marks.cursor is not None:
            self.outline(marks.cursor, self.inks.cursor, TWIN)
        if marks.march:
            seat, source, target = marks.march
            self.arrow(source, target, seat_styles.ink(seat))
        if marks.hint and marks.hint[0] is not None:
            self.arrow(marks.hint[0], marks.hint[1], self.inks.hint)

    def colour(self, ink: str) -> str:
        return ink if self.lines else painter.glowing(self.window.palette, ink)

    def outline(self, place: int, ink: str, lines: str = THICK, dashed: bool = False) -> None:
        if place not in self.window.patches:
            return
        if self.lines:
            cells = ((x, y, lines[ways]) for x, y, ways in self.layout.outline(place) if not dashed or (x + y) % 2)
            self.canvas.dot(*self.origin, cells, ink)
        else:
            ring = [(x, y) for x, y in self.layout.ring(place) if not dashed or (x + y) % 3 == 0]
            self.canvas.plot(*self.origin, ring, self.colour(ink))

    def routes(self, place: int, ink: str) -> None:
        """Light its sea routes. A link that no water carries is a dotted line over the land."""
        layout, found = self.layout, self.layout.routes.of(place)
        if found:
            self._sail(np.concatenate(list(found.values())), ink)
        for other in layout.routes.nearest.get(place, ()):
            if other not in found:
                dots = line_through([(x, 2 * y) for x, y in map(layout.middle, (place, other))])[::2].tolist()
                if self.lines:
                    self.canvas.dot(*self.origin, ((x, y // 2, "•") for x, y in dots), ink)
                else:
                    self.canvas.plot(*self.origin, dots, ink)

    def _sail(self, route: Numbers, ink: str) -> None:
        view, (x, y) = self.window.view, route.T
        route = route[(x >= view.x) & (x < view.right) & (y >= 2 * view.y) & (y < 2 * view.bottom)]
        x, y = route.T
        pixels = set(map(tuple, route[self.layout.tones[y, x] <= Tone.SAND].tolist()))
        if (ways := self.layout.strokes) is None:
            self.canvas.plot(*self.origin, pixels, ink)
        else:
            at_sea = ((x, y // 2) for x, y in pixels if self.layout.squares[y // 2, x] < 0)
            self.canvas.dot(*self.origin, ((x, y, "•") for x, y in at_sea if not ways[y, x]), ink)

    def _crossing(
        self, source: int, target: int, route: Numbers | None = None
    ) -> tuple[NDArray[np.integer[Any]], tuple[float, float]]:
        """The pixels at which a march may enter its target, the likeliest first, and the way that it is heading."""
        layout = self.layout
        rows, columns = ceil(layout.scale.height), ceil(layout.scale.width)
        bounds = layout.bounds[target].grow((rows, columns, rows, columns)).clip(*layout.size)
        corner = bounds.x, 2 * bounds.y
        places = layout.places[2 * bounds.y : 2 * bounds.bottom, bounds.x : bounds.right]
        edge = grown(places == target) & (places != target)
        if len(shared := np.argwhere(edge & grown(places == source))[:, ::-1]):
            # A border wanders, so the way across it is read from the map's own cells.
            cells = layout.squares[bounds.y : bounds.bottom, bounds.x : bounds.right]
            fronts = {way: np.argwhere((cells == target) & (shifted(cells, *way) == source)) for way in _SIDES}
            dx, dy = max(fronts, key=lambda way: len(fronts[way]) * (2 if way[0] else 1))
            if len(front := fronts[dx, dy]):
                aim = front.mean(0)[::-1] * (1, 2)
                near = shared[np.argsort(((shared - aim) ** 2).sum(1), kind="stable")]
                middle = near[: len(near) * 2 // 3 + 1]  # at its ends, others meet the border
                return middle + corner, (-dx, -dy)
        (from_x, from_y), (to_x, to_y) = layout.middle(source), layout.middle(target)
        start, end = np.array([from_x, 2 * from_y]), np.array([to_x, 2 * to_y])
        if route is not None and len(at_sea := route[layout.tones[route[:, 1], route[:, 0]] < Tone.LAND]):
            return at_sea[::-1], tuple(route[-1] - at_sea[max(0, len(at_sea) - 5)])
        near = np.argwhere(edge)[:, ::-1] + corner
        return near[np.argsort(((near - start) ** 2).sum(1), kind="stable")], tuple(end - start)

    def arrow(self, source: int, target: int, ink: str) -> None:
        """A bold arrow over the border, for a march that is being ordered, fought or hinted."""
        ink = self.colour(ink)
        if (route := self.layout.routes.between(source, target)) is not None:
            self._sail(route, ink)
        if self.lines or not self.layout.has_tall_territories:
            self.note(source, target, " {} " if self.lines else " {0}{0} ", ink)
            return
        pixels, (dx, dy) = self._crossing(source, target, route)
        if not len(pixels):
            return
        shaft = 5 if self.layout.scale.roomy else 4
        # Along the arrow and across it: a shaft, then a head.
        shape = [(along, side) for along in range(-shaft, 0) for side in (-1, 0, 1)]
        shape += [(along, side) for along in range(HEAD) for side in range(along + 1 - HEAD, HEAD - along)]
        sign = 1 if (dx if abs(dx) > abs(dy) else dy) > 0 else -1
        body = [(a * sign, s) if abs(dx) > abs(dy) else (s, a * sign) for a, s in shape]
        # It may stand a little off the border, since words are drawn over it.
        stands = [(x + da, y + db) for x, y in pixels[:MOST_SPOTS].tolist() for da, db in _NUDGES]
        (left, top), (right, bottom) = np.min(body, 0).tolist(), np.max(body, 0).tolist()
        spots = [Region.from_corners(x + left, (y + top) // 2, x + right + 1, (y + bottom) // 2 + 1) for x, y in stands]
        x, y = stands[self._clearest(spots)]
        rim = {(x + a + da, y + b + db) for a, b in body for da, db in _SIDES}
        self.canvas.plot(*self.origin, rim, painter.BORDER)
        self.canvas.plot(*self.origin, [(x + a, y + b) for a, b in body], ink)

    def note(self, source: int, target: int, text: str, paper: str) -> None:
        """A few characters where a march enters its target. `{}` in them stands for an arrow that points its way."""
        if target not in self.window.patches:
            return
        routes = self.layout.routes
        route = routes.between(source, target) if routes.are_cheap else None
        pixels, (dx, dy) = self._crossing(source, target, route)
        arrow = ("→" if dx > 0 else "←") if abs(dx) > abs(dy) else ("↓" if dy > 0 else "↑")
        # In plain characters, an arrow with no shaft would read as "less than".
        text = text.format({"→": "─→", "←": "←─"}.get(arrow, arrow) if self.lines else arrow)
        if arrow in "←→" and not self.layout.has_tall_territories:
            text = text.strip()
        width, cells = width_of(text), dict.fromkeys((x, y // 2) for x, y in pixels[:MOST_SPOTS].tolist())
        shifts = sorted(range(width), key=lambda shift: abs(shift - width // 2))
        spots = [Region(x - shift, y, width, 1) for x, y in cells for shift in shifts]
        if not spots:
            return
        # Failing all else, it moves off the border rather than hide an army or another note.
        spots += [spots[0].translate((x, y)) for y in (0, -1, 1, -2, 2) for x in range(-width, width + 1)]
        spot = spots[self._clearest(spots)]
        self.notes.append((spot, note := Span(text, "#000000", True, self.colour(paper))))
        self.canvas.write(*(spot.offset + self.origin), [note], width=width)

    def _clearest(self, spots: list[Region]) -> int:
        """The index of the spot that hides the fewest words and stays nearest to the first spot."""
        around = Region.from_union(spots)
        costs = [(note, 100.0) for note, _ in self.notes]
        for place, patch in self.window.patches.items():
            if self.layout.bounds[place].overlaps(around):
                costs += [(Region(*at, width_of(row), 1), 8) for at, row in patch.title]
                costs.append((patch.army, 100 if patch.army.height == 1 else 4))
        costs = [(region, cost) for region, cost in costs if region.overlaps(around)]

        def cost(number: int) -> float:
            spot = spots[number]
            hidden = sum(cost * spot.intersection(region).area for region, cost in costs if spot.overlaps(region))
            unseen = spot.area - spot.intersection(self.window.view).area
            return hidden + 20 * unseen + hypot(spot.x - spots[0].x, 2 * (spot.y - spots[0].y)) + number / 8

        return min(range(len(spots)), key=cost)


class MapPicture:
    """A map with no war on it."""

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
        self._labels: list[Label] = []
        for id_, entry in entries.items():
            name, value, fort = entry.get("name") or id_, entry.get("value") or 0, bool(entry.get("fort"))
            self._labels.append(Label(id_, name, names, value, id_ in closed, fort, (FORT_BADGE,) if fort else ()))
        self._window: MapWindow | None = None

    def show_sides(self, sides: Sequence[Data], army: Army, sitters: Sequence[seats.Seat] = ()) -> None:
        """Add a set piece's owners, units and goals. In a draft, any part of a side may be missing."""
        styles, figures = SeatStyles(sitters or seats.seat([HUMAN] * len(sides))), kinds(army)
        for seat, side in enumerate(sides):
            holds, goal = side.get("holds") or {}, (side.get("goal") or {}).get("take") or []
            for place, label in enumerate(self._labels):
                if label.id in holds:
                    force = army.force("".join(filter(figures.__contains__, holds[label.id] or "")))[: label.value]
                    units = tuple((symbol, figures[symbol]) for symbol in force)
                    label = label._replace(owner=Owner.of(styles, seat), units=units)
                badges = (goal_badge(styles.ink(seat)),) * (label.id in goal)
                self._labels[place] = label._replace(badges=label.badges + badges)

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
        window.show(self._labels, user)
        canvas.paste(0, 0, window.canvas)
        window.draw_titles(canvas, range(len(self._labels)))
        if selected in self._spec.ids:
            overlay, place = Overlay(canvas, window), self._spec.ids.index(selected)
            overlay.outline(place, overlay.inks.cursor, TWIN)
            overlay.routes(place, overlay.inks.cursor)
        window.draw_scroll_arrows(canvas)
        return origin

    def _cell(self, row: int, column: int) -> Region:
        (width, height), lines = self._layout.scale, self._layout.grid
        left, right = (lines.xs[0] + floor(x * width + ROUNDING) for x in (column, column + 1))
        top, bottom = (lines.ys[0] // 2 + floor(y * height + ROUNDING) for y in (row, row + 1))
        inside = Region(left + 1, top + 1, max(1, right - left - 1), max(1, bottom - top - 1))
        whole = self._layout.size.region
        return inside.intersection(whole) or Region(*inside.offset, 1, 1).translate_inside(whole)

    def cell_region(self, row: int, column: int) -> Region:
        """Where a cell was last drawn, without its borders. It may be one outside the map."""
        return self._cell(row, column).translate(self._origin)

    def cell_at(self, point: Offset) -> tuple[int, int]:
        (width, height), lines, (x, y) = self._layout.scale, self._layout.grid, point - self._origin
        return floor((y - lines.ys[0] // 2 + 0.5) / height), floor((x - lines.xs[0] + 0.5) / width)
