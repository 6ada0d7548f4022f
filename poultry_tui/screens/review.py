"""Looking back on a game: the replay, and the review with its lesson, chances and mistakes."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import accumulate, groupby
from pkgutil import resolve_name
from typing import NamedTuple

from textual.app import ComposeResult
from textual.geometry import Region

from poultry_tui.core.errors import PoultryError
from poultry_tui.match.match import Match
from poultry_tui.match.review import Mistake, Review, Swing, listed_seats, review_of
from poultry_tui.screens.base import BaseScreen
from poultry_tui.screens.board import BoardScreen
from poultry_tui.screens.coach import consult_about
from poultry_tui.screens.stats import dice_of
from poultry_tui.tui.canvas import Canvas
from poultry_tui.tui.canvas_widget import CanvasWidget
from poultry_tui.tui.key_actions import KeyAction, either_way
from poultry_tui.tui.lines import Line, Span, padded, stressed, wrapped, wrapped_all
from poultry_tui.tui.menu import Item, Menu
from poultry_tui.tui.scrolling import ItemList, place_list
from poultry_tui.tui.seat_styles import SeatStyles

TIMELINE_WIDTH = 24
AXIS_WIDTH = 6
MOST_WIDTH, MOST_GRAPH = 130, 24
GRADE_INKS = {"blunder": "error", "mistake": "warning", "slip": "dim"}
_RETRY = "poultry_tui.puzzles.screen:retry_screen"


class Note(NamedTuple):
    """What a review says of a position."""

    lines: Sequence[Line] = ()
    better: str | None = None
    played: str | None = None
    played_words: str = ""


class ReplayScreen(BoardScreen):
    def __init__(
        self,
        match: Match,
        play_on: Callable[[Match], BaseScreen],
        start: int = 0,
        notes: Mapping[int, Note] | None = None,
        review: Callable[[], BaseScreen] | None = None,
        saved_id: int | None = None,
    ) -> None:
        """`play_on` and `review` make the screens that this one leads to. `notes` are by the number of moves shown.

        `saved_id` is given for a saved game that is not over, since those two screens count as help with it.
        """
        super().__init__(match)
        self.playing, self.start, self.notes = False, start, notes or {}
        self.set_class(bool(notes), "-with-notes")
        self._game_screen, self._review_screen, self._saved_id = play_on, review, saved_id

    def on_mount(self) -> None:
        self._go(self.start)

    def repaint(self) -> None:
        self.game_log.note, better, played, _ = self.notes.get(self.shown, Note())
        self.view.point_out(better, played)
        super().repaint()

    def _skip(self, stops: Iterable[int], way: int) -> None:
        """Go forward (1) or back (-1) to the nearest of `stops`, which are numbers of moves shown."""
        ahead = [stop for stop in stops if (stop - self.shown) * way > 0]
        self._go(min(ahead, key=lambda stop: stop * way, default=self.shown))

    def _review(self) -> None:
        if review := self._review_screen:
            self._leave_for("review", review)

    def _play_on(self) -> None:
        if self.view.state.result:
            raise PoultryError("The game is over here. Step back first.")
        self._leave_for("play_on", lambda: self._game_screen(self.match.branch(self.shown)))

    def _leave_for(self, action: str, screen: Callable[[], BaseScreen]) -> None:
        self._go(self.shown)
        consult_about(self, self._saved_id, action, lambda: self.open(screen()))

    def actions(self) -> list[KeyAction]:
        next_moment = KeyAction("next", partial(self._skip, self.notes, 1), "Next moment")
        return [
            *either_way("left", "right", lambda way: self._go(self.shown + way), "Step"),
            *either_way("up", "down", self._skip_turn, "" if self.notes else "Turn"),
            next_moment if self.notes else KeyAction("review", self._review, "Review"),
            KeyAction("previous", partial(self._skip, self.notes, -1)),
            KeyAction("play_on", self._play_on, "Take over"),
            KeyAction("toggle", self._play_or_pause, "Pause" if self.playing else "Play"),
            KeyAction("choose", lambda: self._go(self.shown + 1)),
            KeyAction("first", partial(self._go, 0), "Start"),
            KeyAction("last", partial(self._go, len(self.match.steps)), "End"),
            *(action for action in self.view.actions() if action.name in ("overview", "threats")),
            *self.reading_actions("replay"),
            KeyAction("back", self.leave, "Back" * self.user.is_narrow),
        ]

    def _go(self, shown: int) -> None:
        self.workers.cancel_node(self)
        self.playing = False
        self.jump_to(max(0, min(shown, len(self.match.steps))))
        if self.shown and (step := self.match.steps[self.shown - 1]).seat is None:
            self.view.hold(step)

    def _skip_turn(self, way: int) -> None:
        steps = self.match.steps
        starts = [number for number, step in enumerate(steps, 1) if step.after.turn != step.before.turn]
        self._skip([0, *starts, len(steps)], way)

    def _play_or_pause(self) -> None:
        if self.playing:
            self._go(self.shown)
        else:
            self._go(0 if self.shown == len(self.match.steps) else self.shown)
            self.playing = True
            self.run_worker(self._run_on(), exclusive=True)

    async def _run_on(self) -> None:
        while self.shown < len(self.match.steps):
            await self.perform_next()
            await self.view.linger(self.match.steps[self.shown - 1], self.pace)
            await self.pace.pause(0.25)
        self.playing = False
        self.repaint()

    def status(self) -> Line:
        return [stressed("Replay"), f" {self.shown}/{len(self.match.steps)}"]

    def draw_prompt(self, canvas: Canvas) -> None:
        steps = self.match.steps
        width, y = canvas.width - 2 if self.user.is_narrow else TIMELINE_WIDTH, canvas.height - 1
        canvas.stamp(1, y, "─" * width, "line")
        canvas.stamp(1, y, "━" * (width * self.shown // max(1, len(steps))), "primary")
        for x in range(width):
            canvas.hot(Region(1 + x, y, 1, 1), partial(self._go, len(steps) * x // (width - 1)))
        line: Line = "The start of the game."
        if self.shown == len(steps) and (result := self.match.result):
            line = [stressed(self.seat_styles.victory(result.winners)), " ", self.verdict()]
        elif (note := self.notes.get(self.shown)) and note.played:
            line = f"Played: {note.played_words}"
        elif self.shown:
            seat, move, *_ = steps[self.shown - 1]
            line = move if seat is None else [self.seat_styles.who(seat), f"  {move}"]
        canvas.write(1 if y else width + 3, 0, line)
        self.draw_notice(canvas, 1)


class ChancesGraph:
    """Each seat's chance of winning, stacked, so that whoever has the most colour is winning."""

    def __init__(self, seat_styles: SeatStyles, chances: Sequence[Sequence[float]], rounds: Sequence[int]) -> None:
        """`chances` has the start and the position after each move. `rounds` has the round of each move."""
        self.seat_styles, self.chances, self.rounds = seat_styles, chances, rounds
        self._bands = Canvas(0, 0)

    def draw(self, canvas: Canvas, frame: Region, marked: int | None, pictures: bool) -> None:
        """`marked` is the number of a move to point out."""
        canvas.box(frame, "Chances of winning")
        plot = frame.shrink((1, 2, 2, 1 + AXIS_WIDTH))
        if plot.height % 2 == 0:  # with two players, the `even` line needs a middle row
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
        self._draw_owners(canvas, plot, plot.x, self.chances[0])
        self._draw_owners(canvas, plot, plot.right - 1, self.chances[-1])

    def _draw_owners(self, canvas: Canvas, plot: Region, x: int, shares: Sequence[float]) -> None:
        """Put each seat's shape in the middle of its band, if the band is thick enough."""
        styles = self.seat_styles
        for seat, share in enumerate(shares):
            if share * plot.height >= 0.6:
                y = plot.bottom - 1 - int((sum(shares[:seat]) + share / 2) * plot.height)
                canvas.write(x, y, [Span(styles.shape(seat), styles.ink(seat), True, styles.paper(seat))])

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
        canvas.write(plot.x - AXIS_WIDTH, plot.bottom, "round", "dim")
        starts = [next(moves) for number, moves in groupby(enumerate(self.rounds), lambda move: move[1]) if number]
        every = next((n for n in (1, 2, 5, 10, 20, 50) if len(starts) * 6 <= n * plot.width), 100)
        free = plot.x
        for move, number in starts:
            x, label = self._x(plot, move), f"│{number}"
            if (number == 1 or number % every == 0) and free <= x <= plot.right - len(label):
                free = canvas.write(x, plot.bottom, label, "dim") + 1


