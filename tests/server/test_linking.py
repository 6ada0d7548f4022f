import json
import re
import time

import pytest

from poultry_tui.match import record
from poultry_tui.storage import tables
from poultry_tui.storage.player_saves import PlayerSaves
from tests.server.clients import connect, key_of
from tests.server.openssh import key_file, needs_openssh, ssh
from tests.server.test_hosting import SAMPLE


async def code_of(party, name, **options):
    status, output, _ = await party.run(name, "link", **options)
    assert status == 0
    assert re.fullmatch(r"[a-z]{4}(-[a-z]{4}){2}\n", output)
    return output.strip()


async def link(party, name, key):
    """The exit status, and all that was said."""
    status, output, errors = await party.run(key, f"link {await code_of(party, name)}")
    return status, output + errors


def print_of(name):
    return key_of(name).get_fingerprint()


def names(party):
    return sorted(player.name for player, _ in party.lobby.accounts.everyone())


def save_game(party, name):
    saves = PlayerSaves(party.lobby.database, party.lobby.accounts.named(name).id, 9)
    return saves.save(record.read_file(SAMPLE.with_name("record-1.json")), None).id


async def new_guest(party, name):
    return (await party.run(name, "upload --theme coop", 'primary: "#123456"', key=False))[1].split()[-1]


@needs_openssh
async def test_a_second_computer_joins_by_a_code_that_works_once(hosting, tmp_path, caplog):
    caplog.set_level("INFO", "poultry.server")
    party, (user, laptop, stranger) = await hosting(), (key_file(tmp_path, name) for name in ("ann", "laptop", "eve"))
    code = (await ssh(party.port, "ann", "link", user))[1].strip()
    game = save_game(party, "ann")
    assert "already ann" in (await ssh(party.port, "ann", f"link {code}", user))[2]
    assert "has no key" in (await ssh(party.port, "ann", f"link {code}"))[2]
    assert await ssh(party.port, "root", f"link {code.upper()}", laptop) == (0, "This key now plays as ann.\n", "")
    assert (await ssh(party.port, "ann", f"export {game}", laptop))[0] == 0
    assert "wrong, used or too old" in (await ssh(party.port, "eve", f"link {code}", stranger))[2]
    assert names(party) == ["ann"]
    assert code not in caplog.text.lower()


async def test_a_code_dies_with_time_with_a_newer_code_and_with_its_key(hosting):
    party = await hosting()
    await link(party, "ann", "laptop")
    codes = [await code_of(party, "ann"), await code_of(party, "ann"), await code_of(party, "laptop")]
    await party.run("ann", f"keys --remove {print_of('laptop')}")
    assert [(await party.run("eve", f"link {code}"))[0] for code in (codes[0], codes[2])] == [1, 1]
    party.server.keyring._codes.expire(time.monotonic() + party.server.limits.link_seconds)
    assert "too old" in (await party.run("eve", f"link {codes[1]}"))[2]


async def test_guessing_is_stopped_whatever_the_key(hosting):
    party = await hosting(wrong_codes=2)
    code = await code_of(party, "ann")
    errors = [(await party.run(f"eve{n}", f"link {guess}"))[2] for n, guess in enumerate(["x", "y", "z", code])]
    assert ["Too many wrong codes" in error for error in errors] == [False, False, True, True]


async def test_keys_are_listed_and_removed_but_never_the_last(hosting):
    party = await hosting(keys=2)
    assert "only key" in (await party.run("ann", f"keys --remove {print_of('ann')}"))[2]
    await link(party, "ann", "laptop")
    assert "may have 2 keys" in (await link(party, "ann", "phone"))[1]
    listed = json.loads((await party.run("laptop", "keys --json"))[1])
    assert [(key["key"], key["current"]) for key in listed] == [(print_of("ann"), False), (print_of("laptop"), True)]
    assert "that you are using" in (await party.run("ann", f"keys --remove {print_of('ann')}"))[2]
    assert "None of your keys" in (await party.run("eve", f"keys --remove {print_of('ann')}"))[2]
    lost = await party.enter("ann", key="ann")
    await lost.expect("lobby")
    async with connect(party.port, "ann") as idle:
        await idle.run("keys")
        assert (await party.run("laptop", f"keys --remove {print_of('ann')[7:15]}"))[0] == 0
        assert "no longer your player's" in (await idle.run("link")).stderr
    assert "has been removed" in await lost.last_words()
    await (await party.enter("ann", key="ann")).expect("ann is taken(?s:.*)link")
    assert party.lobby.accounts.named("ann").credential == print_of("laptop")


