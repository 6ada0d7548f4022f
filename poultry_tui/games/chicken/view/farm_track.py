"""The track as a picture, in which chickens run to the coop ahead of the fox, and the `Course` that any track draws."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from textual.geometry import Region, Size

from poultry_tui.games.chicken.rules.game import Chicken
from poultry_tui.tui.art import INKS, horizon, meadow, picture, sky, tint
from poultry_tui.tui.canvas import Canvas
from poultry_tui.tui.lines import Line, Span
from poultry_tui.tui.palette import Palette
from poultry_tui.tui.seat_styles import SeatStyles

Picture = tuple[str, ...]


class RunnerSprite(NamedTuple):
    body: Picture
    """`#` is its player's colour, `+` its tail and `-` its wing."""
    legs: tuple[Picture, Picture, Picture]
    """Standing, and then the two strides of a run."""
    badge: tuple[int, int]
    """The cell that shows the player's shape. The smallest runner has no room, so it is drawn behind."""
    fox: Picture

    @property
    def width(self) -> int:
        return len(self.body[0])

    @property
    def rows(self) -> int:
        return (len(self.body) + len(self.legs[0])) // 2


_CUB = picture("......f.f. wff...fffd ..fffffw.. ..b...b...")
_VIXEN = picture(".........f.f.. wff......fff.. .fffffffffkffd ...ffffffww... ...ff...ff.... ..b.......b...")
_FOX = picture("""
    .............f..f..
    .............ffff..
    wwff........fffkf..
    .wffff.fffffffffffd
    ...ffffffffffwwww..
    ......fffffffww....
    .....ff.....ff.....
    ....bb.......bb....
""")

RUNNERS = (
    RunnerSprite(
        picture("""
            ...........r.r..
            ..........rrrr..
            .++.......####..
            ++++.....###k#y.
            +.+++....#####yy
            .++++#..#####r..
            +.+##########r..
            ...#--#######...
            ...##-----###...
            ....########....
        """),
        (
            picture("......y..y...... ......yy.yy....."),
            picture("....yy....y.y... ...y.......y...."),
            picture(".......yy....... .......yyy......"),
        ),
        (8, 3),
        _FOX,
    ),
    RunnerSprite(
        picture("""
            ........rr..
            ++.....###..
            +++....#k#yy
            .++#..###r..
            .#########..
            ..#--####...
            ...#####....
        """),
        (picture("....y.y....."), picture("..yy...yy..."), picture(".....yy.....")),
        (6, 2),
        _FOX,
    ),
    RunnerSprite(
        picture("......rr. +....#w#. ++.#####y .######r. ..####..."),
        (picture("..y..y..."), picture(".y....y.."), picture("...yy....")),
        (4, 1),
        _VIXEN,
    ),
    RunnerSprite(
        picture("....r. ++.##y .####."),
        (picture(".y.y.."), picture("y...y."), picture("..y...")),
        (-1, 1),
        _CUB,
    ),
)
"""The largest first."""

COOPS = (
    picture("""
        ........rr........
        ......rrrrrr......
        ....rrrrbbrrrr....
        ..rrrrbbbbbbrrrr..
        rrrrbbbbwwbbbbrrrr
        rrbbbbbbwwbbbbbbrr
        .bbbbbbbbbbbbbbbb.
        .dddddddddddddddd.
        .bcccccbbbcccccbb.
        .bckkkcbbbcyyycbb.
        .dckkkcdddcyyycdd.
        .bckkkcbbbcccccbb.
        .bckkkcbbbbbbbbbb.
        .dooooddddddddddd.
        .oooo.b........b..
        oooo..b........b..
    """),
    picture("...rr... .rrrrrr. rrrrrrrr .bbbbbb. .bkkbyb. .bkkbbb. .oodddd. oo....b."),
)
EARTH = "#a9773f"
MAX_HORIZON = 14


def jump_sign(start: int, end: int) -> Span:
    return Span("»", "success", True) if end > start else Span("«", "error", True)


def jump_list(game: Chicken) -> Line:
    signs = ((start, jump_sign(start, end), end) for start, end in sorted(game.jumps.items()))
    return [Span(f"{start}{sign.text}{end} ", sign.ink) for start, sign, end in signs]


