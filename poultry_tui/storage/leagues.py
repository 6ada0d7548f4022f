"""A server's seasons, and who has joined them. Any call may raise StoreError."""

import json

from poultry_tui.content import loader
from poultry_tui.core.scenario import Scenario
from poultry_tui.storage.schema import json_of
from poultry_tui.storage.server import ServerDatabase


class LeagueStore:
    def __init__(self, database: ServerDatabase) -> None:
        self._database = database

    def seasons(self) -> list[tuple[str, str]]:
        """Each one's name and its text, the oldest first."""
        return self._database.rows("SELECT CAST(name AS TEXT), CAST(season AS TEXT) FROM leagues ORDER BY rowid")

    def add(self, name: str, season: str, scenario: Scenario) -> None:
        insert = "INSERT INTO leagues (name, season, scenario) VALUES (?, ?, ?)"
        self._database.execute(insert, name, season, json.dumps(scenario.data))

    def save(self, name: str, season: str) -> None:
        self._database.execute("UPDATE leagues SET season = ? WHERE name = ?", season, name)

    def scenario(self, name: str) -> Scenario:
        """Raises PoultryError if it is damaged."""
        text = self._database.value("SELECT scenario FROM leagues WHERE name = ?", name)
        return loader.from_data(json_of(text), f"league {name}")

    def entrants(self, name: str) -> list[tuple[int, str]]:
        """Each one's id and name, in the order of joining. Banned players are left out."""
        query = """SELECT id, CAST(name AS TEXT) FROM entrants JOIN players ON player = id WHERE league = ?
                   AND NOT EXISTS (SELECT 1 FROM bans WHERE credential = players.credential) ORDER BY entrants.rowid"""
        return self._database.rows(query, name)

    def set_entered(self, name: str, player: int, entered: bool) -> None:
        add = "INSERT OR IGNORE INTO entrants (league, player) VALUES (?, ?)"
        self._database.execute(add if entered else "DELETE FROM entrants WHERE league = ? AND player = ?", name, player)
