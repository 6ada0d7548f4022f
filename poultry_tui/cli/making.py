"""The commands for people who write scenarios."""

from contextlib import suppress
from pathlib import Path

import click

from poultry_tui.cli import common
from poultry_tui.content.generals import read_general
from poultry_tui.content.loader import Library, import_file
from poultry_tui.content.problems import Problem
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.luck import short_seed
from poultry_tui.core.scenario import Data
from poultry_tui.core.words import count, printable, span
from poultry_tui.games import GAMES, seats_of
from poultry_tui.modes import MODES, kind_of_file

_GENERAL_KEYS = ("level", "leanings", "remarks", "portrait")


@click.command()
@common.json_option
def scenarios(as_json: bool) -> None:
    """List the bundled scenarios and your own."""
    library = common.library()
    entries: list[Data] = []
    rows = []
    for id_, path in library.files().items():
        scenario = (checked := library.check(id_)).scenario
        entry = {"id": id_, "name": id_, "game": None, "path": str(path), "ok": scenario is not None}
        if scenario:
            seats = seats_of(scenario)
            entry |= {"name": scenario.name, "game": scenario.game, "description": scenario.description}
            entries.append(entry | {"players": {"min": seats[0], "max": seats[-1]}})
            rows.append((id_, scenario.name, scenario.game, span(seats), scenario.description))
        elif kind := kind_of_file(path):
            rows.append((id_, f"(a {kind})", "", "", f"`poultry {kind} FILE` opens it."))
        else:
            error = checked.errors[0].headline
            entries.append(entry | {"error": error})
            rows.append((id_, "(broken)", "", "", error))
    if as_json:
        common.print_json(entries)
    else:
        common.print_table(("id", "name", "game", "players", "about"), rows)
        click.echo(printable(f"Your own go in {library.own}"), err=True)


def check_any(name: str, library: Library) -> list[Problem]:
    """The problems of a scenario, a general or a mode's file. A key tells which it is, even if misspelt."""
    with suppress(PoultryError):  # a file that cannot be found is reported as a scenario's would be
        if kind := kind_of_file(path := library.find(name), dict.fromkeys(_GENERAL_KEYS, "general")):
            checked = MODES[kind].load("check_file")(path, library) if kind in MODES else read_general(path)
            return list(checked.problems)
    return library.check(name).problems


@click.command(epilog="Example: poultry check my-map.yaml")
@click.argument("names", metavar="SCENARIO...", nargs=-1, required=True, shell_complete=common.scenario_names)
@common.json_option
def check(names: tuple[str, ...], as_json: bool) -> None:
    """Find every problem in scenarios, campaigns and marches. What passes, plays."""
    library = common.library()
    found = {name: check_any(name, library) for name in names}
    every = dict.fromkeys(problem for problems in found.values() for problem in problems)
    ok = all(problem.severity != "error" for problem in every)
    if as_json:
        common.print_json({"ok": ok, "problems": [problem.as_json() for problem in every]})
    else:
        for name, problems in found.items():
            for problem in problems:
                click.echo(str(problem), err=True)
            errors = sum(problem.severity == "error" for problem in problems)
            warnings = f", {count(len(problems) - errors, 'warning')}" if len(problems) > errors else ""
            click.echo(printable(f"{name}: {count(errors, 'error') if errors else 'ok'}{warnings}"))
    if not ok:
        raise SystemExit(1)


@click.command(epilog="Example: poultry show duel > my-duel.yaml")
@common.scenario_argument
@click.option("--neighbours", "--neighbors", is_flag=True, help="List each territory's neighbours instead.")
def show(scenario: str, neighbours: bool) -> None:
    """Print a scenario as one file that needs no other."""
    from poultry_tui.content.export import flatten

    loaded = common.load_scenario(scenario)
    if neighbours:
        from poultry_tui.simulate.analysis import neighbours_in

        common.print_table(("id", "name", "neighbours"), neighbours_in(loaded))
    else:
        click.echo(flatten(loaded).encode(), nl=False)


@click.command(epilog="Example: poultry schema > poultry.schema.json")
def schema() -> None:
    """Print the JSON Schema of a scenario, for your text editor."""
    from poultry_tui.content.export import schema

    common.print_json(schema())


@click.command(epilog="Example: poultry edit my-map.yaml")
@click.argument("file", type=click.Path(readable=False, path_type=Path))
@common.screen_options
def edit(file: Path) -> None:
    """Paint a Bangar map, or watch a Chicken! file as you write it.

    A FILE that is not there yet starts from a blank, a bundled or a generated map. A Risk map is imported.
    """
    from poultry_tui.editor.draft import Draft

    draft = Draft.of_any(file, common.library())
    screens = common.screens("`poultry check` needs none.")
    from poultry_tui.editor.screen import EditorScreen

    screens.show(lambda: EditorScreen(draft))


@click.command(epilog="Example: poultry generate --territories 18 --players 3 --seed 7 > my-map.yaml")
@click.option("--territories", type=int, help="How many.  [default: 9, and 3 more for each player]")
@click.option("--players", type=int, help="The most that it seats.  [default: 4]")
@click.option("--seed", type=int, help="The same seed gives the same map.")
@click.option("--symmetric", is_flag=True, help="The same from every corner for 4 players, or else a mirror image.")
def generate(territories: int | None, players: int | None, seed: int | None, symmetric: bool) -> None:
    """Print a new Bangar scenario."""
    generator = next(game.load("generator") for game in GAMES.values() if game.generator)
    seed = short_seed() if seed is None else seed
    click.echo(generator(territories, players, seed, symmetric).encode(), nl=False)


@click.command("import", epilog="Example: poultry import world.map > world.yaml")
@click.argument("file", type=click.Path(readable=False, path_type=Path))
@click.option("--encoding", metavar="NAME", help="For a file that is not Unicode, such as cp1252.")
def import_(file: Path, encoding: str | None) -> None:
    """Print a Harvest War made from a Risk map, in the .map format of Domination or Conquest."""
    try:
        b"a".decode(encoding or "utf-8", "replace")
    except (LookupError, ValueError):
        raise click.BadParameter("that is not an encoding of text; try cp1252.", param_hint="--encoding") from None
    _, text, notes = import_file(file, encoding)
    for note in notes:
        click.echo(note.headline, err=True)
    click.echo(text.encode(), nl=False)
