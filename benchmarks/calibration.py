"""Prints the table in docs/bangar-bots.md: how often a seat wins, by the chance that the advisor gave it.

.venv/bin/python benchmarks/calibration.py [GAMES]
"""

import sys
from collections.abc import Iterator

import yaml

from poultry_tui.ai.bangar.advisor import BangarAdvisor
from poultry_tui.ai.bangar.generals import HardGeneral
from poultry_tui.content import loader
from poultry_tui.content.shelf import Shelf
from poultry_tui.core.luck import Luck
from poultry_tui.games.bangar.game import Bangar
from poultry_tui.workshop.generator import generate, usual_territories

TABLES = (2, 2, 2, 3, 2, 2, 4)
GAMES_A_MAP = 5


def new_game(number: int) -> Bangar:
    """The standard board and generated maps in turn. The fit has seen none of them."""
    players = TABLES[number % len(TABLES)]
    if number % 2:
        return Bangar(Shelf().load("bangar"), players)
    text = generate(usual_territories(players) + number % 5, players, number)
    return Bangar(loader.from_data(yaml.safe_load(text), "generated"), players)


def forecasts(bot: HardGeneral, advisor: BangarAdvisor, luck: Luck) -> Iterator[tuple[float, float]]:
    """For each seat at the start of each turn: the chance given, and its share of the win."""
    game, given = bot.game, []
    war = game.start()
    while not war.result:
        if war.to_move is None:
            move = " ".join(["dice", *map(luck.choice, game.dice_due(war))])
        else:
            if war.round and not (war.attacked or war.reinforced):
                given.append(advisor.chances(war))
            move = bot.decide(war, luck)
        war, _ = game.apply(war, move)
    for chances in given:
        yield from zip(chances, advisor.chances(war), strict=True)


def main(games: int = 140) -> None:
    bands: list[list[tuple[float, float, int]]] = [[] for _ in range(11)]
    for number in range(games):
        if number % GAMES_A_MAP == 0:
            game = new_game(number // GAMES_A_MAP)
            bot, advisor = HardGeneral(game), BangarAdvisor(game)
        for chance, share in forecasts(bot, advisor, Luck(f"calibration/game/{number}")):
            bands[round(10 * chance)].append((chance, share, number))
    print("| chance given | forecasts | from games | predicted | won |\n|---|---|---|---|---|")
    for tenths, band in enumerate(bands):
        if band:
            chances, shares, numbers = zip(*band, strict=True)
            print(
                f"| {max(0, 10 * tenths - 5)}% to {min(100, 10 * tenths + 5)}% | {len(band):,} | {len(set(numbers))} "
                f"| {sum(chances) / len(band):.1%} | {sum(shares) / len(band):.1%} |"
            )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
