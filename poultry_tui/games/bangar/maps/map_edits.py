"""The changes that can be made to a Bangar map. Each is one step to undo."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from poultry_tui.content.formats import MOST_COLUMNS, MOST_ROWS, WATER
from poultry_tui.content.rewrite import Document, KeyPath
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.luck import Luck
from poultry_tui.core.scenario import Data
from poultry_tui.core.words import listed, quoted, suggestion
from poultry_tui.editor.draft import ScenarioEdits
from poultry_tui.games.bangar.maps.generator import IDS, farm_names
from poultry_tui.games.bangar.rules.board import borders_of, rows_of
from poultry_tui.games.bangar.rules.format import (
    MOST_OF_A_KIND,
    MOST_TERRITORIES,
    MOST_VALUE,
    BangarFormat,
    usual_levies,
)
from poultry_tui.games.bangar.rules.geography import Cell, around, grid_of, parts, rows_in

HALVES = ("left", "right", "top", "bottom")
NEW_VALUE = 2
WITH_THE_MAP = BangarFormat.replaces["map"]
"""The keys that a file with a map of its own does not inherit."""


class MapEdits(ScenarioEdits):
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

    @property
    def walls(self) -> list[list[str]]:
        return [wall for wall in self.data.get("walls") or [] if wall and all(wall)]

    @property
    def regions(self) -> dict[str, Data]:
        return {name: region or {} for name, region in (self.data.get("regions") or {}).items()}

    @property
    def units(self) -> Data:
        return self.data.get("units") or {}

    def unused_id(self) -> str:
        if len(self.territories) >= MOST_TERRITORIES:
            raise PoultryError(f"The map is at the limit of {MOST_TERRITORIES} territories.")
        return _unused_ids({*self.territories, *"".join(self.rows)})[0]

    def paint(self, cells: Iterable[Cell], id_: str) -> Cell:
        """Paint cells, growing the map for new land and shrinking it from a flooded edge. Returns the map's shift."""
        grid = grid_of(self.rows)
        before = set(grid.values())
        changes = {cell: id_ for cell in cells if grid.get(cell, WATER) != id_}
        if not changes:
            return 0, 0
        grid |= changes
        rows, columns = (_extent(grid, changes, axis) for axis in (0, 1))
        if len(rows) > MOST_ROWS or len(columns) > MOST_COLUMNS:
            raise PoultryError(f"The map is at the limit of {MOST_COLUMNS} × {MOST_ROWS} cells.")
        document = self._own_map()
        _draw(document, rows_in(grid, rows, columns), rows[0])
        if id_ != WATER and id_ not in self.territories:
            name = next(self._unused_names())
            document.set(("territories", id_), {"name": name, "value": NEW_VALUE})
        if gone := before - set(grid.values()) - {WATER}:
            self._remove_mentions(document, gone)
        self.draft.change(document.text)
        return -rows[0], -columns[0]

    def _unused_names(self) -> Iterator[str]:
        taken = {entry.get("name") for entry in self.territories.values()}
        return (name for name in farm_names(Luck("names")) if name not in taken)

    def patch_at(self, cell: Cell) -> list[Cell]:
        """The stretch of one territory, or of water, that a cell is in. Outside the map, only that cell."""
        grid = grid_of(self.rows)
        alike = parts((other for other, id_ in grid.items() if id_ == grid.get(cell)), around)
        return next((patch for patch in alike if cell in patch), [cell])

    def mirror(self, half: str) -> None:
        """Copy one half of the map over the other, with its links, its walls and all territory keys but `name`."""
        rows, twins = _mirrored(self.rows, half)
        ids = set("".join(rows)) - {WATER}
        if not ids:
            raise PoultryError(f"The {half} half has no land to mirror.")
        if len(ids) > MOST_TERRITORIES or ids != {*twins, *twins.values()}:
            raise PoultryError(f"That would pass the limit of {MOST_TERRITORIES} territories.")
        document, names = self._own_map(), self._unused_names()
        _draw(document, rows)
        self._remove_mentions(document, set("".join(self.rows)) - ids - {WATER})
        for id_, twin in twins.items():
            name = self._entry(twin).get("name") if twin in self.territories else next(names)
            entry = {key: value for key, value in self._entry(id_).items() if key != "name"}
            if (entry := {"name": name} | entry if name else entry) != self._entry(twin):
                document.set(("territories", twin), entry)
        self._mirror_mentions(document, twins, borders_of({"map": "\n".join(rows)}))
        self.draft.change(document.text)

    def mirror_corner(self) -> None:
        """Make the land the same from every corner."""
        with self.draft.one_step():
            self.mirror("left")
            self.mirror("top")

    def _mirror_mentions(self, document: Document, twins: dict[str, str], touching: Mapping[str, set[str]]) -> None:
        images = twins | {twin: id_ for id_, twin in twins.items()}
        replaced = images.keys() - twins.keys()
        for key, pairs in (("links", self.links), ("walls", self.walls)):
            # A pair stays if it is in the copied half, or reaches from that half into the other.
            kept = [
                pair
                for pair in pairs
                if twins.keys() >= set(pair)
                or any(images.get(one) in replaced and other in replaced for one, other in (pair, pair[::-1]))
            ]
            mirrors = {frozenset(images[id_] for id_ in pair): [images[id_] for id_ in pair] for pair in kept}
            lasting = {*mirrors, *map(frozenset, kept)}
            staying = {frozenset(pair): pair for pair in pairs if frozenset(pair) in lasting}
            both = staying | mirrors | staying  # those that are written already keep their order and their direction
            wanted = [pair for pair in both.values() if (pair[1] in touching[pair[0]]) == (key == "walls")]
            if set(map(frozenset, wanted)) != set(map(frozenset, pairs)):
                document.set((key,), wanted)
        for players, ids in self.closed.items():
            if (closed := {each for id_ in ids if id_ in twins for each in (id_, twins[id_])}) != set(ids):
                document.set(("closed", players), [id_ for id_ in ids if id_ in closed] + sorted(closed - set(ids)))

    def _understood(self) -> Data:
        land = {"territories": self.data.get("territories") or {}, "links": self.links, "closed": self.closed}
        return land | {"walls": self.walls, "regions": self.regions} | super()._understood()

    def _own_map(self) -> Document:
        """The draft, with an inherited map copied in. WITH_THE_MAP's keys are too, as they would be discarded."""
        document = self._document()
        if not document.has("map"):
            document.set(("map",), self.data["map"])
            document.remove("territories")
            for id_ in self.territories:
                document.set(("territories", id_), self._entry(id_))
            for key in WITH_THE_MAP:
                if key != "territories" and not (key == "sides" and document.has(key) and self.sides):
                    document.set((key,), self.data[key]) if self.data.get(key) else document.remove(key)
        return document

    def _entry(self, id_: str) -> Data:
        """A territory as it would be written, without the usual levies."""
        entry = {key: value for key, value in self.territories.get(id_, {}).items() if value is not None}
        if entry.get("levies") == usual_levies(entry.get("value", 1), self.units):
            del entry["levies"]
        return entry

    def _remove_mentions(self, document: Document, gone: set[str]) -> None:
        for id_ in gone:
            document.remove("territories", id_)
        for key, pairs in (("links", self.links), ("walls", self.walls)):
            if (kept := [pair for pair in pairs if gone.isdisjoint(pair)]) != pairs:
                document.set((key,), kept)
        for name, region in self.regions.items():
            if gone.intersection(ids := region.get("territories") or []):
                rest = [id_ for id_ in ids if id_ not in gone]
                document.set(("regions", name, "territories"), rest) if rest else document.remove("regions", name)
        for number, side in enumerate(self.sides):
            for id_ in gone:
                document.remove("sides", str(number), "holds", id_)
            if gone.intersection(ids := (side.get("goal") or {}).get("take") or []):
                rest = [id_ for id_ in ids if id_ not in gone]
                self._write(document, ("sides", str(number), "goal", "take"), rest or None)
        for players, ids in self.closed.items():
            if gone.intersection(ids):
                document.set(("closed", players), [id_ for id_ in ids if id_ not in gone])

    def set_territory(self, id_: str, key: str, value: object) -> None:
        """Set a territory's name, value, levies, fort or terrain; None goes back to the default."""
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

    def holder(self, id_: str) -> int | None:
        return next((number for number, side in enumerate(self.sides) if id_ in (side.get("holds") or {})), None)

    def goal_of(self, side: int) -> list[str]:
        return [id_ for id_ in self.get("sides", str(side), "goal", "take") or [] if id_]

    def hand_to(self, id_: str, side: int | None) -> None:
        """Its units go with it. Land that nobody held gets one of the first kind."""
        changes: dict[KeyPath, object] = {}
        force = next(((unit or {}).get("symbol") for unit in self.units.values()), "")
        if (old := self.holder(id_)) is not None:
            holds = dict(self.sides[old]["holds"])
            force = holds.pop(id_)
            changes[("sides", str(old), "holds", id_) if holds else ("sides", str(old), "holds")] = None
        self.put_all(changes if side is None else changes | {("sides", str(side), "holds", id_): force or ""})

    def garrison(self, id_: str, text: str) -> None:
        """Set the units in land that a side holds, from `ipp` or `1 infantry, 2 pike`."""
        symbols = {kind: (unit or {}).get("symbol") or "" for kind, unit in self.units.items()}
        force = "".join(text.split())
        if not set(force) <= set(symbols.values()):
            if not force[0].isdecimal():
                raise PoultryError(f"Write a letter for each unit, out of {listed(map(quoted, symbols.values()))}.")
            force = "".join(symbols[kind] * number for kind, number in self.counts(text).items())
        self.put(("sides", str(self.holder(id_)), "holds", id_), force)

    def toggle_goal(self, id_: str, side: int) -> None:
        ids = self.goal_of(side)
        ids = [other for other in ids if other != id_] if id_ in ids else [*ids, id_]
        self.put(("sides", str(side), "goal", "take"), ids or None)

    def revalue(self, id_: str, step: int) -> None:
        value = (self.get("territories", id_, "value") or 1) + step
        if not 1 <= value <= MOST_VALUE:
            raise PoultryError(f"A value runs from 1 to the limit of {MOST_VALUE}.")
        self.set_territory(id_, "value", value)

    def levy(self, id_: str, text: str) -> None:
        """Set a territory's levies from words, or back to the usual if there are none."""
        levies = dict.fromkeys(self.units, 0) | self.counts(text)
        self.set_territory(id_, "levies", levies if text else None)

    def counts(self, text: str) -> dict[str, int]:
        """A number for each kind of unit in words such as `2 infantry, 1 pike`, or `2i 1p`."""
        units, counts = self.units, {}
        kinds = {kind: kind for kind in units} | {(unit or {}).get("symbol"): kind for kind, unit in units.items()}
        for part in filter(str.strip, re.split(r",|(?<=\D)\s(?=\d)", "" if text.lower() == "none" else text)):
            if not (found := re.fullmatch(r"\s*(\d{1,2})\s*(\S.*?)\s*", part)):
                raise PoultryError(
                    f"{quoted(part.strip())} needs a number and a kind, as in `2 {next(iter(units), 'i')}`."
                )
            if not (kind := kinds.get(found[2]) or kinds.get(found[2].lower())):
                raise PoultryError(f"There is no unit {quoted(found[2])}; {suggestion(found[2], units)}")
            if int(found[1]) > MOST_OF_A_KIND:
                raise PoultryError(f"{found[1]} is past the limit of {MOST_OF_A_KIND} units of a kind.")
            counts[kind] = int(found[1])
        return counts

    def link(self, one: str, other: str) -> None:
        """Remove the link or wall between two territories. With neither, wall them if they touch, or link them."""
        both = {"links": self.links, "walls": self.walls}
        for key, pairs in both.items():
            if (kept := [pair for pair in pairs if set(pair) != {one, other}]) != pairs:
                self.put((key,), kept)
                return
        key = "walls" if other in borders_of({"map": self.data["map"]})[one] else "links"
        self.put((key,), [*both[key], [one, other]])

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


