"""Puzzles on screen: their menu, and one puzzle on its board."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult
from textual.containers import Container
from textual.geometry import Region

from poultry_tui.core.words import count, printable
from poultry_tui.match.match import ASK_NEXT, Match
from poultry_tui.match.review import Mistake
from poultry_tui.match.saves import Saves, StoreError
from poultry_tui.match.seats import wearing
from poultry_tui.puzzles import progress
from poultry_tui.puzzles.flow import Run, about, courses
from poultry_tui.puzzles.progress import Mark
from poultry_tui.puzzles.puzzle import Explanation, bundled, collect, own, puzzle_at
from poultry_tui.screens.base import BaseScreen
from poultry_tui.screens.board import BoardScreen
from poultry_tui.screens.coach import Advice
from poultry_tui.screens.setup_choices import own_piece
from poultry_tui.tui.canvas import Canvas
from poultry_tui.tui.canvas_widget import CanvasWidget, FarmyardBanner
from poultry_tui.tui.key_actions import ANY_KEY, KeyAction
from poultry_tui.tui.lines import Line, Span, stressed, wrapped
from poultry_tui.tui.menu import Item, Menu
from poultry_tui.tui.scrolling import ItemList

SIGNS = {Mark.SOLVED: Span("✓ ", "success", True), Mark.MISSED: Span("✗ ", "error", True), Mark.NEW: Span("  ")}


class PuzzlesScreen(BaseScreen):
    heading, scrolls = "Puzzles", True

    def __init__(self) -> None:
        super().__init__()
        self.menu, self._games_left, self._solved = Menu(), 0, 0
        self.list = ItemList(self.menu)

    def body(self) -> ComposeResult:
        yield Container(self.list, classes="centred")
        yield CanvasWidget(self.draw_notice, id="notice")
        yield FarmyardBanner()

    def on_mount(self) -> None:
        user = self.user
        self.attempt_in_background(partial(collect, user.store, user.run_job, user.name, self._note_progress))

    def on_screen_resume(self) -> None:
        try:
            self._list_choices()
        except StoreError as error:
            self.notice = str(error)

    def _note_progress(self, games_left: int) -> None:
        self._games_left = games_left
        self._list_choices()
        self.repaint_soon()

    def _list_choices(self) -> None:
        store = self.user.store
        marks, self._solved = progress.marks(store), progress.solved(store)
        items = [
            Item(
                [stressed(course.title)],
                partial(self._begin, course.run(store)) if course.puzzles else None,
                course.note,
            )
            for course in courses(store)
        ]
        items.append(Item(""))
        for puzzle in (*own(store), *bundled()):
            label: Line = [SIGNS[marks.get(puzzle.id, Mark.NEW)], f"rated {puzzle.rating}"]
            items.append(Item(label, partial(self._begin, Run(store, [puzzle])), printable(about(puzzle))))
        self.menu.set(items)

    def _begin(self, run: Run) -> None:
        self.open(PuzzleScreen(run))

    def status(self) -> Line:
        return f"Looking through {count(self._games_left, 'game')}…" if self._games_left else f"{self._solved} solved"

    def actions(self) -> list[KeyAction]:
        return [*self.list.actions(), *self.exits()]


class PuzzleScreen(BoardScreen):
    """The run's next puzzle."""

    DEFAULT_CLASSES = "-with-question"

    def __init__(self, run: Run) -> None:
        self.run, self.puzzle = run, run.next()
        match = self.puzzle.match()
        match.seats = tuple(wearing(match.seats, match.to_move or 0, own_piece(self.user.store)))
        super().__init__(match, match.to_move)
        self._is_asking = True

    def on_mount(self) -> None:
        self.jump_to(len(self.match.steps))
        scores = enumerate(self.match.game.scores(self.match.state))
        standings = ", ".join(f"{self.seat_styles.shape(seat)} {score}" for seat, score in scores)
        self.game_log.note = [[Span(self.run.question(self.puzzle), "accent", True), f"  {standings}"]]
        self.view.ask(self.match.quiet_move or self.match.legal[0])

    def play(self, move: str) -> None:
        self.match.game.apply(self.match.state, move := self.match.game.tidy(move.removesuffix(ASK_NEXT)))
        self._is_asking = False
        self.view.standing_orders.cancel()
        self.view.stop_asking()
        self.attempt_in_background(partial(self._judge, move))

    async def _judge(self, move: str) -> None:
        found = await self.run.answer(self.user.run_job, self.puzzle, self.match, move)
        self.view.point_out(found.better, found.worse)
        self.repaint()
        while self.app.screen is not self:
            await self.uncovered()
        self.open(Answer(found, self.run, self._go_on, self.leave))

    def _go_on(self) -> None:
        if self.run.left:
            self.app.switch_screen(PuzzleScreen(self.run))
        else:
            self.leave()

    def actions(self) -> list[KeyAction]:
        moves = [action for action in self.view.actions() if not action.is_help]
        if any(ANY_KEY in action.keys for action in moves):
            return moves
        typing = [KeyAction("type_move", self.type_move, "Type")] if self._is_asking else []
        return [*moves, *typing, *self.reading_actions(self.puzzle.game)]

    def status(self) -> Line:
        return [Span(self.run.standing(self.puzzle), "accent", True)]

    def draw_prompt(self, canvas: Canvas) -> None:
        if self._is_asking:
            self.view.draw_prompt(canvas)
        else:
            canvas.prompt("The coach is thinking…", "dim")
        self.draw_notice(canvas)


class Answer(Advice):
    def __init__(self, found: Explanation, run: Run, go_on: Callable[[], None], stop: Callable[[], None]) -> None:
        super().__init__()
        self.heading, self._go_on, self._stop = "✓ Right" if found.is_right else "✗ Not that", go_on, stop
        self._text, self._label = found.text, "Next" if run.left else "Done"
        if not run.left and (run.is_streak or run.answered > 1):
            self._text += f" {run.summary()}"

    def actions(self) -> list[KeyAction]:
        go_on = (self.read_on, "More") if self.has_more else (partial(self.close_and, self._go_on), self._label)
        stop = partial(self.close_and, self._stop)
        return [KeyAction("choose", *go_on), KeyAction("back", stop, "Stop"), KeyAction("quit", stop)]

    def draw_text(self, canvas: Canvas, area: Region, lead: list[Span]) -> None:
        self.draw_page(canvas, area, wrapped([*lead, self._text], area.width))
        canvas.hot(canvas.region, self.actions()[0].run)


def retry_screen(store: Saves, match: Match, mistakes: list[Mistake]) -> PuzzleScreen:
    """For a review: each of those mistakes again."""
    return PuzzleScreen(Run(store, [puzzle_at(match, mistake.number) for mistake in mistakes]))
