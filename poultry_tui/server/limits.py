"""What one player may take of a server. docs/hosting.md states each of these."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from cachetools import TTLCache

CPU_SHARE = 0.25
"""The most of the server's time that one player's keys, screens and games may take."""
KEY_BURST = 2.0
"""Seconds' worth of keys that may come at once."""
MOST_ADDRESSES = 10_000


@dataclass(frozen=True)
class Limits:
    players: int = 250
    per_address: int = 10
    exempt_loopback: bool = True
    accounts: int = 10_000
    new_accounts: int = 30
    """From one address in a day."""
    keys: int = 10
    """SSH keys of one player."""
    link_seconds: float = 600
    wrong_codes: int = 10
    """From one address in `link_seconds`."""
    sessions: int = 4
    """At once, on one connection."""
    login_seconds: float = 30
    idle_seconds: float = 3600
    grace_seconds: float = 60
    warning_seconds: float = 5
    """Between the signal to stop and the stop, if anyone is playing."""
    job_seconds: float = 60
    """For one job of a bot, the coach or the solver."""
    cpu_share: float = CPU_SHARE
    keys_a_second: int = 40
    bytes_a_second: int = 1 << 20
    window: tuple[int, int] = (300, 100)
    chat_seconds: float = 2
    chat_burst: int = 5
    chat_length: int = 200
    tables: int = 5
    slow_tables: int = 30
    solo_games: int = 500
    uploads: int = 20
    shared_each: int = 5
    shared_maps: int = 200


class Allowance:
    """A token bucket of seconds: it fills as time passes, holds at most `burst`, and may be overspent."""

    def __init__(self, burst: float) -> None:
        self._burst, self._paid_until = burst, float("-inf")

    def spend(self, seconds: float) -> None:
        self._paid_until = max(self._paid_until, time.monotonic() - self._burst) + seconds

    def wait(self) -> float:
        """Seconds until it is out of debt."""
        return max(0.0, self._paid_until - time.monotonic())

    def absorb(self, other: "Allowance") -> None:
        """Take on what the other has spent, if that is more."""
        self._paid_until = max(self._paid_until, other._paid_until)


class Allowances:
    """One player's for talk and for keys. They outlast a connection, so that connecting again gains nothing."""

    def __init__(self, limits: Limits) -> None:
        self.chat, self.keys = Allowance(limits.chat_seconds * (limits.chat_burst - 1)), Allowance(KEY_BURST)

    def absorb(self, other: "Allowances") -> None:
        self.chat.absorb(other.chat)
        self.keys.absorb(other.keys)


class Load:
    """The share of a core that this process has lately used. It is worked out when asked, so idling costs nothing."""

    HIGH, SECONDS = 0.3, 3.0

    def __init__(self) -> None:
        self._since, self._used, self._high = time.monotonic(), time.process_time(), False

    def is_high(self) -> bool:
        if (passed := time.monotonic() - self._since) > self.SECONDS:
            used = time.process_time()
            self._since, self._used, self._high = self._since + passed, used, (used - self._used) / passed > self.HIGH
        return self._high


class RateLimit:
    """Each address may do something `most` times. Its count starts afresh `seconds` after the first."""

    def __init__(self, most: int, seconds: float, clock: Callable[[], float] = time.monotonic) -> None:
        self._most = most
        # A count is kept in a list, since storing it again would restart its time.
        self._spent = TTLCache[str, list[int]](MOST_ADDRESSES, seconds, clock)

    def is_spent(self, network: str) -> bool:
        return self._spent.get(network, [0])[0] >= self._most

    def spend(self, network: str) -> None:
        self._spent.setdefault(network, [0])[0] += 1
