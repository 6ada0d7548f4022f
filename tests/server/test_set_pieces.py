import asyncio

from poultry_tui.content.loader import Library
from tests.screens.driving import CASES
from tests.server.clients import until

COOP = (CASES / "scenarios" / "last-coop.yaml").read_text().replace("max_rounds: 8", "max_rounds: 2")


async def play_out(party, table):
    runner = party.lobby.game_at(table).runner
    while not runner.match.result:
        if (seat := runner.match.to_move) is not None:
            runner.submit(seat, runner.match.legal[0])
        await asyncio.sleep(0)
    return runner.match


async def test_an_uploaded_set_piece_plays_at_a_table_with_the_host_on_either_side(hosting):
    party = await hosting()
    assert (await party.run("ann", "upload --name coop", COOP))[0] == 0
    keys = ["down", "left", "left", "down", "right", "down", "left", "left", "left", "left"]
    table, ann, bob = await party.table("ann", "bob", game="bangar", keys=keys, start=False)
    for text in ("Garrison: bob", "Raiders: ann", "take Coop", "a set piece · up to 2 rounds"):
        await bob.expect(text)
    ann.press("enter")
    await until(lambda: table.started)
    match = await play_out(party, table)
    assert [seat.name for seat in match.seats] == ["bob", "ann"]
    await bob.expect("wins?!")


async def test_a_harvest_war_is_one_choice_at_a_table(hosting):
    party = await hosting()
    table, ann, bob = await party.table("ann", "bob", game="bangar", keys=[*["up"] * 5, "right"], start=False)
    await bob.expect("Harvest War rules · up to 12 rounds")
    ann.press("enter")
    await until(lambda: table.started)
    match = await play_out(party, table)
    assert match.game.scenario == Library().load("harvest-war")
    await bob.expect("wins?!")


async def test_both_play_solo(hosting):
    party = await hosting()
    await party.run("ann", "upload --name coop", COOP)
    for name, scenario, rival in (("ann", "coop", "Raiders"), ("bob", "harvest-war", "Rooster")):
        client = await party.enter(name, f"play {scenario}")
        for _ in range(2000):
            if "round 2" in (screen := str(client).lower()):
                break
            client.press("a" if "place my army" in screen else "e" if " e end" in screen else "enter")
            await asyncio.sleep(0.03)
        assert "round 2" in screen, screen
        await client.expect(rival)
