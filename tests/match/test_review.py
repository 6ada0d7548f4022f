import pytest

from poultry_tui.ai import advisor_for
from poultry_tui.match.history import History
from poultry_tui.match.review import judge, review
from tests.ui.driving import new_match, recorded, war


def reviewed(match):
    advisor = advisor_for(match.game)
    judged = [(step, judge(advisor, step)) for step in match.steps]
    return review(advisor.chances(match.game.start()), judged, advisor.exact)


def test_in_a_solved_game_skill_is_the_difference_between_the_two_players_mistakes(monkeypatch):
    monkeypatch.setattr("poultry_tui.match.review.least_mistake", lambda exact: 1e-9)
    match = recorded("chicken-2-players")
    found = reviewed(match)
    assert (found.exact, found.chances[-1]) == (True, (0, 1))
    assert found.skill[0] == pytest.approx(found.given_away[1] - found.given_away[0], abs=1e-6)
    assert min(found.given_away) > 0


def test_throwing_away_a_win_is_a_mistake_with_the_better_move():
    match = new_match("chicken", moves="roll, dice chicken fox fox blank, reroll, dice fox", target=1)
    [mistake] = [moment for moment in reviewed(match).moments if moment.better]
    assert (mistake.number, mistake.seat, mistake.better.move, mistake.better.chance) == (2, 0, "stop", 1)


@pytest.mark.parametrize(
    "name", ["bangar-custom-units-all-fall", "bangar-tie-broken-by-units", "chicken-5-players-house-rules"]
)
def test_any_game_can_be_reviewed_and_is_labelled_an_estimate(name):
    match = recorded(name)
    found = reviewed(match)
    assert not found.exact
    assert [sum(chances) for chances in found.chances] == pytest.approx([1] * (len(match.steps) + 1))
    assert [seat for seat, chance in enumerate(found.chances[-1]) if chance] == list(match.result.winners)


def test_each_die_is_counted_for_its_thrower_against_its_own_faces():
    history = History()
    history.add(war("attack G H ccc, fight, fight, dice 1 1 2 / 3 3 3"))
    history.add(new_match("chicken", moves="roll, dice chicken egg fox blank, reroll, dice chicken chicken chicken"))
    assert (history.dice["Bangar", "Player 1"]["1"].rolled, history.dice["Bangar", "Player 2"]["3"].rolled) == (2, 3)
    chickens = history.dice["Chicken!", "You"]["chicken"]
    assert (chickens.rolled, chickens.expected) == (4, pytest.approx(6 * 2 / 6 + 3 / 6))


def test_the_record_counts_unassisted_games_under_the_strongest_bot():
    history = History()
    for assisted in (False, True):
        match = new_match("chicken", "human,easy,hard", "roll, dice chicken egg fox blank, stop", target=1)
        match.assisted = assisted
        history.add(match)
    assert (dict(history.played), dict(history.won)) == ({("Chicken!", "hard"): 1},) * 2
