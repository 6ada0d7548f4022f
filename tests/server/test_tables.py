import asyncio
import json
import re
import sqlite3
from contextlib import closing

import pytest

from poultry_tui.games.bangar.rules.state import WarPhase
from poultry_tui.match import record
from poultry_tui.server.limits import KEY_BURST
from tests.screens.driving import FACING
from tests.server.clients import Client, run, serving, until

PRIVATE, CLOCK = ("up",) * 5 + ("right",), ("up",) * 4 + ("right",)
THREE = ("down", "down", "right")


async def play(clients, done):
    """Each takes the highlighted choice whenever it is theirs."""
    for _ in range(20_000):
        if done():
            return
        for client in clients:
            screen = str(client)
            if re.search("Your (turn|call)", screen) and "enter " in screen.splitlines()[-1]:
                client.press("a" if "Place my army" in screen else "enter")
        await asyncio.sleep(0.02)
    raise AssertionError("\n".join(map(str, clients)))


def match_at(party, table):
    return party.lobby.game_at(table).match


@pytest.mark.parametrize("game", ["chicken", "bangar"])
async def test_two_play_to_the_end_while_a_third_watches(hosting, folders, game):
    short = "extends: chicken\nrules: {target: 15}" if game == "chicken" else "extends: duel\nrules: {max_rounds: 2}"
    folders.scenarios.mkdir(parents=True)
    (folders.scenarios / "short.yaml").write_text(f"{short}\nname: Short")
    party = await hosting()
    table, ann, bob = await party.table("ann", "bob", game=game, keys=["down", *["left"] * (1 + (game == "bangar"))])
    assert table.terms.title == "Short"
    cat, match = await party.enter("cat", f"watch {table.code}"), match_at(party, table)
    await cat.expect("watching  ")
    await play([ann, bob], lambda: match.result)
    winner = match.seats[match.result.winners[0]].name
    await cat.expect(f"{winner}.* wins?!")
    assert b"\a" in bob.received
    assert b"\a" not in cat.received

    status, text, _ = await party.run("bob", f"export {table.game_id}")
    assert (status, record.read(text, "export").moves) == (0, match.moves)
    assert "seed" not in json.loads(text)["notes"]
    assert (await party.run("cat", f"export {table.game_id}"))[0] == 1

    cat.press("q")
    await cat.choose("Leaderboard")
    await cat.expect(rf"\d  {winner} +1\d\d\d +1 +1")
    cat.press("q")
    await cat.choose("Recent games")
    await cat.expect(f"Short +won by {winner}")
    cat.press("w")
    await cat.expect("luck")


async def test_a_drop_in_a_battle_keeps_the_seat_and_a_return_goes_straight_back(hosting):
    party = await hosting()
    table, ann, bob = await party.table("ann", "bob", game="bangar")
    runner = party.lobby.game_at(table).runner
    while runner.match.state.phase is not WarPhase.DECLARE or runner.awaited is None:
        if (seat := runner.awaited) is not None:
            attacks = [move for move in runner.match.legal if move.startswith("attack")]
            runner.submit(seat, (attacks or runner.match.legal)[0])
        await asyncio.sleep(0)
    moves, seat = runner.match.moves, runner.match.to_move
    name, leaver, other = ("ann", ann, bob) if seat == 0 else ("bob", bob, ann)
    await leaver.expect("Fight")
    leaver.drop()
    await other.expect(f"{name} lost the connection")
    back = await party.enter(name)
    await back.expect("Fight")
    await other.expect(f"{name} is back")
    assert runner.match.moves == moves
    back.press("f")
    await until(lambda: len(runner.match.steps) > len(moves))


async def test_a_new_connection_takes_over_from_one_that_hangs(hosting):
    party = await hosting()
    table, ann, _ = await party.table("ann", "bob")
    ann.channel.pause_reading()
    again = await party.enter("ann")
    await again.expect(f"Your turn(?s:.*)table {table.code}")
    ann.channel.resume_reading()
    assert "connected from somewhere else" in await ann.last_words()


async def test_a_bot_stands_in_after_the_grace_and_gives_the_seat_back(hosting):
    party = await hosting(grace_seconds=0.2)
    table, ann, bob = await party.table("ann", "bob")
    ann.drop()
    await bob.expect("Your turn")
    assert any("stands in until ann" in remark.text for remark in table.talk)
    ann = await party.enter("ann")
    await ann.expect(r"bob's turn(?s:.*)A bot made \d+ moves? for you")
    assert not party.lobby.game_at(table).runner.stood_in


