"""A server's tables, their games and talk, and the ratings and leagues made of them. Any call may raise StoreError."""

import json
import time
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from openskill.models import PlackettLuce

from poultry_tui.content import loader
from poultry_tui.core.scenario import Scenario
from poultry_tui.core.words import printable
from poultry_tui.games import GAMES
from poultry_tui.match import record
from poultry_tui.match.match import Match
from poultry_tui.match.saves import SavedGame
from poultry_tui.storage import results
from poultry_tui.storage.rows import game_row, listed_game
from poultry_tui.storage.schema import json_of, time_of
from poultry_tui.storage.server import ServerDatabase

_MODEL = PlackettLuce()
_IS_SOUND = "mu BETWEEN -1e6 AND 1e6 AND sigma BETWEEN 1e-6 AND 1e6"
"""False too for a value that is no number. A player with such a rating starts afresh."""
_RATING = "CAST(round(1000 + 40 * (mu - 3 * sigma)) AS INTEGER)"
"""The skill that a player almost surely has, on a scale where a newcomer has 1,000."""
_REMARK = "CAST(who AS TEXT), CAST(text AS TEXT), CAST(player AS INTEGER)"
_COUNTS = "CAST(min(played + 0, 1e9) AS INTEGER), CAST(min(won + 0, 1e9) AS INTEGER)"
"""Whole numbers whatever is stored, and small enough to add to."""


class Standing(NamedTuple):
    name: str
    rating: int
    played: int
    won: int


class ChatLine(NamedTuple):
    who: str
    """Empty for a table's own news."""
    text: str
    player: int | None = None
    time: float = 0
    """Only in the lobby."""


class TableRow(NamedTuple):
    """A table's game as it was last saved."""

    terms: str
    game: SavedGame


class Finish(NamedTuple):
    rank: int
    """0 for the winners."""
    earned: bool = True
    """False if a stand-in did much of the work or finished it, or if the player ran out of time."""


def _counts(own: Finish, rival: Finish) -> bool:
    """Every loss counts, so that nobody gains by leaving or by outwaiting a rival. A win or a draw must be earned."""
    return own.earned or own.rank > rival.rank


def rate(database: ServerDatabase, game: str, finishes: Mapping[int, Finish]) -> None:
    """Each player is rated against those with whom their result counts."""
    query = f"SELECT mu, sigma, {_COUNTS} FROM ratings WHERE player = ? AND game = ? AND {_IS_SOUND}"
    insert = "INSERT OR REPLACE INTO ratings (player, game, mu, sigma, played, won) VALUES (?, ?, ?, ?, ?, ?)"
    newcomer = _MODEL.mu, _MODEL.sigma, 0, 0
    before = {player: next(iter(database.rows(query, player, game)), newcomer) for player in finishes}
    for player, finish in finishes.items():
        if rivals := [other for other in finishes if other != player and _counts(finish, finishes[other])]:
            field, (_, _, played, won) = [player, *rivals], before[player]
            teams = [[_MODEL.rating(*before[each][:2])] for each in field]
            old = _MODEL.rating(*before[player][:2])
            ((new,), *_) = _MODEL.rate(teams, ranks=[finishes[each].rank for each in field])
            if not finish.earned and new.ordinal() > old.ordinal():
                # Any game narrows sigma, which can lift the rating that is shown by more than a loss lowers it.
                new = old
            database.execute(insert, player, game, new.mu, new.sigma, played + 1, won + (finish.rank == 0))


def leaders(database: ServerDatabase, game: str) -> list[Standing]:
    query = f"""SELECT CAST(name AS TEXT), {_RATING} AS rating, {_COUNTS}
                FROM ratings JOIN players ON player = id
                WHERE game = ? AND {_IS_SOUND} AND NOT EXISTS (SELECT 1 FROM bans WHERE credential = players.credential)
                ORDER BY rating DESC, name"""
    return [Standing(*row) for row in database.rows(query, game)]


def club_ratings(database: ServerDatabase, player: int) -> dict[str, int | None]:
    """By game. None for one in which they have not been rated."""
    rated = dict(database.rows(f"SELECT game, {_RATING} FROM ratings WHERE player = ? AND {_IS_SOUND}", player))
    return {game: rated.get(game) for game in GAMES}


