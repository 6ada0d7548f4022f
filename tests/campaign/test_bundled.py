"""What holds of the campaign that we ship. How hard it is comes from benchmarks/campaign.py."""

import pytest

from poultry_tui.campaign.format import BUNDLED_CAMPAIGN, bundled_campaign, check_campaign
from poultry_tui.content.formats import START, Situation, format_of
from poultry_tui.content.loader import Library
from poultry_tui.core.levels import HUMAN
from poultry_tui.simulate.contest import Referee
from poultry_tui.simulate.tally import Contest

MISSIONS = bundled_campaign().missions
NUMBERS = {8: "eight", 9: "nine", 10: "ten", 12: "twelve"}


def test_it_checks_clean_and_lists_every_file():
    assert check_campaign(BUNDLED_CAMPAIGN, Library()).problems == []
    assert {path.stem for path in BUNDLED_CAMPAIGN.parent.iterdir()} == {"campaign", *(one.id for one in MISSIONS)}


@pytest.mark.parametrize("game", ["chicken", "bangar"])
def test_every_rule_is_taught_and_the_game_can_be_started_at_once(game):
    missions = [mission for mission in MISSIONS if mission.scenario.game == game]
    assert {rule for mission in missions for rule in mission.teaches} - {START} == set(format_of(game).tips) - {START}
    assert missions[0].after == ()


@pytest.mark.parametrize("mission", MISSIONS, ids=lambda mission: mission.id)
def test_a_briefing_is_short_and_gives_the_true_terms(mission):
    scenario = mission.scenario
    lines, rules = scenario.briefing.splitlines(), scenario.rules
    assert len(lines) <= 6
    assert max(map(len, lines)) <= 72
    terms = [f"square {rules['target']}" if scenario.game == "chicken" else f"{NUMBERS[rules['max_rounds']]} rounds"]
    terms += [str(side["goal"]["points"]) for side in scenario.sides if side.get("goal", {}).get("points")]
    assert [term for term in terms if term not in scenario.briefing] == []


def taught_by(mission):
    """Its own lessons, and those of the missions that must be won to reach it."""
    return set(mission.teaches).union(*(taught_by(bundled_campaign().mission(id_)) for id_ in mission.after))


@pytest.mark.parametrize("mission", MISSIONS, ids=lambda mission: mission.id)
def test_no_rule_comes_into_play_before_it_is_taught(mission):
    tips, met = format_of(mission.scenario.game).tips, set()
    players = ["normal" if player == HUMAN else "easy" for player in mission.seats]
    referee, seat = Referee(Contest(mission.scenario, tuple(players), 1, 0)), mission.seats.index(HUMAN)
    for seed in range(3):
        match, events = referee.play_match(0, players, seed), []
        for step in match.steps:
            if step.seat == seat:
                now = Situation(match.game, step.before, seat, events)
                met |= {rule for rule, tip in tips.items() if tip.matters(now)}
            events += step.events
    assert met & {"attack", "roll"}
    # These three are due by the clock alone, even where goals decide the war.
    assert met - taught_by(mission) - {START, "scoring", "quiet"} == set()
