"""What a username is shown as, and which names look alike."""

import secrets
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

import disarm

from poultry_tui.match.seats import MOST_NAME

GUEST_MARK = "~"
FALLBACK_NAME = "chick"
_BLANKS = dict.fromkeys([0x17B4, 0x17B5, *range(0x180B, 0x1810), 0xFFFC, 0x1D159])
"""Drawn as nothing, though disarm keeps them."""


def tidy_name(username: str) -> str:
    """Without anything unseen, or a beginning that looks like a guest's mark."""
    seen = disarm.strip_zalgo(disarm.strip_format(unicodedata.normalize("NFKC", username).translate(_BLANKS)))
    name = "".join(filter(str.isprintable, seen))
    while name and (looks_of(name[0]) & {GUEST_MARK, ""} or unicodedata.category(name[0]).startswith("M")):
        name = name[1:]
    name = " ".join(name[:MOST_NAME].split())
    return name if any(char.isalnum() or unicodedata.category(char) == "So" for char in name) else FALLBACK_NAME


@lru_cache(maxsize=1 << 16)
def looks_of(name: str) -> frozenset[str]:
    """Names look alike if they share one of these skeletons (Unicode's UTS 39).

    It takes two, since `Ian` is both `ian` and `lan`, which are not each other. They are never stored, as they
    change with Unicode's tables.
    """
    name = name.translate(_BLANKS)
    return frozenset(disarm.skeleton_key(form, digit_policy="tr39") for form in (name, name.casefold()))


def numbered(name: str) -> Iterator[str]:
    """The name, and then ever longer numbers after it."""
    yield name[:MOST_NAME]
    for digits in range(1, MOST_NAME):
        for number in range(2, 10) if digits == 1 else [secrets.randbelow(10**digits) for _ in range(3)]:
            yield name[: MOST_NAME - digits] + str(number)
