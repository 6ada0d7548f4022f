"""Lines of coloured text. They are never markup, so a name can hold any characters."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from poultry_tui.ui.paint.cells import chopped, columns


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
    return columns(line if isinstance(line, str) else "".join([p if isinstance(p, str) else p.text for p in line]))


def clipped(text: str, width: int) -> str:
    if columns(text) <= width:
        return text
    start = next(chopped(text[: width * 4], width - 1))
    return start.rstrip() + "…" if columns(start) < width else "…" * (width > 0)


def padded(text: str, width: int) -> str:
    return (text := clipped(text, width)) + " " * (width - columns(text))


def wrapped(line: Line, width: int, indent: int = 0) -> list[list[Span]]:
    if width_of(line) <= width:
        return [spans(line)]
    rows: list[list[Span]] = [[]]
    used, widest = 0, max(2, width - indent)
    for span in spans(line):
        for word in re.findall(r"\S+ *| +", span.text):
            for piece in [word] if columns(word) <= widest else chopped(word, widest):
                if used + columns(piece.rstrip()) > width:
                    rows.append([Span(" " * indent)])
                    used = indent
                rows[-1].append(span._replace(text=piece))
                used += columns(piece)
    for row in rows:
        row[-1:] = [span._replace(text=span.text.rstrip()) for span in row[-1:]]
    return rows
