"""For docs/dev/measurements.md: each seat's share of the wins between equal bots, for each number of players.

.venv/bin/python benchmarks/fairness.py [--level LEVEL] [--turns] [--players N]... [--games N] [--jobs N] [SCENARIO...]
"""

import argparse
import statistics

from common import print_heading, print_row, tally_of

from poultry_tui.content.loader import Library
from poultry_tui.games import seats_of
from poultry_tui.simulate.contest import cores
from poultry_tui.simulate.tally import Contest

GAMES = {"chicken": 4000, "bangar": 400}


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("scenarios", nargs="*")
    parser.add_argument("--level", default="normal")
    parser.add_argument("--turns", action="store_true", help="add Bangar's shares of turns with dice and with a retake")
    parser.add_argument("--players", type=int, action="append", help="just this number of players")
    parser.add_argument("--games", type=int)
    parser.add_argument("--jobs", type=int, default=cores())
    options, library = parser.parse_args(), Library()
    kinds = ("dice", "retakes") if options.turns else ()
    print_heading("scenario", "players", "median rounds", "shares by seat, %", "furthest from even", *kinds)
    for name in options.scenarios or library.files():
        scenario = library.load(name)
        games = options.games or GAMES[scenario.game]
        for players in options.players or seats_of(scenario):
            tally = tally_of(Contest(scenario, (options.level,) * players, games, seed=1), options.jobs)
            shares = [100 * wins / tally.games for wins in tally.seat_wins]
            rounds, worst = statistics.median_low(tally.rounds.elements()), max(abs(s - 100 / players) for s in shares)
            turns = (f"{tally.share_of_turns(kind):.1%}" for kind in kinds)
            print_row(f"`{name}`", players, rounds, " ".join(f"{s:.0f}" for s in shares), f"{worst:.1f}", *turns)


if __name__ == "__main__":
    main()
