import asyncio
import logging
import time
from contextlib import AsyncExitStack
from dataclasses import replace

import pytest

from poultry_tui.server.limits import Limits
from poultry_tui.server.server import Server
from tests.server.clients import Client, run
from tests.server.club import Club

BRISK = Limits(keys_a_second=1000, cpu_share=1)


class Party:
    """A real server in the test's own process, so that its limits can be set and its tables looked at."""

    def __init__(self, folders, stack):
        self.folders, self.stack = folders, stack

    async def start(self, authorized_keys=None, on_turn=None, **limits):
        self.server = Server(self.folders, replace(BRISK, **limits), authorized_keys, on_turn=on_turn)
        await self.stack.enter_async_context(self.server.listening("127.0.0.1", 0))
        self.port, self.lobby = self.server.port, self.server.lobby
        self.terminals = self.server.roster.terminals
        return self

    async def enter(self, name, command=None, **options):
        if options.get("key", True) is True:
            await self.run(name, "upload --settings", "pace: instant\ntips: false")
        return await Client.open(self.port, name, command, **options)

    def run(self, *arguments, **options):
        return run(self.port, *arguments, **options)

    async def table(self, host, *others, game="chicken", keys=(), start=True):
        """The first opens a table for two, with these keys pressed on its form, and the others join it."""
        first = await self.enter(host)
        await first.choose("New table")
        await first.expect("Clock")
        first.press(*["right"] * (game == "bangar"), *keys, "enter")
        code = await first.expect(r"join (\w{5})")
        clients = [first, *[await self.enter(name, f"join {code}") for name in others]]
        for client in clients:
            await client.expect("Table talk")
        if self.lobby.tables[code].terms.mark:
            for name, client in zip(others, clients[1:], strict=True):
                await client.expect("▸ Sit down")
                client.press("enter")
                await first.expect(f"{name} sits down")
        if start:
            first.press("enter")
            await asyncio.gather(*(client.expect(f"table {code}") for client in clients))
        return self.lobby.tables[code], *clients


@pytest.fixture
def skip(monkeypatch):
    """Moves the clock of every timer on by some seconds, so that no test needs a short limit that it could miss."""
    real, skipped = time.monotonic, []
    monkeypatch.setattr(time, "monotonic", lambda: real() + sum(skipped))
    return skipped.append


@pytest.fixture
async def hosting(folders, caplog):
    """Starts the server. An unexpected error in it fails the test."""
    async with AsyncExitStack() as stack:
        yield (party := Party(folders, stack)).start
    if not getattr(party, "crash_expected", False):
        assert not folders.crashes.exists(), folders.crashes.read_text()
    assert not [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]


@pytest.fixture
async def club(hosting, monkeypatch):
    club, real = Club(hosting), time.time
    monkeypatch.setattr(time, "time", lambda: real() + club.ahead)
    monkeypatch.setattr("poultry_tui.match.match.fresh_seed", lambda: 1)
    return await club.open()
