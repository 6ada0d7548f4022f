"""The review's graph: each seat's chance of winning, stacked, so that whoever has the most colour is winning."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate, groupby

from textual.geometry import Region

from poultry_tui.ui.paint.canvas import Canvas
from poultry_tui.ui.paint.lines import Span
from poultry_tui.ui.player_styles import SeatStyles

GUTTER = 6


class ChancesGraph:
    def __init__(self, seat_styles: SeatStyles, chances: Sequence[Sequence[float]], rounds: Sequence[int]) -> None:
        """`chances` has the start and the position after each move. `rounds` has the round of each move."""
        self.seat_styles, self.chances, self.rounds = seat_styles, chances, rounds
        self._bands = Canvas(0, 0)

    def draw(self, canvas: Canvas, frame: Region, marked: int | None, pictures: bool) -> None:
        """`marked` is the number of a move to point out."""
        canvas.box(frame, "Chances of winning")
        plot = frame.shrink((1, 2, 2, 1 + GUTTER))
        if plot.height % 2 == 0:  # even, between two, needs a middle row
            plot = plot.shrink((1, 0, 0, 0))
        if pictures:
            self._draw_bands(canvas, plot)
        else:
            self._draw_shapes(canvas, plot)
        self._draw_even(canvas, plot)
        self._draw_rounds(canvas, plot)
        if marked is not None:
            x = self._x(plot, marked + 0.5)
            for y in plot.line_range:
                canvas.stamp(x, y, "┊", "foreground")
        for x, shares in ((plot.x, self.chances[0]), (plot.right - 1, self.chances[-1])):
            for seat, share in enumerate(shares):
                if share * plot.height >= 0.6:
                    y = plot.bottom - 1 - int((sum(shares[:seat]) + share / 2) * plot.height)
                    canvas.write(
                        x,
                        y,
                        [
                            Span(
                                self.seat_styles.shape(seat),
                                self.seat_styles.ink(seat),
                                True,
                                self.seat_styles.paper(seat),
                            )
                        ],
                    )

    def _x(self, plot: Region, position: float) -> int:
        return plot.x + round(position * (plot.width - 1) / max(1, len(self.chances) - 1))

    def _seats_at(self, width: int, height: int) -> list[tuple[int, ...]]:
        """Whose band each point lies in, row by row from the top."""
        columns = []
        for column in range(width):
            shares = self.chances[round(column * (len(self.chances) - 1) / max(1, width - 1))]
            tops = list(accumulate(shares[:-1]))
            columns.append([bisect_left(tops, (point + 0.5) / height) for point in reversed(range(height))])
        return list(zip(*columns, strict=True))

    def _draw_bands(self, canvas: Canvas, plot: Region) -> None:
        if self._bands.region.size != plot.size:
            inks = {str(seat): self.seat_styles.paper(seat) for seat in range(len(self.seat_styles.seats))}
            rows = ["".join(map(str, row)) for row in self._seats_at(plot.width, 2 * plot.height)]
            self._bands = Canvas(*plot.size)
            self._bands.sprite(0, 0, rows, inks)
        canvas.paste(plot.x, plot.y, self._bands)

    def _draw_shapes(self, canvas: Canvas, plot: Region) -> None:
        for y, row in enumerate(self._seats_at(plot.width, plot.height), plot.y):
            for x, seat in enumerate(row, plot.x):
                canvas.stamp(x, y, self.seat_styles.shape(seat), self.seat_styles.ink(seat))

    def _draw_even(self, canvas: Canvas, plot: Region) -> None:
        """Where the bands would meet if all had the same chance. A low graph has room only for the first seat's."""
        players = len(self.seat_styles.seats)
        canvas.write(plot.x - 5, plot.y, "100%", "dim")
        canvas.write(plot.x - 3, plot.bottom - 1, "0%", "dim")
        for band in range(1, players if plot.height >= 2 * players else 2):
            y = plot.bottom - 1 - plot.height * band // players
            canvas.write(plot.x - 5, y, "even", "dim")
            for x in plot.column_range:
                if canvas.chars[y][x] != "▀":  # the line would hide two bands that meet on it
                    canvas.stamp(x, y, "┄", "foreground")

    def _draw_rounds(self, canvas: Canvas, plot: Region) -> None:
        canvas.write(plot.x - GUTTER, plot.bottom, "round", "dim")
        starts = [next(moves) for number, moves in groupby(enumerate(self.rounds), lambda move: move[1]) if number]
        every = next((n for n in (1, 2, 5, 10, 20, 50) if len(starts) * 6 <= n * plot.width), 100)
        free = plot.x
        for move, number in starts:
            x, label = self._x(plot, move), f"│{number}"
            if (number == 1 or number % every == 0) and free <= x <= plot.right - len(label):
                free = canvas.write(x, plot.bottom, label, "dim") + 1
