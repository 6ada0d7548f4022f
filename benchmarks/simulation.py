"""Prints the tables in docs/speed.md: `poultry simulate` against catanatron, and two jobs against one.

.venv/bin/pip install --target .venv/yardstick catanatron==3.2.1
PYTHONPATH=.venv/yardstick .venv/bin/python benchmarks/simulation.py [speed] [jobs]
"""

import argparse
import json
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median
from typing import NamedTuple

GAMES = {"bangar": 600, "chicken": 10_000}
"""Some seconds' worth of each."""
LAPS = 3


class Run(NamedTuple):
    moves: int
    seconds: float
    megabytes: float
    """The peak of the largest process."""


def simulate(scenario: str, players: int, games: int, jobs: int = 1) -> Run:
    """The whole command, start-up included."""
    options = f"--seats {','.join(['random'] * players)} --games {games} --jobs {jobs} --seed 1 --json"
    command, start = [sys.executable, "-m", "poultry_tui", "simulate", scenario, *options.split()], time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        moves = json.load(process.stdout)["moves"]
        _, _, usage = os.wait4(process.pid, 0)
    return Run(moves, time.perf_counter() - start, usage.ru_maxrss / 1024)


def catanatron(players: int, games: int = 40) -> float:
    """Actions a second, start-up excluded."""
    from catanatron import Color, Game, RandomPlayer

    actions, start = 0, time.perf_counter()
    for seed in range(1, games + 1):
        game = Game([RandomPlayer(color) for color in list(Color)[:players]], seed=seed)
        game.play()
        actions += len(game.state.actions)
    return actions / (time.perf_counter() - start)


def speed() -> None:
    print("| game | players | moves a second | catanatron's actions a second | ratio |\n|---|---|---|---|---|")
    for scenario, games in GAMES.items():
        for players in (2, 4):
            # In alternation, so that a change in the machine's pace falls on both.
            laps = [(simulate(scenario, players, games), catanatron(players)) for _ in range(LAPS)]
            ours, theirs = median(run.moves / run.seconds for run, _ in laps), median(rate for _, rate in laps)
            print(f"| {scenario} | {players} | {ours:,.0f} | {theirs:,.0f} | {ours / theirs:.1f} × |", flush=True)


def side_by_side(scenario: str, games: int) -> Run:
    """The slower of two separate commands with half of the games each: all that the machine's two cores can give."""
    with ThreadPoolExecutor(2) as threads:
        return max(threads.map(lambda _: simulate(scenario, 2, games // 2), range(2)), key=lambda run: run.seconds)


def jobs() -> None:
    print("| game | games | seconds, one job | two jobs | two commands | megabytes | with a tenth of the games |")
    print("|---" * 7 + "|")
    for scenario, tenth in GAMES.items():
        games = 10 * tenth
        laps = [
            (simulate(scenario, 2, games), simulate(scenario, 2, games, jobs=2), side_by_side(scenario, games))
            for _ in range(LAPS)
        ]
        one, two, apart = (median(run.seconds for run in runs) for runs in zip(*laps, strict=True))
        peak, few = max(run.megabytes for _, run, _ in laps), simulate(scenario, 2, tenth, jobs=2)
        print(
            f"| {scenario} | {games:,} | {one:.1f} | {one / two:.2f} × | {one / apart:.2f} × "
            f"| {peak:.1f} | {few.megabytes:.1f} |",
            flush=True,
        )


PARTS = {"speed": speed, "jobs": jobs}

if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("parts", nargs="*", default=[*PARTS])
    for part in parser.parse_args().parts:
        PARTS[part]()
        print()
