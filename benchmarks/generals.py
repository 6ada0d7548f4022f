"""Prints the generals' table in docs/dev/measurements.md: their ratings, and how their styles differ.

.venv/bin/python benchmarks/generals.py [--games bangar chicken] [--scale X] [--write]
"""

import argparse
import json
import math
import sys
from collections import defaultdict
from collections.abc import Callable
from itertools import combinations, pairwise
from statistics import fmean, median
from typing import NamedTuple

import numpy as np
from common import print_heading, print_row, tally_of

from poultry_tui.ai.bot import Bot
from poultry_tui.ai.game_bots import bot_for
from poultry_tui.api import load
from poultry_tui.content.generals import RATINGS, all_generals, own_files, ratings_of
from poultry_tui.content.loader import Library
from poultry_tui.core.levels import LEVELS, Style
from poultry_tui.games import GAMES
from poultry_tui.games.bangar.bots.styled import StyledWarBot, weakest_rivals
from poultry_tui.games.bangar.rules.odds import odds_at
from poultry_tui.simulate.contest import MOST_MOVES, play_out
from poultry_tui.simulate.tally import Contest

ANCHOR, ANCHOR_RATING = "normal", 1500
ELO = 400 / math.log(10)
POOR_ODDS = 0.4
BOARDS = {"bangar": ("harvest-war", "bangar"), "chicken": ("chicken",)}
"""The first game's rating is the one that is given where there is room for only one."""
OWN = {file.general.id for file in own_files() if file.general}
STYLES = {level: Style(level) for level in LEVELS} | {id_: general.style for id_, general in all_generals().items()}
ALIKE = {"chicken": (Style("hard"), Style("expert"))}
"""These win under 51% against the anchor, so they are rated with it, and shown as one opponent."""
COLUMNS = ("easy", "normal", "hard", *all_generals())


def war_figures(game, positions, move):
    """For each figure that this decision counts towards, its value."""
    war, (verb, *words) = positions[-1], move.split()
    board, seat = game.board, war.to_move
    if verb in ("fight", "retreat") and len(game.legal(war)) > 1:
        yield "retreats", verb == "retreat"
    if verb == "end":
        yield "turns with an attack", war.attacked
        yield "value of a territory held", fmean(board.values[place] for place in war.territories(seat))
    if verb == "attack":
        target = board.index[words[1]]
        owner, defenders = war.owners[target], war.units[target]
        odds = odds_at(board, words[2], defenders, target).attacker
        yield "attacks at poor odds", odds < POOR_ODDS
        yield "attacks on lone units", len(defenders) == 1
        yield "attacks on the weakest", owner in weakest_rivals(war)
        if grudge := StyledWarBot.last_harm(reversed(positions), seat):
            yield "attacks on the last attacker", owner == grudge.against
            if war.owners[grudge.place] != seat:
                yield "attacks on the place just lost", target == grudge.place


def race_figures(game, positions, move):
    race = positions[-1]
    if "reroll" in (legal := game.legal(race)):
        yield "re-rolls", move == "reroll"
        if race.faces.count("fox") == game.bust_at - 1:
            is_behind = race.scores[race.turn] < max(race.scores)
            yield f"re-rolls at two foxes, {'behind' if is_behind else 'ahead'}", move == "reroll"
    if "chicken-out" in legal:
        yield "chickens out", move == "chicken-out"


class Study(NamedTuple):
    """Where a game's styles are watched, and what is counted."""

    scenario: str
    players: int
    games: int
    figures: Callable
    rows: tuple[str, ...]


WAR_ROWS = (
    "turns with an attack", "attacks at poor odds", "attacks on the weakest", "attacks on lone units",
    "attacks on the last attacker", "attacks on the place just lost", "retreats", "value of a territory held",
)  # fmt: skip
RACE_ROWS = (
    "re-rolls", "re-rolls at two foxes, ahead", "re-rolls at two foxes, behind", "chickens out", "dice passed on",
)  # fmt: skip
STUDIES = {
    "bangar": Study("harvest-war", 4, 60, war_figures, WAR_ROWS),
    "chicken": Study("chicken", 2, 500, race_figures, RACE_ROWS),
}
MEANS = ("value of a territory held", "dice passed on")
"""The other rows are shares."""


class Watched(Bot):
    def __init__(self, bot, figures):
        self.game, self.bot, self.figures, self.seen = bot.game, bot, figures, defaultdict(list)

    def decide(self, state, luck):
        return self.decide_after([state], luck)

    def decide_after(self, positions, luck):
        move = self.bot.decide_after(positions, luck)
        for name, value in self.figures(self.game, positions, move):
            self.seen[name].append(value)
        return move


