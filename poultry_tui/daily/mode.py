"""The daily war as a mode: its part in Stats and a game's last card, and its form in lines of text."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from functools import partial
from typing import Any

from poultry_tui import modes
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.words import count
from poultry_tui.daily import attempts
from poultry_tui.daily.day import PRACTICE, STAGES, Day
from poultry_tui.daily.leaderboard import Standings
from poultry_tui.daily.screen import DailyScreen
from poultry_tui.match.match import Match
from poultry_tui.match.saves import Saves
from poultry_tui.plain.session import Plain
from poultry_tui.screens.base import BaseScreen
from poultry_tui.screens.game import GameScreen
from poultry_tui.screens.mode_ui import Ending, ModeUI
from poultry_tui.tui.lines import Span
from poultry_tui.tui.menu import Item


class DailyUI(ModeUI):
    """Its subject is a date."""

    def summary(self, store: Saves) -> Sequence[str]:
        firsts = attempts.first_attempts(store)
        if not (results := [attempt for attempt in firsts.values() if attempt.ended is not None]):
            return ["None finished yet"]
        return [
            f"{sum(result.won for result in results)} won of {len(results)}",
            f"Streak: {count(attempts.streak(firsts, modes.today()), 'day')}, best {attempts.best_streak(firsts)}",
        ]

    def screen(self, subject: Any = None) -> BaseScreen:
        return DailyScreen(subject)

    def ending(self, screen: GameScreen) -> Ending:
        line = Span("The result could not be saved.", "error")
        with suppress(PoultryError):
            firsts, day = attempts.first_attempts(screen.user.store), attempts.day_of(screen.match.origin)
            if result := attempts.finished(firsts, day):
                streak = count(attempts.streak(firsts, day), "day")
                line = Span(f"Daily war: {attempts.brief(result)}. Streak: {streak}.", "accent", True)
        show = partial(screen.go_back_to, DailyScreen, attempts.day_of(screen.match.origin))
        return Ending([[line]], [Item("The day's result", show, "with lines to paste")])

    async def in_lines(self, plain: Plain, subject: Any = None) -> None:
        day = await self._tell(plain, subject or modes.today())
        with suppress(EOFError):
            again = partial(plain.ask, "Play it again, for practice? [no]:", PRACTICE, "Type yes or no.")
            if not day.result or (await again()).lower().startswith("y"):
                match, slot = day.game(secret_dice=plain.user.hosted)
                if match.practice:
                    plain.say(PRACTICE)
                await plain.play(match, slot, {})

    async def after_in_lines(self, plain: Plain, match: Match) -> None:
        plain.say("Weighing luck and accuracy, and playing for par.")
        await self._tell(plain, attempts.day_of(match.origin))

    async def _tell(self, plain: Plain, when: date) -> Day:
        """Say how the day's war went, or else what it is, and then who leads."""
        day = await Day.reviewed(plain.user.store, plain.user.run_job, when)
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
