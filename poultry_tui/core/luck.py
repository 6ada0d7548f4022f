"""Seeded chance that needs no saved state."""

import secrets
from collections.abc import Iterable, Sequence
from hashlib import blake2b
from typing import TypeVar

T = TypeVar("T")

_LOW_WATER = 1 << 128  # refilled above this, the pool's bias stays far below anything measurable
_number = int.from_bytes


def fresh_seed() -> int:
    return secrets.randbits(63)


def short_seed() -> int:
    """One that a person can note down, where nothing is secret."""
    return secrets.randbelow(1_000_000)


def pick(key: str, options: Sequence[T]) -> T:
    """The first `choice` of `Luck(key)`, in two thirds of the time."""
    size = len(options)
    return options[_number(blake2b(key.encode()).digest()) % size if size > 1 else 0]


def roll(key: str, dice: Iterable[Sequence[T]]) -> list[T]:
    """A face of each die, as `Luck(key)` would choose them in turn, in half the time."""
    digest, pool, faces = key.encode(), 0, []
    for die in dice:
        if pool < _LOW_WATER:
            pool = _number(digest := blake2b(digest).digest())
        pool, drawn = divmod(pool, len(die))
        faces.append(die[drawn])
    return faces


class Luck:
    """Random numbers that follow from a key such as `"7/dice/12"`: a seed, a purpose and a count.

    Each throw and each decision has a key of its own, so a game repeats across an undo or a resume,
    and a bot's numbers tell it nothing about the dice.
    """

    __slots__ = ("_digest", "_pool")

    def __init__(self, key: str) -> None:
        # Nothing is hashed until a number is needed, which for many decisions is never.
        self._digest = key.encode()
        self._pool = 0

    def below(self, limit: int) -> int:
        self._pool, drawn = divmod(self._pool if self._pool >= _LOW_WATER else self._refill(), limit)
        return drawn

    def choice(self, options: Sequence[T]) -> T:
        return options[self.below(len(options)) if len(options) > 1 else 0]

    def fraction(self) -> float:
        return self.below(1 << 32) / (1 << 32)

    def shuffled(self, items: Sequence[T]) -> list[T]:
        left = list(items)
        return [left.pop(self.below(len(left))) for _ in items]

    def _refill(self) -> int:
        self._digest = blake2b(self._digest).digest()
        return _number(self._digest)
