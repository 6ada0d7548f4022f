"""The daily war on the title screen, the game's last card and Stats."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pkgutil import resolve_name
from typing import Any

from poultry_tui.core.errors import PoultryError
from poultry_tui.core.words import count
from poultry_tui.daily import attempts as daily
from poultry_tui.match.saves import Saves
from poultry_tui.screens.base import BaseScreen
from poultry_tui.screens.mode_ui import Ending, MenuEntry, Origin
from poultry_tui.tui.lines import Line, Span
from poultry_tui.tui.menu import Item

SCREEN = "poultry_tui.daily.screen:DailyScreen"


class Daily(Origin):
    title = "Daily war"

    def entry(self, screen: BaseScreen) -> MenuEntry:
        attempts, today = daily.first_attempts(screen.user.store), daily.today()
        result, streak = daily.finished(attempts, today), daily.streak(attempts, today)
        note = daily.brief(result) if result else "begun" if today in attempts else "not yet played"
        note += f" · streak {streak}" if streak else ""
        return MenuEntry(Item(self.title, lambda: screen.open(resolve_name(SCREEN)()), note), today not in attempts)

    def ending(self, screen: Any) -> Ending:
        summary = Item("The day's result", partial(self._show_result, screen), "with lines to paste")
        return Ending(self._standing(screen), [summary])

    def _standing(self, screen: Any) -> list[Line]:
        with suppress(PoultryError):
            attempts, day = daily.first_attempts(screen.user.store), daily.day_of(screen.match.origin)
            if result := daily.finished(attempts, day):
                streak = count(daily.streak(attempts, day), "day")
                return [[Span(f"Daily war: {daily.brief(result)}. Streak: {streak}.", "accent", True)]]
        return [[Span("The result could not be saved.", "error")]]

    def _show_result(self, screen: Any) -> None:
        daily_screen = resolve_name(SCREEN)
        if isinstance(screen.app.screen_stack[-2], daily_screen):
            screen.leave()
        else:
            screen.app.switch_screen(daily_screen(daily.day_of(screen.match.origin)))

    def summary(self, store: Saves) -> Sequence[str]:
        attempts = daily.first_attempts(store)
        if not (results := [attempt for attempt in attempts.values() if attempt.ended is not None]):
            return ["None finished yet"]
        return [
            f"{sum(result.won for result in results)} won of {len(results)}",
            f"Streak: {count(daily.streak(attempts, daily.today()), 'day')}, best {daily.best_streak(attempts)}",
        ]
