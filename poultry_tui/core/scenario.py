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
    def rules(self) -> Data:
        return dict(self.data["rules"])

    @property
    def players(self) -> range:
        return range(self.data["players"]["min"], self.data["players"]["max"] + 1)
