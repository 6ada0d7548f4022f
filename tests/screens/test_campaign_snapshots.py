"""The campaign's screens, with missions of the tests' own, so that tuning the bundled ones changes no picture."""

from dataclasses import replace

import pytest

from poultry_tui.campaign.format import load_campaign
from poultry_tui.campaign.missions import begin
from poultry_tui.campaign.screen import CampaignScreen
from poultry_tui.storage.local import Store
from tests.screens.driving import app_at
from tests.screens.test_snapshots import LARGE, SMALL, showing
from tests.support import CASES, play_on

CAMPAIGN = load_campaign(CASES / "campaign" / "campaign.yaml")


@pytest.mark.parametrize("size", [SMALL, LARGE], ids=["80", "120"])
def test_map(snap_compare, folders, size):
    rows = ("...wwhppp..", ".gwwgrhhpw.", "gvffgrggkww", "ggffmrgfggs", ".ggmmr.ffs.")
    places = enumerate([(0, 3), (3, 1), (4, 3), (7, 2), (9, 3)])
    missions = tuple(replace(CAMPAIGN.missions[0], id=f"{n}", at=at, after=(f"{n - 1}",)[:n]) for n, at in places)
    for mission in missions[:2]:
        Store(folders.store).save(play_on(begin(CAMPAIGN.key, mission)), None)
    app = app_at(lambda: CampaignScreen(replace(CAMPAIGN, map=rows, missions=missions)))
    assert snap_compare(app, terminal_size=size, run_before=showing("", "2 of 5 won"))


@pytest.mark.parametrize(
    ("keys", "words"),
    [("enter", "Against"), ("enter enter enter enter", "rolls."), ("enter enter x enter enter", "March on")],
    ids=["briefing", "tip", "stars"],
)
def test_mission(snap_compare, folders, keys, words):
    folders.settings.write_text("pace: instant\nremarks: false\n")  # a remark is picked by the seed, which is new
    assert snap_compare(app_at(lambda: CampaignScreen(CAMPAIGN)), run_before=showing(keys, words))
