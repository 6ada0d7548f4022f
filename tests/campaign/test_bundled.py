"""What holds of the campaign that we ship. How hard it is comes from benchmarks/campaign.py."""

import pytest

from poultry_tui.campaign.format import BUNDLED_CAMPAIGN, bundled_campaign, check_campaign
from poultry_tui.content.formats import START
from poultry_tui.content.loader import Library

MISSIONS = bundled_campaign().missions
NUMBERS = {8: "eight", 9: "nine", 10: "ten", 12: "twelve", 13: "thirteen"}


def test_it_checks_clean_and_lists_every_file():
    assert check_campaign(BUNDLED_CAMPAIGN, Library()).problems == []
    assert {path.stem for path in BUNDLED_CAMPAIGN.parent.iterdir()} == {"campaign", *(one.id for one in MISSIONS)}


@pytest.mark.parametrize("game", ["chicken", "bangar"])
def test_each_game_can_be_started_at_once(game):
    assert next(mission for mission in MISSIONS if mission.scenario.game == game).after == ()


@pytest.mark.parametrize("mission", MISSIONS, ids=lambda mission: mission.id)
def test_a_briefing_is_short_and_gives_the_true_terms(mission):
    scenario = mission.scenario
    lines, rules = scenario.briefing.splitlines(), scenario.rules
    assert len(lines) <= 6
    assert max(map(len, lines)) <= 72
    terms = [f"square {rules['target']}" if scenario.game == "chicken" else f"{NUMBERS[rules['max_rounds']]} rounds"]
    terms += [str(side["goal"]["points"]) for side in scenario.sides if side.get("goal", {}).get("points")]
    assert [term for term in terms if term not in scenario.briefing] == []


def test_each_mission_has_an_idea_of_its_own():
    assert len({mission.tips[START] for mission in MISSIONS}) == len(MISSIONS)
