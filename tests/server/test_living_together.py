import json

import pytest

from poultry_tui.core.errors import PoultryError
from poultry_tui.server.tables import lobby
from poultry_tui.server.tables.lounge import Address
from poultry_tui.server.tables.table import DAY
from tests.server.clients import until
from tests.server.club import HOUR
from tests.server.test_hosting import poultry

CAMPAIGN = "name: A Day Out\nmissions: [{scenario: dash.yaml}, duel]\n"


async def test_an_invitation_holds_its_seat_and_reaches_a_player_at_another_table(club):
    await club.party.run("bob", "maps")
    elsewhere, code = await club.begin(), club.offer()
    bob, _ = club.come("bob", elsewhere.code)
    ann, _ = club.come("ann", code)
    lobby.invite(club.lobby, ann, table := ann.table, "bob")
    assert club.announced[-1] == f"ann invites you to table {code}, for Test."
    assert (club.told[-1]["kind"], club.told[-1]["player"], club.told[-1]["code"]) == ("invitation", "bob", code)
    listed = json.loads((await club.party.run("bob", "status --json"))[1])
    assert {each["code"]: each["invited"] for each in listed} == {elsewhere.code: False, code: True}
    club.look_in("cat", code)
    assert not table.started
    lobby.decline(club.lobby, bob, table)
    club.look_in("cat", code)
    assert [chair.name for chair in table.chairs] == ["ann", "cat"]


async def test_a_rematch_invites_a_player_who_has_left(club):
    await club.give_up("bob", table := await club.begin())
    ann, _ = club.come("ann", table.code)
    sequel = club.lobby.rematch(ann, table)
    assert (club.told[-1]["kind"], club.told[-1]["player"], club.told[-1]["code"]) == ("invitation", "bob", sequel.code)


async def test_word_is_sent_once_when_a_deadline_is_near(club):
    await club.begin()
    for hours, kinds in ((17, ["turn"]), (2, ["turn", "deadline"]), (2, ["turn", "deadline"])):
        await club.wait(hours * HOUR)
        club.lobby.keeper.check_tables()
        assert [word["kind"] for word in club.told] == kinds
    assert club.ahead < DAY


@pytest.mark.parametrize("line", ["/msg bob secret", "/W bob secret", "msg bob secret", "/help"])
async def test_a_line_that_looks_like_a_command_is_not_sent(club, line):
    with pytest.raises(PoultryError, match="Not sent"):
        club.lobby.say(club.enter("ann"), line)
    assert not club.lobby.lounge.talk


async def test_the_talk_and_a_mute_outlast_a_restart_and_a_new_name(hosting):
    party = await hosting()
    await party.run("bob", "plain", "say Buy my eggs\n")
    await party.run("cat", "plain", "say Hello\nsay mute is a swan\nsay /mute BOB\n")
    await party.stack.aclose()
    await party.start()
    await party.run("bob", "name rob")
    await party.run("bob", "plain", "say Fresh eggs\n")
    ann, cat = await party.enter("ann"), await party.enter("cat")
    await ann.expect(r"\d\d:\d\d bob: Buy my eggs")
    await cat.expect("cat: mute is a swan")
    assert "eggs" not in str(cat)
    cat.press("/", "unmute rob", "enter")
    await cat.expect("rob: Fresh eggs")


async def test_the_talk_scrolls(hosting):
    party = await hosting()
    speaker = party.lobby.accounts.with_key("bob", "bob")
    for number in range(40):
        party.lobby.lounge.say(f"line {number}.", speaker)
    ann = await party.enter("ann")
    await ann.expect("line 39")
    ann.press("/", *["up"] * 40)
    await ann.expect(r"line 0\.")


async def test_a_shrunken_window_keeps_the_line_takes_no_commands_and_counts_as_away(hosting):
    party = await hosting()
    table, ann, bob = await party.table("ann", "bob")
    clock = party.lobby.game_at(table).runner.clock
    ann.press("/", "be ")
    await ann.expect("› be ")
    ann.resize(45, 9)
    await until(lambda: 0 in clock.absent)
    ann.press("quick")
    await ann.expect("› be quick")
    ann.press("enter")
    await ann.expect("too small")
    ann.press("quick", "enter")
    await bob.expect("ann: be quick")
    assert 0 in clock.absent
    ann.resize(45, 20)
    await ann.expect("Roll")
    assert (clock.absent, table.terms.moves) == ({}, 0)


async def test_the_hosts_campaign_is_offered_and_its_twin_is_refused(hosting, folders, caplog):
    caplog.set_level("INFO")
    folders.scenarios.mkdir(parents=True)
    for name, text in (("a", CAMPAIGN), ("b", CAMPAIGN), ("dash", "game: chicken\nrules: {target: 1}")):
        (folders.scenarios / f"{name}.yaml").write_text(text)
    assert "there is no `id`" in poultry("check", folders.scenarios / "a.yaml").stderr
    assert "broken" not in poultry("scenarios").stdout
    party = await hosting()
    ann = await party.enter("ann")
    await ann.expect("A Day Out")
    await ann.choose("A Day Out")
    await ann.expect("0 of 2 won")
    assert "b.yaml is not served: it would share its stars with `a`" in caplog.text
    said = (await party.run("bob", "plain", "a day out\n1\nresign\n"))[1]
    assert (said.count("Or type A Day Out"), "Type 1 to try again" in said) == (1, True)


@pytest.mark.parametrize("size", [(45, 20), (50, 30)], ids=["45", "50"])
async def test_the_clubs_screens_on_a_phone(hosting, monkeypatch, snapshot, size):
    monkeypatch.setattr("poultry_tui.server.tables.keeper.letters", lambda count: "bcdfg")
    party = await hosting()
    party.lobby.lounge.address = Address("example.org", 2222)
    ann = await party.enter("ann", size=size)
    for name, keys, last_drawn in (
        ("lobby", [], "All is quiet(?s:.*)Move"),
        ("talk", ["/", "Hello"], "› Hello(?s:.*)Scroll"),
        ("new table", ["\x15", "enter", *"jjjjj", "enter"], "Open the table(?s:.*)Generals"),
        ("waiting room", ["enter"], "ann sits down(?s:.*)Start"),
    ):
        ann.press(*keys)
        await ann.expect(last_drawn)
        assert "\n".join(line.rstrip() for line in str(ann).splitlines()) == snapshot(name=name)
