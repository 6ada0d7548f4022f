"""`poultry host`, against a running server."""

import asyncio
import json
import signal
import socket

import pytest

from poultry_tui.server import control
from poultry_tui.server.host import warn_of_stop
from poultry_tui.server.tables import lobby
from poultry_tui.storage import tables
from poultry_tui.storage.player_saves import PlayerSaves
from tests.server.clients import Client, key_of, until
from tests.server.club import Club
from tests.server.openssh import needs_openssh, start_ssh
from tests.server.test_hosting import poultry
from tests.server.test_plain import reads


async def host(*words):
    """In a thread, since the server that must answer runs on this loop."""
    return await asyncio.to_thread(poultry, "host", *words)


async def test_the_host_sees_who_and_what_is_live(hosting):
    party = await hosting()
    assert [(await host(what, "--json")).stdout for what in ("online", "tables")] == ["[]\n"] * 2
    table, *_ = await party.table("ann", start=False)
    await reads(await Client.open(party.port, "bob", "plain", key=False), "]: ")
    online = json.loads((await host("online", "--json")).stdout)
    assert [(each["name"], each["key"], each["table"]) for each in online] == [
        ("ann", key_of("ann").get_fingerprint(), table.code),
        ("~bob", None, None),
    ]
    [listed] = json.loads((await host("tables", "--json")).stdout)
    assert (listed["code"], listed["started"], listed["seats"]) == (table.code, False, ["ann", None])
    assert "ann, (open)" in (await host("tables")).stdout
    assert "guest" in (await host("online")).stdout


async def test_an_announcement_reaches_every_screen_and_takes_no_key(hosting):
    party = await hosting()
    ann, bob = await party.enter("ann"), await Client.open(party.port, "bob", "plain")
    await ann.choose("Join by code")
    ann.press("ab")
    bob.press("chi")
    await ann.expect("› ab")
    await reads(bob, "]: chi")
    assert (await host("say", "[b]Supper[/b]", "at\x1b[2J\n8")).stdout == "Said to 2 players.\n"
    await ann.expect(r"The host says: \[b\]Supper\[/b\] at�\[2J 8")
    await bob.expect(r"\]: chi *\nThe host says: \[b\]Supper.* 8 *\nGame \[chicken\]: chi ")
    ann.press("c")
    bob.press("cken\r")
    await ann.expect("› abc")
    await reads(bob, "Chicken!, for")
    ann.press("escape")
    await ann.expect(r"(?s)\AThe host says(?!.*› abc)")
    assert "limit is 200" in (await host("say", "x" * 201)).stderr
    assert "nothing to say" in (await host("say", " ")).stderr


async def test_an_announcement_waits_for_a_player_whose_app_is_still_starting(hosting):
    party = await hosting()
    async with party.server.roster.starting, party.server.roster.starting:
        ann = await Client.open(party.port, "ann")
        await until(lambda: party.terminals)
        await host("say", "Supper")
    await ann.expect(r"\AThe host says: Supper")


@pytest.mark.parametrize(("command", "reason"), [("kick", "disconnected you"), ("ban", "banned you")])
@pytest.mark.parametrize("grace", [0, 3000])
async def test_a_kick_or_a_ban_ends_all_of_a_players_connections_at_once(hosting, monkeypatch, command, reason, grace):
    monkeypatch.setattr("poultry_tui.server.roster.HANG_UP_SECONDS", grace)
    party = await hosting()
    ann, bob = [await Client.open(party.port, name, "plain") for name in ("ann", "bob")]
    uploading = await Client.open(party.port, "ann", "upload --name late", term=None)
    uploading.press("game: chicken")
    await reads(ann, "]: ")
    await reads(bob, "]: ")
    assert "did you mean `ann`" in (await host(command, "anne")).stderr
    assert (await host(command, "ANN")).exit_code == 0
    for client in (ann, uploading):
        if grace:
            assert reason in await client.last_words()
        else:  # the reason may then be cut off
            await client.connection.wait_closed()
    assert not list(party.folders.server.rglob("late.yaml"))
    assert [visitor.player.name for visitor in party.lobby.visitors.values()] == ["bob"]
    assert (await party.run("ann", "plain"))[0] == (command == "ban")


