"""Measuring whether a draft is fair, and offering the change that evens it."""

import asyncio
from threading import Event

from poultry_tui.core.scenario import Scenario
from poultry_tui.editor.draft import Draft, ScenarioEdits
from poultry_tui.screens.base import BaseScreen, stage
from poultry_tui.screens.dialogs import ask_before_leaving
from poultry_tui.simulate.balance import balance
from poultry_tui.simulate.verdict import SeatBalance, Trial, changes_of
from poultry_tui.tui.canvas import Canvas
from poultry_tui.tui.key_actions import KeyAction, either_way
from poultry_tui.tui.lines import Line, Span, wrapped

REPAINT_SECONDS = 0.2
BAR = 40


class BalanceScreen(BaseScreen):
    def __init__(self, draft: Draft, scenario: Scenario) -> None:
        super().__init__()
        self.draft, self.scenario = draft, scenario
        self.balances: list[SeatBalance] = []
        self.rough: dict[int, str] = {}
        """By the number of players, the shares so far."""
        self.progress: tuple[str, int, int] = ("Starting", 0, 0)
        self.finished, self._cancelled, self._top = False, Event(), 0

    def headline(self) -> Line:
        return "Is it fair?"

    def status(self) -> Line:
        return self.scenario.name

    def on_mount(self) -> None:
        self._ticker = self.set_interval(REPAINT_SECONDS, self.repaint)
        self.attempt_in_background(self._measure)

    def on_unmount(self) -> None:
        self._cancelled.set()

    async def _measure(self) -> None:
        def note(stage: str, done: int, total: int) -> None:
            self.progress = stage, done, total

        def so_far(trial: Trial) -> None:
            self.rough[len(trial.head_start)] = trial.so_far

        def measure() -> None:
            for found in balance(self.scenario, progress=note, so_far=so_far, cancelled=self._cancelled.is_set):
                self.balances.append(found)

        try:
            await asyncio.to_thread(measure)
        finally:
            self.finished = True
            self._ticker.stop()
        self.repaint()

    def _write(self) -> None:
        ScenarioEdits(self.draft).put_all(changes_of(self.balances))

    def step_back(self) -> None:
        if self.finished and not any(found.changed for found in self.balances):
            self.leave()
        else:
            ask_before_leaving(self, "Leave the measuring?", "Its games would have to be played again.")

    def _scroll(self, step: int) -> None:
        self._top += step

    def actions(self) -> list[KeyAction]:
        actions = either_way("up", "down", self._scroll)
        if any(found.changed for found in self.balances):
            actions.append(KeyAction("choose", lambda: self.close_and(self._write), "Put it in the file"))
        return [*actions, *self.exits("Back" if self.finished else "Cancel")]

    def draw(self, canvas: Canvas) -> None:
        left, top, width, height = stage(canvas)
        lines: list[Line] = []
        for found in self.balances:
            lines.append([Span(f"{found.players} players", "success" if found.even else "warning", True)])
            lines += [*wrapped(found.verdict, min(width - 2, 100)), ""]
        for players, shares in list(self.rough.items())[len(self.balances) :]:
            lines += [[Span(f"{players} players", bold=True), Span(" so far", "dim")], *wrapped(shares, width - 2), ""]
        if not self.finished:
            words, done, total = self.progress
            filled = BAR * done // max(1, total)
            tally = f"  {done} of {total} games" if total else ""
            lines += [words, [Span("━" * filled, "primary"), Span("─" * (BAR - filled), "line"), tally], ""]
            lines.append([Span("The figures sharpen as bots play on. Finding a cure can take minutes.", "dim")])
        lowest = max(0, len(lines) - height)
        self._top = max(0, min(self._top, lowest)) if self.finished else lowest
        for y, line in enumerate(lines[self._top :], top):
            canvas.write(left + 1, y, line)
        self.draw_notice(canvas)
