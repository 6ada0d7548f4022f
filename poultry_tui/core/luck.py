"""Seeded chance that needs no saved state."""

import secrets
from collections.abc import Sequence
from hashlib import blake2b
from typing import TypeVar

T = TypeVar("T")

_LOW_WATER = 1 << 128  # refilled above this, the pool's bias stays far below anything measurable


def fresh_seed() -> int:
    return secrets.randbits(63)


def short_seed() -> int:
    """One that a person can note down, where nothing is secret."""
    return secrets.randbelow(1_000_000)


class Luck:
    """Random numbers that follow from a key such as `"7/dice/12"`: a seed, a purpose and a count.

    Each throw and each decision has a key of its own, so a game repeats across an undo or a resume,
    and a bot's numbers tell it nothing about the dice.
    """

    __slots__ = ("_digest", "_pool")

    def __init__(self, key: str) -> None:
        self._digest = blake2b(key.encode()).digest()
        self._pool = int.from_bytes(self._digest)

    def below(self, limit: int) -> int:
        if self._pool < _LOW_WATER:
            self._digest = blake2b(self._digest).digest()
            self._pool = int.from_bytes(self._digest)
        self._pool, drawn = divmod(self._pool, limit)
        return drawn

    def choice(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def fraction(self) -> float:
        return self.below(1 << 32) / (1 << 32)

    def shuffled(self, items: Sequence[T]) -> list[T]:
        left = list(items)
        return [left.pop(self.below(len(left))) for _ in items]
