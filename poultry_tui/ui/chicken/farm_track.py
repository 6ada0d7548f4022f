"""The track as a picture: chickens run home to the coop, with the fox behind them."""

from typing import NamedTuple

from textual.geometry import Region, Size

from poultry_tui.ui.art import INKS
from poultry_tui.ui.chicken.course import Course, jump_sign
from poultry_tui.ui.chicken.figures import COOPS, RUNNERS, Picture, RunnerSprite
from poultry_tui.ui.paint.canvas import Canvas
from poultry_tui.ui.paint.lines import Span
from poultry_tui.ui.paint.palette import Palette
from poultry_tui.ui.scenery import horizon, meadow, sky, tint

EARTH = "#a9773f"
MAX_HORIZON = 14


class FarmLayout(NamedTuple):
    runner: RunnerSprite
    lane: int
    """The rows of each lane."""
    horizon: int
    coop: Picture


def farm_layout(size: Size, players: int) -> FarmLayout | None:
    """The largest runners that fit, if any do. They give way to a little horizon, but the smallest do without."""
    fitting = [runner for runner in RUNNERS if runner.rows * players <= size.height and runner.width * 7 <= size.width]
    if not fitting:
        return None
    wanted = 3 if size.height >= 12 else 0
    runner = next((runner for runner in fitting if runner.rows * players + wanted <= size.height), fitting[-1])
    lane = runner.rows + ((runner.rows + 1) * players + 9 <= size.height)
    is_roomy = size.width >= 112 and lane * players >= len(COOPS[0]) // 2
    return FarmLayout(runner, lane, min(MAX_HORIZON, size.height - lane * players), COOPS[0 if is_roomy else 1])


