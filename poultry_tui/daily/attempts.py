"""How a player's first attempts at the daily war went. The menu reads this, so it imports no rules."""

from __future__ import annotations

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import date, timedelta
from typing import TYPE_CHECKING, NamedTuple

from poultry_tui import modes
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.scenario import Data
from poultry_tui.core.words import quoted
from poultry_tui.match.results import Outcome, first_attempt
from poultry_tui.match.saves import Saves

if TYPE_CHECKING:
    from poultry_tui.match.match import Match

KIND = "daily"
DAY = timedelta(days=1)
Attempts = Mapping[date, Outcome]
REVIEW_FORMAT = 2
"""Of a day's memo:
`{"format": 2, "game": 7, "luck": 12, "skill": -3}`, with any `accuracy`. The first was `[12, -3]`."""


class Figures(NamedTuple):
    """From a review, in whole points."""

    luck: int
    skill: int
    accuracy: int | None = None
    """None in a memo from a release that did not measure it."""


def read_date(text: str) -> date:
    if not re.fullmatch(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", text := text.strip()):
        raise PoultryError(f"{quoted(text)} is not a date; write it as YYYY-MM-DD, such as {modes.today()}.")
    try:
        return date.fromisoformat(text)
    except ValueError as error:
        raise PoultryError(f"{quoted(text)} is not in the calendar: {error}.") from None


def origin_for(day: date) -> Data:
    return {KIND: day.isoformat()}


def day_of(origin: Data) -> date:
    return read_date(str(origin[KIND]))


def earned(match: Match) -> Data:
    return {"resigned": match.forfeit is not None, "ending": match.result and match.result.ending}


def resigned(attempt: Outcome) -> bool:
    return attempt.earned.get("resigned") is True


def first_attempts(store: Saves) -> Attempts:
    """By the day on which each was begun. One that is unfinished, or whose game was deleted, is still the first."""
    attempts: dict[date, list[Outcome]] = {}
    for outcome in store.results(KIND):
        with suppress(PoultryError, KeyError):
            attempts.setdefault(day_of(outcome.origin), []).append(outcome)
    return {day: first_attempt(outcomes) for day, outcomes in attempts.items()}


def finished(attempts: Attempts, day: date) -> Outcome | None:
    attempt = attempts.get(day)
    return attempt if attempt and attempt.ended is not None else None


def streak(attempts: Attempts, day: date) -> int:
    """The days in a row with a finished war, won or lost. That day's own may still be to come."""
    days = {each.toordinal() for each in attempts if finished(attempts, each)}
    last = first = day.toordinal() - (day.toordinal() not in days)
    while first in days:
        first -= 1
    return last - first


def best_streak(attempts: Attempts) -> int:
    last_days = (day for day in attempts if day == date.max or not finished(attempts, day + DAY))
    return max((streak(attempts, day) for day in last_days), default=0)


def recall_review(store: Saves, attempt: Outcome) -> Figures | None:
    """Once two accounts are linked, the day's memo may be of another game."""
    match store.recall(_review_memo(attempt)):
        case [int(luck), int(skill)]:
            return Figures(luck, skill)
        case {"format": version, "game": attempt.id, "luck": int(luck), "skill": int(skill), **rest}:
            accuracy = noted if isinstance(noted := rest.get("accuracy"), int) else None
            return Figures(luck, skill, accuracy) if version == REVIEW_FORMAT else None
    return None


def remember_review(store: Saves, attempt: Outcome, figures: Figures) -> None:
    store.remember(_review_memo(attempt), {"format": REVIEW_FORMAT, "game": attempt.id, **figures._asdict()})


def _review_memo(attempt: Outcome) -> str:
    return f"daily review {day_of(attempt.origin)}"


def is_conquest(attempt: Outcome) -> bool:
    """Earlier releases did not note the ending. Then only a winner with fewer points shows it."""
    is_upset = attempt.margin < 0 if attempt.won else attempt.margin > 0
    return not resigned(attempt) and (attempt.earned.get("ending") == "conquest" or is_upset)


def brief(attempt: Outcome) -> str:
    """How a finished war went, in a word and its margin or its cause."""
    if resigned(attempt):
        return "resigned"
    if len(attempt.winners) > 1:
        return "drew"
    how = "by conquest" if is_conquest(attempt) else f"{attempt.margin:+}" if attempt.margin else "the tie-break"
    return f"{'won' if attempt.won else 'lost'} {how}"


def menu_note(store: Saves) -> tuple[str, bool]:
    firsts, today = first_attempts(store), modes.today()
    result, days = finished(firsts, today), streak(firsts, today)
    note = brief(result) if result else "begun" if today in firsts else "not yet played"
    return note + (f" · streak {days}" if days else ""), today not in firsts
