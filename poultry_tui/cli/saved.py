"""The commands about saved games."""

from datetime import datetime

import click

from poultry_tui.cli import common
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.words import quoted


@click.command()
@common.json_option
def games(as_json: bool) -> None:
    """List saved games, newest first."""
    saved = common.store().games()
    if as_json:
        common.print_json([game._asdict() | {"played": _when(game.played).isoformat()} for game in saved])
    elif not saved:
        click.echo("No saved games yet. Start one with `poultry`.", err=True)
    else:
        common.print_table(
            ("id", "played", "scenario", "moves", "state", "scores"),
            ((g.id, f"{_when(g.played):%Y-%m-%d %H:%M}", g.scenario, g.moves, g.state, g.standings) for g in saved),
        )


def _when(timestamp: float) -> datetime:
    return datetime.fromtimestamp(int(timestamp)).astimezone()


@click.command(epilog="Example: poultry export 3 > game.json")
@click.argument("id_", metavar="ID")
def export(id_: str) -> None:
    """Print a saved game's record."""
    from poultry_tui.match import record

    if not id_.isdecimal() or len(id_) > 20:
        raise PoultryError(f"There is no saved game {quoted(id_)}; `poultry games` lists them.")
    match, _ = common.store().load(int(id_))
    click.echo(record.write(match), nl=False)


@click.command()
@common.json_option
@common.screen_options
def stats(as_json: bool) -> None:
    """Show your ratings, wins, stars and streak."""
    from poultry_tui.ui.stats import Stats

    if as_json:
        common.print_json(Stats(common.store()).as_json())
    elif common.has_terminal() or common.flag("plain"):
        common.screens_or_lines().stats()
    else:
        click.echo("\n".join(Stats(common.store()).lines()))