def watch(study, player, scale):
    """What was seen in each game, with `normal` in every other seat."""
    game = load(study.scenario, study.players)
    bot, normal = bot_for(game, player), bot_for(game, "normal")
    is_slow = study.scenario != "chicken" and STYLES[player].level == "expert"
    for number in range(max(study.players, round(study.games * scale / (5 if is_slow else 1)))):
        watched, seat = Watched(bot, study.figures), number % study.players
        bots = [watched if other == seat else normal for other in range(study.players)]
        positions = play_out(game, bots, number, MOST_MOVES)
        if "dice passed on" in study.rows:
            turns = pairwise(positions)
            watched.seen["dice passed on"] = [now.hand for last, now in turns if last.turn == seat != now.turn]
        yield watched.seen


def mean_and_margin(by_game):
    """The 95% margin goes by whole games, since the decisions in one are not independent."""
    sums, counts = np.array([(sum(values), len(values)) for values in by_game]).T
    mean = sums.sum() / max(1, counts.sum())
    return mean, 1.96 * np.linalg.norm(sums - mean * counts) / max(1, counts.sum())


def print_styles(study, scale):
    seen = [list(watch(study, player, scale)) for player in COLUMNS]
    for row in study.rows:
        means, margins = zip(*(mean_and_margin([game[row] for game in games]) for games in seen), strict=True)
        print_row(row, *(format(figure, ".2f" if row in MEANS else ".0%") for figure in (*means, median(margins))))


def games_between(game, pair):
    """On each board. A war is played only between levels that are near, as any other result is foregone."""
    if game == "chicken":
        return 1000
    low, high = sorted(list(LEVELS).index(STYLES[player].level) for player in pair)
    return 0 if high - low > 1 else {"expert": 10, "hard": 16}.get(list(LEVELS)[high], 40)


def ratings(game, scale):
    """Elo ratings and their 95% margins, from one Bradley-Terry fit to all the duels."""
    styles = {player: STYLES[ANCHOR] if style in ALIKE.get(game, ()) else style for player, style in STYLES.items()}
    by_style = {style: player for player, style in reversed(styles.items())}  # a general with no leanings is a level
    players = [player for player in styles if by_style[styles[player]] == player]
    wins, duels = np.zeros((len(players), len(players))), 0
    for seed, ((one, first), (other, second)) in enumerate(combinations(enumerate(players), 2)):
        games = 2 * math.ceil(scale * games_between(game, (first, second)) / 2)
        for board in BOARDS[game] if games else ():
            tally = tally_of(Contest(Library().load(board), (first, second), games, seed), 1)
            duels += games
            # A quarter of a win each keeps a clean sweep from meaning an infinite gap.
            wins[one, other] += tally.player_wins[0] + 0.25
            wins[other, one] += tally.player_wins[1] + 0.25
    played, strength = wins + wins.T, np.ones(len(players))
    for _ in range(5000):
        strength = wins.sum(1) / (played / np.add.outer(strength, strength)).sum(1)
        strength /= strength[players.index(ANCHOR)]
    chances = strength[:, None] / np.add.outer(strength, strength)
    weights, free = played * chances * chances.T, [player != ANCHOR for player in players]
    margins = np.zeros(len(players))
    margins[free] = 1.96 * ELO * np.sqrt(np.linalg.inv((np.diag(weights.sum(1)) - weights)[free][:, free]).diagonal())
    print(f"{game}: {duels:,} duels; the widest margin of a rating is {margins.max():.0f}", file=sys.stderr)
    fitted = dict(zip(players, zip(ANCHOR_RATING + ELO * np.log(strength), margins, strict=True), strict=True))
    return {player: fitted[by_style[style]] for player, style in styles.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", nargs="+", choices=BOARDS, default=list(BOARDS))
    parser.add_argument("--scale", type=float, default=1, help="multiplies the numbers of games")
    parser.add_argument("--write", action="store_true", help="store the ratings that the program shows")
    options = parser.parse_args()
    stored = {player: ratings_of(player).copy() for player in STYLES if player not in OWN}
    print_heading("", *(f"`{player}`" for player in COLUMNS), "±")
    for game in options.games:
        fitted = ratings(game, options.scale)
        means, margins = zip(*(fitted[player] for player in COLUMNS), strict=True)
        print_row(f"**{GAMES[game].title}** rating", *(f"{figure:.0f}" for figure in (*means, median(margins))))
        print_styles(STUDIES[game], options.scale)
        for player, row in stored.items():
            row[game] = round(fitted[player][0])
    if options.write:
        order = sorted(stored, key=lambda player: stored[player].get(next(iter(BOARDS)), ANCHOR_RATING))
        RATINGS.write_text("{\n" + ",\n".join(f' "{p}": {json.dumps(stored[p])}' for p in order) + "\n}\n")


if __name__ == "__main__":
    main()
