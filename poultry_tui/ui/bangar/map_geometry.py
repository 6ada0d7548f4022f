"""The shape of a map, in cells: where names fit, where crossings run."""

from collections.abc import Iterable, Sequence

from textual.geometry import Region, Size

from poultry_tui.content.formats.geography import Cell, around
from poultry_tui.games.bangar.land import WATER

TALLEST_BLOCK = 6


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
