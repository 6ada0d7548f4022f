"""Painting a layout: its colours, the sea, a cached patch of cells for each territory, and the part in view."""

import math
import time
from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import groupby, zip_longest
from typing import NamedTuple
from weakref import ref

import numpy as np
from cachetools import LRUCache, cached
from textual.color import Color
from textual.geometry import Offset, Region

from poultry_tui.games.bangar.view import figures
from poultry_tui.games.bangar.view.map.labels import (
    TOKEN,
    Label,
    Row,
    Site,
    Sites,
    centred,
    joined,
    sites_on,
    title_rows,
)
from poultry_tui.games.bangar.view.map.layout import THIN, MapLayout, Tone
from poultry_tui.games.bangar.view.marks import FORT_BADGE, LINK, POND, WALL
from poultry_tui.tui import terrain
from poultry_tui.tui.canvas import Canvas, Run
from poultry_tui.tui.lines import Span, width_of
from poultry_tui.tui.palette import Palette, contrast
from poultry_tui.tui.user import UserContext

_BLACK, _WHITE = Color(0, 0, 0), Color(255, 255, 255)
_SAGE = Color.parse("#5f875f")
REALM_CONTRAST = 6.3
BORDER = "#191612"
_MARKS = ("#fff23d", "#ffffff"), ("#ff4df0", "#a866ff", "#ff9a1f"), ("#8cff3d", "#3dffe0", "#a866ff", "#ffffff")
"""For each of `MarkInks`, the colours that it may have, the best first."""
HUE_GAP = 0.085
_STONE = {"s": "#625e57", "t": "#35322e"}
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
    """The paper of the id, and of an empty slot."""


class MarkInks(NamedTuple):
    cursor: str
    threat: str
    hint: str


@lru_cache(maxsize=64)
def mark_inks(palette: Palette, sides: tuple[str, ...]) -> MarkInks:
    """Colours that could be taken neither for one of these sides' nor for one another."""

    def clash(one: Color, other: Color) -> bool:
        (hue, saturation, _), (other_hue, other_saturation, _) = one.hsl, other.hsl
        if min(saturation, other_saturation) < 0.2:
            return max(saturation, other_saturation) < 0.2
        return abs((hue - other_hue + 0.5) % 1 - 0.5) < HUE_GAP

    taken = [Color(*palette.colour(side).rgb) for side in sides]
    for choices in _MARKS:
        colours = list(map(Color.parse, (*choices, *(ink for others in _MARKS for ink in others))))
        taken.append(next((new for new in colours if not any(clash(new, old) for old in taken)), colours[0]))
    return MarkInks(*(colour.hex6 for colour in taken[len(sides) :]))


@lru_cache(maxsize=32)
def tone_colours(palette: Palette) -> list[str]:
    """The colour of each `Tone` before LAND, in order."""
    route = "#f3e6c4" if Color(*palette.colour("water").rgb).brightness < 0.5 else "#5b3a1c"
    wake, sand, frontier, wall, mortar = "#a8865a", "#a3916c", "#cfc4ad", "#d5d2cb", "#96918a"
    return [*(sea := terrain.sea_shades(palette)), route, wake, sand, sea[Tone.SURF], BORDER, frontier, wall, mortar]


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
    shades = base, base.blend(_BLACK, 0.04), base.blend(_WHITE, 0.03), base.blend(_BLACK, 0.15)
    if palette.coarse:  # among 256 colours, the next shade is another hue
        shades = base, base, base, base
    # Scenery is only a shadow on the ground, so that it is never taken for a unit.
    shadows = {pixel: 0.24 - 0.16 * Color.parse(ink).brightness for pixel, ink in terrain.INKS.items()}
    props = {} if palette.coarse else {pixel: base.blend(_BLACK, depth).hex6 for pixel, depth in shadows.items()}
    text = max((_WHITE, _BLACK), key=lambda pole: contrast(pole, base) * (1.2 if pole is _WHITE else 1))
    hollow = base.blend(_BLACK, 0.55 if text is _WHITE else 0.65)
    return Soil(tuple(shade.hex6 for shade in shades), props, text.hex6, hollow.hex6)


