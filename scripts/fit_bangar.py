"""Trains Bangar's network by playing on generated scenarios. docs/dev/bangar-bots.md has the shipped one's command.

OPENBLAS_NUM_THREADS=1 .venv/bin/python -m scripts.fit_bangar /tmp/games
"""

import argparse
import io
import pickle
from concurrent.futures import ProcessPoolExecutor
from itertools import chain, repeat, zip_longest
from pathlib import Path

import numpy as np
from numpy.random import Generator

from poultry_tui.games.bangar.bots import evaluation
from poultry_tui.simulate.contest import cores
from scripts.fitting.learning import Learner, batches, first_layers, widened
from scripts.fitting.practice import Lessons, play_map, reminders_of, set_targets

NETWORK = Path(evaluation.__file__).with_name("network.npz")
RETARGETED = 1000
"""The older games whose targets are brought up to date in each generation."""
STEPS = 600
"""The most batches learnt from in each generation."""
GAMES_A_STEP = 8
"""While there are few games, there is one batch for this many, so that they are not learnt by heart."""


def save(path: Path, content: bytes) -> None:
    """A run may be stopped at any moment, so the file appears whole."""
    (draft := path.with_suffix(".part")).write_bytes(content)
    draft.replace(path)


def read(path: Path) -> list[Lessons]:
    return pickle.loads(path.read_bytes())


def study(learner: Learner, games: list[Lessons], reminders: list[Lessons], rate: float, rng: Generator) -> None:
    for lessons in games:
        if not lessons.targets[..., 0].any() or rng.random() < RETARGETED / len(games):
            set_targets(lessons, learner.steady)
    steps = min(STEPS, 1 + len(games) // GAMES_A_STEP)
    for batch, reminder in zip_longest(batches(games, steps, rng), batches(reminders, steps, rng) if reminders else ()):
        learner.learn(batch, rate, reminder)


def main() -> None:
    parser = argparse.ArgumentParser(description="Train Bangar's network.")
    parser.add_argument("games", type=Path, help="a folder for the games, from which a stopped run goes on")
    parser.add_argument("--generations", type=int, default=100)
    parser.add_argument("--maps", type=int, default=64, help="in each generation; 0 studies the folder's games again")
    parser.add_argument("--seed", type=int, default=0, help="the number of the first scenario")
    parser.add_argument("--rates", type=float, nargs=2, default=(0.003, 0.0003), help="of learning, first and last")
    parser.add_argument("--start", type=Path, help="a network to go on from, instead of a rough guess")
    parser.add_argument("--widen", type=int, nargs=2, default=(0, 0), help="more units for a territory and a seat")
    parser.add_argument("--remind", type=int, default=0, help="Harvest Wars in which to keep the start's judgement")
    parser.add_argument("--out", type=Path, default=NETWORK)
    parser.add_argument("--jobs", type=int, default=cores(), help="how many processes play; it changes no result")
    options = parser.parse_args()

    options.games.mkdir(parents=True, exist_ok=True)
    start = first_layers(dict(np.load(options.start)) if options.start else {})
    learner, rng = Learner(widened(start, *options.widen)), np.random.default_rng(options.seed)
    games = [] if options.maps else [*chain(*(read(path) for path in sorted(options.games.glob("*.pickle"))))]
    rates = np.geomspace(*options.rates, options.generations).tolist()
    with ProcessPoolExecutor(options.jobs) as pool:
        reminders = list(pool.map(reminders_of, range(options.remind), repeat(start)))
        for generation, rate in enumerate(rates):
            first = options.seed + generation * options.maps
            path, layers = options.games / f"{first:08}.pickle", pickle.loads(pickle.dumps(learner.steady))
            numbers = () if path.exists() else range(first, first + options.maps)
            playing = pool.map(play_map, numbers, repeat(layers))
            if games:  # the earlier games are studied while these are played
                study(learner, games, reminders, rate, rng)
            if numbers:
                save(path, pickle.dumps([*chain(*playing)]))
            games += read(path) if options.maps else []
            if generation == len(rates) - 1:
                study(learner, games, reminders, rate, rng)
            np.savez(content := io.BytesIO(), **learner.steady)
            save(options.out, content.getvalue())
            print(f"generation {generation + 1}: {len(games):,} games", flush=True)


if __name__ == "__main__":
    main()
