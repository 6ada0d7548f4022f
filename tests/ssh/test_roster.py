import asyncio

from poultry_tui.ssh import roster


async def test_closed_screens_bring_on_a_garbage_collection_though_nobody_departs(monkeypatch):
    collections, players = [], roster.Roster(10)
    monkeypatch.setattr(roster.gc, "collect", lambda: collections.append(1))
    for _ in range(4 * roster.COLLECT_AFTER + 1):
        players.screen_closed()
    await asyncio.sleep(0)
    assert len(collections) == 2
