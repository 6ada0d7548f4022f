"""The commands for people who write scenarios."""

import click

from poultry_tui.cli import common
from poultry_tui.core.scenario import Data
from poultry_tui.core.words import count, printable, span


@click.command()
@common.json_option
def scenarios(as_json: bool) -> None:
    """List the bundled scenarios and your own."""
    from poultry_tui.games import seats_of

    shelf = common.shelf()
    entries: list[Data] = []
    rows = []
    for id_, path in shelf.files().items():
        scenario, problems = shelf.check(id_)
        entry = {"id": id_, "name": id_, "game": None, "path": str(path), "ok": scenario is not None}
        if scenario:
            seats = seats_of(scenario)
            entry |= {"name": scenario.name, "game": scenario.game, "description": scenario.description}
            entries.append(entry | {"players": {"min": seats[0], "max": seats[-1]}})
            rows.append((id_, scenario.name, scenario.game, span(seats), scenario.description))
        else:
            error = next(problem for problem in problems if problem.severity == "error").headline
            entries.append(entry | {"error": error})
            rows.append((id_, "(broken)", "", "", error))
    if as_json:
        common.print_json(entries)
    else:
        common.print_table(("id", "name", "game", "players", "about"), rows)
        click.echo(printable(f"Your own go in {shelf.own}"), err=True)


@click.command(epilog="Example: poultry check my-map.yaml")
@click.argument("names", metavar="SCENARIO...", nargs=-1, required=True)
@common.json_option
def check(names: tuple[str, ...], as_json: bool) -> None:
    """Find every problem in scenario files. What passes, plays."""
    shelf = common.shelf()
    checked = {name: shelf.check(name) for name in names}
    ok = all(result.scenario for result in checked.values())
    if as_json:
        problems = dict.fromkeys(problem for result in checked.values() for problem in result.problems)
        common.print_json({"ok": ok, "problems": [problem.as_json() for problem in problems]})
    else:
        for name, (scenario, found) in checked.items():
            for problem in found:
                click.echo(str(problem), err=True)
            errors = sum(problem.severity == "error" for problem in found)
            warnings = f", {count(len(found) - errors, 'warning')}" if len(found) > errors else ""
            click.echo(printable(f"{name}: {'ok' if scenario else count(errors, 'error')}{warnings}"))
    if not ok:
        raise SystemExit(1)
