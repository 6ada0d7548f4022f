import asyncio
import json

from tests.server.clients import Client, until
from tests.server.club import SIEGE
from tests.server.test_host_commands import host
from tests.server.test_plain import reads


async def slow_table(party, scenario="chicken"):
    for name in ("ann", "bob"):
        await party.run(name, "upload --settings", "pace: instant\ntips: false")
    return (await host("table", scenario, "--seats", "ann,bob")).stdout.strip()


async def test_scripts_play_a_slow_game_to_its_end_and_keep_their_seats(hosting):
    party = await hosting()
    code = await slow_table(party)
    assert (
        f"Your seat at table {code} is kept." in (await party.run("bob", f"join {code} --plain", "say Ready!\nroll"))[1]
    )
    said = (await party.run("ann", f"join {code} --plain", "help\nnonsense\nquit\nroll\n"))[1]
    table = party.lobby.tables[code]
    assert ("Your move [roll]:" in said, "resign: give up" in said, table.terms.moves) == (True, True, 0)
    assert "It is not your move" in (await party.run("bob", f"join {code} --plain", "roll\n"))[1]
    while not table.over:
        status, said, _ = await party.run(table.chairs[table.terms.awaited].name, f"join {code} --plain", "\n\n\n")
        assert status == 0
    assert ("Since you last looked" in said, "win" in said.splitlines()[-1]) == (True, True)
    assert json.loads((await host("results", "--json")).stdout)[0]["rated"]


async def test_a_screen_reader_plays_live_against_a_screen_while_another_watches(hosting):
    party = await hosting()
    table, ann = await party.table("ann", start=False)
    bob = await party.enter("bob", f"join {table.code} --plain", size=(40, 20))
    await reads(bob, "Waiting to start: ")
    cat = await party.enter("cat", f"watch {table.code} --plain")
    await reads(cat, "Waiting to start: ")
    bob.press("say hel")
    ann.press("enter")
    await reads(bob, "Waiting for ann: say hel")
    bob.press("lo", "enter")
    await ann.expect("bob: hello")
    await reads(cat, "bob says: hello")
    while party.lobby.game_at(table).runner.awaited != 1:
        ann.press("enter")
        await asyncio.sleep(0.05)
    await reads(bob, "Your move [")
    bob.press("resign", "enter")
    await reads(bob, "for good")
    bob.press("resign", "enter")
    await reads(cat, "ann wins!")
    await until(lambda: bob.closed and cat.closed)
    assert max(map(len, bob.received.decode().splitlines())) <= 40


async def test_a_scripts_moves_wait_for_its_turn_at_a_live_table(hosting):
    party = await hosting()
    table, ann = await party.table("ann", start=False)
    script = asyncio.create_task(party.run("bob", f"join {table.code} --plain", "roll\n"))
    await ann.expect("bob sits down")
    while not script.done():
        ann.press("enter")
        await asyncio.sleep(0.05)
    own = [step.move for step in party.lobby.game_at(table).match.steps if step.seat == 1]
    assert (own[:1], table.chairs[1].resigned) == (["roll"], False)


async def test_the_menu_lists_tables_and_leads_to_standing_orders(club):
    await club.party.run("bob", "maps")
    table = await club.begin(SIEGE)
    said = (await club.party.run("bob", "plain", f"help\n{table.code}\norders 30\norders 25\nquit\ntables\n"))[1]
    assert said.count(f"{table.code}  Test: ann's move") == 3
    assert ("Type orders and 0, 10, 25" in said, table.chairs[1].retreat_below) == (True, 25)


async def test_a_person_is_asked_before_sitting_at_a_slow_table(hosting):
    party = await hosting()
    code = await slow_table(party)
    ann = await Client.open(party.port, "ann", f"join {code}", term="dumb")
    await reads(ann, "Sit down? [yes]: ")
    ann.press("help", "enter", "no", "enter", "decline", "enter")
    await until(lambda: ann.closed)
    assert (b"Type yes to take a seat" in ann.received, party.lobby.tables[code].chairs[0].kept_for) == (True, None)


async def test_a_defender_who_is_there_is_asked_at_once_and_told_the_time(club, monkeypatch):
    monkeypatch.setattr("poultry_tui.server.plain.SETTLE_SECONDS", 3600)
    await club.party.run("bob", "maps")
    table = await club.begin(SIEGE)
    bob = await Client.open(club.party.port, "bob", f"join {table.code} --plain")
    await reads(bob, "Waiting for ann:")
    club.come("ann", table.code)[1].runner.submit(0, "attack A B iipp")
    await reads(bob, "seconds.\r\nYour move [")
