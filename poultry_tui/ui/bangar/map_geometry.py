"""The shape of a map, in cells: each territory's cells, and where its label fits."""

from collections.abc import Sequence
from functools import cached_property

from textual.geometry import Region, Size

from poultry_tui.content.formats.cells import WATER
from poultry_tui.content.formats.geography import Cell

TALLEST_BLOCK = 6


class MapGeometry:
    def __init__(self, rows: Sequence[str]) -> None:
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

    @cached_property
    def blocks(self) -> dict[str, list[Region]]:
        return {id_: self._blocks(id_) for id_ in self.cells}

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
