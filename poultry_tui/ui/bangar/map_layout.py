"""A map laid out at one scale, ready to draw. Neighbours share the line between them."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import groupby, pairwise

from rich.cells import cell_len
from textual.geometry import Offset, Region, Size

from poultry_tui.games.bangar.land import WATER
from poultry_tui.ui.bangar.map_geometry import MapGeometry
from poultry_tui.ui.paint.canvas import Canvas
from poultry_tui.ui.paint.lines import Span

UP, RIGHT, DOWN, LEFT = 1, 2, 4, 8
THIN, THICK, TWIN = " │─╰││╭├─╯─┴╮┤┬┼", " ┃━┗┃┃┏┣━┛━┻┓┫┳╋", " ║═╚║║╔╠═╝═╩╗╣╦╬"
"""Line characters, indexed by the directions in which the line leaves."""
Strokes = dict[tuple[int, int], int]


class MapLayout:
    def __init__(self, geometry: MapGeometry, cell: Size) -> None:
        self.geometry, self.cell = geometry, cell
        self.size = Size(geometry.size.width * cell.width + 1, geometry.size.height * cell.height + 1)
        self.fills: dict[str, list[Region]] = defaultdict(list)
        for row, line in enumerate(geometry.rows):
            for id_, run in groupby(enumerate(line), lambda cell: cell[1]):
                columns = [column for column, _ in run]
                self.fills[id_].append(self._scaled(Region(columns[0], row, len(columns), 1)).grow((0, 1, 1, 0)))
        self.fills.pop(WATER, None)
        self.bounds = {id_: Region.from_union(fills) for id_, fills in self.fills.items()}
        self.labels = {id_: self._label(blocks) for id_, blocks in geometry.blocks.items()}
        self.outlines: dict[str, Strokes] = {id_: defaultdict(int) for id_ in geometry.cells}
        self._coast: set[tuple[int, int]] = set()
        strokes: Strokes = defaultdict(int)
        for id_, outline in self.outlines.items():
            self._trace(id_, outline)
            for point, ways in outline.items():
                strokes[point] |= ways
        self._borders = self._runs(strokes)
        tags = {
            (label.x + n, label.y - 1)
            for id_, label in self.labels.items()
            for n in range(min(label.width, cell_len(id_ + geometry.link_mark(id_))))
        }
        self._untagged = {
            id_: [(*point, ways) for point, ways in outline.items() if point not in tags]
            for id_, outline in self.outlines.items()
        }

    def _scaled(self, cells: Region) -> Region:
        width, height = self.cell
        return Region(cells.x * width, cells.y * height, cells.width * width, cells.height * height)

    def _label(self, blocks: list[Region]) -> Region:
        insides = [self._scaled(block).shrink((1, 0, 0, 1)) for block in blocks]
        return max(insides, key=lambda r: (min(r.height, 2), min(r.width, 14), min(r.height, 4), r.area))

    def _trace(self, id_: str, outline: Strokes) -> None:
        for row, column in self.geometry.cells[id_]:
            x, y, width, height = self._scaled(Region(column, row, 1, 1))
            sides = (
                (row - 1, column, [(x + n, y) for n in range(width + 1)], RIGHT, LEFT),
                (row + 1, column, [(x + n, y + height) for n in range(width + 1)], RIGHT, LEFT),
                (row, column - 1, [(x, y + n) for n in range(height + 1)], DOWN, UP),
                (row, column + 1, [(x + width, y + n) for n in range(height + 1)], DOWN, UP),
            )
            for other_row, other_column, points, onward, back in sides:
                if (other := self.geometry.at(other_row, other_column)) != id_:
                    for one, following in pairwise(points):
                        outline[one] |= onward
                        outline[following] |= back
                    self._coast.update(points if other == WATER else ())

    def _runs(self, strokes: Strokes) -> dict[int, list[tuple[int, str, bool]]]:
        """For each row: the stretches of line in it, and whether each is coast."""
        rows: dict[int, list[tuple[int, str, bool]]] = defaultdict(list)
        for (x, y), ways in sorted(strokes.items()):
            runs, coast = rows[y], (x, y) in self._coast
            if runs and runs[-1][0] + len(runs[-1][1]) == x and runs[-1][2] == coast:
                runs[-1] = (runs[-1][0], runs[-1][1] + THIN[ways], coast)
            else:
                runs.append((x, THIN[ways], coast))
        return rows

    def visible(self, canvas: Canvas, origin: Offset) -> Iterator[str]:
        window = canvas.region.translate(-origin)
        return (id_ for id_, bounds in self.bounds.items() if bounds.overlaps(window))

    def draw_land(self, canvas: Canvas, origin: Offset, paper: Callable[[str], str]) -> None:
        canvas.fill(canvas.region, "water")
        for y in range(canvas.height):
            for x in range((origin.x + (y - origin.y) ** 2 * 5) % 17 - 17, canvas.width, 17):
                canvas.stamp(x, y, "~", "wave")
        self._draw_crossings(canvas, origin)
        for id_ in self.visible(canvas, origin):
            for fill in self.fills[id_]:
                canvas.fill(fill.translate(origin), paper(id_))
        for y in range(canvas.height):
            for x, line, coast in self._borders.get(y - origin.y, ()):
                canvas.stamp(x + origin.x, y, line, *(("coast", "water") if coast else ("hedge", "land")))

    def _draw_crossings(self, canvas: Canvas, origin: Offset) -> None:
        width, height = self.cell
        for route in self.geometry.crossings:
            points = [origin + Offset(x * width + width // 2, y * height + height // 2) for y, x in route]
            for one, other in pairwise(points):
                left, top = min(one.x, other.x), min(one.y, other.y)
                for y in range(top, max(one.y, other.y) + 1):
                    canvas.stamp(left, y, "┄" * (abs(one.x - other.x) + 1) if one.y == other.y else "┊", "coast")

    def draw_outline(self, canvas: Canvas, origin: Offset, id_: str, lines: str, ink: str) -> None:
        """Draw a territory's border, leaving alone the tags that stand on it."""
        canvas.dot(*origin, ((x, y, lines[ways]) for x, y, ways in self._untagged[id_]), ink)

    def draw_wall(self, canvas: Canvas, origin: Offset, one: str, other: str, stone: str) -> None:
        shared = self.outlines[one].keys() & self.outlines[other].keys()
        canvas.dot(*origin, ((x, y, stone) for x, y, _ in self._untagged[one] if (x, y) in shared), "dim")

    def at(self, point: Offset) -> str | None:
        found = (id_ for id_, fills in reversed(self.fills.items()) for fill in fills if fill.contains_point(point))
        return next(found, None)

    def draw_arrow(self, canvas: Canvas, origin: Offset, source: str, target: str, ink: str) -> None:
        """An arrowhead on the target's border, where the march crosses it."""
        here, there = self.outlines[source], self.outlines[target]
        straight = [point for point, ways in there.items() if ways in (UP | DOWN, LEFT | RIGHT)]
        shared = [point for point in straight if point in here]
        from_x, from_y = self.labels[source].center
        if not straight:
            return
        if shared:
            x, y = sorted(shared)[len(shared) // 2]
        else:
            x, y = min(straight, key=lambda point: abs(point[0] - from_x) + 2 * abs(point[1] - from_y))
        inside = self.geometry.at(y // self.cell.height, x // self.cell.width) == target
        head = ("▶" if inside else "◀") if there[x, y] == UP | DOWN else (" ▼ " if inside else " ▲ ")
        canvas.write(x + origin.x - len(head) // 2, y + origin.y, [Span(head, "background", True, ink)])


def draw_overview(
    canvas: Canvas, geometry: MapGeometry, paper: Callable[[str], str], label: Callable[[str], Span]
) -> None:
    """The whole map, however large, in blocks of colour with a mark in each territory."""
    zoom = min(canvas.width / geometry.size.width, 2 * canvas.height / geometry.size.height)
    zoom = zoom // 1 if zoom >= 2 else zoom  # even cells, where there is room to choose
    width, height = max(1, int(geometry.size.width * zoom)), max(1, int(geometry.size.height * zoom))
    left, top = (canvas.width - width) // 2, (canvas.height - (height + 1) // 2) // 2
    pixels = ["".join(geometry.at(int(y / zoom), int(x / zoom)) for x in range(width)) for y in range(height)]
    canvas.fill(canvas.region, "water")
    canvas.sprite(left, top, pixels, {id_: paper(id_) for id_ in geometry.cells})
    for id_ in sorted(geometry.cells, key=lambda id_: label(id_).bold):
        x, y = max(geometry.blocks[id_], key=lambda block: block.area).center
        mark = label(id_)
        canvas.write(
            left + int(x * zoom) - len(mark.text) // 2,
            top + int(y * zoom / 2),
            [mark._replace(paper=mark.paper or paper(id_))],
        )
