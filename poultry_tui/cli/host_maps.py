"""The host's commands for the maps that players share."""

import click

from poultry_tui.cli import common
from poultry_tui.core.scenario import Data
from poultry_tui.core.words import printable


@click.command()
@common.json_option
def maps(as_json: bool) -> None:
    """List the maps that players share, and those taken down."""
    from poultry_tui.content.folders import Folders
    from poultry_tui.content.loader import check_file
    from poultry_tui.content.shelf import Library
    from poultry_tui.ssh.host import open_database
    from poultry_tui.ssh.shared_maps import TAKEN_DOWN, SharedMaps, owner_of
    from poultry_tui.storage.players import PlayerStore

    shared = SharedMaps(folders := Folders.usual())
    with open_database(folders) as database:
        names = {player.id: player.name for player, _ in PlayerStore(database).everyone()}
    entries: list[Data] = []
    for id_, path in (shared.files() | shared.taken_down()).items():
        scenario = check_file(path, Library().find).scenario
        name, author = (scenario.name, scenario.author) if scenario else ("(broken)", "")
        entry = {"id": id_, "name": name, "author": author, "shared_by": names.get(owner_of(path), "")}
        entries.append({**entry, "taken_down": path.suffix == TAKEN_DOWN, "path": str(path)})
    if as_json:
        common.print_json(entries)
    else:
        rows = [(e["id"], e["name"], e["author"], e["shared_by"], "taken down" * e["taken_down"]) for e in entries]
        common.print_table(("id", "name", "author", "shared by", ""), rows)


@click.command("take-down")
@click.argument("id_", metavar="MAP")
@click.option("--undo", is_flag=True, help="Put it back.")
def take_down(id_: str, undo: bool) -> None:
    """Stop offering a shared map. Games with it go on."""
    from poultry_tui.content.folders import Folders
    from poultry_tui.ssh.shared_maps import SharedMaps

    SharedMaps(Folders.usual()).take_down(id_, down=not undo)
    click.echo(printable(f"{id_} is {'shared again' if undo else 'taken down'}."))
