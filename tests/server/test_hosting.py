import asyncio
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import asyncssh
import pytest
from click.testing import CliRunner

from poultry_tui.cli import main
from poultry_tui.core.errors import PoultryError
from poultry_tui.match import record
from poultry_tui.server.accounts.accounts import Accounts
from poultry_tui.server.ssh.authorized_keys import AuthorizedKeys
from poultry_tui.storage import tables as ratings
from poultry_tui.storage.player_saves import PlayerSaves
from poultry_tui.storage.server import FILE_NAME, ServerDatabase
from tests.server.clients import key_of, run, serving

SAMPLE = Path(__file__).parents[1] / "samples" / "server-1.sqlite3"


def poultry(*words):
    return CliRunner().invoke(main, list(map(str, words)))


def line_of(name):
    return key_of(name).export_public_key().decode()


async def refusal(*options):
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(sys.executable, "-m", "poultry_tui", "serve", *options, stderr=pipe)
    errors = (await process.communicate())[1].decode()
    assert (process.returncode, errors.count("\n")) == (1, 1)
    return errors


async def test_the_first_start_and_a_second_beside_it(folders):
    async with serving() as server:
        key = folders.server / "host_key"
        assert key.stat().st_mode & 0o077 == folders.server.stat().st_mode & 0o077 == 0
        assert asyncssh.read_private_key(key).get_fingerprint() in server.welcome
        assert "--host 0.0.0.0" in server.welcome
        assert f"Port {server.port} is already in use" in await refusal("--port", str(server.port))
        assert "Another server is using" in await refusal("--port", "0")
        await run(server.port, "ann", "rm\n-rf")
        assert (await server.stderr.readline()).endswith(b"127.0.0.1: refused: no command `rm -rf`\n")


async def test_an_invite_only_server(hosting, tmp_path):
    (keys := tmp_path / "keys").write_text(f"# friends\r\n\r\n  {line_of('ann').strip()} zoë@hen", "utf-8-sig")
    party = await hosting(keys)
    await (await party.enter("ann")).expect("lobby")
    for name, key in (("bob", True), ("bob", False), ("guest-aaaaa-bbbbb-ccccc", False)):
        with pytest.raises(asyncssh.PermissionDenied):
            await party.run(name, "export 1", key=key)
    keys.write_text(line_of("bob") + "nonsense")
    await (await party.enter("bob")).expect("lobby")
    with pytest.raises(asyncssh.PermissionDenied):
        await party.run("ann", "export 1")


def test_a_bad_file_of_keys_is_refused_by_line(tmp_path):
    (keys := tmp_path / "keys").write_text(line_of("ann") + "ssh-ed25519 oops")
    with pytest.raises(PoultryError, match="keys:2:1: error: this is not a public key"):
        AuthorizedKeys(keys)
    with pytest.raises(PoultryError, match="cannot read"):
        AuthorizedKeys(tmp_path / "missing")


async def test_a_ban_takes_effect_while_the_server_runs(hosting):
    party = await hosting()
    ann = await party.enter("ann")
    await ann.expect("lobby")
    assert (await asyncio.to_thread(poultry, "host", "ban", "ANN")).exit_code == 0
    assert "banned" in await ann.last_words()
    assert "banned" in (await party.run("other", "export 1", key="ann"))[2]
    fingerprint = key_of("ann").get_fingerprint()
    assert fingerprint in poultry("host", "players").stdout
    poultry("host", "unban", fingerprint)
    await (await party.enter("ann")).expect("lobby")
    assert "no player's name" in poultry("host", "ban", "nobody").stderr


async def test_a_backup_of_a_running_server_can_be_served(hosting, tmp_path, monkeypatch):
    party = await hosting()
    table, *_ = await party.table("ann", "bob")
    await party.run("ann", "upload --name mine", "game: chicken")
    assert poultry("host", "backup", tmp_path / "copy").exit_code == 0
    assert "already there" in poultry("host", "backup", tmp_path / "copy").stderr
    monkeypatch.setenv("POULTRY_HOME", str(tmp_path / "copy"))
    async with serving() as server:
        assert party.server.key.get_fingerprint() in server.welcome
        assert (await run(server.port, "bob", f"export {table.game_id}"))[0] == 0
        assert (await run(server.port, "ann", "upload --remove mine"))[0] == 0


