from datetime import date

import pytest

from poultry_tui.daily.war import war_of
from poultry_tui.match.match import Match
from poultry_tui.match.seats import seat
from poultry_tui.match.tips import OwnTips, Tips
from poultry_tui.storage.local import Store
from tests.support import new_match, play_on


@pytest.fixture
def store(folders):
    return Store(folders.store)


def titles(match, store, own=OwnTips(), moves=100_000):  # noqa: B008
    tips, shown = Tips(match, store, own), []
    while not match.result and len(match.steps) < moves:
        shown += [tip.title for tip in tips.due()] if match.to_move in match.people else []
        play_on(match, len(match.steps) + 1)
    return shown


def test_a_rule_is_explained_once_in_whatever_game_it_is_met(store):
    first = titles(new_match("bangar", max_rounds=6), store)
    assert {"The war", "Placing", "Attacking"} <= set(first)
    assert len(first) == len(set(first))
    assert titles(new_match("bangar", max_rounds=6), store) == []
    assert "The race" in titles(new_match("chicken"), store)


def test_the_daily_war_says_before_any_placing_that_empty_land_yields_nothing(store):
    titles(new_match("bangar", max_rounds=6), store)
    match = Match(war_of(date(2026, 12, 29)).scenario, seat(["normal", "human"]), 1)
    [tip] = Tips(match, store, OwnTips()).due()
    assert "empty land yields nothing" in tip.text


def test_a_missions_own_words_and_lessons_come_once_and_not_on_a_retry(store):
    titles(new_match(), store)
    own = OwnTips("mine first", {"start": "Run."}, ["roll"])
    assert titles(new_match(), store, own) == ["The idea", "Rolling"]
    assert titles(new_match(), store, own) == []


def test_a_tip_that_was_never_reached_is_still_to_come(store):
    assert next(Tips(new_match(), store, OwnTips()).due()).title == "The race"
    assert titles(new_match(), store, moves=1) == ["Rolling"]


def test_the_first_format_of_the_memo_is_read(store):
    store.remember("tip chicken start", 1)
    assert titles(new_match(), store, moves=1) == ["Rolling"]


def test_a_tip_comes_when_its_rule_first_matters(store):
    match, phases = new_match("duel", "human,easy"), {}
    tips = Tips(match, store, OwnTips())
    while not match.result:
        phases |= {tip.title: match.state.phase.name for tip in tips.due()} if match.to_move == 0 else {}
        play_on(match, len(match.steps) + 1)
    assert [phases[title] for title in ("Placing", "Attacking", "Casualties")] == ["PLACE", "TURN", "LOSE"]
