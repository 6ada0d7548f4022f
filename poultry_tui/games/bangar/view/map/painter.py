"""Painting a layout: its colours, the sea, a cached patch of cells for each territory, and the part in view."""

import math
import time
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple
from weakref import ref

import numpy as np
from cachetools import LRUCache, cached
from textual.color import Color
from textual.geometry import Offset, Region

from poultry_tui.games.bangar.view import figures
from poultry_tui.games.bangar.view.map.labels import Label, LabelFitter, Pens, PlacedLabel
from poultry_tui.games.bangar.view.map.layout import THIN, MapLayout, Tone
from poultry_tui.games.bangar.view.marks import LINK, WALL
from poultry_tui.tui import terrain
from poultry_tui.tui.canvas import Canvas, Run
from poultry_tui.tui.lines import Span, width_of
from poultry_tui.tui.palette import Palette, contrast
from poultry_tui.tui.user import UserContext

_BLACK, _WHITE = Color(0, 0, 0), Color(255, 255, 255)
_SAGE = Color.parse("#5f875f")
REALM_CONTRAST = 6.3
HINT, CURSOR, BORDER, GOLD = "#6ff7ff", "#fff23d", "#191612", "#ffd95e"
MAX_CACHED_CELLS = 400_000
SERVER_SECONDS = 0.02
"""On a server, the most of one frame that goes on painting new patches. The rest come in the next."""


class Soil(NamedTuple):
    """The colours of one territory."""

    shades: tuple[str, ...]
    """Of the ground, in the order of `terrain.PLAIN` and the rest."""
    props: dict[str, str]
    text: str
    hollow: str
    """The paper of the sign, and of an empty slot."""


@lru_cache(maxsize=32)
def tone_colours(palette: Palette) -> list[str]:
    """The colour of each `Tone` before LAND, in order."""
    route = "#f3e6c4" if Color(*palette.colour("water").rgb).brightness < 0.5 else "#5b3a1c"
    wake, sand, frontier, wall, mortar = "#a8865a", "#c2ab7c", "#e0a93b", "#d5d2cb", "#96918a"
    return [*terrain.sea_shades(palette), route, wake, sand, BORDER, frontier, wall, mortar]


def _realm(player: Color, vivid: bool) -> Color:
    """A player's colour, deep enough for white text and pale feathers to stand out on it."""
    hue, saturation, lightness = Color(*player.rgb).hsl
    # If they were as dark as the rest, a grey realm would pass for free hills and a yellow one for free fields.
    grey, yellow = saturation < 0.2, 0.09 < hue < 0.19
    least = 2.8 if grey else 4.5 if yellow else REALM_CONTRAST
    saturation, lightness = min(saturation, 0.9 if vivid or yellow else 0.55), min(lightness, 0.6 if grey else 0.56)
    shades = (Color.from_hsl(hue, saturation, lightness * step / 25) for step in range(25, 0, -1))
    return next(shade for shade in shades if contrast(shade, _WHITE) >= least)


@lru_cache(maxsize=256)
def glowing(palette: Palette, role: str) -> str:
    """A theme's colour, bright enough to stand out on the land, which is dark in a light theme too."""
    hue, saturation, lightness = (colour := Color(*palette.colour(role).rgb)).hsl
    if lightness >= 0.5:
        return colour.hex6
    return Color.from_hsl(hue, max(saturation, 0.8), 0.68).hex6 if saturation > 0.3 else _WHITE.hex6


