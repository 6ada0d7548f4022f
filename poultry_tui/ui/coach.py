"""The coach on screen: hints, a word before a blunder, a lesson's tips, and the bar of chances."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from textual.geometry import Region

from poultry_tui.core.words import percent
from poultry_tui.match.review import chances
from poultry_tui.match.runner import Runner
from poultry_tui.match.thoughts import advice
from poultry_tui.ui.paint.canvas import Canvas
from poultry_tui.ui.paint.lines import Line, Span
from poultry_tui.ui.player_styles import SeatStyles
from poultry_tui.ui.screens.advice import Hint, Suggestion, Tip
from poultry_tui.ui.user_context import UserContext

_BAR_TO_COME = "The chances show from your next move, which marks this game as assisted."
_BAR_HIDDEN = "The chances are hidden, so that this game stays unassisted."


def figure(chance: float, exact: bool) -> str:
    return f"{chance:.1%}" if exact else percent(chance)


def _stressed(text: str) -> Span:
    return Span(text, "primary", True)


class Coach:
    def __init__(self, runner: Runner, seat_styles: SeatStyles, user: UserContext, tips: Mapping[str, str]) -> None:
        """`tips` are those of a lesson, by the topic at which each is shown."""
        self.game, self.help, self.seat_styles, self.user = runner.match.game, runner.help, seat_styles, user
        self.match, self.tips = runner.match, dict(tips)
        self.chances: tuple[float, ...] = ()
        self.exact = False

    @property
    def holds_back(self) -> bool:
        """Whether to give only the help that is asked for, so that a setting cannot spoil a mission or the like."""
        return bool(self.match.origin) and self.match.is_at_stake

    @property
    def tutors(self) -> bool:
        return self.user.settings.tutor and not self.holds_back

    @property
    def standing(self) -> str:
        """How the game counts, for the title bar."""
        if self.match.is_at_stake and self.user.settings.tutor:
            return "assisted if tutored" if self.tutors else "no tutor here"
        return "assisted" if self.match.assisted else "practice" if self.match.practice else ""

    async def weigh(self, state: Any) -> None:
        found, _ = await advice(self.user.run_job, self.game, chances, state)
        self.chances, self.exact = found, await self.help.is_exact(state)

    def tip(self, topic: str) -> Tip | None:
        """Each is given once."""
        if not (tip := self.tips.pop(topic, None)):
            return None
        keys = {action: self.user.key(action) for action in self.user.settings.keys}
        return Tip(tip.format(**keys), self.tips.clear)

    async def hint(self, play: Callable[[str], object]) -> Hint:
        suggestions = []
        for (move, chance, reason), exact in await self.help.hint():
            caption = "Your exact chance against perfect play" if exact else "Your chance of winning, estimated"
            line: Line = [_stressed(f"{figure(chance, exact)} {move}. "), reason]
            suggestions.append(Suggestion(move, caption, line, f"Play {move}", partial(play, move)))
        return Hint(suggestions)

    async def second_thoughts(self, move: str, play: Callable[[str], object]) -> Hint | None:
        """The question to put, if the move is a blunder."""
        if not (blunder := await self.help.blunder(move)):
            return None
        loss, (better, chance, reason), exact = blunder
        drop = f"{figure(chance, exact)} to {figure(chance - loss, exact)}"
        cost = f"With {move} your {'exact' if exact else 'estimated'} chance falls from {drop}."

        def answer(shown: str, label: str, why: str, run: Callable[[], object]) -> Suggestion:
            return Suggestion(shown, cost, [_stressed(f"{label}. "), why], label, run)

        answers = [
            answer(better, "Think again", f"Better is {better}.", lambda: None),
            answer(better, f"Play {better}", reason, partial(play, better)),
            answer(move, f"Play {move} anyway", "", partial(play, move)),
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
