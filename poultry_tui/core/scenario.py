"""A checked scenario."""

from dataclasses import dataclass
from typing import Any

Data = dict[str, Any]


@dataclass(frozen=True)
class Scenario:
    """`data` is shaped as in YAML, with `extends` applied and every default written out."""

    data: Data

    @property
    def game(self) -> str:
        return str(self.data["game"])

    @property
    def name(self) -> str:
        return str(self.data["name"])

    @property
    def description(self) -> str:
        return str(self.data.get("description", ""))

    @property
    def author(self) -> str:
        return str(self.data.get("author", ""))

    @property
    def briefing(self) -> str:
        """Lines of text to show before the first move."""
        return str(self.data.get("briefing", ""))

    @property
    def sides(self) -> list[Data]:
        """For a set piece, an entry for each seat."""
        return list(self.data.get("sides", ()))

    def head_start(self, players: int) -> tuple[int, ...]:
        return tuple(self.data.get("head_start", {}).get(str(players), [0] * players))

    @property
    def rules(self) -> Data:
        return dict(self.data["rules"])

    @property
    def players(self) -> range:
        return range(self.data["players"]["min"], self.data["players"]["max"] + 1)
