"""A day's war: its land and rival, how it went, and the days before it."""

import asyncio
from datetime import date
from functools import partial

from textual.geometry import Region

from poultry_tui import modes
from poultry_tui.content.generals import general_of
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.words import count
from poultry_tui.daily import attempts, leaderboard
from poultry_tui.daily.day import PRACTICE, STAGES, Day, Stage
from poultry_tui.games import set_out
from poultry_tui.screens.base import BaseScreen
from poultry_tui.screens.game import GameScreen
from poultry_tui.screens.review import ReviewScreen
from poultry_tui.screens.scenario_card import SMALLEST_PICTURE, draw_picture, draw_rows, rules_of
from poultry_tui.screens.text import COPIED
from poultry_tui.tui.canvas import Canvas
from poultry_tui.tui.key_actions import KeyAction, either_way
from poultry_tui.tui.layout import WIDE, side_or_foot
from poultry_tui.tui.lines import Line, Span, wrapped
from poultry_tui.tui.menu import Item, Menu
from poultry_tui.tui.seat_styles import PORTRAIT_HEIGHT, PORTRAIT_WIDTH, draw_portrait

BRIEF_ROWS, RESULT_ROWS, RECENT_ROWS, DAY_WIDTH = 6, 8, 2, 11
COPIED_EARLY = " Too soon: some lines are still to come. "
_PLAY = {Stage.OPEN: "Play today's war", Stage.BEGUN: "Continue"}


