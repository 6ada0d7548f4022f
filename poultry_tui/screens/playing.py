"""A game under way, as a client of its runner: it shows each move, and asks this keyboard for its own."""

from collections.abc import Callable, Collection, Coroutine
from functools import partial
from typing import Any

from textual import events

from poultry_tui.content.settings import PACES
from poultry_tui.core.errors import IllegalMoveError
from poultry_tui.match.match import OBVIOUS, Match
from poultry_tui.match.runner import Runner
from poultry_tui.match.tips import OwnTips, Tips
from poultry_tui.screens.base import BaseScreen
from poultry_tui.screens.board import BoardScreen
from poultry_tui.screens.coach import ask_before_help, show_tips
from poultry_tui.screens.dialogs import AskText
from poultry_tui.screens.game_over import GameOver
from poultry_tui.screens.mode_ui import Ending, mode_of
from poultry_tui.screens.review import ReviewScreen, replay_screen
from poultry_tui.screens.scenario_card import briefing_dialog, keep_map_actions
from poultry_tui.tui.canvas import Canvas
from poultry_tui.tui.key_actions import ANY_KEY, KeyAction
from poultry_tui.tui.lines import Line, Span, wrapped
from poultry_tui.tui.menu import Item

MAX_BACKLOG = 40
"""A screen that has more moves than this still to show skips to the present."""
OBVIOUS_PAUSE = 0.7
"""Seconds in which to see how things stand, before a move that the player was not asked for."""
TAP_SECONDS = 0.6
"""A key that hurried the game along is still only hurrying while it comes again within this time."""


