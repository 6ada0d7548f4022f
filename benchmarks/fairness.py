"""Prints the table in docs/shelf.md: each seat's share of the wins with `normal` bots, at every size of table.

.venv/bin/python benchmarks/fairness.py [SCENARIO...]
"""

import os
import statistics
import sys

from poultry_tui.arena.contest import Contest, play
from poultry_tui.arena.tally import Tally
from poultry_tui.content.shelf import Shelf
from poultry_tui.games import seats_of

GAMES = {"chicken": 4000, "bangar": 400}


def main() -> None:
    shelf = Shelf()
    print("| scenario | players | median rounds | shares by seat, % | furthest from even |\n|---|---|---|---|---|")
    for name in sys.argv[1:] or shelf.files():
        scenario = shelf.load(name)
        for players in seats_of(scenario):
            tally = Tally(contest := Contest(scenario, ("normal",) * players, GAMES[scenario.game], seed=1))
            for outcome in play(contest, os.cpu_count() or 1):
                tally.add(outcome)
            shares = [100 * wins / tally.games for wins in tally.seat_wins]
            rounds, worst = statistics.median_low(tally.rounds.elements()), max(abs(s - 100 / players) for s in shares)
            print(
                f"| `{name}` | {players} | {rounds} | {' '.join(f'{s:.0f}' for s in shares)} | {worst:.1f} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
