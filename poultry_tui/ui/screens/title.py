"""The title screen. It imports the other screens only when they are asked for, so that it appears at once."""

from functools import partial

from textual.app import ComposeResult
from textual.geometry import Region

from poultry_tui import __version__
from poultry_tui.games import GAMES
from poultry_tui.match import daily
from poultry_tui.match.store import SavedGame, StoreError
from poultry_tui.ui.key_actions import KeyAction
from poultry_tui.ui.origins import MenuEntry, origins
from poultry_tui.ui.paint.canvas import Canvas
from poultry_tui.ui.screens.base import BaseScreen
from poultry_tui.ui.title_picture import backdrop, stage_for
from poultry_tui.ui.widgets.bars import KeyBar
from poultry_tui.ui.widgets.canvas_widget import CanvasWidget
from poultry_tui.ui.widgets.menu import Item, Menu

CONTINUE = "Continue"


class TitleScreen(BaseScreen):
    def __init__(self) -> None:
        super().__init__()
        self.menu = Menu()
        self._list_choices()

    def compose(self) -> ComposeResult:
        yield CanvasWidget(self.draw)
        yield KeyBar(self.actions)

    def on_screen_resume(self) -> None:
        self._list_choices()

    def repaint(self) -> None:
        if self._listed_on != daily.today():
            self._list_choices()
        super().repaint()

    def _list_choices(self) -> None:
        """The highlight starts on what to play next. It then stays put, unless a game was just begun and left."""
        self._listed_on = daily.today()
        entries = [*self._next_to_play(), MenuEntry(Item("New game", self._new_game, "a dice race, or a war"), True)]
        items = [
            *(entry.item for entry in entries),
            *self.with_others(),
            Item("Saved games", self._saved_games),
            Item("Stats", self._stats, "your rating, rivals and stars"),
            *([] if self.user.hosted else [Item("Make a map", self._workshop)]),
            Item("How to play", self._how_to_play),
            Item("Settings", self._settings),
            Item("Quit", self.leave),
        ]
        before, chosen, labels = self.menu.items, self.menu.current.label, [item.label for item in items]
        stays = chosen in labels and not (labels[0] == CONTINUE != before[0].label)
        self.menu.at = labels.index(chosen) if stays else [entry.due for entry in entries].index(True)
        self.menu.set(items)

    def _next_to_play(self) -> list[MenuEntry]:
        try:
            unfinished = [
                MenuEntry(Item(CONTINUE, partial(self._continue, game), f"{game.scenario} · {game.standings}"), True)
                for game in self.user.store.games(limit=1, unfinished=True)
            ]
            return unfinished + [origin.entry(self) for origin in origins()]
        except StoreError as error:
            self.notice = str(error)
            return []

    def with_others(self) -> list[Item]:
        return []

    def actions(self) -> list[KeyAction]:
        return [
            *self.menu.actions(),
            KeyAction("rules", self._how_to_play, "Rules"),
            KeyAction("quit", self.leave, "Quit"),
        ]

    def _continue(self, saved: SavedGame) -> None:
        from poultry_tui.ui.screens.game import GameScreen

        self.open(GameScreen(*self.user.store.load(saved.id)))

    def _new_game(self) -> None:
        from poultry_tui.ui.screens.setup import SetupScreen

        self.open(SetupScreen())

    def _saved_games(self) -> None:
        from poultry_tui.ui.screens.saved import SavedScreen

        self.open(SavedScreen())

    def _stats(self) -> None:
        from poultry_tui.ui.screens.stats import StatsScreen

        self.open(StatsScreen())

    def _workshop(self) -> None:
        from poultry_tui.ui.screens.workshop import MyMapsScreen

        self.open(MyMapsScreen())

    def _settings(self) -> None:
        from poultry_tui.ui.screens.settings import SettingsScreen

        self.open(SettingsScreen())

    def _how_to_play(self) -> None:
        from poultry_tui.ui.screens.dialogs import Question
        from poultry_tui.ui.screens.text import TextScreen, key_list
        from poultry_tui.ui.view import game_ui_of

        def read(game: str) -> None:
            sections = [*game_ui_of(game).manual(self.user.library.load(game)), key_list(self.user, game)]
            self.open(TextScreen(f"The rules of {GAMES[game].title}", sections))

        answers = [
            Item(f"Learn {GAMES[game].title}", partial(self._learn, game), "by playing a first mission")
            for game in GAMES
        ]
        answers += [Item(f"Read {GAMES[game].title}", partial(read, game), game_ui_of(game).blurb) for game in GAMES]
        self.open(Question("How to play", ["In a game, the rules are always a key away."], answers))

    def _learn(self, game: str) -> None:
        from poultry_tui.ui.campaign.first_game import first_game

        self.open(first_game(self.user, game))

    def draw(self, canvas: Canvas) -> None:
        stage = stage_for(canvas.region.size)
        canvas.paste(0, 0, backdrop(canvas.region.size, self.user.palette, self.user.display))
        x = stage.column
        canvas.write(x, stage.menu_top - 2, "Two board games, and a lot of chickens.", "dim")
        width = min(canvas.width - x + 1, max(47, 28 * stage.rooster_zoom))
        self.menu.draw(canvas, Region(x - 2, stage.menu_top, width, len(self.menu.items)), self.user)
        credit = f"Poultry {__version__} · with an unofficial version of Chicken! by Scott Almes"
        canvas.centre(canvas.height - 1, credit, "dim")
        self.draw_notice(canvas, 3)
