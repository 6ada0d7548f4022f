"""A player's record on a server."""


async def test_a_result_is_its_players_alone_and_the_whole_menu_fits(hosting):
    party = await hosting()
    ann = await party.enter("ann", "play chicken")
    await ann.expect("r Roll")
    ann.press("x")
    await ann.choose("Resign")
    await ann.expect("Rematch")
    for name, shown in (
        ("ann", r"Against bots: 11\d\d(?s:.*)0 of 1 "),
        ("bob", "Against bots: none yet(?s:.*)Club rating, against people: none yet"),
    ):
        client = await party.enter(name)
        await client.expect("Campaign(?s:.*)Daily war(?s:.*)Stats(?s:.*)Settings(?s:.*)Quit(?s:.*)Choose")
        await client.choose("Stats")
        await client.expect(shown)
