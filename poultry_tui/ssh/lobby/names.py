"""What a username is shown as, and which names look alike."""

import re
import secrets
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby

from confusable_homoglyphs.confusables import confusables_data

from poultry_tui.match.seats import MOST_NAME

GUEST_MARK = "~"
FALLBACK_NAME = "chick"
_BLANKS = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0\ufffc\U0001d159\U000e0100-\U000e01ef]"
)
"""Python calls these printable, though they are drawn as nothing."""
MAX_MARKS = 3
"""On one letter. A taller stack of accents spills into other rows."""


def tidy_name(username: str) -> str:
    """Without anything unseen, or a beginning that looks like a guest's mark."""
    runs = groupby(_visible(username), lambda char: unicodedata.category(char).startswith("M"))
    name = "".join("".join(run)[: MAX_MARKS if are_marks else None] for are_marks, run in runs)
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
    name = " ".join(_visible(name).split())
    return frozenset(_skeleton(_skeleton(form).casefold()) for form in (name, name.casefold()))


def _visible(text: str) -> str:
    kept = "".join(filter(str.isprintable, _BLANKS.sub("", unicodedata.normalize("NFKC", text))))
    return unicodedata.normalize("NFC", kept)


def _skeleton(text: str) -> str:
    return unicodedata.normalize("NFD", unicodedata.normalize("NFD", text).translate(_prototypes()))


@cache
def _prototypes() -> dict[int, str]:
    """For each character, the one that Unicode says it can be taken for.

    The library lists each pair both ways, so the prototype is the side with several partners, or else the plainer.
    It also wraps right-to-left letters in direction marks.
    """
    partners = {
        text.strip("\u200e"): [other["c"].strip("\u200e") for other in others]
        for text, others in confusables_data.items()
    }

    def rank(text: str) -> tuple[int, int, str]:
        return -len(partners[text]), -len(text), text

    return {ord(text): min([text, *others], key=rank) for text, others in partners.items() if len(text) == 1}


def numbered(name: str) -> Iterator[str]:
    """The name, and then ever longer numbers after it."""
    yield name[:MOST_NAME]
    for digits in range(1, MOST_NAME):
        for number in range(2, 10) if digits == 1 else [secrets.randbelow(10**digits) for _ in range(3)]:
            yield name[: MOST_NAME - digits] + str(number)
