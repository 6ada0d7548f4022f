"""Prints the table in docs/opponents.md: each opponent against each weaker one.

.venv/bin/python benchmarks/ladder.py
"""

import os
from itertools import combinations

from poultry_tui.ai import LEVELS
from poultry_tui.arena.contest import Contest, play
from poultry_tui.arena.tally import Tally
from poultry_tui.content.shelf import Shelf

GAMES = {"chicken": 10_000, "bangar": 400}


def main() -> None:
    print("| game | opponent | against | games | wins | 95% interval |\n|---|---|---|---|---|---|")
    for name, games in GAMES.items():
        scenario = Shelf().load(name)
        for weaker, stronger in combinations(LEVELS, 2):
            tally = Tally(contest := Contest(scenario, (stronger, weaker), games, seed=1))
            for outcome in play(contest, os.cpu_count() or 1):
                tally.add(outcome)
            wins = "{share:.1%} | {low:.1%} to {high:.1%}".format(**tally.share(tally.player_wins[0]))
            print(f"| {scenario.name} | `{stronger}` | `{weaker}` | {games:,} | {wins} |", flush=True)


if __name__ == "__main__":
    main()
