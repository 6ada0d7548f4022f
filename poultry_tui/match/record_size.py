"""Refusing a record whose seats or scenario are past every game's limits, before it is parsed.

Parsed, a few megabytes of tiny lists take hundreds of megabytes. Moves, notes and unknown keys are not limited here.
"""

import re

from poultry_tui.content.files import MOST_BYTES
from poultry_tui.content.formats.base import all_formats
from poultry_tui.content.tree import MOST_EXPANDED
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.words import quoted

LONGEST_LIST = 20_000
"""The longest list that any scenario may have: Bangar's links."""
_TOKEN = re.compile(r'"((?:[^"\\]++|\\.)*+)"?(\s*+:)?|[][{},]')
_DEEPEST = 2_000


def check_size(text: str) -> None:
    """Raises PoultryError. Whether the text is JSON at all is left to the parser."""
    if len(text) <= MOST_BYTES:
        return
    most_seats = max(format_.most_players for format_ in all_formats().values())
    names: list[str] = []  # the key of each list or object that is open
    entries: list[int] = []
    key, values = "", 0
    for token in _TOKEN.finditer(text):
        mark = text[token.start()]
        if token[2]:
            key = token[1].strip().lower()
        elif mark in "[{":
            names.append(key)
            entries.append(1)
        elif not names or len(names) > _DEEPEST:
            return
        elif mark in "]}":
            key = names.pop()
            entries.pop()
        elif mark == ",":
            entries[-1] += 1
        part = names[1] if len(names) > 1 else ""
        if part == "seats" and entries[1] > most_seats:
            raise PoultryError(f"`seats` is past the limit of {most_seats} seats")
        if part == "scenario" and mark in ",[{":
            values += 1
            if entries[-1] > LONGEST_LIST:
                raise PoultryError(f"{quoted(names[-1])} is past the limit of {LONGEST_LIST:,} entries")
            if values > MOST_EXPANDED:
                raise PoultryError(f"`scenario` is past the limit of {MOST_EXPANDED:,} values")