@pytest.mark.parametrize("cut_short_by", ["a second signal", "the last player leaving"])
async def test_a_stop_gives_warning_only_while_someone_is_there_to_see_it(hosting, cut_short_by):
    party, hurry = await hosting(), asyncio.Event()
    await warn_of_stop(party.server.roster, 3000, hurry.wait)
    ann = await Client.open(party.port, "ann", "plain")
    await reads(ann, "]: ")
    warning = asyncio.create_task(warn_of_stop(party.server.roster, 3000, hurry.wait))
    await reads(ann, "The server stops in 3000 s.")
    assert not warning.done()
    hurry.set() if cut_short_by == "a second signal" else ann.drop()
    await warning


@pytest.mark.parametrize("command", ["online", "tables", "say hello", "kick ann", "close BCDFG"])
def test_with_no_server_running_each_command_says_so(command):
    done = poultry("host", *command.split())
    assert (done.exit_code, done.stdout) == (1, "")
    assert done.stderr.startswith("No server is running from ")


@pytest.mark.parametrize("left_behind", ["socket", "file"])
async def test_what_a_killed_server_leaves_stops_neither_a_command_nor_the_next_server(
    hosting, folders, monkeypatch, left_behind
):
    folders.server.mkdir(parents=True)
    monkeypatch.chdir(folders.server)
    if left_behind == "socket":
        with socket.socket(socket.AF_UNIX) as stale:
            stale.bind(control.SOCKET_NAME)
    else:
        (folders.server / control.SOCKET_NAME).write_text("?")
    assert "No server is running" in (await host("online")).stderr
    await hosting()
    assert (await host("online")).stdout == "Nobody is online.\n"


async def test_a_folder_of_any_length_is_reached_and_by_its_owner_alone(tmp_path):
    (folder := tmp_path / ("hen ü " * 30)).mkdir()

    async def obey(words):
        return "+".join(words)

    async with control.answering(folder, obey, print):
        assert (folder / control.SOCKET_NAME).stat().st_mode & 0o077 == 0
        assert await asyncio.to_thread(control.ask, folder, "a", "b") == "a+b"
    assert not list(folder.iterdir())


async def test_a_folder_that_others_could_read_is_made_private(hosting, folders):
    folders.server.mkdir(parents=True)
    folders.server.chmod(0o755)
    await hosting()
    assert folders.server.stat().st_mode & 0o777 == 0o700


async def test_players_are_served_where_the_socket_cannot_be_made(hosting, folders, caplog):
    (folders.server / control.SOCKET_NAME).mkdir(parents=True)
    caplog.set_level("INFO", "poultry.server")
    party = await hosting()
    assert "`poultry host` cannot reach this server" in caplog.text
    assert (await party.run("ann", "plain"))[0] == 0


async def test_a_backup_has_the_hosts_scenarios_and_generals_and_no_socket(hosting, folders, tmp_path):
    await hosting()
    folders.scenarios.mkdir(exist_ok=True)
    (folders.scenarios / "club.yaml").write_text("game: chicken")
    folders.generals.mkdir()
    (folders.generals / "gran.yaml").write_text("name: Gran")
    assert (await host("backup", tmp_path / "copy")).exit_code == 0
    assert (tmp_path / "copy/generals/gran.yaml").read_text() == "name: Gran"
    assert (tmp_path / "copy/scenarios/club.yaml").read_text() == "game: chicken"
    assert not (tmp_path / "copy/server" / control.SOCKET_NAME).exists()


