"""A game on screen: what playing and replaying share."""

from textual import events
from textual.app import ComposeResult
from textual.geometry import Region, Size

from poultry_tui.match.match import Match
from poultry_tui.screens.base import BaseScreen
from poultry_tui.screens.dialogs import AskText
from poultry_tui.screens.game_ui import Pace, Remark, Remarks, Section, game_ui_of
from poultry_tui.screens.scenario_card import rules_of
from poultry_tui.screens.text import END, TextScreen, key_list
from poultry_tui.tui.canvas import Canvas
from poultry_tui.tui.canvas_widget import CanvasContainer, CanvasWidget
from poultry_tui.tui.key_actions import KeyAction, either_way
from poultry_tui.tui.layout import TALL, TOWERING, USUAL, WIDE, fits
from poultry_tui.tui.lines import Line, Span, clipped, width_of, wrapped
from poultry_tui.tui.log import GameLog, LogEntry
from poultry_tui.tui.seat_styles import PORTRAIT_WIDTH, SeatStyles, draw_portrait

SPEECH_SECONDS = 2.2


class Speech(CanvasWidget):
    """A general's face and remark, laid over the board for a moment."""

    DEFAULT_CSS = "Speech { display: none; position: absolute; overlay: screen; offset: 2 2; width: 48; height: 12; }"

    def __init__(self, seat_styles: SeatStyles) -> None:
        super().__init__()
        self.seat_styles = seat_styles
        self.remark: Remark | None = None

    async def say(self, remark: Remark, pace: Pace) -> None:
        self.remark, self.display = remark, True
        try:
            await pace.pause(SPEECH_SECONDS)
        finally:
            self.display = False

    def draw(self, canvas: Canvas) -> None:
        if (remark := self.remark) is None:
            return
        styles, seat = self.seat_styles, remark.seat
        speaker = Span(f"{styles.shape(seat)} {styles.name(seat)}", styles.ink(seat), True)
        canvas.box(canvas.region, [speaker], speaker.ink)
        draw_portrait(canvas, 1, 1, remark.general, self.user.display)
        left = PORTRAIT_WIDTH + 3
        rows = wrapped(f"“{remark.text}”", canvas.width - left - 2)
        canvas.write_rows(Region(left, (canvas.height - len(rows)) // 2, canvas.width - left, len(rows)), rows)


class BoardScreen(BaseScreen):
    def __init__(self, match: Match, me: int | None = None) -> None:
        super().__init__()
        self.match, self.seat_styles = match, SeatStyles(match.seats, me)
        self.game_ui = game_ui_of(match.game.scenario.game)
        self.view = self.game_ui.view(match.game, self.seat_styles, self.user, self.play)
        self.narrator = self.game_ui.narrator(match.game, self.seat_styles)
        self.game_log = GameLog(len(match.seats) - 1)
        self.pace = Pace(self.user, self.repaint_soon)
        self.remarks = Remarks(match, self.narrator.moments)
        self._speech = Speech(self.seat_styles) if self.remarks.generals else None

    def body(self) -> ComposeResult:
        yield from self.extra_rows()
        with CanvasContainer(id="table"):
            yield self.view
            yield self.game_log
        yield CanvasWidget(self.draw_prompt, id="prompt")
        if self._speech:
            yield self._speech

    def extra_rows(self) -> ComposeResult:
        return ()

    def on_resize(self, event: events.Resize) -> None:
        is_large = fits(Size(WIDE, TOWERING), event.size)
        self.set_class(is_large and self.view.has_corner, "-log-in-corner")

    def repaint(self) -> None:
        self.view.before_paint()
        super().repaint()

    def play(self, move: str) -> None:
        """The player chose this move on the board."""

    def type_move(self) -> None:
        def accept(typed: str) -> None:
            if typed:
                self.play(self.match.whole_move(typed) if self.is_to_move else typed)

        def complete(typed: str) -> list[str]:
            return self.match.starting_with(typed) if self.is_to_move else []

        self.view.is_typing = True
        self.repaint()
        self.open(AskText("Your move", accept, complete=complete))

    @property
    def is_to_move(self) -> bool:
        return self.match.to_move is not None

    def on_screen_resume(self) -> None:
        self.view.is_typing = isinstance(self.app.screen, AskText)

    def draw_prompt(self, canvas: Canvas) -> None:
        raise NotImplementedError

    @property
    def shown(self) -> int:
        """How many of the match's moves are on the board."""
        return len(self.game_log.steps)

    def jump_to(self, shown: int) -> None:
        steps = self.match.steps[:shown]
        del self.game_log.steps[shown:]
        while self.shown < len(steps):
            self._log_next()
        self.view.recall(steps)
        self.view.show(steps[-1].after if steps else self.match.game.start(), steps[-1] if steps else None)

    async def perform_next(self) -> None:
        step = self.match.steps[self.shown]
        await self.view.perform(step, self.pace)
        remark = self._log_next()
        self.game_log.back = 0
        # At a table the game does not wait, so a player there has only the line in the log.
        if remark and self._speech and fits(Size(USUAL, TALL), self.size) and self.seat_styles.me is None:
            await self._speech.say(remark, self.pace)

    def _log_next(self) -> Remark | None:
        entries = self.narrator.narrate(self.match.steps[self.shown])
        remark = self.remarks.after(self.shown) if self.user.settings.remarks else None
        if remark:
            turn = entries[-1].turn if entries else None
            entries = [*entries, LogEntry(remark.line(self.seat_styles), turn=turn, spoken=True)]
        self.game_log.steps.append(entries)
        return remark

    def reading_actions(self, screen: str) -> list[KeyAction]:
        return [
            KeyAction("position", self._open_position, "Position" if self.user.is_narrow else ""),
            KeyAction("log", self._open_log, "Log"),
            *either_way("page_up", "page_down", self.game_log.page),
            KeyAction("rules", lambda: self._open_rules(screen), "Rules"),
            KeyAction("quit", self.quit, "Quit"),
        ]

    def quit(self) -> None:
        self.leave()

    def verdict(self) -> str:
        return self.narrator.ending(self.match)

    def headline(self) -> Line:
        """A part that does not fit is left out whole, since `ends after 1…` would mislead."""
        name, parts = clipped(self.match.game.scenario.name, self.size.width // 4), self.view.headline().split(" · ")
        room = self.size.width - width_of(self.status()) - 3
        if self.user.is_narrow:
            name, *parts = parts
        while len(parts) > (not self.user.is_narrow) and width_of(" · ".join([name, *parts])) > room:
            parts.pop()
        return [name, Span("".join(f" · {part}" for part in parts))]

    def _open_position(self) -> None:
        self.open(TextScreen("The position", [Section("", "", self.narrator.position(self.view.state))]))

    def _open_log(self) -> None:
        lines = [entry.line for step in self.game_log.steps for entry in step] or ["Nothing has happened yet."]
        self.open(TextScreen("Log", [Section("", "", lines)], END))

    def _open_rules(self, screen: str) -> None:
        self.open(rules_of(self.match.game.scenario, key_list(self.user, screen), self.view.topic()))
