"""The `RaceTrack` widget. It draws the farm where there is room for pictures, and otherwise a line for each piece."""

from collections.abc import Sequence

from textual.geometry import Size

from poultry_tui.games.chicken.rules.game import Chicken
from poultry_tui.games.chicken.view.farm_track import Course, FarmLayout, FarmTrack, farm_layout, legend
from poultry_tui.tui.canvas import Canvas
from poultry_tui.tui.canvas_widget import CanvasWidget
from poultry_tui.tui.lines import Span, width_of
from poultry_tui.tui.seat_styles import SeatStyles

BEFORE, AFTER = 9, 14
"""The columns before a line track, not counting the longest name, and those after it."""
LONG_TRACK = 40
"""A line track longer than this may scroll, and so needs its top border for the overview and a row for the scale."""
WIDEST_SQUARE = 12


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


class RaceTrack(CanvasWidget):
    def __init__(self, game: Chicken, seat_styles: SeatStyles) -> None:
        super().__init__()
        self.game, self.seat_styles = game, seat_styles
        self.scores: Sequence[int] = game.start().scores
        self.turn = 0
        self.stake: int | None = None
        """Where the player would land by stopping now."""
        self.pan = 0
        self.scrolls = False
        self.stride = 0
        """How many steps the piece on the move has run. At 0 it stands."""
        self.foxes = 0
        """How many foxes the player has thrown."""
        self.last_turns: dict[int, Span] = {}
        """How each player's last turn went, in a word."""
        self._ground = Canvas(0, 0)
        self._ground_for: object = None

    def rows_wanted(self, room: Size, spare: int = 0) -> int:
        """How many rows of `room` the track can use. It takes the `spare` rows too if only then a picture fits."""
        players = self.game.players
        if farm := self._farm(room) or self._farm(room.with_height(room.height + spare)):
            return farm.horizon + farm.lane * players + self._marking_rows(room.width, farm)
        if room.height >= 2 * players + 4:
            return min(3, (room.height - 4) // players) * players + 4
        return players + 2 + (self.game.target > LONG_TRACK)

    def draw(self, canvas: Canvas) -> None:
        if farm := self._farm(canvas.region.size):
            course = self._course(canvas.width, *self._margins(farm))
            self._draw_farm(canvas, course, farm)
        else:
            left, right = self._longest_name + BEFORE, AFTER - 4 * self.user.is_narrow
            if self.user.is_narrow:  # the names give way to the track, down to their shapes
                left = max(BEFORE - 1, min(left, canvas.width - right - self.game.target - 1))
            course = self._course(canvas.width, left, right)
            draw_line_track(canvas, course)
        if self.scrolls:
            course.draw_overview(canvas)

    def _draw_farm(self, canvas: Canvas, course: Course, farm: FarmLayout) -> None:
        """The ground costs the most to draw, so it is kept until the size, theme or squares on show change."""
        palette, top = self.user.palette, int(self.scrolls)
        if (scene := (canvas.region, palette, course.left, course.shown)) != self._ground_for:
            self._ground, self._ground_for = Canvas(canvas.width, canvas.height), scene
            FarmTrack(self._ground, palette, course, farm, top).draw_ground()
        canvas.paste(0, 0, self._ground)
        FarmTrack(canvas, palette, course, farm, top).draw_race(self.stride, min(1, self.foxes / self.game.bust_at))
        canvas.write(1, canvas.height - 1, legend(self.game, self.seat_styles))

    @property
    def _longest_name(self) -> int:
        return min(14, max(width_of(self.seat_styles.name(seat)) for seat in range(self.game.players)))

    def _margins(self, farm: FarmLayout) -> tuple[int, int]:
        """The columns before the first square, and those after the last."""
        return max(6, self._longest_name) + 4 + farm.runner.width, len(farm.coop[0]) + 1

    def _marking_rows(self, width: int, farm: FarmLayout) -> int:
        """The rows of the scale, the legend and the overview."""
        scrolls = width - sum(self._margins(farm)) <= self.game.target
        return 1 + bool(legend(self.game, self.seat_styles)) + scrolls

    def _farm(self, room: Size) -> FarmLayout | None:
        if not self.user.display.pictures or self.user.is_narrow:
            return None
        for rows in (1, 2, 3):
            farm = farm_layout(Size(room.width, room.height - rows), self.game.players)
            if farm and self._marking_rows(room.width, farm) <= rows:
                return farm
        return None

    def _course(self, width: int, left: int, right: int) -> Course:
        target, room = self.game.target, max(2, width - left - right)
        self.scrolls = room <= target
        step = max(1.0, min(WIDEST_SQUARE, (room - 1) / target))
        if step >= 2 and step % 1 < step / 6:
            step //= 1  # even squares are easier to count, and here they waste little
        shown = range(target + 1)
        if self.scrolls:
            centre = self.scores[self.turn] - room // 3
            first = max(0, min(centre + self.pan, target + 1 - room))
            self.pan, shown = first - centre if self.pan else 0, range(first, first + room)
        return Course(
            self.game, self.seat_styles, self.scores, self.turn, self.stake, self.last_turns, left, step, shown
        )
