import json

import pytest

from poultry_tui.match import record
from poultry_tui.match.concession import Concession
from poultry_tui.match.concurrency import run_inline
from poultry_tui.match.match import Match
from poultry_tui.match.runner import GameSpec, Runner
from poultry_tui.match.seats import seat
from tests.support import scenario

pytestmark = pytest.mark.usefixtures("short_rehearsals")
LAND = {"A": {"value": 4}, "B": {"value": 1}, "C": {"value": 2}}


def war_led_by(lead, players="human,normal", own="cccc", theirs="i", seed=1):
    """At the person's second turn."""
    sides = [{"army": {"cavalry": 4}, "holds": {"A": own}}, {"holds": {"C": theirs}}]
    rules = {"harvest": True, "max_rounds": 5}
    made = scenario("bangar", map="ABC", territories=LAND, sides=sides, rules=rules, head_start={"2": [lead, 0]})
    match = Match(made, seat(players.split(",")), seed)
    for move in ("end", "end"):
        match.replay(move)
    return match


def concession_in(match, saved=None):
    save = None if saved is None else lambda match: saved.append(record.write(match))
    return Concession(Runner(GameSpec.of(match), run_inline, save, match=match), run_inline)


async def test_a_won_war_is_due_once_even_across_a_resume():
    concession = concession_in(war_led_by(200), saved := [])
    assert await concession.is_due()
    assert concession.offer() == "Rooster offers to concede"
    assert not await concession.is_due()
    assert not await concession_in(record.read(saved[-1], "saved")).is_due()


@pytest.mark.parametrize("match", [war_led_by(0, own="i", theirs="cc"), war_led_by(200, "human,human")])
async def test_an_open_war_or_another_person_concedes_nothing(match):
    assert not await concession_in(match).is_due()


async def test_a_weak_rival_does_not_concede_before_the_war_is_fought():
    assert not await concession_in(war_led_by(0, "human,random", own="i", theirs="ii")).is_due()


async def test_accepting_ends_the_game_with_real_moves_and_no_help():
    concession = concession_in(match := war_led_by(200), saved := [])
    assert await concession.accept()
    again = record.read(saved[-1], "saved")
    assert (again.result.winners, again.assisted, again.moves, len(saved)) == ((0,), False, match.moves, 1)
    own = [number for number, step in enumerate(again.steps, 1) if step.seat == 0]
    assert json.loads(saved[-1])["notes"]["made_by"] == {"concession": own[1:]}


async def test_a_play_that_loses_gives_the_position_back():
    concession = concession_in(match := war_led_by(0, "human,hard", own="i", theirs="cc"), saved := [])
    match.state = before = match.state._replace(banked=(0, 500))
    assert not await concession.accept()
    assert (match.state, match.moves, match.assisted, saved) == (before, ["end", "end"], False, [])


async def test_a_long_lead_in_a_race_is_conceded_too():
    made = scenario("chicken", rules={"target": 30}, players=2, head_start={"2": [24, 0]})
    assert await concession_in(Match(made, seat(["human", "normal"]), 1)).is_due()
