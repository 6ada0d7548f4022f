from collections import Counter

import pytest

from poultry_tui.core.errors import IllegalMoveError, PoultryError
from poultry_tui.games import set_out
from poultry_tui.games.chicken.rules.game import RacePhase
from tests.support import after, scenario, standard

TWO = "roll, dice chicken chicken blank blank, stop"
NONE = "roll, dice blank blank blank blank, stop"
BUST_ON_REROLL = "roll, dice chicken fox egg blank, reroll, dice fox fox chicken"


def race(moves="", scores=(0, 0), hand=4, jumps=None, **rules):
    game = set_out(scenario("chicken", rules=rules, jumps=jumps), len(scores))
    return game, after(game, game.start()._replace(scores=scores, hand=hand), moves)


def test_the_dice_are_four_white_four_yellow_and_four_orange():
    assert Counter((die.kind, " ".join(die.faces)) for die in race()[0].dice) == {
        ("white", "chicken chicken egg egg fox blank"): 4,
        ("yellow", "chicken chicken chicken egg fox blank"): 4,
        ("orange", "double chicken chicken fox fox blank"): 4,
    }


@pytest.mark.parametrize("players", [1, 9])
def test_it_is_for_two_to_eight(players):
    with pytest.raises(PoultryError, match="2 to 8 players"):
        set_out(standard("chicken"), players)


def test_seat_0_starts_on_square_0_with_the_white_dice():
    state = set_out(standard("chicken"), 3).start()
    assert (state.to_move, state.scores, state.hand) == (0, (0, 0, 0), 4)


@pytest.mark.parametrize(("hand", "legal"), [(4, {"roll"}), (5, {"roll", "chicken-out"})])
def test_chickening_out_needs_more_than_the_starting_hand(hand, legal):
    game, state = race(hand=hand)
    assert set(game.legal(state)) == legal


@pytest.mark.parametrize(("square", "cost", "left"), [(5, 1, 4), (5, 3, 2), (0, 1, 0), (2, 3, 0)])
def test_chickening_out_returns_the_dice_and_moves_back_but_never_below_0(square, cost, left):
    game, state = race("chicken-out", (square, 0), 9, chicken_out_cost=cost)
    assert (state.scores, state.hand, state.to_move, game.legal(state)) == ((left, 0), 4, 0, ("roll",))


def test_three_foxes_score_nothing_hatch_nothing_and_return_the_dice():
    _, state = race("roll, dice fox fox fox egg chicken chicken", (5, 0), 6)
    assert (state.scores, state.hand, state.to_move) == ((5, 0), 4, 1)


@pytest.mark.parametrize(("bust_at", "to_move"), [(2, 1), (3, 0)])
def test_bust_at_sets_the_number_of_foxes(bust_at, to_move):
    assert race("roll, dice fox fox chicken blank", bust_at=bust_at)[1].to_move == to_move


def test_eggs_hatch_yellow_before_orange():
    game, state = race("roll, dice egg egg" + " chicken" * 5 + ", reroll", hand=7)
    assert list(game.dice_due(state)) == [game.dice[die].faces for die in (0, 1, 7, 8)]
    assert [game.dice[die].kind for die in (7, 8)] == ["yellow", "orange"]


def test_eggs_hatch_only_while_the_coop_has_dice():
    assert race("roll, dice egg egg egg" + " blank" * 8, hand=11)[1].hand == 12


def test_a_reroll_throws_every_blank_egg_and_hatched_die_and_nothing_else():
    game, state = race("roll, dice chicken fox egg blank, reroll")
    assert list(game.dice_due(state)) == [game.dice[die].faces for die in (2, 3, 4)]


def test_with_nothing_to_throw_stop_is_the_only_move():
    game, state = race("roll, dice chicken chicken fox fox")
    assert game.legal(state) == ("stop",)


def test_there_is_one_reroll_and_its_eggs_hatch_too():
    _, state = race("roll, dice chicken fox egg blank, reroll, dice egg chicken egg")
    assert (state.scores, state.hand, state.to_move) == ((2, 0), 7, 1)


def test_the_foxes_of_both_rolls_count_together():
    _, state = race(BUST_ON_REROLL, (5, 0))
    assert (state.scores, state.hand, state.to_move) == ((5, 0), 4, 1)


def test_stopping_scores_each_chicken_and_passes_on_the_hatched_dice():
    _, state = race("roll, dice chicken egg" + " blank" * 6 + " double, stop", hand=9)
    assert (state.scores, state.hand, state.to_move) == ((3, 0), 10, 1)


@pytest.mark.parametrize(("square", "winners"), [(22, None), (23, (0,)), (24, (0,))])
def test_the_first_to_reach_or_pass_the_target_wins_at_once(square, winners):
    _, state = race(TWO, (square, 24))
    assert (state.result and state.result.winners, state.scores) == (winners, (square + 2, 24))


@pytest.mark.parametrize(
    ("moves", "square", "left"),
    [(BUST_ON_REROLL, 5, 3), (BUST_ON_REROLL, 1, 0), ("roll, dice fox fox fox chicken", 5, 5)],
    ids=["counts both rolls", "stops at 0", "spares a first roll"],
)
def test_the_reroll_bust_penalty(moves, square, left):
    assert race(moves, (square, 0), reroll_bust_penalty=True)[1].scores == (left, 0)


@pytest.mark.parametrize(("last", "winners"), [(22, (0,)), (23, (0, 2)), (24, (2,))], ids=["held", "tie", "passed"])
def test_equal_turns_play_the_round_out_and_a_tie_is_shared(last, winners):
    game, state = race(f"{TWO}, {NONE}", (23, 0, last), equal_turns=True)
    assert state.to_move == 2
    assert after(game, state, TWO).result.winners == winners


@pytest.mark.parametrize(
    ("moves", "square", "hand", "left"),
    [
        pytest.param(TWO, 5, 4, 10, id="go forwards and do not chain"),
        pytest.param(TWO, 8, 4, 2, id="go backwards"),
        pytest.param(TWO, 6, 4, 8, id="need an exact landing"),
        pytest.param(NONE, 10, 4, 10, id="need a score"),
        pytest.param("chicken-out", 8, 5, 7, id="ignore chickening out"),
        pytest.param(BUST_ON_REROLL, 9, 4, 7, id="ignore the penalty"),
    ],
)
def test_jumps(moves, square, hand, left):
    assert race(moves, (square, 0), hand, {7: 10, 10: 2}, reroll_bust_penalty=True)[1].scores == (left, 0)


def test_a_jump_to_the_target_wins():
    assert race(TWO, jumps={2: 25})[1].phase is RacePhase.OVER


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ("chicken-out", "more than 4 dice"),
        ("stop", "`roll`"),
        ("roll, stop", "in the air"),
        ("roll, dice egg", "4 dice are due, not 1"),
        ("roll, dice double egg egg egg", "No white die has a face `double`"),
        ("roll, dice fox fox chicken chicken, reroll", "nothing to re-roll"),
        (f"{TWO}, roll", "over"),
    ],
)
def test_a_refusal_gives_the_rule(moves, reason):
    with pytest.raises(IllegalMoveError, match=reason):
        race(moves, target=2)
