"""The changes that can be made to a scenario of any game. Each is one step of the draft's history."""

import re
from collections.abc import Mapping

from poultry_tui.content.formats.base import Format, format_of
from poultry_tui.content.rewrite import Document
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.scenario import Data
from poultry_tui.workshop.draft import Draft


class ScenarioEdits:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft

    @property
    def data(self) -> Data:
        """As much of the scenario as could be read. Any value in it may be None."""
        return self.draft.checked.draft

    @property
    def format(self) -> Format:
        return format_of(self.data["game"])

    @property
    def sides(self) -> list[Data]:
        return [side or {} for side in self.data.get("sides") or []]

    @property
    def side_names(self) -> list[str]:
        return [side.get("name") or f"Side {number}" for number, side in enumerate(self.sides, 1)]

    def add_sides(self, step: int) -> None:
        """Add a side or remove the last. There are never fewer than two, so the first two come and go together."""
        wanted = len(self.sides) + step
        if wanted == 1:
            wanted += step
        if wanted > self.format.most_players:
            raise PoultryError(f"The scenario is at the limit of {self.format.most_players} sides.")
        if any(problem.message.startswith("unknown key") for problem in self.draft.checked.errors):
            raise PoultryError("The file has an unknown key, which this could lose. Mend it in a text editor first.")
        written = self._document().get("sides")  # as they were typed, so that those that stay are not rewritten
        sides = written if isinstance(written, list) else self.sides
        sides = [*sides, *({"name": f"Side {n + 1}"} for n in range(len(sides), wanted))][:wanted]
        self.put_all({("sides",): sides or None, ("players",): None})

    def seat(self, text: str) -> None:
        """Set how many may play, from a number or a range such as `2-4`."""
        found, limit = re.fullmatch(r"([0-9]{1,2})(?:\s*(?:-|to|\s)\s*([0-9]{1,2}))?", text), self.format.most_players
        least, most = sorted(map(int, (found[1], found[2] or found[1]))) if found else (0, 0)
        if least < 2 or most > limit:
            raise PoultryError(f"Write a number of players from 2 to {limit}, or a range such as `2-4`.")
        self.put(("players",), least if least == most else {"min": least, "max": most})

    def put(self, trail: tuple[str, ...], value: object) -> None:
        self.put_all({trail: value})

    def put_all(self, values: Mapping[tuple[str, ...], object]) -> None:
        """None removes a value, even an inherited one."""
        document = self._document()
        for trail, value in values.items():
            if trail[0] == "sides" and trail[1:] and not (document.has("sides") and all(self.sides)):
                # A list is not merged with the parent's, so it is written out before a side can change.
                named = [side or {"name": name} for side, name in zip(self.sides, self.side_names, strict=True)]
                document.set(("sides",), named)
            self._write(document, trail, value)
        self.draft.change(document.text)

    def _write(self, document: Document, trail: tuple[str, ...], value: object) -> None:
        if trail[0] == "sides" and trail[1:]:
            # Nothing in a side is inherited, but a side with no keys left would be no side.
            emptied = len(trail) == 3 and document.has(*trail) and len(document.get(*trail[:2])) == 1
        else:
            replaced = any(trail[0] in keys and document.has(key) for key, keys in self.format.replaces.items())
            emptied = document.has("extends") and not replaced
        document.set(trail, value) if value is not None or emptied else document.remove(*trail)

    def _document(self) -> Document:
        """The draft, ready to change. It is refused if a section is unreadable, as writing would lose that."""
        for key, understood in self._understood().items():
            if self.data.get(key, understood) != understood:
                raise PoultryError(
                    f"`{key}` cannot be read, so nothing is changed here until you mend it in a text editor."
                )
        return Document(self.draft.text)

    def _understood(self) -> Data:
        """The sections that are rewritten whole, as far as they could be read."""
        return {"sides": self.sides}