async def test_the_clock_brings_in_a_bot_until_a_key_is_pressed(hosting, skip):
    party = await hosting()
    table, ann, bob = await party.table("ann", "bob", keys=CLOCK, start=False)
    assert table.terms.clock == 15
    table.terms.clock = 1000
    ann.press("enter")
    await ann.expect(r"16:\d\d .*Your turn")
    skip(1000)
    await ann.expect("Your time ran out")
    await bob.expect("Your turn")
    ann.press("x")
    await ann.expect("Waiting for bob")


async def test_a_game_that_everyone_left_waits_and_an_empty_table_goes(hosting, skip):
    party = await hosting(grace_seconds=1000)
    table, ann, bob = await party.table("ann", "bob")
    empty, cat = await party.table("cat", start=False)
    for client in (ann, bob, cat):
        client.drop()
    await until(lambda: not party.lobby.visitors)
    assert empty.code in party.lobby.tables
    skip(1001)
    await until(lambda: empty.code not in party.lobby.tables)
    assert table.code in party.lobby.tables
    await (await party.enter("ann")).expect("Your turn")
    assert match_at(party, table).steps == []


async def test_the_lobby_is_live_and_hides_a_private_table(hosting):
    party = await hosting()
    eve = await party.enter("eve")
    await eve.expect("1 player here")
    hidden, _ = await party.table("ann", keys=PRIVATE, start=False)
    shown, bob = await party.table("bob", start=False)
    await eve.expect(f"{shown.code} +1 open +Chicken! +bob(?s:.*)3 players here")
    assert hidden.code not in str(eve)
    eve.press("right", "enter")
    await bob.expect("eve sits down")
    eve.press("q")
    await bob.expect("eve leaves")
    eve.press("left")
    await eve.choose("Join by code")
    eve.press("nope", "enter")
    await eve.expect("There is no table `nope`")
    eve.press(hidden.code.lower(), "enter")
    await eve.expect("Waiting for ann")


async def test_an_arrival_between_two_keys_leaves_the_highlight_alone(hosting):
    party = await hosting(keys_a_second=4)
    ann = await party.enter("ann")
    await ann.move_to("New game")
    (terminal,) = party.terminals.values()
    terminal.app.allowance.spend(KEY_BURST + 2)  # her keys wait, so bob's arrival is drawn before their answer
    choosing = asyncio.create_task(ann.choose("New table"))
    await party.enter("bob")
    await ann.expect("2 players here")
    await choosing
    await ann.expect("Clock")


async def test_a_harvest_war_for_four_is_offered_four_farms(hosting):
    ann = await (await hosting()).enter("ann")
    await ann.choose("New table")
    await ann.expect("Clock")
    ann.press("right", "down", "down", "left", "up", *["up"] * 6, "right")
    await ann.expect("‹ Four Farms")


async def test_a_move_counts_only_from_its_own_seat_and_there_is_no_help(hosting):
    party = await hosting()
    table, ann, bob = await party.table("ann", "bob")
    cat = await party.enter("cat", f"join {table.code}")
    await cat.expect("watching  ")
    cat.press("r", "enter", ":")
    bob.press(":", "roll", "enter")
    await bob.expect("not your move")
    for key in "tu":
        ann.press("x")
        await ann.expect("^(?s:(?!.*Hints and))")
        ann.press(key)
        await ann.expect("Hints and undo are off")
    assert match_at(party, table).steps == []


async def test_talk_is_plain_text_and_has_a_rate(hosting):
    party = await hosting(chat_burst=2, chat_seconds=60)
    _, ann, bob = await party.table("ann", "bob")
    ann.press("/", "\x1b[200~[b]hi\x1b]0;x\x07\u202e\x1b[201~", "enter")
    await bob.expect(r"ann: \[b\]hi")
    assert b"\x1b]" not in bob.received
    assert "\u202e" not in str(bob)
    ann.press("/", "two", "enter", "/", "three", "enter")
    await ann.expect("a lot of clucking")
    await bob.expect("ann: two")


async def test_giving_up_loses_and_a_rematch_starts_when_both_ask(hosting):
    party = await hosting()
    table, ann, bob = await party.table("ann", "bob")
    party.lobby.game_at(table).resign(table.chairs[0].player)
    for client in (ann, bob):
        await client.expect("ann forfeited(?s:.*)Rematch")
    bob.press("r")
    await bob.expect("ann +‹ kept")
    eve = await party.enter("eve", f"join {table.sequel.code}")
    await eve.expect("eve watching")
    ann.press("r")
    await bob.expect("Your turn")
    await ann.expect("Waiting for bob")


async def test_in_a_larger_game_a_bot_plays_a_seat_that_is_given_up(hosting):
    party = await hosting()
    table, ann, bob = await party.table("ann", "bob", keys=THREE, start=False)
    ann.press("enter")
    await ann.choose("Start now")
    await ann.expect("Your turn")
    ann.press("q")
    await ann.choose("Give up")
    await bob.expect("Your turn")
    assert [seat.player for seat in match_at(party, table).seats] == ["human", "human", "normal"]
    assert table.people == [table.chairs[1].player]


