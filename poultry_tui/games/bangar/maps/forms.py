"""The editor's menus for the parts of a Bangar scenario that are not painted: forts, regions, armies and goals."""

from collections.abc import Callable
from functools import partial
from typing import Any

from poultry_tui.core.errors import PoultryError
from poultry_tui.core.scenario import Data
from poultry_tui.core.words import listed, quoted, suggestion
from poultry_tui.editor.forms import ScenarioForms, Setting, one_of, setting_at, side_settings, whole_number
from poultry_tui.games.bangar.maps.map_edits import MapEdits
from poultry_tui.games.bangar.rules.board import TERRAINS
from poultry_tui.tui.lines import clipped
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
        parts = (_first_land(edits, words) for part in text.split(",") if (words := part.replace(":", " ").split()))
        return {id_: "".join(force) for ids, force in parts for id_ in ids}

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
        setting("Goal: take", "goal take", partial(_ids, edits), _spaced, "ids or names, as `A B` or `Barn, Pond`"),
        setting("Goal: points", "goal points", whole_number, str, "the score that wins"),
        setting("Goal: outlast", "goal outlast", read_yes, lambda _: "yes", "yes or no"),
    ]


def _yes(value: object) -> str:
    return "yes" if value else "no"


def _spaced(ids: list[str | None] | None) -> str:
    return " ".join(id_ or "?" for id_ in ids or [])


def _ids(edits: MapEdits, text: str) -> list[str]:
    ids: list[str] = []
    for words in map(str.split, text.split(",")):
        while words:
            found, words = _first_land(edits, words)
            ids += found
    return list(dict.fromkeys(ids))


def _first_land(edits: MapEdits, words: list[str]) -> tuple[list[str], list[str]]:
    """The territory whose name or id the words start with, and the other words. Ids may be run together."""
    land = edits.territories
    for size in range(len(words), 0, -1) if words[0] not in land or len(words) > 1 else ():
        name = " ".join(words[:size])
        ids = [id_ for id_, entry in land.items() if (entry.get("name") or "").casefold() == name.casefold()]
        if len(ids) > 1:
            raise PoultryError(f"{listed(map(quoted, ids))} are all called {quoted(name)}; write an id.")
        if ids and name not in land:
            return ids, words[size:]
    if land.keys() >= set(words[0]) and not (words[0].istitle() and len(words[0]) > 2):
        return [*words[0]], words[1:]
    known = [*filter(None, (entry.get("name") for entry in land.values())), *land]
    typed = " ".join(words)
    raise PoultryError(f"There is no territory {quoted(typed)}; {suggestion(typed, known)}")


class MapForms(ScenarioForms):
    note = "Units and rules are set in the file, with a text editor."
    edits: MapEdits

    def _submenus(self) -> list[Item]:
        return [self._submenu("Regions", self._regions, self.edits.regions), *super()._submenus()]

    def land(self, id_: str) -> None:
        note = "Who starts here and who wants it. A fort's defenders hit on one less."
        self._form(f"{id_} {self.edits.get('territories', id_, 'name') or ''}", note, partial(self._land_items, id_))

    def _land_items(self, id_: str) -> list[Item]:
        edits, names, holder = self.edits, self.edits.side_names, self.edits.holder(id_)
        fort = edits.get("territories", id_, "fort")
        items = [Item("Fort", partial(edits.set_territory, id_, "fort", None if fort else True), _yes(fort))]
        items += self._items([terrain_setting(edits, id_)])
        if not names:
            return [*items, Item("Make it a set piece", partial(edits.add_sides, 1), "with armies and goals")]
        heir = 0 if holder is None else holder + 1 if holder + 1 < len(names) else None
        items.append(Item("Held by", partial(edits.hand_to, id_, heir), "nobody" if holder is None else names[holder]))
        if holder is not None:
            symbols = listed((f"`{(unit or {}).get('symbol')}`" for unit in edits.units.values()), "or")
            force, accept = edits.get("sides", str(holder), "holds", id_) or "", partial(edits.garrison, id_)
            items += self._items([Setting("Units", force, accept, f"a letter for each: {symbols}")])
        for number, name in enumerate(names):
            is_goal = id_ in edits.goal_of(number)
            items.append(Item(f"Goal of {clipped(name, 14)}", partial(edits.toggle_goal, id_, number), _yes(is_goal)))
        return items

    def _regions(self) -> None:
        def items() -> list[Item]:
            regions = self._items(region_setting(self.edits, name) for name in self.edits.regions)
            return [*regions, Item("Add a region", self._add_region)]

        self._form("Regions", "Holding all of a region earns its bonus.", items)

    def _add_region(self) -> None:
        def accept(text: str) -> None:
            name, _, land = text.rpartition(":")
            if not (name.strip() and land.strip()):
                raise PoultryError("Write its name, a colon, its territories and its bonus: `North: A B +2`.")
            region_setting(self.edits, name.strip()).accept(land.strip())

        self._ask(Setting("A new region", "", accept, "such as `North: A B +2`"))

    def _side(self, number: int) -> None:
        note = "It wins by any one of its goals."
        self._form(f"Side {number + 1}", note, lambda: self._items(war_side_settings(self.edits, number)))
