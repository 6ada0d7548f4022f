"""The host's commands for organising play: tables for others, leagues, and their results."""

import csv
import sys
from typing import Any
from unicodedata import normalize

import click

from poultry_tui.cli import common
from poultry_tui.cli.hosting import ask_server
from poultry_tui.content.files import Folders
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.words import count, printable

CLOCKS = {f"{days}d": days * 86_400 for days in (1, 3, 7)}
MAX_TITLE = 40
LEAGUE_SECONDS = 300
"""To wait for a server that is opening or closing hundreds of tables."""
CSV_COLUMNS = ("code", "scenario", "title", "league", "ended", "rated")

clock_option = click.option(
    "--clock", type=click.Choice(list(CLOCKS)), default="1d", show_default=True, help="The time for each move."
)


def _ask_league(*words: object) -> Any:
    return ask_server("league", *words, seconds=LEAGUE_SECONDS)


def _scenario(name: str) -> tuple[Any, str]:
    """Its data, and whether it is `bundled` or the `host`'s."""
    from poultry_tui.content.loader import Library

    return common.load_scenario(name).data, "bundled" if name in Library().files() else "host"


def _title(text: str, what: str) -> str:
    if not 0 < len(line := " ".join(printable(text).split())) <= MAX_TITLE:
        raise PoultryError(f"{what} has {count(len(line), 'character')}; give it from 1 to {MAX_TITLE}.")
    return line


@click.command(epilog='Example: poultry host table duel --seats ann,bob --title "The final"')
@common.scenario_argument
@click.option("--seats", required=True, metavar="A,B", help="Each is a member's name, a bot, or `open`.")
@clock_option
@click.option("--title", help="Shown before the scenario's name.")
@click.option("--friendly", is_flag=True, help="It changes no rating.")
def table(scenario: str, seats: str, clock: str, title: str | None, friendly: bool) -> None:
    """Open a slow table for others, invite them, and print its code."""
    names, title = [name.strip() for name in seats.split(",")], "" if title is None else _title(title, "--title")
    click.echo(ask_server("table", *_scenario(scenario), names, CLOCKS[clock], title, friendly))


@click.command()
@common.json_option
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV, with a row for each table.")
def results(as_json: bool, as_csv: bool) -> None:
    """List every finished table."""
    from poultry_tui.server.host import open_database
    from poultry_tui.server.tables.status import results_in
    from poultry_tui.storage.tables import TableStore

    if as_json and as_csv:
        raise click.UsageError("Give --json or --csv, not both.")
    with open_database(Folders.usual()) as database:
        found = [result.as_json() for result in results_in(TableStore(database).finished())]
    if as_json:
        common.print_json(found)
    elif as_csv:
        _print_csv(found)
    else:
        rows = [(e["code"], e["ended"][:10], e["title"] or "", e["scenario"], _outcome(e)) for e in found]
        common.print_table(("code", "ended", "title", "scenario", "result"), rows)


def _outcome(result: dict[str, Any]) -> str:
    seats = enumerate(zip(result["players"], result["scores"], strict=True))
    scores = ", ".join(f"{name} {score}" + " (won)" * (seat in result["winners"]) for seat, (name, score) in seats)
    return scores if result["rated"] else f"{scores}; unrated"


def _print_csv(found: list[dict[str, Any]]) -> None:
    def cell(value: object) -> object:
        """A spreadsheet would take text that starts so for a formula."""
        return (
            f"'{value}"
            if isinstance(value, str) and normalize("NFKC", value).lstrip().startswith(tuple("=+-@"))
            else value
        )

    seats = range(max((len(each["players"]) for each in found), default=2))
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow([*CSV_COLUMNS, *(f"{name}_{seat}" for seat in seats for name in ("player", "score", "won"))])
    for each in found:
        row = [each[column] for column in CSV_COLUMNS]
        for seat in seats:
            is_taken = seat < len(each["players"])
            row += [each["players"][seat], each["scores"][seat], seat in each["winners"]] if is_taken else [None] * 3
        writer.writerow(map(cell, row))


@click.group()
def league() -> None:
    """Run a season of slow games."""


@league.command("open", epilog="Example: poultry host league open Spring harvest-war")
@click.argument("name")
@common.scenario_argument
@click.option("--players", type=click.IntRange(2, 4), default=2, show_default=True, help="At each table.")
@clock_option
@click.option("--days", type=click.IntRange(1, 365), default=45, show_default=True, help="From its start to its end.")
def open_(name: str, scenario: str, players: int, clock: str, days: int) -> None:
    """Open a season for members to join."""
    _ask_league("open", name := _title(name, "NAME"), *_scenario(scenario), players, CLOCKS[clock], days)
    click.echo(f"{name} is open. Members join under League in the lobby, or with `ssh … league join NAME`.")


@league.command()
@click.argument("name")
def start(name: str) -> None:
    """Sort those who have joined into groups, and start all their games."""
    season = _ask_league("start", name)["json"]
    players, tables = count(len(season["standings"]), "player"), count(len(season["tables"]), "table")
    click.echo(f"{season['name']} has started, with {players} at {tables}.")


@league.command()
@click.argument("name")
def end(name: str) -> None:
    """End a season now. Its unfinished games are scored as they stand."""
    click.echo("\n".join(_ask_league("end", name)["lines"]))


@league.command()
@click.argument("name")
@common.json_option
def show(name: str, as_json: bool) -> None:
    """Print a season's standings."""
    answer = _ask_league("show", name)
    common.print_json(answer["json"]) if as_json else click.echo("\n".join(answer["lines"]))
