"""A general's face and remark, laid over the board for a moment."""

from poultry_tui.ui import portrait
from poultry_tui.ui.pace import Pace
from poultry_tui.ui.paint.canvas import Canvas
from poultry_tui.ui.paint.lines import Span, wrapped
from poultry_tui.ui.player_styles import SeatStyles
from poultry_tui.ui.remarks import Remark
from poultry_tui.ui.widgets.canvas_widget import CanvasWidget

SECONDS = 2.2


class Speech(CanvasWidget):
    DEFAULT_CSS = "Speech { display: none; position: absolute; overlay: screen; offset: 2 2; width: 48; height: 12; }"

    def __init__(self, seat_styles: SeatStyles) -> None:
        super().__init__()
        self.seat_styles = seat_styles
        self.remark: Remark | None = None

    async def say(self, remark: Remark, pace: Pace) -> None:
        self.remark, self.display = remark, True
        try:
            await pace.pause(SECONDS)
        finally:
            self.display = False

    def draw(self, canvas: Canvas) -> None:
        if (remark := self.remark) is None:
            return
        seat_styles, seat = self.seat_styles, remark.seat
        canvas.box(
            canvas.region,
            [Span(f"{seat_styles.shape(seat)} {seat_styles.name(seat)}", seat_styles.ink(seat), True)],
            seat_styles.ink(seat),
        )
        portrait.draw_portrait(canvas, 1, 1, remark.general, self.user.display)
        left = portrait.WIDTH + 3
        rows = wrapped(f"“{remark.text}”", canvas.width - left - 2)
        for y, row in enumerate(rows, (canvas.height - len(rows)) // 2):
            canvas.write(left, y, row)