class Patch(NamedTuple):
    runs: list[Run]
    army: Region
    title: list[tuple[Offset, Row]]
    """Its head with its id and name, to be written over the runs."""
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
        elif tone == Tone.POND:
            canvas.stamp(x, y, POND, "coast", "water")
        else:
            canvas.stamp(x, y, THIN[ways[y, x]], *(("hedge", "land") if tone >= Tone.BORDER else ("coast", "water")))


@cached(LRUCache(32), key=lambda layout, values: (ref(layout), values))  # these must not keep a large layout alive
def sites_of(layout: MapLayout, values: tuple[int, ...]) -> Sites:
    return sites_on(layout, values)


@cached(
    LRUCache(MAX_CACHED_CELLS, getsizeof=lambda patch: patch.cells),
    key=lambda layout, sites, *rest: (ref(layout), sites.slot, *rest),
)
def patch(layout: MapLayout, sites: Sites, palette: Palette, place: int, label: Label, area: Region) -> Patch:
    """The cells of a territory that lie in `area`."""
    canvas, lines, site = Canvas(*area.size), layout.strokes is not None, sites.each[place]
    own = layout.places[2 * area.y : 2 * area.bottom, area.x : area.right] == place
    own = own[::2] if lines else own[::2] | own[1::2]
    kind = layout.request.spec.terrains[place]
    soil = None if lines else soil_of(palette, kind, label.owner and label.owner.ink, label.closed, label.flash)
    if soil:
        canvas.picture(_pixels(layout, sites, palette, place, label, area, soil).tolist())
        pen, chip = Span("", soil.text, paper=soil.shades[terrain.PLAIN]), Span("", "#ffffff", True, soil.hollow)
    else:
        paper = "background" if label.closed else "land"
        if label.owner:
            paper = label.owner.ink if label.flash else label.owner.paper
        canvas.fill(canvas.region, paper)
        pen = Span("", "dim" if label.closed else "foreground", paper=paper)
        chip = Span("", bold=True, paper="background")

    def on_land(row: Sequence[Span]) -> Row:
        return [span if span.paper else pen._replace(text=span.text, bold=span.bold) for span in row]

    badges = on_land([*label.badges, *[Span(LINK)] * (not layout.routes.all_shown(place))])
    shape = [pen._replace(text=label.owner.shape, bold=True)] if label.owner and sites.has_figures else []
    title = title_rows(label, site, [*shape, chip._replace(text=label.id)], badges, pen)
    head = joined(shape, badges)
    if label.badges == (FORT_BADGE,) and width_of(head) + 5 <= min(site.head.width, width_of(title[0][1])):
        head.append(Span(" fort"))
    rows = _army_rows(label, sites, site, pen, chip, lines)
    rows += [centred(head, site.head, site)] if head and site.head != site.army else []
    for at, row in rows:
        canvas.write(*(at - area.offset), on_land(row))
        x, y, width, height = Region(*at, width_of(row), 1).intersection(area).translate(-area.offset)
        own[y : y + height, x : x + width] = True
    runs = []
    for y, flags in enumerate(own.tolist()):
        x = 0
        for is_own, cells in groupby(flags):
            start, x = x, x + len(list(cells))
            if is_own:
                runs.append(canvas.run(start, y, x - start)._replace(x=area.x + start, y=area.y + y))
    return Patch(runs, site.army, [(at, on_land(row)) for at, row in title], int(own.sum()) + 8 * len(runs))


def _army_rows(label: Label, sites: Sites, site: Site, pen: Span, chip: Span, lines: bool) -> list[tuple[Offset, Row]]:
    """The owner's shape and a token or a dot for each slot. Figures are drawn as pixels instead."""
    owner, army = label.owner, site.army
    if label.closed:
        return [centred([pen._replace(text="closed" if army.width >= 6 else "×")], army, site)]
    if sites.has_figures or not label.value:
        return []
    shape = chip._replace(text=owner.shape, ink=owner.ink if lines else chip.ink) if owner else chip._replace(text=" ")
    if not site.slots:
        count = pen._replace(text=str(len(label.units) if owner else label.value), bold=True)
        return [(army.offset + Offset(not owner, 0), [shape, count] if owner else [count])]
    rows = [(Offset(army.x, y), [chip._replace(text=" " * army.width)]) for y in army.line_range]
    rows.append((army.offset, [shape]))
    for at, unit in zip_longest(site.slots, label.units):
        if unit is None:
            rows.append((at, [chip._replace(text="·")]))
            continue
        symbol, colour, is_wide = unit[0], unit[1].colour, sites.slot != TOKEN
        if not lines:
            rows.append((at, [Span(symbol, "#000000", True, colour), chip._replace(text="▌" * is_wide, ink=colour)]))
        elif colour == figures.DULLEST:  # with no shades of grey, the stronger a unit, the more of its token is filled
            rows.append((at, [chip._replace(text=symbol)]))
        else:
            text = symbol + " " * (is_wide and colour == figures.BRIGHTEST)
            rows.append((at, [Span(text, "#000000", True, "foreground")]))
    return rows


