"""Each test starts from the released samples of both databases, and makes up later versions."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from poultry_tui.match.saves import StoreError
from poultry_tui.storage import local, server
from poultry_tui.storage.player_saves import PlayerSaves
from poultry_tui.storage.players import PlayerStore
from poultry_tui.storage.schema import connect
from tests.support import SAMPLES, new_match


def name_games(connection):
    connection.execute("UPDATE games SET title = json_extract(summary, '$.scenario')")


ADD_TITLE = ("ALTER TABLE games ADD COLUMN title TEXT NOT NULL DEFAULT ''", name_games)
ADD_TAGS = ("CREATE TABLE tags (game INTEGER, tag TEXT)",)
BROKEN = ("DELETE FROM games", "CREATE TABLE half (way)", "UPDATE nowhere SET x = 1")


class Local:
    module, sample, name = local, "store-1.sqlite3", "games.sqlite3"

    def games(self, path):
        store = local.Store(path)
        return [(game, store.load(game.id)[0].moves) for game in store.games()]

    def save(self, path):
        local.Store(path).save(new_match(), None)


class Server:
    module, sample, name = server, "server-1.sqlite3", server.FILE_NAME

    def games(self, path):
        with closing(server.ServerDatabase(path.parent, access=server.Access.READ)) as database:
            saves = PlayerSaves(database, PlayerStore(database).named("ann").id, 9)
            return [(game, saves.record(game.id)) for game in saves.games()]

    def save(self, path):
        with closing(server.ServerDatabase(path.parent)) as database:
            players = PlayerStore(database)
            PlayerSaves(database, (players.named("ann") or players.add("key", "ann", False)).id, 9).save(
                new_match(), None
            )


@pytest.fixture(params=[Local(), Server()], ids=["local", "server"])
def kind(request):
    return request.param


@pytest.fixture
def path(kind, tmp_path):
    return shutil.copyfile(SAMPLES / kind.sample, tmp_path / kind.name)


@pytest.fixture
def release(kind, monkeypatch):
    """Pretend that a later release has these further migrations."""

    def with_migrations(*later):
        schema = kind.module.SCHEMA
        monkeypatch.setattr(kind.module, "SCHEMA", schema._replace(migrations=(*schema.migrations, *later)))

    return with_migrations


def query(path, sql):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(sql).fetchall()


def layout(path):
    statements = query(path, "SELECT sql FROM sqlite_master WHERE sql IS NOT NULL ORDER BY name")
    return query(path, "PRAGMA user_version"), [" ".join(sql.split()) for (sql,) in statements]


def test_every_version_has_a_sample(kind):
    for version in range(1, kind.module.SCHEMA.latest + 1):
        assert (SAMPLES / kind.sample.replace("1", str(version), 1)).is_file()


@pytest.mark.parametrize("later", [(), (ADD_TITLE, ADD_TAGS)])
def test_a_new_file_and_a_migrated_sample_are_laid_out_alike(kind, path, release, later):
    release(*later)
    new = path.parent / "new" / kind.name
    kind.save(new)
    kind.save(path)
    assert layout(new) == layout(path)
    assert layout(new)[0] == [(kind.module.SCHEMA.latest,)]


def test_later_migrations_run_once_each_and_keep_every_game(kind, path, release):
    before = kind.games(path)
    release(ADD_TITLE)
    assert kind.games(path) == before
    kind.save(path)
    assert set(query(path, "SELECT title FROM games")) == {("Bangar",), ("Chicken!",), ("",)}
    release(ADD_TAGS)
    kind.save(path)
    assert (kind.games(path)[2:], query(path, "SELECT * FROM tags")) == (before, [])


def test_a_failed_migration_leaves_the_file_as_it_was(kind, path, release):
    before = path.read_bytes()
    release(ADD_TITLE, BROKEN)
    for use in (kind.games, kind.save):
        with pytest.raises(StoreError, match=f"{kind.name}: no such table: nowhere"):
            use(path)
    assert path.read_bytes() == before


def read_only(path, timeout):
    """File permissions would not stop a test that runs as root."""
    return sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True, isolation_level=None)


def full(path, timeout):
    connection = connect(path)
    connection.execute("PRAGMA max_page_count = 1")  # SQLite raises this to the file's present size
    return connection


@pytest.mark.parametrize(("unwritable", "reason"), [(read_only, "readonly"), (full, "full")])
def test_an_older_file_that_cannot_be_written_still_opens(kind, path, release, monkeypatch, unwritable, reason):
    games, before = kind.games(path), path.read_bytes()
    release(ADD_TITLE, ADD_TAGS, ("CREATE TABLE large AS SELECT zeroblob(100000)",))
    monkeypatch.setattr(kind.module, "connect", unwritable)
    assert kind.games(path) == games
    with pytest.raises(StoreError, match=reason):
        kind.save(path)
    assert path.read_bytes() == before


def test_rebuilding_a_table_does_not_delete_the_rows_that_refer_to_it(kind, path, release):
    kind.save(path)  # so that the table is as the latest format has it
    before = kind.games(path)
    ((create,),) = query(path, "SELECT sql FROM sqlite_master WHERE name = 'games'")
    indexes = query(path, "SELECT sql FROM sqlite_master WHERE type = 'index' AND tbl_name = 'games'")
    copy = "CREATE TABLE old AS SELECT * FROM games"
    release((copy, "DROP TABLE games", create, "INSERT INTO games SELECT * FROM old", *(sql for (sql,) in indexes)))
    kind.save(path)
    assert kind.games(path)[1:] == before
