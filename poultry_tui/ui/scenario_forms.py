"""The editor's menus for what a scenario of any game has: its title, author, briefing, head starts and sides."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from poultry_tui.ui.paint.lines import clipped
from poultry_tui.ui.screens.dialogs import AskText, Question
from poultry_tui.ui.widgets.menu import Item
from poultry_tui.workshop import settings
from poultry_tui.workshop.scribe import ScenarioEdits
from poultry_tui.workshop.settings import Setting

DETAIL_WIDTH = 50


class ScenarioForms:
    note = "All else is set in the file, with a text editor."

    def __init__(self, scenario_edits: ScenarioEdits, open_page: Callable[[Any], None]) -> None:
        self.scenario_edits, self.open_page = scenario_edits, open_page

    def about(self) -> None:
        self._menu(
            "About this scenario", self.note, *self._items(settings.about(self.scenario_edits)), *self._submenus()
        )

    def _submenus(self) -> list[Item]:
        if "sides" not in self.scenario_edits.format.seat_keys:
            return []
        return [Item("Sides", self._sides, clipped(", ".join(self.scenario_edits.side_names), DETAIL_WIDTH))]

    def _sides(self) -> None:
        def resize(step: int) -> None:
            self.scenario_edits.add_sides(step)
            self._sides()

        names = self.scenario_edits.side_names
        items = [Item(clipped(name, 30), partial(self._side, number)) for number, name in enumerate(names)]
        items.append(Item("Add a side" if names else "Make it a set piece", partial(resize, 1)))
        if names:
            items.append(Item("Remove the last" if len(names) > 2 else "Remove both", partial(resize, -1)))
        self._menu("Sides", "A set piece has one side for each seat.", *items)

    def _side(self, number: int) -> None:
        items = self._items(settings.side(self.scenario_edits, number))
        self._menu(self.scenario_edits.side_names[number], "Its name, and who usually plays it.", *items)

    def _menu(self, heading: str, line: str, *items: Item) -> None:
        self.open_page(Question(heading, [line], items))

    def _items(self, settings: Iterable[Setting]) -> list[Item]:
        return [Item(clipped(s.label, 20), partial(self._ask, s), clipped(s.text, DETAIL_WIDTH)) for s in settings]

    def _ask(self, setting: Setting) -> None:
        def accept(text: str) -> None:
            if text != setting.text:  # so that looking at a value never rewrites it
                setting.accept(text)

        question = f"{setting.label}: {setting.example}" if setting.example else setting.label
        self.open_page(AskText(question, accept, setting.text, most=len(setting.text) + 1000))
