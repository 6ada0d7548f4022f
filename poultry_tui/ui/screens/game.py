"""Playing at this keyboard: the dice and the bots move until a person must."""

from collections.abc import Mapping
from functools import cached_property, partial

from textual.app import ComposeResult

from poultry_tui.arena.outsider import ForfeitError, Program
from poultry_tui.core.errors import IllegalMoveError, PoultryError
from poultry_tui.match.match import Match
from poultry_tui.match.store import Autosave, Slot
from poultry_tui.match.thoughts import STAND_IN
from poultry_tui.ui.coach import Coach
from poultry_tui.ui.key_actions import KeyAction
from poultry_tui.ui.opponents import Opponents
from poultry_tui.ui.paint.lines import Span
from poultry_tui.ui.screens.dialogs import AskText, Question
from poultry_tui.ui.screens.playing import PlayingScreen
from poultry_tui.ui.widgets.canvas_widget import CanvasWidget
from poultry_tui.ui.widgets.menu import Item


class GameScreen(PlayingScreen):
    def __init__(
        self,
        match: Match,
        slot: Slot | None = None,
        trial: bool = False,
        programs: Mapping[str, Program] | None = None,
        tips: Mapping[str, str] | None = None,
    ) -> None:
        """A trial, from the editor, is not saved. `tips` are those of a lesson."""
        super().__init__(match)
        self.autosave, self._saved_as = Autosave(self.home.store, match, slot), slot.id if slot else None
        if trial:
            match.subscribers.remove(self.autosave.save)
        self.trial, self.programs, self.tips = trial, programs or {}, dict(tips or {})
        self.opponents = Opponents(match, self.programs, self.home.think)
        self._suggested = ""
        self._undoing: int | None = None
        if absent := self.opponents.absent:
            self.notice = f"There is no bot called {absent[0]} here, so {STAND_IN} plays for it."

    @cached_property
    def coach(self) -> Coach:
        return Coach(self.match.game, self.cast, self.home.think)

    def extra_rows(self) -> ComposeResult:
        if self.home.settings.chances:
            self.add_class("-with-row")
            yield CanvasWidget(self.coach.draw_bar, id="chances")

    def on_mount(self) -> None:
        if self.match.steps and not self.autosave.slot:
            self.autosave.save()
        self.jump_to(len(self.match.steps))
        self.carry_on()

    def on_unmount(self) -> None:
        self.opponents.dismiss()
        if self.autosave.error:
            self.autosave.save()
        if self.autosave.error:
            self.poultry.farewell = f"The latest moves could not be saved. {self.autosave.error}"
        elif not self.trial:
            unfinished = self.autosave.slot and not self.match.result
            self.poultry.farewell = self.home.saved_farewell if unfinished else ""

    def plays(self, seat: int) -> bool:
        return self.match.seats[seat].is_human

    async def run_game(self) -> None:
        match, turns = self.match, 0
        while True:
            while self.shown < len(match.steps):
                step = match.steps[self.shown]
                await self.perform_next()
                await self.view.linger(step, self.pace)
                turns += step.after.turn != step.before.turn
                if turns > len(match.seats):  # with no person left to ask, one key hurries one round
                    turns = 0
                    self.pace.hurried.clear()
            self.repaint()
            if self.has_class("-with-row"):
                self.think_about(self._weigh, "chances")
            await self.on_top(unless_under=AskText)
            if match.result:
                self.opponents.dismiss()
                await self.on_top()
                self.open_result()
                return
            if (seat := match.to_move) is None:
                match.throw()
                continue
            try:
                move = await self.opponents.move(seat)
            except (ForfeitError, PoultryError) as error:
                match.concede(seat, str(error))
                continue
            if match.seats[seat].is_human:
                if (order := self.view.standing_order(move)) is None:
                    break
                move, turns = order, 0
            match.submit(seat, move)
        self.ask(move)

    def ask(self, suggestion: str) -> None:
        super().ask(suggestion)
        self._suggested = suggestion
        if tip := self.tips.pop(self.view.topic(), None):
            keys = {action: self.home.key(action) for action in self.home.settings.keys}
            self.open(
                Question(
                    "Your first game", [tip.format(**keys)], [Item("Go on"), Item("No more tips", self.tips.clear)]
                )
            )

    async def _weigh(self) -> None:
        await self.coach.weigh(self.view.state)
        self.repaint()

    def play(self, move: str) -> None:
        if not self.is_to_move:
            raise IllegalMoveError("The game is over." if self.match.result else "It is not your move.")
        if self.home.settings.tutor and len(self.match.legal) > 1 and move != self._suggested:
            self.match.game.apply(self.match.state, move := self.match.game.tidy(move))  # refuse it now, if at all
            self.instead(self._consult(move))
        else:
            self._commit(move)

    def _commit(self, move: str) -> None:
        self.match.submit(self.match.state.to_move, move)
        self._undoing = None
        self.carry_on()

    async def _consult(self, move: str) -> None:
        question = await self.coach.second_thoughts(self.match.state, move, self._commit)
        await self.on_top()
        if question:
            self.jump_to(len(self.match.steps))
            self.carry_on()
            self.open(question)
        else:
            self._commit(move)

    async def _hint(self) -> None:
        question = await self.coach.hint(state := self.match.state, self._commit)
        if self.app.screen is self and self.match.state is state:
            self.attempt(partial(self.open, question))

    def _ask_for_hint(self) -> None:
        self.notice = "The coach is thinking…"
        self.think_about(self._hint)

    def _undo(self) -> None:
        match, assisted = self.match, self.match.assisted
        movers = (step.seat for step in reversed(match.steps) if step.seat is not None)
        last = next((seat for seat in movers if match.seats[seat].is_human), None)
        # A run of undos stays with one player, so that it stops at another's move.
        seat = last if self._undoing is None else self._undoing
        match.undo(seat)
        self._undoing = seat
        if match.assisted and not assisted:
            self.notice = "That took back dice or a reply, so this game is now marked as assisted."
        self.jump_to(min(self.shown, len(match.steps)))
        self.carry_on()

    def rematch(self) -> None:
        self.app.switch_screen(GameScreen(self.match.rematch(), trial=self.trial, programs=self.programs))

    def helps(self) -> list[KeyAction]:
        hint, undo = KeyAction("hint", self._ask_for_hint, "Hint"), KeyAction("undo", self._undo, self._undo_label())
        return [hint] * self.asking + [undo] * self.is_playing

    def _undo_label(self) -> str:
        match = self.match
        last = match.steps[-1].seat if match.steps else None
        if last is not None and match.seats[last].is_human:
            return "Undo"
        if sum(seat.is_human for seat in match.seats) > 1 or not match.steps:
            return ""
        return "Undo" if match.assisted else "Undo (assisted)"

    def marks(self) -> list[Span]:
        if self.autosave.error:
            return [Span(" NOT SAVED ", "foreground", True, "alarm"), Span(" ")]
        return [Span("test game  " if self.trial else "assisted  " * self.match.assisted, "dim")]

    def repaint(self) -> None:
        error, slot = self.autosave.error, self.autosave.slot
        if slot and self._saved_as not in (None, slot.id):
            self.notice = f"This game was changed in another window, so yours goes on as game {slot.id}."
        self._saved_as = slot.id if slot else None
        self.game_log.warning = f"Not saved: {error.brief}. Play goes on." if error else ""
        super().repaint()
