"""Fits Bangar's network by self-play on generated scenarios. See docs/dev/bangar-bots.md.

OPENBLAS_NUM_THREADS=1 .venv/bin/python scripts/fit_bangar.py /tmp/games --generations 100
"""

import argparse
import pickle
from collections import defaultdict
from collections.abc import Callable
from functools import cache, partial
from os.path import getmtime
from pathlib import Path
from typing import BinaryIO

import numpy as np
from fitting.learning import Learner, first_guess
from fitting.practice import Apprentice, Lessons, play, set_targets
from fitting.scenarios import practice

from poultry_tui.core.luck import Luck
from poultry_tui.games.bangar.bots import evaluation
from poultry_tui.games.bangar.bots.network_inputs import goal_distances, inputs, seat_features
from poultry_tui.games.bangar.bots.position_arrays import LandArrays, PositionArrays, threats_in
from poultry_tui.games.bangar.rules.game import Bangar

NETWORK = Path(evaluation.__file__).with_name("network.npz")
MAPS, GAMES_A_MAP = 30, 2
"""In each generation."""
BATCH = 128
RETARGETED = 500
"""The games whose targets are brought up to date in each generation."""
STEPS = 400
"""The batches learnt from in each generation."""


def untaught() -> evaluation.Layers:
    game = practice(0)[0]
    arrays = PositionArrays(LandArrays(game.board), [game.start()])
    names = list(seat_features(arrays, threats_in(arrays), goal_distances(arrays)))
    return first_guess(inputs(arrays).territories.shape[2], names)


def study(learner: Learner, games: list[Lessons], steps: int, rate: float, rng: np.random.Generator) -> float:
    """Learn from batches that each have one number of players, and give the mean square error."""
    by_players = defaultdict(list)
    for lessons in games:
        by_players[lessons.held.shape[1]].append(lessons)
    sizes, misses = np.array([len(rows) for rows in by_players.values()]), []
    for players in rng.choice(list(by_players), steps, p=sizes / sizes.sum()):
        chosen = [by_players[players][index] for index in rng.integers(len(by_players[players]), size=BATCH)]
        drawn = list(zip(chosen, rng.integers([len(lessons.held) for lessons in chosen]), strict=True))
        parts = (np.array([lessons[part][row] for lessons, row in drawn]) for part in range(len(Lessons._fields)))
        misses.append(learner.learn(Lessons(*parts), rate))
    return float(np.mean(misses))


def most_even(games: list[Bangar], layers: evaluation.Layers) -> Bangar:
    """A war that is decided before it starts teaches little."""
    return min(games, key=lambda game: max(evaluation.NetworkModel(game.board, layers).estimates([game.start()])[0]))


def played(first: int, layers: evaluation.Layers) -> list[Lessons]:
    games = []
    for number in range(first, first + MAPS):
        game = most_even(practice(number), layers)
        bot = Apprentice(game, evaluation.NetworkModel(game.board, layers))
        games += [play(bot, Luck(f"fit/{number}/{repeat}")) for repeat in range(GAMES_A_MAP)]
    return games


def save(path: Path, write: Callable[[BinaryIO], None]) -> None:
    """Another run may be about to read the file, so it appears whole."""
    with (draft := path.with_suffix(".part")).open("wb") as file:
        write(file)
    draft.replace(path)


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit Bangar's network by self-play.")
    parser.add_argument("games", type=Path, help="a folder that keeps the games, which later runs learn from too")
    parser.add_argument("--generations", type=int, default=100, help=f"of {MAPS * GAMES_A_MAP} games each")
    parser.add_argument("--seed", type=int, default=0, help="the number of the first scenario")
    parser.add_argument("--rates", type=float, nargs=2, default=(0.003, 0.0005), help="of learning, first and last")
    parser.add_argument("--start", type=Path, help="a network to go on from, instead of a rough guess")
    parser.add_argument("--only-play", action="store_true", help="add games for another run that is writing --out")
    parser.add_argument("--out", type=Path, default=NETWORK)
    options = parser.parse_args()

    options.games.mkdir(parents=True, exist_ok=True)
    learner = Learner(dict(np.load(options.start)) if options.start else untaught())
    rng, read = np.random.default_rng(options.seed), cache(lambda path: pickle.loads(path.read_bytes()))
    for generation, rate in enumerate(np.geomspace(*options.rates, options.generations).tolist()):
        first = options.seed + generation * MAPS
        fresh = played(first, dict(np.load(options.out)) if options.only_play else learner.steady)
        save(options.games / f"{first:08}.pickle", partial(pickle.dump, fresh))
        if options.only_play:
            continue
        games = [lessons for path in sorted(options.games.glob("*.pickle"), key=getmtime) for lessons in read(path)]
        # The oldest games were played by a weaker network.
        recent = games[len(games) // 4 :]
        for lessons in recent:
            if not lessons.targets[..., 0].any() or rng.random() < RETARGETED / len(recent):
                set_targets(lessons, learner.steady)
        miss = study(learner, recent, min(STEPS, len(recent)), rate, rng)
        save(options.out, partial(np.savez, **learner.steady))
        print(f"generation {generation + 1}: {len(games):,} games, error {miss**0.5:.4f}", flush=True)


if __name__ == "__main__":
    main()
