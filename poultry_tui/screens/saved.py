"""The list of saved games."""

from contextlib import suppress
from datetime import datetime
from functools import partial

from textual.app import ComposeResult
from textual.containers import Container
from textual.geometry import Region

from poultry_tui.content.problems import ContentError
from poultry_tui.core.words import count, printable
from poultry_tui.match.outcome import is_binding
from poultry_tui.match.results import kind_of
from poultry_tui.match.saves import SavedGame, Saves
from poultry_tui.match.stats import DiceStats, with_record
from poultry_tui.modes import MODES
from poultry_tui.screens.base import BaseScreen
from poultry_tui.screens.coach import consult_about
from poultry_tui.screens.dialogs import Question
from poultry_tui.screens.game import GameScreen
from poultry_tui.screens.review import ReviewScreen, replay_screen
from poultry_tui.screens.stats import dice_page
from poultry_tui.tui.canvas import Canvas
from poultry_tui.tui.canvas_widget import CanvasWidget, FarmyardBanner
from poultry_tui.tui.key_actions import KeyAction
from poultry_tui.tui.lines import Span, wrapped
from poultry_tui.tui.menu import Item, Menu
from poultry_tui.tui.scrolling import Column, MenuTable, Row

PAGE = 50
"""How many games are listed at once. A DataTable measures every row, which takes seconds for 10,000."""
MAX_WIDTH = 100


class SavedScreen(BaseScreen):
    heading, when_empty = "Saved games", "No games yet. Every game is saved here as you play it."
    scrolls = True

    def __init__(self) -> None:
        super().__init__()
        self.menu = Menu()
        self.table = MenuTable(self.menu, ())
        self.saved: list[SavedGame] = []
        self.skipped = 0

    @property
    def store(self) -> Saves:
        return self.user.store

    def body(self) -> ComposeResult:
        yield Container(self.table, classes="centred")
        yield CanvasWidget(self.draw, id="footer")
        yield FarmyardBanner()

    def on_screen_resume(self) -> None:
        if not self.notice:
            self.attempt(self._list)

    def _list(self) -> None:
        found = self.store.games(PAGE + 1, self.skipped)
        self.saved = found[:PAGE]
        items = [Item("", partial(self._replay if game.over else self._resume, game)) for game in self.saved]
        turns = []
        if len(found) > PAGE:
            turns.append(Item("Older games…", partial(self._turn_page, 1)))
        if self.skipped:
            turns.append(Item("Newer games…", partial(self._turn_page, -1)))
        self.menu.set(items + turns)
        turn_rows: list[Row] = [["", "", turn.label, ""] for turn in turns]
        self.table.cells = [*map(self._row, self.saved), *turn_rows]
        self.set_class(not self.menu.items, "-empty")

    def repaint(self) -> None:
        columns = [Column("game", 7, figures=True), Column("  played", 20), Column("scenario", 21)]
        if self.user.is_narrow:
            columns = [Column("game", 5, figures=True), Column("  day", 8), Column("scenario", 14)]
        spare = min(MAX_WIDTH, self.app.size.width - 2) - sum(column.width for column in columns) - 1
        self.table.headings = [*columns, Column("result", max(10, spare))]
        super().repaint()

    def _turn_page(self, way: int) -> None:
        self.skipped, self.menu.at = self.skipped + way * PAGE, 0
        self._list()

    def _row(self, game: SavedGame) -> Row:
        return [
            [Span(str(game.id), "dim")],
            [
                Span(
                    f"  {datetime.fromtimestamp(game.played):{'%m-%d' if self.user.is_narrow else '%Y-%m-%d %H:%M'}}",
                    "dim",
                )
            ],
            printable(game.scenario),
            [Span(printable(game.state), "dim" if game.over else "success")],
        ]

    @property
    def _current(self) -> SavedGame | None:
        return self.saved[self.menu.at] if self.menu.at < len(self.saved) else None

    def actions(self) -> list[KeyAction]:
        game = self._current
        actions = self.table.actions("Open" if not game else "Replay" if game.over else "Continue")
        if game:
            actions.append(KeyAction("replay", partial(self._replay, game), "" if game.over else "Replay"))
            actions.append(KeyAction("review", partial(self._review, game), "Review"))
            actions.append(KeyAction("delete", partial(self._ask_to_delete, game), "Delete"))
        actions.append(KeyAction("dice", partial(self.attempt_in_background, self._open_dice), "Dice"))
        return [*actions, *self.exits()]

    async def _open_dice(self) -> None:
        self.notice = "Adding up your games…"
        self.repaint()
        stats, store = DiceStats(), self.store
        for game in store.games():
            stats = await self.user.run_job(partial(with_record, stats, store.record(game.id)))
        self.attempt(partial(self.open, dice_page(stats)))

    def _resume(self, game: SavedGame) -> None:
        self.open(GameScreen(*self.store.load(game.id)))
        self.skipped = self.menu.at = 0

    def _replay(self, game: SavedGame) -> None:
        self.open(replay_screen(self.store.load(game.id)[0], GameScreen, game.id))

    def _review(self, game: SavedGame) -> None:
        def review() -> None:
            self.open(ReviewScreen(self.store.load(game.id)[0], GameScreen))

        consult_about(self, None if game.over else game.id, "review", review)

    def _ask_to_delete(self, game: SavedGame) -> None:
        self.user.unsaved.retry()
        lines, label = [printable(f"{game.scenario}: {game.standings}")], "Delete it for good"
        with suppress(ContentError):  # a damaged game can be deleted too
            match = self.store.load(game.id)[0]
            mode = None if match.practice else MODES.get(kind_of(match.origin))
            rated = "It is rated and past its first round, so deleting it counts as resigning."
            if not game.over and (cost := rated if is_binding(match) else mode and mode.cost_of_deleting):
                lines, label = [*lines, cost], "Resign and delete it"
        answers = [Item("Keep it"), Item(label, partial(self.store.delete, game.id))]
        self.open(Question(f"Delete game {game.id}?", lines, answers))

    def draw(self, canvas: Canvas) -> None:
        width = min(MAX_WIDTH, canvas.width - 2)
        left = (canvas.width - width) // 2
        if game := self._current:
            box = Region(left, canvas.height - 4, width, 4)
            canvas.box(box, printable(game.state) if self.user.is_narrow else count(game.moves, "move"))
            canvas.write_rows(box.shrink((1, 2, 1, 2)), wrapped(printable(game.standings), width - 4))
        elif not self.menu.items and not self.notice:
            canvas.centre(canvas.height // 2, self.when_empty, "dim")
        self.draw_notice(canvas, 3)
