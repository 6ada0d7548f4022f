"""Prints the generals' tables in docs/opponents.md: how their styles differ, and their ratings.

.venv/bin/python benchmarks/generals.py [styles] [ratings] [--scale X] [--write]
"""

import argparse
import json
import math
from collections import defaultdict
from itertools import combinations, pairwise
from statistics import fmean

import numpy as np

from poultry_tui.ai import LEVELS, bot_for
from poultry_tui.ai.bangar.odds import battle_odds
from poultry_tui.ai.bangar.styled import StyledWarrior, weakest_rivals
from poultry_tui.ai.bot import Bot
from poultry_tui.api import load
from poultry_tui.arena.contest import MOST_MOVES, Contest, play
from poultry_tui.arena.playout import play_out
from poultry_tui.arena.tally import Tally
from poultry_tui.content.generals import RATINGS, all_generals, own_files
from poultry_tui.content.shelf import Shelf
from poultry_tui.core.style import Style

ANCHOR, ANCHOR_RATING = "normal", 1500
ELO = 400 / math.log(10)
POOR_ODDS = 0.4
BOARDS = {"bangar": ("harvest-war", "bangar"), "chicken": ("chicken",)}
"""The first game's rating is the one that is given where there is room for only one."""
OWN = {file.general.id for file in own_files() if file.general}
STYLES = {level: Style(level) for level in LEVELS} | {id_: general.style for id_, general in all_generals().items()}


def war_figures(game, positions, move):
    """For each figure that this decision counts towards, its value."""
    war, (verb, *words) = positions[-1], move.split()
    board, seat = game.board, war.to_move
    if verb in ("fight", "retreat") and len(game.legal(war)) > 1:
        yield "retreats", verb == "retreat"
    if verb == "end":
        yield "turns with an attack", war.attacked
        yield "value of land held", fmean(board.values[place] for place in war.territories(seat))
    if verb == "attack":
        target = board.index[words[1]]
        owner, defenders, land = war.owners[target], war.units[target], board.land[target]
        odds = battle_odds(board.army, words[2], defenders, land.fort).attacker
        yield "attacks at poor odds", odds < POOR_ODDS
        yield "on lone units", len(defenders) == 1
        yield "on the weakest", owner in weakest_rivals(war)
        if grudge := StyledWarrior.last_harm(reversed(positions), seat):
            yield "on the last aggressor", owner == grudge.against
            if war.owners[grudge.place] != seat:
                yield "on the place attacked", target == grudge.place


def race_figures(game, positions, move):
    race = positions[-1]
    if "reroll" in (legal := game.legal(race)):
        yield "re-rolls", move == "reroll"
        if race.faces.count("fox") == game.bust_at - 1:
            is_behind = race.scores[race.turn] < max(race.scores)
            yield f"at two foxes, {'behind' if is_behind else 'ahead'}", move == "reroll"
    if "chicken-out" in legal:
        yield "chickens out", move == "chicken-out"


WAR_COLUMNS = (
    "turns with an attack", "attacks at poor odds", "retreats", "on the weakest", "on the last aggressor",
    "on the place attacked", "on lone units", "value of land held",
)  # fmt: skip
RACE_COLUMNS = ("re-rolls", "at two foxes, ahead", "at two foxes, behind", "chickens out", "dice passed on")


class Watched(Bot):
    def __init__(self, game, player, figures):
        self.game, self.bot, self.figures, self.seen = game, bot_for(game, player), figures, defaultdict(list)

    def decide(self, state, luck):
        return self.decide_after([state], luck)

    def decide_after(self, positions, luck):
        move = self.bot.decide_after(positions, luck)
        for name, value in self.figures(self.game, positions, move):
            self.seen[name].append(value)
        return move


def styles(scenario, players, games, figures, columns, only):
    """Each against `normal` in every other seat."""
    game = load(scenario, players)
    print(f"\n| {scenario} | {' | '.join(columns)} |\n{'|---' * (len(columns) + 1)}|")
    for player in only or ("normal", "hard", *all_generals()):
        watched, normal = Watched(game, player, figures), bot_for(game, "normal")
        for number in range(max(players, games // 5 if STYLES[player].level == "expert" else games)):
            seat, positions = number % players, []
            bots = [watched if other == seat else normal for other in range(players)]
            play_out(game, bots, number, MOST_MOVES, positions.append)
            if "dice passed on" in columns:
                turns = pairwise(positions)
                watched.seen["dice passed on"] += [now.hand for last, now in turns if last.turn == seat != now.turn]
        values = [watched.seen[name] or [False] for name in columns]
        cells = [format(fmean(seen), ".0%" if isinstance(seen[0], bool) else ".1f") for seen in values]
        print(f"| `{player}` | {' | '.join(cells)} |", flush=True)


def games_between(game, pair):
    """On each board. A war is played only between levels that are near, as any other result is foregone."""
    if game == "chicken":
        return 600
    low, high = sorted(list(LEVELS).index(STYLES[player].level) for player in pair)
    return 0 if high - low > 1 else {"expert": 10, "hard": 16}.get(list(LEVELS)[high], 40)


def ratings(game, scale):
    """Elo ratings and their 95% margins, from one Bradley-Terry fit to all the duels."""
    by_style = {style: player for player, style in reversed(STYLES.items())}  # a general with no leanings is a level
    players = [player for player in STYLES if by_style[STYLES[player]] == player]
    wins = np.zeros((len(players), len(players)))
    for seed, ((one, first), (other, second)) in enumerate(combinations(enumerate(players), 2)):
        games = 2 * math.ceil(scale * games_between(game, (first, second)) / 2)
        for board in BOARDS[game] if games else ():
            tally = Tally(contest := Contest(Shelf().load(board), (first, second), games, seed))
            for outcome in play(contest, 1):
                tally.add(outcome)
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
    print(f"{game}: {played.sum() / 2:,.0f} duels, counting the half that is added to each pairing")
    fitted = dict(zip(players, zip(ANCHOR_RATING + ELO * np.log(strength), margins, strict=True), strict=True))
    return {player: fitted[by_style[style]] for player, style in STYLES.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["styles", "ratings"])
    parser.add_argument("--scale", type=float, default=1, help="multiplies the numbers of games")
    parser.add_argument("--only", nargs="+", default=(), help="the players whose styles are measured")
    parser.add_argument("--write", action="store_true", help="store the ratings that the program shows")
    options = parser.parse_args()
    if "styles" in options.parts:
        styles("harvest-war", 4, round(40 * options.scale), war_figures, WAR_COLUMNS, options.only)
        styles("chicken", 2, round(500 * options.scale), race_figures, RACE_COLUMNS, options.only)
    if "ratings" in options.parts:
        by_game = {game: ratings(game, options.scale) for game in BOARDS}
        order = sorted(STYLES, key=lambda player: by_game[next(iter(BOARDS))][player][0])
        print(f"\n| | {' | '.join(BOARDS)} |\n{'|---' * (len(BOARDS) + 1)}|")
        for player in order:
            cells = ("{:.0f} ± {:.0f}".format(*by_game[game][player]) for game in BOARDS)
            print(f"| `{player}` | {' | '.join(cells)} |")
        if options.write:
            rows = {p: {game: round(by_game[game][p][0]) for game in BOARDS} for p in order if p not in OWN}
            RATINGS.write_text("{\n" + ",\n".join(f' "{p}": {json.dumps(row)}' for p, row in rows.items()) + "\n}\n")


if __name__ == "__main__":
    main()
