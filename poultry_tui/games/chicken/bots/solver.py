"""Perfect play for two, by value iteration.

Each full sweep finds the best play of every turn. Between sweeps, far cheaper steps settle the values with that play
held fixed. It ends when a full sweep changes nothing, at which point the values are exact.
"""

import hashlib
import json
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from poultry_tui.content.files import write_atomically
from poultry_tui.core.errors import PoultryError
from poultry_tui.games.chicken.bots.odds import (
    SAMPLED_ROLLS,
    Dice,
    Roll,
    bust_chance,
    dice_at,
    every_roll,
    sampled_rolls,
)
from poultry_tui.games.chicken.rules.game import Chicken, chickens

# ending is
# once.
Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
TIE = 1e-12
"""A re-roll or chickening out must be better by this much to be chosen."""
MOST_LISTED = 25_000
QUICK_CELLS = 4_000_000
"""FirstRolls times endings: the most that are listed while a player waits. Half as many are sampled."""
CHUNK = 2_000_000
METHOD = 1
"""Part of the cache's key: raise it when the values or their layout change."""
MOST_WORK = 2e10
MOST_CELLS = 2e7
QUICK_WORK = 2e9
QUICK_SOLVE_CELLS = 4e6
"""The limits while a player waits. They allow the standard race with every house rule, and `mud-run`."""
MAX_CACHE_BYTES = 100 << 20
"""For all the cached solutions together. The newest is kept whatever its size."""
SETTLED = 1e-10
MOST_SWEEPS = 200
Progress = Callable[[str, int, int], None]
"""Takes the stage in words, the steps of it that are done, and the steps in all."""


class FirstRolls(NamedTuple):
    """The first rolls of one hand that are not bust."""

    kinds: list[Roll]
    chance: Floats
    stop: Ints
    """For each roll, the ending that stopping gives."""
    reroll: Floats
    """For each roll, the chance of each ending if it is re-rolled."""


@lru_cache(maxsize=64)
def _steps(die: tuple[str, ...]) -> tuple[dict[tuple[int, int, int], float], tuple[int, ...]]:
    """The chance of each number of foxes, eggs and chickens that one die adds, and the most of each."""
    steps = {(int(f == "fox"), int(f == "egg"), chickens([f])): n / len(die) for f, n in Counter(die).items()}
    return steps, tuple(map(max, zip(*steps, strict=True)))


