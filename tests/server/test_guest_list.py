from poultry_tui.server.tables.lounge import Address


async def test_an_invitation_waits_in_the_lobby_and_its_line_is_whole(hosting):
    party = await hosting()
    party.lobby.lounge.address = Address("a-rather-long-name.games.of-the-club.example.org", 22022)
    await party.run("bob", "maps")
    table, ann = await party.table("ann", start=False)
    table.terms.public = False
    await ann.choose("Invite a player")
    ann.press("nobody", "enter")
    await ann.expect("Nobody here is called `nobody`")
    ann.press("BOB", "enter")
    await ann.expect("invites bob, who will see it at their next login")
    await ann.expect(rf"ssh -t -p 22022 bob@a-rather-long-name.games.of-the-club.example.org\s+join\s+{table.code}")
    bob = await party.enter("bob")
    await bob.expect(f"You are invited to table {table.code}")
    await bob.expect("Decline")
    bob.press("d")
    await ann.expect("bob declines")
    assert not table.is_listed_for(party.lobby.accounts.named("bob").id)


async def test_a_removed_player_sits_down_again_only_if_invited(hosting):
    party = await hosting()
    table, ann, bob = await party.table("ann", "bob", start=False)
    await ann.expect("bob sits down")
    ann.press("up")
    await ann.expect("enter Remove")
    ann.press("enter", "down", "enter")
    await bob.expect("have been removed")
    bob = await party.enter("bob", f"join {table.code}")
    await bob.expect("have been removed")
    assert [chair.name for chair in table.chairs] == ["ann", ""]
    ann.press("down", "down", "enter", "tab", "enter")
    await bob.expect("You are invited")
    bob.press("right", "enter")
    await bob.expect(r"bob +you")


async def test_an_invitation_to_a_slow_table_outlives_a_restart_and_its_shared_map(hosting):
    party = await hosting()
    await party.run("bob", "upload --share", "extends: chicken\nname: Bog trot")
    ann = await party.enter("ann")
    await ann.choose("Maps")
    await ann.expect("Bundled")
    ann.press("enter", "enter")
    await ann.move_to("Players")
    ann.press(*["down"] * 5, "left", "enter")
    code = await ann.expect(r"join (\w{5})(?s:.*)a week a move")
    ann.press("enter", "bob", "enter", "/", "Until tomorrow", "enter")
    await ann.expect("Nobody needs to wait(?s:.*)invites bob(?s:.*)ann: Until tomorrow")
    ann.press("d")
    await ann.expect("Give up your seat")
    ann.press("enter", "q")
    await ann.expect(f"{code}  waiting")
    await party.run("bob", "unshare bog-trot")
    await party.stack.aclose()
    bob = await (await hosting()).enter("bob")
    await bob.expect(f"You are invited to table {code}: Bog trot")
    bob.press("enter")
    await bob.expect("▸ Sit down(?s:.*)ann: Until tomorrow")
    bob.press("enter")
    await bob.expect("Bog trot · round 1")
