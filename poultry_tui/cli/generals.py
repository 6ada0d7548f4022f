"""The command that lists the named opponents."""

import click

from poultry_tui.cli import common
from poultry_tui.core.words import printable


@click.command(epilog="Example: poultry play bangar --seats human,spur")
@common.json_option
def generals(as_json: bool) -> None:
    """List the generals: opponents with a face and a style."""
    from poultry_tui.content.folders import Folders
    from poultry_tui.content.generals import all_generals, own_files, ratings_of, style_as_data

    entries = [
        {
            "id": id_,
            "name": general.name,
            "rating": next(iter(ratings_of(id_).values()), None),
            "ratings": ratings_of(id_),
            "line": general.line,
            **style_as_data(general.style),
        }
        for id_, general in all_generals().items()
    ]
    for file in own_files():
        for problem in file.problems:
            click.echo(problem.headline, err=True)
    if as_json:
        common.print_json(entries)
        return
    games = list(ratings_of("normal"))
    rows = [
        (id_, general.name, *(ratings_of(id_).get(game, "-") for game in games), general.line)
        for id_, general in all_generals().items()
    ]
    common.print_table(("id", "name", *games, "about"), rows)
    click.echo(printable(f"Your own go in {Folders.usual().generals}"), err=True)
