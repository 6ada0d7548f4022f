"""A general's way of playing: one of our levels, and how it is bent."""

from typing import NamedTuple

MAX_LEANING = 5


class Leanings(NamedTuple):
    """At 0 each leaves the level's choices alone. Only the first two may be negative."""

    daring: int = 0
    grit: int = 0
    cruelty: int = 0
    grudge: int = 0
    thrift: int = 0


class Style(NamedTuple):
    level: str
    leanings: Leanings = Leanings()
