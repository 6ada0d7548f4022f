"""The commands for whoever hosts a server. Each imports the server's parts as it runs, so that others start quickly."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from poultry_tui.cli import common
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.scenario import Data
from poultry_tui.core.words import count, listed, printable

if TYPE_CHECKING:
    from poultry_tui.content.files import Folders

MAX_ANNOUNCEMENT = 200
"""Characters, which make three rows of the smallest screen."""


@click.command(epilog="Example: poultry serve --host 0.0.0.0 --authorized-keys friends.txt")
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on; 0.0.0.0 for all.")
@click.option("--port", type=click.IntRange(0, 65_535), default=2222, show_default=True, help="0 for any free one.")
@click.option("--public-address", metavar="HOST[:PORT]", help="Where players reach the server, for invitations.")
@click.option("--max-players", type=click.IntRange(1), default=250, show_default=True, help="At one time.")
@click.option("--max-accounts", type=click.IntRange(1), default=10_000, show_default=True, help="Guests included.")
@click.option("--authorized-keys", type=click.Path(path_type=Path), metavar="FILE", help="Let in only these keys.")
@click.option("--grace", type=click.FloatRange(0, 86_400), default=60, show_default=True, metavar="SECONDS",
              help="How long a table waits for someone who has gone.")  # fmt: skip
@click.option("--on-turn", metavar="COMMAND",
              help="Run this, with no shell, to send word of moves, invitations, seasons and deadlines.")  # fmt: skip
@click.option("--stop-warning", type=click.FloatRange(0, 3600), default=5, show_default=True, metavar="SECONDS",
              help="How long players are warned before a stop.")  # fmt: skip
def serve(
    host: str,
    port: int,
    public_address: str | None,
    max_players: int,
    max_accounts: int,
    authorized_keys: Path | None,
    grace: float,
    on_turn: str | None,
    stop_warning: float,
) -> None:
    """Let anyone with an SSH client play here."""
    import asyncio

    from poultry_tui.server.host import prepare_process, serve
    from poultry_tui.server.limits import Limits
    from poultry_tui.server.tables.lounge import Address
    from poultry_tui.server.tables.status import OnTurn

    limits = Limits(players=max_players, accounts=max_accounts, grace_seconds=grace, warning_seconds=stop_warning)
    public = None if public_address is None else Address.parse(public_address)
    notifier = None if on_turn is None else OnTurn(on_turn)
    prepare_process(folders := _folders())
    from poultry_tui.server.server import Server

    asyncio.run(serve(Server(folders, limits, authorized_keys, public, notifier), host, port))


@click.group("host")
def host() -> None:
    """Look after your server, also while it runs."""


def _folders() -> "Folders":
    from poultry_tui.content.files import Folders

    return Folders.usual()


def ask_server(*words: object, seconds: float = 0) -> Any:
    from poultry_tui.server.control import ask

    return ask(_folders().server, *words, seconds=seconds)


@host.command()
@common.json_option
def online(as_json: bool) -> None:
    """List who is connected now."""
    players = ask_server("online")
    if as_json:
        common.print_json(players)
    elif not players:
        click.echo("Nobody is online.")
    else:
        rows = [
            (
                each["name"],
                each["table"] or "",
                f"{each['idle_seconds'] // 60} min",
                each["address"],
                each["key"] or "guest",
            )
            for each in players
        ]
        common.print_table(("name", "table", "idle", "from", "key"), rows)


@host.command()
@common.json_option
def tables(as_json: bool) -> None:
    """List the unfinished tables, private ones too."""
    found = ask_server("tables")
    if as_json:
        common.print_json(found)
    elif not found:
        click.echo("No table is open.")
    else:
        rows = [
            (
                table["code"],
                table["scenario"] + " (upload)" * (table.get("source") == "upload"),
                ("playing" if table["started"] else "waiting")
                + ", slow" * table["slow"]
                + ", private" * (not table["public"]),
                ", ".join(name or "(open)" for name in table["seats"]),
                ", ".join(table["present"]),
            )
            for table in found
        ]
        common.print_table(("code", "scenario", "state", "seats", "there now"), rows)


@host.command()
@click.argument("text", nargs=-1, required=True)
def say(text: tuple[str, ...]) -> None:
    """Show a line to everyone who is connected."""
    if len(line := " ".join(text)) > MAX_ANNOUNCEMENT:
        raise PoultryError(f"That is {len(line):,} characters, and the limit is {MAX_ANNOUNCEMENT}. Shorten it.")
    click.echo(f"Said to {count(ask_server('say', line), 'player')}.")


@host.command()
@click.argument("who")
def kick(who: str) -> None:
    """Disconnect a player, who may come back. WHO is a name or a key's fingerprint."""
    click.echo(printable(f"{ask_server('kick', who)} is disconnected, and may come back unless you ban them."))