class DailyScreen(BaseScreen):
    def __init__(self, day: date | None = None) -> None:
        super().__init__()
        self.date, self.menu = day or modes.today(), Menu()
        self.day: Day | None = None
        self._place = self._working = self._copied = ""
        self._loaded = asyncio.Event()

    @property
    def busy_until(self) -> asyncio.Event:
        """A key that is typed ahead is meant for the menu of the day that is coming."""
        return self._loaded

    def headline(self) -> Line:
        return f"{self.date:%a} {self.date}" if self.user.is_narrow else f"The daily war · {self.date:%A} {self.date}"

    def on_mount(self) -> None:
        self._go_to(self.date)

    def on_screen_resume(self) -> None:
        if self.day and self.app.screen is self:
            self.attempt_in_background(self._load)

    def on_unmount(self) -> None:
        if self.day and (lines := self.day.lines()):
            self.leave_lines(lines)

    def _go_to(self, day: date) -> None:
        self.date, self._copied = day, ""
        self._loaded.clear()
        self.attempt_in_background(self._load)

    async def _load(self) -> None:
        try:
            day = await Day.load(self.user.store, self.user.run_job, self.date)
            if not self.day or (self.day.war.day, self.day.stage) != (day.war.day, day.stage):
                self.menu.at = 0
            self.day, self._game = day, set_out(day.war.scenario, len(day.seats))
            self._place, self._working = leaderboard.Standings(self.user, day).brief(), ""
            self.menu.set(self._choices(day))
        finally:
            self._loaded.set()
        self.repaint_soon()
        try:
            await day.review(self.user.run_job, partial(self._note_progress, "Weighing luck and accuracy"))
            await day.find_par(self.user.run_job, partial(self._note_progress, "Three bots are playing for par"))
        finally:
            self._working = ""
        self.repaint_soon()

    def _note_progress(self, work: str, share: float) -> None:
        if (working := f"{work}… {share:.0%}") != self._working:
            self._working = working
            self.repaint_soon()

    def _choices(self, day: Day) -> list[Item]:
        choices = [Item(_PLAY.get(day.stage, "Play for practice"), partial(self._play, day))]
        if day.result:
            choices[:0] = [Item("Copy the lines", self._copy), Item("Review", partial(self._review, day))]
        if self.user.hosted:
            choices.append(Item("Leaderboard", lambda: self.open(leaderboard.leaderboard(self.user, day.war.day))))
        return choices

    def _play(self, shown: Day) -> None:
        day = Day(shown.war, self.user.store)
        if day.stage is not shown.stage:
            is_late = day.stage is Stage.CLOSED
            self._go_to(modes.today() if is_late else self.date)
            raise PoultryError("Midnight has passed, so here is the new war." if is_late else "This has just changed.")
        game = GameScreen(*day.game(secret_dice=self.user.hosted))
        if game.match.practice:
            game.notice = PRACTICE
        self.open(game)

    def _copy(self) -> None:
        assert self.day is not None
        self.app.copy_to_clipboard("\n".join(self.day.lines()))
        is_whole = self.day.figures or not self.day.finished_game()
        self._copied = COPIED if is_whole and self.day.par else COPIED_EARLY

    def _review(self, day: Day) -> None:
        if (match := day.finished_game()) is None:
            raise PoultryError("That game is no longer among your saved games.")
        self.open(ReviewScreen(match, GameScreen))

    def _turn(self, way: int) -> None:
        if 1 < (ordinal := self.date.toordinal() + way) <= max(modes.today(), self.date).toordinal():
            self._go_to(date.fromordinal(ordinal))

    def actions(self) -> list[KeyAction]:
        if (day := self.day) is None:
            return self.exits()
        rules = KeyAction("rules", lambda: self.open(rules_of(day.war.scenario)), "Rules")
        return [*self.menu.actions(), *either_way("left", "right", self._turn, "Other days"), rules, *self.exits()]

    def status(self) -> Line:
        streak = attempts.streak(self.day.attempts, modes.today()) if self.day else 0
        return [Span(f"streak: {count(streak, 'day')}", "accent", True)] if streak else ""

    def draw(self, canvas: Canvas) -> None:
        if day := self.day:
            width, height, window = min(canvas.width, 180), min(canvas.height, 54), self.user.window
            page = Region((canvas.width - width) // 2, (canvas.height - height) // 2, width, height)
            page, recent = page.split_horizontal(-RECENT_ROWS)
            zoom = 2 if width >= WIDE and height >= 36 else 1
            tapped = len(self.menu.items) * (1 + (height > 22))
            left, right = side_or_foot(page, window, max(PORTRAIT_WIDTH * zoom + 8, width // 4), tapped)
            rows = (RESULT_ROWS if day.result else BRIEF_ROWS) + 2 * self.user.is_narrow * (1 + bool(day.result))
            land, result = left.split_horizontal(left.height - rows if left.height - rows > SMALLEST_PICTURE + 2 else 0)
            if land.height:
                self._draw_land(canvas, land, day)
            self._draw_result(canvas, result, day)
            if not self.user.is_narrow:
                rival, right = right.split_horizontal(-BRIEF_ROWS + (2 if height < 26 else 0))
                self._draw_rival(canvas, rival, day, zoom)
                right = right.shrink((int(right.height > 4), 0, 0, 0))
            self.menu.draw(canvas, right.shrink((0, 1, 0, 1)), self.user)
            self._draw_recent(canvas, recent, day)
        elif not self.notice:
            canvas.centre(canvas.height // 2, "Surveying the land…", "dim")
        self.draw_notice(canvas)

    def _draw_land(self, canvas: Canvas, frame: Region, day: Day) -> None:
        scenario = day.war.scenario
        canvas.box(frame, [Span(scenario.name, "primary", True), f" · {day.war.twist}"])
        draw_picture(canvas, frame.shrink((1, 1, 1, 1)), self._game, self.user)

    def _draw_rival(self, canvas: Canvas, frame: Region, day: Day, zoom: int) -> None:
        general = general_of(day.war.rival)
        assert general is not None
        canvas.box(frame, [Span(general.name, "primary", True)])
        room = frame.shrink((1, 2, 1, 2))
        rows = wrapped([Span(general.line, "dim")], room.width)
        face = PORTRAIT_HEIGHT * zoom
        top = room.y + max(0, room.height - face - len(rows) - 1) // 2
        left = room.x + (room.width - PORTRAIT_WIDTH * zoom) // 2
        draw_portrait(canvas, left, top, general, self.user.display, zoom)
        for y, row in zip(range(top + face + (room.height > face + len(rows)), room.bottom), rows, strict=False):
            canvas.centre(y, row, within=room)

    def _draw_result(self, canvas: Canvas, frame: Region, day: Day) -> None:
        room = frame.shrink((1, 2, 1, 2))
        if day.result:
            canvas.box(frame, [Span("Your result", "primary", True), self._place and f" · {self._place}"], "primary")
            canvas.write(frame.x + 2, frame.bottom - 1, self._copied, "accent")
            lines: list[Line] = [*day.lines()]
            if self._working:
                lines.insert(2, [Span(self._working, "dim")])
        else:
            rounds = Span(day.length, "primary", True)
            canvas.box(frame, [rounds, f" · you {'place' if day.war.seat else 'march'} first"])
            lines = [
                f"Against {day.rival}. " * self.user.is_narrow + day.war.blurb,
                [Span(STAGES[day.stage], "accent")],
            ]
        draw_rows(canvas, room, [row for line in lines for row in wrapped(line, room.width)], self.user)

    def _draw_recent(self, canvas: Canvas, area: Region, day: Day) -> None:
        days = area.width // DAY_WIDTH
        left = area.x + (area.width - days * DAY_WIDTH) // 2
        for column in range(days):
            each = modes.today() - (days - 1 - column) * attempts.DAY
            cell, result = (
                Region(left + column * DAY_WIDTH, area.y, DAY_WIDTH, 2),
                attempts.finished(day.attempts, each),
            )
            if is_shown := each == self.date:
                canvas.fill(cell, "selected")
            canvas.hot(cell, partial(self._go_to, each))
            canvas.centre(cell.y, f"{'▸ ' * is_shown}{each:%a} {each.day}", "dim", is_shown, cell)
            note = "begun" if each in day.attempts else "·"
            if result:
                brief = attempts.brief(result)
                note = (brief if len(brief) < DAY_WIDTH else brief.split()[0]) + "*" * result.assisted
            canvas.centre(cell.y + 1, note, "success" if result and result.won else "dim", within=cell)