class PlayingScreen(BoardScreen):
    def __init__(
        self, runner: Runner, seats: Collection[int], play_on: Callable[[Match], BaseScreen], me: int | None = None
    ) -> None:
        """This keyboard plays `seats`. `play_on` makes the screen for a game that is taken over from a replay."""
        super().__init__(runner.match, me)
        self.runner, self.seats, self._play_on = runner, seats, play_on
        self.view.standing_orders = runner.standing_orders.limited_to(seats, self.carry_on)
        self.guide = mode.guide(self.user, self.match) if (mode := mode_of(self.match)) else None
        self._tips = Tips(self.match, self.user.store, self.guide.tips if self.guide else OwnTips())
        self.asking = False
        self.is_choosing = False
        """Whether the player has pressed or clicked anything since they were asked."""
        self._turns_shown = 0
        self._hurry_key: events.Key | None = None
        runner.obvious.confirm_end(seats, self.user.settings.confirm_end)

    def rematch(self) -> None:
        raise NotImplementedError

    def helper_actions(self) -> list[KeyAction]:
        """The key actions besides the game's own moves."""
        return []

    def chat_actions(self) -> list[KeyAction]:
        """The key actions that still work while the result covers the board."""
        return []

    def marks(self) -> list[Span]:
        """What stands before the status in the title bar."""
        return []

    def briefing(self) -> BaseScreen | None:
        """What to show as the screen opens."""
        return briefing_dialog(self.match, self.seat_styles.me)

    def waiting_line(self) -> Line:
        nothing_to_hurry = self.is_to_move and self.is_caught_up
        return "" if nothing_to_hurry else "Any key hurries things along."

    def is_advised(self) -> bool:
        return False

    def caught_up(self) -> None:
        """Every move so far is now on the board."""
        self.repaint_soon()

    def on_mount(self) -> None:
        self.jump_to(len(self.match.steps))
        self.switch_task(self._begin)

    def on_unmount(self) -> None:
        if self.is_to_move:
            self.runner.suggestions.cancel()

    async def _begin(self) -> None:
        if briefing := self.briefing():
            await self.on_top()
            self.open(briefing)
        await self._follow_game()

    def carry_on(self) -> None:
        self.switch_task(self._follow_game)

    def switch_task(self, work: Callable[[], Coroutine[None, None, Any]]) -> None:
        """Stop asking or following the game, and run `work` in place of the screen's current worker."""
        self._stop_asking()
        self.run_worker(work, exclusive=True)

    def _stop_asking(self) -> None:
        self.asking = False
        self.view.stop_asking()

    async def _follow_game(self) -> None:
        """A shared game runs by itself. Any other is stepped from here, so that it goes at the pace of the screen."""
        runner, shared = self.runner, self.runner.spec.shared
        while True:
            await self._catch_up()
            if not shared:
                await self.on_top(unless_under=AskText)
            if self.match.result:
                runner.close()
                await self.on_top()
                self.open_result()
                return
            if (mine := self._is_awaited) and not await self._take_turn():
                continue
            if shared:
                while self.is_caught_up and self._is_awaited == mine and not self.match.result:
                    await runner.changes.after(runner.changes.count)
                self._stop_asking()
            elif not await runner.step():
                return

    async def _catch_up(self) -> None:
        steps = self.match.steps
        while not self.is_caught_up:
            if len(steps) - self.shown > MAX_BACKLOG or not self.is_current:
                self.jump_to(len(steps))
                break
            step = steps[self.shown]
            if step.made_by == OBVIOUS and self.shown and steps[self.shown - 1].events:
                await self.pace.pause(OBVIOUS_PAUSE)
            await self.perform_next()
            self.pace.more_to_show = not self.is_caught_up
            await self.view.linger(step, self.pace)
            self._turns_shown += step.after.turn != step.before.turn
            if step.seat in self.seats:
                self._turns_shown = 0
        # With no person left to ask, one key hurries one round.
        if self.runner.spec.shared or self._turns_shown > len(self.match.seats):
            self._turns_shown = 0
            self.pace.hurried.clear()
        self.caught_up()

    async def _take_turn(self) -> bool:
        """Whether the player is now being asked. If not, the game has moved on."""
        self.view.is_advised = advised = self.is_advised()
        suggestion = await self.runner.suggestions.within(self.user.suggestion_seconds, advised, self._suggest_late)
        if not (self.is_caught_up and self._is_awaited):
            return False
        self.ask(suggestion)
        return True

    def _suggest_late(self, suggestion: str) -> None:
        if self.is_attached and self.asking and not self.is_choosing:
            self.ask(suggestion)

    async def on_top(self, unless_under: type | tuple[()] = ()) -> None:
        """Wait while the rules or a notice cover the board."""
        while self.app.screen is not self and not isinstance(self.app.screen, unless_under):
            await self.uncovered()

    def ask(self, suggestion: str) -> None:
        self.asking, self.is_choosing = True, False
        self.pace.hurried.clear()
        self.view.ask(suggestion)
        show_tips(self, self._tips.due())
        self.repaint_soon()

    def play(self, move: str) -> None:
        if not self.is_to_move:
            raise IllegalMoveError("The game is over." if self.match.result else "It is not your move.")
        self.runner.obvious.confirm_end(self.seats, self.user.settings.confirm_end)
        self.runner.submit(self.match.state.to_move, move)
        self.carry_on()
        self.repaint_soon()

    def type_move(self) -> None:
        self._hurry()
        super().type_move()

    def open_result(self) -> None:
        def look_back(screen: Callable[[Match, Callable[[Match], BaseScreen]], BaseScreen]) -> None:
            self.open(screen(self.match, self._play_on))
            self.carry_on()  # which brings the card back afterwards, with its other choices

        replay, review = partial(look_back, replay_screen), partial(look_back, ReviewScreen)
        more = [*self.chat_actions(), *keep_map_actions(self, self.match.game.scenario)]
        rematch = Item("Rematch", self.rematch, "the next player starts", "rematch")
        unsaved = [[Span("The result could not be saved.", "error")]] if self.runner.save_error else []
        ending = mode.ending(self) if (mode := mode_of(self.match)) else Ending(unsaved, [rematch])
        self.open(GameOver(self.match, self.seat_styles, self.verdict(), ending, replay, review, self.leave, more))

    @property
    def is_to_move(self) -> bool:
        return self.match.to_move in self.seats

    @property
    def _is_awaited(self) -> bool:
        return self.runner.awaited in self.seats

    @property
    def _is_between_own_moves(self) -> bool:
        """Whether nothing has happened since the player's own choice, and the next is theirs too."""
        last = self.match.steps[-1] if self.match.steps else None
        return self._is_awaited and last is not None and last.seat == self.match.to_move and not last.made_by

    @property
    def is_caught_up(self) -> bool:
        return self.shown == len(self.match.steps)

    @property
    def finished(self) -> bool:
        return self.match.result is not None and self.is_caught_up

    def actions(self) -> list[KeyAction]:
        actions = [KeyAction("choose", self.open_result, "Result")] if self.finished else []
        actions += map(self._with_warning, [*self.view.actions(), *self.helper_actions()])
        if any(ANY_KEY in action.keys for action in actions):  # the key bar must not show keys that would not work
            return [action for action in actions if action.keys or action.name in ("choose", "back")]
        if self.seats and not self.finished:
            actions.append(KeyAction("type_move", self.type_move, "Type"))
        return actions + self.reading_actions(self.match.game.scenario.game)

    def _with_warning(self, action: KeyAction) -> KeyAction:
        warned = partial(ask_before_help, self, self.match, action.name, action.run)
        return action._replace(run=warned) if action.is_help else action

    def attempt(self, run: Callable[[], object]) -> None:
        self.is_choosing = True
        super().attempt(run)

    def press(self, event: events.Key) -> None:
        last, self._hurry_key = self._hurry_key, None
        tapping = last is not None and last.key == event.key and event.time - last.time < TAP_SECONDS
        if tapping and self.asking and PACES[self.user.settings.pace]:
            self._hurry_key = event
            self.notice = "Your move. That key was hurrying the game: let go of it for a moment."
            self.repaint()
        else:
            super().press(event)

    def unclaimed_key(self, event: events.Key) -> None:
        if not (self.asking or self._is_between_own_moves):
            self._hurry_key = event
        self._hurry()

    def on_click(self) -> None:
        self._hurry()

    def _hurry(self) -> None:
        if not self.asking:
            self.pace.hurried.set()

    def status(self) -> Line:
        if self.finished:
            return [*self.marks(), Span("Game over", "primary", True)]
        seat_styles, seat, doing = self.seat_styles, self.view.state.turn, "turn"
        if self.asking and self.view.state.to_move != seat:
            seat, doing = self.view.state.to_move, "call"
        whose = seat_styles.who(seat).text[2:] if self.user.is_narrow else f"{seat_styles.whose(seat)} {doing}"
        return [*self.marks(), Span(f"{seat_styles.shape(seat)} {whose}", seat_styles.ink(seat), True)]

    def draw_prompt(self, canvas: Canvas) -> None:
        if self.asking:
            self.view.draw_prompt(canvas)
        elif self.finished and (result := self.match.result):
            canvas.prompt([Span(self.seat_styles.victory(result.winners), "primary", True), " ", self.verdict()])
        else:
            canvas.prompt(self.waiting_line(), "dim")
        self.draw_notice(canvas, canvas.height + 1)

    def repaint(self) -> None:
        """A notice that needs one row more than the prompt has begins over the log."""
        rows, room = wrapped(self.notice, self.user.window.width - 2), 1 + self.user.is_narrow
        self.game_log.notice = rows[0] if len(rows) > room else ""
        super().repaint()
