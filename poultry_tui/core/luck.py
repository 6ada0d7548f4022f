"""Seeded chance that needs no saved state: a game's seed gives each throw and each decision a `Luck` of its own."""

import secrets
from collections.abc import Iterable, Sequence
from hashlib import blake2b
from typing import Any, TypeVar

from poultry_tui.core.game import Game, State

T = TypeVar("T")

# Numbers are drawn from a large pool by division. Refilling it when it falls below this keeps any bias unmeasurable.
_MIN_POOL = 1 << 128


def fresh_seed() -> int:
    return secrets.randbits(63)


def short_seed() -> int:
    """A seed that a person can note down, where nothing is secret."""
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
        if self._pool < _MIN_POOL:
            self._digest = blake2b(self._digest).digest()
            self._pool = int.from_bytes(self._digest)
        self._pool, drawn = divmod(self._pool, limit)
        return drawn

    def choice(self, options: Sequence[T]) -> T:
        return options[self.below(len(options)) if len(options) > 1 else 0]

    def roll(self, dice: Iterable[Sequence[T]]) -> list[T]:
        """A face of each die."""
        return [die[self.below(len(die))] for die in dice]

    def fraction(self) -> float:
        return self.below(1 << 32) / (1 << 32)

    def shuffled(self, items: Sequence[T]) -> list[T]:
        left = list(items)
        return [left.pop(self.below(len(left))) for _ in items]


def throw(game: Game[Any], state: State, seed: int, throws_so_far: int) -> str:
    """The `dice` move that comes next in the game with this seed."""
    return " ".join(["dice", *dice_luck(seed, throws_so_far).roll(game.dice_due(state))])


def dice_luck(seed: int, throws_so_far: int) -> Luck:
    return Luck(f"{seed}/dice/{throws_so_far}")


def bot_luck(seed: int, moves_so_far: int) -> Luck:
    return Luck(f"{seed}/bot/{moves_so_far}")
