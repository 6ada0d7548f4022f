"""Changing the tuples that positions are built of."""

from typing import TypeVar

T = TypeVar("T")


def put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    """A copy of `items` with `item` at `index`."""
    changed = list(items)
    changed[index] = item
    return tuple(changed)
