import pytest

from poultry_tui.ai.game_bots import advisor_for
from poultry_tui.match.coach import judge, review
from poultry_tui.match.match import RESIGNED, Match
from poultry_tui.match.seats import seat
from poultry_tui.match.stats import DiceStats
from tests.screens.driving import new_match, recorded, war
from tests.support import scenario, standard


def reviewed(match):
    advisor = advisor_for(match.game)
    judged = [(step, judge(advisor, step)) for step in match.steps]
    return review(advisor.chances(match.game.start()), judged, advisor.exact, match.forfeit)


def test_in_a_solved_game_skill_is_the_difference_between_the_two_players_mistakes(monkeypatch):
    monkeypatch.setattr("poultry_tui.match.coach.least_mistake", lambda exact: 1e-9)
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


def test_at_14_to_7_with_3_points_left_to_lose_the_war_is_over_and_nobody_shows_skill():
    sides = [{"holds": {"A": "i", "B": "", "C": "", "D": "i"}}, {"holds": {"E": "ccc", "F": "pppp"}}]
    land = {"map": "ABCDEF", "territories": {"A": 4, "B": 4, "C": 3, "D": 3, "E": 3, "F": 4}}
    match = Match(scenario("bangar", sides=sides, rules={"max_rounds": 1}, **land), seat(["human", "human"]))
    for move in ("end", "attack E D ccc", "fight", "fight", "dice 6 6 6 / 1", "end"):
        match.replay(move)
    found = reviewed(match)
    assert (match.result.scores, set(found.chances)) == ((11, 10), {(1, 0)})
    assert (found.skill, found.luck, found.moments) == ([0, 0], [0, 0], [])


@pytest.mark.parametrize(("players", "rules"), [(2, {}), (3, {"harvest": True, "muster": True, "first_clash": True})])
def test_following_the_hints_is_neither_a_mistake_nor_skill(players, rules):
    match = Match(standard("bangar", max_rounds=2, **rules), seat(["human"] * players), seed=1)
    advisor = advisor_for(match.game)
    while not match.result:
        if match.to_move is None:
            match.throw()
        else:
            match.replay(advisor.options(match.state)[0].move)
    found = reviewed(match)
    assert found.skill == found.given_away == [0] * players


@pytest.mark.parametrize("made_by", ["", "coach", "order", "stand-in"])
def test_nobody_is_blamed_for_a_move_that_was_made_for_them(made_by):
    match = new_match("chicken", moves="roll, dice chicken fox fox blank", target=1)
    match.replay("reroll", made_by)
    found = reviewed(match)
    blamed = any(moment.better for moment in found.moments)
    assert blamed == (found.given_away[0] > 0) == (found.skill[0] < -1e-6) == (not made_by)


def test_resigning_gives_away_what_was_left_and_is_no_luck():
    match = new_match("chicken", moves="roll, dice chicken egg fox blank", target=5)
    match.concede(0, RESIGNED)
    found = reviewed(match)
    assert (found.chances[-1], found.given_away[0]) == ((0, 1), found.chances[-2][0])
    assert found.skill[0] == pytest.approx(-found.chances[-2][0])
    assert found.luck == pytest.approx(found.dice)


def test_each_die_is_counted_for_its_thrower_against_its_own_faces():
    history = DiceStats()
    history.add(war("attack G H ccc, fight, fight, dice 1 1 2 / 3 3 3"))
    history.add(new_match("chicken", moves="roll, dice chicken egg fox blank, reroll, dice chicken chicken chicken"))
    assert (history.dice["Bangar", "Player 1"]["1"].rolled, history.dice["Bangar", "Player 2"]["3"].rolled) == (2, 3)
    chickens = history.dice["Chicken!", "You"]["chicken"]
    assert (chickens.rolled, chickens.expected) == (4, pytest.approx(6 * 2 / 6 + 3 / 6))
