"""A server whose folder is damaged or cannot be written, or which is killed."""

import asyncio
import errno
import os
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

from poultry_tui.core.errors import PoultryError
from poultry_tui.server.scheduling.worker import framed
from poultry_tui.storage.server import LOCK_NAME, folder_lock
from tests.server.clients import WAIT_TIMEOUT, Client, key_of
from tests.server.test_hosting import SAMPLE, poultry


@pytest.mark.parametrize("content", [b"4242\n", b"nonsense" * 999, bytes(4096), SAMPLE.read_bytes()[:5000]], ids=len)
def test_a_damaged_lock_file_is_replaced_and_still_keeps_a_second_server_out(tmp_path, content):
    (tmp_path / LOCK_NAME).write_bytes(content)
    with folder_lock(tmp_path), pytest.raises(PoultryError, match="Another server"), folder_lock(tmp_path):
        pass


def test_a_lock_file_that_cannot_be_written_is_named_with_the_cause(tmp_path):
    (tmp_path / LOCK_NAME).mkdir()
    with pytest.raises(PoultryError, match=f"Cannot write .*{LOCK_NAME}: Is a directory"), folder_lock(tmp_path):
        pass


@pytest.mark.parametrize("files", [[], ["host_key"], ["host_key", LOCK_NAME]], ids=len)
async def test_a_read_only_folder_is_refused_with_the_cause(hosting, folders, monkeypatch, files):
    """The failure is put in by hand, since file modes do not stop root."""

    def refuse(path, mode="r", *more, **options):
        if path.is_relative_to(folders.server) and mode[0] != "r":
            raise OSError(errno.EROFS, os.strerror(errno.EROFS))
        return really_open(path, mode, *more, **options)

    folders.server.mkdir(parents=True)
    for name in files:
        (folders.server / name).write_bytes(key_of("host").export_private_key() if name == "host_key" else b"")
    really_open = Path.open
    monkeypatch.setattr(Path, "open", refuse)
    with pytest.raises(PoultryError, match=r"Cannot write .*server.*: Read-only file system"):
        await hosting()


@pytest.mark.parametrize("command", ["players", "ban ann", "backup elsewhere", "online"])
def test_a_folder_that_cannot_be_entered_is_named_by_every_command(folders, command):
    folders.data.mkdir(parents=True, exist_ok=True)
    folders.server.symlink_to(folders.server)
    done = poultry("host", *command.split())
    assert done.exit_code == 1
    assert f"{folders.server}: {os.strerror(errno.ELOOP)}" in done.stderr


@pytest.mark.parametrize("key", [True, False], ids=["keyed", "guest"])
async def test_a_seated_player_reconnects_while_the_store_cannot_be_written(hosting, key):
    party = await hosting()
    table, ann = await party.table("ann", start=False)
    bob = await Client.open(party.port, "bob", f"join {table.code}", key=key)
    name = "bob" if key else await bob.expect(r"(guest(?:-\w{5}){3})")
    await ann.expect("bob sits")
    ann.press("enter")
    await bob.expect(f"table {table.code}")
    party.lobby.database.execute("PRAGMA query_only = ON")
    bob.drop()
    await (await Client.open(party.port, name, key=key)).expect(f"table {table.code}")
    assert set(table.present) == set(table.people)
    status, _, errors = await party.run("newcomer", "plain")
    assert (status, errors.startswith("the server's store")) == (1, True)


def test_a_worker_in_the_middle_of_a_job_ends_with_its_server():
    """However a server dies, its end of the pipe closes."""
    job = partial(exec, "import time; print(flush=True); time.sleep(3000)")
    command, pipe = (sys.executable, "-m", "poultry_tui.server.scheduling.worker"), subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe) as worker:
        try:
            worker.stdin.write(framed(job))
            worker.stdin.flush()
            assert worker.stdout.readline() == b"\n"
            worker.stdin.close()
            assert worker.wait(WAIT_TIMEOUT) == 0
        finally:
            worker.kill()


async def test_a_user_with_no_home_folder_can_serve_at_a_public_address(monkeypatch):
    """As systemd's DynamicUser is, where nss-systemd is not installed."""
    monkeypatch.delenv("HOME")
    start = "import pwd; pwd.getpwuid = {}.__getitem__; from poultry_tui.cli import main; main()"
    command = (sys.executable, "-c", start, "serve", "--port", "0", "--public-address", "coop.example:22")
    server = await asyncio.create_subprocess_exec(*command, stdout=subprocess.PIPE)
    assert b"    ssh -p 22 NAME@coop.example\n" in await server.stdout.readuntil(b"stops the server.")
    server.terminate()
    assert await server.wait() == 0


async def test_a_folder_that_has_turned_read_only_is_backed_up_without_a_write(hosting, folders, tmp_path, monkeypatch):
    party = await hosting()
    await party.run("ann", "plain")
    await party.stack.aclose()
    os.utime(folders.server, (0, 0))
    monkeypatch.setattr(os, "access", lambda path, mode: False)
    assert poultry("host", "backup", tmp_path / "copy").exit_code == 0
    assert folders.server.stat().st_mtime == 0
    monkeypatch.setenv("POULTRY_HOME", str(tmp_path / "copy"))
    assert "ann" in poultry("host", "players").stdout
