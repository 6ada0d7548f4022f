"""The way into the editor from the menu: the player's own scenarios, and a new one."""

import re
from functools import partial
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Container
from textual.geometry import Region

from poultry_tui.content.folders import is_file, yaml_files
from poultry_tui.content.loader import Checked
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.scenario import Scenario
from poultry_tui.core.words import printable
from poultry_tui.ui.key_actions import KeyAction
from poultry_tui.ui.paint.canvas import Canvas
from poultry_tui.ui.paint.lines import Line, Span, clipped, wrapped
from poultry_tui.ui.scenario_card import draw_rows, rules_of
from poultry_tui.ui.screens.base import BaseScreen
from poultry_tui.ui.screens.dialogs import AskText
from poultry_tui.ui.screens.editor import EditorScreen
from poultry_tui.ui.screens.file_picker import FilePicker
from poultry_tui.ui.widgets.bars import KeyBar, TitleBar
from poultry_tui.ui.widgets.canvas_widget import CanvasWidget
from poultry_tui.ui.widgets.farmyard_banner import FarmyardBanner
from poultry_tui.ui.widgets.item_list import ItemList
from poultry_tui.ui.widgets.menu import Item, Menu
from poultry_tui.workshop.draft import Draft

FOOTER = 8


class WorkshopScreen(BaseScreen):
    scrolls = True

    def __init__(self) -> None:
        super().__init__()
        self.menu = Menu()
        self.list = ItemList(self.menu)
        self.scenarios: list[Scenario | None] = []
        """What each item opens, where that is a scenario that plays."""

    def compose(self) -> ComposeResult:
        yield TitleBar(lambda: "Make a map")
        yield Container(self.list, classes="centred")
        footer = CanvasWidget(self._draw, id="footer")
        footer.styles.height = FOOTER
        yield footer
        yield FarmyardBanner()
        yield KeyBar(self.offers)

    def on_screen_resume(self) -> None:
        files = {path: self.home.shelf.check(str(path)) for path in yaml_files(self.home.folders.scenarios)}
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
        self.scenarios = [None] * (len(self.menu.items) - len(files)) + [checked.scenario for checked in files.values()]

    @property
    def scenario(self) -> Scenario | None:
        return self.scenarios[self.menu.at] if self.scenarios else None

    def _item(self, path: Path, checked: Checked) -> Item:
        detail = checked.scenario.name if checked.scenario else [Span(checked.errors[0].brief, "error")]
        return Item(clipped(printable(path.stem), 24), partial(self._edit, path), detail)

    def _new(self, name: str) -> None:
        if not (stem := "-".join(re.findall(r"\w+", name.lower().removesuffix(".yaml")))):
            raise PoultryError("Give it a name with a letter or a digit in it.")
        if is_file(path := self.home.folders.scenarios / f"{stem}.yaml"):
            raise PoultryError(f"You already have a {path.name}.")
        self.call_later(self.attempt, partial(self._edit, path))

    def _edit(self, path: Path) -> None:
        self.open(EditorScreen(Draft(path, self.home.shelf)))

    def offers(self) -> list[KeyAction]:
        offers = [*self.list.offers(), *self.exits()]
        if scenario := self.scenario:
            offers.append(KeyAction("rules", lambda: self.open(rules_of(scenario)), "Rules"))
        return offers

    def _draw(self, canvas: Canvas) -> None:
        room = Region(self.list.region.x + 2, 1, max(10, self.list.size.width - 2), canvas.height - 1)
        where = printable(f"Every scenario in {self.home.folders.scenarios} is offered under New game.")
        text: Line = self.scenario.description if self.scenario else ""
        draw_rows(canvas, room, wrapped(text or [Span(where, "dim")], room.width), self.home)
        self.draw_notice(canvas)
