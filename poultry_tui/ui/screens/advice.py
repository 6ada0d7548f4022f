"""The coach's cards. They lie over the log, so that the board that they speak of stays in view."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from textual.app import ComposeResult
from textual.geometry import Region

from poultry_tui.ui.key_actions import KeyAction, either_way
from poultry_tui.ui.paint.canvas import Canvas
from poultry_tui.ui.paint.lines import Line, Span, spans, wrapped
from poultry_tui.ui.screens.board import BoardScreen
from poultry_tui.ui.screens.dialogs import Card, Dialog
from poultry_tui.ui.widgets.bars import KeyBar

FEWEST_ROWS = 3


class Advice(Dialog):
    DEFAULT_CSS = "Advice #card { position: absolute; }"
    heading = ""

    def __init__(self) -> None:
        super().__init__()
        self.card = Card(self._draw, id="card")
        self.styles.background, self.styles.align = "transparent", ("left", "top")
        self._top = self._rows_shown = 0
        self.has_more = False

    def compose(self) -> ComposeResult:
        yield self.card
        yield KeyBar(self.actions)

    def on_mount(self) -> None:
        self.board = next(screen for screen in reversed(self.app.screen_stack) if isinstance(screen, BoardScreen))
        self._place()

    def on_resize(self) -> None:
        self.call_after_refresh(self._place)

    def _place(self) -> None:
        (width, height), log = self.app.size, self.board.game_log.region
        if not log.x:  # the log is under the board, and the card takes the prompt's row too
            rows = max(FEWEST_ROWS, log.height + 1)
            log = Region(0, height - 1 - rows, width, rows)
        self.card.styles.offset, (self.card.styles.width, self.card.styles.height) = log.offset, log.size

    def _draw(self, canvas: Canvas) -> None:
        heading = Span(self.heading, "primary", True)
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
        for y, row in zip(area.line_range, rows[self._top :], strict=False):
            canvas.write(area.x, y, row)
        if self.has_more:
            canvas.write(area.right, area.bottom - 1, "↓", "accent")

    def read_on(self) -> None:
        self._top += self._rows_shown


class Tip(Advice):
    def __init__(
        self, text: Line, no_more: Callable[[], object], heading: str = "Tip", then: Callable[[], object] = str
    ) -> None:
        """`then` is run once it has been read."""
        super().__init__()
        self.text, self.no_more, self.heading, self.then = text, no_more, heading, then

    def actions(self) -> list[KeyAction]:
        go_on = (self.read_on, "More") if self.has_more else (self.step_back, "Go on")
        silence = KeyAction("hint", partial(self.close_and, self.no_more), "No more tips")
        return [KeyAction("choose", *go_on), silence, *self.exits("")]

    def step_back(self) -> None:
        self.close_and(self.then)

    def draw_text(self, canvas: Canvas, area: Region, lead: list[Span]) -> None:
        self.draw_page(canvas, area, wrapped([*lead, *spans(self.text)], area.width))
        canvas.hot(canvas.region, self.read_on if self.has_more else self.step_back)


class Suggestion(NamedTuple):
    move: str
    """What the board points out."""
    caption: str
    line: Line
    label: str
    """For the key that takes it."""
    run: Callable[[], object]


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
        self.board.view.point_out(self.suggestions[self.at].move)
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
            for y, row in enumerate(rows, block.y):
                canvas.write(block.x + 2, y, row)
            y = block.bottom
