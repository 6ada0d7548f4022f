"""The track as a line for each piece, for a window or a terminal that has no room for pictures."""

from poultry_tui.ui.chicken.course import Course, legend
from poultry_tui.ui.paint.canvas import Canvas
from poultry_tui.ui.paint.lines import Span

BEFORE, AFTER = 9, 14
"""The columns that are not track: before it, beside the longest name, and after it."""


def draw_line_track(canvas: Canvas, course: Course) -> None:
    players = course.game.players
    canvas.box(canvas.region, "Track")
    scale = int(canvas.height > players + 2)
    course.draw_scale(canvas, scale)
    spacing = max(1, (canvas.height - 3) // players)
    for seat in range(players):
        y = 1 + scale + seat * spacing + (spacing > 1)
        _draw_lane(canvas, course, seat, y)
        if spacing > 1 and not course.out_of_sight(seat):
            canvas.write(course.x(course.scores[seat]) - 1, y - 1, ",,", "error")
    canvas.write(2, canvas.height - 1, legend(course.game, course.seat_styles), width=canvas.width - 4)


def _draw_lane(canvas: Canvas, course: Course, seat: int, y: int) -> None:
    score, ink, target = course.scores[seat], course.seat_styles.ink(seat), course.game.target
    course.draw_name(canvas, 2, y, seat, course.left - 7)
    for square in course.shown:
        canvas.stamp(course.x(square), y, "▚" if square == target else "·", "dim")
    course.draw_trail(canvas, y, seat, ink)
    arrow = course.out_of_sight(seat)
    if course.step >= 2 and not course.game.jumps:  # else the beak would hide a square, or pass for a jump
        canvas.write(course.x(score) - 1, y, [Span("(", ink), " ", Span(">", "warning", True)])
    canvas.write(course.x(score), y, arrow or course.seat_styles.shape(seat), ink, bold=True)
    canvas.write(course.x(target) + 3, y, [Span(f"{score:>3} ", ink, True), course.note(seat)])
