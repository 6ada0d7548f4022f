"""The coach on screen: hints, a warning before a blunder, tips, and the bar of chances.

Also the question that comes before any help which would mark a game as assisted.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from textual import events
from textual.geometry import Region

from poultry_tui.core.words import percent, sentence
from poultry_tui.match.coach import real_chances
from poultry_tui.match.jobs import advice
from poultry_tui.match.match import Match
from poultry_tui.match.outcome import is_binding
from poultry_tui.match.results import kind_of
from poultry_tui.match.runner import Runner
from poultry_tui.match.saves import StoreError
from poultry_tui.match.tips import DueTip
from poultry_tui.modes import MODES
from poultry_tui.screens.base import BaseScreen
from poultry_tui.screens.board import BoardScreen
from poultry_tui.screens.dialogs import Dialog, Question
from poultry_tui.screens.mode_ui import Guide
from poultry_tui.tui.canvas import Canvas
from poultry_tui.tui.key_actions import KeyAction, either_way
from poultry_tui.tui.lines import Line, Span, spans, stressed, wrapped
from poultry_tui.tui.menu import Item
from poultry_tui.tui.seat_styles import SeatStyles
from poultry_tui.tui.user import UserContext

FEWEST_ROWS = 3
_BAR_TO_COME = "The chances show from your next move, which marks this game as assisted."
_BAR_HIDDEN = "The chances are hidden, so that this game stays unassisted."
AGREED_TO_HELP = "told of assisted games"
AGREED_TO_RISK = "told that help can cost rating"
"""The store's memos that the player once accepted help in a casual game: unrated, or at a risk to their rating."""
_HELP_IS = "Help is a hint, the tutor, advice, the chances bar, undoing dice, moves made for you, or an early review."


class Advice(Dialog):
    """A card that lies over the log, so that the board that it speaks of stays in view."""

    DEFAULT_CSS = "Advice #card { position: absolute; }"

    def __init__(self) -> None:
        super().__init__()
        self.styles.background, self.styles.align = "transparent", ("left", "top")
        self._top = self._rows_shown = 0
        self.has_more = False

    def on_mount(self) -> None:
        self.board = next(screen for screen in reversed(self.app.screen_stack) if isinstance(screen, BoardScreen))
        self._place()

    def on_resize(self) -> None:
        self.call_after_refresh(self._place)

    def _place(self) -> None:
        (width, height), log = self.app.size, self.board.game_log.region
        if not log.x:  # the log is under the board, and the card takes the prompt's row too
            rows = max(FEWEST_ROWS + 2 * self.user.is_narrow, log.height + 1)
            log = Region(0, height - 1 - self.user.is_narrow - rows, width, rows)
        self.card.styles.offset, (self.card.styles.width, self.card.styles.height) = log.offset, log.size

    def draw(self, canvas: Canvas) -> None:
        heading = stressed(self.heading)
        if canvas.height > FEWEST_ROWS + 2:
            canvas.box(canvas.region, [heading], "primary")
            self.draw_text(canvas, canvas.region.shrink((1, 2, 1, 2)), [])
        else:
            canvas.fill(canvas.region, "selected")
            self.draw_text(canvas, canvas.region.shrink((0, 1, 0, 1)), [heading, Span("  ")])

    def draw_text(self, canvas: Canvas, area: Region, lead: list[Span]) -> None:
        """`lead` is the heading, if there was no room for a frame to carry it."""
        raise NotImplementedError

    def draw_page(self, canvas: Canvas, area: Region, rows: Sequence[Line]) -> None:
        """As many of the rows as fit, from where the reader has got to."""
        self._top = self._top if self._top < len(rows) else 0
        self._rows_shown, self.has_more = area.height, len(rows) > self._top + area.height
        canvas.write_rows(area, rows[self._top :])
        if self.has_more:
            canvas.write(area.right, area.bottom - 1, "↓", "accent")

    def read_on(self) -> None:
        self._top += self._rows_shown


class Tip(Advice):
    def __init__(self, text: Line, heading: str = "Tip", then: Callable[[], object] = str) -> None:
        """`then` is run once it has been read."""
        super().__init__()
        self.text, self.heading, self.then = text, heading, then

    def actions(self) -> list[KeyAction]:
        go_on = (self.read_on, "More") if self.has_more else (self.step_back, "Go on")
        silence = KeyAction("end_early", partial(self.close_and, self._silence), "No more tips")
        return [KeyAction("choose", *go_on), silence, KeyAction("back", self.step_back)]

    def step_back(self) -> None:
        self.close_and(self.then)

    def unclaimed_key(self, event: events.Key) -> None:
        """A player who knows what to do need not put the tip away first."""
        self.leave()
        self.board.press(event)

    def _silence(self) -> None:
        self.user.change("tips", False)
        self.board.notice = "Tips are off. Settings turns them on again."

    def draw_text(self, canvas: Canvas, area: Region, lead: list[Span]) -> None:
        self.draw_page(canvas, area, wrapped([*lead, *spans(self.text)], area.width))
        canvas.hot(canvas.region, self.read_on if self.has_more else self.step_back)


