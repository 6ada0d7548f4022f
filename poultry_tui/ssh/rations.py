"""How often one address may do something."""

import time
from collections.abc import Callable

from cachetools import TTLCache

MOST_ADDRESSES = 10_000


class RateLimit:
    """Each address gets `most`, and starts afresh `seconds` after the first of them."""

    def __init__(self, most: int, seconds: float, clock: Callable[[], float] = time.monotonic) -> None:
        self._most = most
        # A count is kept in a list, since storing it again would restart its time.
        self._spent = TTLCache[str, list[int]](MOST_ADDRESSES, seconds, clock)

    def is_spent(self, network: str) -> bool:
        return self._spent.get(network, [0])[0] >= self._most

    def spend(self, network: str) -> None:
        self._spent.setdefault(network, [0])[0] += 1
