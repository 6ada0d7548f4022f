"""`poultry daily`."""

import asyncio
import sys

import click

from poultry_tui import modes
from poultry_tui.cli import common
from poultry_tui.core.errors import PoultryError
from poultry_tui.daily import attempts
from poultry_tui.match.concurrency import run_inline


@click.command()
@click.option("--date", "text", metavar="YYYY-MM-DD", help="Another day's war, for practice.  [default: today]")
@common.json_option
@common.screen_options
def daily(text: str | None, as_json: bool) -> None:
    """Play the day's war.

    It is the same for everyone on a date, and your first attempt counts. Once that is over, sending the output to
    a file or a program gives the lines to paste to a friend.
    """
    from poultry_tui.daily.day import Day

    try:
        when = modes.today() if text is None else attempts.read_date(text)
    except PoultryError as error:
        raise PoultryError(f"--date: {error}") from None
    if as_json or not (common.flag("plain") or sys.stdout.isatty()):
        day = asyncio.run(Day.reviewed(common.store(), run_inline, when))
        if as_json:
            common.print_json(day.as_json())
            return
        if lines := day.lines():
            click.echo("\n".join(lines))
            return
    common.screens_or_lines("With `--json` it prints the war instead.").mode(attempts.KIND, when)
