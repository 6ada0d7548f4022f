"""The command that makes a scenario fair."""

import os
import textwrap
from pathlib import Path
from typing import TYPE_CHECKING

import click

from poultry_tui.cli import common
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.scenario import Scenario
from poultry_tui.core.words import count, printable

if TYPE_CHECKING:
    from poultry_tui.arena.verdict import SeatBalance


@click.command(epilog="Example: poultry balance my-map.yaml --write")
@common.scenario_argument
@click.option("--players", type=int, multiple=True, metavar="N", help="A size of table; repeatable.  [default: all]")
@click.option("--games", type=click.IntRange(min=1), help="How many in a set.  [default: 600 wars, or 2,000 races]")
@click.option("--seed", type=int, help="The same seed gives the same result.")
@click.option("--write", is_flag=True, help="Put the head starts in the file.")
@common.json_option
def balance(
    scenario: str, players: tuple[int, ...], games: int | None, seed: int | None, write: bool, as_json: bool
) -> None:
    """Measure how fair each seat is, and find the head starts that even them.

    `normal` bots play two to six sets of games for each size of table, or one if it is plainly even.
    Ctrl-C, or a worker being killed, gives, and writes, the tables that are finished.
    """
    from rich.markup import escape

    from poultry_tui.arena import balance as arena
    from poultry_tui.arena.workers import WorkerLostError
    from poultry_tui.core.luck import short_seed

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

            for table in arena.balance(loaded, players=players, games=games, seed=seed, progress=progress):
                tables.append(table)
    except (KeyboardInterrupt, WorkerLostError) as stop:
        interrupted, lost = True, stop if isinstance(stop, WorkerLostError) else None
        click.echo(f"Stopped with {count(len(tables), 'table')} finished.", err=True)
    if as_json:
        about = {"scenario": loaded.name, "seed": seed, "level": arena.LEVEL, "interrupted": interrupted}
        common.print_json(about | {"tables": [table.as_json() for table in tables]})
    else:
        click.echo(f"{loaded.name}: wins by seat between `{arena.LEVEL}` bots, seed {seed}")
        for table in tables:
            _print(table)
    changed = [table for table in tables if table.changed]
    if path:
        _write(path, loaded, changed)
    elif changed and not as_json:
        starts = ", ".join(f"{table.players}: {list(table.head_start)}" for table in changed)
        click.echo(f"\nTo use them, add `head_start: {{{starts}}}` to a file of your own, as --write does.")
    if lost:
        raise lost


def _print(table: "SeatBalance") -> None:
    rows = [["  as it is", *(f"{share:6.1%}" for share in table.before)]]
    if table.changed:
        rows.append(["  head start", *(f"{start:6}" for start in table.head_start)])
        rows.append(["  with it", *(f"{share:6.1%}" for share in table.after)])
    click.echo()
    common.print_table([f"{table.players} players".ljust(12), *(f"seat {n + 1}" for n in range(table.players))], rows)
    click.echo(textwrap.fill(table.verdict, 79, initial_indent="  ", subsequent_indent="  "))


def _own_file(name: str) -> Path:
    from poultry_tui.content.shelf import Library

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
    from poultry_tui.arena.balance import starting_from, with_head_starts
    from poultry_tui.workshop.draft import Draft

    if not changed:
        click.echo(printable(f"There is nothing to write, so {path} is as it was."), err=True)
        return
    draft, wanted = Draft(path, common.library()), measured
    if draft.checked.scenario != measured:
        raise PoultryError(printable(f"{path} changed while it was measured, so nothing was written."))
    draft.change(with_head_starts(draft.text, changed))
    for table in changed:
        wanted = starting_from(wanted, table.head_start)
    if draft.checked.scenario != wanted:
        cause = "writing `head_start` would change something else in it too, as through an anchor or `<<`"
        raise PoultryError(printable(f"{path} is as it was: {cause}. Add `head_start` in a text editor."))
    draft.save()
    click.echo(printable(f"Wrote `head_start` in {path}."), err=True)
