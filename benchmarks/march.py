"""How far bots get on the Long March, what each banner adds, and the wait between wars.

.venv/bin/python benchmarks/march.py [levels] [banners] [wait] [--runs N] [--seed N] [--only NAME]... [--file FILE]
"""

import argparse
import statistics
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from common import print_heading, print_row
from msgspec.structs import replace

from poultry_tui.march.bot import march_to_the_end
from poultry_tui.march.camp import Camp, Start
from poultry_tui.march.format import BUNDLED_MARCH, load_march
from poultry_tui.march.state import March
from poultry_tui.simulate.contest import cores
from poultry_tui.storage.local import Store


def wins(terms: dict, level: str, rank: int, seed: int) -> int:
    return march_to_the_end(March.begin(terms, seed, rank), level).wins


def gains(terms: dict, banners: list[str], seed: int) -> list[int]:
    """On is carried from the start, beside the usual four. Off is never taken."""
    start, found = March.begin(terms, seed), []
    usual = march_to_the_end(start, "normal")
    for name in banners:
        on = replace(start, terms=terms | {"most_banners": terms["most_banners"] + 1}, banners=(name,))
        off = march_to_the_end(start, "normal", [name]) if name in usual.banners else usual
        found.append(march_to_the_end(on, "normal").wins - off.wins)
    return found


def longest_wait(terms: dict, seeds: range) -> float:
    """Seconds to load a march, list its choices, make the land of every road, and begin a war."""
    waits = []
    for seed in seeds:
        with tempfile.TemporaryDirectory() as folder:
            Camp(store := Store(Path(folder) / "games.sqlite3"), Start(terms, seed))
            began = time.perf_counter()
            choices = (camp := Camp(store)).choices()
            for road in camp.march.roads():
                camp.march.scenario(road)
            choices[0].run()
            waits.append(time.perf_counter() - began)
    return max(waits)


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("parts", nargs="*", default=["levels", "banners", "wait"])
    parser.add_argument("--runs", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1000)
    parser.add_argument("--only", action="append")
    parser.add_argument("--file", type=Path, default=BUNDLED_MARCH)
    options = parser.parse_args()
    terms, seeds = load_march(options.file), range(options.seed, options.seed + options.runs)
    with ProcessPoolExecutor(cores()) as pool:
        if "levels" in options.parts:
            ends = range(len(terms["stages"]) + 2)
            print_heading("bot", "rank", *(f"{won} won" for won in ends))
            for level, rank in (("normal", 1), ("hard", 1), ("hard", len(terms["ranks"]) + 1)):
                found = list(pool.map(partial(wins, terms, level, rank), seeds))
                print_row(f"`{level}`", rank, *(f"{found.count(won) / len(found):.1%}" for won in ends))
        if "banners" in options.parts:
            banners = options.only or list(terms["banners"])
            print_heading("banner", "more wars won", "standard error")
            for name, found in zip(
                banners, zip(*pool.map(partial(gains, terms, banners), seeds), strict=True), strict=True
            ):
                print_row(name, f"{statistics.fmean(found):+.2f}", f"{statistics.stdev(found) / len(found) ** 0.5:.2f}")
    if "wait" in options.parts:
        print(f"The longest wait between wars is {longest_wait(terms, seeds):.2f} s.")


if __name__ == "__main__":
    main()
