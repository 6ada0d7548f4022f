"""Prints the coach's tables in docs/dev/measurements.md: its chances against what happened, and its speed.

OPENBLAS_NUM_THREADS=1 .venv/bin/python benchmarks/calibration.py [set-pieces] [missions] [tenths] [time]
"""

import argparse
import asyncio
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from statistics import fmean, median

import yaml
from common import print_heading, print_row

from poultry_tui.ai.bot import Bot, win_shares
from poultry_tui.ai.game_bots import advisor_for, bot_for
from poultry_tui.content import loader
from poultry_tui.content.files import BUNDLED
from poultry_tui.content.loader import Library
from poultry_tui.core.luck import Luck
from poultry_tui.games import set_out
from poultry_tui.games.bangar.bots.advisor import BangarAdvisor
from poultry_tui.games.bangar.maps.generator import generate, usual_territories
from poultry_tui.games.bangar.rules.game import Bangar
from poultry_tui.match.coach import real_chances, verdict
from poultry_tui.match.concurrency import run_inline
from poultry_tui.match.match import Match
from poultry_tui.match.review import review_of
from poultry_tui.match.seats import contenders, seat
from poultry_tui.simulate.contest import MOST_MOVES, cores, play_out
from scripts.fitting.scenarios import unseen_set_pieces
from scripts.fitting.together import SharedNetwork

CANDIDATES, TRIAL_GAMES = 100, 12
GAMES = {"hard": 120, "human": 48}
"""For a true chance, by who is in the first seat. The `human` follows the hints."""
WEAK_GENERALS = ("pip", "spur", "broody")
TABLES = {"equals": ("hard",), "mixed": ("hard", "normal", "1300", "1800", "spur", "millet", "1600")}
"""For the tenths: who is drawn for the seats."""


class HintFollower(Bot):
    def __init__(self, game: Bangar, network: SharedNetwork) -> None:
        self.advisor = BangarAdvisor(game, network)

    def decide(self, state, luck) -> str:
        return self.advisor.options(state)[0].move


def true_chance(game: Bangar, players: list[str], seeds: range) -> float:
    """The first seat's."""
    network = SharedNetwork(game.board)

    def bots(seed: int) -> list[Bot]:
        return [HintFollower(game, network) if each == "human" else network.bot(game, each) for each in players]

    return fmean(win_shares(played[-1].result.winners, 2)[0] for played in network.play(game, bots, seeds))


def opening_error(scenario, players: list[str], only_open: bool = True) -> tuple[float, float] | None:
    """How far the coach's opening chance is from the truth, and the network's alone. None for a foregone war."""
    game = Bangar(scenario, 2)
    if only_open and not 0 < true_chance(game, ["hard", players[1]], range(1000, 1000 + TRIAL_GAMES)) < 1:
        return None
    truth = true_chance(game, players, range(GAMES[players[0]]))
    if only_open and not 0.1 <= truth <= 0.9:
        return None
    advisor = advisor_for(game)
    given, _ = real_chances(advisor, game.start(), contenders(seat(players), "bangar"))
    return abs(given[0] - truth), abs(advisor.chances(game.start())[0] - truth)


def print_errors(title: str, errors: Iterator[tuple[float, float] | None]) -> None:
    kept = list(filter(None, errors))
    print_row(title, len(kept), *(f"{100 * fmean(column):.1f}" for column in zip(*kept, strict=True)))


def set_pieces(pool: ProcessPoolExecutor) -> None:
    scenarios = [game.scenario for game in islice(unseen_set_pieces(), CANDIDATES)]
    print_errors("`hard` against `hard`", pool.map(opening_error, scenarios, [["hard", "hard"]] * CANDIDATES))
    weak = [["human", WEAK_GENERALS[number % len(WEAK_GENERALS)]] for number in range(CANDIDATES)]
    print_errors("the hints against a weak general", pool.map(opening_error, scenarios, weak))


