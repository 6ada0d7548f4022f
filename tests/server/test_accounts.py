import shutil
import sqlite3
from contextlib import closing

import pytest

from poultry_tui.core.errors import PoultryError
from poultry_tui.server.accounts.accounts import Accounts, looks_like_code, tidy_name
from poultry_tui.server.limits import RateLimit
from poultry_tui.storage.server import FILE_NAME, ServerDatabase
from tests.server.clients import key_of
from tests.server.test_hosting import SAMPLE, line_of
from tests.server.test_linking import code_of, names, new_guest

# Unicode's default-ignorable characters that Python calls printable, and other blanks.
UNSEEN = "\u034f\u115f\u1160\u17b4\u17b5\u180b\u180f\u2800\u3164\ufe00\ufe0f\uffa0\U0001d159\U000e0100"


@pytest.fixture
def accounts(tmp_path):
    with closing(ServerDatabase(tmp_path)) as database:
        yield Accounts(database)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        *(("bob", f"bob{unseen}") for unseen in UNSEEN),
        *(("bob", other) for other in ("BOB", "b\u043eb", "\u0412\u041e\u0412", "B\u039fB", "b0b", "𝐛𝐨𝐛", "\u223cbob")),
        *(("alice", other) for other in ("ALICE", "AIice", "a1ice")),
        ("modern", "rnodern"),
        ("\u05d3\u05d5\u05d3", "\u05d3l\u05d3"),
        ("Ian", "ian"),
        ("Ian", "lan"),
        ("Straße", "STRASSE"),
        ("jos\u00e9", "jose\u0301"),
    ],
)
def test_names_that_look_alike_are_one(accounts, first, second):
    accounts.with_key("first", first)
    assert accounts.with_key("second", second).name == tidy_name(second) + "2"
    accounts.with_key("third", "cat")
    with pytest.raises(PoultryError, match="is taken here"):
        accounts.rename(accounts.find("third"), second)
    assert accounts.with_key("first", first).name == first


def test_names_that_differ_stay_apart(accounts):
    names = ["ian", "lan", "jose", "josé", "hen🐔", "hen🐓", "דנה1", "דנה2", "小鸡", "小鸭", "Иван", "Ivan", "नमस्ते"]
    names += ["Søren", "Soren", "Łukasz", "Lukasz"]
    assert [accounts.with_key(name, name).name for name in names] == names


def test_a_bot_s_name_cannot_be_imitated(accounts):
    assert accounts.with_key("key", "R\u043e\u043ester").name.endswith("2")


def test_older_accounts_keep_names_that_now_collide(accounts):
    names = ["bob", "bob\u1160", "b\u043eb", "cat\u1160"]
    for name in names:
        accounts.note_login(accounts.add(name, name, guest=False), name)
    assert [accounts.with_key(name, name.replace("\u1160", "\u3164")).name for name in names] == names
    assert [accounts.named(name).credential for name in names] == names
    older = accounts.find("b\u043eb")
    assert [accounts.rename(older, name).name for name in ("rob", "b\u043eb")] == ["rob", "b\u043eb"]


def test_a_known_player_gets_in_though_the_store_cannot_be_written(accounts):
    ann, (guest, code) = accounts.with_key("key", "ann"), accounts.new_guest("bob")
    accounts._database.execute("PRAGMA query_only = ON")
    assert (accounts.with_key("key", "annie"), accounts.returning_guest(code)) == (ann, guest)


async def test_a_server_full_of_accounts_still_lets_its_players_in(hosting):
    party = await hosting(accounts=2)
    code = (await party.run("ann", "link"))[1].strip()
    guest = (await party.run("bob", "upload --settings", "pace: instant", key=False))[1].split()[-1]
    for key in (True, False):
        assert "has 2 accounts, and takes no more" in (await party.run("cat", "export 1", key=key))[2]
    assert (await party.run("ann", f"link {code}", key="laptop"))[0] == 0
    for name, key in (("ann", True), ("ann", "laptop"), (guest, False)):
        assert "You have no game" in (await party.run(name, "export 1", key=key))[2]


@pytest.mark.parametrize("exempt", [True, False])
async def test_new_accounts_from_one_address(hosting, exempt):
    party = await hosting(new_accounts=2, exempt_loopback=exempt)
    errors = [(await party.run(name, "export 1"))[2] for name in ("ann", "ann", "bob", "cat", "ann")]
    assert ["2 new accounts a day" in error for error in errors] == [False, False, False, not exempt, False]


