"""The editor's menus for all that is not painted: a map's title, regions and sides, and a territory's fort."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from poultry_tui.core.errors import PoultryError
from poultry_tui.ui.paint.lines import clipped
from poultry_tui.ui.screens.dialogs import AskText, Question
from poultry_tui.ui.widgets.menu import Item
from poultry_tui.workshop import bangar_settings
from poultry_tui.workshop.bangar_settings import Setting
from poultry_tui.workshop.surveyor import Surveyor

DETAIL_WIDTH = 50


class MapForms:
    def __init__(self, surveyor: Surveyor, open_page: Callable[[Any], None]) -> None:
        self.surveyor, self.open_page = surveyor, open_page

    def about(self) -> None:
        surveyor = self.surveyor
        self._menu(
            "About this map",
            "Units and rules are set in the file, with a text editor.",
            *self._items(bangar_settings.about(surveyor)),
            Item("Regions", self._regions, clipped(", ".join(surveyor.regions), DETAIL_WIDTH)),
            Item("Sides", self._sides, clipped(", ".join(surveyor.side_names), DETAIL_WIDTH)),
        )

    def land(self, id_: str) -> None:
        fort = self.surveyor.territories.get(id_, {}).get("fort")
        self._menu(
            f"The land of {id_}",
            "A fort's defenders hit on one less. Terrain is a look.",
            Item("Fort", partial(self.surveyor.describe, id_, "fort", None if fort else True), "yes" if fort else "no"),
            *self._items([bangar_settings.terrain(self.surveyor, id_)]),
        )

    def _regions(self) -> None:
        regions = self._items(bangar_settings.region(self.surveyor, name) for name in self.surveyor.regions)
        self._menu(
            "Regions", "Holding all of a region earns its bonus.", *regions, Item("Add a region", self._add_region)
        )

    def _add_region(self) -> None:
        def accept(text: str) -> None:
            name, _, land = text.rpartition(":")
            if not (name.strip() and land.strip()):
                raise PoultryError("Write its name, a colon, its territories and its bonus: `North: A B +2`.")
            bangar_settings.region(self.surveyor, name.strip()).accept(land.strip())

        self._ask(Setting("A new region", "", accept, "such as `North: A B +2`"))

    def _sides(self) -> None:
        def resize(step: int) -> None:
            self.surveyor.add_sides(step)
            self._sides()

        names = self.surveyor.side_names
        items = [Item(clipped(name, 30), partial(self._side, number)) for number, name in enumerate(names)]
        items.append(Item("Add a side" if names else "Make it a set piece", partial(resize, 1)))
        if names:
            items.append(Item("Remove the last" if len(names) > 2 else "Remove both", partial(resize, -1)))
        self._menu("Sides", "A set piece has one side for each seat.", *items)

    def _side(self, number: int) -> None:
        items = self._items(bangar_settings.side(self.surveyor, number))
        self._menu(self.surveyor.side_names[number], "It wins by any one of its goals.", *items)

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
