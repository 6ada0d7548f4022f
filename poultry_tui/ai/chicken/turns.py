"""Every way in which a turn can go, as matrices.

A turn ends in one of a few endings: a hand to pass on with some chickens scored, or a bust. Given what each ending is
worth, the best play of the turn is one matrix product and one comparison, for any number of positions at once.
"""

from collections import Counter
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from poultry_tui.ai.chicken.odds import SAMPLED_ROLLS, Dice, Roll, bust_chance, dice_at, every_roll, sampled_rolls
from poultry_tui.games.chicken.dice import chickens
from poultry_tui.games.chicken.game import Chicken

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
TIE = 1e-12
"""A choice must be better by this much to displace the plainer one."""
MOST_LISTED = 25_000
QUICK_CELLS = 4_000_000
"""Rolls times endings: the most that are listed while a player waits. Half as many are sampled."""
CHUNK = 2_000_000


class Rolls(NamedTuple):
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


class Turns:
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
    def rolls(self) -> list[Rolls]:
        return [self._rolls(hand, self._first_rolls(hand)) for hand in self.hands]

    def _first_rolls(self, hand: int) -> dict[Roll, float]:
        if hand in self._chances and (self.exact or len(self._chances[hand]) <= SAMPLED_ROLLS):
            return self._chances[hand]
        sample = sampled_rolls(self.dice, hand, self.game.bust_at, self._samples)
        # The chance of a bust is known exactly, so a small sample is only asked how the other rolls fall.
        scale = (1 - bust_chance(self.game, range(hand))) / (sum(sample.values()) or 1)
        return {roll: chance * scale for roll, chance in sample.items()}

    def _rolls(self, hand: int, chances: dict[Roll, float]) -> Rolls:
        chances = dict(sorted(chances.items(), key=lambda roll: (roll[0][2], roll[0][0])))  # by the ending of a stop
        stop = np.array([self.ending(hand + hatched, kept) for kept, _, hatched, _ in chances], dtype=np.intp)
        rows = [self.reroll(hand + hatched, kept, foxes, dice) for kept, foxes, hatched, dice in chances]
        return Rolls(list(chances), np.array(list(chances.values())), stop, np.array(rows).reshape(-1, self.endings))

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
