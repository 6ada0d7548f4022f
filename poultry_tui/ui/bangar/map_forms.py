"""The editor's menus for what is Bangar's and is not painted: regions, armies and goals, and a territory's fort."""

from collections.abc import Callable
from functools import partial
from typing import Any

from poultry_tui.core.errors import PoultryError
from poultry_tui.ui.paint.lines import clipped
from poultry_tui.ui.scenario_forms import DETAIL_WIDTH, ScenarioForms
from poultry_tui.ui.widgets.menu import Item
from poultry_tui.workshop import bangar_settings
from poultry_tui.workshop.settings import Setting
from poultry_tui.workshop.surveyor import MapEdits


class MapForms(ScenarioForms):
    note = "Units and rules are set in the file, with a text editor."

    def __init__(self, map_edits: MapEdits, open_page: Callable[[Any], None]) -> None:
        super().__init__(map_edits, open_page)
        self.map_edits = map_edits

    def _submenus(self) -> list[Item]:
        regions = Item("Regions", self._regions, clipped(", ".join(self.map_edits.regions), DETAIL_WIDTH))
        return [regions, *super()._submenus()]

    def land(self, id_: str) -> None:
        fort = self.map_edits.territories.get(id_, {}).get("fort")
        self._menu(
            f"The land of {id_}",
            "A fort's defenders hit on one less. Terrain is a look.",
            Item(
                "Fort", partial(self.map_edits.describe, id_, "fort", None if fort else True), "yes" if fort else "no"
            ),
            *self._items([bangar_settings.terrain(self.map_edits, id_)]),
        )

    def _regions(self) -> None:
        regions = self._items(bangar_settings.region(self.map_edits, name) for name in self.map_edits.regions)
        self._menu(
            "Regions", "Holding all of a region earns its bonus.", *regions, Item("Add a region", self._add_region)
        )

    def _add_region(self) -> None:
        def accept(text: str) -> None:
            name, _, land = text.rpartition(":")
            if not (name.strip() and land.strip()):
                raise PoultryError("Write its name, a colon, its territories and its bonus: `North: A B +2`.")
            bangar_settings.region(self.map_edits, name.strip()).accept(land.strip())

        self._ask(Setting("A new region", "", accept, "such as `North: A B +2`"))

    def _side(self, number: int) -> None:
        items = self._items(bangar_settings.side(self.map_edits, number))
        self._menu(self.map_edits.side_names[number], "It wins by any one of its goals.", *items)
