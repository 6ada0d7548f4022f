"""The commands that work out chances, or measure them by playing bots against each other."""

import os
import textwrap
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import click
from click.shell_completion import CompletionItem

from poultry_tui.cli import common
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.levels import HUMAN
from poultry_tui.core.luck import short_seed
from poultry_tui.core.scenario import Scenario
from poultry_tui.core.words import count, listed, printable

if TYPE_CHECKING:
    from poultry_tui.simulate.verdict import SeatBalance, Trial


@click.command(epilog="Example: poultry odds bangar --attack ppc --defend iii")
@common.scenario_argument
@click.option("--attack", required=True, metavar="UNITS", help="The attackers' symbols.")
@click.option("--defend", required=True, metavar="UNITS", help="The defenders' symbols.")
@click.option("--at", metavar="ID", help="The territory attacked, which matters if it is a fort.")
@common.json_option
def odds(scenario: str, attack: str, defend: str, at: str | None, as_json: bool) -> None:
    """The exact odds of a Bangar battle, fought to the last unit with the weakest lost first."""
    from poultry_tui.simulate.analysis import odds_for

    table = odds_for(common.load_scenario(scenario), attack, defend, at)
    if as_json:
        common.print_json(table.as_json)
    else:
        common.print_table((table.heading, ""), [(words, f"{chance:7.2%}") for words, chance in table.chances.items()])


@click.command(epilog="Example: poultry solve chicken --rule reroll_bust_penalty=true")
@common.scenario_argument
@common.rule_option
@common.json_option
def solve(scenario: str, rules: tuple[str, ...], as_json: bool) -> None:
    """Solve a Chicken! scenario for two players, and chart when to re-roll."""
    from rich.console import Console

    from poultry_tui.simulate.analysis import SlowSolver, solver_for

    solver = solver_for(common.load_scenario(scenario, rules))
    if isinstance(solver, SlowSolver):
        with common.long_run() as bars:
            bar = bars.add_task("Listing the rolls", total=None)
            solver.work_out(lambda stage, done, total: bars.update(bar, description=stage, completed=done, total=total))
    if as_json:
        if not solver.exact:
            click.echo("This scenario is too large to solve, so the figures are estimates.", err=True)
        common.print_json(solver.figures())
    else:
        console = Console(highlight=False, markup=False)
        for part in solver.report():
            console.print(part)


@click.command(epilog="Example: poultry simulate bangar --seats normal,easy --games 200 --seed 1")
@common.scenario_argument
@click.option("--seats", metavar="A,B", help="Levels, strengths or generals.  [default: normal in the fewest seats]")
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

    from poultry_tui.ai.strengths import within_reach
    from poultry_tui.content.generals import seatable
    from poultry_tui.simulate.contest import WorkerLostError, cores, play
    from poultry_tui.simulate.report import figures, report
    from poultry_tui.simulate.tally import Contest, ContestTally

    loaded = common.load_scenario(scenario, rules)
    programs = common.programs(bots, bot_seconds)
    known = [player for player in (*seatable(), *programs) if player != HUMAN]
    players = ["normal"] * loaded.players[0] if seats is None else common.read_seats(seats, known)
    players = [within_reach(player, loaded) for player in players]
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


