import asyncio
from itertools import product
from math import prod

import pytest

from poultry_tui.ai.game_bots import advisor_for
from poultry_tui.match.concurrency import run_inline
from poultry_tui.match.match import RESIGNED, Match
from poultry_tui.match.past_games import accuracies, catch_up, past_games
from poultry_tui.match.review import NO_MISTAKES, judge, review_of
from poultry_tui.match.seats import seat
from poultry_tui.match.stats import DiceStats
from poultry_tui.storage.local import Store
from tests.bots.test_generals import staged
from tests.screens.driving import new_match, recorded, war
from tests.support import after, play_on, scenario, standard

THROWN_AWAY = "roll, dice chicken fox fox blank, reroll, dice fox, roll, dice chicken blank blank blank, stop"


def reviewed(match):
    return asyncio.run(review_of(run_inline, match))


def test_throwing_away_a_win_is_a_mistake_with_the_better_move_and_a_lesson():
    found = reviewed(new_match("chicken", moves=THROWN_AWAY, target=1))
    [mistake] = found.mistakes
    assert (mistake.number, mistake.seat, mistake.move, mistake.choice.better) == (2, 0, "reroll", "stop")
    assert "finishes 100% of the time" in mistake.reason
    assert found.exact
    assert found.seats[0].lesson.startswith("Near the finish")
    assert (found.seats[0].accuracy < 0.1, found.seats[1].accuracy, found.seats[1].lesson) == (True, 1, NO_MISTAKES)


@pytest.mark.parametrize(
    "name", ["bangar-custom-units-all-fall", "bangar-tie-broken-by-units", "chicken-5-players-house-rules"]
)
def test_any_game_can_be_reviewed_and_no_figure_passes_100_percent(name):
    match = recorded(name)
    found = reviewed(match)
    assert not found.exact
    assert [sum(chances) for chances in found.chances] == pytest.approx([1] * (len(match.steps) + 1))
    assert [seat for seat, chance in enumerate(found.chances[-1]) if chance] == list(match.result.winners)
    assert all(0 <= seat.accuracy <= 1 and -1 <= seat.luck <= 1 and -1 <= seat.skill <= 1 for seat in found.seats)
    assert all(0 <= mistake.choice.loss <= 1 for mistake in found.mistakes)


def test_at_14_to_7_with_3_points_left_to_lose_the_war_is_over_and_nothing_is_luck_or_a_mistake():
    sides = [{"holds": {"A": "i", "B": "", "C": "", "D": "i"}}, {"holds": {"E": "ccc", "F": "pppp"}}]
    land = {"map": "ABCDEF", "territories": {"A": 4, "B": 4, "C": 3, "D": 3, "E": 3, "F": 4}}
    match = Match(scenario("bangar", sides=sides, rules={"max_rounds": 1}, **land), seat(["human", "human"]))
    for move in ("end", "attack E D ccc", "fight", "fight", "dice 6 6 6 / 1", "end"):
        match.replay(move)
    found = reviewed(match)
    assert (match.result.scores, set(found.chances)) == ((11, 10), {(1, 0)})
    assert ([seat.luck for seat in found.seats], found.mistakes, found.swings) == ([0, 0], [], [])


def test_a_war_with_no_dice_has_no_luck_whatever_the_mistakes():
    found = reviewed(war("end, end, end"))
    assert found.mistakes
    assert [seat.luck for seat in found.seats] == [0, 0]


def test_the_luck_of_a_throw_averages_nothing_and_a_miss_is_never_good_luck():
    match = war("attack G H c, fight, fight")
    advisor, before, lucks = advisor_for(match.game), match.state, {}
    chances = {1: 3 / 6, 4: 1 / 6, 5: 1 / 6, 6: 1 / 6}
    for faces in product(chances, repeat=4):
        landed = after(match.game, before, "dice {} / {} {} {}".format(*faces))
        lucks[faces] = advisor.throw_luck(before, landed)[0]
    assert sum(prod(map(chances.get, faces)) * luck for faces, luck in lucks.items()) == pytest.approx(0, abs=1e-6)
    assert lucks[1, 6, 6, 6] < 0 < lucks[6, 1, 1, 1]


def test_a_mistake_is_found_in_a_rout():
    game = war().game
    advisor, lost = (
        advisor_for(game),
        staged(game, {"F": "ppp", "E": "i"}, {"G": "ii", "V": "ccc", "T": "ppp", "Q": "ii"}),
    )
    choice = judge(advisor, lost, "attack F G p")
    assert advisor.chances(lost)[0] < 0.05
    assert choice.loss < 0.05 < choice.cost
    assert choice.contrast


@pytest.mark.parametrize(("players", "rules"), [(2, {}), (3, {"harvest": True, "muster": True, "first_clash": True})])
def test_following_the_hints_is_perfect_accuracy(players, rules):
    match = Match(standard("bangar", max_rounds=2, **rules), seat(["human"] * players), seed=1)
    advisor = advisor_for(match.game)
    while not match.result:
        if match.to_move is None:
            match.throw()
        else:
            match.replay(advisor.options(match.state)[0].move)
    found = reviewed(match)
    assert ([(seat.accuracy, seat.skill) for seat in found.seats], found.mistakes) == ([(1, 0)] * players, [])


@pytest.mark.parametrize("made_by", ["", "coach", "order", "stand-in"])
def test_nobody_is_blamed_for_a_move_that_was_made_for_them(made_by):
    match = new_match("chicken", moves="roll, dice chicken fox fox blank", target=1)
    match.replay("reroll", made_by)
    found = reviewed(match)
    assert bool(found.mistakes) == (found.seats[0].accuracy is not None) == (not made_by)


def test_resigning_is_no_luck():
    match = new_match("chicken", moves="roll, dice chicken egg fox blank", target=5)
    before = reviewed(match)
    match.concede(0, RESIGNED)
    found = reviewed(match)
    assert (found.chances[-1], found.seats[0].luck) == ((0, 1), before.seats[0].luck)


async def test_accuracy_is_kept_for_each_finished_game_without_help_and_outlives_it(folders):
    store, helped = Store(folders.store), new_match("chicken", target=5)
    helped.mark_assisted()
    matches = new_match("chicken", moves=THROWN_AWAY, target=1), play_on(helped), new_match("chicken", moves="roll")
    blundered, *_ = [store.save(match, None) for match in matches]
    await catch_up(store, run_inline, "", print)
    store.delete(blundered.id)
    assert (len(past_games(store)), past_games(store)[blundered.id].mistakes) == (2, [2])
    assert accuracies(store, "chicken") == [(await review_of(run_inline, matches[0])).seats[0].accuracy]


def test_each_die_is_counted_for_its_thrower_against_its_own_faces():
    history = DiceStats()
    history.add(war("attack G H ccc, fight, fight, dice 1 1 2 / 3 3 3"))
    history.add(new_match("chicken", moves="roll, dice chicken egg fox blank, reroll, dice chicken chicken chicken"))
    assert (history.dice["Bangar", "Player 1"]["1"].rolled, history.dice["Bangar", "Player 2"]["3"].rolled) == (2, 3)
    chickens = history.dice["Chicken!", "You"]["chicken"]
    assert (chickens.rolled, chickens.expected) == (4, pytest.approx(6 * 2 / 6 + 3 / 6))