def _unused_ids(used: set[str]) -> list[str]:
    return [id_ for id_ in IDS + "0123456789" if id_ not in used]


def _draw(document: Document, rows: list[str], top: int = 0) -> None:
    """Write the map. A row that has not changed stays as it was typed, short or with spaces for water.

    `top` is the row of the old map at which the new one starts.
    """
    written = document.get("map")
    typed = dict(enumerate(map(str, written if isinstance(written, list) else str(written).splitlines()), -top))
    kept = [
        old if (old := typed.get(y, row)).replace(" ", WATER).ljust(len(row), WATER) == row else row
        for y, row in enumerate(rows)
    ]
    # YAML would take a space at the start for an indent, and the map would shrink from a blank edge.
    for y in (0, -1):
        if not kept[y].strip() or (y == 0 and kept[y][0] == " "):
            kept[y] = rows[y]
    if max(map(len, kept)) < len(rows[0]):
        kept[0] = rows[0]
    document.set(("map",), kept if isinstance(written, list) else "".join(f"{row}\n" for row in kept))


def _extent(grid: dict[Cell, str], changes: dict[Cell, str], axis: int) -> range:
    """The rows or the columns of the map: all that it had, less an outer one that has just lost its last land."""
    lines, land = {cell[axis] for cell in grid}, {cell[axis] for cell, id_ in grid.items() if id_ != WATER}
    flooded = {cell[axis] for cell in changes} - land if land else set()
    first = min(land) if min(lines) in flooded else min(lines)
    last = max(land) if max(lines) in flooded else max(lines)
    return range(first, last + 1)