async def test_the_lobby_links_and_removes_keys(hosting):
    party = await hosting()
    ann = await party.enter("ann")
    await ann.choose("SSH keys")
    await ann.expect("Link another computer")
    ann.press("enter")
    code = await ann.expect(r"link ([a-z-]{14})")
    assert (await party.run("laptop", f"link {code}"))[0] == 0
    ann.press("enter", "enter", "down", "enter", "down", "enter")
    await ann.expect("is removed")
    assert (await party.run("ann", "keys"))[1] == f"{print_of('ann')}  this one\n"


async def test_a_guest_takes_a_key_and_keeps_their_games(hosting):
    party = await hosting()
    guest = await new_guest(party, "bob")
    game, terminal = save_game(party, "~bob"), await party.enter(guest, key=False)
    await terminal.expect("No more tips")
    code = await code_of(party, guest, key=False)
    assert (await party.run("bob", f"link {code}"))[1] == "This key now plays as bob.\n"
    farewell = await terminal.last_words()
    assert "You are now bob" in farewell
    assert guest not in farewell
    assert [(await party.run("bob", command))[0] for command in (f"export {game}", "upload --remove coop")] == [0, 0]
    assert "No guest has that code" in (await party.run(guest, "keys", key=False))[2]
    assert not party.lobby.accounts.named("bob").guest


@pytest.mark.parametrize("guest_asks", [True, False])
async def test_a_guest_joins_a_keyed_player_from_either_side(hosting, guest_asks):
    party = await hosting()
    guest, code = await new_guest(party, "bob"), await code_of(party, "ann")
    games = [save_game(party, name) for name in ("~bob", "ann")]
    if guest_asks:
        await party.run("ann", f"link {await code_of(party, guest, key=False)}")
    else:
        await party.run(guest, f"link {code}", key=False)
    assert names(party) == ["ann"]
    assert [(await party.run("ann", f"export {game}"))[0] for game in games] == [0, 0]


async def test_two_accounts_become_one_with_nothing_lost(hosting):
    party = await hosting()
    for name in ("ann", "laptop", "bob"):
        await party.run(name, "upload --theme coop", f'primary: "#12345{len(name)}"')
    ann, laptop, bob = (party.lobby.accounts.named(name).id for name in ("ann", "laptop", "bob"))
    for game, winner, loser in [("chicken", ann, bob), *[("chicken", bob, laptop)] * 2, ("bangar", laptop, bob)]:
        tables.rate(party.lobby.database, game, {winner: tables.Finish(0), loser: tables.Finish(1)})
    longer = next(row for row in tables.leaders(party.lobby.database, "chicken") if row.name == "laptop")
    games = [save_game(party, name) for name in ("ann", "laptop")]
    assert "its own upload `coop`" in (await link(party, "ann", "laptop"))[1]
    await party.run("laptop", "upload --remove coop")
    await party.run("laptop", "upload --name barn", "game: chicken")
    assert (await link(party, "ann", "laptop"))[0] == 0
    assert names(party) == ["ann", "bob"]
    for command in (*(f"export {game}" for game in games), "upload --remove coop", "upload --remove barn"):
        assert (await party.run("laptop", command))[0] == 0
    assert ("ann", longer.rating, 3, 1) in tables.leaders(party.lobby.database, "chicken")
    assert tables.leaders(party.lobby.database, "bangar")[0].name == "ann"
    assert party.lobby.database.rows("PRAGMA foreign_key_check") == []


async def test_a_seat_at_a_table_survives_a_link(hosting):
    party = await hosting()
    table, *_ = await party.table("laptop", "bob")
    table.chairs[table.seat_of(party.lobby.accounts.named("bob").id)].resigned = True
    assert "both that player and bob sit at unfinished tables" in (await link(party, "bob", "laptop"))[1]
    assert (await link(party, "ann", "laptop"))[0] == 0
    player = party.lobby.accounts.find(print_of("ann"))
    assert (player.name, player.id in table.people) == ("ann", True)


@pytest.mark.parametrize("who", ["ann", print_of("ann"), print_of("laptop")], ids=["name", "first key", "second key"])
async def test_a_ban_covers_all_of_a_player_s_keys(hosting, who):
    party = await hosting()
    await link(party, "ann", "laptop")
    earlier = await code_of(party, "ann")
    accounts = party.lobby.accounts
    accounts.set_banned(accounts.credentials_of(who), True)
    for key in ("ann", "laptop"):
        assert "banned" in (await party.run(key, "keys"))[2]
    assert (await party.run("fresh", f"link {earlier}"))[0] == 1
    assert "banned" in (await link(party, "bob", "laptop"))[1]
    accounts.set_banned(accounts.credentials_of(print_of("laptop")), False)
    assert (await party.run("ann", "keys"))[0] == 0


async def test_the_code_is_alone_on_a_terminal_too(hosting):
    async with connect((await hosting()).port, "ann") as connection:
        assert re.fullmatch(r"[a-z-]{14}\r\n", (await connection.run("link", term_type="xterm")).stdout)