async def test_closing_a_table_tells_its_players_keeps_the_record_and_rates_nobody(hosting):
    party = await hosting()
    table, ann, bob = await party.table("ann", "bob")
    match = (game := party.lobby.game_at(table)).match
    game.runner.submit(match.to_move, "roll")
    await until(lambda: len(match.steps) > 1)
    bob.drop()
    await until(lambda: len(party.terminals) == 1)
    ann.press("?")
    assert f"as game {table.game_id}" in (await host("close", table.code.lower())).stdout
    await ann.expect(rf"(?s)\AThe host has closed table {table.code}.*New table")
    bob = await Client.open(party.port, "bob")
    await bob.expect(rf"(?s)\AThe host has closed table {table.code}.*New table")
    assert "cleared away" not in str(bob)
    record = json.loads((await party.run("bob", f"export {table.game_id}"))[1])
    assert (record["moves"], record["result"], record["notes"].get("seed")) == (match.moves, None, None)
    assert tables.leaders(party.lobby.database, "chicken") == []
    assert "There is no table" in (await host("close", table.code)).stderr
    saves = PlayerSaves(party.lobby.database, table.people[0], 9)
    assert [(game.id, game.state) for game in saves.games()] == [(table.game_id, "ended with no winner")]
    assert saves.load(table.game_id)[0].moves == match.moves
    await party.stack.aclose()
    assert not (await hosting()).lobby.tables
    assert "closed table" not in (await party.run("bob", "plain"))[1]


async def test_closing_a_table_that_has_not_started_frees_everyone(hosting):
    party = await hosting()
    table, *clients = await party.table("ann", "bob", start=False)
    assert (await host("close", table.code)).stdout == f"Table {table.code} is closed.\n"
    for client in clients:
        await client.expect(rf"(?s)\AThe host has closed table {table.code}\. *\n.*New table")
    assert not party.lobby.tables


def test_a_command_for_on_turn_that_cannot_run_is_refused_before_serving():
    done = poultry("serve", "--port", "0", "--on-turn", "no-such-program --mail")
    assert (done.exit_code, "--on-turn `no-such-program --mail`" in done.stderr) == (1, True)


@pytest.mark.parametrize("started", [False, True])
async def test_a_slow_table_that_is_closed_with_nobody_there_stays_closed_and_its_maker_is_told(hosting, started):
    club = await Club(hosting).open()
    code = (await club.begin()).code if started else club.offer()
    await club.restart()
    assert f"{'playing' if started else 'waiting'}, slow" in (await host("tables")).stdout
    assert (await host("close", code)).exit_code == 0
    await club.restart()
    assert (club.lobby.tables, club.standings()) == ({}, {})
    saves = PlayerSaves(club.lobby.database, club.lobby.accounts.named("ann").id, 9)
    assert len(saves.games()) == started
    [notice] = lobby.collect_notices(saves)
    assert notice.startswith(f"The host has closed table {code}.")


@needs_openssh
async def test_a_stop_waits_for_a_slow_client_to_show_the_last_words(hosting, monkeypatch):
    monkeypatch.setattr("poultry_tui.server.ssh.connection.LAST_WORDS_SECONDS", 3000)
    party = await hosting()
    client = await start_ssh(party.port, "ann", "plain")
    await until(lambda: party.terminals)
    client.send_signal(signal.SIGSTOP)
    stopping = asyncio.create_task(party.stack.aclose())
    await until(lambda: not party.terminals)
    await asyncio.wait([stopping], timeout=0.2)
    client.send_signal(signal.SIGCONT)
    assert (b"The server is stopping" in await client.stdout.read(), await client.wait()) == (True, 0)
    await stopping


@pytest.mark.parametrize(
    "line", ["--help", "upload --help", "ls", "join", "'", "status --json --count", "upload --settings --share"]
)
async def test_a_wrong_command_prints_the_usage_to_the_player_alone(hosting, capfd, line):
    status, output, errors = await (await hosting()).run("ann", line)
    assert (status, output, capfd.readouterr().out) == (2, "", "")
    assert "These are its commands" in errors
    assert max(map(len, errors.splitlines())) <= 80
