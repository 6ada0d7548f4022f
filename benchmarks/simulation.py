"""Prints the tables in docs/dev/speed.md: the speed of `poultry simulate` on one core, and two jobs against one.

.venv/bin/python benchmarks/simulation.py [speed] [jobs]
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

from common import print_heading, print_row

GAMES = {"bangar": 600, "chicken": 10_000}
"""How many games of each take a few seconds."""
LAPS = 3


class Run(NamedTuple):
    moves: int
    seconds: float
    cpu_seconds: float
    megabytes: float
    """The peak of the largest process."""


def simulate(scenario: str, players: int, games: int, jobs: int = 1) -> Run:
    """The whole command, start-up included."""
    options = f"--seats {','.join(['random'] * players)} --games {games} --jobs {jobs} --seed 1 --json"
    command, start = [sys.executable, "-m", "poultry_tui", "simulate", scenario, *options.split()], time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        moves = json.load(process.stdout)["moves"]
        _, _, usage = os.wait4(process.pid, 0)
    return Run(moves, time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def speed() -> None:
    print_heading("game", "players", "moves a second")
    for scenario, games in GAMES.items():
        for players in (2, 4):
            laps = [simulate(scenario, players, games) for _ in range(LAPS)]
            rate = median(run.moves / run.cpu_seconds for run in laps)
            print_row(scenario, players, f"{round(rate, -3):,.0f}")


def side_by_side(scenario: str, games: int) -> Run:
    """The slower of two separate commands with half of the games each: all that the machine's two cores can give."""
    with ThreadPoolExecutor(2) as threads:
        return max(threads.map(lambda _: simulate(scenario, 2, games // 2), range(2)), key=lambda run: run.seconds)


def jobs() -> None:
    print_heading("game", "games", "two jobs", "two commands", "megabytes", "with a tenth of the games")
    for scenario, tenth in GAMES.items():
        games = 10 * tenth
        laps = [
            (simulate(scenario, 2, games), simulate(scenario, 2, games, jobs=2), side_by_side(scenario, games))
            for _ in range(LAPS)
        ]
        one, two, apart = (median(run.seconds for run in runs) for runs in zip(*laps, strict=True))
        peak, few = max(run.megabytes for _, run, _ in laps), simulate(scenario, 2, tenth, jobs=2)
        gains = f"{one / two:.2f} ×", f"{one / apart:.2f} ×"
        print_row(scenario, f"{games:,}", *gains, f"{peak:.1f}", f"{few.megabytes:.1f}")


PARTS = {"speed": speed, "jobs": jobs}

if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("parts", nargs="*", default=[*PARTS])
    for part in parser.parse_args().parts:
        PARTS[part]()
        print()