@host.command()
@click.argument("code")
def close(code: str) -> None:
    """Close a table. Nobody is rated, and its players keep the record."""
    game = ask_server("close", code)
    kept = "" if game is None else f" Its players keep it as game {game}, unrated."
    click.echo(printable(f"Table {code.strip().upper()} is closed.{kept}"))


@host.command()
def players() -> None:
    """List everyone who has connected, with a row for each key."""
    from poultry_tui.server.accounts.accounts import Accounts
    from poultry_tui.server.host import open_database

    with open_database(_folders()) as database:
        accounts = Accounts(database)
        rows = [
            (
                player.name,
                key,
                f"{datetime.fromtimestamp(seen):%Y-%m-%d %H:%M}",
                "banned" if accounts.is_banned(player.credential) else "",
            )
            for player, seen in accounts.everyone()
            for key in [key.fingerprint for key in accounts.keys(player.id)] or ["guest"]
        ]
    common.print_table(("name", "key", "last here", ""), rows)


@host.command()
@click.argument("who")
def ban(who: str) -> None:
    """Disconnect a player and keep them out. WHO is a name or a key's fingerprint."""
    from poultry_tui.server.control import UnreachableError

    _ban(who, True)
    with suppress(UnreachableError):
        if gone := ask_server("bans"):
            click.echo(printable(f"Disconnected {listed(gone)}."))


@host.command()
@click.argument("who")
def unban(who: str) -> None:
    """Let a banned player in again."""
    _ban(who, False)


def _ban(who: str, banned: bool) -> None:
    from poultry_tui.server.accounts.accounts import Accounts
    from poultry_tui.server.host import open_database
    from poultry_tui.storage.server import Access

    with open_database(_folders()) as database:
        credentials = Accounts(database).credentials_of(who)
    with open_database(_folders(), Access.AS_IT_IS, writing=True) as database:
        Accounts(database).set_banned(credentials, banned)
    click.echo(printable(f"{who} is {'banned' if banned else 'welcome again'}."))


@host.command()
@click.argument("folder", type=click.Path(path_type=Path))
def backup(folder: Path) -> None:
    """Copy the server's data, your scenarios and your generals to a new folder."""
    from poultry_tui.server.host import back_up

    back_up(_folders(), folder)
    click.echo(printable(f"Backed up. To run from the copy: POULTRY_HOME={folder} poultry serve"))


@host.command()
@common.json_option
def maps(as_json: bool) -> None:
    """List the maps that players share, and those taken down."""
    from poultry_tui.content.loader import Library, check_file
    from poultry_tui.server.host import open_database
    from poultry_tui.server.maps.library import TAKEN_DOWN, SharedMaps, owner_of
    from poultry_tui.storage.players import PlayerStore

    shared = SharedMaps(folders := _folders())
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


@host.command("take-down")
@click.argument("id_", metavar="MAP")
@click.option("--undo", is_flag=True, help="Put it back.")
def take_down(id_: str, undo: bool) -> None:
    """Stop offering a shared map. Games with it go on."""
    from poultry_tui.server.maps.library import SharedMaps

    SharedMaps(_folders()).take_down(id_, down=not undo)
    click.echo(printable(f"{id_} is {'shared again' if undo else 'taken down'}."))
