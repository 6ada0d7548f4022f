"""The daily war as a mode: its command, its form in lines of text, and its part in the menu and Stats.

The menu loads this, so whatever needs the rules is imported on use.
"""

from __future__ import annotations

import asyncio
import sys
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from functools import partial
from typing import TYPE_CHECKING, Any

import click

from poultry_tui import modes
from poultry_tui.cli import common
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.scenario import Data
from poultry_tui.core.words import count
from poultry_tui.daily import attempts
from poultry_tui.match.concurrency import run_inline
from poultry_tui.match.saves import Saves
from poultry_tui.screens.base import BaseScreen
from poultry_tui.screens.mode_ui import Ending, MenuNote, ModeUI
from poultry_tui.tui.lines import Span
from poultry_tui.tui.menu import Item

if TYPE_CHECKING:
    from poultry_tui.daily.day import Day
    from poultry_tui.match.jobs import RunJob
    from poultry_tui.match.match import Match


class DailyUI(ModeUI):
    """Its subject is a date."""

    def menu_note(self, store: Saves) -> MenuNote:
        firsts, today = attempts.first_attempts(store), modes.today()
        result, streak = attempts.finished(firsts, today), attempts.streak(firsts, today)
        note = attempts.brief(result) if result else "begun" if today in firsts else "not yet played"
        return MenuNote(note + (f" · streak {streak}" if streak else ""), today not in firsts)

    def summary(self, store: Saves) -> Sequence[str]:
        firsts = attempts.first_attempts(store)
        if not (results := [attempt for attempt in firsts.values() if attempt.ended is not None]):
            return ["None finished yet"]
        return [
            f"{sum(result.won for result in results)} won of {len(results)}",
            f"Streak: {count(attempts.streak(firsts, modes.today()), 'day')}, best {attempts.best_streak(firsts)}",
        ]

    def screen(self, subject: Any = None) -> BaseScreen:
        from poultry_tui.daily.screen import DailyScreen

        return DailyScreen(subject)

    def ending(self, screen: Any) -> Ending:
        line = Span("The result could not be saved.", "error")
        with suppress(PoultryError):
            firsts, day = attempts.first_attempts(screen.user.store), attempts.day_of(screen.match.origin)
            if result := attempts.finished(firsts, day):
                streak = count(attempts.streak(firsts, day), "day")
                line = Span(f"Daily war: {attempts.brief(result)}. Streak: {streak}.", "accent", True)
        return Ending([[line]], [Item("The day's result", partial(self._show_result, screen), "with lines to paste")])

    def _show_result(self, screen: Any) -> None:
        from poultry_tui.daily.screen import DailyScreen

        if isinstance(screen.app.screen_stack[-2], DailyScreen):
            screen.leave()
        else:
            screen.app.switch_screen(DailyScreen(attempts.day_of(screen.match.origin)))

    async def in_lines(self, plain: Any, subject: Any = None) -> None:
        from poultry_tui.daily.day import PRACTICE

        day = await self._tell(plain, subject or modes.today())
        with suppress(EOFError):
            if not day.result or (await plain.ask("Play it again, for practice? [no]:")).lower().startswith("y"):
                match, slot = day.game(secret_dice=plain.user.hosted)
                if match.practice:
                    plain.say(PRACTICE)
                await plain.play(match, slot, {})

    async def after_in_lines(self, plain: Any, match: Match) -> None:
        plain.say("Weighing luck against skill.")
        await self._tell(plain, attempts.day_of(match.origin))

    async def _tell(self, plain: Any, when: date) -> Day:
        """Say how the day's war went, or else what it is, and then who leads."""
        from poultry_tui.daily.day import STAGES
        from poultry_tui.daily.leaderboard import Standings

        day = await _reviewed(plain.user.store, plain.user.run_job, when)
        if day.result:
            plain.say(*day.lines())
        else:
            plain.say(
                f"The war of {when}. {day.war.scenario.description}",
                "Each turn you bank the value of the land in which you have units. "
                f"The most banked in {day.length} wins.",
                STAGES[day.stage],
            )
        plain.say(*Standings(plain.user, day).lines())
        return day


async def _reviewed(store: Saves, run_job: RunJob, when: date) -> Day:
    from poultry_tui.daily.day import Day

    day = await Day.load(store, run_job, when)
    await day.review(run_job)
    return day


@click.command()
@click.option("--date", "text", metavar="YYYY-MM-DD", help="Another day's war, for practice.  [default: today]")
@common.json_option
@common.screen_options
def daily(text: str | None, as_json: bool) -> None:
    """Play the day's war.

    It is the same for everyone on a date, and your first attempt counts. Once that is over, sending the output to
    a file or a program gives the lines to paste to a friend.
    """
    try:
        when = modes.today() if text is None else attempts.read_date(text)
    except PoultryError as error:
        raise PoultryError(f"--date: {error}") from None
    if as_json or not (common.flag("plain") or sys.stdout.isatty()):
        day = asyncio.run(_reviewed(common.store(), run_inline, when))
        if as_json:
            common.print_json(_as_data(day))
            return
        if lines := day.lines():
            click.echo("\n".join(lines))
            return
    common.screens_or_lines("With `--json` it prints the war instead.").mode(attempts.KIND, when)


def _as_data(day: Day) -> Data:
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
            "resigned": attempts.resigned(result),
            "assisted": result.assisted,
            "luck": luck,
            "skill": skill,
            "streak": day.streak,
            "lines": day.lines(),
        },
    }
