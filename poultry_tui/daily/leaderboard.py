"""How a server's players did in a day's war."""

from datetime import date
from typing import NamedTuple

from poultry_tui import modes
from poultry_tui.core.words import count
from poultry_tui.daily import attempts
from poultry_tui.daily.day import Day
from poultry_tui.match.results import Outcome
from poultry_tui.screens.game_ui import Section
from poultry_tui.screens.text import TableSection, TextScreen
from poultry_tui.tui.lines import Span
from poultry_tui.tui.scrolling import Column, Row
from poultry_tui.tui.user import UserContext

SHOWN, SHOWN_IN_LINES = 20, 5
_COLUMNS = [Column("", 6, figures=True), Column("  player", 24), Column("result", 20), Column("", 10)]
_HOW = (
    "Everyone has the same land and rival, and dice of their own. First attempts are ranked, wins first and then by "
    "margin. One that was assisted or resigned has no place. Nor has a guest's, or one that came by linking a key."
)


class LeaderboardRow(NamedTuple):
    place: int | None
    name: str
    result: Outcome


def _merit(result: Outcome) -> tuple[bool, bool, int]:
    return not (result.assisted or attempts.resigned(result) or result.linked), result.won, result.margin


def entries(user: UserContext, day: date) -> list[LeaderboardRow]:
    """The finished first attempts, the best first. Equal results share a place."""
    finished = [(name, result) for name, result in user.first_attempts(attempts.origin_for(day)) if result.ended]
    finished.sort(key=lambda each: _merit(each[1]), reverse=True)
    places: dict[object, int] = {}
    return [
        LeaderboardRow(places.setdefault(merit, place) if (merit := _merit(result))[0] else None, name, result)
        for place, (name, result) in enumerate(finished, 1)
    ]


def leaderboard(user: UserContext, day: date) -> TextScreen:
    """For that day and the one before."""
    mine = {attempt.id for attempt in attempts.first_attempts(user.store).values()}
    names = {modes.today(): "Today", modes.today() - attempts.DAY: "Yesterday"}
    sections: list[Section | TableSection] = []
    for each in (day, day - attempts.DAY):
        rows: list[Row] = []
        for index, (place, name, result) in enumerate(entries(user, each)):
            if (is_mine := result.id in mine) or index < SHOWN:
                how = "guest" if name.startswith("~") else "linked"
                note = "assisted" if result.assisted else how if result.linked else ""
                cells = (str(place or ""), f"  {name}", attempts.brief(result), note)
                ink = "accent" if is_mine else "foreground" if place else "dim"
                rows.append([[Span(cell, ink, is_mine)] for cell in cells])
        topic, title = str(each), f"{names.get(each) or format(each, '%A')}, {each}"
        empty = Section(topic, title, [[Span("Nobody has finished it.", "dim")]])
        sections.append(TableSection(topic, title, _COLUMNS, rows) if rows else empty)
    return TextScreen("The daily war's leaderboard", [*sections, Section("how", "How it works", [_HOW])])


class Standings:
    """A day's leaderboard as one player sees it. It is empty except on a server."""

    def __init__(self, user: UserContext, day: Day) -> None:
        rows = entries(user, day.war.day)
        self.ranked = [row for row in rows if row.place]
        self.mine = next((row for row in rows if day.result and row.result.id == day.result.id), None)

    @property
    def why_unplaced(self) -> str:
        """Why the player's own result has no place, where they could not tell."""
        if not (self.mine and self.mine.result.linked):
            return ""
        return "guests get no place" if self.mine.name.startswith("~") else "no place, as it came by a link"

    def brief(self) -> str:
        return f"place {self.mine.place} of {len(self.ranked)}" if self.mine and self.mine.place else self.why_unplaced

    def lines(self) -> list[str]:
        """The first few places, and the player's own."""
        lines = [f"The day's leaderboard, of {count(len(self.ranked), 'player')}:"] if self.ranked else []
        for index, row in enumerate(self.ranked):
            if row is self.mine or index < SHOWN_IN_LINES:
                lines.append(f"  {row.place}. {row.name}{' (you)' * (row is self.mine)}, {attempts.brief(row.result)}.")
        return [*lines, f"{self.why_unplaced.capitalize()}."] if self.why_unplaced else lines
