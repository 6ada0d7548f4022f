"""The coach at the table: hints, a word before a blunder, and the bar of chances."""

from collections.abc import Callable
from functools import partial
from typing import Any

from textual.geometry import Region

from poultry_tui.core.errors import PoultryError
from poultry_tui.core.game import Game
from poultry_tui.core.words import percent
from poultry_tui.match.review import chances, least_mistake, options, slip
from poultry_tui.match.thoughts import Think, advice
from poultry_tui.ui.paint.canvas import Canvas
from poultry_tui.ui.paint.lines import Line, Span
from poultry_tui.ui.player_styles import PlayerStyles
from poultry_tui.ui.screens.dialogs import Question
from poultry_tui.ui.widgets.menu import Item

HINTS = 3
BLUNDER = 0.04
"""How much more than the least mistake a move must give away for the tutor to speak."""


def figure(chance: float, exact: bool) -> str:
    return f"{chance:.1%}" if exact else percent(chance)


class Coach:
    def __init__(self, game: Game[Any], cast: PlayerStyles, think: Think) -> None:
        self.game, self.cast, self._think = game, cast, think
        self.chances: tuple[float, ...] = ()
        self.exact = False

    async def weigh(self, state: Any) -> None:
        self.chances, self.exact = await advice(self._think, self.game, chances, state)

    async def hint(self, state: Any, play: Callable[[str], object]) -> Question:
        ranked, exact = await advice(self._think, self.game, options, state)
        lines: list[Line] = [
            [Span("Your exact chance against perfect play:" if exact else "Your chance of winning, estimated:", "dim")]
        ]
        for option in ranked[:HINTS]:
            lines.append([Span(f"{figure(option.chance, exact)} {option.move}. ", "primary", True), option.reason])
        answers = [Item(f"Play {option.move}", partial(play, option.move)) for option in ranked[:HINTS]]
        return Question("Hint", lines, [*answers, Item("I will choose")])

    async def second_thoughts(self, state: Any, move: str, play: Callable[[str], object]) -> Question | None:
        """The question to put, if the move is a blunder."""
        try:
            (loss, best), exact = await advice(self._think, self.game, slip, state, move)
        except PoultryError:
            return None
        if loss < least_mistake(exact) + BLUNDER:
            return None
        drop = f"{figure(best.chance, exact)} to {figure(best.chance - loss, exact)}"
        lines: list[Line] = [f"With {move} your {'exact' if exact else 'estimated'} chance falls from {drop}.", ""]
        lines.append([Span(f"Better is {best.move}. ", "primary", True), best.reason])
        answers = [
            Item("Think again"),
            Item(f"Play {best.move}", partial(play, best.move)),
            Item(f"Play {move} anyway", partial(play, move)),
        ]
        return Question("Are you sure?", lines, answers)

    def draw_bar(self, canvas: Canvas) -> None:
        label = "weighing up…" if not self.chances else "exact" if self.exact else "estimate"
        left, width, so_far = canvas.write(1, 0, f"{label:<9}", "dim"), canvas.width - 11, 0.0
        for seat, chance in enumerate(self.chances):
            start, so_far = round(so_far * width), so_far + chance
            part = Region(left + start, 0, round(so_far * width) - start, 1)
            canvas.fill(part, self.cast.paper(seat))
            words = f"{self.cast.shape(seat)} {percent(chance)}"
            if part.width:
                canvas.centre(0, words if len(words) <= part.width else words[0], bold=True, within=part)