@lru_cache(maxsize=1024)
def soil_of(palette: Palette, kind: str, owner_ink: str | None, closed: bool, flash: bool) -> Soil:
    land = Color(*palette.colour("land").rgb)
    if closed:
        base = land.monochrome.blend(Color(90, 90, 96), 0.25)
    elif owner_ink:
        base = _realm(palette.colour(owner_ink), vivid=palette.coarse)
    elif palette.coarse:  # among 256 colours, every dull tint would be the grey of closed land
        base = _SAGE
    else:
        base = Color.parse(terrain.TINTS[kind]).blend(land, 0.45)
    if flash:
        base = base.blend(_WHITE, 0.55)
    shades = base, base.blend(_BLACK, 0.1), base.blend(_WHITE, 0.09), base.blend(_BLACK, 0.2)
    if palette.coarse:  # among 256 colours, the next shade is another hue
        shades = base, base, base, base
    # Scenery fades into a realm's colour, so that it is never taken for a unit.
    fade = 0.75 if closed else 0.55 if owner_ink else 0.2
    props = {pixel: Color.parse(ink).blend(base, fade).hex6 for pixel, ink in terrain.INKS.items()}
    text = max((_WHITE, _BLACK), key=lambda pole: contrast(pole, base) * (1.2 if pole is _WHITE else 1))
    hollow = base.blend(_BLACK, 0.4 if text is _WHITE else 0.65)
    return Soil(tuple(shade.hex6 for shade in shades), props, text.hex6, hollow.hex6)


class Patch(NamedTuple):
    runs: list[Run]
    words: list[Region]
    """Where its text and figures are. The first is the id and the value."""
    sign: list[Span]
    cells: int


def draw_sea(canvas: Canvas, layout: MapLayout, palette: Palette, view: Region) -> None:
    """Draw the sea, routes, borders and walls that are in view. They never change during a game."""
    tones = np.minimum(layout.tones[2 * view.y : 2 * view.bottom, view.x : view.right], Tone.LAND)
    if layout.strokes is None:
        names = np.array([*tone_colours(palette), BORDER], object)
        canvas.picture(names[tones].tolist())
        return
    canvas.fill(canvas.region, "water")
    # Without colour, only the ripples tell a lake from a field.
    rows, columns = np.indices(tones[::2].shape)
    ripples = (tones[::2] != Tone.DEEP) & ((columns + view.x + 2 * (rows + view.y)) % 4 == 0)
    sailed = np.isin(tones, (Tone.ROUTE, Tone.WAKE))
    for found, mark, ink in ((ripples, "~", "wave"), (sailed[::2] | sailed[1::2], "•", "coast")):
        canvas.dot(0, 0, ((x, y, mark) for y, x in np.argwhere(found).tolist()), ink)
    ways = layout.strokes[view.y : view.bottom, view.x : view.right]
    for y, x in np.argwhere(ways).tolist():
        if (tone := tones[2 * y, x]) in (Tone.WALL, Tone.MORTAR):
            canvas.stamp(x, y, WALL, "dim", "land")
        else:
            canvas.stamp(x, y, THIN[ways[y, x]], *(("hedge", "land") if tone >= Tone.BORDER else ("coast", "water")))


