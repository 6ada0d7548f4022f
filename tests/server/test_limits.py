import asyncio
import gc
import os
import time
import weakref
from functools import partial

import asyncssh
import pytest

from poultry_tui.core.errors import PoultryError
from poultry_tui.server.limits import Allowance, Load
from poultry_tui.server.scheduling.pool import Pool
from poultry_tui.server.screens.lobby import LobbyScreen
from poultry_tui.server.ssh.connection import network_of
from tests.server.clients import connect, until


async def test_a_full_server_says_so_but_lets_a_player_return(hosting):
    party = await hosting(players=1)
    await (await party.enter("ann")).expect("lobby")
    assert "The server is full" in await (await party.enter("bob")).last_words()
    await (await party.enter("ann")).expect("lobby")


@pytest.mark.parametrize("exempt", [True, False])
async def test_connections_from_one_address(hosting, exempt):
    party = await hosting(per_address=2, exempt_loopback=exempt)
    async with connect(party.port, "ann"), connect(party.port, "bob"):
        assert ("2 connections from your address" in (await party.run("cat", "export 1"))[2]) != exempt


async def test_a_flood_from_one_address_is_told_why_before_any_key_exchange(hosting):
    party = await hosting(per_address=1, exempt_loopback=False)
    async with connect(party.port, "ann"), connect(party.port, "bob"):
        with pytest.raises(asyncssh.DisconnectError, match="connections from your address"):
            await connect(party.port, "cat")
    await until(lambda: not party.server.endpoint.connections)


async def test_a_slow_login_is_told_why(hosting):
    class Dawdler(asyncssh.SSHClient):
        async def public_key_auth_requested(self):
            await asyncio.Event().wait()

    party = await hosting(login_seconds=1)
    with pytest.raises(asyncssh.DisconnectError, match="waits 1 s for you to log in"):
        await connect(party.port, "ann", key=False, client_factory=Dawdler, preferred_auth="publickey")


def test_what_counts_as_one_address():
    assert network_of("2001:db8::1") == network_of("2001:db8::2") != network_of("2001:db8:0:1::1")
    assert network_of("::ffff:192.0.2.1") == network_of("192.0.2.1") != network_of("192.0.2.2")


async def test_the_time_to_log_in_to_upload_and_to_idle(hosting, skip):
    party = await hosting(login_seconds=1000, idle_seconds=2000)
    reader, writer = await asyncio.open_connection("127.0.0.1", party.port)
    ann = await party.enter("ann")
    await ann.expect("lobby")
    async with connect(party.port, "bob") as slow, connect(party.port, "cat") as unused:
        upload = await slow.create_process("upload")
        await until(lambda: len(party.server.roster.connected()) == 2)
        skip(1000)
        assert "No whole file came" in (await upload.wait()).stderr
        await unused.wait_closed()
    assert await reader.readline() == b"SSH-2.0-Poultry\r\n"
    assert b"waits 1000 s for you to log in" in await reader.read()
    writer.close()
    assert not ann.closed
    skip(1000)
    assert "No key was pressed" in await ann.last_words()


async def test_sessions_on_one_connection(hosting):
    party = await hosting(sessions=1)
    async with connect(party.port, "ann") as connection:
        await connection.create_process("upload")
        with pytest.raises(asyncssh.ChannelOpenError, match="1 sessions at once"):
            await connection.create_process("upload")


async def test_a_window_past_the_limit_is_drawn_in_part(hosting):
    party = await hosting(window=(100, 30))
    ann = await party.enter("ann", size=(130, 40))
    await ann.expect("at most 100 × 30")
    ann.channel.change_terminal_size(4_000_000_000, 4_000_000_000)
    await ann.choose("Settings")
    await ann.expect("Theme")
    assert "Move" in str(ann).splitlines()[29]
    assert str(party.folders.server) not in str(ann)


async def test_tables_for_each_player(hosting):
    party = await hosting(tables=1)
    _, ann, _ = await party.table("ann", "bob")
    ann.press("q", "q")
    await ann.choose("New table")
    await ann.expect("Clock")
    ann.press("enter")
    await ann.expect("You sit at 1 tables?, the most")


async def test_uploads_for_each_player_and_their_size(hosting):
    party = await hosting(uploads=1)
    assert (await party.run("ann", "upload --name a", "game: chicken"))[0] == 0
    assert "replaces" in (await party.run("ann", "upload --name a", "game: chicken"))[1]
    assert "The limit is 1 upload" in (await party.run("ann", "upload --name b", "game: chicken"))[2]
    assert "removed" in (await party.run("ann", "upload --remove a"))[1]
    assert "limit of 256 KB" in (await party.run("ann", "upload", b"#" * 5_000_000))[2]
    assert "limit of 8 KB" in (await party.run("ann", "upload --settings", b"#" * 9000))[2]
    assert "settings.yaml:1:7: error" in (await party.run("ann", "upload --settings", "pace: warp"))[2]