def missions(pool: ProcessPoolExecutor) -> None:
    checked = (Library().check(str(path)).scenario for path in sorted((BUNDLED / "campaign").glob("*.yaml")))
    scenarios = [each for each in checked if each and each.game == "bangar" and len(each.sides) == 2]
    players, every = [["hard", "hard"]] * len(scenarios), [False] * len(scenarios)
    print_errors("the missions, `hard` against `hard`", pool.map(opening_error, scenarios, players, every))


def forecasts(table: str, number: int) -> list[tuple[float, float]]:
    """For each seat in each round of one game: the chance given, and its share of the win."""
    if table == "races":
        game = set_out(Library().load("chicken"), 3 + number % 6)
        players = [("hard", "easy", "hard")[(number // 6 + each) % 3] for each in range(game.players)]
    else:
        size = (2, 2, 2, 3, 2, 2, 4)[number % 7]
        data = yaml.safe_load(generate(usual_territories(size) - number % 3, size, number))
        data["rules"] = Library().load("harvest-war").rules if number % 2 else {"max_rounds": 15}
        game = set_out(loader.from_data(data, "generated"), size)
        players = Luck(f"calibration/{number}").shuffled(TABLES[table] * 4)[:size]
    positions = play_out(game, [bot_for(game, player) for player in players], number, MOST_MOVES)
    advisor, seats = advisor_for(game), contenders(seat(players), game.scenario.game)
    turns = {(each.round, each.turn): each for each in reversed(positions) if each.round and not each.result}
    starts = [state for (round_, turn), state in turns.items() if (round_ + number) % game.players == turn]
    shares = win_shares(positions[-1].result.winners, game.players)
    return [pair for state in starts for pair in zip(real_chances(advisor, state, seats)[0], shares, strict=True)]


def tenths(pool: ProcessPoolExecutor) -> None:
    columns = []
    for table, games in (("equals", 400), ("mixed", 400), ("races", 600)):
        pairs = [pair for game in pool.map(forecasts, [table] * games, range(games)) for pair in game]
        bands = [[pair for pair in pairs if min(9, int(10 * pair[0])) == tenth] for tenth in range(10)]
        columns.append([" → ".join(f"{fmean(side):.0%}" for side in zip(*band, strict=True)) for band in bands])
    print_heading("tenth", "Bangar between `hard` bots", "Bangar between unequal bots", "Chicken! for 3 to 8")
    for tenth, cells in enumerate(zip(*columns, strict=True), 1):
        print_row(tenth, *cells)


def timing(pool: ProcessPoolExecutor) -> None:
    """Each hint is from a coach with nothing cached."""
    print_heading("board", "median hint, s", "longest hint, s", "review, s")
    for name in ("bangar", "harvest-war", "grain-robbery"):
        match, hints = Match(Library().load(name), seat(["1600", "1700"]), 1), []
        bots = [bot_for(match.game, each.player) for each in match.seats]
        while not match.result:
            mover = match.to_move
            match.throw() if mover is None else match.replay(bots[mover].decide(match.state, match.luck()))
        for step in [step for step in match.steps if step.seat is not None][::7]:
            start = time.process_time()
            verdict(advisor_for(match.game), step.before, match.contenders)
            hints.append(time.process_time() - start)
        start = time.process_time()
        asyncio.run(review_of(run_inline, match))
        print_row(name, f"{median(hints):.2f}", f"{max(hints):.2f}", f"{time.process_time() - start:.1f}")


def main() -> None:
    parts = {"set-pieces": set_pieces, "missions": missions, "tenths": tenths, "time": timing}
    parser = argparse.ArgumentParser()
    parser.add_argument("parts", nargs="*", default=list(parts), help=f"of {', '.join(parts)}")
    with ProcessPoolExecutor(cores()) as pool:
        for part in parser.parse_args().parts:
            parts[part](pool)


if __name__ == "__main__":
    main()
