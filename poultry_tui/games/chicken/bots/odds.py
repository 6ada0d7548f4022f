"""The exact chances of a throw."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache

from poultry_tui.core.luck import Luck
from poultry_tui.games.chicken.rules.game import LOOSE, Chicken, Race, chickens, loose

Dice = tuple[tuple[str, ...], ...]
"""The faces of each of some dice."""
Roll = tuple[int, int, int, Dice]
"""A first roll that is not bust: its chickens, foxes and dice hatched, and the dice that a re-roll would throw."""

MOST_ROLLS = 20_000
SAMPLED_ROLLS = 1_000
LARGE_HAND = 12
"""A roll of more dice than this is slow to evaluate, so fewer are sampled."""


def dice_at(game: Chicken, places: Iterable[int]) -> Dice:
    return tuple(game.dice[place].faces for place in places)


@lru_cache(maxsize=1 << 11)
def _safe_throws(dice: Dice, foxes_to_spare: int) -> dict[tuple[int, int], float]:
    if not dice:
        return {(0, 0): 1.0}
    throws: dict[tuple[int, int], float] = defaultdict(float)
    for face, sides in Counter(dice[-1]).items():
        gain, fox, share = chickens([face]), face == "fox", sides / len(dice[-1])
        for (points, foxes), chance in _safe_throws(dice[:-1], foxes_to_spare).items():
            if foxes + fox <= foxes_to_spare:
                throws[points + gain, foxes + fox] += chance * share
    return throws


@lru_cache(maxsize=1 << 13)
def safe_chickens(dice: Dice, foxes_to_spare: int) -> dict[int, float]:
    """For each number of chickens, the chance of throwing it and not going bust."""
    chances: dict[int, float] = defaultdict(float)
    for (points, _), chance in _safe_throws(dice, foxes_to_spare).items():
        chances[points] += chance
    return dict(chances)


def bust_chance(game: Chicken, dice: Iterable[int], foxes_showing: int = 0) -> float:
    safe = safe_chickens(dice_at(game, dice), game.bust_at - 1 - foxes_showing)
    return max(0.0, 1 - sum(safe.values()))


def reroll_bust_chance(game: Chicken, race: Race) -> float:
    return bust_chance(game, loose(race.faces), race.faces.count("fox"))


@lru_cache(maxsize=128)
def first_rolls(all_dice: Dice, hand: int, bust_at: int) -> dict[Roll, float]:
    """The chance of each first roll. It is sampled only where many unlike dice make too many to list."""
    every = every_roll(all_dice, hand, bust_at)
    samples = SAMPLED_ROLLS if hand <= LARGE_HAND else SAMPLED_ROLLS // 5
    return sampled_rolls(all_dice, hand, bust_at, samples) if every is None else every


def every_roll(all_dice: Dice, hand: int, bust_at: int) -> dict[Roll, float] | None:
    """The chance of each first roll of the hand, or None if there are too many to list."""
    # A key is chickens, foxes, eggs and loose dice. Dice with the same faces share an index, so equal rolls merge.
    rolls: dict[tuple[int, int, int, tuple[int, ...]], float] = {(0, 0, 0, ()): 1.0}
    coop = all_dice[hand:]
    for die in all_dice[:hand]:
        before, rolls = rolls, defaultdict(float)
        for face, sides in Counter(die).items():
            freed = (all_dice.index(die),) if face in LOOSE else ()
            gain, share = chickens([face]), sides / len(die)
            for (points, foxes, eggs, free), chance in before.items():
                if foxes + (face == "fox") < bust_at:
                    hatched = min(len(coop), eggs + (face == "egg"))
                    rolls[points + gain, foxes + (face == "fox"), hatched, free + freed] += chance * share
        if len(rolls) > MOST_ROLLS:
            return None
    merged: dict[Roll, float] = defaultdict(float)
    for (points, foxes, eggs, free), chance in rolls.items():
        merged[points, foxes, eggs, tuple(all_dice[die] for die in free) + coop[:eggs]] += chance
    return dict(merged)


def sampled_rolls(all_dice: Dice, hand: int, bust_at: int, samples: int = SAMPLED_ROLLS) -> dict[Roll, float]:
    luck = Luck("first rolls")
    rolls: dict[Roll, float] = defaultdict(float)
    for _ in range(samples):
        faces = [luck.choice(die) for die in all_dice[:hand]]
        if faces.count("fox") < bust_at:
            hatched = all_dice[hand : hand + faces.count("egg")]
            free = tuple(all_dice[die] for die in loose(faces)) + hatched
            rolls[chickens(faces), faces.count("fox"), len(hatched), free] += 1 / samples
    return dict(rolls)
