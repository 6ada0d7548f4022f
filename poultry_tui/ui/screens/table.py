"""Playing a game: the dice and the bots move until a person must."""

import asyncio
from collections.abc import Coroutine, Mapping
from functools import cached_property, partial

from textual import events
from textual.app import ComposeResult

from poultry_tui.arena.outsider import ForfeitError, Program
from poultry_tui.core.errors import IllegalMoveError, PoultryError
from poultry_tui.core.luck import Luck
from poultry_tui.match.match import Match
from poultry_tui.match.store import Autosave, Slot
from poultry_tui.ui.coach import Coach
from poultry_tui.ui.offers import Offer
from poultry_tui.ui.opponents import STAND_IN, Opponents
from poultry_tui.ui.paint.canvas import Canvas
from poultry_tui.ui.paint.lines import Line, Span
from poultry_tui.ui.screens.board import BoardScreen
from poultry_tui.ui.screens.dialogs import AskText, Question
from poultry_tui.ui.screens.game_over import GameOver
from poultry_tui.ui.screens.replay import ReplayScreen
from poultry_tui.ui.screens.review import ReviewScreen
from poultry_tui.ui.widgets.drawing import Drawing
from poultry_tui.ui.widgets.menu import Item


class TableScreen(BoardScreen):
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
        self.opponents = Opponents(match, self.programs)
        self.asking = False
        self._undoing: int | None = None
        self._uncovered = asyncio.Event()
        if absent := self.opponents.absent:
            self.notice = f"There is no bot called {absent[0]} here, so {STAND_IN} plays for it."

    @cached_property
    def coach(self) -> Coach:
        return Coach(self.match.game, self.cast)

    def extra_rows(self) -> ComposeResult:
        if self.home.settings.chances:
            self.add_class("-with-chances")
            yield Drawing(self.coach.draw_bar, id="chances")

    def on_mount(self) -> None:
        if self.match.steps and not self.autosave.slot:
            self.autosave.save()
        self.jump_to(len(self.match.steps))
        self._carry_on()

    def on_screen_resume(self) -> None:
        self._uncovered.set()

    def on_unmount(self) -> None:
        self.opponents.dismiss()
        if self.autosave.error:
            self.autosave.save()
        if self.autosave.error:
            self.poultry.farewell = f"The latest moves could not be saved. {self.autosave.error}"
        elif not self.trial:
            unfinished = self.autosave.slot and not self.match.result
            self.poultry.farewell = "Your game is saved: `poultry resume` continues it." if unfinished else ""

    def _carry_on(self) -> None:
        self._instead(self._until_a_person_must_move())

    def _instead(self, work: Coroutine[None, None, None]) -> None:
        self.asking = False
        self.view.stop_asking()
        self.run_worker(work, exclusive=True)

    async def _until_a_person_must_move(self) -> None:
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
            if self.has_class("-with-chances"):
                self.run_worker(self._weigh(), group="chances", exclusive=True)
            await self._on_top(unless_under=AskText)
            if match.result:
                self.opponents.dismiss()
                await self._on_top()
                self._open_result()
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
        self._ask(move)

    async def _on_top(self, unless_under: type | tuple[()] = ()) -> None:
        """Play waits while the rules or a notice cover the board."""
        while self.app.screen is not self and not isinstance(self.app.screen, unless_under):
            self._uncovered.clear()
            await self._uncovered.wait()

    def _ask(self, suggestion: str) -> None:
        self.asking = True
        self.pace.hurried.clear()
        self.view.ask(suggestion)
        self.repaint()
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
        seat = self.match.to_move
        if seat is None or not self.match.seats[seat].is_human:
            raise IllegalMoveError("The game is over." if self.match.result else "It is not your move.")
        if self.home.settings.tutor and len(self.match.legal) > 1:
            self.match.game.apply(self.match.state, move := self.match.game.tidy(move))  # refuse it now, if at all
            self._instead(self._consult(move))
        else:
            self._commit(move)

    def _commit(self, move: str) -> None:
        self.match.submit(self.match.state.to_move, move)
        self._undoing = None
        self._carry_on()

    async def _consult(self, move: str) -> None:
        question = await self.coach.second_thoughts(self.match.state, move, self._commit)
        await self._on_top()
        if question:
            self.jump_to(len(self.match.steps))
            self._carry_on()
            self.open(question)
        else:
            self._commit(move)

    async def _hint(self) -> None:
        question = await self.coach.hint(state := self.match.state, self._commit)
        if self.app.screen is self and self.match.state is state:
            self.attempt(partial(self.open, question))

    def _ask_for_hint(self) -> None:
        self.notice = "The coach is thinking…"
        self.run_worker(self._hint(), group="hint", exclusive=True)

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
        self._carry_on()

    def _type_move(self) -> None:
        def complete(typed: str) -> list[str]:
            start = " ".join(typed.lower().split()) + " " * typed.endswith(" ")
            mine = self.match.to_move is not None and self.match.seats[self.match.to_move].is_human
            return [move for move in self.match.legal if mine and move.lower().startswith(start.lstrip())]

        def accept(typed: str) -> None:
            if typed:
                self.play(matches[0] if len(matches := complete(typed)) == 1 else typed)

        self._hurry()
        self.open(AskText("Your move", accept, complete=complete))

    def _open_result(self) -> None:
        def rematch() -> None:
            first, *others = self.match.seats
            seed = Luck(f"{self.match.seed}/rematch").below(1 << 63)
            self.app.switch_screen(
                TableScreen(
                    Match(self.match.game.scenario, [*others, first], seed), trial=self.trial, programs=self.programs
                )
            )

        self.open(
            GameOver(
                self.match,
                self.verdict(),
                rematch,
                lambda: self.open(ReplayScreen(self.match)),
                lambda: self.open(ReviewScreen(self.match)),
                self.leave,
            )
        )

    @property
    def _finished(self) -> bool:
        return self.match.result is not None and self.shown == len(self.match.steps)

    def offers(self) -> list[Offer]:
        offers = self.view.offers()
        if self._finished:
            offers = [Offer("choose", self._open_result, "Result"), *offers]
        if self.asking:
            offers.append(Offer("hint", self._ask_for_hint, "Hint"))
        if any(seat.is_human for seat in self.match.seats):
            offers.append(Offer("undo", self._undo, self._undo_label()))
            offers += [Offer("type_move", self._type_move, "Type")] * (not self._finished)
        return offers + self.reading_offers(self.match.game.scenario.game)

    def _undo_label(self) -> str:
        match = self.match
        last = match.steps[-1].seat if match.steps else None
        if last is not None and match.seats[last].is_human:
            return "Undo"
        if sum(seat.is_human for seat in match.seats) > 1 or not match.steps:
            return ""
        return "Undo" if match.assisted else "Undo (assisted)"

    def unclaimed_key(self, event: events.Key) -> None:
        self._hurry()

    def on_click(self) -> None:
        self._hurry()

    def _hurry(self) -> None:
        if not self.asking:
            self.pace.hurried.set()

    def status(self) -> Line:
        marks = [Span("test game  " if self.trial else "assisted  " * self.match.assisted, "dim")]
        if self.autosave.error:
            marks = [Span(" NOT SAVED ", "foreground", True, "alarm"), Span(" ")]
        if self._finished:
            return [*marks, Span("Game over", "primary", True)]
        seat, doing = self.view.state.turn, "turn"
        if self.asking and self.view.state.to_move != seat:
            seat, doing = self.view.state.to_move, "call"
        return [*marks, Span(f"{self.cast.shape(seat)} {self.cast.whose(seat)} {doing}", self.cast.ink(seat), True)]

    def draw_prompt(self, canvas: Canvas) -> None:
        if self.asking:
            self.view.draw_prompt(canvas)
        elif self._finished and (result := self.match.result):
            canvas.write(1, 0, [Span(self.cast.victory(result.winners), "primary", True), " ", self.verdict()])
        else:
            canvas.write(1, 0, "Any key hurries things along.", "dim")
        self.draw_notice(canvas, 1)

    def repaint(self) -> None:
        error, slot = self.autosave.error, self.autosave.slot
        if slot and self._saved_as not in (None, slot.id):
            self.notice = f"This game was changed in another window, so yours goes on as game {slot.id}."
        self._saved_as = slot.id if slot else None
        self.story.warning = f"Not saved: {error.brief}. Play goes on." if error else ""
        super().repaint()
