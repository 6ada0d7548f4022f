"""Perfect play for two, by value iteration.

Each full sweep finds the best play of every turn; between sweeps, far cheaper steps settle the values with that play
held fixed. It ends when a full sweep changes nothing, which makes the values the game's own.
"""

import hashlib
import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import numpy as np

from poultry_tui.ai.chicken.turns import TIE, Floats, Turns
from poultry_tui.content.files import write_atomically
from poultry_tui.core.errors import PoultryError

METHOD = 1
"""Part of the cache's key: raise it when the values or their layout change."""
MOST_WORK = 2e10
MOST_CELLS = 2e7
QUICK_WORK = 2e9
QUICK_SOLVE_CELLS = 4e6
"""The limits while a player waits. They take in the standard race with every house rule, and `mud-run`."""
MAX_CACHE_BYTES = 100 << 20
"""For all the cached solutions together. The newest is kept whatever its size."""
SETTLED = 1e-10
MOST_SWEEPS = 200
Progress = Callable[[str, int, int], None]
"""Is told the stage in words, and how much of it is done, of how much."""


def unwatched(stage: str, done: int, total: int) -> None:
    pass


def _trim_cache(newest: Path) -> None:
    """Delete the solutions that were used longest ago, until the rest fit."""
    found = []
    for file in newest.parent.glob("chicken-*.cache"):
        with suppress(OSError):  # another process may be trimming too
            found.append((file.stat(), file))
    total = 0
    for status, file in sorted(found, key=lambda each: (each[1] == newest, each[0].st_mtime_ns), reverse=True):
        if (total := total + status.st_size) > MAX_CACHE_BYTES and file != newest:
            with suppress(OSError):
                file.unlink()


class Solution:
    """A position is a row: whether the second seat moves (which matters only with equal turns), and both scores."""

    def __init__(self, turns: Turns) -> None:
        game = turns.game
        self.turns, self.target, self.hands = turns, game.target, len(turns.hands)
        self._rivals = game.target + (turns.points if game.equal_turns else 0)
        self.positions = game.target * (game.target + self._rivals if game.equal_turns else game.target)
        self.values: Floats = np.full((self.positions, self.hands), 0.5)
        """The mover's share of the win on being handed each hand."""

    def is_feasible(self, patient: bool) -> bool:
        size = self.positions * self.turns.endings
        work, cells = (MOST_WORK, MOST_CELLS) if patient else (QUICK_WORK, QUICK_SOLVE_CELLS)
        return self.turns.exact and size * self.turns.listed <= work and size * self.hands <= cells

    def row(self, seat: int, own: int, rival: int) -> int:
        if seat and self.turns.game.equal_turns:
            return self.target**2 + own * self._rivals + rival
        return own * self.target + rival

    def _lay_out(self) -> None:
        """For each position and ending: the place in `values` of the rival's position, or else the result."""
        game, turns, target = self.turns.game, self.turns, self.target
        seats = range(2 if game.equal_turns else 1)
        seat, own, rival = np.array(
            [(s, a, b) for s in seats for a in range(target) for b in range(self._rivals if s else target)]
        ).T[..., None]
        landing = np.array([turns.landings(square) for square in range(target)])[own[:, 0]]
        if game.equal_turns:
            self._over = (seat == 1) & (np.maximum(landing, rival) >= target)
            following = np.where(seat == 0, target**2 + rival * self._rivals, rival * target) + landing
        else:
            self._over, following = landing >= target, rival * target + landing
        self._result = (1 + np.sign(landing - rival)) / 2
        self._next = np.where(self._over, 0, following * self.hands + turns.passes)
        fallen = own - np.maximum(0, own - game.chicken_out_cost)
        self._retired = np.arange(self.positions) - (fallen * np.where(seat == 1, self._rivals, target))[:, 0]

    def worth(self, rows: slice = slice(None)) -> Floats:
        """What each ending is worth to the mover."""
        return np.where(self._over[rows], self._result[rows], 1 - self.values.ravel()[self._next[rows]])

    def _best_play(self, progress: Progress, stage: str) -> Floats:
        worth = self.worth()
        play = np.empty((self.positions, self.hands, self.turns.endings))
        for done, hand in enumerate(self.turns.hands):
            progress(stage, done, self.hands)
            play[:, done] = self.turns.play(worth, hand)
        return play

    def _step(self, play: Floats) -> float:
        rolled = (play @ self.worth()[..., None])[..., 0]
        rolled[:, 1:] = np.maximum(rolled[:, 1:], rolled[self._retired, :1])
        change, self.values = float(np.abs(rolled - self.values).max()), rolled
        return change

    def solve(self, cache: Path | None = None, progress: Progress = unwatched) -> bool:
        """Whether the values settled, which in a race that is barely able to end they may not."""
        self._lay_out()
        data = self.turns.game.scenario.data
        # The values cover every pair of squares, so races that differ only in their head starts share a file.
        key = json.dumps([METHOD, data["dice"], data["rules"], data.get("jumps", {})], sort_keys=True)
        file = cache and cache / f"chicken-{hashlib.sha256(key.encode()).hexdigest()[:32]}.cache"
        if file and self._recall(file):
            return True
        for sweep in range(1, MOST_SWEEPS + 1):
            play = self._best_play(progress, f"Solving, sweep {sweep}")
            if (change := self._step(play)) < SETTLED:
                self._keep(file)
                return True
            for _ in range(100):
                if self._step(play) < max(SETTLED / 10, change**2 / 100):
                    break
        return False

    def _recall(self, file: Path) -> bool:
        with suppress(OSError, ValueError):
            content = file.read_bytes()
            if hashlib.sha256(content[32:]).digest() == content[:32]:
                self.values = np.frombuffer(content[32:], "<f8").reshape(self.values.shape)
                with suppress(OSError):
                    file.touch()  # marks it as used, for `_trim_cache`
                return True
        return False

    def _keep(self, file: Path | None) -> None:
        content = self.values.astype("<f8").tobytes()
        with suppress(PoultryError):  # a solution that cannot be cached is worked out again next time
            if file:
                write_atomically(file, hashlib.sha256(content).digest() + content)
                _trim_cache(file)

    def chicken_out_rate(self, progress: Progress = unwatched) -> float:
        """The offers that two perfect players take, over all that they get, in the average game."""
        play = self._best_play(progress, "Counting offers to chicken out")
        rolled = (play @ self.worth()[..., None])[..., 0]
        takes = rolled[self._retired, :1] > rolled + TIE
        takes[:, 0] = False
        crowd, offered, taken = np.zeros_like(rolled), 0.0, 0.0
        # The crowd is the share of all games that are in each position, turn by turn.
        crowd[self.row(0, *self.turns.game.start().scores), 0] = 1
        for _ in range(100 * MOST_SWEEPS):
            if crowd.sum() < SETTLED:
                break
            retiring = (crowd * takes).sum(axis=1)
            offered, taken = offered + crowd[:, 1:].sum(), taken + retiring.sum()
            crowd *= ~takes
            crowd[:, 0] += np.bincount(self._retired, retiring, self.positions)
            flow = (crowd[:, None, :] @ play)[:, 0] * ~self._over
            crowd = np.bincount(self._next.ravel(), flow.ravel(), crowd.size).astype(float).reshape(crowd.shape)
        return float(taken / offered) if offered else 0.0
