"""Before the first move: the author's briefing, who plays which side, and what each must do."""

from textual.app import ComposeResult

from poultry_tui.core.words import listed
from poultry_tui.match.match import Match
from poultry_tui.ui.briefing import BRIEFING, SIDES
from poultry_tui.ui.key_actions import KeyAction
from poultry_tui.ui.paint.canvas import DOUBLE, Canvas
from poultry_tui.ui.paint.lines import Line, Span, wrapped
from poultry_tui.ui.player_styles import SeatStyles
from poultry_tui.ui.screens.base import SMALLEST, BaseScreen
from poultry_tui.ui.screens.dialogs import Card, Dialog
from poultry_tui.ui.screens.text import TextScreen
from poultry_tui.ui.view import Section, game_ui_of
from poultry_tui.ui.widgets.bars import KeyBar

TEXT_WIDTH = 72
MAX_ROWS = SMALLEST.height - 6


class Briefing(Dialog):
    def __init__(self, heading: str, rows: list[list[Span]]) -> None:
        super().__init__()
        self.heading, self.rows = heading, rows

    def compose(self) -> ComposeResult:
        card = Card(self._draw, id="card")
        card.styles.width, card.styles.height = TEXT_WIDTH + 6, len(self.rows) + 4
        yield card
        yield KeyBar(self.actions)

    def actions(self) -> list[KeyAction]:
        return [KeyAction("choose", self.leave, "Begin"), *self.exits("")]

    def _draw(self, canvas: Canvas) -> None:
        canvas.box(canvas.region, [Span(self.heading, "primary", True)], "primary", DOUBLE)
        canvas.hot(canvas.region, self.leave)
        for y, row in enumerate(self.rows, 2):
            canvas.write(3, y, row)


def briefing_lines(match: Match, me: int | None = None) -> list[Line]:
    """Nothing if there is no briefing and no sides, or if the reader has already moved."""
    scenario, seat_styles = match.game.scenario, SeatStyles(match.seats, me)
    readers = {seat for seat, sitter in enumerate(match.seats) if sitter.is_human and me in (None, seat)}
    if not (scenario.briefing or scenario.sides) or match.result or any(step.seat in readers for step in match.steps):
        return []
    parts = [part.lines for part in game_ui_of(scenario.game).manual(scenario) if part.topic in (BRIEFING, SIDES)]
    if roles := [
        f"{seat_styles.name(seat)} {'play' if seat_styles.name(seat) == 'You' else 'plays'} {side['name']}"
        for seat, side in enumerate(scenario.sides)
        if side.get("name", "") not in ("", match.seats[seat].name)
    ]:
        parts.append([[Span(f"{listed(roles)}.", "primary", True)]])
    return [line for part in parts for line in ("", *part)][1:]


def briefing_dialog(match: Match, me: int | None = None) -> BaseScreen | None:
    """A card over the board, or a page to scroll if that would be too small."""
    if not (lines := briefing_lines(match, me)):
        return None
    heading = match.game.scenario.name
    rows = [row for line in lines for row in wrapped(line, TEXT_WIDTH, 2 if line[:2] == "• " else 0)]
    return Briefing(heading, rows) if len(rows) <= MAX_ROWS else TextScreen(heading, [Section("", "", ["", *lines])])
