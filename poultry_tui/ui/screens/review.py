"""The review of a game: a graph of the chances, luck against skill, and the moments that mattered."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult
from textual.geometry import Region

from poultry_tui.core.words import percent
from poultry_tui.match.match import Match
from poultry_tui.match.review import Moment, Review, review_of
from poultry_tui.ui.chances_graph import ChancesGraph
from poultry_tui.ui.key_actions import KeyAction
from poultry_tui.ui.paint.canvas import Canvas
from poultry_tui.ui.paint.lines import Line, Span, padded
from poultry_tui.ui.player_styles import SeatStyles
from poultry_tui.ui.screens.base import BaseScreen
from poultry_tui.ui.screens.history import dice_of
from poultry_tui.ui.screens.replay import ReplayScreen
from poultry_tui.ui.widgets.bars import KeyBar, TitleBar
from poultry_tui.ui.widgets.canvas_widget import CanvasWidget
from poultry_tui.ui.widgets.item_list import ItemList
from poultry_tui.ui.widgets.menu import Item, Menu
from poultry_tui.ui.widgets.scrolling import place

TABLE_WIDTH = 82


def _position_of(moment: Moment) -> int:
    """A replay shows a mistake just before it is made, and a throw just after it lands."""
    return moment.number if moment.better else moment.number + 1


class ReviewScreen(BaseScreen):
    def __init__(self, match: Match, play_on: Callable[[Match], BaseScreen]) -> None:
        """`play_on` makes the screen for a game that is taken over from one of its moments."""
        super().__init__()
        self._play_on = play_on
        self.match, self.seat_styles, self.menu = match, SeatStyles(match.seats), Menu()
        self.review: Review | None = None
        self.moments = ItemList(self.menu)
        self.moments.display = False
        self._done, self._graph = 0, ChancesGraph(self.seat_styles, (), ())

    def compose(self) -> ComposeResult:
        yield TitleBar(lambda: f"Review of {self.match.game.scenario.name}", self._status)
        yield CanvasWidget(self._draw)
        yield self.moments
        yield KeyBar(self.actions)

    def on_mount(self) -> None:
        self.attempt_in_background(self._work)

    async def _work(self) -> None:
        ticking, rounds = self.set_interval(0.2, self.repaint), [step.before.round for step in self.match.steps]
        self.review = await review_of(self.user.run_job, self.match, self._note_progress)
        self._graph = ChancesGraph(self.seat_styles, self.review.chances, rounds)
        ticking.stop()
        # When people played, only their mistakes are listed, since a weak bot's many would bury them.
        people = [seat for seat, player in enumerate(self.match.seats) if player.is_human]
        self.review.moments = [m for m in self.review.moments if not m.better or not people or m.seat in people]
        self.menu.set([Item(self._note(moment), partial(self._see, moment)) for moment in self.review.moments])
        self.moments.display = bool(self.menu.items)
        self.repaint()

    def _note_progress(self, done: int) -> None:
        self._done = done

    def _note(self, moment: Moment) -> Line:
        step, ink = self.match.steps[moment.number], "success" if moment.change > 0 else "error"
        lead = [
            Span(f"round {step.before.round:<3}" if step.before.round else "set-up   ", "dim"),
            Span(f"{moment.change:+6.1%} ", ink, True),
            self.seat_styles.who(moment.seat),
        ]
        if moment.better:
            return [*lead, f" {step.move}; better ", Span(moment.better.move, "primary", True)]
        return [*lead, f" had {'good' if moment.change > 0 else 'bad'} dice"]

    def _see(self, moment: Moment) -> None:
        assert self.review is not None
        notes: dict[int, list[Line]] = {}
        for other in self.review.moments:
            notes.setdefault(_position_of(other), []).extend(
                [self._note(other), *([other.better.reason] if other.better else [])]
            )
        self.open(ReplayScreen(self.match, self._play_on, _position_of(moment), notes))

    def actions(self) -> list[KeyAction]:
        dice = KeyAction("dice", lambda: self.open(dice_of(self.match)), "Are the dice fair?")
        return [*self.moments.actions("See it"), dice, *self.exits()]

    def _status(self) -> Line:
        if not self.review:
            return ""
        figures = "exact, against perfect play" if self.review.exact else "estimates"
        return f"ended by a forfeit; {figures}" if self.match.forfeit else figures

    def _draw(self, canvas: Canvas) -> None:
        if (found := self.review) is None:
            canvas.centre(canvas.height // 2, f"Looking at move {self._done + 1} of {len(self.match.steps)}…", "dim")
            self.draw_notice(canvas)
            return
        players = len(self.seat_styles.seats)
        listed, is_wide = max(1, len(found.moments)), canvas.width >= 2 * TABLE_WIDTH
        below = max(players + 2, min(listed + 1, canvas.height // 3)) if is_wide else players + 2
        if not is_wide:
            below += min(listed, (canvas.height - players) // 3 - 1)
        graph = Region(0, 0, canvas.width, max(8, canvas.height - below))
        marked = found.moments[self.menu.at].number if found.moments else None
        self._graph.draw(canvas, graph, marked, self.user.display.pictures)
        heads = f"{'start':>6}{'+ luck':>8}{'+ skill':>9}{'= now':>7}{'dice alone':>12}{'own mistakes':>14}"
        canvas.write(2, graph.bottom, f"{'':<20}{heads}", "dim")
        for seat in range(players):
            who, start, now = self.seat_styles.who(seat), found.chances[0][seat], found.chances[-1][seat]
            luck, skill = found.luck_and_skill(seat)
            sums = f"{percent(start):>6}{luck:>+7}%{skill:>+8}%{percent(now):>7}"
            details = f"{round(100 * found.dice[seat]):>+11}%{found.given_away[seat]:>14.1%}"
            canvas.write(
                2,
                graph.bottom + 1 + seat,
                [who._replace(text=padded(who.text, 20)), sums, details],
            )
        left, top = (TABLE_WIDTH, graph.bottom) if is_wide else (1, graph.bottom + players + 2)
        place(self.moments, Region(left, top, canvas.width - left - 1, max(0, canvas.height - top)))
        if not found.moments:
            canvas.write(left + 1, top, "No mistakes, and no great swings.", "dim")


def replay_screen(match: Match, play_on: Callable[[Match], BaseScreen], saved_id: int | None = None) -> ReplayScreen:
    """A replay from the start, which can lead on to the review."""
    return ReplayScreen(
        match, play_on, review=partial(ReviewScreen, match, play_on), saved_id=None if match.result else saved_id
    )
