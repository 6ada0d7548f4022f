"""Turning a layout into cells: the sea, and each territory as a patch that all who see it alike share."""

from itertools import groupby
from typing import NamedTuple
from weakref import ref

import numpy as np
from cachetools import LRUCache, cached
from textual.geometry import Offset, Region

from poultry_tui.ui.bangar import figures
from poultry_tui.ui.bangar.landmarks import LINK, WALL
from poultry_tui.ui.bangar.map import colours
from poultry_tui.ui.bangar.map.labels import Arranger, Label, Pens, PlacedLabel
from poultry_tui.ui.bangar.map.layout import MapLayout, Tone
from poultry_tui.ui.bangar.map.strokes import THIN
from poultry_tui.ui.paint import terrain
from poultry_tui.ui.paint.canvas import Canvas, Run
from poultry_tui.ui.paint.lines import Span, width_of
from poultry_tui.ui.paint.palette import Palette

MAX_CACHED_CELLS = 400_000


class Patch(NamedTuple):
    runs: list[Run]
    words: list[Region]
    """Where its text and figures are. The first is the id and the value."""
    sign: list[Span]
    cells: int


def draw_sea(canvas: Canvas, layout: MapLayout, palette: Palette, view: Region) -> None:
    """All that never changes, in the part of the layout that is in view."""
    tones = np.minimum(layout.tones[2 * view.y : 2 * view.bottom, view.x : view.right], Tone.LAND)
    if layout.strokes is None:
        names = np.array([*colours.sea_colours(palette), colours.BORDER], object)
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
    soil = None if lines else colours.soil(palette, kind, label.owner and label.owner.ink, label.closed, label.flash)
    pens = _picture_pens(soil) if soil else _line_pens(label, palette)
    if not layout.routes.all_shown(place):
        label = label._replace(badges=(*label.badges, Span(LINK)))
    placed = Arranger(label, pens, layout.plots[place]).placed(layout.figure_size)
    at, row = placed.rows[0]
    beside = at + Offset(1, 0)
    is_free = area.contains(*beside) and layout.at(beside) in (None, place)
    if len(placed.rows) == width_of(row) == 1 and label.value and is_free:
        row.append(pens.value._replace(text=str(label.value)))  # in an overview, a value matters more than a border
    placed.rows.sort(key=lambda row: pens.id._replace(text=label.id) not in row[1])
    words = [Region(*at, width_of(row), 1) for at, row in placed.rows]
    words += [Region(*at, size.width, size.height // 2) for at, _, size in placed.figures]
    if soil:
        canvas.picture(_pixels(layout, palette, place, label, area, soil, placed, words))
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


def _picture_pens(soil: colours.Soil) -> Pens:
    sign, name = Span("", "#ffffff", True, soil.hollow), Span("", soil.text)
    slot = sign._replace(bold=False)
    return Pens(name, sign, sign._replace(ink=colours.GOLD), name._replace(bold=True), slot, True)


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
    soil: colours.Soil,
    placed: PlacedLabel,
    words: list[Region],
) -> list[list[str]]:
    tones = layout.tones[2 * area.y : 2 * area.bottom, area.x : area.right]
    shades = np.where(tones < Tone.LAND, tones, Tone.LAND + (tones - Tone.LAND) % terrain.SHADES)
    pixels: list[list[str]] = np.array([*colours.sea_colours(palette), *soil.shades], object)[shades].tolist()

    def stand(left: int, top: int, sprite: terrain.Sprite, inks: dict[str, str]) -> None:
        for y, row in enumerate(sprite, top - 2 * area.y):
            for x, pixel in enumerate(row, left - area.x):
                if pixel in inks and 0 <= y < len(pixels) and 0 <= x < area.width:
                    pixels[y][x] = inks[pixel]

    taken = [Region(x - 1, 2 * y, width + 2, 2 * height) for x, y, width, height in words]
    side = terrain.PROP_SIDES[layout.roomy]
    for (x, y), _, size in placed.figures:  # they show best on even ground
        stand(x, 2 * y, (" " * size.width,) * size.height, {" ": soil.shades[terrain.PLAIN]})
    if label.fort and (castle := _castle(layout, place, taken)):
        taken.append(castle[0])
        stand(*castle[0].offset, castle[1], terrain.INKS)
    props = terrain.PROPS[kind][layout.roomy] if (kind := layout.request.spec.terrains[place]) else ()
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