def legend(game: Chicken, seat_styles: SeatStyles) -> list[Span | str]:
    """The jumps and the head starts, if there are any."""
    line: list[Span | str] = [Span(" Jumps: ", "dim"), *jump_list(game)] if game.jumps else []
    if any(head_starts := game.scenario.head_start(game.players)):
        given = [
            Span(f"{seat_styles.shape(seat)} {n} ", seat_styles.ink(seat)) for seat, n in enumerate(head_starts) if n
        ]
        line += [Span(" Head start: ", "dim"), *given]
    return line


@dataclass(frozen=True)
class Course:
    """The race as it is to be drawn: where each square falls, and the markings that both kinds of track share."""

    game: Chicken
    seat_styles: SeatStyles
    scores: Sequence[int]
    turn: int
    stake: int | None
    last_turns: Mapping[int, Span]
    left: int
    """The column of the first square on show."""
    step: float
    """The columns from one square to the next."""
    shown: range

    def x(self, square: int) -> int:
        """A square's column, or that of the nearest square on show."""
        return self.left + round((max(self.shown[0], min(square, self.shown[-1])) - self.shown[0]) * self.step)

    def stake_of(self, seat: int) -> int | None:
        return self.stake if seat == self.turn and self.stake != self.scores[seat] else None

    def out_of_sight(self, seat: int) -> str:
        """An arrow towards a piece that is off the stretch on show, and nothing for any other."""
        square = min(self.scores[seat], self.game.target)
        return "◂" if square < self.shown[0] else "▸" if square > self.shown[-1] else ""

    def note(self, seat: int) -> Span:
        """What stands beside a score: the squares at stake, or else how the player's last turn went."""
        if (stake := self.stake_of(seat)) is None:
            return self.last_turns.get(seat, Span(""))
        gain = stake - self.scores[seat]
        return Span(f"{gain:+}", "error" if gain < 0 else "success")

    def draw_name(self, canvas: Canvas, x: int, y: int, seat: int, width: int) -> None:
        canvas.write(x, y, "▸" if seat == self.turn else "", "primary", bold=True)
        who = self.seat_styles.who(seat)._replace(bold=seat == self.turn)
        canvas.write(x + 2, y, [who if width > 3 else who._replace(text=who.text[0])], width=width)

    def draw_scale(self, canvas: Canvas, y: int) -> None:
        target, every = self.game.target, 1 if self.step >= 4 else 5 if self.step >= 1.5 else 10
        for square in self.shown:
            if square == target or (square % every == 0 and (target - square) * self.step >= 4):
                canvas.write(self.x(square) - 1, y, f" {square} ", "primary" if square == target else "dim")

    def draw_trail(self, canvas: Canvas, y: int, seat: int, ink: str) -> None:
        """The way that a piece has come, dotted for its head start, and the way that it would go by stopping now."""
        score, stake = self.scores[seat], self.stake_of(seat)
        head_start = min(score, self.game.scenario.head_start(self.game.players)[seat])
        canvas.stamp(self.left, y, "━" * (self.x(score) - self.left), ink)
        canvas.stamp(self.left, y, "┄" * (self.x(head_start) - self.left), ink)
        if stake is not None:
            start, end = sorted((self.x(score), self.x(stake)))
            canvas.stamp(start, y, "╍" * (end - start), self.seat_styles.ink(seat))
        for start, end in self.game.jumps.items():
            if start in self.shown:
                canvas.write(self.x(start), y, [jump_sign(start, end)])
        if stake is not None:
            canvas.write(self.x(stake), y, "○", self.seat_styles.ink(seat), bold=True)

    def draw_overview(self, canvas: Canvas) -> None:
        """The whole track in the top row, with the stretch on show picked out."""
        room, target = len(self.shown), self.game.target

        def x(square: int) -> int:
            return self.left + min(square, target) * (room - 1) // target

        canvas.stamp(self.left - 1, 0, f"┤{'┈' * room}├", "line")
        canvas.stamp(x(self.shown[0]), 0, "━" * (x(self.shown[-1]) - x(self.shown[0]) + 1), "dim")
        for seat in sorted(range(self.game.players), key=lambda seat: seat == self.turn):
            canvas.write(x(self.scores[seat]), 0, self.seat_styles.shape(seat), self.seat_styles.ink(seat))


class FarmLayout(NamedTuple):
    runner: RunnerSprite
    lane: int
    """The rows of each lane."""
    horizon: int
    coop: Picture


def farm_layout(size: Size, players: int) -> FarmLayout | None:
    """The largest runners that leave room for some horizon, or else the smallest, or None if none fit."""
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
        """Draw the parts that do not change from move to move."""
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
