from poultry_tui.march.camp import Camp
from tests.server.test_daily import saves_of


async def test_each_player_has_a_march_of_their_own_that_outlasts_a_restart(hosting):
    party = await hosting()
    for name in ("Ann", "Bob"):
        client = await party.enter(name)
        await client.expect("Long March")
        await client.choose("Long March")
        await client.expect("war 1 of 7")
    client.press("enter", "enter")
    await client.expect(r"\+0 grain")
    anns, bobs = (Camp(saves_of(party, name)).march for name in ("Ann", "Bob"))
    assert (anns.road, bobs.road is None, anns.seed == bobs.seed) == (None, False, False)
    await party.stack.aclose()
    await party.start()
    await (await party.enter("Bob")).expect(r"\+0 grain")
    status, said, _ = await party.run("Ann", "plain", b"march\nquit\n")
    assert status == 0
    assert f"1. {anns.roads()[0].kind}, {anns.roads()[0].twist}." in said
