"""Fits Bangar's network by self-play on generated scenarios. See docs/bangar-bots.md.

OPENBLAS_NUM_THREADS=1 .venv/bin/python scripts/fit_bangar.py --generations 100
"""

import argparse
import pickle
import time
from collections import defaultdict
from pathlib import Path

import numpy as np
from fitting.learning import Learner, first_guess
from fitting.practice import Apprentice, Lessons, play
from fitting.scenarios import KINDS, practice

from poultry_tui.ai.bangar import network
from poultry_tui.ai.bangar.inputs import inputs
from poultry_tui.ai.bangar.survey import Chart, Survey
from poultry_tui.core.luck import Luck

NETWORK = Path(network.__file__).with_name("network.npz")
MAPS, GAMES_A_MAP = 20, 2
"""In each generation."""
BATCH = 128
READINGS = 16
"""How often each position is learnt from, on average."""


def untaught() -> network.Layers:
    game = practice(0)
    seen = inputs(Survey(Chart(game.board), [game.start()]))
    return first_guess(seen.territories.shape[2], seen.seats.shape[2])


def study(learner: Learner, games: list[Lessons], steps: int, rate: float, rng: np.random.Generator) -> float:
    """Learn from batches that each have one number of players, and give the mean square error."""
    tables = defaultdict(list)
    for lessons in games:
        tables[lessons.held.shape[1]] += [(lessons, row) for row in range(len(lessons.held))]
    sizes, misses = np.array([len(rows) for rows in tables.values()]), []
    for players in rng.choice(list(tables), steps, p=sizes / sizes.sum()):
        drawn = [tables[players][index] for index in rng.integers(len(tables[players]), size=BATCH)]
        parts = (np.array([lessons[part][row] for lessons, row in drawn]) for part in range(len(Lessons._fields)))
        misses.append(learner.learn(Lessons(*parts), rate))
    return float(np.mean(misses))


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit Bangar's network by self-play.")
    parser.add_argument("--generations", type=int, default=100, help=f"of {MAPS * GAMES_A_MAP} games each")
    parser.add_argument("--seed", type=int, default=0, help="the number of the first scenario")
    parser.add_argument("--kinds", nargs="+", default=KINDS, choices=sorted(set(KINDS)), help="to draw scenarios from")
    parser.add_argument("--rates", type=float, nargs=2, default=(0.003, 0.0005), help="of learning, first and last")
    parser.add_argument("--start", type=Path, help="a network to go on from, instead of a rough guess")
    parser.add_argument("--games", type=Path, help="a folder that keeps the games, for a later run to go on with")
    parser.add_argument("--out", type=Path, default=NETWORK)
    options = parser.parse_args()

    learner = Learner(dict(np.load(options.start)) if options.start else untaught())
    rng, games = np.random.default_rng(options.seed), []
    for kept in sorted(options.games.glob("*.pickle")) if options.games else ():
        games += pickle.loads(kept.read_bytes())
    for generation, rate in enumerate(np.geomspace(*options.rates, options.generations).tolist()):
        first, fresh, start = options.seed + generation * MAPS, [], time.process_time()
        for number in range(first, first + MAPS):
            game = practice(number, tuple(options.kinds))
            general = Apprentice(game, network.NetworkModel(game.board, learner.steady))
            fresh += [play(general, Luck(f"fit/{number}/{repeat}")) for repeat in range(GAMES_A_MAP)]
        games += fresh
        played, positions = time.process_time(), sum(len(lessons.held) for lessons in fresh)
        # Older games were played by a weaker network, and their targets rest on its estimates.
        miss = study(learner, games[len(games) // 3 :], READINGS * positions // BATCH, rate, rng)
        np.savez(options.out, **learner.steady)
        if options.games:
            (options.games / f"{first:08}.pickle").write_bytes(pickle.dumps(fresh))
        seconds = f"{played - start:.1f} s playing, {time.process_time() - played:.1f} s learning"
        print(f"generation {generation + 1}: {positions:,} positions, error {miss**0.5:.4f}, {seconds}", flush=True)


if __name__ == "__main__":
    main()