def show_tips(screen: BaseScreen, due: Iterator[DueTip]) -> None:
    """One after another. An action's name in braces stands for its key."""
    if screen.user.settings.tips and screen.app.screen is screen and (tip := next(due, None)):
        parts = enumerate(re.split("[{}]", tip.keys))
        how = (Span(screen.user.key(part), "accent", True) if index % 2 else Span(part) for index, part in parts)
        screen.open(Tip([f"{tip.text} ", *how], tip.title, partial(show_tips, screen, due)))


def is_advised(user: UserContext, match: Match, guide: Guide | None) -> bool:
    """Whether to highlight `normal`'s move. The setting waits until the game has been marked as assisted."""
    return bool(guide and guide.advises) or (user.settings.advice and not match.is_at_stake)


def pay_for_advice(user: UserContext, runner: Runner) -> None:
    """Before a person's move. A mode's game is never marked by a setting, so it goes without."""
    if user.settings.advice and runner.match.is_at_stake and not runner.match.origin:
        runner.help.mark()


class Suggestion(NamedTuple):
    move: str
    """What the board points out."""
    caption: str
    line: Line
    label: str
    """For the key that takes it."""
    run: Callable[[], object]
    worse: str | None = None
    """A move to draw beside it."""


class Hint(Advice):
    """Moves to choose among. The board points out whichever is highlighted."""

    def __init__(self, suggestions: Sequence[Suggestion], question: str = "") -> None:
        super().__init__()
        self.suggestions, self.question, self.at = suggestions, question, 0

    def on_mount(self) -> None:
        self.call_next(self._go_to, 0)

    def leave(self) -> None:
        self.board.view.point_out(None)
        super().leave()

    def _go_to(self, index: int) -> None:
        self.at, self._top = index % len(self.suggestions), 0
        self.heading = self.question or f"Hint {self.at + 1} of {len(self.suggestions)}"
        self.board.view.point_out(self.suggestions[self.at].move, self.suggestions[self.at].worse)
        self.board.repaint()
        self.repaint()

    def actions(self) -> list[KeyAction]:
        def step(way: int) -> None:
            self._go_to(self.at + way)

        chosen, others = self.suggestions[self.at], "Other answers" if self.question else "Other hints"
        return [
            KeyAction("choose", partial(self.close_and, chosen.run), chosen.label),
            *either_way("up", "down", step, others if len(self.suggestions) > 1 else ""),
            *either_way("left", "right", step),
            *either_way("previous", "next", step),
            KeyAction("hint", partial(step, 1)),
            *self.exits("" if self.question else "I will choose"),
            KeyAction("toggle", self.read_on, "More" if self.has_more else ""),
        ]

    def draw_text(self, canvas: Canvas, area: Region, lead: list[Span]) -> None:
        """All the suggestions if there is room, and otherwise only the highlighted one."""
        chosen = self.suggestions[self.at]
        above = wrapped([*lead, Span(chosen.caption, "foreground" if self.question else "dim")], area.width)
        blocks = [wrapped(suggestion.line, area.width - 2) for suggestion in self.suggestions]
        spare = area.height - len(above) - sum(map(len, blocks))
        self.draw_page(canvas, area, above if spare >= 0 else above + wrapped(chosen.line, area.width))
        y, gap = area.y + len(above), int(spare >= len(blocks))
        for index, rows in enumerate(blocks if spare >= 0 else ()):
            block = Region(area.x, y + gap, area.width, len(rows))
            canvas.hot(block, partial(self._go_to, index))
            if index == self.at:
                canvas.fill(block, "selected")
                canvas.write(block.x, block.y, "▸", "primary", True)
            canvas.write_rows(block.shrink((0, 0, 0, 2)), rows)
            y = block.bottom


