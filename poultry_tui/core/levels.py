"""Who may play a seat: a person, a level or strength of bot, or a general's `Style`. Scenario files name them too."""

from typing import NamedTuple

HUMAN = "human"
LEVELS = {
    "random": "Plays any legal move.",
    "easy": "Makes a beginner's mistakes.",
    "normal": "Knows the odds and plays sensibly.",
    "hard": "Looks ahead, and plays to win.",
    "expert": "The best that we could make.",
}
STRENGTHS = tuple(map(str, range(1000, 2201, 100)))
"""Bots that are named by their rating."""
BOTS = (*LEVELS, *STRENGTHS)
MAX_LEANING = 5


class Leanings(NamedTuple):
    """How a general departs from the level's play; 0 is not at all. Only `daring` and `grit` may be negative."""

    daring: int = 0
    grit: int = 0
    cruelty: int = 0
    grudge: int = 0
    thrift: int = 0


class Style(NamedTuple):
    level: str
    """One of `BOTS`."""
    leanings: Leanings = Leanings()
