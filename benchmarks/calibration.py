"""Prints the table in docs/dev/measurements.md: how often a seat wins, by the chance that the coach gave it.

.venv/bin/python benchmarks/calibration.py [duels] [crowds] [races]
"""

import argparse
from collections.abc import Iterator
from typing import NamedTuple

import yaml
from common import print_heading, print_row

from poultry_tui.ai.game_bots import advisor_for, bot_for
from poultry_tui.content import loader
from poultry_tui.content.loader import Library
from poultry_tui.core.luck import Luck
from poultry_tui.games import set_out
from poultry_tui.games.bangar.maps.generator import generate, usual_territories


class Sample(NamedTuple):
    title: str
    game: str
    tables: tuple[int, ...]
    """The numbers of players, taken in turn."""
    boards: int
    games_a_board: int


SAMPLES = {
    "duels": Sample("Bangar for 2", "bangar", (2,), 30, 5),
    "crowds": Sample("Bangar for 3 and 4", "bangar", (3, 3, 4, 4), 12, 12),
    "races": Sample("Chicken! for 3 to 8", "chicken", (3, 4, 5, 6, 7, 8), 6, 200),
}


def new_game(sample: Sample, number: int):
    """In Bangar, the standard board and generated maps in turn. The fit has seen none of them."""
    players = sample.tables[number % len(sample.tables)]
    if number % 2 or sample.game != "bangar":
        return set_out(Library().load(sample.game), players)
    text = generate(usual_territories(players) + number % 5, players, number)
    return set_out(loader.from_data(yaml.safe_load(text), "generated"), players)


def forecasts(bot, advisor, luck: Luck) -> Iterator[tuple[float, float]]:
    """For each seat at the start of each turn: the chance given, and its share of the win."""
    game, given = bot.game, {}
    state = game.start()
    while not state.result:
        if state.round and (state.round, state.turn) not in given:
            given[state.round, state.turn] = advisor.chances(state)
        if state.to_move is None:
            state = game.land(state, [luck.choice(die) for die in game.dice_due(state)])
        else:
            state = game.advance(state, bot.decide(state, luck))
    shares = advisor.chances(state)
    for chances in given.values():
        yield from zip(chances, shares, strict=True)


def column(sample: Sample) -> list[str]:
    """For each band: the share won, and how many games it rests on."""
    bands: list[list[tuple[float, int]]] = [[] for _ in range(11)]
    for number in range(sample.boards * sample.games_a_board):
        if number % sample.games_a_board == 0:
            game = new_game(sample, number // sample.games_a_board)
            bot, advisor = bot_for(game, "hard"), advisor_for(game)
        for chance, share in forecasts(bot, advisor, Luck(f"calibration/game/{number}")):
            bands[round(10 * chance)].append((share, number))
    return [
        f"{sum(share for share, _ in band) / len(band):.1%} ({len({number for _, number in band}):,})" if band else ""
        for band in bands
    ]


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("samples", nargs="*", default=[*SAMPLES])
    samples = [SAMPLES[name] for name in parser.parse_args().samples]
    print_heading("chance given", *(sample.title for sample in samples))
    for tenths, cells in enumerate(zip(*map(column, samples), strict=True)):
        print_row(f"{max(0, 10 * tenths - 5)}% to {min(100, 10 * tenths + 5)}%", *cells)


if __name__ == "__main__":
    main()
