"""The shape of a map, in cells: where names fit, where crossings run, and what lies in each direction."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from textual.geometry import Region, Size

from poultry_tui.content.formats.geography import Cell, around
from poultry_tui.games.bangar.land import WATER

TALLEST_BLOCK = 6
LARGEST_CELL = Size(22, 8)


class MapGeometry:
    def __init__(self, rows: Sequence[str], links: Iterable[Sequence[str]] = ()) -> None:
        self.rows, self.size = rows, Size(len(rows[0]), len(rows))
        self.cells: dict[str, list[Cell]] = {}
        for row, line in enumerate(rows):
            for column, id_ in enumerate(line):
                if id_ != WATER:
                    self.cells.setdefault(id_, []).append((row, column))
        self.centres = {
            id_: (sum(x + 0.5 for _, x in cells) / len(cells), sum(y + 0.5 for y, _ in cells) / len(cells))
            for id_, cells in self.cells.items()
        }
        self.blocks = {id_: self._blocks(id_) for id_ in self.cells}
        self.links: dict[str, list[str]] = {id_: [] for id_ in self.cells}
        for one, other in links:
            if one in self.cells and other in self.cells and other not in self.links[one]:
                self.links[one].append(other)
                self.links[other].append(one)
        self.crossings = [route for id_, others in self.links.items() for route in self._crossings(id_, others)]

    def at(self, row: int, column: int) -> str:
        return self.rows[row][column] if 0 <= row < self.size.height and 0 <= column < self.size.width else WATER

    def link_mark(self, id_: str) -> str:
        return "↔" + "".join(self.links[id_]) if self.links[id_] else ""

    def _blocks(self, id_: str) -> list[Region]:
        """For each height, the widest rectangle inside the territory, nearest its middle."""
        run: dict[Cell, int] = {}
        for row, column in reversed(self.cells[id_]):
            run[row, column] = 1 + run.get((row, column + 1), 0)
        (middle_x, middle_y), widths, blocks = self.centres[id_], run, []
        for height in range(1, TALLEST_BLOCK + 1):
            widths = {
                (y, x): min(w, run[below]) for (y, x), w in widths.items() if (below := (y + height - 1, x)) in run
            }
            if not widths:
                break
            _, _, y, x = min(
                (-w, abs(x + w / 2 - middle_x) + abs(y + height / 2 - middle_y), y, x) for (y, x), w in widths.items()
            )
            blocks.append(Region(x, y, widths[y, x], height))
        return blocks

    def _crossings(self, id_: str, others: list[str]) -> list[list[Cell]]:
        """The shortest way over water, from shore to shore, to each linked territory that has one."""
        wanted, routes = {other for other in others if other > id_}, []
        came_from: dict[Cell, Cell | None] = dict.fromkeys(
            sorted(self.cells[id_], key=lambda c: self._off_centre(id_, c))
        )
        queue = list(came_from) if wanted else []
        for cell in queue:
            for step in around(cell):
                if step in came_from or not self.size.contains(step[1], step[0]):
                    continue
                if self.at(*step) == WATER:
                    came_from[step] = cell
                    queue.append(step)
                elif self.at(*step) in wanted:
                    wanted.remove(self.at(*step))
                    route = [step, cell]
                    while back := came_from[route[-1]]:
                        route.append(back)
                    routes.append(route)
            if not wanted:
                break
        return routes

    def _off_centre(self, id_: str, cell: Cell) -> float:
        return abs(cell[1] + 0.5 - self.centres[id_][0]) + abs(cell[0] + 0.5 - self.centres[id_][1])

    def tints(self) -> dict[str, str]:
        """A colour for each territory, unlike its neighbours'."""
        tints: dict[str, str] = {}
        for id_ in sorted(self.cells):
            taken = {tints.get(self.at(*other)) for cell in self.cells[id_] for other in around(cell)}
            papers = (f"realm{piece}" for piece in (2, 3, 1, 5, 4, 7, 6))
            tints[id_] = next((paper for paper in papers if paper not in taken), "realm0")
        return tints

    def fitting(self, room: Size) -> Size:
        """The largest well-shaped cell with which the whole map fits; 0 either way if there is none."""
        width = min(LARGEST_CELL.width, (room.width - 1) // self.size.width)
        height = min(LARGEST_CELL.height, (room.height - 1) // self.size.height)
        return Size(min(width, height * 4), min(height, max(1, (width * 2 + 1) // 3)))

    def scale(self, room: Size, label_widths: Mapping[str, int]) -> Size:
        """The cell that fills the room, or if labels would not fit in that, the one that needs least scrolling."""
        fit = self.fitting(room)

        def width_needed(height: int) -> int:
            return max(
                min((-(-(label_widths[id_] + 1) // b.width) for b in blocks if b.height * height >= 3), default=99)
                for id_, blocks in self.blocks.items()
            )

        def overflow(cell: Size) -> int:
            return max(room.width, cell.width * self.size.width) * max(room.height, cell.height * self.size.height)

        heights = range(max(1, fit.height), max(3, fit.height) + 1)
        return min((Size(max(fit.width, width_needed(h), h + 1), h) for h in heights), key=overflow)

    def toward(self, start: str, dx: int, dy: int, among: Collection[str]) -> str | None:
        """The territory that an arrow leads to: the first one straight ahead, or else the nearest that way."""
        block = self.blocks[start][0]
        row, column = block.y, block.x + (block.width - 1) // 2
        while self.size.contains(column, row):
            if self.at(row, column) != start and self.at(row, column) in among:
                return self.at(row, column)
            row, column = row + dy, column + dx
        return self.nearest(start, dx, dy, among)

    def nearest(self, start: str, dx: int, dy: int, among: Collection[str]) -> str | None:
        costs = {}
        for id_ in among:
            x, y = (there - here for there, here in zip(self.centres[id_], self.centres[start], strict=True))
            if (ahead := x * dx + y * dy) > 0:
                costs[id_] = ahead + 2 * abs(x * dy + y * dx)
        return min(costs, key=costs.__getitem__, default=None)
