"""Small helpers for sentences, and for text that came from outside."""

import difflib
import unicodedata
from collections.abc import Iterable

# These reorder the text around them, so a name could rewrite the rest of its line.
_DIRECTION_MARKS = frozenset("\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def printable(text: str) -> str:
    """The text, as long as it was, with nothing in it that a terminal would obey."""
    if text.isprintable():
        return text
    return "".join(" " if char.isspace() else "\ufffd" if _is_control(char) else char for char in text)


def _is_control(char: str) -> bool:
    return unicodedata.category(char) in ("Cc", "Cs") or char in _DIRECTION_MARKS


def quoted(text: str) -> str:
    """Somebody's text, short and safe enough to put in a message."""
    return f"`{printable(text if len(text) <= 40 else text[:39] + '…')}`"


def sentence(words: str) -> str:
    return f"{words[:1].upper()}{words[1:]}."


def count(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def listed(items: Iterable[str], last: str = "and") -> str:
    *others, final = list(items) or ["nothing"]
    return f"{', '.join(others)} {last} {final}" if others else final


def span(numbers: range) -> str:
    return f"{numbers[0]} to {numbers[-1]}" if len(numbers) > 1 else str(numbers[0])


def percent(chance: float) -> str:
    """A chance to the nearest point, which is 0% or 100% only when that is certain."""
    if 1e-12 < chance < 0.005:
        return "<1%"
    if 0.995 <= chance < 1 - 1e-12:
        return ">99%"
    return f"{chance:.0%}"


def suggestion(word: str, known: Iterable[str]) -> str:
    """What to write instead of `word`: its nearest match, or else the choices."""
    choices = list(known)
    folded = {choice.casefold(): choice for choice in choices}
    if near := difflib.get_close_matches(word[:40].casefold(), folded, n=1):
        return f"did you mean {quoted(folded[near[0]])}?"
    if not choices:
        return "remove it"
    shown = [quoted(choice) for choice in choices[:12]]
    return f"write {listed([*shown, 'another'] if len(choices) > 12 else shown, 'or')}"