async def test_a_move_that_cannot_be_stored_is_never_shown(hosting):
    party = await hosting()
    table, ann, bob = await party.table("ann", "bob")
    await ann.expect("enter ")
    with closing(sqlite3.connect(party.lobby.database.path, isolation_level=None)) as rival:
        rival.execute("BEGIN IMMEDIATE")
        ann.press("r")
        await bob.expect("cannot be saved")
        assert match_at(party, table).steps == []
        assert str(party.folders.server) not in str(ann)
    ann.press("r")
    await until(lambda: match_at(party, table).steps)


@pytest.mark.parametrize("ending", ["kill", "terminate"])
async def test_a_restart_has_every_game_at_its_last_shown_move(ending):
    def board(client):
        return str(client).splitlines()[2:-3]

    async with serving("--stop-warning", "0.1") as server:
        for name in ("ann", "bob", "sol"):
            await run(server.port, name, "upload --settings", "pace: instant\ntips: false")
        ann, sol = await Client.open(server.port, "ann"), await Client.open(server.port, "sol", "play bangar")
        await ann.choose("New table")
        await ann.expect("Clock")
        ann.press("right", "enter")
        bob = await Client.open(server.port, "bob", "join " + await ann.expect(r"join (\w{5})"))
        await ann.expect("bob sits")
        ann.press("enter")
        for client in (ann, sol):
            await client.expect("Place my army")
            client.press(":", "place A i", "enter")
        await bob.expect("Place my army")
        await sol.expect("Rooster placed(?s:.*)Place my army")
        shown, welcome = (board(bob), board(sol)), server.welcome
        getattr(server, ending)()
        assert ("server is stopping" in await bob.last_words()) == (ending == "terminate")
        assert await server.wait() == (0 if ending == "terminate" else -9)
    async with serving() as server:
        assert re.findall("SHA256:.*", server.welcome) == re.findall("SHA256:.*", welcome)
        for name, before in zip(("bob", "sol"), shown, strict=True):
            client = await Client.open(server.port, name)
            await until(lambda: board(client) == before, client)  # noqa: B023


async def test_a_game_that_everyone_gives_up_is_kept(hosting):
    party = await hosting()
    table, ann, bob = await party.table("ann", "bob", keys=THREE, start=False)
    ann.press("enter")
    await ann.choose("Start now")
    for client in (ann, bob):
        await client.expect(f"table {table.code}")
        client.press("q")
        await client.choose("Give up")
        await client.expect("lobby")
    assert (party.lobby.tables, party.lobby.database.value("SELECT count(*) FROM games WHERE over")) == ({}, 1)


async def test_a_long_clock_does_not_outlast_the_grace(hosting):
    party = await hosting(grace_seconds=0.2)
    table, ann, bob = await party.table("ann", "bob")
    party.lobby.game_at(table).runner.clock.move_seconds = 300
    ann.drop()
    await bob.expect("Your turn")


async def test_whoever_missed_the_end_is_told_and_finds_the_rematch(hosting):
    party = await hosting()
    table, ann, bob = await party.table("ann", "bob", keys=PRIVATE)
    ann.drop()
    await bob.expect("lost the connection")
    party.lobby.game_at(table).resign(table.chairs[1].player)
    await bob.expect("Rematch(?s:.*)/ Talk")
    bob.press("r")
    await bob.expect("kept")
    await (await party.enter("ann")).expect("rematch +Chicken!(?s:.*)has been cleared away")


async def test_an_invited_guest_is_given_a_way_back_and_a_typo_ends_nothing(hosting):
    party = await hosting()
    table, ann = await party.table("ann", start=False)
    guest = await party.enter("bob", f"join {table.code}", key=False)
    code = await guest.expect(r"Table talk(?s:.*)(guest-[a-z-]+)")
    assert "no scenario" in await (await party.enter("ann", "play nosuch")).last_words()
    ann.press("enter")
    await guest.expect(f"come back by: {code}")
    guest.drop()
    await (await party.enter(code, key=False)).expect("Waiting for ann")
    assert len(table.people) == len(table.present) == 2


async def test_a_table_does_not_ask_what_has_one_answer(hosting):
    party = await hosting()
    table, ann, bob = await party.table("ann", "bob", game="bangar")
    runner = party.lobby.game_at(table).runner
    first = ann if runner.match.seats[0].name == "ann" else bob
    for move in [*FACING.split(", "), "attack G C c"]:
        runner.submit(runner.match.to_move, move)
    await first.expect("to reinforce")
    first.press("i", "f", "enter", "i", "g", "enter", "p", "enter")
    await until(lambda: runner.match.moves[9:] == ["reinforce F G p", "end"])