def _mirrored(rows: list[str], half: str) -> tuple[list[str], dict[str, str]]:
    """The new rows, and the twin of each territory in the copied half. One that lies across the middle is its own.

    A twin takes the id of the territory that it mostly replaces, so that mirroring again changes nothing.
    """
    height, width, grid = len(rows), len(rows[0]), grid_of(rows)

    def image(cell: Cell) -> Cell:
        return (cell[0], width - 1 - cell[1]) if half in ("left", "right") else (height - 1 - cell[0], cell[1])

    source = {
        cell: id_
        for cell, id_ in grid.items()
        if (cell <= image(cell) if half in ("left", "top") else cell >= image(cell))
    }
    ids = dict.fromkeys(id_ for id_ in source.values() if id_ != WATER)
    twins = {
        id_: id_
        for (y, x), id_ in source.items()
        for other in [image((y, x))]
        if id_ != WATER and grid[other] == id_ and abs(other[0] - y) + abs(other[1] - x) <= 1
    }
    overlaps = Counter((id_, grid[image(cell)]) for cell, id_ in source.items() if id_ != WATER)
    for (id_, replaced), _ in overlaps.most_common():
        if id_ not in twins and replaced != WATER and replaced not in ids and replaced not in twins.values():
            twins[id_] = replaced
    twins |= dict(zip([id_ for id_ in ids if id_ not in twins], _unused_ids(set(grid.values())), strict=False))
    grid |= {image(cell): twins.get(id_, id_) for cell, id_ in source.items()}
    return rows_in(grid, range(height), range(width)), twins
