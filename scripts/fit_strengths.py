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
NOISES, CHECKING_SEED = 7, 100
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


def fit(family: Family, pairs: list[tuple[Recipe, Recipe]], shares: list[float]) -> np.ndarray:
    """A logistic regression, by Newton's method."""
    gaps = np.array([terms(family, one) - terms(family, other) for one, other in pairs])
    weights = np.zeros(gaps.shape[1])
    for _ in range(30):
        chances = 1 / (1 + np.exp(-gaps @ weights))
        weights += np.linalg.lstsq(gaps.T * chances * (1 - chances) @ gaps, gaps.T @ (shares - chances))[0]
    return ELO * weights


def recipes_of(family: Family, pool: ProcessPoolExecutor) -> dict[str, Recipe]:
    is_race = family.scenario == "chicken"
    noisy = [Recipe("hard", noise) for noise in (0, *np.geomspace(*family.noises, NOISES).tolist())]
    pairs = [(each, NORMAL) for each in noisy[(0 if is_race else 2) : (None if is_race else -1)]]
    if not is_race:
        pairs = [(EXPERT, noisy[0]), *pairwise(noisy), *zip(noisy, noisy[2:], strict=False), *pairs]
    duel = partial(share_won, family.scenario, family.games)
    shares = list(pool.map(duel, *zip(*pairs, strict=True), range(len(pairs))))
    weights = fit(family, pairs, shares)

    def rating(recipe: Recipe) -> float:
        return 1500 + terms(family, recipe) @ weights

    for (one, other), share in zip(pairs, shares, strict=True):
        print(f"{one.level} {one.noise:.3f} ({rating(one):.0f}) wins {share:.0%} against {rating(other):.0f}")
    (least, most), found = family.noises, {}
    noises = [0, *np.geomspace(least / 4, most, 400).tolist(), *np.geomspace(most, BEYOND * most, 20).tolist()]
    for strength in STRENGTHS:
        level = "expert" if int(strength) > rating(noisy[0]) + HALF_STEP else "hard"
        nearest = min((Recipe(level, noise) for noise in noises), key=lambda each: abs(rating(each) - int(strength)))
        if abs(rating(nearest) - int(strength)) <= HALF_STEP:
            found[strength] = Recipe(nearest.level, round(nearest.noise, 4))
    return found | {"1500": NORMAL} if is_race else found


def check(name: str, pool: ProcessPoolExecutor) -> None:
    """Print what each step of 200 wins, in games that the fit has not seen."""
    family = FAMILIES[name]
    made = recipes(load(family.scenario, 2).scenario)
    steps = [(high, low) for high, low in zip(list(made)[2:], made, strict=False) if int(high) % 200 == 0]
    duels = [[made[step[side]] for step in steps] for side in (0, 1)]
    shares = pool.map(partial(share_won, family.scenario, family.games), *duels, count(CHECKING_SEED))
    for (high, low), share in zip(steps, shares, strict=True):
        print(f"{name}: {high} wins {share:.0%} against {low}", flush=True)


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