class TableStore:
    def __init__(self, database: ServerDatabase) -> None:
        self._database = database

    def unfinished(self) -> list[tuple[int, str]]:
        """Each game's id, and its table's terms as they were saved."""
        return self._database.rows("SELECT id, CAST(terms AS TEXT) FROM games WHERE terms IS NOT NULL AND NOT over")

    def waiting_or_over(self) -> list[tuple[int | None, str]]:
        """As `unfinished`, for tables that are over or have not started. The id is None for the latter."""
        return self._database.rows(
            """SELECT game, CAST(coalesce(games.terms, kept_tables.terms) AS TEXT)
               FROM kept_tables LEFT JOIN games ON game = id WHERE game IS NULL OR over"""
        )

    def keep(self, code: str, game_id: int | None, terms_text: str, remark: ChatLine | None, most: int) -> None:
        """Store a table's terms, and add to its talk, of which the latest `most` remarks stay."""
        execute = self._database.execute
        with self._database.transaction():
            self._keep(code, game_id, terms_text)
            if remark:
                execute("INSERT INTO remarks (code, who, text, player) VALUES (?, ?, ?, ?)", code, *remark[:3])
                oldest = "SELECT id FROM remarks WHERE code = ? ORDER BY id DESC LIMIT -1 OFFSET ?"
                execute(f"DELETE FROM remarks WHERE id IN ({oldest})", code, most)

    def _keep(self, code: str, game_id: int | None, terms_text: str) -> None:
        """Once there is a game, its row holds the terms and its record the scenario."""
        self._database.execute("INSERT OR IGNORE INTO kept_tables (code) VALUES (?)", code)
        if game_id is None:
            self._database.execute("UPDATE kept_tables SET terms = ? WHERE code = ?", terms_text, code)
        else:
            update = "UPDATE kept_tables SET game = ?, terms = NULL, scenario = NULL WHERE code = ?"
            self._database.execute(update, game_id, code)
            self._database.execute("UPDATE games SET terms = ? WHERE id = ?", terms_text, game_id)

    def add_waiting(self, code: str, terms_text: str, scenario: Scenario) -> None:
        insert = "INSERT OR REPLACE INTO kept_tables (code, terms, scenario) VALUES (?, ?, ?)"
        self._database.execute(insert, code, terms_text, json.dumps(scenario.data))

    def scenario(self, code: str) -> Scenario:
        """The scenario of a table that has not started. Raises PoultryError if it is damaged."""
        text = self._database.value("SELECT scenario FROM kept_tables WHERE code = ?", code)
        return loader.from_data(json_of(text), f"table {code}")

    def talk(self, code: str) -> list[ChatLine]:
        return self._chat(f"SELECT {_REMARK}, 0 FROM remarks WHERE code = ? ORDER BY id", code)

    def lobby_talk(self) -> list[ChatLine]:
        return self._chat(f"SELECT {_REMARK}, time FROM lobby_talk ORDER BY id")

    def _chat(self, query: str, *values: object) -> list[ChatLine]:
        rows = self._database.rows(query, *values)
        return [ChatLine(printable(who), printable(text), by, time_of(at)) for who, text, by, at in rows]

    def add_lobby_talk(self, remark: ChatLine, most: int) -> None:
        """The latest `most` remarks stay."""
        with self._database.transaction():
            self._database.execute("INSERT INTO lobby_talk (who, text, player, time) VALUES (?, ?, ?, ?)", *remark)
            self._database.execute("DELETE FROM lobby_talk WHERE id <= last_insert_rowid() - ?", most)

    def finished(self) -> list[TableRow]:
        """The earliest first."""
        return self._table_rows("terms IS NOT NULL AND over ORDER BY played, id")

    def of_league(self, name: str) -> list[TableRow]:
        return self._table_rows("league = ?", name)

    def _table_rows(self, which: str, *values: object) -> list[TableRow]:
        """A damaged one is left out."""
        query = f"SELECT CAST(terms AS TEXT), id, played, over IS TRUE, summary FROM games WHERE {which}"
        rows = ((terms, listed_game(*row)) for terms, *row in self._database.rows(query, *values))
        return [TableRow(terms, game) for terms, game in rows if game]

    def forget(self, code: str) -> None:
        """The table and its talk go. Its game stays."""
        self._database.execute("DELETE FROM kept_tables WHERE code = ?", code)

    def last_up(self) -> float:
        """When the server was last known to be running; 0 if never."""
        return time_of(self._database.value("SELECT time FROM last_up"))

    def note_up(self, now: float) -> None:
        self._database.execute("INSERT OR REPLACE INTO last_up (id, time) VALUES (1, ?)", now)

    def close(self, game_id: int, game: str = "", ranks: Mapping[int, Finish] | None = None) -> None:
        """End a game that has no winner. Its record stays. Without `ranks` it is not rated, and no longer public."""
        with self._database.transaction():
            update = "UPDATE games SET over = 1, public = public AND ?, played = ? WHERE id = ?"
            self._database.execute(update, ranks is not None, time.time(), game_id)
            rate(self._database, game, ranks or {})

    def add(
        self, code: str, match: Match, players: Iterable[int], public: bool, terms_text: str, title: str, league: str
    ) -> int:
        """Gives the new game's id."""
        with self._database.transaction():
            game_id = self._database.add_game(game_row(match, title), players, public, terms_text)
            self._keep(code, game_id, terms_text)
            self._database.execute("UPDATE games SET league = nullif(?, '') WHERE id = ?", league, game_id)
        return game_id

    def load(self, game_id: int) -> Match:
        """Raises PoultryError if the record is damaged or gone."""
        text = self._database.value("SELECT CAST(record AS TEXT) FROM games WHERE id = ?", game_id)
        return record.read(text or "", f"game {game_id}")

    def save(
        self, game_id: int, match: Match, terms_text: str, title: str, ranks: Mapping[int, Finish] | None = None
    ) -> None:
        """With `ranks`, by player, the game is rated in the same transaction."""
        row = game_row(match, title)
        if row.over:
            row = row._replace(record=record.without_seed(row.record))
        update = "UPDATE games SET terms = ?, played = ?, over = ?, summary = ?, record = ? WHERE id = ?"
        with self._database.transaction():
            self._database.execute(update, terms_text, *row, game_id)
            if row.over and (player := self._database.value("SELECT player FROM seats WHERE game = ?", game_id)):
                results.save_outcome(self._database.execute, player, game_id, match)
            if ranks:
                rate(self._database, match.game.scenario.game, ranks)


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
