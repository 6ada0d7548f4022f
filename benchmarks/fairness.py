"""Prints the table in docs/shelf.md: each seat's share of the wins with `normal` bots, at every size of table.

.venv/bin/python benchmarks/fairness.py [--games N] [--jobs N] [SCENARIO...]
"""

import argparse
import os
import statistics

from poultry_tui.arena.contest import Contest, play
from poultry_tui.arena.tally import Tally
from poultry_tui.content.shelf import Shelf
from poultry_tui.games import seats_of

GAMES = {"chicken": 4000, "bangar": 400}


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("scenarios", nargs="*")
    parser.add_argument("--games", type=int)
    parser.add_argument("--jobs", type=int, default=os.cpu_count() or 1)
    options, shelf = parser.parse_args(), Shelf()
    print("| scenario | players | median rounds | shares by seat, % | furthest from even |\n|---|---|---|---|---|")
    for name in options.scenarios or shelf.files():
        scenario = shelf.load(name)
        games = options.games or GAMES[scenario.game]
        for players in seats_of(scenario):
            tally = Tally(contest := Contest(scenario, ("normal",) * players, games, seed=1))
            for outcome in play(contest, options.jobs):
                tally.add(outcome)
            shares = [100 * wins / tally.games for wins in tally.seat_wins]
            rounds, worst = statistics.median_low(tally.rounds.elements()), max(abs(s - 100 / players) for s in shares)
            print(
                f"| `{name}` | {players} | {rounds} | {' '.join(f'{s:.0f}' for s in shares)} | {worst:.1f} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
