"""The words for who may play a seat. They are here because scenario files name them too."""

from typing import NamedTuple

HUMAN = "human"
LEVELS = {
    "random": "Plays any legal move.",
    "easy": "Makes a beginner's mistakes.",
    "normal": "Knows the odds and plays sensibly.",
    "hard": "Looks ahead, and plays to win.",
    "expert": "The best that we could make.",
}


# JOINED: A general's way of playing: one of our levels, and how it is bent.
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
