"""The track, with a lane for each piece."""

from collections.abc import Sequence

from rich.cells import cell_len

from poultry_tui.games.chicken.game import Chicken
from poultry_tui.ui.paint.canvas import Canvas
from poultry_tui.ui.paint.lines import Line, Span
from poultry_tui.ui.player_styles import PlayerStyles
from poultry_tui.ui.widgets.canvas_widget import CanvasWidget

LONG_TRACK = 40
"""A track longer than this may scroll, and so needs its top border for the overview and a row for the scale."""
SCORE = 9
WIDEST_SQUARE = 12


def jump_list(game: Chicken) -> Line:
    return [
        Span(f"{start}{'»' if end > start else '«'}{end} ", "success" if end > start else "error")
        for start, end in sorted(game.jumps.items())
    ]


class RaceTrack(CanvasWidget):
    def __init__(self, game: Chicken, cast: PlayerStyles) -> None:
        super().__init__()
        self.game, self.cast = game, cast
        self.scores: Sequence[int] = game.start().scores
        self.turn = 0
        self.stake: int | None = None
        """Where the player would land by stopping now."""
        self.pan = 0
        self.scrolls = False

    def draw(self, canvas: Canvas) -> None:
        game, seats = self.game, range(self.game.players)
        self._left = 8 + min(14, max(cell_len(self.cast.name(seat)) for seat in seats))
        room = max(2, canvas.width - self._left - SCORE - 3)
        self.scrolls = room <= game.target
        self._step = max(1.0, min(WIDEST_SQUARE, (room - 1) / game.target))
        if self._step >= 2:
            self._step //= 1  # even squares are easier to count
        self._shown = range(game.target + 1)
        if self.scrolls:
            centre = self.scores[self.turn] - room // 3
            first = max(0, min(centre + self.pan, game.target + 1 - room))
            self.pan, self._shown = first - centre if self.pan else 0, range(first, first + room)

        canvas.box(canvas.region, "Track")
        scale = int(canvas.height > game.players + 2)
        self._draw_scale(canvas, scale)
        spacing = max(1, (canvas.height - 3) // game.players)
        for seat in seats:
            self._draw_lane(canvas, seat, 1 + scale + seat * spacing + (spacing > 1))
        if game.jumps:
            canvas.write(2, canvas.height - 1, [Span(" Jumps: ", "dim"), *jump_list(game)], width=canvas.width - 4)
        elif any(head_starts := game.scenario.head_start(game.players)):
            given = [Span(f"{self.cast.shape(s)} {n} ", self.cast.ink(s)) for s, n in enumerate(head_starts) if n]
            canvas.write(2, canvas.height - 1, [Span(" Head start: ", "dim"), *given], width=canvas.width - 4)
        if self.scrolls:
            self._draw_overview(canvas, room)

    def _x(self, square: int) -> int:
        return self._left + round((max(self._shown[0], min(square, self._shown[-1])) - self._shown[0]) * self._step)

    def _draw_scale(self, canvas: Canvas, y: int) -> None:
        target, every = self.game.target, 1 if self._step >= 5 else 5 if self._step >= 1.5 else 10
        for square in self._shown:
            if square == target or (square % every == 0 and (target - square) * self._step >= 4):
                canvas.write(self._x(square) - 1, y, f" {square} ", "primary" if square == target else "dim")

    def _draw_lane(self, canvas: Canvas, seat: int, y: int) -> None:
        game, score, ink = self.game, self.scores[seat], self.cast.ink(seat)
        canvas.write(2, y, "▸" if seat == self.turn else "", "primary", bold=True)
        canvas.write(4, y, [self.cast.who(seat)._replace(bold=seat == self.turn)], width=self._left - 6)
        for square in self._shown:
            canvas.stamp(self._x(square), y, "▚" if square == game.target else "·", "dim")
        canvas.stamp(self._left, y, "━" * (self._x(score) - self._left), ink)
        head_start = min(score, game.scenario.head_start(game.players)[seat])
        canvas.stamp(self._left, y, "┄" * (self._x(head_start) - self._left), ink)
        stake = self.stake if seat == self.turn and self.stake != score else None
        if stake is not None:
            start, end = sorted((self._x(score), self._x(stake)))
            canvas.stamp(start, y, "╍" * (end - start), ink)
        for start, end in game.jumps.items():
            if start in self._shown:
                canvas.write(self._x(start), y, "»" if end > start else "«", "success" if end > start else "error")
        if stake is not None:
            canvas.write(self._x(stake), y, "○", ink, bold=True)
        beyond = "◂" if score < self._shown[0] else "▸" if min(score, game.target) > self._shown[-1] else ""
        canvas.write(self._x(score), y, beyond or self.cast.shape(seat), ink, bold=True)
        gain = "" if stake is None else f" {stake - score:+}"
        figures = [Span(f"{score:>3}", ink, True), Span(gain, "error" if "-" in gain else "success")]
        canvas.write(self._x(game.target) + 3, y, figures)

    def _draw_overview(self, canvas: Canvas, room: int) -> None:
        """The whole track in the top border, with the stretch on show picked out."""

        def x(square: int) -> int:
            return self._left + min(square, self.game.target) * (room - 1) // self.game.target

        canvas.stamp(self._left - 1, 0, f"┤{'┈' * room}├", "line")
        canvas.stamp(x(self._shown[0]), 0, "━" * (x(self._shown[-1]) - x(self._shown[0]) + 1), "dim")
        for seat in sorted(range(self.game.players), key=lambda seat: seat == self.turn):
            canvas.write(x(self.scores[seat]), 0, self.cast.shape(seat), self.cast.ink(seat))
