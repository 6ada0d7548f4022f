"""The changes that can be made to a Bangar map. Each is one step of the draft's history."""

import re
from collections.abc import Iterable

from poultry_tui.content.formats.bangar import MOST_TERRITORIES, MOST_VALUE, usual_levies
from poultry_tui.content.formats.cells import MOST_COLUMNS, MOST_ROWS
from poultry_tui.content.formats.geography import Cell
from poultry_tui.content.rewrite import Document
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.luck import Luck
from poultry_tui.core.scenario import Data
from poultry_tui.core.words import quoted, suggestion
from poultry_tui.games.bangar.land import WATER, rows_of
from poultry_tui.workshop.draft import Draft
from poultry_tui.workshop.names import IDS, farm_names

NEW_VALUE = 2


class Surveyor:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft

    @property
    def data(self) -> Data:
        """As much of the scenario as could be read. Any value in it may be None."""
        return self.draft.checked.draft

    @property
    def rows(self) -> list[str]:
        return rows_of(self.data) if self.data.get("map") else []

    @property
    def territories(self) -> dict[str, Data]:
        return {id_: entry or {} for id_, entry in (self.data.get("territories") or {}).items()}

    @property
    def links(self) -> list[list[str]]:
        return [link for link in self.data.get("links") or [] if link and all(link)]

    @property
    def closed(self) -> dict[str, list[str]]:
        return {n: [id_ for id_ in ids or [] if id_] for n, ids in (self.data.get("closed") or {}).items()}

    def unused_id(self) -> str:
        if len(self.territories) >= MOST_TERRITORIES:
            raise PoultryError(f"The map is at the limit of {MOST_TERRITORIES} territories.")
        used = {*self.territories, *"".join(self.rows)}
        return next(id_ for id_ in IDS + "0123456789" if id_ not in used)

    def paint(self, cells: Iterable[Cell], id_: str) -> Cell:
        """Paint cells, growing the map for new land and shrinking it from a flooded edge. Returns how far it moved."""
        grid = {(y, x): cell for y, row in enumerate(self.rows) for x, cell in enumerate(row)}
        before = set(grid.values())
        changes = {cell: id_ for cell in cells if grid.get(cell, WATER) != id_}
        if not changes:
            return 0, 0
        grid |= changes
        rows, columns = (_extent(grid, changes, axis) for axis in (0, 1))
        if len(rows) > MOST_ROWS or len(columns) > MOST_COLUMNS:
            raise PoultryError(f"The map is at the limit of {MOST_COLUMNS} × {MOST_ROWS} cells.")
        document = self._own_map()
        document.set(("map",), "".join("".join(grid.get((y, x), WATER) for x in columns) + "\n" for y in rows))
        if id_ != WATER and id_ not in self.territories:
            taken = {entry.get("name") for entry in self.territories.values()}
            name = next(name for name in farm_names(Luck("names")) if name not in taken)
            document.set(("territories", id_), {"name": name, "value": NEW_VALUE})
        if gone := before - set(grid.values()) - {WATER}:
            self._forget(document, gone)
        self.draft.change(document.text)
        return -rows[0], -columns[0]

    def _document(self) -> Document:
        """The draft, ready to change. It is refused if a section is unreadable, as writing would lose that."""
        read = {"territories": self.data.get("territories") or {}, "links": self.links, "closed": self.closed}
        for key, understood in read.items():
            if self.data.get(key, understood) != understood:
                raise PoultryError(
                    f"`{key}` cannot be read, so nothing is changed here until you mend it in a text editor."
                )
        return Document(self.draft.text)

    def _own_map(self) -> Document:
        """A new map discards the parent's territories, links and closed lands, so those are written out first."""
        document = self._document()
        if not document.has("map"):
            document.set(("map",), self.data["map"])
            document.remove("territories")
            for id_ in self.territories:
                document.set(("territories", id_), self._entry(id_))
            for key, value in (("links", self.links), ("closed", self.closed)):
                document.set((key,), value) if value else document.remove(key)
        return document

    def _entry(self, id_: str) -> Data:
        entry = {key: value for key, value in self.territories.get(id_, {}).items() if value is not None}
        if entry.get("levies") == usual_levies(entry.get("value", 1), self.data.get("units") or {}):
            del entry["levies"]
        return entry

    def _forget(self, document: Document, gone: set[str]) -> None:
        for id_ in gone:
            document.remove("territories", id_)
        if (links := [link for link in self.links if gone.isdisjoint(link)]) != self.links:
            document.set(("links",), links)
        for players, ids in self.closed.items():
            if gone.intersection(ids):
                document.set(("closed", players), [id_ for id_ in ids if id_ not in gone])

    def describe(self, id_: str, key: str, value: object) -> None:
        """Set a territory's name, value or levies; None goes back to the default."""
        document = self._document()
        if document.has("map") and not document.is_mapping("territories", id_):
            entry = self._entry(id_) if id_ in self.territories else {}
            document.set(("territories", id_), {"value": NEW_VALUE} | entry)
        if key == "value" and not document.has("map") and "levies" not in self._entry(id_):
            document.set(("territories", id_, "levies"), None)  # so that the levies follow the new value
        if value is None and document.has("map"):
            document.remove("territories", id_, key)
        else:
            document.set(("territories", id_, key), value)
        self.draft.change(document.text)

    def revalue(self, id_: str, step: int) -> None:
        value = (self.territories.get(id_, {}).get("value") or 1) + step
        if not 1 <= value <= MOST_VALUE:
            raise PoultryError(f"A value runs from 1 to the limit of {MOST_VALUE}.")
        self.describe(id_, "value", value)

    def levy(self, id_: str, text: str) -> None:
        """Set a territory's levies from words such as `2 infantry, 1 pike`, or `2i 1p`."""
        units = self.data.get("units") or {}
        kinds = {kind: kind for kind in units} | {(unit or {}).get("symbol"): kind for kind, unit in units.items()}
        levies = dict.fromkeys(units, 0)
        for part in filter(str.strip, re.split(r",|(?<=\D)\s(?=\d)", "" if text.lower() == "none" else text)):
            if not (found := re.fullmatch(r"\s*(\d{1,2})\s*(\S.*?)\s*", part)):
                raise PoultryError(
                    f"{quoted(part.strip())} needs a number and a kind, as in `2 {next(iter(units), 'i')}`."
                )
            if not (kind := kinds.get(found[2]) or kinds.get(found[2].lower())):
                raise PoultryError(f"There is no unit {quoted(found[2])}; {suggestion(found[2], units)}")
            levies[kind] = int(found[1])
        self.describe(id_, "levies", levies if text else None)

    def link(self, one: str, other: str) -> None:
        """Add the link, or remove it if it is there."""
        links = [link for link in self.links if set(link) != {one, other}]
        self.put(("links",), links if links != self.links else [*links, [one, other]])

    def close(self, id_: str, text: str) -> None:
        """Set the numbers of players with which a territory is out of play, from text such as `2 3`."""
        wanted, document = re.findall(r"[^\s,]+", text), self._document()
        if odd := [word for word in wanted if word not in ("2", "3", "4", "5", "6")]:
            raise PoultryError(f"{quoted(odd[0])} is not a number of players; write numbers from 2 to 6.")
        for players in dict.fromkeys([*self.closed, *wanted]):
            ids = self.closed.get(players, [])
            if (id_ in ids) != (players in wanted):
                toggled = [other for other in ids if other != id_] if id_ in ids else [*ids, id_]
                document.set(("closed", players), toggled)
        self.draft.change(document.text)

    def seat(self, text: str) -> None:
        """Set how many may play, from a number or a range such as `2-4`."""
        if not (found := re.fullmatch(r"([2-6])(?:\s*(?:-|to|\s)\s*([2-6]))?", text)):
            raise PoultryError("Write a number of players from 2 to 6, or a range such as `2-4`.")
        least, most = sorted(map(int, (found[1], found[2] or found[1])))
        self.put(("players",), least if least == most else {"min": least, "max": most})

    def put(self, trail: tuple[str, ...], value: object) -> None:
        document = self._document()
        document.set(trail, value)
        self.draft.change(document.text)


def _extent(grid: dict[Cell, str], changes: dict[Cell, str], axis: int) -> range:
    """The rows or the columns of the map: all that it had, less an outer one that has just lost its last land."""
    lines, land = {cell[axis] for cell in grid}, {cell[axis] for cell, id_ in grid.items() if id_ != WATER}
    flooded = {cell[axis] for cell in changes} - land if land else set()
    first = min(land) if min(lines) in flooded else min(lines)
    last = max(land) if max(lines) in flooded else max(lines)
    return range(first, last + 1)
