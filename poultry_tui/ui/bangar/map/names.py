"""Shortening a territory's name so that it cannot be taken for another's."""

from collections.abc import Iterator
from functools import lru_cache

from poultry_tui.ui.paint.lines import width_of

SHORTEST = 4


@lru_cache(maxsize=4096)
def shortened(name: str, width: int, names: frozenset[str]) -> str:
    """The name in at most `width` columns, or nothing if all that fits could stand for another of `names`."""
    if width_of(name) <= width:
        return name
    for head, tail in _cuts(name, width) if width >= SHORTEST else ():
        if not any(other != name and other.startswith(head) and other.endswith(tail) for other in names):
            return f"{head}…{tail}"
    return ""


def _cuts(name: str, width: int) -> Iterator[tuple[str, str]]:
    """What may stand before and after the ellipsis: first the start alone, then the last word, then any ending."""
    last_word = len(name.rpartition(" ")[2])
    for length in (0, last_word, *range(1, width - 1)):
        tail = name[len(name) - length :]
        head = name[:width]
        while head and width_of(head + tail) >= width:
            head = head[:-1]
        if head.strip():
            yield head.rstrip(), tail
