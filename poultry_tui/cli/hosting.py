"""The commands for whoever hosts a server."""

from datetime import datetime
from pathlib import Path

import click

from poultry_tui.cli import common
from poultry_tui.core.words import printable


@click.command(epilog="Example: poultry serve --host 0.0.0.0 --authorized-keys friends.txt")
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on; 0.0.0.0 for all.")
@click.option("--port", type=click.IntRange(0, 65_535), default=2222, show_default=True, help="0 for any free one.")
@click.option("--max-players", type=click.IntRange(1), default=250, show_default=True, help="At one time.")
@click.option("--authorized-keys", type=click.Path(path_type=Path), metavar="FILE", help="Let in only these keys.")
@click.option("--grace", type=click.FloatRange(0, 86_400), default=60, show_default=True, metavar="SECONDS",
              help="How long a table waits for someone who has gone.")  # fmt: skip
def serve(host: str, port: int, max_players: int, authorized_keys: Path | None, grace: float) -> None:
    """Let anyone with an SSH client play here."""
    from poultry_tui.content.folders import Folders
    from poultry_tui.ssh import host as hosting
    from poultry_tui.ssh.limits import Limits

    hosting.serve(Folders.usual(), host, port, Limits(players=max_players, grace_seconds=grace), authorized_keys)


@click.group("host")
def host() -> None:
    """Look after your server, also while it runs."""


@host.command()
def players() -> None:
    """List everyone who has connected."""
    from poultry_tui.content.folders import Folders
    from poultry_tui.ssh.host import open_database
    from poultry_tui.ssh.lobby.accounts import Accounts

    with open_database(Folders.usual(), only_reading=True) as database:
        accounts = Accounts(database)
        rows = [
            (
                player.name,
                "guest" if player.guest else player.credential,
                f"{datetime.fromtimestamp(seen):%Y-%m-%d %H:%M}",
                "banned" if accounts.is_banned(player.credential) else "",
            )
            for player, seen in accounts.everyone()
        ]
    common.print_table(("name", "key", "last here", ""), rows)


@host.command()
@click.argument("who")
def ban(who: str) -> None:
    """Keep a player out. WHO is a name or a key's fingerprint."""
    _ban(who, True)


@host.command()
@click.argument("who")
def unban(who: str) -> None:
    """Let a banned player in again."""
    _ban(who, False)


def _ban(who: str, banned: bool) -> None:
    from poultry_tui.content.folders import Folders
    from poultry_tui.ssh.host import open_database
    from poultry_tui.ssh.lobby.accounts import Accounts

    with open_database(Folders.usual()) as database:
        Accounts(database).ban(who, banned)
    click.echo(printable(f"{who} is {'banned' if banned else 'welcome again'}."))


@host.command()
@click.argument("folder", type=click.Path(path_type=Path))
def backup(folder: Path) -> None:
    """Copy the games, players, uploads and host key to a new folder."""
    from poultry_tui.content.folders import Folders
    from poultry_tui.ssh.host import back_up

    back_up(Folders.usual(), folder)
    click.echo(printable(f"Backed up. To run from the copy: POULTRY_HOME={folder} poultry serve"))
