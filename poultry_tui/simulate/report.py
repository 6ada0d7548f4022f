"""The report that `simulate` prints, for a person who wants to know whether a scenario is fair."""

from collections.abc import Iterable, Iterator

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from poultry_tui.core.scenario import Data
from poultry_tui.core.words import count
from poultry_tui.games import game_class
from poultry_tui.simulate.analysis import analysis_of
from poultry_tui.simulate.tally import ContestTally

BAR = 30
MOST_BARS = 10


def report(tally: ContestTally) -> Iterator[RenderableType]:
    contest, analysis = tally.contest, analysis_of(tally.contest.scenario)
    games = count(tally.games, "game") + (f" of {contest.games:,}" if tally.games < contest.games else "")
    yield Text(f"{contest.scenario.name}: {games}, {count(tally.moves, 'move')}, seed {contest.seed}", "bold")
    if not tally.games:
        return
    seats = [f"seat {seat + 1}" for seat in range(len(contest.players))]
    yield from _win_rates("Wins by player", tally, zip(contest.players, tally.player_wins, strict=True))
    yield from _win_rates("Wins by seat", tally, zip(seats, tally.seat_wins, strict=True))
    yield from _bars("Length in rounds", tally, _lengths(tally))
    endings = game_class(contest.scenario.game).endings
    yield from _bars("Endings", tally, [(endings.get(key, key), n) for key, n in tally.endings.most_common()])
    if kinds := analysis.turn_kinds:
        shares = [(words, tally.share_of_turns(kind)) for kind, words in kinds.words.items()]
        yield from _section("Turns", [(words, share, f"{share:6.1%}") for words, share in shares])
    for section in analysis.sections:
        yield from section(tally)


def figures(tally: ContestTally) -> Data:
    """What `simulate --json` prints."""
    found = tally.as_json()
    if kinds := analysis_of(tally.contest.scenario).turn_kinds:
        found["turns"] = tally.turns.total()
        found["turn_shares"] = {kind: tally.share_of_turns(kind) for kind in kinds.words}
    return found


def _section(title: str, rows: Iterable[tuple[str, float, str]]) -> Iterator[RenderableType]:
    table = Table.grid(padding=(0, 2))
    table.add_column(min_width=10)
    for name, length, figures in rows:
        table.add_row(Text(f"  {name}"), Text(("█" * round(length * BAR)).ljust(BAR), "cyan"), figures)
    yield Text(f"\n{title}", "bold")
    yield table


def _win_rates(title: str, tally: ContestTally, wins: Iterable[tuple[str, float]]) -> Iterator[RenderableType]:
    shares = [(name, tally.share(won)) for name, won in wins]
    rows = [(name, s["share"], f"{s['share']:6.1%}  ({s['low']:.1%} to {s['high']:.1%})") for name, s in shares]
    return _section(f"{title}, and the likely range", rows)


def _bars(title: str, tally: ContestTally, games: list[tuple[str, int]]) -> Iterator[RenderableType]:
    most = max(number for _, number in games)
    return _section(title, [(name, number / most, f"{number / tally.games:6.1%}") for name, number in games])


def _lengths(tally: ContestTally) -> list[tuple[str, int]]:
    shortest, longest = min(tally.rounds), max(tally.rounds)
    step = (longest - shortest) // MOST_BARS + 1
    spans = [range(start, start + step) for start in range(shortest, longest + 1, step)]
    return [(f"{s[0]}-{s[-1]}" if step > 1 else str(s[0]), sum(tally.rounds[n] for n in s)) for s in spans]
