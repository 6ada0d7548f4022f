"""Lines of coloured text. They are never markup, so a name can hold any characters."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len, chop_cells, set_cell_size


class Span(NamedTuple):
    text: str
    ink: str = "foreground"
    bold: bool = False
    paper: str | None = None


Line = Sequence[Span | str] | str


def spans(line: Line, ink: str = "foreground", bold: bool = False) -> list[Span]:
    parts = [line] if isinstance(line, str) else line
    return [Span(part, ink, bold) if isinstance(part, str) else part for part in parts]


def width_of(line: Line) -> int:
    return cell_len(line if isinstance(line, str) else "".join([p if isinstance(p, str) else p.text for p in line]))


def clipped(text: str, width: int) -> str:
    if cell_len(text) <= width:
        return text
    return set_cell_size(text[: width * 4], width - 1).rstrip() + "…" if width > 0 else ""


def padded(text: str, width: int) -> str:
    return set_cell_size(clipped(text, width), max(0, width))


def wrapped(line: Line, width: int, indent: int = 0) -> list[list[Span]]:
    if width_of(line) <= width:
        return [spans(line)]
    rows: list[list[Span]] = [[]]
    used = 0
    for span in spans(line):
        for word in re.findall(r"\S+ *| +", span.text):
            for piece in chop_cells(word, max(2, width - indent)):
                if used + cell_len(piece.rstrip()) > width:
                    rows.append([Span(" " * indent)])
                    used = indent
                rows[-1].append(span._replace(text=piece))
                used += cell_len(piece)
    for row in rows:
        row[-1:] = [span._replace(text=span.text.rstrip()) for span in row[-1:]]
    return rows