@click.command(epilog="Example: poultry balance my-map.yaml --write")
@common.scenario_argument
@click.option("--players", type=int, multiple=True, metavar="N", help="How many play; repeatable.  [default: all]")
@click.option("--games", type=click.IntRange(min=1), help="How many in a set.  [default: 600 wars, or 2,000 races]")
@click.option("--seed", type=int, help="The same seed gives the same result.")
@click.option("--write", is_flag=True, help="Put what it suggests in the file.")
@common.json_option
def balance(
    scenario: str, players: tuple[int, ...], games: int | None, seed: int | None, write: bool, as_json: bool
) -> None:
    """Measure how fair each seat is, and find the head starts that even them.

    `normal` bots, and in a war `hard` ones too, play one to six sets of games for each number of players.
    For a set piece it also tries a unit or a round more or less.
    Ctrl-C, or a worker being killed, gives, and writes, what is finished.
    """
    from rich.markup import escape

    from poultry_tui.simulate import balance as balancing
    from poultry_tui.simulate.contest import WorkerLostError
    from poultry_tui.simulate.verdict import LEVEL

    loaded = common.load_scenario(scenario)
    path = _own_file(scenario) if write else None
    seed = short_seed() if seed is None else seed
    tables: list[SeatBalance] = []
    interrupted, lost = False, None
    try:
        with common.long_run() as bars:
            bar = bars.add_task("Starting", total=None)

            def progress(stage: str, done: int, total: int) -> None:
                if not done:
                    bars.reset(bar, total=total, description=escape(stage))
                bars.update(bar, completed=done)

            def so_far(trial: "Trial") -> None:
                if trial.games in (balancing.ROUGH_GAMES, 5 * balancing.ROUGH_GAMES):
                    rough = f"{len(trial.head_start)} players, after {trial.games} games: {trial.so_far}"
                    bars.console.print(printable(rough), markup=False, highlight=False)

            found = balancing.balance(loaded, players=players, games=games, seed=seed, progress=progress, so_far=so_far)
            for table in found:
                tables.append(table)
    except (KeyboardInterrupt, WorkerLostError) as stop:
        interrupted, lost = True, stop if isinstance(stop, WorkerLostError) else None
        click.echo(f"Stopped with {count(len(tables), 'table')} finished.", err=True)
    if as_json:
        about = {"scenario": loaded.name, "seed": seed, "level": LEVEL, "interrupted": interrupted}
        common.print_json(about | {"tables": [table.as_json() for table in tables]})
    else:
        click.echo(f"{loaded.name}: wins by seat between `{LEVEL}` bots, seed {seed}")
        for table in tables:
            _print(table)
    changed = [table for table in tables if table.changed]
    if path:
        _write(path, loaded, changed)
    elif any(table.last.tweaks for table in changed) and not as_json:
        click.echo("\nWith --write, it makes that change in a file of your own.")
    elif changed and not as_json:
        starts = ", ".join(f"{table.players}: {list(table.head_start)}" for table in changed)
        click.echo(f"\nTo use them, add `head_start: {{{starts}}}` to a file of your own, as --write does.")
    if lost:
        raise lost


def _print(table: "SeatBalance") -> None:
    def shares(label: str, trial: "Trial") -> Iterator[list[str]]:
        yield [f"  {label}", *(f"{share:6.1%}" for share in trial.shares)]
        yield from shares(f"  `{trial.strong.level}`", trial.strong) if trial.strong else ()

    rows = [*shares("as it is", table.first)]
    if table.changed and not table.last.tweaks:
        rows.append(["  head start", *(f"{start:6}" for start in table.head_start)])
    rows += shares("changed" if table.last.tweaks else "with it", table.last) if table.changed else ()
    click.echo()
    common.print_table([f"{table.players} players".ljust(12), *map(table.first.name, range(table.players))], rows)
    click.echo(textwrap.fill(table.verdict, 79, initial_indent="  ", subsequent_indent="  "))


def _own_file(name: str) -> Path:
    from poultry_tui.content.loader import Library

    path = common.library().find(name)
    for id_, bundled in Library().files().items():
        if bundled.resolve() == path.resolve():
            raise PoultryError(
                f"--write: `{id_}` comes with Poultry, so it is not changed. "
                f"Make your own with `poultry show {id_} > my-{id_}.yaml`, and balance that."
            )
    if not os.access(path, os.W_OK):
        raise PoultryError(printable(f"--write: {path} is read-only; balance a copy."))
    return path


def _write(path: Path, measured: Scenario, changed: "list[SeatBalance]") -> None:
    from poultry_tui.editor.draft import Draft, ScenarioEdits
    from poultry_tui.simulate.balance import with_changes
    from poultry_tui.simulate.verdict import changes_of

    if not changed:
        click.echo(printable(f"There is nothing to write, so {path} is as it was."), err=True)
        return
    draft = Draft(path, common.library())
    if draft.checked.scenario != measured:
        raise PoultryError(printable(f"{path} changed while it was measured, so nothing was written."))
    changes = changes_of(changed)
    keys = listed(dict.fromkeys(f"`{trail[0]}`" for trail in changes))
    ScenarioEdits(draft).put_all(changes)
    if draft.checked.scenario != with_changes(measured, changes):
        cause = f"writing {keys} would change something else in it too, as through an anchor or `<<`"
        raise PoultryError(printable(f"{path} is as it was: {cause}. Make the change in a text editor."))
    draft.save()
    click.echo(printable(f"Wrote {keys} in {path}."), err=True)
