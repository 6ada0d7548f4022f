"""The command that plays bots against each other."""

from contextlib import closing
from pathlib import Path

import click
from click.shell_completion import CompletionItem

from poultry_tui.cli import common
from poultry_tui.core.words import count


@click.command(epilog="Example: poultry simulate bangar --seats normal,easy --games 200 --seed 1")
@common.scenario_argument
@click.option("--seats", metavar="A,B", help="Levels or generals.  [default: normal in the fewest seats]")
@common.rule_option
@click.option("--games", type=click.IntRange(min=1), default=200, show_default=True, help="How many to play.")
@common.seed_option
@click.option("--jobs", type=click.IntRange(1, 256), help="How many processes.  [default: one for each core]")
@click.option(
    "--records",
    type=Path,
    metavar="DIR",
    shell_complete=lambda _, __, typed: [CompletionItem(typed, type="dir")],
    help="Write each game's record into this folder.",
)
@common.bot_options
@common.json_option
def simulate(
    scenario: str,
    seats: str | None,
    rules: tuple[str, ...],
    games: int,
    seed: int | None,
    jobs: int | None,
    records: Path | None,
    bots: tuple[str, ...],
    bot_seconds: float | None,
    as_json: bool,
) -> None:
    """Play bots against each other, to see who wins and whether a scenario is fair.

    The seats rotate from game to game. Ctrl-C, or a worker being killed, gives the results so far.
    """
    from rich.console import Console

    from poultry_tui.arena.contest import cores, play
    from poultry_tui.arena.report import figures, report
    from poultry_tui.arena.tally import ContestTally
    from poultry_tui.arena.terms import Contest
    from poultry_tui.arena.workers import WorkerLostError
    from poultry_tui.content.generals import seatable
    from poultry_tui.core.levels import HUMAN
    from poultry_tui.core.luck import short_seed

    loaded = common.load_scenario(scenario, rules)
    programs = common.programs(bots, bot_seconds)
    known = [player for player in (*seatable(), *programs) if player != HUMAN]
    players = ["normal"] * loaded.players[0] if seats is None else common.read_seats(seats, known)
    contest = Contest(loaded, tuple(players), games, short_seed() if seed is None else seed, records, programs)
    tally = ContestTally(contest)
    lost = None
    try:
        with closing(play(contest, jobs or cores())) as outcomes, common.long_run() as progress:
            for outcome in progress.track(outcomes, games, description="Playing"):
                tally.add(outcome)
    except (KeyboardInterrupt, WorkerLostError) as stop:
        lost = stop if isinstance(stop, WorkerLostError) else None
        click.echo(f"Stopped after {tally.games:,} of {games:,} games.", err=True)
    for (player, reason), times in tally.forfeits.most_common(10):
        click.echo(f"{player} forfeited {count(times, 'game')}: {reason}", err=True)
    if as_json:
        common.print_json(figures(tally))
    else:
        console = Console(highlight=False)
        for part in report(tally):
            console.print(part)
    if lost:
        raise lost