@cached(
    LRUCache(MAX_CACHED_CELLS, getsizeof=lambda patch: patch.cells),
    key=lambda layout, *rest: (ref(layout), *rest),  # a patch must not keep a large layout alive
)
def patch(layout: MapLayout, palette: Palette, place: int, label: Label, area: Region) -> Patch:
    """The cells of a territory that lie in `area`."""
    canvas, lines = Canvas(*area.size), layout.strokes is not None
    own = layout.places[2 * area.y : 2 * area.bottom, area.x : area.right] == place
    own = own[::2] if lines else own[::2] | own[1::2]
    kind = layout.request.spec.terrains[place]
    soil = None if lines else soil_of(palette, kind, label.owner and label.owner.ink, label.closed, label.flash)
    pens = _picture_pens(soil) if soil else _line_pens(label, palette)
    if not layout.routes.all_shown(place):
        label = label._replace(badges=(*label.badges, Span(LINK)))
    placed = LabelFitter(label, pens, layout.plots[place]).fit(layout.figure_size)
    at, row = placed.rows[0]
    beside = at + Offset(1, 0)
    is_free = area.contains(*beside) and layout.at(beside) in (None, place)
    if len(placed.rows) == width_of(row) == 1 and label.value and is_free:
        row.append(pens.value._replace(text=str(label.value)))  # in an overview, a value matters more than a border
    placed.rows.sort(key=lambda row: pens.id._replace(text=label.id) not in row[1])
    words = [Region(*at, width_of(row), 1) for at, row in placed.rows]
    words += [Region(*at, size.width, size.height // 2) for at, _, size in placed.figures]
    if soil:
        canvas.picture(_pixels(layout, palette, place, label, area, soil, placed, words).tolist())
        paper = soil.shades[terrain.PLAIN]
    else:
        paper = _fill_plainly(canvas, layout, place, label, area, words)
    for (at, row), region in zip(placed.rows, words, strict=False):
        canvas.write(*(at - area.offset), [span._replace(paper=span.paper or paper) for span in row])
        x, y, width, height = region.intersection(area).translate(-area.offset)
        own[y : y + height, x : x + width] = True
    runs = []
    for y, flags in enumerate(own.tolist()):
        x = 0
        for is_own, cells in groupby(flags):
            start, x = x, x + len(list(cells))
            if is_own:
                runs.append(canvas.run(start, y, x - start)._replace(x=area.x + start, y=area.y + y))
    at, row = placed.rows[0]
    first = row.index(pens.id._replace(text=label.id))
    sign = [span for span in row[first : first + 2] if span._replace(text="") in (pens.id, pens.value)]
    words.insert(0, Region(at.x + width_of(row[:first]), at.y, width_of(sign), 1))
    return Patch(runs, words, sign, int(own.sum()) + 8 * len(runs))


def _picture_pens(soil: Soil) -> Pens:
    sign, name = Span("", "#ffffff", True, soil.hollow), Span("", soil.text)
    slot = sign._replace(bold=False)
    return Pens(name, sign, sign._replace(ink=GOLD), name._replace(bold=True), slot, True)


def _line_pens(label: Label, palette: Palette) -> Pens:
    name, sign = Span("", "dim" if label.closed else "foreground"), Span("", "foreground", True, "background")
    banner = Span("", label.owner.ink if label.owner else "dim", True)
    return Pens(name, sign, sign._replace(ink="accent"), banner, name, not palette.ansi)


def _fill_plainly(
    canvas: Canvas, layout: MapLayout, place: int, label: Label, area: Region, words: list[Region]
) -> str:
    paper = "background" if label.closed else "land"
    if label.owner:
        paper = label.owner.ink if label.flash else label.owner.paper
    canvas.fill(canvas.region, paper)
    if layout.figures_fit and (mark := terrain.GRAINS.get(layout.request.spec.terrains[place])):
        spots = [(x + 1, y // 2 + 1) for x, y in layout.spots[place][::12]]
        clear = (spot for spot in spots if not any(word.grow((0, 1, 0, 1)).contains(*spot) for word in words))
        canvas.dot(-area.x, -area.y, ((x, y, mark) for x, y in clear), "hedge")
    return paper


def _castle(layout: MapLayout, place: int, taken: list[Region]) -> tuple[Region, terrain.Sprite] | None:
    """The largest castle for which there is room, near the label."""
    near = sorted(layout.spots[place], key=lambda spot: taken[0].offset.get_distance_to(Offset(*spot)))
    for sprite in terrain.CASTLES:
        side = len(sprite)
        for x, y in near:
            ground, area = layout.places[y : y + side, x : x + side], Region(x, y, side, side)
            if (ground == place).sum() == area.area and not any(map(area.overlaps, taken)):
                return area, sprite
    return None


def _pixels(
    layout: MapLayout,
    palette: Palette,
    place: int,
    label: Label,
    area: Region,
    soil: Soil,
    placed: PlacedLabel,
    words: list[Region],
) -> terrain.Colours:
    tones = layout.tones[2 * area.y : 2 * area.bottom, area.x : area.right]
    shades = np.where(tones < Tone.LAND, tones, Tone.LAND + (tones - Tone.LAND) % terrain.SHADES)
    pixels: terrain.Colours = np.array([*tone_colours(palette), *soil.shades], object)[shades]

    def stand(left: int, top: int, sprite: terrain.Sprite, inks: dict[str, str]) -> None:
        terrain.draw_sprite(pixels, left - area.x, top - 2 * area.y, sprite, inks)

    taken = [Region(x - 1, 2 * y, width + 2, 2 * height) for x, y, width, height in words]
    side = terrain.PROP_SIDES[layout.scale.roomy]
    for (x, y), _, size in placed.figures:  # they show best on even ground
        stand(x, 2 * y, (" " * size.width,) * size.height, {" ": soil.shades[terrain.PLAIN]})
    if label.fort and (castle := _castle(layout, place, taken)):
        taken.append(castle[0])
        stand(*castle[0].offset, castle[1], terrain.INKS)
    props = terrain.PROPS[kind][layout.scale.roomy] if (kind := layout.request.spec.terrains[place]) else ()
    for number, (x, y) in enumerate(layout.spots[place] if props else ()):
        if not any(map(Region(x, y, side, side).overlaps, taken)):
            sprite = props[number % len(props)]
            stand(x, y + side - len(sprite), sprite, soil.props)
            taken.append(Region(x, y, side, side).grow((2, 3, 2, 3)))
    # From the right, so that a weapon stands in front of the next hen's tail.
    for (x, y), unit, size in reversed(placed.figures):
        assert label.owner
        stand(x, 2 * y, figures.figure(unit, size), figures.inks(unit, label.owner.ink))
    return pixels


def _scrolled(offset: int, start: int, length: int, window: int, whole: int) -> int:
    """Along one axis: the offset that centres a small map, or moves a large one no more than shows the focus."""
    if whole <= window:
        return (window - whole) // 2
    margin = max(0, min(window // 4, (window - length) // 2))
    offset = max(min(offset, window - margin - start - length), margin - start)
    return max(window - whole, min(0, offset))


def origin_for(layout: MapLayout, origin: Offset, focus: Region) -> Offset:
    """Where the layout's corner goes in the window, moved from `origin` no further than shows `focus`."""
    size, room = layout.size, layout.request.room
    return Offset(
        _scrolled(origin.x, focus.x, focus.width, room.width, size.width),
        _scrolled(origin.y, focus.y, focus.height, room.height, size.height),
    )


class MapWindow:
    """The part of a layout that is in view, on a canvas on which only the territories that change are redrawn."""

    def __init__(self, layout: MapLayout, palette: Palette, origin: Offset) -> None:
        self.layout, self.palette, self.origin = layout, palette, origin
        self.view = Region.from_offset(-origin, layout.request.room)
        self.canvas = Canvas(*self.view.size)
        self.patches: dict[int, Patch] = {}
        self._labels: dict[int, Label | None] = {
            place: None for place, bounds in enumerate(layout.bounds) if bounds.overlaps(self.view)
        }
        draw_sea(self.canvas, layout, palette, self.view)

    def show(self, labels: Sequence[Label], user: UserContext) -> bool:
        """False if `SERVER_SECONDS` ran out. It then asks for another frame, in which it gets further."""
        seconds = SERVER_SECONDS if user.hosted else math.inf
        for place, shown in self._labels.items():
            if labels[place] != shown:
                if seconds < 0:
                    user.repaint()
                    return False
                bounds = self.layout.bounds[place]
                area = bounds if bounds.area <= self.view.area else bounds.intersection(self.view)
                self._labels[place] = labels[place]
                start = time.thread_time()
                self.patches[place] = patch(self.layout, self.palette, place, labels[place], area)
                seconds -= time.thread_time() - start
                self.canvas.put_runs(*self.origin, self.patches[place].runs)
        return True

    def draw_scroll_arrows(self, canvas: Canvas) -> None:
        """Point to the sides on which the map goes on."""
        across, down = canvas.width // 2, canvas.height // 2
        edges = (
            (0, down, "◂", self.view.x > 0),
            (canvas.width - 1, down, "▸", self.view.right < self.layout.size.width),
            (across, 0, " ▴ ", self.view.y > 0),
            (across, canvas.height - 1, " ▾ ", self.view.bottom < self.layout.size.height),
        )
        for x, y, arrow, more in edges:
            if more:
                canvas.write(x, y, [Span(arrow, "accent", True, "panel")])
