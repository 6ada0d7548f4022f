import shutil
from dataclasses import replace

import pytest

from poultry_tui.campaign.format import load_campaign
from poultry_tui.campaign.missions import Attempt, begin, can_be_eased, players_of
from poultry_tui.campaign.progress import Progress
from poultry_tui.storage.local import Store
from tests.support import CASES, SAMPLES, play_on

CAMPAIGN = load_campaign(CASES / "campaign" / "campaign.yaml")
DASH, CHASE = CAMPAIGN.missions


@pytest.fixture
def store(folders):
    return Store(folders.store)


def finish(store, mission, key=CAMPAIGN.key, eased=False, **marks):
    vars(match := begin(key, mission, eased)).update(marks)
    return store.save(play_on(match), None)


def test_a_win_opens_the_next_mission_and_outlives_its_saved_game(store):
    assert not Progress(store, CAMPAIGN.key).is_open(CHASE)
    store.delete(finish(store, DASH).id)
    progress = Progress(store, CAMPAIGN.key)
    assert progress.stars(DASH) == {"win": True, "par": True, "feat": False}
    assert (progress.next(CAMPAIGN), progress.tally(CAMPAIGN)) == (CHASE, (2, 5))
    assert store.results()[0].earned == {"format": 1, "stars": ["win", "par"]}
    assert Progress(store, "another").earned == {}


@pytest.mark.parametrize(("how", "stars"), [("assisted", {"win"}), ("eased", {"win"}), ("practice", None)])
def test_help_or_an_easier_rival_earns_one_star_and_practice_none(store, how, stars):
    finish(store, DASH, **{how: True})
    assert Progress(store, CAMPAIGN.key).earned.get("dash") == stars


def test_stars_add_up_over_games_and_a_loss_takes_none_away(store):
    finish(store, DASH)
    finish(store, replace(DASH, par=None, feat=DASH.feat._replace(bound=4)))
    finish(store, replace(DASH, seats=CHASE.seats))
    assert Progress(store, CAMPAIGN.key).earned == {"dash": {"win", "par", "feat"}}


def test_the_next_mission_is_onward_and_one_that_was_passed_over_comes_last(store):
    campaign = replace(CAMPAIGN, missions=(aside := replace(DASH, id="aside"), DASH, CHASE))
    finish(store, DASH)
    assert Progress(store, CAMPAIGN.key).next(campaign) == CHASE
    finish(store, CHASE, eased=True)
    assert Progress(store, CAMPAIGN.key).next(campaign) == aside


def test_a_mission_stays_open_when_another_is_put_before_it(store):
    finish(store, DASH)
    assert Progress(store, CAMPAIGN.key).is_open(replace(DASH, after=("prologue",)))


def test_a_saved_mission_is_under_way_until_it_ends_or_is_deleted_and_needs_no_file(store):
    slot = store.save(play_on(begin(CAMPAIGN.key, DASH), until=2), None)
    assert Progress(store, CAMPAIGN.key).under_way == {"dash": slot.id}
    assert Attempt(store.load(slot.id)[0]).mission == replace(DASH, path="", idea=DASH.scenario.description)
    assert "campaign.yaml" not in store.record(slot.id)
    store.delete(slot.id)
    assert Progress(store, CAMPAIGN.key).under_way == {}


@pytest.mark.parametrize("terms", [None, 7, "x", {"par": {"laps": 3}, "seats": ["human", "gone"], "teaches": [[1]]}])
def test_terms_that_cannot_be_read_leave_the_star_for_winning(terms):
    match = begin(CAMPAIGN.key, DASH)
    match.origin["terms"] = terms
    assert Attempt(play_on(match)).stars() == ["win"]


@pytest.mark.parametrize(
    ("rival", "easier"), [("expert", "easy"), ("spur", "easy"), ("pip", "random"), ("random", "random")]
)
def test_the_usual_easier_rival_is_easier(rival, easier):
    mission = replace(DASH, seats=("human", rival))
    assert (players_of(mission, eased=True), can_be_eased(mission)) == (["human", easier], rival != easier)


def test_progress_and_a_mission_stored_in_format_1_open(tmp_path):
    store = Store(shutil.copy(SAMPLES / "campaign-1.sqlite3", tmp_path / "games.sqlite3"))
    progress = Progress(store, CAMPAIGN.key)
    assert (progress.earned, progress.under_way) == ({"dash": {"win", "par"}}, {"chase": 2})
    attempt = Attempt(store.load(2)[0])
    assert (attempt.eased, attempt.mission.par, attempt.mission.seats) == (True, CHASE.par, CHASE.seats)


@pytest.mark.parametrize(("seats", "pieces"), [(("human", "spur"), [0, 1]), (("spur", "human"), [1, 0])])
def test_the_player_has_the_same_piece_from_any_seat(seats, pieces):
    assert [seat.piece for seat in begin("key", replace(DASH, seats=seats)).seats] == pieces