class Coach:
    def __init__(self, runner: Runner, seat_styles: SeatStyles, user: UserContext, tips: Mapping[str, str]) -> None:
        """`tips` are those of a lesson, by the topic at which each is shown."""
        self.game, self.help, self.seat_styles, self.user = runner.match.game, runner.help, seat_styles, user
        self.match, self.tips = runner.match, dict(tips)
        self.chances: tuple[float, ...] = ()
        self.exact = False

    @property
    def holds_back(self) -> bool:
        """Whether to ignore the tutor and chances settings, so that they cannot spoil a mission or a daily war."""
        return bool(self.match.origin) and self.match.is_at_stake

    @property
    def tutors(self) -> bool:
        return self.user.settings.tutor and not self.holds_back

    @property
    def standing(self) -> str:
        """How the game counts, for the title bar."""
        if self.match.is_at_stake and self.user.settings.advice and not self.holds_back:
            return "assisted from your next move"
        if self.match.is_at_stake and self.user.settings.tutor:
            return "assisted if tutored" if self.tutors else "no tutor here"
        return "assisted" if self.match.assisted else "practice" if self.match.practice else ""

    async def weigh(self, state: Any) -> None:
        self.chances, self.exact = await advice(
            self.user.run_job, self.game, real_chances, state, self.match.contenders
        )

    def tip(self, topic: str) -> Tip | None:
        """The lesson's tip for this topic, unless it has been given."""
        if not (self.user.settings.tips and (tip := self.tips.pop(topic, None))):
            return None
        keys = {action: self.user.key(action) for action in self.user.settings.keys}
        return Tip(tip.format(**keys))

    async def hint(self, play: Callable[[str], object]) -> Hint:
        suggestions, found = [], await self.help.hint()
        for counsel in found.moves:
            caption = "Your exact chance against perfect play" if counsel.exact else found.doubt or "Your likely chance"
            line: Line = [stressed(f"{counsel.figure} {sentence(counsel.words)} "), counsel.reason]
            suggestions.append(Suggestion(counsel.move, caption, line, "Play it", partial(play, counsel.move)))
        return Hint(suggestions)

    async def second_thoughts(self, move: str, play: Callable[[str], object]) -> Hint | None:
        """The question to put, if the move is a blunder."""
        if not (blunder := await self.help.blunder(move)):
            return None
        chosen, best = blunder
        cost = f"Your {'exact' if best.exact and chosen.exact else 'likely'} chance falls"
        cost += f" from {best.figure} to {chosen.figure}." if best.figure != chosen.figure else "."

        def answer(label: str, why: str, run: Callable[[], object]) -> Suggestion:
            return Suggestion(best.move, cost, [stressed(f"{label}. "), why], label, run, move)

        answers = [
            answer("Think again", f"Your move {chosen.reason}.", lambda: None),
            answer("Play the coach's", f"It is to {best.words}, which {best.reason}.", partial(play, best.move)),
            answer("Play mine anyway", "", partial(play, move)),
        ]
        return Hint(answers, "Are you sure?")

    def draw_bar(self, canvas: Canvas) -> None:
        if self.match.is_at_stake:
            canvas.centre(0, _BAR_HIDDEN if self.holds_back else _BAR_TO_COME, "dim")
            return
        label = "weighing up…" if not self.chances else "exact" if self.exact else "estimate"
        left, width, so_far = canvas.write(1, 0, f"{label:<9}", "dim"), canvas.width - 11, 0.0
        for seat, chance in enumerate(self.chances):
            start, so_far = round(so_far * width), so_far + chance
            part = Region(left + start, 0, round(so_far * width) - start, 1)
            canvas.fill(part, self.seat_styles.paper(seat))
            words = f"{self.seat_styles.shape(seat)} {percent(chance)}"
            if part.width:
                canvas.centre(0, words if len(words) <= part.width else words[0], bold=True, within=part)


def cost_of_help(match: Match) -> str:
    rating, others = "Help now leaves this game unrated.", "It will not count as a win."
    if is_binding(match):
        rating = "After help in round 2 or later, a game can lower your rating and cannot raise it."
    if mode := MODES.get(kind_of(match.origin)):
        others = mode.cost_of_help
    return f"{rating} {others}"


def ask_before_help(screen: BaseScreen, match: Match, action: str, run: Callable[[], object]) -> None:
    """Casual games ask until the first yes, and others always. Enter says no, and the action's key again says yes."""
    memo = AGREED_TO_RISK if is_binding(match) else AGREED_TO_HELP

    def agree() -> None:
        if not match.origin:
            with suppress(StoreError):
                screen.user.store.remember(memo, True)
        run()

    if not match.is_at_stake or (not match.origin and _has_agreed(screen, memo)):
        run()
        return
    lines = [cost_of_help(match)]
    if not match.origin:
        lines = [f"{lines[0]} {_HELP_IS}", "", "Say yes, and casual games will not ask this again."]
    answers = [Item("No, I will manage"), Item("Yes, help me", agree, action=action)]
    screen.open(Question("Mark this game as assisted?", lines, answers))


def _has_agreed(screen: BaseScreen, memo: str) -> bool:
    with suppress(StoreError):
        return screen.user.store.recall(memo) is True
    return False


def consult_about(screen: BaseScreen, saved_id: int | None, action: str, run: Callable[[], object]) -> None:
    """Run something that gives help with a saved game. With `saved_id`, ask first and save the game as assisted."""
    store = screen.user.store

    def mark_and_run(id_: int) -> None:
        match, slot = store.load(id_)  # it may have gone on in another window meanwhile
        if match.is_at_stake:
            match.mark_assisted()
            store.save(match, slot)
        run()

    if saved_id is None:
        run()
    else:
        ask_before_help(screen, store.load(saved_id)[0], action, partial(mark_and_run, saved_id))
