from types import SimpleNamespace

import pytest

from poultry_tui.core.errors import PoultryError
from poultry_tui.server.screens.lobby import LobbyScreen
from poultry_tui.server.tables.lounge import Address, Lounge

WELCOME = "Café club\n\nBe kind."

NO_TALK = SimpleNamespace(lobby_talk=list)


async def test_talk_in_the_lobby_is_plain_and_limited(hosting, folders):
    party = await hosting(chat_burst=1, chat_seconds=1000)
    (folders.server / "welcome.txt").write_text(WELCOME)
    ann, bob = await party.enter("ann"), await party.enter("bob")
    await ann.expect("Café club")
    await bob.expect("2 players here")
    changes = party.lobby.changes.count
    ann.press("/", "[b]hello", "enter")
    await bob.expect(r"ann: \[b\]hello")
    ann.press("/", "again", "enter")
    await ann.expect("a lot of clucking")
    assert (len(party.lobby.lounge.talk), party.lobby.changes.count) == (1, changes)


@pytest.mark.parametrize(
    "saved",
    [
        WELCOME.encode(),
        f"{WELCOME}\n\n".replace("\n", " \r\n").encode("utf-8-sig"),
        WELCOME.replace("\n", "\r").encode(),
        WELCOME.encode("utf-16"),
        f"\x1b]0;title\x07\x1b[1;31m{WELCOME}\x1b[0m".encode(),
    ],
)
def test_a_welcome_reads_the_same_however_it_was_saved(tmp_path, saved):
    lounge = Lounge(tmp_path, Address("h"), NO_TALK)
    assert lounge.welcome == ""
    (tmp_path / "welcome.txt").write_bytes(saved)
    assert lounge.welcome == WELCOME


def test_a_welcome_past_the_limit_is_logged(tmp_path, caplog):
    caplog.set_level("INFO", "poultry.server")
    (tmp_path / "welcome.txt").write_text("x" * 5000)
    assert (Lounge(tmp_path, Address("h"), NO_TALK).welcome, "limit of 4 KB" in caplog.text) == ("", True)


def test_addresses():
    written = ("example.org", "example.org:22", "::1", "[::1]:22")
    assert [*map(Address.parse, written)] == [("example.org", 0), ("example.org", 22), ("::1", 0), ("::1", 22)]
    assert Address("h", 22).command("a b", "join BCDFG") == "ssh -t -p 22 'a b@h' join BCDFG"
    for text in ("", "a b", "-oX", "h:port", "h:70000", "me@h"):
        with pytest.raises(PoultryError, match="not an address"):
            Address.parse(text)


async def test_maps_are_shared_kept_and_played_from_the_lobby(hosting):
    party = await hosting()
    await party.run("ann", "upload", "extends: chicken\nname: Bog trot\nauthor: Granny")
    ann, bob = await party.enter("ann"), await party.enter("bob")
    for client in ann, bob:
        await client.choose("Maps")
        await client.expect("Bundled")
    ann.press("enter")
    await ann.choose("Share it")
    await bob.expect(r"Bog trot +ann")
    bob.press("up", "enter")
    await bob.choose("Keep a copy")
    await bob.expect("Your copy is `bog-trot-by-ann`")
    bob.press("enter", "enter")
    await bob.choose("Open a table")
    await bob.expect(r"‹ Bog trot(?s:.*)by Granny via ann")


async def test_a_covered_lobby_is_not_redrawn_for_talk_and_catches_up(hosting, monkeypatch):
    party, repainted = await hosting(), set()
    ann, bob = await party.enter("ann"), await party.enter("bob")
    await bob.choose("Maps")
    await bob.expect("Bundled")
    repaint = LobbyScreen.repaint_soon
    monkeypatch.setattr(LobbyScreen, "repaint_soon", lambda s: (repainted.add(s.user.player.name), repaint(s)))
    for text in ("first", "second"):
        party.lobby.lounge.say(text, party.lobby.accounts.with_key("cat", "cat"))
        await ann.expect(f"cat: {text}")
    assert repainted == {"ann"}
    bob.press("q")
    await bob.expect("cat: second")
