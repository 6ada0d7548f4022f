"""The title screen. It imports the other screens only when they are asked for, so that it appears at once."""

from functools import lru_cache, partial
from pkgutil import resolve_name
from typing import NamedTuple

from textual.app import ComposeResult
from textual.geometry import Region, Size

from poultry_tui import __version__, modes
from poultry_tui.core.luck import Luck
from poultry_tui.games import GAMES
from poultry_tui.match.saves import SavedGame, StoreError
from poultry_tui.screens.base import BaseScreen
from poultry_tui.tui import art
from poultry_tui.tui.art import horizon, sky
from poultry_tui.tui.canvas import Canvas
from poultry_tui.tui.canvas_widget import CanvasWidget
from poultry_tui.tui.key_actions import KeyAction, KeyBar
from poultry_tui.tui.layout import SHORT, USUAL, fits
from poultry_tui.tui.menu import Item, Menu
from poultry_tui.tui.palette import Palette
from poultry_tui.tui.terminal.display import Display

MENU_ROWS = 12
CONTINUE = "Continue"
_SETUP = "poultry_tui.screens.setup:SetupScreen"
_SAVED = "poultry_tui.screens.saved:SavedScreen"
_STATS = "poultry_tui.screens.stats:StatsScreen"
_MY_MAPS = "poultry_tui.editor.screen:MyMapsScreen"
_SETTINGS = "poultry_tui.screens.settings:SettingsScreen"


class TitleLayout(NamedTuple):
    zoom: int
    rooster_zoom: int
    left: int
    top: int
    ground: int

    @property
    def column(self) -> int:
        """Where the logo and the menu start."""
        return self.left + 30 * self.rooster_zoom

    @property
    def menu_top(self) -> int:
        return self.top + 6 * self.zoom + 1 if self.rooster_zoom else 4


def title_layout(size: Size) -> TitleLayout:
    if not fits(Size(USUAL, SHORT - 1), size):  # the rooster and the farmyard give way to the menu
        return TitleLayout(1, 0, (size.width - 41) // 2, -1, size.height + 20)
    zoom = max(1, min(size.width // 80, size.height // 20))
    ground = size.height - (4 + zoom if size.height > 25 else 3)
    rooster_zoom = max(1, min((ground - 2) // 14, (size.width - 46 * zoom) // 30))
    left = (size.width - 30 * rooster_zoom - 42 * zoom) // 2
    return TitleLayout(zoom, rooster_zoom, left, max(0, ground - 18 * zoom - 2) // 2, ground)


@lru_cache(maxsize=8)
def backdrop(size: Size, palette: Palette, display: Display) -> Canvas:
    layout = title_layout(size)
    rows = min(20, layout.ground - layout.menu_top - MENU_ROWS)
    has_farm = display.pictures and rows >= 4
    canvas = Canvas(*size, sky(palette) if has_farm else "background")
    if has_farm:
        if palette.theme.dark:
            _draw_stars(canvas, layout)
        canvas.paste(0, layout.ground - rows, horizon(size.width, rows, palette, sky(palette)))
    art.draw_farmyard(canvas, layout.ground, layout.zoom)
    y = layout.ground - len(art.ROOSTER) * layout.rooster_zoom // 2
    if layout.rooster_zoom:
        canvas.sprite(layout.left, y, art.ROOSTER, art.INKS, layout.rooster_zoom)
    if display.glyphs == "ascii":
        canvas.write(layout.column, layout.top + 5 * layout.zoom - 1, " ".join("POULTRY"), "primary", bold=True)
    else:
        canvas.sprite(layout.column, layout.top + layout.zoom, art.LOGO, {"#": "primary"}, layout.zoom)
    return canvas


def _draw_stars(canvas: Canvas, layout: TitleLayout) -> None:
    """They keep clear of the words, where they would pass for punctuation."""
    luck, words = Luck("stars"), range(layout.column - 3, layout.column + 43 * layout.zoom + 14)
    for _ in range(canvas.width // 2):
        x, y = luck.below(canvas.width), luck.below(layout.menu_top + MENU_ROWS)
        if y < layout.top or x not in words:
            canvas.stamp(x, y, luck.choice("···+"), "dim")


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
        if self._listed_on != modes.today():
            self._list_choices()
        super().repaint()

    def _list_choices(self) -> None:
        """The highlight starts on what to play next. It then stays put, unless a game was just begun and left."""
        self._listed_on = modes.today()
        to_play = [
            *self._next_to_play(),
            (Item("New game", partial(self._open, _SETUP), "a dice race, or a war"), True),
        ]
        items = [
            *(item for item, _ in to_play),
            *self.with_others(),
            Item("Saved games", partial(self._open, _SAVED)),
            Item("Stats", partial(self._open, _STATS), "your rating, rivals and stars"),
            *([] if self.user.hosted else [Item("Make a map", partial(self._open, _MY_MAPS))]),
            Item("How to play", self._how_to_play),
            Item("Settings", partial(self._open, _SETTINGS)),
            Item("Quit", self.leave),
        ]
        before, chosen, labels = self.menu.items, self.menu.current.label, [item.label for item in items]
        stays = chosen in labels and not (labels[0] == CONTINUE != before[0].label)
        self.menu.at = labels.index(chosen) if stays else [is_due for _, is_due in to_play].index(True)
        self.menu.set(items)

    def _next_to_play(self) -> list[tuple[Item, bool]]:
        """Continue and the modes, each with whether it has something new to play."""
        choices = []
        try:
            for game in self.user.store.games(limit=1, unfinished=True):
                choices.append(
                    (Item(CONTINUE, partial(self._continue, game), f"{game.scenario} · {game.standings}"), True)
                )
            for name, mode in modes.MODES.items():
                note, is_due = mode.load("menu_note")(self.user.store)
                choices.append((Item(mode.title, partial(self._open_mode, name), note), is_due))
        except StoreError as error:
            self.notice = str(error)
            return []
        return choices

    def with_others(self) -> list[Item]:
        return []

    def actions(self) -> list[KeyAction]:
        return [
            *self.menu.actions(),
            KeyAction("rules", self._how_to_play, "Rules"),
            KeyAction("quit", self.leave, "Quit"),
        ]

    def _continue(self, saved: SavedGame) -> None:
        from poultry_tui.screens.game import GameScreen

        self.open(GameScreen(*self.user.store.load(saved.id)))

    def _open(self, path: str) -> None:
        self.open(resolve_name(path)())

    def _open_mode(self, name: str, subject: object = None) -> None:
        self.open(modes.MODES[name].load("ui")().screen(subject))

    def _how_to_play(self) -> None:
        from poultry_tui.screens.dialogs import Question
        from poultry_tui.screens.game_ui import game_ui_of
        from poultry_tui.screens.text import TextScreen, key_list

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
        from poultry_tui.screens.game import GameScreen

        self.open(GameScreen.for_learning(self.user, game))

    def draw(self, canvas: Canvas) -> None:
        layout = title_layout(canvas.region.size)
        canvas.paste(0, 0, backdrop(canvas.region.size, self.user.palette, self.user.display))
        x = layout.column
        width = min(canvas.width - x + 1, max(47, 28 * layout.rooster_zoom))
        if layout.rooster_zoom:
            canvas.write(x, layout.menu_top - 2, "Two board games, and a lot of chickens.", "dim")
            credit = f"Poultry {__version__} · with an unofficial version of Chicken! by Scott Almes"
            canvas.centre(canvas.height - 1, credit, "dim")
        self.menu.draw(canvas, Region(x - 2, layout.menu_top, width, canvas.height - layout.menu_top), self.user)
        self.draw_notice(canvas, 3)