def _position_of(moment: Mistake | Swing) -> int:
    """A replay shows a mistake just before it is made, and a throw just after it lands."""
    return moment.number + isinstance(moment, Swing)


class ReviewScreen(BaseScreen):
    def __init__(self, match: Match, play_on: Callable[[Match], BaseScreen]) -> None:
        """`play_on` makes the screen for a game that is taken over from one of its moments."""
        super().__init__()
        self.heading, self._play_on = f"Review of {match.game.scenario.name}", play_on
        self.match, self.seat_styles, self.menu = match, SeatStyles(match.seats), Menu()
        self.review: Review | None = None
        self.moments: list[Mistake | Swing] = []
        self.list = ItemList(self.menu)
        self.list.display, self.menu.previews = False, self.user.is_narrow
        self._done, self._graph = 0, ChancesGraph(self.seat_styles, (), ())
        seats = listed_seats(match)
        self._own = [seat for seat in seats if match.seats[seat].name == self.user.name] or seats

    def body(self) -> ComposeResult:
        yield CanvasWidget(self.draw)
        yield self.list

    def on_mount(self) -> None:
        self.attempt_in_background(self._work)

    async def _work(self) -> None:
        ticking, rounds = self.set_interval(0.2, self.repaint), [step.before.round for step in self.match.steps]
        self.review = found = await review_of(self.user.run_job, self.match, self._note_progress)
        self._graph = ChancesGraph(self.seat_styles, found.chances, rounds)
        ticking.stop()
        self.moments = [*(each for each in found.mistakes if each.seat in listed_seats(self.match)), *found.swings]
        self.moments.sort(key=lambda moment: moment.number)
        self.menu.set([Item(self._row(moment), partial(self._see, moment)) for moment in self.moments])
        self.list.display = bool(self.moments)
        self.repaint()

    def _note_progress(self, done: int) -> None:
        self._done = done

    def _row(self, moment: Mistake | Swing) -> Line:
        round_ = self.match.steps[moment.number].before.round
        when, who = Span(f"round {round_:<3}" if round_ else "set-up   ", "dim"), self.seat_styles.who(moment.seat)
        if isinstance(moment, Swing):
            return [when, Span("good dice " if moment.change > 0 else "bad dice  ", "accent"), who]
        return [when, Span(f"{moment.grade:<10}", GRADE_INKS[moment.grade], True), who, f": {moment.choice.words[0]}"]

    def _note(self, moment: Mistake | Swing) -> Note:
        if isinstance(moment, Swing):
            way, who = "raised" if moment.change > 0 else "cut", self.seat_styles.who(moment.seat)
            return Note([[who, f": between equals, this throw {way} the chance by {abs(moment.change):.0%}."]])
        better, why = moment.advice
        return Note([[stressed(better), why]], moment.choice.better, moment.move, moment.choice.words[0])

    def _see(self, moment: Mistake | Swing) -> None:
        # A mistake that follows a throw shares its position, and has more to teach.
        notes = {_position_of(each): self._note(each) for each in self.moments}
        self.open(ReplayScreen(self.match, self._play_on, _position_of(moment), notes))

    def _retry(self, mistakes: list[Mistake]) -> None:
        self.open(resolve_name(_RETRY)(self.user.store, self.match, mistakes))

    def actions(self) -> list[KeyAction]:
        own = [each for each in self.moments if isinstance(each, Mistake) and each.seat in self._own]
        return [
            *self.list.actions("See it"),
            *([KeyAction("retry", partial(self._retry, own), "Try them again")] if own else []),
            KeyAction("dice", lambda: self.open(dice_of(self.match)), "Fair dice?"),
            *self.exits(),
        ]

    def status(self) -> Line:
        if not self.review or self.user.is_narrow:
            return ""
        figures = "exact, against perfect play" if self.review.exact else "estimates"
        return f"ended by a forfeit; {figures}" if self.match.forfeit else figures

    def draw(self, canvas: Canvas) -> None:
        if (found := self.review) is None:
            canvas.centre(canvas.height // 2, f"Looking at move {self._done + 1} of {len(self.match.steps)}…", "dim")
            self.draw_notice(canvas)
            return
        width, players = min(canvas.width, MOST_WIDTH), len(found.seats)
        page = Region((canvas.width - width) // 2, 0, width, canvas.height)
        lesson = wrapped_all(self._lessons(found), width - 2)[: page.height // (4 if self.user.is_narrow else 5)]
        top, page = page.split_horizontal(len(lesson))
        canvas.write_rows(top.shrink((0, 1, 0, 1)), lesson)
        note_rows = (3 + 2 * self.user.is_narrow) * bool(self.moments)
        spare = page.height - players - note_rows
        rows_of_graph = max(6, min(MOST_GRAPH, spare - min(max(1, len(self.moments)), spare // 3)))
        graph, page = page.split_horizontal(rows_of_graph * (spare >= 8))
        marked = self.moments[self.menu.at] if self.moments else None
        if graph.height:
            self._graph.draw(canvas, graph, marked and marked.number, self.user.display.pictures)
        table, page = page.split_horizontal(players)
        for seat, y in enumerate(table.line_range):
            canvas.write(table.x + 2, y, self._report(seat, found))
        rows, note = page.split_horizontal(max(1, min(len(self.moments), page.height - note_rows)))
        place_list(self.list, rows.shrink((0, 1, 0, 1)))
        if marked:
            canvas.write_rows(
                note.shrink((note.height > note_rows, 1, 0, 2)), wrapped(self._note(marked).lines[0], width - 3)
            )
        self.draw_notice(canvas)

    def _lessons(self, found: Review) -> list[Line]:
        """With several people it is that of whoever is highlighted in the list."""
        highlighted = self.moments[self.menu.at].seat if self.moments else None
        seat = highlighted if highlighted in self._own and highlighted is not None else self._own[0]
        whose = "The lesson: " if len(listed_seats(self.match)) == 1 else f"For {self.seat_styles.name(seat)}: "
        lesson: Line = [Span(whose, "accent", True), stressed(found.seats[seat].lesson)]
        return [[Span(found.doubt, "warning")], lesson] if found.doubt else [lesson]

    def _report(self, seat: int, found: Review) -> Line:
        who, report = self.seat_styles.who(seat), found.seats[seat]
        accuracy = "   -" if report.accuracy is None else f"{report.accuracy:4.0%}"
        dice, name = ("", 15) if self.user.is_narrow else (f" {report.dice:<15}", 24)
        luck = f"  {dice}luck {report.luck:+.0%}".replace("-0%", "+0%")
        return [who._replace(text=padded(who.text, name)), Span("accuracy ", "dim"), stressed(accuracy), luck]


def replay_screen(match: Match, play_on: Callable[[Match], BaseScreen], saved_id: int | None = None) -> ReplayScreen:
    """A replay from the start, which can lead on to the review."""
    return ReplayScreen(
        match, play_on, review=partial(ReviewScreen, match, play_on), saved_id=None if match.result else saved_id
    )
