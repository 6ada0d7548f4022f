"""A map laid out in pixels for one size of window, and the cache of layouts.

A layout knows nothing of owners or themes, so all the players and screens in a process share it.
"""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property, lru_cache, partial
from typing import Literal, NamedTuple

import numpy as np
from cachetools import LRUCache
from textual.geometry import Offset, Region, Size

from poultry_tui.content.formats import WATER
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.scenario import Data
from poultry_tui.games.bangar.view.map import shapes
from poultry_tui.games.bangar.view.map.routes import MAX_SHOWN, Routes
from poultry_tui.games.bangar.view.map.shapes import SEA, Grid, MapGeometry, Scale
from poultry_tui.match.jobs import RunJob
from poultry_tui.tui import terrain
from poultry_tui.tui.palette import Palette
from poultry_tui.tui.terminal.display import Display
from poultry_tui.tui.terrain import Mask, Numbers, grown, noise, speckle
from poultry_tui.tui.user import UserContext

THIN, THICK, TWIN = " │─╰││╭├─╯─┴╮┤┬┼", " ┃━┗┃┃┏┣━┛━┻┓┫┳╋", " ║═╚║║╔╠═╝═╩╗╣╦╬"
"""Line characters, indexed by the numbers that `shapes.strokes` gives."""
MAX_CACHED_PIXELS = 1_000_000
QUICK_CELLS, QUICK_ROOM = 450, 12_000
"""The largest map and window, in cells, that are laid out on the event loop."""

Pairs = tuple[tuple[str, str], ...]
Zoom = Literal["labels", "cells", "whole"]


class Tone(IntEnum):
    """What a pixel shows. From LAND on, each territory has one number for each of its shades."""

    DEEP, WAVE, SHELF, SHALLOWS, SURF, ROUTE, WAKE, SAND, POND, BORDER, FRONTIER, WALL, MORTAR, LAND = range(14)


class MapSpec(NamedTuple):
    """All of a scenario that decides the map's shape. Territories are numbered in the order of `ids`."""

    rows: tuple[str, ...]
    ids: tuple[str, ...]
    terrains: tuple[str, ...]
    links: Pairs
    walls: Pairs
    regions: tuple[int, ...]
    """For each territory, the number of its first region from 1, or 0."""

    @classmethod
    def of(
        cls,
        rows: Sequence[str],
        territories: Mapping[str, Data],
        links: Sequence[Sequence[str]] = (),
        walls: Sequence[Sequence[str]] = (),
        regions: Sequence[Sequence[str]] = (),
    ) -> "MapSpec":
        """Leaves out any territory, link or wall that is not on the map, as may happen in the editor."""
        width = max([1, *map(len, rows)])
        even = tuple(row.replace(" ", WATER).ljust(width, WATER) for row in rows or [""])
        drawn = dict.fromkeys("".join(even).replace(WATER, ""))
        entries = {id_: territories.get(id_, {}) for id_ in (*territories, *drawn) if id_ in drawn}

        def known(pairs: Sequence[Sequence[str]]) -> Pairs:
            return tuple((one, other) for one, other in pairs if one in drawn and other in drawn and one != other)

        terrains = tuple(e["terrain"] if e.get("terrain") in terrain.PROPS else "" for e in entries.values())
        first = {id_: number for number, ids in reversed([*enumerate(regions, 1)]) for id_ in ids}
        numbers = tuple(first.get(id_, 0) for id_ in entries)
        return cls(even, tuple(entries), terrains, known(links), known(walls), numbers)


class Request(NamedTuple):
    spec: MapSpec
    room: Size
    zoom: Zoom
    """What must fit, even if the map then scrolls: every label, a cursor in every cell, or just the whole map."""
    straight: bool = False
    """Whether borders keep to the grid, to be drawn with line characters."""
    label_widths: tuple[int, ...] = ()


def wants_lines(display: Display, palette: Palette) -> bool:
    return palette.ansi or not display.pictures


