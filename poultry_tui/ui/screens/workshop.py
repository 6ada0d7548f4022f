"""The way into the editor from the menu: the player's own scenarios, and a new one."""

import re
from functools import partial
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Container

from poultry_tui.content.folders import is_file, yaml_files
from poultry_tui.content.loader import Checked
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.words import printable
from poultry_tui.games import seats_of, set_out
from poultry_tui.ui import art
from poultry_tui.ui.key_actions import KeyAction
from poultry_tui.ui.paint.canvas import Canvas
from poultry_tui.ui.paint.lines import Span, clipped, wrapped
from poultry_tui.ui.scenario_card import draw_broken, draw_preview, rules_of
from poultry_tui.ui.screens.base import BaseScreen
from poultry_tui.ui.screens.dialogs import AskText
from poultry_tui.ui.screens.editor import EditorScreen
from poultry_tui.ui.screens.file_picker import FilePicker
from poultry_tui.ui.widgets.bars import KeyBar, TitleBar
from poultry_tui.ui.widgets.canvas_widget import CanvasWidget
from poultry_tui.ui.widgets.item_list import ItemList
from poultry_tui.ui.widgets.menu import Item, Menu
from poultry_tui.workshop.draft import Draft

FARMYARD_ROWS = 14


class MyMapsScreen(BaseScreen):
    scrolls = True

    def __init__(self) -> None:
        super().__init__()
        self.menu = Menu()
        self.list = ItemList(self.menu)
        self.files: list[Checked] = []
        """What the last items of the list open."""

    def compose(self) -> ComposeResult:
        yield TitleBar(lambda: "Make a map")
        yield Container(self.list, classes="centred")
        yield CanvasWidget(self._draw)
        yield KeyBar(self.actions)

    def on_screen_resume(self) -> None:
        files = {path: self.user.library.check(str(path)) for path in yaml_files(self.user.folders.scenarios)}
        self.menu.set(
            [
                Item(
                    "New…",
                    lambda: self.open(AskText("A name for its file", self._new, most=60)),
                    "from a blank, a bundled or a generated map",
                ),
                Item("Open a file…", lambda: self.open(FilePicker(self._edit)), "from any folder"),
                Item(""),
                *map(self._item, files, files.values()),
            ]
        )
        self.files = list(files.values())

    @property
    def chosen(self) -> Checked | None:
        place = self.menu.at - (len(self.menu.items) - len(self.files))
        return self.files[place] if self.files and place >= 0 else None

    def _item(self, path: Path, checked: Checked) -> Item:
        detail = checked.scenario.name if checked.scenario else [Span(checked.errors[0].brief, "error")]
        return Item(clipped(printable(path.stem), 24), partial(self._edit, path), detail)

    def _new(self, name: str) -> None:
        if not (stem := "-".join(re.findall(r"\w+", name.lower().removesuffix(".yaml")))):
            raise PoultryError("Give it a name with a letter or a digit in it.")
        if is_file(path := self.user.folders.scenarios / f"{stem}.yaml"):
            raise PoultryError(f"You already have a {path.name}.")
        self.call_later(self.attempt, partial(self._edit, path))

    def _edit(self, path: Path) -> None:
        self.open(EditorScreen(Draft(path, self.user.library)))

    def actions(self) -> list[KeyAction]:
        actions = [*self.list.actions(), *self.exits()]
        if self.chosen and (scenario := self.chosen.scenario):
            actions.append(KeyAction("rules", lambda: self.open(rules_of(scenario)), "Rules"))
        return actions

    def _draw(self, canvas: Canvas) -> None:
        frame, chosen = canvas.region.shrink((1, 1, 0, 1)), self.chosen
        if chosen is None:
            where = printable(f"Every scenario in {self.user.folders.scenarios} is offered under New game.")
            for y, row in enumerate(wrapped([Span(where, "dim")], canvas.width - 6), 1):
                canvas.write(3, y, row)
            if canvas.height >= FARMYARD_ROWS:
                art.draw_farmyard(canvas, canvas.height - 3, zoom=2 if canvas.height >= 3 * FARMYARD_ROWS else 1)
        elif chosen.scenario:
            draw_preview(canvas, frame, set_out(chosen.scenario, seats_of(chosen.scenario)[0]), self.user)
        else:
            draw_broken(canvas, frame, chosen.errors[0])
        self.draw_notice(canvas)
