"""Small screens that open over another: a question with a few answers, and a line to type."""

from collections.abc import Callable, Sequence
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.containers import Container
from textual.geometry import Region
from textual.widgets import Input

from poultry_tui.core.errors import PoultryError
from poultry_tui.core.words import printable
from poultry_tui.ui.offers import Offer, either_way
from poultry_tui.ui.paint.canvas import Canvas
from poultry_tui.ui.paint.lines import Line, Span, wrapped
from poultry_tui.ui.screens.page import Page
from poultry_tui.ui.widgets.bars import KeyBar
from poultry_tui.ui.widgets.drawing import Drawing
from poultry_tui.ui.widgets.menu import Item, Menu

TEXT_WIDTH = 56


class Card(Drawing):
    paper = "surface"


class Dialog(Page):
    def close_and(self, run: Callable[[], object]) -> None:
        """Hand what was chosen to the page below, which then shows any refusal."""
        self.leave()
        if isinstance(below := self.app.screen, Page):
            below.attempt(run)


class Question(Dialog):
    def __init__(self, heading: str, lines: Sequence[Line], answers: Sequence[Item]) -> None:
        super().__init__()
        self.heading = heading
        self.rows = [row for line in lines for row in wrapped(line, TEXT_WIDTH)][:14]
        self.menu = Menu([Item(a.label, partial(self.close_and, a.run or str), a.detail, a.action) for a in answers])

    def compose(self) -> ComposeResult:
        card = Card(self._draw, id="card")
        card.styles.height = len(self.rows) + len(self.menu.items) + 5
        yield card
        yield KeyBar(self.offers)

    def offers(self) -> list[Offer]:
        return self.menu.offers() + self.exits()

    def _draw(self, canvas: Canvas) -> None:
        canvas.box(canvas.region, [Span(self.heading, "primary", True)], "primary")
        for y, row in enumerate(self.rows, 2):
            canvas.write(3, y, row)
        self.menu.draw(canvas, Region(2, len(self.rows) + 3, canvas.width - 4, len(self.menu.items)), self.home)


class AskText(Dialog):
    """`accept` may raise PoultryError, which keeps the line open with the reason above it."""

    def __init__(
        self,
        question: str,
        accept: Callable[[str], object],
        value: str = "",
        complete: Callable[[str], Sequence[str]] = lambda typed: (),
        most: int = 200,
    ) -> None:
        super().__init__()
        self.question, self.accept, self.complete = question, accept, complete
        self.entry = Input(value, max_length=most, compact=True)
        self.entry.cursor_blink = False
        self.matches, self.picked = complete(value), -1

    def compose(self) -> ComposeResult:
        yield Card(self._draw, id="card")
        with Container(id="entry"):
            yield Card(lambda canvas: canvas.write(1, 0, "›", "accent", bold=True), id="sign")
            yield self.entry
        yield KeyBar(self.offers)

    def on_mount(self) -> None:
        self.entry.focus()

    def offers(self) -> list[Offer]:
        completing = [Offer("previous", partial(self._pick, -1)), Offer("next", partial(self._pick, 1), "Complete")]
        completing += either_way("up", "down", self._pick)
        return [
            Offer("choose", self._submit, "OK"),
            *completing * bool(self.matches),
            Offer("back", self.leave, "Cancel"),
        ]

    def on_key(self, event: events.Key) -> None:
        if event.is_printable or event.key == "enter":  # the line's own, whatever they are mapped to
            event.prevent_default()

    def on_input_submitted(self) -> None:
        self.attempt(self._submit)

    def on_input_changed(self, event: Input.Changed) -> None:
        if event.value != (clean := printable(event.value)):
            self.entry.value = clean
        elif self.picked < 0 or self.entry.value != self.matches[self.picked]:
            self.matches, self.picked = self.complete(self.entry.value), -1
            self.repaint()

    def _pick(self, step: int) -> None:
        self._take((max(self.picked, -1 if step > 0 else 0) + step) % len(self.matches))

    def _take(self, index: int) -> None:
        self.picked, self.entry.value = index, self.matches[index]
        self.entry.cursor_position = len(self.entry.value)

    def _submit(self) -> None:
        try:
            self.accept(printable(self.entry.value).strip())
        except PoultryError:
            self.entry.select_all()
            raise
        self.leave()

    def _draw(self, canvas: Canvas) -> None:
        canvas.stamp(0, 0, "─" * canvas.width, "primary")
        canvas.write(2, 0, f" {self.question} ", "primary", bold=True)
        x, y = 1, 1
        for index in range(max(0, self.picked - 3), len(self.matches)):
            match = self.matches[index]
            if x + len(match) > canvas.width - 2:
                x, y = 1, y + 1
            if y >= canvas.height:
                canvas.write(canvas.width - 1, y - 1, "…", "dim")
                break
            canvas.hot(Region(x, y, len(match), 1), partial(self._take, index))
            x = canvas.write(x, y, match, "accent" if index == self.picked else "dim", index == self.picked) + 3
        self.draw_notice(canvas)
