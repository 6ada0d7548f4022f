"""What is said at a table."""

from functools import partial

from textual.geometry import Region

from poultry_tui.ssh.lobby.table import Remark, Table
from poultry_tui.ssh.screens.live import LiveScreen
from poultry_tui.ssh.user_context import HostedUserContext
from poultry_tui.ui.paint.canvas import Canvas
from poultry_tui.ui.paint.lines import Line, Span, wrapped
from poultry_tui.ui.screens.dialogs import AskText


def spoken(table: Table, remark: Remark) -> Line:
    if not remark.who:
        return [Span(remark.text, "dim")]
    ink = next((f"player{chair.piece}" for chair in table.chairs if chair.name == remark.who), "secondary")
    return [Span(f"{remark.who}: ", ink, True), Span(remark.text)]


def draw_talk(canvas: Canvas, area: Region, table: Table) -> None:
    """The latest remarks, at the foot of the area."""
    remarks = list(table.talk)[-area.height :]
    rows = [row for remark in remarks for row in wrapped(spoken(table, remark), area.width, 2)][-area.height :]
    for y, row in enumerate(rows, area.bottom - len(rows)):
        canvas.write(area.x, y, row, width=area.width)


class Talk(AskText, LiveScreen):  # styles go by the first base
    DEFAULT_CLASSES = "-talk"

    def __init__(self, home: HostedUserContext, table: Table) -> None:
        super().__init__("Table talk", partial(home.lobby.say, home.visitor), most=home.lobby.limits.chat_length)
        self.table = table

    def on_mount(self) -> None:
        self.follow(self.table.changes)

    def draw_above(self, canvas: Canvas) -> None:
        draw_talk(canvas, canvas.region.shrink((1, 1, 0, 1)), self.table)
        super().draw_above(canvas)