async def test_solo_games_for_each_player(hosting):
    party = await hosting(solo_games=0)
    ann = await party.enter("ann", "play chicken")
    await ann.expect("Roll")
    ann.press("r")
    await ann.expect("the most kept here")


def test_an_allowance_has_a_burst_and_then_a_debt(monkeypatch):
    monkeypatch.setattr(time, "monotonic", lambda: 100.0)
    allowance = Allowance(burst=2)
    allowance.spend(2)
    assert allowance.wait() == 0
    allowance.spend(3)
    assert allowance.wait() == 3


def test_the_load_is_high_only_while_much_time_is_used(monkeypatch):
    clocks = {"monotonic": 0.0, "process_time": 0.0}
    for name in clocks:
        monkeypatch.setattr(time, name, partial(clocks.get, name))
    load = Load()
    clocks.update(monotonic=10, process_time=8)
    assert load.is_high()
    clocks.update(monotonic=20, process_time=9)
    assert not load.is_high()


async def test_keys_past_the_rate_wait_their_turn(hosting):
    party = await hosting(keys_a_second=1)
    ann = await party.enter("ann")
    await ann.expect("lobby")
    ann.press("xxxq")
    (terminal,) = party.terminals.values()
    await until(lambda: terminal.app.allowance.wait())
    assert not ann.closed
    await ann.last_words()


async def test_a_novel_is_ignored(hosting):
    party = await hosting()
    ann = await party.enter("ann")
    await ann.expect("lobby")
    ann.press("quick brown fox\r" * 20_000)
    await ann.expect("too much at once")
    await (await party.enter("bob")).expect("2 players here")


async def test_frames_are_dropped_for_a_client_that_stops_reading(hosting):
    party = await hosting(bytes_a_second=1 << 30)
    ann = await party.enter("ann", "play bangar")
    await ann.expect("Barleyfold")
    ((terminal,), _) = party.terminals.values(), ann.channel.pause_reading()
    terminal.session.write("\x1b[0m" * 800_000)  # fills the client's window
    await until(lambda: terminal.session.stalled)
    waiting = terminal.session.channel.get_write_buffer_size()
    ann.press("?")
    await until(lambda: len(terminal.app.screen_stack) > 2)
    await (await party.enter("bob")).expect("2 players here")
    assert terminal.session.channel.get_write_buffer_size() <= waiting
    ann.channel.resume_reading()
    await until(lambda: b"The rules of Bangar" in ann.received)


async def test_one_player_s_crash_is_theirs_alone(hosting, monkeypatch):
    party = await hosting()
    party.crash_expected = True
    monkeypatch.setattr(LobbyScreen, "_ask_for_code", lambda self: 1 / 0)
    ann, bob = await party.enter("ann"), await party.enter("bob")
    await ann.choose("Join by code")
    assert (words := await ann.last_words()).startswith("Poultry met an error")
    assert "Traceback" not in words
    await bob.expect("1 player here")
    assert "ZeroDivisionError" in party.folders.crashes.read_text()


async def test_an_app_is_freed_when_its_player_has_gone(hosting):
    party = await hosting()
    _, ann, bob = await party.table("ann", "bob")
    await ann.expect("enter Roll")
    ann.press("r")
    await bob.expect("ann (rolled|met|scored)")
    app = weakref.ref(next(iter(party.terminals.values())).app)
    lines = weakref.ref(app().screen._styles_cache)
    ann.drop()
    await bob.expect("lost the connection")
    await (await party.enter("cat", "play chicken")).expect("Roll")
    await until(lambda: gc.collect() is not None and app() is lines() is None)


async def test_workers_are_shared_fairly_and_a_job_has_a_time_limit(skip):
    crashes, done = [], []
    pool = Pool(500, crashes.append)

    async def run_job(asker):
        await pool.for_(asker)(partial(time.sleep, 0.05), quick=True)
        done.append(asker)

    try:
        await asyncio.gather(*(pool.for_(asker)(int, quick=True) for asker in "xy"))
        await asyncio.gather(*map(run_job, "aaaaabbbbbc"))
        assert "c" in done[:4]
        endless = asyncio.create_task(pool.for_("a")(partial(time.sleep, 3000)))
        await until(lambda: endless.done() or skip(100))
        with pytest.raises(PoultryError, match="limit of 500 s"):
            await endless
        with pytest.raises(PoultryError, match="could not work that out"):
            await pool.for_("a")(partial(os._exit, 1), quick=True)
        assert len(crashes) == 1
        assert await pool.for_("a")(partial(abs, -2), quick=True) == 2
    finally:
        await pool.close()
