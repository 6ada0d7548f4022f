"""Prints the table in docs/shelf.md: each seat's share of the wins between equal bots, at every size of table.

.venv/bin/python benchmarks/fairness.py [--level LEVEL] [--turns] [--players N]... [--games N] [--jobs N] [SCENARIO...]
"""

import argparse
import os
import statistics

from poultry_tui.content.loader import Library
from poultry_tui.games import seats_of
from poultry_tui.simulate.contest import play
from poultry_tui.simulate.tally import Contest, ContestTally

GAMES = {"chicken": 4000, "bangar": 400}


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("scenarios", nargs="*")
    parser.add_argument("--level", default="normal")
    parser.add_argument("--turns", action="store_true", help="add Bangar's shares of turns with dice and with a retake")
    parser.add_argument("--players", type=int, action="append", help="just this size of table")
    parser.add_argument("--games", type=int)
    parser.add_argument("--jobs", type=int, default=os.cpu_count() or 1)
    options, library = parser.parse_args(), Library()
    kinds = ("dice", "retakes") if options.turns else ()
    titles = ("scenario", "players", "median rounds", "shares by seat, %", "furthest from even", *kinds)
    print(f"| {' | '.join(titles)} |\n|{'---|' * len(titles)}")
    for name in options.scenarios or library.files():
        scenario = library.load(name)
        games = options.games or GAMES[scenario.game]
        for players in options.players or seats_of(scenario):
            tally = ContestTally(contest := Contest(scenario, (options.level,) * players, games, seed=1))
            for outcome in play(contest, options.jobs):
                tally.add(outcome)
            shares = [100 * wins / tally.games for wins in tally.seat_wins]
            rounds, worst = statistics.median_low(tally.rounds.elements()), max(abs(s - 100 / players) for s in shares)
            turns = "".join(f" {tally.share_of_turns(kind):.1%} |" for kind in kinds)
            print(
                f"| `{name}` | {players} | {rounds} | {' '.join(f'{s:.0f}' for s in shares)} | {worst:.1f} |{turns}",
                flush=True,
            )


if __name__ == "__main__":
    main()
