"""Seeded chance that needs no saved state."""

import secrets
from collections.abc import Iterable, Sequence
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
        # Nothing is hashed until a number is needed, which for many decisions is never.
        self._digest = key.encode()
        self._pool = 0

    def below(self, limit: int) -> int:
        self._pool, drawn = divmod(self._pool if self._pool >= _LOW_WATER else self._refill(), limit)
        return drawn

    def choice(self, options: Sequence[T]) -> T:
        if (size := len(options)) == 1:
            return options[0]
        self._pool, drawn = divmod(self._pool if self._pool >= _LOW_WATER else self._refill(), size)
        return options[drawn]

    def choices(self, dice: Iterable[Sequence[T]]) -> list[T]:
        """What `choice` would give for each in turn, in half the time."""
        pool, chosen = self._pool, []
        for options in dice:
            pool, drawn = divmod(pool if pool >= _LOW_WATER else self._refill(), len(options))
            chosen.append(options[drawn])
        self._pool = pool
        return chosen

    def fraction(self) -> float:
        return self.below(1 << 32) / (1 << 32)

    def shuffled(self, items: Sequence[T]) -> list[T]:
        left = list(items)
        return [left.pop(self.below(len(left))) for _ in items]

    def _refill(self) -> int:
        self._digest = blake2b(self._digest).digest()
        return int.from_bytes(self._digest)
