"""The foot of the lobby: the host's welcome, who is here, and their talk."""

from functools import lru_cache

from textual.geometry import Region

from poultry_tui.core.words import count
from poultry_tui.ssh.lobby.guest_list import invitations
from poultry_tui.ssh.screens.talk import draw_talk
from poultry_tui.ssh.user_context import HostedUserContext
from poultry_tui.ui.paint.canvas import Canvas
from poultry_tui.ui.paint.lines import Line, Span, wrapped
from poultry_tui.ui.screens.text import TextScreen
from poultry_tui.ui.view import Section

WELCOME = "Welcome"
FEWEST_TALK_ROWS = 7
NAMES_WIDTH = 26


@lru_cache(maxsize=16)
def _rows(welcome: str, width: int) -> list[list[Span]]:
    return [row for line in welcome.splitlines() for row in wrapped(line, width) or [[]]]


def welcome_page(user: HostedUserContext) -> TextScreen:
    return TextScreen(WELCOME, [Section("welcome", "From the host", [*user.lobby.lounge.welcome.splitlines()])])


def draw_lounge(canvas: Canvas, column: Region, user: HostedUserContext) -> Region:
    """Draws at the foot of the column, and gives what is left above."""
    above, foot = column.split_horizontal(-max(FEWEST_TALK_ROWS, column.height * 3 // 8))
    _draw_company(canvas, foot, user)
    if not (rows := _rows(user.lobby.lounge.welcome, column.width - 4)):
        return above
    shown = [row for row in rows if any(span.text for span in row)] if len(rows) > column.height // 6 else rows
    above, box = above.split_horizontal(-2 - min(len(shown), column.height // 6))
    canvas.box(box, [Span(WELCOME, "primary", True)])
    for y, row in zip(box.shrink((1, 0, 1, 0)).line_range, shown, strict=False):
        canvas.write(box.x + 2, y, row)
    if len(shown) > box.height - 2:
        canvas.write(box.x + 2, box.bottom - 1, f" {WELCOME}, in the menu, has the rest ", "dim")
    return above


def _draw_company(canvas: Canvas, area: Region, user: HostedUserContext) -> None:
    """The names have a box of their own where there is room, and otherwise the first row of the talk's."""
    visitors, lounge = user.lobby.visitors.values(), user.lobby.lounge
    here: Line = [Span(f"{count(len(visitors), 'player')} here", "primary", True)]
    if area.width >= 3 * NAMES_WIDTH:
        area, side = area.split_vertical(-NAMES_WIDTH)
        canvas.box(side, here)
        canvas.box(area, [Span("Talk", "primary", True)])
        names, room = side.shrink((1, 2, 1, 2)), area.shrink((1, 2, 1, 2))
    else:
        canvas.box(area, here)
        names, room = area.shrink((1, 2, 1, 2)).split_horizontal(1)
    present = sorted(visitors, key=lambda visitor: visitor.table is not None)[: names.area // 4]
    line = [Span(f"{visitor.player.name}  ", "dim" if visitor.table else "success") for visitor in present]
    for y, row in zip(names.line_range, wrapped(line, names.width), strict=False):
        canvas.write(names.x, y, row)
    for table in invitations(user.lobby, user.player.id)[-2:]:
        pinned, room = room.split_horizontal(1)
        words: Line = [Span(f"You are invited to table {table.code}", "accent", True), f": {table.terms.label}"]
        canvas.write(pinned.x, pinned.y, words, width=pinned.width)
    if lounge.talk:
        draw_talk(canvas, room, lounge)
    else:
        hint = [Span("All is quiet. ", "dim"), Span(user.key("chat"), "accent", True), Span(" says hello.", "dim")]
        canvas.write(room.x, room.bottom - 1, hint)
