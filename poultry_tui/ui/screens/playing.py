"""A game under way: what playing at this keyboard shares with playing at a server's table."""

from collections.abc import Coroutine

from textual import events

from poultry_tui.match.match import Match
from poultry_tui.ui.key_actions import KeyAction
from poultry_tui.ui.paint.canvas import Canvas
from poultry_tui.ui.paint.lines import Line, Span
from poultry_tui.ui.screens.board import BoardScreen
from poultry_tui.ui.screens.dialogs import AskText
from poultry_tui.ui.screens.game_over import GameOver
from poultry_tui.ui.screens.replay import ReplayScreen
from poultry_tui.ui.screens.review import ReviewScreen


class PlayingScreen(BoardScreen):
    def __init__(self, match: Match, me: int | None = None) -> None:
        super().__init__(match, me)
        self.asking = False

    def plays(self, seat: int) -> bool:
        """Whether this keyboard moves for the seat."""
        raise NotImplementedError

    async def run_game(self) -> None:
        raise NotImplementedError

    def rematch(self) -> None:
        raise NotImplementedError

    def helps(self) -> list[KeyAction]:
        """What is on offer besides the game's own moves."""
        return []

    def sociable(self) -> list[KeyAction]:
        """What is still on offer over the result."""
        return []

    def marks(self) -> list[Span]:
        """What stands before the status."""
        return []

    def waiting_line(self) -> Line:
        nothing_to_hurry = self.is_to_move and self.shown == len(self.match.steps)
        return "" if nothing_to_hurry else "Any key hurries things along."

    def carry_on(self) -> None:
        self.instead(self.run_game())

    def instead(self, work: Coroutine[None, None, None]) -> None:
        self.asking = False
        self.view.stop_asking()
        self.run_worker(work, exclusive=True)

    async def on_top(self, unless_under: type | tuple[()] = ()) -> None:
        """Wait while the rules or a notice cover the board."""
        while self.app.screen is not self and not isinstance(self.app.screen, unless_under):
            await self.uncovered()

    def ask(self, suggestion: str) -> None:
        self.asking = True
        self.pace.hurried.clear()
        self.view.ask(suggestion)
        self.repaint()

    def _type_move(self) -> None:
        def complete(typed: str) -> list[str]:
            return self.match.starting_with(typed) if self.is_to_move else []

        def accept(typed: str) -> None:
            if typed:
                self.play(matches[0] if len(matches := complete(typed)) == 1 else typed)

        self._hurry()
        self.open(AskText("Your move", accept, complete=complete))

    def open_result(self) -> None:
        self.open(
            GameOver(
                self.match,
                self.cast,
                self.verdict(),
                self.rematch,
                lambda: self.open(ReplayScreen(self.match)),
                lambda: self.open(ReviewScreen(self.match)),
                self.leave,
                self.sociable(),
            )
        )

    @property
    def is_playing(self) -> bool:
        return any(map(self.plays, range(len(self.match.seats))))

    @property
    def is_to_move(self) -> bool:
        return self.match.to_move is not None and self.plays(self.match.to_move)

    @property
    def finished(self) -> bool:
        return self.match.result is not None and self.shown == len(self.match.steps)

    def offers(self) -> list[KeyAction]:
        return [
            *[KeyAction("choose", self.open_result, "Result")] * self.finished,
            *self.view.offers(),
            *self.helps(),
            *[KeyAction("type_move", self._type_move, "Type")] * (self.is_playing and not self.finished),
            *self.reading_offers(self.match.game.scenario.game),
        ]

    def unclaimed_key(self, event: events.Key) -> None:
        self._hurry()

    def on_click(self) -> None:
        self._hurry()

    def _hurry(self) -> None:
        if not self.asking:
            self.pace.hurried.set()

    def status(self) -> Line:
        if self.finished:
            return [*self.marks(), Span("Game over", "primary", True)]
        cast, seat, doing = self.cast, self.view.state.turn, "turn"
        if self.asking and self.view.state.to_move != seat:
            seat, doing = self.view.state.to_move, "call"
        return [*self.marks(), Span(f"{cast.shape(seat)} {cast.whose(seat)} {doing}", cast.ink(seat), True)]

    def draw_prompt(self, canvas: Canvas) -> None:
        if self.asking:
            self.view.draw_prompt(canvas)
        elif self.finished and (result := self.match.result):
            canvas.write(1, 0, [Span(self.cast.victory(result.winners), "primary", True), " ", self.verdict()])
        else:
            canvas.write(1, 0, self.waiting_line(), "dim")
        self.draw_notice(canvas, 1)