@pytest.mark.parametrize("damage", [lambda data: b"nonsense" * 999, lambda data: data[: len(data) // 2]])
def test_a_damaged_store_is_named_and_left_alone(tmp_path, damage):
    (path := tmp_path / FILE_NAME).write_bytes(content := damage(SAMPLE.read_bytes()))
    with pytest.raises(PoultryError, match=f"{FILE_NAME}: the file is damaged"):
        ServerDatabase(tmp_path)
    assert path.read_bytes() == content


def test_a_newer_store_is_refused(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as database:
        database.execute("PRAGMA user_version = 99")
    with pytest.raises(PoultryError, match="newer Poultry"):
        ServerDatabase(tmp_path)


async def test_the_sample_of_format_1_opens_whole(hosting, folders):
    folders.server.mkdir(parents=True)
    shutil.copy(SAMPLE, folders.server / FILE_NAME)
    lobby = (await hosting()).lobby
    players = {player.name: player for player, _ in Accounts(lobby.database).everyone()}
    ann = PlayerSaves(lobby.database, players["ann"].id, 9)
    assert [(game.scenario, game.over) for game in ann.games()] == [("Bangar", False), ("Chicken!", True)]
    assert record.read(ann.record(ann.games()[0].id), "sample").moves[0] == "place A i"
    assert [(row.name, row.played, row.won) for row in ratings.leaders(lobby.database, "chicken")] == [
        ("bob", 1, 1),
        ("ann", 1, 0),
    ]
    (table,) = lobby.tables.values()
    assert table.people == [players["bob"].id, players["ann"].id]
    assert lobby.game_at(table).match.moves[0] == "roll"
    assert lobby.accounts.is_banned(players["eve"].credential)
    assert ann.recall("terms") == [True, 0]


def sample_with(folders, change):
    folders.server.mkdir(parents=True)
    with closing(sqlite3.connect(shutil.copy(SAMPLE, folders.server / FILE_NAME))) as database, database:
        database.execute(change)


@pytest.mark.parametrize(
    ("changes", "tables"),
    [
        ("'$.slow', 1, '$.chairs[0].orders', 'hold'", 1),
        ("'$.title', 5", 0),
        ("'$.code', null", 0),
        ("'$.chairs', 'two'", 0),
        ("'$.chairs[0]', 7", 0),
        ("'$.chairs[0].player', 'ann'", 0),
    ],
)
async def test_a_stored_table_may_have_extra_keys_but_no_wrong_types(hosting, folders, changes, tables):
    sample_with(folders, f"UPDATE games SET terms = json_set(terms, {changes})")
    assert len((await hosting()).lobby.tables) == tables


@pytest.mark.parametrize("memo", [5, [True, "noon"], [True, 7]])
async def test_a_damaged_memo_does_not_stop_a_new_table(hosting, memo):
    party = await hosting()
    ann = await party.enter("ann")
    await ann.expect("lobby")
    PlayerSaves(party.lobby.database, party.lobby.accounts.named("ann").id, 9).remember("terms", memo)
    await ann.choose("New table")
    await ann.expect("Clock")
    ann.press("enter")
    await ann.expect("Table talk")


def test_only_guests_with_nothing_to_lose_are_forgotten(tmp_path):
    with closing(ServerDatabase(tmp_path)) as database:
        accounts = Accounts(database)
        idle, playing = (accounts.new_guest("bob")[0] for _ in range(2))
        accounts.with_key("key", "ann")
        PlayerSaves(database, playing.id, 9).save(record.read_file(SAMPLE.with_name("record-1.json")), None)
        database.rows("UPDATE players SET seen = 0")
        accounts.new_guest("recent")
        assert accounts.idle_guests() == [idle.id]
