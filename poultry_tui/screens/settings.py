"""The settings screen."""

from collections.abc import Sequence
from functools import partial

from textual.app import ComposeResult
from textual.geometry import Region

from poultry_tui.content.settings import PACES
from poultry_tui.core.words import count, printable
from poultry_tui.screens.base import BaseScreen
from poultry_tui.screens.game_ui import Section
from poultry_tui.screens.text import TextScreen, key_list, problem_list
from poultry_tui.tui.canvas import Canvas
from poultry_tui.tui.canvas_widget import CanvasWidget, FarmyardBanner
from poultry_tui.tui.key_actions import KeyAction
from poultry_tui.tui.lines import Span, spans, wrapped
from poultry_tui.tui.menu import Item, Menu, cycled
from poultry_tui.tui.seat_styles import SHAPES

SWITCH = ("off", "on")
UPLOADS = (
    "ssh … upload --settings < settings.yaml",
    "ssh … upload --theme NAME < theme.yaml",
    "ssh … upload < map.yaml",
)


class SettingsScreen(BaseScreen):
    heading = "Settings"

    def __init__(self) -> None:
        super().__init__()
        self.menu = Menu(self._items())

    def body(self) -> ComposeResult:
        yield CanvasWidget(self.draw)
        yield FarmyardBanner()

    def actions(self) -> list[KeyAction]:
        return self.menu.actions("Open" if not self.menu.current.change else "") + self.exits()

    def repaint(self) -> None:
        self.menu.set(self._items())
        super().repaint()

    def _items(self) -> list[Item]:
        user, settings = self.user, self.user.settings

        def setting(label: str, detail: str, name: str, value: str, options: Sequence[str]) -> Item:
            change = partial(self._change, name, options, value)
            return Item(label, partial(change, 1), detail, value=value, change=change)

        def switch(label: str, detail: str, name: str) -> Item:
            return setting(label, detail, name, SWITCH[getattr(settings, name)], SWITCH)

        items = [
            setting("Theme", "", "theme", settings.theme, user.themes()),
            setting("Pace", "how fast the bots move", "pace", settings.pace, list(PACES)),
            switch("Animation", "tumbling dice, hopping pieces", "animation"),
            switch("Chances", "a bar of who is winning; counts as assisted", "chances"),
            switch("Tutor", "asks before you blunder; counts as assisted", "tutor"),
            switch("Advice", "highlights a good move; counts as assisted", "advice"),
            switch("Tips", "each rule, when you first meet it", "tips"),
            switch("Threats", "where you can be attacked in Bangar", "threats"),
            switch("Confirm end", "a finished turn waits for you to end it", "confirm_end"),
            switch("Remarks", "the generals have their say", "remarks"),
            Item("Keys", self._open_keys, "see them all, and how to change them"),
        ]
        if user.problems:
            label = [Span(count(len(user.problems), "problem"), "error")]
            items.append(
                Item(label, lambda: self.open(problem_list("Problems", user.problems)), user.problems[0].brief)
            )
        return items

    def _change(self, name: str, options: Sequence[str], value: str, step: int) -> None:
        value = cycled(options, value, step)
        try:
            self.user.change(name, value == "on" if options is SWITCH else value)
        finally:
            self.user_app.restyle()

    def _open_keys(self) -> None:
        file = "a file that you send with `upload --settings`" if self.user.hosted else self.user.folders.settings
        where = printable(f"To change a key, name its action, as in the last column below, in {file}:")
        how = Section("how", "Changing keys", [where, "", "  keys:", "    undo: [u, backspace]"])
        self.open(TextScreen("Keys", [how, key_list(self.user)]))

    def draw(self, canvas: Canvas) -> None:
        width = min(76, canvas.width)
        area = Region((canvas.width - width) // 2, max(1, (canvas.height - 22) // 3), width, len(self.menu.items) + 1)
        if self.user.is_narrow:
            self.menu.draw(canvas, canvas.region.shrink((0, 0, 2, 0)), self.user)
            about = wrapped(spans(self.menu.current.detail, "dim"), width - 3)
            canvas.write_rows(Region(2, canvas.height - 2, width - 3, 2), about)
            self.draw_notice(canvas)
            return
        self.menu.draw(canvas, area, self.user)
        sample = Region(area.x, area.bottom, area.width, 4)
        canvas.box(sample, "Colours")
        for piece, shape in enumerate(SHAPES):
            x = sample.x + 2 + piece * 9
            canvas.write(x + 3, sample.y + 1, shape, f"player{piece}")
            canvas.write(x, sample.y + 2, [Span(f" {shape} ipc  ", paper=f"realm{piece}")])
        folders, y = self.user.folders, sample.bottom + 1
        paths = UPLOADS if self.user.hosted else (folders.settings, folders.themes, folders.scenarios)
        for title, path in zip(("Settings", "Your themes", "Your scenarios"), paths, strict=True):
            canvas.write(area.x + 2, y, title, "dim")
            for row in wrapped(printable(str(path)), area.width - 18):
                canvas.write(area.x + 18, y, row)
                y += 1
        self.draw_notice(canvas)