class FarmTrack:
    def __init__(self, canvas: Canvas, palette: Palette, course: Course, layout: FarmLayout, top: int) -> None:
        """`top` is the first row that is free to draw on."""
        self.canvas, self.palette, self.course, self.layout = canvas, palette, course, layout
        self.top, self.first_lane = top, top + layout.horizon + 1
        self.gate = course.left - layout.runner.width
        """The column where the names end and the lanes begin."""
        self.bottom = self.first_lane + layout.lane * course.game.players

    def draw_ground(self) -> None:
        """All that stays still."""
        canvas, course = self.canvas, self.course
        canvas.fill(Region(0, self.top, canvas.width, self.first_lane - self.top), meadow(self.palette))
        if self.layout.horizon > 1:  # one row of sky looks like a fault
            canvas.paste(0, self.top, horizon(canvas.width, self.layout.horizon, self.palette, sky(self.palette)))
        course.draw_scale(canvas, self.first_lane - 1)
        for seat in range(course.game.players):
            self._draw_lane(seat)
        if course.game.target in course.shown:
            self._draw_finish()
        else:
            self._draw_road_ahead()

    def draw_race(self, stride: int, danger: float) -> None:
        """`stride` counts the steps of the piece on the move, and `danger` is 1 when the fox has caught it."""
        course, seats = self.course, range(self.course.game.players)
        for seat in seats:
            self._draw_standing(seat)
        self._draw_fox(danger)
        for seat in seats:
            self._draw_runner(seat, stride if seat == course.turn else 0)

    def _earth(self, seat: int) -> str:
        return tint(self.palette, "background", EARTH, 0.17 if seat % 2 else 0.26, "background")

    def _lane(self, seat: int) -> Region:
        rows = self.layout.lane
        return Region(self.gate, self.first_lane + seat * rows, self.canvas.width - self.gate, rows)

    def _draw_standing(self, seat: int) -> None:
        canvas, course, lane, ink = self.canvas, self.course, self._lane(seat), self.course.seat_styles.ink(seat)
        if seat == course.turn:
            canvas.fill(Region(0, lane.y, self.gate, lane.height), "selected")
        y = lane.y + (lane.height - 2) // 2
        course.draw_name(canvas, 0, y, seat, self.gate - 2)
        canvas.write(2, y + 1, [Span(f"{course.scores[seat]} ", ink, True), course.note(seat)], width=self.gate - 2)
        course.draw_trail(canvas, lane.bottom - 1, seat, tint(self.palette, self._earth(seat), ink, 0.6, ink))
        target = course.game.target
        if target in course.shown and (course.stake_of(seat) or 0) >= target:
            canvas.write(course.x(target), lane.bottom - 1, [Span("○ ", "success", True, "background")])

    def _draw_lane(self, seat: int) -> None:
        canvas, course, lane, earth = self.canvas, self.course, self._lane(seat), self._earth(seat)
        canvas.fill(lane, earth)
        chalk = tint(self.palette, earth, "foreground", 0.2, "line")
        for square in course.shown:
            x = course.x(square)
            canvas.stamp(x, lane.bottom - 1, "·", "dim")
            if square % (5 if course.step >= 1.5 else 10) == 0:
                canvas.dot(x, lane.y, [(0, row, "┊" if square else "│") for row in range(lane.height - 1)], chalk)
        for start, end in course.game.jumps.items():
            if start in course.shown:
                self._draw_jump(lane, earth, start, end)

    def _draw_jump(self, lane: Region, earth: str, start: int, end: int) -> None:
        """A strip of another colour across the lane, with the square that it leads to if that fits."""
        sign, width = jump_sign(start, end), 3 if self.course.step >= 3 else 1
        strip = Region(self.course.x(start) - width // 2, lane.y, width, lane.height)
        self.canvas.fill(strip, tint(self.palette, earth, sign.ink, 0.22, "background"))
        if width == 3:
            self.canvas.centre(lane.bottom - 2, str(end), sign.ink, within=strip)

    def _draw_road_ahead(self) -> None:
        canvas, course = self.canvas, self.course
        x, sign = course.x(course.shown[-1]) + 1, f"{course.game.target} ▸"
        for seat in range(course.game.players):
            canvas.stamp(x, self._lane(seat).bottom - 1, "·" * (canvas.width - x), "line")
        canvas.write(canvas.width - len(sign) - 1, self.first_lane - 1, sign, "primary")

    def _draw_finish(self) -> None:
        canvas, course, coop = self.canvas, self.course, self.layout.coop
        x, rows = course.x(course.game.target), self.bottom - self.first_lane
        yard = Region(x + 2, self.first_lane, canvas.width - x - 2, rows)
        canvas.fill(yard, meadow(self.palette))
        canvas.sprite(x, self.first_lane, ("wk", "kw") * rows, INKS)
        tuft = tint(self.palette, "dim", "#6fb04a", 0.8, "ansi_green")
        for y in yard.line_range:
            canvas.stamp(yard.x + y * y * 7 % yard.width, y, '"', tuft)
        canvas.sprite(yard.x + (yard.width - len(coop[0]) + 1) // 2, yard.y + (rows - len(coop) // 2) // 2, coop, INKS)

    def _draw_fox(self, danger: float) -> None:
        """The fox watches from the fence until the dice show one, and then closes in on whoever threw them."""
        course, runner, lane = self.course, self.layout.runner, self._lane(self.course.turn)
        width = len(runner.fox[0])
        caught = course.x(course.scores[course.turn]) - runner.width - width
        if danger and caught >= lane.x and not course.out_of_sight(course.turn):
            x = caught - round((1 - danger) * min(caught - lane.x, 3 * width))
            self.canvas.sprite(x, lane.bottom - len(runner.fox) // 2, runner.fox, INKS)
            return
        rows = max(2, self.layout.horizon * 2 // 3)
        if self.layout.horizon >= rows:
            fox = next(size.fox for size in RUNNERS if len(size.fox) // 2 <= rows)
            self.canvas.sprite(2 + round(danger * 9), self.first_lane - 1 - len(fox) // 2, fox, INKS)

    def _draw_runner(self, seat: int, stride: int) -> None:
        """A chicken's beak is over its square."""
        canvas, course, runner = self.canvas, self.course, self.layout.runner
        ink, shape, x = course.seat_styles.ink(seat), course.seat_styles.shape(seat), course.x(course.scores[seat])
        bottom = self._lane(seat).bottom
        if arrow := course.out_of_sight(seat):
            canvas.write(x - 1, bottom - 1, f"{arrow}{shape}" if arrow == "◂" else f"{shape}{arrow}", ink, bold=True)
            return
        x, y = x - runner.width + 1, bottom - runner.rows
        feathers = {
            "#": ink,
            "+": tint(self.palette, ink, "foreground", 0.35, ink),
            "-": tint(self.palette, ink, "#000000", 0.3, ink),
            "y": INKS["y" if self.palette.theme.dark else "o"],
        }
        canvas.stamp(x, bottom - 1, " " * runner.width, ink)  # the trail would run through its legs
        legs = runner.legs[1 + stride % 2 if stride else 0]
        canvas.sprite(x, y, (*runner.body, *legs), INKS | feathers)
        column, row = runner.badge
        badge = Span(shape, ink, True) if column < 0 else Span(shape, "background", False, ink)
        canvas.write(x + column, y + row, [badge])
