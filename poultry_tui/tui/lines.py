"""Lines of coloured text in any script: measuring, clipping and wrapping them in a terminal's cells.

They are never markup, so a name can hold any characters.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from rich.cells import cell_len

from poultry_tui.tui.terminal.display import UNSURE

ROOM = "\xa0"
"""Reserves a cell after a combining mark that has no width in Rich but one in many terminals. No name contains it."""
_SKIN_TONES = range(0x1F3FB, 0x1F400)
_MOST_CODE_POINTS = 5
"""In one cell. A terminal may give each a column, and no script needs more."""


def _room_for(mark: str) -> int:
    return 2 if ord(mark) in _SKIN_TONES else int(unicodedata.category(mark) == "Mc")


@lru_cache(maxsize=2048)
def cells_of(text: str) -> tuple[str, ...]:
    """One string a column. A combining mark joins its letter. A wide letter is followed by "", and then by any ROOM."""
    cells: list[str] = []
    letter = 0
    for char in text:
        if width := 1 if char.isascii() else cell_len(char):
            letter = len(cells)
            cells += [char, ""][:width]
        # Drop the zero-width joiner and the emoji selector: terminals disagree on the width of what they make.
        elif cells and char not in "\u200d\ufe0f" and len(cells[letter]) < _MOST_CODE_POINTS:
            cells[letter] += char
            cells += ROOM * _room_for(char)
    return tuple(cells)


def columns(text: str) -> int:
    return len(text) if text.isascii() or not UNSURE.search(text) else len(cells_of(text))


def spaced(text: str) -> str:
    """For Textual's own widgets: the text as a canvas would hold it, so that Rich measures it as we do."""
    return text if text.isascii() else "".join(cells_of(text))


def chopped(text: str, width: int) -> Iterator[str]:
    """Pieces of as many whole letters as fit, each with its marks. A letter wider than that is a piece by itself."""
    piece: list[str] = []
    for letter in _letters(text):
        if piece and len(piece) + len(letter) > width:
            yield "".join(piece).replace(ROOM, "")
            piece = []
        piece += letter
    yield "".join(piece).replace(ROOM, "")


def _letters(text: str) -> list[tuple[str, ...]]:
    cells = cells_of(text)
    starts = [x for x, cell in enumerate(cells) if cell not in ("", ROOM)]
    return [cells[start:end] for start, end in pairwise([*starts, len(cells)])]


class Span(NamedTuple):
    text: str
    ink: str = "foreground"
    bold: bool = False
    paper: str | None = None


Line = Sequence[Span | str] | str


def spans(line: Line, ink: str = "foreground", bold: bool = False) -> list[Span]:
    parts = [line] if isinstance(line, str) else line
    return [Span(part, ink, bold) if isinstance(part, str) else part for part in parts]


def stressed(text: str) -> Span:
    return Span(text, "primary", True)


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


def wrapped_all(lines: Iterable[Line], width: int, indent: int = 0) -> list[list[Span]]:
    return [row for line in lines for row in wrapped(line, width, indent)]


def wrapped_prose(lines: Iterable[Line], width: int) -> list[list[Span]]:
    """Like `wrapped_all`, with a hanging indent for a bullet. A sentence that was broken for a wider page is mended."""
    mended: list[Line] = []
    for line in lines:
        before = mended[-1] if mended else ""
        if isinstance(before, str) and isinstance(line, str) and columns(before) > width and line[:1].islower():
            mended[-1] = f"{before} {line}"
        else:
            mended.append(line)
    return [row for line in mended for row in wrapped(line, width, 2 if line[:2] == "• " else 0)]
