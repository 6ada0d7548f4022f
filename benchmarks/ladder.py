"""Prints the tables in docs/opponents.md: who beats whom, how long they think, and the solver's time.

.venv/bin/python benchmarks/ladder.py [chicken] [bangar] [generated] [thinking] [--only SEATS]... [--expert-duels N]
"""

import argparse
import os
import time
from itertools import product
from pathlib import Path

from poultry_tui.ai import bot_for
from poultry_tui.ai.chicken.solver import Solution
from poultry_tui.ai.chicken.turns import Turns
from poultry_tui.api import load
from poultry_tui.arena.contest import Contest, play
from poultry_tui.arena.tally import Tally, interval
from poultry_tui.content.loader import check_file
from poultry_tui.content.shelf import Shelf
from poultry_tui.match.match import Match
from poultry_tui.match.seats import seat
from poultry_tui.workshop.generator import generate

AGAINST_THREE = "expert normal normal normal"
RUNGS = {
    "chicken": {
        "easy random": 10_000,
        "normal easy": 10_000,
        "hard normal": 10_000,
        "expert normal": 10_000,
    },
    "bangar": {
        "easy random": 200,
        "normal random": 200,
        "normal easy": 200,
        "hard normal": 200,
        "expert normal": 200,
        "expert hard": 200,
        "hard normal normal normal": 200,
        AGAINST_THREE: 200,
    },
    "generated": {"hard normal": 200, "expert normal": 200, "expert hard": 200},
}
MAPS = [(14, 1), (16, 2), (18, 3), (20, 4), (22, 5)]
"""Territories and seed. The evaluation is fitted on other seeds."""


def scenarios(name: str) -> list:
    if name != "generated":
        return [Shelf().load(name)]
    return [check_file(Path(name), Shelf().find, generate(size, 2, seed).encode()).playable() for size, seed in MAPS]


def climb(name: str, only: list[str], expert_duels: int, jobs: int) -> None:
    boards = scenarios(name)
    for rung, games in RUNGS[name].items():
        if only and rung.replace(" ", ",") not in only:
            continue
        player, *rivals = players = tuple(rung.split())
        wins = 0.0
        if player == "expert" and name != "chicken" and len(rivals) == 1:
            games = expert_duels - expert_duels % len(boards)
        for scenario in boards:
            tally = Tally(contest := Contest(scenario, players, games // len(boards), seed=1))
            for outcome in play(contest, jobs):
                tally.add(outcome)
            wins += tally.player_wins[0]
        against = f"three `{rivals[0]}`" if len(rivals) > 1 else f"`{rivals[0]}`"
        low, high = interval(wins / games, games)
        print(
            f"| {name} | `{player}` | {against} | {games:,} | {wins / games:.1%} | {low:.1%} to {high:.1%} |",
            flush=True,
        )


def thinking(games: int = 2) -> None:
    print("\n| Bangar opponent | players | seconds a game | longest decision |\n|---|---|---|---|")
    for players, level in product((2, 4), ("normal", "hard", "expert")):
        times = []
        for seed in range(games):
            match = Match(Shelf().load("bangar"), seat([level, *["normal"] * (players - 1)]), seed)
            bots = [bot_for(match.game, sitter.player) for sitter in match.seats]
            while not match.result:
                mover, start = match.to_move, time.process_time()
                match.throw() if mover is None else match.replay(bots[mover].decide(match.state, match.luck()))
                if mover == 0:
                    times.append(time.process_time() - start)
        print(f"| `{level}` | {players} | {sum(times) / games:.2f} | {max(times):.3f} |", flush=True)
    start = time.perf_counter()
    Solution(Turns(load("chicken"))).solve()
    print(f"\nSolving the standard race, with no cache, takes {time.perf_counter() - start:.1f} s.")


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("parts", nargs="*", default=[*RUNGS, "thinking"])
    parser.add_argument("--only", action="append", default=[], metavar="SEATS", help="just this row, as hard,normal")
    parser.add_argument("--expert-duels", type=int, default=200, help="games in Bangar's slow rows for two")
    parser.add_argument("--jobs", type=int, default=os.cpu_count() or 1)
    arguments = parser.parse_args()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # for the workers
    print("| board | opponent | against | games | wins | 95% interval |\n|---|---|---|---|---|---|")
    for part in arguments.parts:
        thinking() if part == "thinking" else climb(part, arguments.only, arguments.expert_duels, arguments.jobs)


if __name__ == "__main__":
    main()
