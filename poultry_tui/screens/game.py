"""A game played at this keyboard alone, with its coach, its undo and its place in the saved games."""

from collections.abc import Mapping
from functools import partial

from textual.app import ComposeResult

from poultry_tui.content.loader import with_rules
from poultry_tui.core.levels import HUMAN
from poultry_tui.match import concession
from poultry_tui.match.concession import Concession
from poultry_tui.match.controllers import PlayItOut, external_bots
from poultry_tui.match.external_bot import Program
from poultry_tui.match.jobs import STAND_IN
from poultry_tui.match.match import ASK_NEXT, Match
from poultry_tui.match.runner import GameSpec, Runner
from poultry_tui.match.saves import Slot
from poultry_tui.match.seats import by_side, seat
from poultry_tui.modes import MODES
from poultry_tui.screens.base import BaseScreen
from poultry_tui.screens.coach import Coach, is_advised, pay_for_advice
from poultry_tui.screens.dialogs import Question
from poultry_tui.screens.game_ui import Lesson, game_ui_of
from poultry_tui.screens.mode_ui import mode_ui
from poultry_tui.screens.playing import PlayingScreen
from poultry_tui.tui.canvas_widget import CanvasWidget
from poultry_tui.tui.key_actions import KeyAction
from poultry_tui.tui.lines import Line, Span
from poultry_tui.tui.menu import Item
from poultry_tui.tui.user import UserContext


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
        self.trial, self.programs = trial, programs or {}
        match.practice |= trial
        self.saved = self.user.unsaved.slot_for(self.user.store, match, slot)
        match = self.saved.match
        save = None if trial else self.saved.save
        runner = Runner(GameSpec.of(match), self.user.run_job, save, external_bots(match, self.programs), match)
        super().__init__(runner, match.people, GameScreen)
        self.coach = Coach(runner, self.seat_styles, self.user, tips or {})
        self.concession, self._is_lesson = Concession(runner, self.user.run_job), bool(tips)
        self._advised, self._is_conceding = "", False
        if runner.missing_bots:
            self.notice = f"There is no bot called {runner.missing_bots[0]} here, so {STAND_IN} plays for it."

    @classmethod
    def for_learning(cls, user: UserContext, game: str) -> "GameScreen":
        """A mode's first game of that kind, or else the game's own `Lesson`."""
        if first := next(filter(None, (mode_ui(name).first_game(game) for name in MODES)), None):
            return cls(first)
        name, rules, seed, tips = game_ui_of(game).lesson or Lesson(game, {}, 1, {})
        scenario = with_rules(user.library.load(name), rules)
        match = Match(scenario, by_side(seat([HUMAN, "easy"]), scenario), seed)
        match.practice = True
        return cls(match, tips=tips)

    def extra_rows(self) -> ComposeResult:
        if self.user.settings.chances:
            self.add_class("-with-row")
            yield CanvasWidget(self.coach.draw_bar, id="chances")

    def on_mount(self) -> None:
        if self.saved.error or (self.match.steps and not self.saved.slot):
            self.runner.save()

    def on_unmount(self) -> None:
        self.runner.close()
        self.user.unsaved.retry()
        if not self.trial:
            is_waiting = self.saved.slot and not (self.match.result or self.saved.error)
            self.user_app.farewell = self.user.saved_farewell if is_waiting else ""

    def leave(self) -> None:
        super().leave()
        if self.app.screen is not self and (warning := self.user.unsaved.retry()):
            self.user_app.tell(warning.partition("\n")[0])

    def caught_up(self) -> None:
        super().caught_up()
        if self.has_class("-with-row") and not self.match.is_at_stake:
            self.attempt_in_background(self._weigh, "chances")

    async def _weigh(self) -> None:
        await self.coach.weigh(self.view.state)
        self.repaint_soon()

    def briefing(self) -> BaseScreen | None:
        has_moved = any(step.seat in self.seats for step in self.match.steps)
        return self.guide.briefing() if self.guide and not has_moved else super().briefing()

    def is_advised(self) -> bool:
        return self._is_lesson or is_advised(self.user, self.match, self.guide)

    async def _offer_concession(self) -> None:
        """Never in the middle of a choice or a tip: it can wait for the next turn."""
        state = self.match.state
        is_due = await self.concession.is_due()
        if is_due and self.match.state is state and self.app.screen is self and not self.is_choosing:
            answers = [Item("Accept", partial(self.switch_task, self._accept_concession)), Item("Play on")]
            self.open(Question(self.concession.offer(), [concession.TERMS], answers))

    async def _accept_concession(self) -> None:
        self._is_conceding = True
        try:
            self.repaint_soon()
            self.notice = "" if await self.concession.accept() else concession.TAKEN_BACK
        finally:
            self._is_conceding = False
        self.jump_to(len(self.match.steps))
        self.carry_on()

    def ask(self, suggestion: str) -> None:
        super().ask(suggestion)
        self._advised = suggestion if self.view.is_advised else ""
        if tip := self.coach.tip(self.view.topic()):
            self.open(tip)
        self.attempt_in_background(self._offer_concession, "concession")

    def play(self, move: str) -> None:
        match, meant = self.match, self.match.game.tidy(move.removesuffix(ASK_NEXT))
        if self.is_to_move:
            pay_for_advice(self.user, self.runner)
            if self.has_class("-with-row") and match.is_at_stake and not self.coach.holds_back:
                self.runner.help.mark()
        if self.coach.tutors and self.is_to_move and len(match.legal) > 1 and meant != self._advised:
            match.game.apply(match.state, meant)  # an illegal move is refused now, not later
            self.switch_task(partial(self._consult_tutor, meant, move))
        else:
            super().play(move)

    async def _consult_tutor(self, meant: str, move: str) -> None:
        """`move` is `meant` as it was given, perhaps with ASK_NEXT."""
        play = super().play
        question = await self.coach.second_thoughts(meant, lambda chosen: play(move if chosen == meant else chosen))
        await self.on_top()
        if question:
            self.runner.standing_orders.cancel()
            self.jump_to(len(self.match.steps))
            self.carry_on()
            self.open(question)
        else:
            super().play(move)

    async def _hint(self) -> None:
        state = self.match.state
        question = await self.coach.hint(super().play)
        if self.app.screen is self and self.match.state is state:
            self.attempt(partial(self.open, question))

    def _ask_for_hint(self) -> None:
        self.notice = "The coach is thinking…"
        self.attempt_in_background(self._hint)

    def _undo(self) -> None:
        was_assisted = self.match.assisted
        self.runner.help.undo()
        if self.match.assisted and not was_assisted:
            self.notice = "That took back dice or a reply, so this game is now marked as assisted."
        self.jump_to(min(self.shown, len(self.match.steps)))
        self.carry_on()

    def _ask_how_to_end(self, seat: int) -> None:
        answers = [
            Item("Play on"),
            Item("Play it out at once", partial(self._play_out, seat), "a bot plays for you; counts as assisted"),
            Item("Resign", partial(self._resign, seat), "you lose"),
        ]
        self.open(Question("End the game early?", ["To stop and come back later, just quit: it is saved."], answers))

    def _resign(self, seat: int) -> None:
        self.runner.resign(seat)
        self.carry_on()

    def _play_out(self, seat: int) -> None:
        self.runner.play_out_for(seat)
        self.switch_task(self._skip_to_the_end)

    async def _skip_to_the_end(self) -> None:
        """The board is shown once a round, so that a long war can be seen to advance, and be taken back."""
        while self.runner.standing_orders.seats and await self.runner.step():
            if self.match.state.round != self.view.state.round:
                self.jump_to(len(self.match.steps))
                self.repaint_soon()
        self.jump_to(len(self.match.steps))
        self.carry_on()

    @property
    def _is_playing_out(self) -> bool:
        return any(isinstance(self.runner.standing_orders.of(seat), PlayItOut) for seat in self.seats)

    def waiting_line(self) -> Line:
        return "Playing it out…" if self._is_playing_out or self._is_conceding else super().waiting_line()

    def rematch(self) -> None:
        self.app.switch_screen(GameScreen(self.match.rematch(), trial=self.trial, programs=self.programs))

    def go_back_to(self, kind: type[BaseScreen], *details: object) -> None:
        """To a mode's own screen, which is not underneath if the game was taken up from elsewhere."""
        if isinstance(self.app.screen_stack[-2], kind):
            self.leave()
        else:
            self.app.switch_screen(kind(*details))

    def helper_actions(self) -> list[KeyAction]:
        actions = [KeyAction("hint", self._ask_for_hint, "Hint", is_help=True)] if self.asking else []
        if guide := self.guide:
            actions.append(KeyAction("stars", lambda: self.open(guide.briefing()), guide.label))
        if self.seats:
            help_ = self.runner.help
            marks = help_.can_undo and not (help_.undo_is_free or self.match.assisted)
            label = "Undo (assisted)" if marks else "Undo"
            actions.append(KeyAction("undo", self._undo, label if help_.can_undo else "", is_help=marks))
        if self._is_playing_out:
            actions.append(KeyAction("back", self.runner.standing_orders.cancel, "Let me decide"))
        elif (seat := self.runner.lone_person) is not None:
            actions.append(KeyAction("end_early", partial(self._ask_how_to_end, seat), "End early"))
        return actions

    def marks(self) -> list[Span]:
        if self.runner.save_error:
            return [Span(" NOT SAVED ", "foreground", True, "alarm"), Span(" ")]
        mark = "test game" if self.trial else self.coach.standing
        gauges = self.guide.gauges(self.shown) if self.guide else []
        return [*gauges, Span(f"{mark}  " if mark else "", "dim")]

    def repaint(self) -> None:
        error, self.notice = self.runner.save_error, self.saved.take_news() or self.notice
        if self.match.practice:
            self.guide = None
        self.game_log.warning = f"Not saved: {error.brief}. Play goes on." if error else ""
        super().repaint()
