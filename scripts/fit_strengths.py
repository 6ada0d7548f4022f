"""Finds the noise that gives each strength its rating, and writes generals/strengths.json.

OPENBLAS_NUM_THREADS=1 .venv/bin/python -m scripts.fit_strengths [FAMILY]... [--check]

Bots with a range of noises play each other and `normal`, and a smooth curve of ratings is fitted to the results.
"""

import argparse
import json
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import count, pairwise
from math import log
from typing import NamedTuple

import numpy as np

from poultry_tui.ai.bot import win_shares
from poultry_tui.ai.game_bots import bot_for, bots_of
from poultry_tui.ai.strengths import RECIPES, Recipe, recipes
from poultry_tui.api import load
from poultry_tui.content.formats import format_of
from poultry_tui.core.levels import STRENGTHS
from poultry_tui.games.bangar.bots.levels import NoisyWarBot
from poultry_tui.simulate.contest import MOST_MOVES, cores, play_out
from scripts.fitting.together import SharedNetwork

NORMAL, EXPERT = Recipe("normal", 0), Recipe("expert", 0)
ELO = 400 / log(10)
HALF_STEP = 50
Pair = tuple[Recipe, Recipe]


class Family(NamedTuple):
    scenario: str
    noises: tuple[float, float]
    """The least and the most that are tried, besides none."""
    games: int
    """For each pair."""


FAMILIES = {
    "harvest": Family("harvest-war", (0.05, 1.6), 96),
    "published": Family("bangar", (0.03, 0.55), 96),
    "race": Family("chicken", (1, 40), 4000),
}
NOISES, STEPS_SEED, CHECKING_SEED = 7, 100, 200
BEYOND = 1.2
"""How far past the most noise that was tried the curve is trusted."""


def share_won(scenario: str, games: int, one: Recipe, other: Recipe, seed: int) -> float:
    """By `one`, with the seats changed after each game."""
    game, seeds = load(scenario, 2), range(seed * 10_000, seed * 10_000 + games)
    if game.scenario.game == "bangar":
        network = SharedNetwork(game.board)

        def bot(recipe: Recipe):
            return NoisyWarBot(game, *recipe, network) if recipe.noise else network.bot(game, recipe.level)

        played = network.play(game, lambda seed: [bot(one), bot(other)][:: -1 if seed % 2 else 1], seeds)
    else:
        bots = [bots_of(game).noisy(game, *each) if each.noise else bot_for(game, "normal") for each in (one, other)]
        played = (play_out(game, bots[:: -1 if seed % 2 else 1], seed, MOST_MOVES) for seed in seeds)
    return np.mean([win_shares(ends[-1].result.winners, 2)[seed % 2] for seed, ends in zip(seeds, played, strict=True)])


def terms(family: Family, recipe: Recipe) -> np.ndarray:
    """A bot's rating above `normal` is a weighted sum of these."""
    x = np.arcsinh(recipe.noise / family.noises[0]) / 4
    return np.array([1, x, x**2, x**3, recipe.level == "expert"]) * (recipe != NORMAL)


def fit(family: Family, pairs: list[Pair], shares: list[float]) -> np.ndarray:
    """A logistic regression, by Newton's method."""
    gaps = np.array([terms(family, one) - terms(family, other) for one, other in pairs])
    weights = np.zeros(gaps.shape[1])
    for _ in range(30):
        chances = 1 / (1 + np.exp(-gaps @ weights))
        weights += np.linalg.lstsq(gaps.T * chances * (1 - chances) @ gaps, gaps.T @ (shares - chances))[0]
    return ELO * weights


def duels(family: Family, pairs: list[Pair], first_seed: int, pool: ProcessPoolExecutor) -> list[float]:
    duel = partial(share_won, family.scenario, family.games)
    return list(pool.map(duel, *zip(*pairs, strict=True), count(first_seed)))


def steps_of(made: dict[str, Recipe]) -> dict[str, Pair]:
    """Each step of 200, by the strength at its top."""
    tops = zip(list(made)[2:], made, strict=False)
    return {high: (made[high], made[low]) for high, low in tops if int(high) % 200 == 0}


def recipes_from(family: Family, pairs: list[Pair], shares: list[float]) -> dict[str, Recipe]:
    weights, most = fit(family, pairs, shares), max(recipe.noise for pair in pairs for recipe in pair)

    def rating(recipe: Recipe) -> float:
        return 1500 + terms(family, recipe) @ weights

    noises = [
        0,
        *np.geomspace(family.noises[0] / 4, most, 400).tolist(),
        *np.geomspace(most, BEYOND * most, 20).tolist(),
    ]
    found = {}
    for strength in STRENGTHS:
        level = "expert" if int(strength) > rating(Recipe("hard", 0)) + HALF_STEP else "hard"
        nearest = min((Recipe(level, noise) for noise in noises), key=lambda each: abs(rating(each) - int(strength)))
        if abs(rating(nearest) - int(strength)) <= HALF_STEP:
            found[strength] = Recipe(nearest.level, round(nearest.noise, 4))
    return found


def recipes_of(family: Family, pool: ProcessPoolExecutor) -> dict[str, Recipe]:
    noisy = [Recipe("hard", noise) for noise in (0, *np.geomspace(*family.noises, NOISES).tolist())]
    if family.scenario == "chicken":
        pairs = [(each, NORMAL) for each in noisy]
        return recipes_from(family, pairs, duels(family, pairs, 0, pool)) | {"1500": NORMAL}
    pairs = [(EXPERT, noisy[0]), *pairwise(noisy), *zip(noisy, noisy[2:], strict=False)]
    pairs += [(each, NORMAL) for each in noisy[2:-1]]
    shares = duels(family, pairs, 0, pool)
    # The first fit's own steps are played too, which corrects it most at the ends of the curve.
    steps = list(steps_of(recipes_from(family, pairs, shares)).values())
    return recipes_from(family, pairs + steps, shares + duels(family, steps, STEPS_SEED, pool))


def check(name: str, pool: ProcessPoolExecutor) -> None:
    """Print what each step of 200 wins, in games that the fit has not seen."""
    steps = steps_of(recipes(load(FAMILIES[name].scenario, 2).scenario))
    for high, share in zip(steps, duels(FAMILIES[name], list(steps.values()), CHECKING_SEED, pool), strict=True):
        print(f"{name}: {high} wins {share:.0%} against {int(high) - 200}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="Find the noise for each strength.")
    parser.add_argument("families", nargs="*", default=list(FAMILIES), help=f"of {', '.join(FAMILIES)}")
    parser.add_argument("--check", action="store_true", help="measure the stored strengths, and change nothing")
    options = parser.parse_args()
    with ProcessPoolExecutor(cores()) as pool:
        for name in options.families:
            if options.check:
                check(name, pool)
                continue
            scenario, found = load(FAMILIES[name].scenario, 2).scenario, recipes_of(FAMILIES[name], pool)
            stored = json.loads(RECIPES.read_bytes())
            stored.setdefault(scenario.game, {})[format_of(scenario.game).family(scenario.rules)] = found
            RECIPES.write_text(json.dumps(stored).replace('}, "', '},\n "') + "\n")
            print(name, found, flush=True)


if __name__ == "__main__":
    main()
