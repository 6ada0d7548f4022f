"""The editor's menus for the parts of a Bangar scenario that are not painted: forts, regions, armies and goals."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from poultry_tui.core.errors import PoultryError
from poultry_tui.core.scenario import Data
from poultry_tui.core.words import listed, quoted, suggestion
from poultry_tui.editor.forms import ScenarioForms, Setting, one_of, setting_at, side_settings, whole_number
from poultry_tui.games.bangar.maps.map_edits import MapEdits
from poultry_tui.games.bangar.rules.board import TERRAINS
from poultry_tui.tui.menu import Item


def terrain_setting(edits: MapEdits, id_: str) -> Setting:
    def accept(text: str) -> None:
        edits.set_territory(id_, "terrain", one_of(TERRAINS, text) if text else None)

    return Setting("Terrain", edits.get("territories", id_, "terrain") or "", accept, listed(TERRAINS, "or"))


def region_setting(edits: MapEdits, name: str) -> Setting:
    def read(text: str) -> Data:
        land, _, bonus = text.partition("+")
        if not (land.strip() and bonus):
            raise PoultryError("Write its territories and then its bonus, as in `A B +2`.")
        return {"territories": _ids(edits, land), "bonus": whole_number(bonus.strip())}

    def show(region: Data) -> str:
        return f"{_spaced(region.get('territories'))} +{region.get('bonus') or 0}"

    example = "territories and bonus, as `A B +2`; nothing removes it"
    return setting_at(edits, name, ("regions", name), read, show, example)


def war_side_settings(edits: MapEdits, number: int) -> list[Setting]:
    def read_holds(text: str) -> Data:
        parts = [part.split() for part in text.replace(":", " ").split(",") if part.strip()]
        return {id_: "".join(force) for ids, *force in parts for id_ in _ids(edits, ids)}

    def show_holds(holds: Data) -> str:
        return ", ".join(f"{id_} {force or ''}".strip() for id_, force in holds.items())

    def show_army(army: Data) -> str:
        return ", ".join(f"{count} {kind}" for kind, count in army.items())

    def read_yes(text: str) -> bool | None:
        return one_of(("yes", "no"), text) == "yes" or None

    def setting(label: str, keys: str, read: Callable[[str], object], show: Callable[[Any], str], hint: str) -> Setting:
        return setting_at(edits, label, ("sides", str(number), *keys.split()), read, show, hint)

    return [
        *side_settings(edits, number),
        setting("Army", "army", edits.counts, show_army, "what differs from the usual, as `4 infantry, 0 cavalry`"),
        setting("Holds", "holds", read_holds, show_holds, "territories and their units, as `A ipp, B i, C`"),
        setting("Goal: take", "goal take", partial(_ids, edits), _spaced, "such as `A B`"),
        setting("Goal: points", "goal points", whole_number, str, "the score that wins"),
        setting("Goal: outlast", "goal outlast", read_yes, lambda _: "yes", "yes or no"),
    ]


def _spaced(ids: list[str | None] | None) -> str:
    return " ".join(id_ or "?" for id_ in ids or [])


def _ids(edits: MapEdits, text: str) -> list[str]:
    ids = list(dict.fromkeys(re.findall(r"[^\s,]", text)))
    for id_ in ids:
        if id_ not in edits.territories:
            raise PoultryError(f"There is no territory {quoted(id_)}; {suggestion(id_, edits.territories)}")
    return ids


class MapForms(ScenarioForms):
    note = "Units and rules are set in the file, with a text editor."
    edits: MapEdits

    def _submenus(self) -> list[Item]:
        return [self._submenu("Regions", self._regions, self.edits.regions), *super()._submenus()]

    def land(self, id_: str) -> None:
        fort = self.edits.get("territories", id_, "fort")
        toggle = partial(self.edits.set_territory, id_, "fort", None if fort else True)
        items = [Item("Fort", toggle, "yes" if fort else "no"), *self._items([terrain_setting(self.edits, id_)])]
        self._menu(f"The land of {id_}", "A fort's defenders hit on one less. Terrain is a look.", *items)

    def _regions(self) -> None:
        items = self._items(region_setting(self.edits, name) for name in self.edits.regions)
        items.append(Item("Add a region", self._add_region))
        self._menu("Regions", "Holding all of a region earns its bonus.", *items)

    def _add_region(self) -> None:
        def accept(text: str) -> None:
            name, _, land = text.rpartition(":")
            if not (name.strip() and land.strip()):
                raise PoultryError("Write its name, a colon, its territories and its bonus: `North: A B +2`.")
            region_setting(self.edits, name.strip()).accept(land.strip())

        self._ask(Setting("A new region", "", accept, "such as `North: A B +2`"))

    def _side(self, number: int) -> None:
        items = self._items(war_side_settings(self.edits, number))
        self._menu(self.edits.side_names[number], "It wins by any one of its goals.", *items)
