"""A server's files and database, through upgrades, backups, power cuts and full disks."""

import asyncio
import json
import os
import shutil
import sqlite3
import threading
from contextlib import closing

import pytest
from click.testing import CliRunner

from poultry_tui.cli import main
from poultry_tui.content.to_utf8 import MARKER
from poultry_tui.match.saves import StoreError
from poultry_tui.server.tables import lobby
from poultry_tui.server.tables.status import status
from poultry_tui.server.tables.table import DAY, KEPT_SECONDS
from poultry_tui.storage import schema, server
from poultry_tui.storage.local import Store
from poultry_tui.storage.player_saves import PlayerSaves
from poultry_tui.storage.server import FILE_NAME
from tests.server.clients import until
from tests.server.club import HOUR
from tests.support import SAMPLES, new_match

RACE = "extends: chicken\nname: Secret\n"


def host(*words):
    return CliRunner().invoke(main, ["host", *map(str, words)], catch_exceptions=False)


def query(path, sql):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(sql).fetchall()


@pytest.fixture
def first_release(folders):
    folders.server.mkdir(parents=True)
    return shutil.copyfile(SAMPLES / "server-1.sqlite3", folders.server / FILE_NAME)


async def test_a_new_database_gives_nobody_an_old_players_files(hosting, folders):
    party = await hosting()
    await party.run("ann", "upload", RACE)
    await party.stack.aclose()
    (folders.server / FILE_NAME).rename(folders.data / "damaged")
    await party.start()
    assert "secret" not in (await party.run("eve", "maps"))[1]


def test_the_hosts_commands_leave_an_older_format_as_it_is(first_release, tmp_path):
    for words in (["players"], ["maps"], ["backup", tmp_path / "copy"], ["ban", "ann"]):
        assert host(*words).exit_code == 0
    assert "banned" in host("players").stdout
    copy = tmp_path / "copy" / "server" / FILE_NAME
    assert query(first_release, "PRAGMA user_version") == query(copy, "PRAGMA user_version") == [(1,)]
    assert query(copy, "SELECT * FROM games") == query(first_release, "SELECT * FROM games") != []


def test_listing_saved_games_leaves_an_older_format_as_it_is(tmp_path):
    store = Store(path := shutil.copyfile(SAMPLES / "store-1.sqlite3", tmp_path / "games.sqlite3"))
    before, games = path.read_bytes(), store.games()
    assert (store.results(), path.read_bytes()) == ([], before)
    Store(path).save(new_match(), None)
    assert store.games()[1:] == games


def test_a_link_that_leads_nowhere_is_left_out_of_a_backup(first_release, folders, tmp_path):
    (folders.server / "welcome.txt").symlink_to("gone")
    assert host("backup", tmp_path / "new" / "copy").exit_code == 0
    assert os.listdir(tmp_path / "new" / "copy" / "server") == [FILE_NAME]  # noqa: PTH208


@pytest.mark.parametrize("fault", ["scenarios", "generals", "server", "circle", "full"])
@pytest.mark.parametrize("exists", [False, True])
def test_a_backup_that_fails_leaves_nothing(first_release, folders, tmp_path, monkeypatch, fault, exists):
    for folder in (folders.scenarios, folders.generals):
        folder.mkdir()
        (folder / "one.yaml").write_text(RACE)
    target = (tmp_path if fault in ("circle", "full") else folders.data / fault) / "backups" / "copy"
    if exists:
        target.mkdir(parents=True)
    if fault == "circle":
        (folders.scenarios / "again").symlink_to(".")
    if fault == "full":
        monkeypatch.setattr(
            server, "connect", lambda path, timeout=0: schema.connect(path if timeout else "/", timeout)
        )
    before, result = sorted(tmp_path.rglob("*")), host("backup", target)
    assert (result.exit_code, len(result.stderr.splitlines())) == (1, 1)
    assert sorted(tmp_path.rglob("*")) == before


def test_a_ban_on_windows_succeeds(first_release, monkeypatch):
    monkeypatch.setattr("poultry_tui.server.control.sys", type("Windows", (), {"platform": "win32"}))
    assert (host("ban", "ann").exit_code, host("online").exit_code) == (0, 1)


@pytest.fixture
def slow_disk(monkeypatch):
    """While it is cleared, the server's syncs do not finish."""
    (disk := threading.Event()).set()
    disk.synced = []
    monkeypatch.setattr(server, "sync_file", lambda path: disk.synced.append(path.name) or disk.wait())
    yield disk
    disk.set()


async def test_nobody_is_told_of_a_change_until_it_is_synced(slow_disk, hosting):
    party = await hosting()
    await party.run("ann", "keys")
    slow_disk.clear()
    renaming = asyncio.create_task(party.run("ann", "name annie"))
    await until(lambda: party.lobby.accounts.named("annie"))
    watching = asyncio.create_task(party.run("bob", "keys"))
    await until(lambda: party.lobby.accounts.named("bob"))
    done, _ = await asyncio.wait([renaming, watching], timeout=0.2)
    slow_disk.set()
    assert (done, await renaming, (await watching)[0]) == (set(), (0, "You are now annie.\n", ""), 0)
    assert set(slow_disk.synced) == {f"{FILE_NAME}-wal"}


async def test_a_solo_move_holds_up_only_its_own_player(slow_disk, club):
    ann, bob, syncer = club.enter("ann").player.id, club.enter("bob").player.id, club.party.server._syncer
    await syncer.wait()
    slow_disk.clear()
    PlayerSaves(club.lobby.database, ann, 9).save(new_match(), None)
    waits = [syncer.pending(player) is not None for player in (ann, bob)]
    slow_disk.set()
    assert waits == [True, False]