def _pixels(
    layout: MapLayout, sites: Sites, palette: Palette, place: int, label: Label, area: Region, soil: Soil
) -> terrain.Colours:
    tones, site = layout.tones[2 * area.y : 2 * area.bottom, area.x : area.right], sites.each[place]
    shades = np.where(tones < Tone.LAND, tones, Tone.LAND + (tones - Tone.LAND) % terrain.SHADES)
    pixels: terrain.Colours = np.array([*tone_colours(palette), *soil.shades], object)[shades]

    def stand(left: int, top: int, sprite: terrain.Sprite, inks: dict[str, str]) -> None:
        terrain.draw_sprite(pixels, left - area.x, top - 2 * area.y, sprite, inks)

    taken = [Region(x - 1, 2 * y, width + 2, 2 * height) for x, y, width, height in (site.army, site.head)]
    side = terrain.PROP_SIDES[layout.scale.roomy]
    props = terrain.PROPS[kind][layout.scale.roomy] if (kind := layout.request.spec.terrains[place]) else ()
    for number, (x, y) in enumerate(layout.spots[place] if props else ()):
        if not any(map(Region(x, y, side, side).overlaps, taken)):
            sprite = props[number % len(props)]
            stand(x, y + side - len(sprite), sprite, soil.props)
            taken.append(Region(x, y, side, side).grow((3, 4, 3, 4)))
    if not sites.has_figures or label.closed:
        return pixels
    size, (left, _, width, _), foot = sites.slot, site.army, 2 * site.army.bottom
    if label.fort:  # battlements behind the front rank
        stand(left, foot - 6, (*[("ss.." * width)[:width]] * 2, *["s" * width] * 3, "t" * width), _STONE)
    # From the right, so that a weapon stands in front of the next hen's tail.
    for (x, y), unit in reversed(list(zip_longest(site.slots[: label.value], label.units))):
        if unit and label.owner:
            stand(x, 2 * y, figures.figure(unit[1], size), figures.inks(unit[1], glowing(palette, label.owner.ink)))
        else:
            stand(x + size.width // 2 - 1, 2 * y + size.height - 3, ("hh", "hh"), {"h": soil.hollow})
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
        self.sites: Sites | None = None
        self._labels: dict[int, Label | None] = {
            place: None for place, bounds in enumerate(layout.bounds) if bounds.overlaps(self.view)
        }
        draw_sea(self.canvas, layout, palette, self.view)

    def show(self, labels: Sequence[Label], user: UserContext) -> bool:
        """False if `SERVER_SECONDS` ran out. It then asks for another frame, in which it gets further."""
        seconds = SERVER_SECONDS if user.hosted else math.inf
        if (sites := sites_of(self.layout, tuple(label.value for label in labels))) != self.sites:
            self.sites, self._labels = sites, dict.fromkeys(self._labels)
        for place, shown in self._labels.items():
            if labels[place] != shown:
                if seconds < 0:
                    user.repaint()
                    return False
                bounds = self.layout.bounds[place]
                area = bounds if bounds.area <= self.view.area else bounds.intersection(self.view)
                self._labels[place] = labels[place]
                start = time.thread_time()
                self.patches[place] = patch(self.layout, sites, self.palette, place, labels[place], area)
                seconds -= time.thread_time() - start
                self.canvas.put_runs(*self.origin, self.patches[place].runs)
        return True

    def draw_titles(self, canvas: Canvas, places: Collection[int]) -> None:
        for place in self.patches.keys() & places:
            for at, row in self.patches[place].title:
                canvas.write(*(at + self.origin), row)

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
