"""The games played at a server's tables. Each method may raise StoreError."""

from collections.abc import Iterable, Mapping

from poultry_tui.match import record
from poultry_tui.match.match import Match
from poultry_tui.storage import ratings
from poultry_tui.storage.rows import row_of
from poultry_tui.storage.server import ServerDatabase


class TableStore:
    def __init__(self, database: ServerDatabase) -> None:
        self._database = database

    def unfinished(self) -> list[tuple[int, str]]:
        """Each game's id, and its table's terms as they were saved."""
        return self._database.rows("SELECT id, CAST(terms AS TEXT) FROM games WHERE terms IS NOT NULL AND NOT over")

    def add(self, match: Match, players: Iterable[int], public: bool, terms_text: str) -> int:
        """Gives the new game's id."""
        with self._database.transaction():
            return self._database.add_game(row_of(match), players, public, terms_text)

    def load(self, game_id: int) -> Match:
        """Raises PoultryError if the record is damaged or gone."""
        text = self._database.value("SELECT CAST(record AS TEXT) FROM games WHERE id = ?", game_id)
        return record.read(text or "", f"game {game_id}")

    def save(self, game_id: int, match: Match, terms_text: str, ranks: Mapping[int, int] | None = None) -> None:
        """With `ranks`, by player and 0 for the winners, the game is rated in the same transaction."""
        row = row_of(match)
        if row.over:
            row = row._replace(record=record.without_seed(row.record))
        update = "UPDATE games SET terms = ?, played = ?, over = ?, summary = ?, record = ? WHERE id = ?"
        with self._database.transaction():
            self._database.execute(update, terms_text, *row, game_id)
            if ranks:
                ratings.rate(self._database, match.game.scenario.game, ranks)

    def delete(self, game_id: int) -> None:
        self._database.execute("DELETE FROM games WHERE id = ?", game_id)
