"""Stepping through a game."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from textual.geometry import Region

from poultry_tui.core.errors import PoultryError
from poultry_tui.match.match import Match
from poultry_tui.ui.key_actions import KeyAction, either_way
from poultry_tui.ui.paint.canvas import Canvas
from poultry_tui.ui.paint.lines import Line, Span
from poultry_tui.ui.screens.assisted import consult_about
from poultry_tui.ui.screens.base import BaseScreen
from poultry_tui.ui.screens.board import BoardScreen

TIMELINE = 24


class ReplayScreen(BoardScreen):
    def __init__(
        self,
        match: Match,
        play_on: Callable[[Match], BaseScreen],
        start: int = 0,
        notes: Mapping[int, Sequence[Line]] | None = None,
        review: Callable[[], BaseScreen] | None = None,
        saved_id: int | None = None,
    ) -> None:
        """`play_on` and `review` make the screens that this one leads to. `notes` are by the number of moves shown.

        `saved_id` is given for a saved game that is not over, since both of those screens lead to the coach.
        """
        super().__init__(match)
        self.playing, self.start, self.notes = False, start, notes or {}
        self._game_screen, self._review_screen, self._saved_id = play_on, review, saved_id

    def on_mount(self) -> None:
        self._go(self.start)

    def repaint(self) -> None:
        self.game_log.note = self.notes.get(self.shown, ())
        super().repaint()

    def _next_note(self, way: int) -> None:
        ahead = [shown for shown in self.notes if (shown - self.shown) * way > 0]
        self._go(min(ahead, key=lambda shown: shown * way, default=self.shown))

    def _review(self) -> None:
        if review := self._review_screen:
            self._leave_for("review", review)

    def _play_on(self) -> None:
        if self.view.state.result:
            raise PoultryError("The game is over here. Step back first.")
        self._leave_for("play_on", lambda: self._game_screen(self.match.branch(self.shown)))

    def _leave_for(self, action: str, screen: Callable[[], BaseScreen]) -> None:
        self._go(self.shown)
        consult_about(self, self._saved_id, action, lambda: self.open(screen()))

    def actions(self) -> list[KeyAction]:
        return [
            *either_way("left", "right", lambda way: self._go(self.shown + way), "Step"),
            *either_way("up", "down", self._skip_turn, "" if self.notes else "Turn"),
            *(
                [KeyAction("next", partial(self._next_note, 1), "Next moment")]
                if self.notes
                else [KeyAction("review", self._review, "Review")]
            ),
            KeyAction("previous", partial(self._next_note, -1)),
            KeyAction("play_on", self._play_on, "Take over"),
            KeyAction("toggle", self._play_or_pause, "Pause" if self.playing else "Play"),
            KeyAction("choose", lambda: self._go(self.shown + 1)),
            KeyAction("first", partial(self._go, 0), "Start"),
            KeyAction("last", partial(self._go, len(self.match.steps)), "End"),
            *(action for action in self.view.actions() if action.name in ("overview", "threats")),
            *self.reading_actions("replay"),
            KeyAction("back", self.leave),
        ]

    def _go(self, shown: int) -> None:
        self.workers.cancel_node(self)
        self.playing = False
        self.jump_to(max(0, min(shown, len(self.match.steps))))
        if self.shown and (step := self.match.steps[self.shown - 1]).seat is None:
            self.view.hold(step)

    def _skip_turn(self, way: int) -> None:
        steps = self.match.steps
        starts = [number for number, step in enumerate(steps, 1) if step.after.turn != step.before.turn]
        ahead = [start for start in (0, *starts, len(steps)) if (start - self.shown) * way > 0]
        self._go(min(ahead, key=lambda start: start * way, default=self.shown))

    def _play_or_pause(self) -> None:
        if self.playing:
            self._go(self.shown)
        else:
            self._go(0 if self.shown == len(self.match.steps) else self.shown)
            self.playing = True
            self.run_worker(self._run_on(), exclusive=True)

    async def _run_on(self) -> None:
        while self.shown < len(self.match.steps):
            await self.perform_next()
            await self.view.linger(self.match.steps[self.shown - 1], self.pace)
            await self.pace.pause(0.25)
        self.playing = False
        self.repaint()

    def status(self) -> Line:
        return [Span("Replay", "primary", True), f" {self.shown}/{len(self.match.steps)}"]

    def draw_prompt(self, canvas: Canvas) -> None:
        steps = self.match.steps
        done = TIMELINE * self.shown // max(1, len(steps))
        canvas.stamp(1, 0, "─" * TIMELINE, "line")
        canvas.stamp(1, 0, "━" * done, "primary")
        for x in range(TIMELINE):
            canvas.hot(Region(1 + x, 0, 1, 1), partial(self._go, len(steps) * x // (TIMELINE - 1)))
        line: Line = "The start of the game."
        if self.shown == len(steps) and (result := self.match.result):
            line = [Span(self.seat_styles.victory(result.winners), "primary", True), " ", self.verdict()]
        elif self.shown:
            seat, move, *_ = steps[self.shown - 1]
            line = move if seat is None else [self.seat_styles.who(seat), f"  {move}"]
        canvas.write(TIMELINE + 3, 0, line)
        self.draw_notice(canvas, 1)
