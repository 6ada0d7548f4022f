"""What the benchmarks share: playing a contest, and printing Markdown tables."""

from poultry_tui.simulate.contest import play
from poultry_tui.simulate.tally import Contest, ContestTally


def tally_of(contest: Contest, jobs: int) -> ContestTally:
    tally = ContestTally(contest)
    for played in play(contest, jobs):
        tally.add(played)
    return tally


def print_row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def print_heading(*titles: str) -> None:
    print_row(*titles)
    print("|---" * len(titles) + "|")