def test_a_local_save_waits_for_the_disk(folders):
    with Store(folders.store)._writing() as connection:
        assert connection.execute("PRAGMA synchronous").fetchone() == (3,)


async def test_stored_files_become_utf8_once_and_their_originals_stay(hosting, folders):
    party = await hosting()
    await party.run("ann", "upload", RACE)
    await party.stack.aclose()
    (upload,) = folders.server.glob("players/*/scenarios/*")
    texts = {upload: "extends: chicken\nname: Mühle\n", upload.parent.parent / "settings.yaml": "# é\npace: fast\n"}
    texts[folders.server / "welcome.txt"] = "Grüß dich"
    for path, text in texts.items():
        path.write_text(text, "cp1252")
    (folders.server / MARKER).unlink()
    await party.start()
    assert "Mühle" in (await party.run("ann", "maps"))[1]
    assert party.lobby.lounge.welcome == "Grüß dich"
    for path, text in texts.items():
        assert (path.read_text("utf-8"), path.with_name(f"{path.name}.original").read_text("cp1252")) == (text, text)
    assert "save it as UTF-8" in (await party.run("ann", "upload", texts[upload].encode("cp1252")))[2]


def set_full(club, is_full):
    club.lobby.database.execute(f"PRAGMA query_only = {int(is_full)}")


async def test_on_a_full_disk_a_seat_and_a_remark_are_refused(club):
    table, bob = club.lobby.tables[club.offer()], club.enter("bob")
    club.lobby.go_to(bob, table)
    set_full(club, True)
    talk = list(table.talk)
    for refused in (lambda: club.lobby.join(bob, table), lambda: club.lobby.say(bob, "Hello?")):
        with pytest.raises(StoreError):
            refused()
    assert (len(table.people), list(table.talk), table.terms.said) == (1, talk, 0)
    set_full(club, False)
    club.lobby.join(bob, table)
    assert table.started


@pytest.mark.parametrize("restart", [False, True])
async def test_a_full_table_whose_game_could_not_be_saved_starts_later(club, monkeypatch, restart):
    def fail(*arguments):
        raise StoreError("store", "full")

    with monkeypatch.context() as patch:
        patch.setattr("poultry_tui.storage.tables.TableStore.add", fail)
        club.look_in("bob", code := club.offer())
        assert "starts as soon as" in status(club.lobby.tables.values(), club.lobby.accounts.named("bob").id)
    await club.restart() if restart else club.lobby.keeper.check_tables()
    await until(lambda: club.lobby.tables[code].started)


@pytest.mark.parametrize("years", [-56, 56])
async def test_a_wrong_clock_leaves_deadlines_and_waiting_tables_as_they_were(club, years):
    playing, waiting = (await club.begin()).code, club.offer()
    await club.wait(3 * HOUR)
    await club.restart(after=years * 365 * DAY)
    await club.wait(HOUR)
    club.ahead -= years * 365 * DAY
    await club.wait(HOUR)
    left = club.lobby.tables[playing].terms.deadline - club.now()
    assert DAY - 5 * HOUR <= left <= DAY
    assert 13 * DAY < club.lobby.tables[waiting].terms.expires - club.now() <= KEPT_SECONDS


async def test_a_deadline_that_was_stored_decades_ahead_is_brought_back(club):
    table = await club.begin()
    table.terms.deadline += 56 * 365 * DAY
    table.keep()
    await club.restart()
    assert club.lobby.tables[table.code].terms.deadline == pytest.approx(club.now() + DAY, abs=60)


async def test_a_waiting_table_shows_its_last_day_and_its_players_are_told(club):
    code, ann = club.offer(), club.lobby.accounts.named("ann").id
    assert "waiting for 1 player until " in status(club.lobby.tables.values(), ann)
    assert json.loads(status(club.lobby.tables.values(), ann, "--json"))[0]["expires"]
    await club.restart(after=15 * DAY)
    await until(lambda: code not in club.lobby.tables)
    assert lobby.collect_notices(PlayerSaves(club.lobby.database, ann, 9)) == [
        f"Table {code}, for Test, waited 14 days for players, and is cleared away."
    ]


@pytest.mark.parametrize("how", ["leaves", "idles", "restart"])
async def test_word_goes_once_to_a_player_who_was_there_when_the_move_came(club, how):
    ann, _ = club.come("ann", code := club.offer())
    club.look_in("bob", code)
    await until(lambda: ann.table.terms.deadline)
    club.lobby.keeper.check_tables()
    assert club.told == []
    if how == "leaves":
        club.lobby.leave(ann, dropped=True)
    elif how == "idles":
        club.idle = 301
    else:
        await club.restart()
    for _ in range(2):
        club.lobby.keeper.check_tables()
        club.look_in("bob", code)
    assert [message["player"] for message in club.told] == ["ann"]


def failing_with(name):
    def connect(path, timeout=0):
        error = sqlite3.OperationalError("database is locked")
        error.sqlite_errorname, error.sqlite_errorcode = name, getattr(sqlite3, name)
        raise error

    return connect


@pytest.mark.parametrize(("error", "lack"), [("SQLITE_BUSY", "file locks"), ("SQLITE_IOERR_SHMMAP", "shared memory")])
def test_a_file_system_that_lacks_something_is_named(tmp_path, monkeypatch, error, lack):
    for module in ("schema", "server", "local"):
        monkeypatch.setattr(f"poultry_tui.storage.{module}.connect", failing_with(error))
    for use in (
        server.folder_lock(tmp_path).__enter__,
        lambda: server.ServerDatabase(tmp_path),
        lambda: Store(tmp_path / "games.sqlite3").save(new_match(), None),
    ):
        with pytest.raises(StoreError, match=f"has no {lack}.*POULTRY_HOME"):
            use()
