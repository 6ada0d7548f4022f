"""What the editor can set in Bangar alone, each as one line of text: terrain, regions, and a side's army and goal."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from poultry_tui.core.errors import PoultryError
from poultry_tui.core.scenario import Data
from poultry_tui.core.words import listed, quoted, suggestion
from poultry_tui.editor import forms
from poultry_tui.editor.forms import DETAIL_WIDTH, ScenarioForms, Setting, one_of, side_setting, whole_number
from poultry_tui.games.bangar.maps.map_edits import MapEdits
from poultry_tui.games.bangar.rules.board import TERRAINS
from poultry_tui.tui.lines import clipped
from poultry_tui.tui.menu import Item


def terrain(map_edits: MapEdits, id_: str) -> Setting:
    def accept(text: str) -> None:
        map_edits.describe(id_, "terrain", one_of(text, TERRAINS))

    return Setting("Terrain", map_edits.territories.get(id_, {}).get("terrain") or "", accept, listed(TERRAINS, "or"))


def region(map_edits: MapEdits, name: str) -> Setting:
    def accept(text: str) -> None:
        land, _, bonus = text.partition("+")
        if text and not (land.strip() and bonus):
            raise PoultryError("Write its territories and then its bonus, as in `A B +2`.")
        entry = {"territories": _ids(map_edits, land), "bonus": whole_number(bonus.strip())} if text else None
        map_edits.put(("regions", name), entry)

    now = map_edits.regions.get(name)
    text = f"{_spaced(now.get('territories'))} +{now.get('bonus') or 0}" if now else ""
    return Setting(name, text, accept, "territories and bonus, as `A B +2`; nothing removes it")


def side(map_edits: MapEdits, number: int) -> list[Setting]:
    now = map_edits.sides[number]
    goal, army, holds = (now.get(key) or {} for key in ("goal", "army", "holds"))
    setting = partial(side_setting, map_edits, number)

    def forces(text: str) -> Data:
        parts = [part.split() for part in text.replace(":", " ").split(",") if part.strip()]
        return {id_: "".join(force) for ids, *force in parts for id_ in _ids(map_edits, ids)}

    return [
        *forms.side(map_edits, number),
        setting(
            "Army",
            ", ".join(f"{count} {kind}" for kind, count in army.items()),
            ("army",),
            map_edits.counts,
            "what differs from the usual, as `4 infantry, 0 cavalry`",
        ),
        setting(
            "Holds",
            ", ".join(f"{id_} {force or ''}".strip() for id_, force in holds.items()),
            ("holds",),
            forces,
            "territories and their units, as `A ipp, B i, C`",
        ),
        setting("Goal: take", _spaced(goal.get("take")), ("goal", "take"), partial(_ids, map_edits), "such as `A B`"),
        setting("Goal: points", str(goal.get("points") or ""), ("goal", "points"), whole_number, "the score that wins"),
        setting(
            "Goal: outlast",
            "yes" if goal.get("outlast") else "",
            ("goal", "outlast"),
            lambda text: one_of(text, ("yes", "no")) == "yes" or None,
            "yes or no",
        ),
    ]


def _spaced(ids: list[str | None] | None) -> str:
    return " ".join(id_ or "?" for id_ in ids or [])


def _ids(map_edits: MapEdits, text: str) -> list[str]:
    ids = list(dict.fromkeys(re.findall(r"[^\s,]", text)))
    for id_ in ids:
        if id_ not in map_edits.territories:
            raise PoultryError(f"There is no territory {quoted(id_)}; {suggestion(id_, map_edits.territories)}")
    return ids


# JOINED: The editor's menus for what is Bangar's and is not painted: regions, armies and goals, and a territory's
# fort.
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
            *self._items([terrain(self.map_edits, id_)]),
        )

    def _regions(self) -> None:
        regions = self._items(region(self.map_edits, name) for name in self.map_edits.regions)
        self._menu(
            "Regions", "Holding all of a region earns its bonus.", *regions, Item("Add a region", self._add_region)
        )

    def _add_region(self) -> None:
        def accept(text: str) -> None:
            name, _, land = text.rpartition(":")
            if not (name.strip() and land.strip()):
                raise PoultryError("Write its name, a colon, its territories and its bonus: `North: A B +2`.")
            region(self.map_edits, name.strip()).accept(land.strip())

        self._ask(Setting("A new region", "", accept, "such as `North: A B +2`"))

    def _side(self, number: int) -> None:
        items = self._items(side(self.map_edits, number))
        self._menu(self.map_edits.side_names[number], "It wins by any one of its goals.", *items)
