"""The drawing of a Bangar map, and the characters that it is drawn with."""

from typing import Any

from rich.cells import cell_len

from poultry_tui.content.problems import Place, Report, Trail
from poultry_tui.content.shapes import Shape, bare, refuse
from poultry_tui.content.tree import Node
from poultry_tui.core.scenario import Data
from poultry_tui.core.words import quoted

WATER = "."
MOST_COLUMNS, MOST_ROWS = 120, 60


def is_id(text: str) -> bool:
    return len(text) == 1 and text.isalnum() and cell_len(text) == 1


def cell_place(report: Report, row: int, column: int) -> Place:
    start = report.place(("map", row))
    return start._replace(column=start.column + column)


class Id(Shape):
    """A territory's id or a unit's symbol."""

    def read(self, node: Node, trail: Trail, report: Report, inherited: Any = None) -> str | None:
        if is_id(bare(node)):
            return bare(node)
        advice = "put a space after the colon" if ":" in bare(node) else "write one letter or digit, one column wide"
        report.error(trail, f"{node} cannot be an id; {advice}", node.place)
        return None

    def schema(self) -> Data:
        letter = {"type": "string", "minLength": 1, "maxLength": 1}
        return {"anyOf": [letter, {"type": "integer", "minimum": 0, "maximum": 9}]}


class Drawing(Shape):
    """Rows of cells, as a block of text or as a list."""

    def read(self, node: Node, trail: Trail, report: Report, inherited: Any = None) -> str | None:
        if node.style in ("folded", ">"):
            message = "without a bar YAML joins these rows into one; write `map: |`, with the rows below it"
            report.error(trail, message, report.key(trail))
            return None
        rows = _rows(node)
        drawn = [index for index, (row, _) in enumerate(rows) if row.strip()]
        if not drawn:
            refuse(node, trail, report, "`map: |`, and below it rows of letters such as `AABB`")
            return None
        rows = rows[drawn[0] : drawn[-1] + 1]
        report.values.update({(*trail, index): place for index, (_, place) in enumerate(rows)})
        for index, (row, _) in enumerate(rows):
            if index >= MOST_ROWS or len(row) > MOST_COLUMNS:
                message = f"the map is past the limit of {MOST_COLUMNS} × {MOST_ROWS} cells; draw it smaller"
                column = MOST_COLUMNS if index < MOST_ROWS else 0
                report.error(trail, message, cell_place(report, index, column))
                return None
        odd: dict[str, Place] = {}
        for index, (row, _) in enumerate(rows):
            for column, cell in enumerate(row):
                if cell not in (WATER, " ") and not is_id(cell):
                    odd.setdefault(cell, cell_place(report, index, column))
        for cell, place in odd.items():
            what = "a tab" if cell == "\t" else quoted(cell)
            report.error(trail, f"{what} cannot be a cell; write a one-column letter or digit, or `.` for water", place)
        return None if odd else "".join(f"{row}\n" for row, _ in rows)

    def schema(self) -> Data:
        return {"anyOf": [{"type": "string"}, {"type": "array", "items": {"type": ["string", "number"]}}]}


def _rows(node: Node) -> list[tuple[str, Place]]:
    if node.items is not None:
        cells = [(item, item.items or [item]) for item in node.items]
        return [
            _located("".join(c.typed if c.text is None else c.text for c in row), item.place) for item, row in cells
        ]
    lines = (node.text or "").replace("\r\n", "\n").split("\n")
    if node.style != "|":
        return [_located(line, node.place) for line in lines]
    return [_located(line, Place(node.place.source, node.place.line + n)) for n, line in enumerate(lines, 1)]


def _located(row: str, place: Place) -> tuple[str, Place]:
    """A row, and the place of its first cell on the line where it was written."""
    found = place.text.rfind(row) if place.column == 1 else place.text.find(row, place.column - 1)
    return row.rstrip(" "), place._replace(column=found + 1) if found >= 0 else place
