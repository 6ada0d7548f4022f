"""Prints the tables in docs/dev/measurements.md: who beats whom, how long they think, and the solver's time.

.venv/bin/python benchmarks/ladder.py [PART]... [--only SEATS]... [--games N]
"""

import argparse
import os
import time
from itertools import product
from pathlib import Path

from common import print_heading, print_row, tally_of

from poultry_tui.ai.game_bots import bot_for
from poultry_tui.api import load
from poultry_tui.content.loader import Library, check_file, with_rules
from poultry_tui.games.bangar.maps.generator import generate
from poultry_tui.games.chicken.bots.solver import Solution, TurnMatrices
from poultry_tui.match.match import Match
from poultry_tui.match.seats import seat
from poultry_tui.simulate.contest import cores, play
from poultry_tui.simulate.tally import Contest, interval

DUELS = {"hard normal": 200, "expert normal": 200, "expert hard": 200}
CROWD = {"expert hard hard hard": 400}
RUNGS = {
    "chicken": dict.fromkeys(("easy random", "normal easy", "hard normal", "expert normal"), 10_000),
    "bangar": dict.fromkeys(("easy random", "normal random", "normal easy", "hard normal normal normal"), 200)
    | DUELS
    | CROWD,
    "generated": DUELS,
    "harvest-war": DUELS | CROWD,
    "generated-harvest": DUELS,
}
MAPS = [(14, 1), (16, 2), (18, 3), (20, 4), (22, 5)]
"""Territories and seed. The network is trained on other seeds."""
SET_PIECES = ("cockcrow-keep", "grain-robbery")
PARTS = [*RUNGS, "set-pieces", "thinking"]


def scenarios(name: str) -> list:
    if not name.startswith("generated"):
        return [Library().load(name)]
    maps = [check_file(Path(name), Library().find, generate(size, 2, seed).encode()).playable() for size, seed in MAPS]
    return maps if name == "generated" else [with_rules(map_, Library().load("harvest-war").rules) for map_ in maps]


def share(wins: float, games: int) -> tuple[str, str, str]:
    low, high = interval(wins / games, games)
    return f"{games:,}", f"{wins / games:.1%}", f"{low:.1%} to {high:.1%}"


def climb(name: str, options: argparse.Namespace) -> None:
    boards = scenarios(name)
    for rung, games in RUNGS[name].items():
        if options.only and rung.replace(" ", ",") not in options.only:
            continue
        player, *rivals = players = tuple(rung.split())
        each = (options.games or games) // len(boards)
        wins = sum(tally_of(Contest(board, players, each, seed=1), options.jobs).player_wins[0] for board in boards)
        against = f"three `{rivals[0]}`" if len(rivals) > 1 else f"`{rivals[0]}`"
        print_row(name, f"`{player}`", against, *share(wins, each * len(boards)))


def set_pieces(options: argparse.Namespace) -> None:
    """Each level against `normal`, from each side."""
    print()
    print_heading("set piece", "side", "opponent", "games", "wins", "95% interval")
    for name, level in product(SET_PIECES, ("normal", "hard", "expert")):
        if options.only and f"{level},normal" not in options.only:
            continue
        games, wins = options.games or 200, [0.0, 0.0]
        contest = Contest(Library().load(name), (level, "normal"), 2 * games, seed=1)
        for played in play(contest, options.jobs):
            if (side := contest.order(played.number).index(0)) in played.result.winners:
                wins[side] += 1 / len(played.result.winners)
        for side, won in zip(contest.scenario.data["sides"], wins, strict=True):
            print_row(name, side["name"], f"`{level}`", *share(won, games))


def thinking(games: int = 2) -> None:
    print()
    print_heading("board", "opponent", "players", "seconds a game", "longest decision")
    for name, players, level in product(("bangar", "harvest-war"), (2, 4), ("hard", "expert")):
        times = []
        for seed in range(games):
            match = Match(Library().load(name), seat([level, *["normal"] * (players - 1)]), seed)
            bots = [bot_for(match.game, each.player) for each in match.seats]
            while not match.result:
                mover, start = match.to_move, time.process_time()
                match.throw() if mover is None else match.replay(bots[mover].decide(match.state, match.luck()))
                if mover == 0:
                    times.append(time.process_time() - start)
        print_row(name, f"`{level}`", players, f"{sum(times) / games:.2f}", f"{max(times):.3f}")
    start = time.perf_counter()
    Solution(TurnMatrices(load("chicken"))).solve()
    print(f"\nSolving the standard race, with no cache, takes {time.perf_counter() - start:.1f} s.")


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("parts", nargs="*", default=PARTS, help=f"of {', '.join(PARTS)}")
    parser.add_argument("--only", action="append", default=[], metavar="SEATS", help="just this row, as hard,normal")
    parser.add_argument("--games", type=int, help="in each row, in place of its usual number")
    parser.add_argument("--jobs", type=int, default=cores())
    arguments = parser.parse_args()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # for the workers
    print_heading("board", "opponent", "against", "games", "wins", "95% interval")
    for part in arguments.parts:
        if part == "thinking":
            thinking()
        elif part == "set-pieces":
            set_pieces(arguments)
        else:
            climb(part, arguments)


if __name__ == "__main__":
    main()
