"""A seat may be a strength, which is played, shown and rated as the nearest that can be made."""

import json
import sqlite3
from contextlib import closing
from itertools import pairwise

import pytest

from poultry_tui.ai.game_bots import bot_for
from poultry_tui.ai.strengths import recipes
from poultry_tui.api import load
from poultry_tui.content.generals import distinct_levels
from poultry_tui.match import record
from poultry_tui.match.match import RESIGNED, Match
from poultry_tui.match.results import ratings
from poultry_tui.match.seats import seat
from poultry_tui.simulate.contest import MOST_MOVES, play_out
from poultry_tui.storage.local import Store
from tests.support import new_match, play_on, standard

SCENARIOS = ("bangar", "harvest-war", "chicken")


@pytest.mark.parametrize("name", SCENARIOS)
def test_the_strengths_have_no_gaps_and_each_errs_less_than_the_last(name):
    made = recipes(standard(name))
    assert "1500" in made
    for (weak, worse), (strong, better) in pairwise(made.items()):
        assert int(strong) == int(weak) + 100
        assert better.noise < worse.noise or better.level != worse.level


@pytest.mark.parametrize(
    ("name", "weak", "strong", "games"), [("harvest-war", 1200, 1700, 8), ("chicken", 1300, 1500, 100)]
)
def test_a_higher_strength_wins_most_games(name, weak, strong, games):
    game = load(name, 2)
    bots = [bot_for(game, str(strong)), bot_for(game, str(weak))]
    ends = (play_out(game, bots[:: -1 if seed % 2 else 1], seed, MOST_MOVES)[-1] for seed in range(games))
    assert sum(end.result.winners == (seed % 2,) for seed, end in enumerate(ends)) > 0.65 * games


def test_a_strength_repeats_its_game_from_a_seed():
    first, second = (play_on(new_match("harvest-war", "1100,1600", max_rounds=3)).moves for _ in range(2))
    assert first == second


def test_a_strength_out_of_reach_is_shown_and_rated_as_the_nearest(folders):
    match = new_match("chicken", "human,2200")
    assert json.loads(record.write(match))["seats"][1]["player"] == "1500"
    match.concede(0, RESIGNED)
    (store := Store(folders.store)).save(match, None)
    assert store.results()[0].strengths == [None, 1500]


def test_a_stored_result_keeps_the_rating_that_it_was_played_for(folders, monkeypatch):
    match = Match(standard("harvest-war"), seat(["human", "pip"]), 1)
    match.concede(0, RESIGNED)
    (store := Store(folders.store)).save(match, None)
    before = ratings(store.results(), "bangar")
    monkeypatch.setattr("poultry_tui.content.generals._ratings", lambda path: {"pip": {"bangar": 3000}})
    assert ratings(store.results(), "bangar") == before
    assert before[1] < before[0] - 20


def test_levels_that_are_one_opponent_are_listed_as_one():
    assert distinct_levels("chicken")["normal"] == ["normal", "hard", "expert"]
    assert list(distinct_levels("bangar")) == ["random", "easy", "normal", "hard", "expert"]


def test_a_result_from_before_ratings_were_stored_has_those_of_its_day(folders):
    match = Match(standard("harvest-war"), seat(["human", "hard"]), 1)
    match.concede(0, RESIGNED)
    Store(folders.store).save(match, None)
    with closing(sqlite3.connect(folders.store)) as database, database:
        database.execute("UPDATE results SET facts = json_remove(facts, '$.strengths')")
    assert Store(folders.store).results()[0].strengths == [None, 1870]