async def test_an_invited_key_is_past_the_limits_on_accounts(hosting, tmp_path):
    (keys := tmp_path / "keys").write_text(line_of("ann"))
    party = await hosting(keys, accounts=0)
    assert key_of("ann").get_fingerprint() in (await party.run("ann", "keys"))[1]


def test_a_ration_comes_back_a_while_after_its_first_use():
    now = 0
    rate_limit = RateLimit(2, 10, lambda: now)
    rate_limit.spend("here")
    now = 9
    rate_limit.spend("here")
    assert (rate_limit.is_spent("here"), rate_limit.is_spent("there")) == (True, False)
    now = 11
    assert not rate_limit.is_spent("here")


def test_each_player_of_the_first_format_keeps_their_name_and_key(tmp_path):
    with closing(sqlite3.connect(shutil.copy(SAMPLE, tmp_path / FILE_NAME))) as old:
        before = old.execute("SELECT id, name, guest, credential FROM players").fetchall()
    with closing(ServerDatabase(tmp_path)) as database:
        accounts = Accounts(database)
        assert before
        assert [accounts.find(credential) for *_, credential in before] == before
        for id_, _, guest, credential in before:
            assert [key.fingerprint for key in accounts.keys(id_)] == ([] if guest else [credential])


def test_the_sample_of_format_3_has_a_player_with_two_keys(tmp_path):
    shutil.copy(SAMPLE.with_name("server-3.sqlite3"), tmp_path / FILE_NAME)
    with closing(ServerDatabase(tmp_path)) as database:
        accounts = Accounts(database)
        keys = accounts.keys(accounts.named("ann").id)
        assert [accounts.find(key.fingerprint).name for key in keys] == ["ann", "ann"]


async def test_a_known_key_keeps_its_name_until_it_asks_for_another(hosting):
    party = await hosting()
    await party.run("ann", "keys")
    await (await party.enter("root", key="ann")).expect("You are ann")
    assert (await party.run("root", "name Ann of Ely", key="ann"))[1].startswith("You are now Ann of Ely.")
    assert (await party.run("root", "name bob", key="bob"))[0] == 0
    for name in ("ANN", "You", "guest-bcdfg-hjkmn-pqrs", "..."):
        assert (await party.run("bob", f"name {name}"))[0] == 1
    assert names(party) == ["Ann of Ely", "bob"]


@pytest.mark.parametrize("key", [False, "new"])
async def test_a_guests_code_with_a_slip_is_trimmed_or_refused(hosting, key):
    party = await hosting()
    code = await new_guest(party, "cat")
    for typed in (f" {code} ", f"{code}.", f"`{code.upper()}`", code.replace("-", " "), code.replace("-", "")):
        assert (await party.run(typed, "upload --remove nothing", key=key))[2].endswith("You have `coop`.\n")
    slips = [code[:at] + code[at + 1 :] for at in (0, 6, 14, 22)]
    for typed in (*slips, code[6:], code[:17], f"{code}x", f"{code[:14]}a{code[15:]}", f"name {code}"):
        assert "looks like a guest's code" in (await party.run(typed, "keys --json" if key else "maps", key=key))[2]
    assert names(party) == ["~cat"]


def test_ordinary_names_do_not_look_like_codes():
    ordinary = ("guest", "guest1", "Guest of honour", "Chrząszcz", "Schwartzkopf", "catchphrase", "HP-Z240-Workstation")
    assert not any(map(looks_like_code, ordinary))


async def test_the_chat_limit_outlasts_a_connection(club):
    for _ in range(club.lobby.limits.chat_burst):
        club.lobby.say(ann := club.enter("ann"), "Cluck.")
        club.lobby.leave(ann, dropped=True)
    with pytest.raises(PoultryError, match="a lot of clucking"):
        club.lobby.say(club.enter("ann"), "Cluck.")


@pytest.mark.parametrize(("limit", "what"), [("shared_each", "2 shared maps"), ("uploads", "2 uploads")])
async def test_a_link_cannot_take_a_player_past_a_limit(hosting, limit, what):
    party = await hosting(**{limit: 1})
    for name in ("ann", "laptop"):
        await party.run(name, f"upload --share --name {name}", "extends: chicken")
    code = await code_of(party, "ann")
    assert f"{what}, and the limit for a player is 1" in (await party.run("laptop", f"link {code}"))[2]
    await party.run("laptop", "upload --remove laptop")
    assert (await party.run("laptop", f"link {code}"))[0] == 0
