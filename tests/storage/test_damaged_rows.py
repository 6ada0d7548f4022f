"""SQLite lets any column hold any type. No value may stop a list."""

import json
import shutil
import sqlite3
from contextlib import closing, suppress
from datetime import datetime

import pytest

from poultry_tui.core.errors import PoultryError
from poultry_tui.storage import tables as ratings
from poultry_tui.storage.local import Store
from poultry_tui.storage.player_saves import PlayerSaves, PublicGames
from poultry_tui.storage.players import PlayerStore
from poultry_tui.storage.server import FILE_NAME, ServerDatabase
from poultry_tui.storage.tables import TableStore
from tests.support import SAMPLES

WRONG = ("'noon'", "x'ff00'", "CAST(x'ff' AS TEXT)", "-1.5", "9e999", "'[]'")
WRONG_JSON = (None, "x", -1, 1.5, [], {}, [None, None], [[], {}], [True, 1.0], [9])


def sql(path, statement, *values):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement, values).fetchall()


def with_each_value_wrong(sample, path, tables="%"):
    """Yields once for each column and wrong value, which is then in as many rows as will take it."""
    shutil.copyfile(sample, path)
    columns = """SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c
                 WHERE t.type = 'table' AND t.name NOT LIKE 'sqlite%' AND t.name LIKE ?
                 AND c.pk * (c.type = 'INTEGER' AND c.name IN ('id', 'game')) != 1"""
    for table, column in sql(path, columns, tables):
        for value in WRONG:
            shutil.copyfile(sample, path)
            sql(path, f"UPDATE OR IGNORE {table} SET {column} = {value}")
            yield


def use_every_game(saves):
    for game in saves.games() + saves.games(unfinished=True):
        f"{datetime.fromtimestamp(game.played)} {game.scenario:9} {game.moves:d} {game.state} {game.standings}".encode()
        assert isinstance(saves.record(game.id), str)
        with suppress(PoultryError):
            assert type(saves.load(game.id)[1].revision) is int


@pytest.fixture
def store(tmp_path):
    return Store(shutil.copyfile(SAMPLES / "store-1.sqlite3", tmp_path / "games.sqlite3"))


def test_a_wrong_value_in_any_column_of_the_saved_games(store):
    for _ in with_each_value_wrong(SAMPLES / "store-1.sqlite3", store.path):
        assert {game.id: game.scenario for game in store.games()} == {1: "Chicken!", 2: "Bangar"}
        use_every_game(store)
        store.recall("set-up")


def test_a_wrong_value_in_any_column_of_the_server(tmp_path):
    for _ in with_each_value_wrong(SAMPLES / "server-1.sqlite3", tmp_path / FILE_NAME):
        with closing(ServerDatabase(tmp_path)) as database:
            players = PlayerStore(database)
            everyone = players.everyone()
            assert len(everyone) == database.value("SELECT count(*) FROM players")
            for player, seen in everyone:
                assert {type(player.name), type(player.credential), type(players.place(player.id))} == {str}
                datetime.fromtimestamp(seen)
            use_every_game(saves := PlayerSaves(database, 1, 9))
            use_every_game(PublicGames(database))
            saves.recall("terms")
            assert all(isinstance(terms, str) for _, terms in TableStore(database).unfinished())
            for standing in ratings.leaders(database, "chicken"):
                assert list(map(type, standing)) == [str, int, int, int]
            ratings.rate(database, "chicken", {1: ratings.Finish(0), 2: ratings.Finish(1)})
            assert len(ratings.leaders(database, "chicken")) >= 2


def test_a_summary_with_a_wrong_or_missing_field_is_rebuilt_from_the_record(store):
    games, ((text,),) = store.games(), sql(store.path, "SELECT summary FROM games WHERE id = 1")
    summary = json.loads(text)
    allowed = [("scenario", "x"), ("game", "x"), ("moves", -1), ("winners", [])]
    wrong = [summary | {key: value} for key in summary for value in WRONG_JSON if (key, value) not in allowed]
    missing = [{key: value for key, value in summary.items() if key != gone} for gone in summary]
    for damaged in (*wrong, *missing):
        sql(store.path, "UPDATE games SET summary = ? WHERE id = 1", json.dumps(damaged))
        assert store.games() == games, damaged


def test_a_summary_with_an_extra_key_lists_without_its_record(store):
    games = store.games()
    sql(store.path, "UPDATE games SET summary = json_set(summary, '$.stars', 3, '$.id', 9), record = ''")
    assert store.games() == games


def test_text_in_a_summary_cannot_reach_the_terminal_as_a_command(store):
    sql(store.path, r"UPDATE games SET summary = replace(summary, 'Bangar', '\u001b[2J\ud800')")
    assert all(game.scenario.isprintable() for game in store.games())