class TurnMatrices:
    """Every way in which a turn can go, as matrices.

    A turn has one of a few endings: a bust, or a hand to pass on with some chickens scored. Given what each ending is
    worth, the best play is one matrix product and one comparison, for any number of positions at once.
    """

    def __init__(self, game: Chicken, patient: bool = False) -> None:
        self.game, self.dice = game, dice_at(game, range(len(game.dice)))
        self.hands = range(game.starting_hand, len(self.dice) + 1)
        self.points = 1 + sum(max(chickens([face]) for face in die) for die in self.dice)
        self.bust = len(self.hands) * self.points
        """The first of the endings that are busts; each further one falls back a square more."""
        self.endings = self.bust + (self.points if game.reroll_bust_penalty else 1)
        self.passes = np.arange(self.endings) // self.points % len(self.hands)
        """For each ending, the hand passed on, counted from the starting one."""
        self._throws: dict[Dice, Floats] = {(): np.ones((1, 1, 1))}
        most = MOST_LISTED if patient else min(MOST_LISTED, QUICK_CELLS // self.endings)
        self._samples = min(SAMPLED_ROLLS, QUICK_CELLS // 2 // self.endings // len(self.hands))
        self._chances: dict[int, dict[Roll, float]] = {}
        self.listed = 0
        for hand in self.hands:
            if (chances := every_roll(self.dice, hand, game.bust_at)) is None or self.listed + len(chances) > most:
                break
            self._chances[hand] = chances
            self.listed += len(chances)
        self.exact = len(self._chances) == len(self.hands)
        """Whether every first roll is listed. If not, those of the larger hands are sampled."""

    @cached_property
    def rolls(self) -> list[FirstRolls]:
        return [self._rolls(hand, self._first_rolls(hand)) for hand in self.hands]

    def _first_rolls(self, hand: int) -> dict[Roll, float]:
        if hand in self._chances and (self.exact or len(self._chances[hand]) <= SAMPLED_ROLLS):
            return self._chances[hand]
        sample = sampled_rolls(self.dice, hand, self.game.bust_at, self._samples)
        # The chance of a bust is known exactly, so scale the sample of the other rolls to agree with it.
        scale = (1 - bust_chance(self.game, range(hand))) / (sum(sample.values()) or 1)
        return {roll: chance * scale for roll, chance in sample.items()}

    def _rolls(self, hand: int, chances: dict[Roll, float]) -> FirstRolls:
        chances = dict(sorted(chances.items(), key=lambda roll: (roll[0][2], roll[0][0])))  # by the ending of a stop
        stop = np.array([self.ending(hand + hatched, kept) for kept, _, hatched, _ in chances], dtype=np.intp)
        rows = [self.reroll(hand + hatched, kept, foxes, dice) for kept, foxes, hatched, dice in chances]
        return FirstRolls(
            list(chances), np.array(list(chances.values())), stop, np.array(rows).reshape(-1, self.endings)
        )

    def ending(self, hand: int, points: int) -> int:
        return (hand - self.hands[0]) * self.points + points

    def _throw(self, dice: Dice) -> Floats:
        """The chance of each number of foxes, of eggs and of chickens."""
        if dice not in self._throws:
            before, (steps, (foxes, eggs, points)) = self._throw(dice[:-1]), _steps(dice[-1])
            x, y, z = before.shape
            after = np.zeros((x + foxes, y + eggs, z + points))
            for (fox, egg, gain), chance in steps.items():
                after[fox : fox + x, egg : egg + y, gain : gain + z] += before * chance
            if len(self._throws) > QUICK_CELLS // 10 // self.endings:
                self._throws = {(): self._throws[()]}
            self._throws[dice] = after
        return self._throws[dice]

    def reroll(self, hand: int, kept: int, foxes: int, dice: Dice) -> Floats:
        """The chance of each ending when these dice are re-rolled, beside the chickens and foxes that are kept."""
        throw, spare, coop = self._throw(dice), self.game.bust_at - foxes, len(self.dice) - hand
        row = np.zeros(self.endings)
        safe, lost = throw[:spare].sum(axis=0), throw[spare:].sum(axis=(0, 1))
        for eggs, chances in enumerate(safe):
            start = self.ending(hand + min(eggs, coop), kept)
            row[start : start + len(chances)] += chances
        if self.game.reroll_bust_penalty:
            row[self.bust + kept : self.bust + kept + len(lost)] = lost
        else:
            row[self.bust] = lost.sum()
        return row

    def landings(self, square: int) -> Ints:
        """For each ending, where the piece ends up."""
        scored = [self.game.landing(square, points) for points in range(self.points)] * len(self.hands)
        return np.array(scored + [max(0, square - fall) for fall in range(self.endings - self.bust)], dtype=np.intp)

    def play(self, worth: Floats, hand: int) -> Floats:
        """From the worth of each ending in each position, the chance of each when the hand is played at its best."""
        rolls = self.rolls[hand - self.hands[0]]
        chances = np.zeros_like(worth)
        chances[:, self.bust] = max(0.0, 1 - rolls.chance.sum())
        stops, firsts = np.unique(rolls.stop, return_index=True)
        step = CHUNK // max(1, len(rolls.stop))
        for rows in (slice(at, at + step) for at in range(0, len(worth) if rolls.kinds else 0, step)):
            again = (worth[rows] @ rolls.reroll.T > worth[rows, rolls.stop] + TIE) * rolls.chance
            chances[rows] += again @ rolls.reroll
            chances[rows, stops] += np.add.reduceat(rolls.chance - again, firsts, axis=1)
        return chances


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

    def __init__(self, turns: TurnMatrices) -> None:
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
        self._fallback = np.arange(self.positions) - (fallen * np.where(seat == 1, self._rivals, target))[:, 0]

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
        rolled[:, 1:] = np.maximum(rolled[:, 1:], rolled[self._fallback, :1])
        change, self.values = float(np.abs(rolled - self.values).max()), rolled
        return change

    def solve(self, cache: Path | None = None, progress: Progress = unwatched) -> bool:
        """Whether the values settled, which in a race that is barely able to end they may not."""
        self._lay_out()
        data = self.turns.game.scenario.data
        # The values cover every pair of squares, so races that differ only in their head starts share a file.
        key = json.dumps([METHOD, data["dice"], data["rules"], data.get("jumps", {})], sort_keys=True)
        file = cache and cache / f"chicken-{hashlib.sha256(key.encode()).hexdigest()[:32]}.cache"
        if file and self._load(file):
            return True
        for sweep in range(1, MOST_SWEEPS + 1):
            play = self._best_play(progress, f"Solving, sweep {sweep}")
            if (change := self._step(play)) < SETTLED:
                if file:
                    self._save(file)
                return True
            for _ in range(100):
                if self._step(play) < max(SETTLED / 10, change**2 / 100):
                    break
        return False

    def _load(self, file: Path) -> bool:
        with suppress(OSError, ValueError):
            content = file.read_bytes()
            if hashlib.sha256(content[32:]).digest() == content[:32]:
                self.values = np.frombuffer(content[32:], "<f8").reshape(self.values.shape)
                with suppress(OSError):
                    file.touch()  # marks it as used, for `_trim_cache`
                return True
        return False

    def _save(self, file: Path) -> None:
        content = self.values.astype("<f8").tobytes()
        with suppress(PoultryError):  # a solution that cannot be cached is worked out again next time
            write_atomically(file, hashlib.sha256(content).digest() + content)
            _trim_cache(file)

    def chicken_out_rate(self, progress: Progress = unwatched) -> float:
        """The share of the turns on which chickening out is allowed that two perfect players do so."""
        play = self._best_play(progress, "Counting offers to chicken out")
        rolled = (play @ self.worth()[..., None])[..., 0]
        takes = rolled[self._fallback, :1] > rolled + TIE
        takes[:, 0] = False
        games, offered, taken = np.zeros_like(rolled), 0.0, 0.0
        # `games` is the share of all games that are in each position, turn by turn.
        games[self.row(0, *self.turns.game.start().scores), 0] = 1
        for _ in range(100 * MOST_SWEEPS):
            if games.sum() < SETTLED:
                break
            backing = (games * takes).sum(axis=1)
            offered, taken = offered + games[:, 1:].sum(), taken + backing.sum()
            games *= ~takes
            games[:, 0] += np.bincount(self._fallback, backing, self.positions)
            flow = (games[:, None, :] @ play)[:, 0] * ~self._over
            games = np.bincount(self._next.ravel(), flow.ravel(), games.size).astype(float).reshape(games.shape)
        return float(taken / offered) if offered else 0.0
