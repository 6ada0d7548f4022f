from poultry_tui.campaign.format import bundled_campaign
from poultry_tui.content.files import BUNDLED


async def test_each_player_has_their_own_campaign_in_lines_and_on_the_screen(hosting):
    party, race = await hosting(), next(one for one in bundled_campaign().missions if one.scenario.game == "chicken")
    _, said, errors = await party.run("ann", "plain", f"campaign\n{race.id}\nroll\nquit\n")
    assert ("Tip, rolling:" in said, errors) == (True, "")
    assert str(BUNDLED) not in said
    assert "under way" in (await party.run("ann", "plain", "campaign\n"))[1]
    assert "under way" not in (await party.run("bob", "plain", "campaign\n"))[1]
    bob = await party.enter("bob")
    await bob.choose("Campaign")
    await bob.expect(bundled_campaign().name)
    bob.press("enter", "enter")
    await bob.expect("limit you to one star|No more tips")