@dataclass(eq=False)
class MapLayout:
    request: Request
    scale: Scale
    grid: Grid
    tones: Numbers
    places: Numbers
    """For each pixel, the territory that it is inside. Borders and sand count as SEA."""
    squares: Numbers
    """For each column and row, its territory if borders keep to the grid."""
    strokes: Numbers | None
    bounds: list[Region]
    """For each territory, the columns and rows that hold it and its border."""
    plots: list[list[Region]]
    """For each territory, rectangles that its label may fill."""
    spots: list[list[tuple[int, int]]]
    """For each territory, pixels at which scenery may stand."""
    routes: Routes
    _rings: dict[int, list[tuple[int, int]]] = field(default_factory=dict)

    @property
    def size(self) -> Size:
        return self.grid.size

    @property
    def scrolls(self) -> bool:
        return self.size != self.request.room

    @cached_property
    def has_tall_territories(self) -> bool:
        """Whether there is room for arrows and scenery beside the labels."""
        wide = ([plot.height for plot in plots if plot.width >= 2 * plot.height + 3] for plots in self.plots)
        rows = sorted(max(heights, default=0) for heights in wide)
        return bool(rows) and rows[len(rows) // 2] > 3

    def middle(self, place: int) -> Offset:
        x, y = max(self.plots[place], key=lambda plot: plot.area).center
        return Offset(int(x), int(y))

    def at(self, point: Offset) -> int | None:
        found = self.places[2 * point.y : 2 * point.y + 2, point.x].max() if self.size.contains_point(point) else SEA
        return None if found == SEA else int(found)

    def ring(self, place: int) -> list[tuple[int, int]]:
        """The pixels of border and sand around a territory. A wall or a pond is no part of it."""
        if place not in self._rings:
            x, y, width, height = self.bounds[place]
            tones, places = (pixels[2 * y : 2 * (y + height), x : x + width] for pixels in (self.tones, self.places))
            around = grown(places == place, corners=True) & (tones < Tone.WALL) & (tones != Tone.POND)
            self._rings[place] = [(x + dx, 2 * y + dy) for dy, dx in np.argwhere(around).tolist()]
        return self._rings[place]

    def outline(self, place: int) -> list[tuple[int, int, int]]:
        """Like `ring`, in line characters: each cell, and the directions in which the line leaves it."""
        x, y, width, height = self.bounds[place]
        ways = shapes.strokes(np.where(self.squares[y : y + height, x : x + width] == place, place, SEA))
        ways[np.isin(self.tones[2 * y : 2 * (y + height) : 2, x : x + width], (Tone.WALL, Tone.MORTAR, Tone.POND))] = 0
        return [(x + dx, y + dy, int(ways[dy, dx])) for dy, dx in np.argwhere(ways).tolist()]


geometry_of = lru_cache(maxsize=8)(MapGeometry)


def lay_out(request: Request) -> MapLayout:
    spec, geometry = request.spec, geometry_of(request.spec.rows)
    number = {id_: place for place, id_ in enumerate(spec.ids)}
    cells = np.array([[number.get(id_, SEA) for id_ in row] for row in spec.rows], np.int16)
    scale = _scale(request, geometry)
    lines, side = shapes.grid_of(geometry.size, scale, request.room), min(scale.width, 2 * scale.height)
    cores = [_core(geometry.blocks[id_], lines) for id_ in spec.ids]
    square = shapes.squares(cells, lines)
    kept = [Region(core.x - 1, 2 * core.y - 1, core.width + 1, 2 * core.height + 1) for core in cores]
    routes = Routes(cells, lines, [(number[one], number[other]) for one, other in spec.links])
    sailed = np.zeros(square.shape, bool)
    for route in routes.shown.values():
        sailed[route[:, 1], route[:, 0]] = True
    grain = _bend_size(request, square, side)
    inside, borders = shapes.parted(square if request.straight else shapes.wandering(square, grain, kept, sailed))
    for place, core in enumerate(cores):
        if side < 2:  # a territory smaller than its own border must still be seen
            inside[2 * core.y : 2 * core.y + 2, core.x] = place
    ponds = shapes.ponds(square, 0 if request.straight else side, cores)
    if not request.straight:
        inside[ponds], borders[ponds] = SEA, False
    walls = shapes.walled(inside, borders, [(number[one], number[other]) for one, other in spec.walls])
    tones = _sea((inside != SEA) | borders, side, sandy=side >= 3 or grain >= 4)
    tones[borders] = Tone.BORDER
    tones[shapes.frontiers(np.array([*spec.regions, SEA], np.int16)[inside], borders)] = Tone.FRONTIER
    tones = np.where(inside == SEA, tones, Tone.LAND + terrain.SHADES * inside + _shades(spec, inside, scale))
    _build_walls(tones, walls, thick=side >= 5 and not request.straight)
    tones[ponds] = Tone.POND
    for route in routes.shown.values():
        x, y = route[tones[route[:, 1], route[:, 0]] < Tone.SAND].T
        tones[y, x] = np.where(np.arange(len(x)) % 4 < 2, Tone.ROUTE, Tone.WAKE)
    return MapLayout(
        request,
        scale,
        lines,
        tones.astype(np.int16),
        inside,
        square[::2],
        shapes.strokes(square[::2]) if request.straight else None,
        shapes.bounds_of(inside, len(cores)),
        shapes.plots_of(inside, cores),
        shapes.spots_of(np.where(tones >= Tone.LAND, inside, SEA), len(cores), terrain.PROP_SIDES[scale.roomy]),
        routes,
    )


def _bend_size(request: Request, square: Numbers, side: float) -> float:
    """The size of a border's bends. It goes by the territories' size, but in the editor by the cells'."""
    areas = np.bincount(square[square != SEA])
    if request.zoom == "cells" or not areas.size:
        return side
    return max(side, float(np.median(areas)) ** 0.5 * 0.55)


def _scale(request: Request, geometry: MapGeometry) -> Scale:
    spec, fit = request.spec, shapes.scale_to_fit(geometry.size, request.room)
    if request.zoom == "labels":
        widths = dict(zip(spec.ids, request.label_widths, strict=True))
        return shapes.scale_for_labels(geometry, request.room, widths)
    return fit if request.zoom == "whole" else Scale(max(fit.width, 3), max(fit.height, 2))


def _core(blocks: list[Region], lines: Grid) -> Region:
    """The columns and rows that a territory keeps for its label, however its borders wander."""
    insides = [
        Region.from_corners(lines.xs[b.x] + 1, lines.ys[b.y] // 2 + 1, lines.xs[b.right], lines.ys[b.bottom] // 2)
        for b in blocks
    ]
    best = max(insides, key=lambda r: (min(r.height, 2), min(r.width, 14), min(r.height, 4), r.area))
    width = max(1, min(best.width, max(9 if best.height < 4 else 14, best.width * 4 // 5)))
    height = max(1, min(best.height, max(4, min(6, best.height - 1), best.height * 4 // 5)))
    core = Region(best.x + (best.width - width) // 2, best.y + (best.height - height) // 2, width, height)
    return core.translate_inside(lines.size.region)


def _sea(land: Mask, side: float, sandy: bool) -> Numbers:
    tones = np.full(land.shape, Tone.DEEP, np.int16)
    crests = speckle(land.shape, 11) > 0.992
    for step in ((0, 0), (0, 1), (1, 2), (1, -1)):
        tones[np.roll(crests, step, (0, 1))] = Tone.WAVE
    reached = land
    if sandy:
        sand = shapes.beaches(land, side)
        tones[sand], reached = Tone.SAND, land | sand
    ragged, depth = noise(land.shape, 4, 12) > 0, 1 + int(side >= 8) + int(side >= 14)
    for tone in (Tone.SURF, *[Tone.SHALLOWS] * (depth - 1), *[Tone.SHELF] * depth):
        further = grown(reached) | (grown(reached, corners=True) & ragged)
        tones[further & ~reached], reached = tone, further
    return tones


def _shades(spec: MapSpec, inside: Numbers, scale: Scale) -> Numbers:
    shades = np.zeros(inside.shape, np.int16)
    for kind in set(spec.terrains):
        here = np.array([*(own == kind for own in spec.terrains), False])[inside]
        shades[here] = terrain.grain(kind, inside.shape)[here]
    if scale.roomy:
        shades[grown(inside == SEA)] = terrain.RIM
    return shades


def _build_walls(tones: Numbers, walls: Mask, thick: bool) -> None:
    y, x = np.indices(tones.shape)
    if thick:
        walls = walls | (grown(walls) & (tones >= Tone.LAND) & ((x + y) % 2 == 0))
    tones[walls] = np.where((x + 2 * y) % 5 == 0, Tone.MORTAR, Tone.WALL)[walls]


_layouts: LRUCache[Request, MapLayout] = LRUCache(
    MAX_CACHED_PIXELS, getsizeof=lambda layout: min(MAX_CACHED_PIXELS, layout.tones.size)
)
_pending: dict[Request, tuple[asyncio.Task[None], set[UserContext]]] = {}


def layout_now(request: Request) -> MapLayout:
    return _layouts.setdefault(request, _layouts.get(request) or lay_out(request))


def is_quick(request: Request) -> bool:
    """Whether the layout is at hand, or so small that making it costs less than drawing a frame without it."""
    spec = request.spec
    small = len(spec.rows) * len(spec.rows[0]) <= QUICK_CELLS and len(spec.links) <= MAX_SHOWN
    return request in _layouts or (small and request.room.area <= QUICK_ROOM)


def layout_or_later(request: Request, user: UserContext) -> MapLayout | None:
    """The layout, or None while a slow one is made off the event loop. Each user who asked is then repainted."""
    if is_quick(request):
        return layout_now(request)
    if request not in _pending:
        _pending[request] = asyncio.create_task(_lay_out_in_job(request, user.run_job)), set()
    task, waiting = _pending[request]
    if user not in waiting:
        waiting.add(user)
        task.add_done_callback(lambda _: user.repaint())
    return None


async def _lay_out_in_job(request: Request, run_job: RunJob) -> None:
    try:
        _layouts[request] = await run_job(partial(lay_out, request), True)
    except PoultryError:  # a server that refuses the job must still show the map
        layout_now(request)
    finally:
        del _pending[request]
