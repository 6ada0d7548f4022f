"""A player's marches in brief, and the ranks that they have opened. The menu reads it, so it loads no rules."""

from typing import Any, NamedTuple

from poultry_tui.core.words import count
from poultry_tui.match.saves import Saves

KIND = "march"
"""The first key of a war's origin, which holds its march's id."""
MEMO, FORMAT = "march ", 1
"""Each march has a memo of its own, so that linking two accounts loses none."""
BUNDLED_NAME = "The Long March"


class Summary(NamedTuple):
    name: str
    rank: int
    wins: int
    is_over: bool
    opens: int
    """The rank that it has opened, or 1."""
    counts: bool
    """Whether it is neither practice nor assisted."""
    march: Any
    """The whole `March` as JSON data, or None once it is over and another has begun."""


def summaries(store: Saves) -> dict[str, Summary]:
    """By id, the oldest first. A memo that cannot be read is left alone."""
    found = {}
    for id_, memo in sorted(store.recall_all(MEMO).items()):
        match memo:
            case {
                "format": 1,
                "name": str(),
                "rank": int(),
                "wins": int(),
                "is_over": bool(),
                "opens": int(),
                "counts": bool(),
            }:
                found[id_] = Summary(*map(memo.get, Summary._fields))
    return found


def remember(store: Saves, id_: str, summary: Summary) -> None:
    store.remember(MEMO + id_, {"format": FORMAT, **summary._asdict()})


class Standing(NamedTuple):
    rank: int
    """The highest that is open."""
    best: int
    """The most wars won on a march that counts."""

    def __str__(self) -> str:
        return f"rank {self.rank}, best {count(self.best, 'war')}"


def standing(store: Saves, name: str = BUNDLED_NAME) -> Standing:
    own = [each for each in summaries(store).values() if each.name == name]
    return Standing(max([1, *(each.opens for each in own)]), max([0, *(each.wins for each in own if each.counts)]))


def menu_note(store: Saves) -> tuple[str, bool]:
    marches = list(summaries(store).values())
    if under_way := [each for each in marches if not each.is_over]:
        return f"under way: war {under_way[-1].wins + 1}", True
    return str(standing(store)) if marches else "seven wars, one flock", False
