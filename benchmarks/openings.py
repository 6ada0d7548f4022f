"""For docs/dev/measurements.md: how often four `hard` bots share out the standard board alike, and what variety costs.

OPENBLAS_NUM_THREADS=1 .venv/bin/python benchmarks/openings.py
"""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from common import print_heading, print_row

from poultry_tui.content.loader import Library
from poultry_tui.core.luck import bot_luck
from poultry_tui.games import set_out
from poultry_tui.simulate.contest import cores
from scripts.fitting.together import AT_ONCE, SharedNetwork

GAMES, PLAYERS = 480, 4


def some_games(name: str, start: int) -> tuple[list[frozenset], list[float]]:
    """Divisions between four as they are, and the wins of two of those against two that fancy no site."""
    game = set_out(Library().load(name), PLAYERS)
    network, seeds = SharedNetwork(game.board), range(start, start + AT_ONCE)

    def division(seed: int) -> frozenset:
        war, bot, moves = game.start(), network.bot(game, "hard"), 0
        while not war.round:
            war, moves = game.advance(war, bot.decide(war, bot_luck(seed, moves))), moves + 1
        return frozenset(frozenset(war.territories(seat)) for seat in range(PLAYERS))

    def mixed(seed: int) -> list:
        bots = [network.bot(game, "hard") for _ in range(PLAYERS)]
        for bot in bots[seed % 2 :: 2]:
            bot.fancy = 0
        return bots

    winners = [positions[-1].result.winners for positions in network.play(game, mixed, seeds)]
    wins = [sum(seat % 2 != seed % 2 for seat in won) / len(won) for seed, won in zip(seeds, winners, strict=True)]
    return network.run_all(partial(division, seed) for seed in seeds), wins


def main() -> None:
    with ProcessPoolExecutor(cores()) as pool:
        found = list(pool.map(partial(some_games, "harvest-war"), range(0, GAMES, AT_ONCE)))
    commonest = max(Counter(division for divisions, _ in found for division in divisions).values())
    print_heading("games", "the commonest division", "wins against bots that fancy no site")
    print_row(GAMES, f"{commonest / GAMES:.0%}", f"{sum(sum(wins) for _, wins in found) / GAMES:.1%}")


if __name__ == "__main__":
    main()
