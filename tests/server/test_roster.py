import asyncio
from types import SimpleNamespace

from poultry_tui.server import roster


async def test_closed_screens_bring_on_a_garbage_collection_though_nobody_departs(monkeypatch):
    collections, players = [], roster.Roster(10)
    monkeypatch.setattr(roster.gc, "collect", lambda: collections.append(1))
    for _ in range(4 * roster.COLLECT_AFTER + 1):
        players.screen_closed()
    await asyncio.sleep(0)
    assert len(collections) == 2


async def test_a_collection_waits_while_anyone_is_typing_until_the_garbage_is_too_much(monkeypatch):
    collections, players = [], roster.Roster(100)
    monkeypatch.setattr(roster.gc, "collect", lambda: collections.append(1))
    players.terminals = {player: SimpleNamespace(idle_seconds=0) for player in range(50)}
    for _ in range(199):
        players.screen_closed()
    await asyncio.sleep(0)
    assert not collections
    players.screen_closed()
    await asyncio.sleep(0)
    assert len(collections) == 1
