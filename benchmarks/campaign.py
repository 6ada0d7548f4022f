"""For docs/dev/measurements.md: how hard each mission is, and how often its stars are earned, with bots in your seat.

OPENBLAS_NUM_THREADS=1 .venv/bin/python benchmarks/campaign.py [FILE] [--only ID]... [--games N] [--seed N] [--figures]
"""

import argparse
import statistics
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from common import print_heading, print_row

from poultry_tui.ai.game_bots import bot_for
from poultry_tui.campaign.format import BUNDLED_CAMPAIGN, Mission, Stars, load_campaign, measures_of, stars
from poultry_tui.campaign.missions import Attempt, begin, players_of
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.levels import HUMAN
from poultry_tui.core.luck import Luck
from poultry_tui.core.words import quoted, suggestion
from poultry_tui.games import set_out
from poultry_tui.simulate.contest import cores
from scripts.fitting.together import AT_ONCE, SharedNetwork

ENTER = "enter"
STRENGTHS = ("1000", "1300", "1600", "1900")
TITLES = ("mission", "against", "Enter", "`normal`", *STRENGTHS, "half", "par", "earned", "feat", "earned")


class Game(NamedTuple):
    stars: Stars
    figures: dict[str, int]


def play(mission: Mission, player: str, make_bot, seed: str) -> Game:
    match = begin("", mission)
    match.seed = Luck(seed).below(1 << 63)
    names = [player if name == HUMAN else name for name in players_of(mission)]
    bots, positions = [name != ENTER and make_bot(name) for name in names], [match.state]
    while not match.result:
        if match.to_move is None:
            match.throw()
        else:
            bot = bots[match.to_move]
            match.replay(bot.decide_after(positions, match.luck()) if bot else match.quiet_move)
        positions.append(match.state)
    played = Attempt(match).played()
    figures = {kind: measure.figure(played) for kind, measure in measures_of(mission.scenario.game).items()}
    return Game(stars(played, mission.par, mission.feat), figures)


def games(mission: Mission, number: int, seed: int, player: str) -> list[Game]:
    game = set_out(mission.scenario, len(players_of(mission)))
    seeds = [f"{seed}/{mission.id}/{player}/{each}" for each in range(number)]
    if mission.scenario.game != "bangar":
        return [play(mission, player, partial(bot_for, game), each) for each in seeds]
    network = SharedNetwork(game.board)
    tasks = [partial(play, mission, player, partial(network.bot, game), each) for each in seeds]
    return [one for start in range(0, number, AT_ONCE) for one in network.run_all(tasks[start : start + AT_ONCE])]


def half_strength(played: dict[str, list[Game]]) -> str:
    """Where a straight line through the strengths' log odds of winning crosses even. Each counts as it is sure."""
    wins = np.array([sum(game.stars.won for game in played[strength]) + 0.5 for strength in STRENGTHS])
    losses = len(played[STRENGTHS[0]]) + 1 - wins
    sureness = np.sqrt(wins * losses / (wins + losses))
    slope, start = np.polyfit(list(map(int, STRENGTHS)), np.log(wins / losses), 1, w=sureness)
    return f"{round(-start / slope, -1):.0f}" if slope > 0 else ""


def row(mission: Mission, played: dict[str, list[Game]]) -> list[str]:
    wins = [game for some in played.values() for game in some if game.stars.won]
    cells = [mission.name, ", ".join(player for player in players_of(mission) if player != HUMAN)]
    for player in (ENTER, "normal", *STRENGTHS):
        cells.append(f"{statistics.mean(game.stars.won for game in played[player]):.0%}" if player in played else "")
    cells.append(half_strength(played) if STRENGTHS[0] in played else "")
    for star, challenge in (("par", mission.par), ("feat", mission.feat)):
        earned = f"{statistics.mean([getattr(game.stars, star) for game in wins] or [0]):.0%}"
        cells += [f"`{challenge.kind}: {challenge.bound}`", earned] if challenge else ["", ""]
    return cells


def quartiles(played: dict[str, list[Game]]) -> str:
    """Of everything that a par or a feat may count, in the games that were won."""
    wins = [game.figures for some in played.values() for game in some if game.stars.won]
    cuts = {kind: np.percentile([figures[kind] for figures in wins], (25, 50, 75)) for kind in (wins or [{}])[0]}
    return ", ".join(f"{kind} {'/'.join(f'{cut:.0f}' for cut in three)}" for kind, three in cuts.items())


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("file", nargs="?", type=Path, default=BUNDLED_CAMPAIGN)
    parser.add_argument("--only", action="append", metavar="ID", help="just this mission")
    parser.add_argument("--games", type=int, default=96, help="for each mission and player")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--figures", action="store_true", help="add the quartiles of all that a par or feat may count")
    options = parser.parse_args()
    if options.games < 1:
        parser.error("play at least one game")
    try:
        missions = {mission.id: mission for mission in load_campaign(options.file).missions}
    except PoultryError as error:
        parser.exit(1, f"{error}\n")
    for id_ in options.only or ():
        if id_ not in missions:
            parser.error(f"there is no mission {quoted(id_)}; {suggestion(id_, missions)}")
    print_heading(*TITLES)
    with ProcessPoolExecutor(cores()) as pool:
        for mission in (missions[id_] for id_ in options.only or missions):
            players = (*(STRENGTHS if mission.scenario.game == "bangar" else ()), "normal", ENTER)
            found = pool.map(partial(games, mission, options.games, options.seed), players)
            print_row(*row(mission, played := dict(zip(players, found, strict=True))))
            if options.figures:
                print(f"  {quartiles(played)}")


if __name__ == "__main__":
    main()
