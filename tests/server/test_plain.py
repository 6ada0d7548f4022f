"""Lines of text over SSH, for dumb terminals and screen readers."""

import json

import pytest

from poultry_tui.plain.session import WHAT_MARKS
from poultry_tui.server.limits import Allowance
from poultry_tui.server.ssh.drivers import MAX_LINE, LineEditor
from tests.server.clients import Client, until


async def reads(client, text):
    await until(lambda: text.encode() in client.received, client.received)


async def test_a_dumb_terminal_plays_with_echo_and_editing_and_continues_at_its_next_login(hosting):
    party = await hosting()
    ann = await Client.open(party.port, "ann", "play bangar", term="dumb", env={})
    await reads(ann, "]: ")
    ann.press("place gx\x7f", "up", " pi\r\n")
    await reads(ann, "place gx\b \b pi\r\nYou placed 1 infantry and 1 pike in High Roost.\r\n")
    ann.press("ctrl+c")
    assert "Your game is saved" in await ann.last_words()
    again = await Client.open(party.port, "ann", term="dumb", env={})
    again.press("\rboard High Roost\r\x04")
    said = await again.last_words()
    assert "Game [continue]: \r\n" in said
    assert "1 infantry and 1 pike" in said
    assert b"\x1b" not in ann.received + again.received
    assert (ann.received + again.received).isascii()


async def test_without_a_terminal_nothing_is_echoed_and_a_whole_game_is_saved(hosting):
    party = await hosting()
    status, said, errors = await party.run("ann", "plain", "chicken\nhint\nfinish")
    assert (status, errors) == (0, "")
    assert "% to win. " in said
    assert " win" in said.splitlines()[-1]
    assert not {"\r", "\x1b"} & set(said)
    assert "finish" not in said.replace(WHAT_MARKS, "")
    assert len(json.loads((await party.run("ann", "export 1"))[1])["moves"]) > 10


async def test_one_who_waits_at_a_prompt_holds_up_nobody_and_is_counted_among_the_players(hosting):
    party = await hosting(players=2)
    ann = await Client.open(party.port, "ann", "play chicken --plain")
    await reads(ann, "]: ")
    bob = await Client.open(party.port, "bob")
    await bob.expect("New table")
    assert "The server is full" in (await party.run("cat", "plain"))[2]
    assert (await party.run("ann", "plain"))[0] == 0
    assert "connected from somewhere else" in await ann.last_words()
    assert b"\x1b" not in ann.received


async def test_an_idle_player_is_let_go(hosting):
    party = await hosting(idle_seconds=0.05)
    assert "No key was pressed" in await (await Client.open(party.port, "ann", "plain")).last_words()
    await until(lambda: not party.terminals)


async def test_a_dropped_connection_ends_the_game_and_every_line_is_charged(hosting, monkeypatch):
    party, charges = await hosting(keys_a_second=8), []
    monkeypatch.setattr(Allowance, "spend", lambda _, seconds: charges.append(seconds))
    ann = await Client.open(party.port, "ann", "play chicken --plain")
    ann.press("moves\r" * 5, "help\r")
    await reads(ann, "Type a move")
    assert charges.count(1 / 8) == 6
    ann.drop()
    await until(lambda: not party.terminals)


async def test_the_next_login_opens_the_lobby_after_quitting_and_the_game_after_a_drop(hosting):
    party = await hosting()
    assert "Your game is saved" in (await party.run("ann", "play bangar --plain", "place G pi\nquit\n"))[1]
    await (await Client.open(party.port, "ann")).expect("New table")

    bob = await Client.open(party.port, "bob", "play bangar --plain")
    bob.press("place G pi\r")
    await reads(bob, "You placed")
    bob.drop()
    await until(lambda: len(party.terminals) == 1)
    await (await Client.open(party.port, "bob")).expect("High Roost")


@pytest.mark.parametrize(
    ("keys", "line", "echo"),
    [
        ("a b\x17c\r", "a c", "a b\b \bc\n"),
        ("a鶏\x15b\n", "b", "a鶏\b \b\b \b\b \bb\n"),
        ("\x7f\x1b[1;5D\x1bOA\x00a\x1bb\r", "ab", "ab\n"),
        ("\x9b\r", "\ufffd", "\ufffd\n"),
        pytest.param("a" * 2 * MAX_LINE + "\r", "a" * MAX_LINE, "a" * MAX_LINE + "\n", id="too long"),
    ],
)
def test_editing_a_line(keys, line, echo):
    echoed = []
    assert [*map(LineEditor(echoed.append).press, keys)][-1] == line
    assert "".join(echoed) == echo


async def test_the_full_screen_leaves_only_lines_behind_where_there_is_no_alternate_screen(hosting):
    ann = await Client.open((await hosting()).port, "ann", "play bangar")
    await ann.expect("No more tips")
    ann.press("ctrl+c")
    said = await ann.last_words()
    assert "".join(str(ann).split()) == "".join(said.split())
