"""`poultry daily`."""

import sys
from typing import TYPE_CHECKING

import click

from poultry_tui.cli import common
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.scenario import Data

if TYPE_CHECKING:
    from datetime import date

    from poultry_tui.daily.day import Day


@click.command()
@click.option("--date", "text", metavar="YYYY-MM-DD", help="Another day's war, for practice.  [default: today]")
@common.json_option
@common.screen_options
def daily(text: str | None, as_json: bool) -> None:
    """Play the day's war.

    It is the same for everyone on a date, and your first attempt counts. Once that is over, sending the output to
    a file or a program gives the lines to paste to a friend.
    """
    from poultry_tui.daily.attempts import read_date, today

    try:
        when = today() if text is None else read_date(text)
    except PoultryError as error:
        raise PoultryError(f"--date: {error}") from None
    if as_json:
        common.print_json(_as_data(_reviewed(when)))
    elif not (common.flag("plain") or sys.stdout.isatty()) and (lines := _reviewed(when).lines()):
        click.echo("\n".join(lines))
    else:
        common.screens_or_lines("With `--json` it prints the war instead.").daily(when)


def _reviewed(when: "date") -> "Day":
    import asyncio

    from poultry_tui.daily.day import Day
    from poultry_tui.daily.war import war_of
    from poultry_tui.match.concurrency import run_inline

    day = Day(war_of(when), common.store())
    asyncio.run(day.review(run_inline))
    return day


def _as_data(day: "Day") -> Data:
    from poultry_tui.daily.attempts import resigned

    war, result, (luck, skill) = day.war, day.result, day.luck_and_skill or (None, None)
    return {
        "date": war.day.isoformat(),
        "scenario": war.scenario.data,
        "seats": war.players,
        "stage": day.stage,
        "result": result
        and {
            "winners": result.winners,
            "scores": result.scores,
            "won": result.won,
            "margin": result.margin,
            "resigned": resigned(result),
            "assisted": result.assisted,
            "luck": luck,
            "skill": skill,
            "streak": day.streak,
            "lines": day.lines(),
        },
    }
