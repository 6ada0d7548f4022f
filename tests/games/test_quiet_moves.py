"""The highlighted move, and moves typed by their first letters."""

import pytest

from poultry_tui.content.loader import Library
from poultry_tui.core.errors import IllegalMoveError
from poultry_tui.match.match import Match
from poultry_tui.match.seats import seat
from tests.screens.driving import war
from tests.support import new_match, play_on


@pytest.mark.parametrize("name", Library().files())
def test_quiet_moves_alone_end_any_game_and_never_march_retreat_or_reroll(name):
    scenario = Library().load(name)
    match = play_on(Match(scenario, seat(["human", *["easy"] * (scenario.players[0] - 1)]), 1), quietly=True)
    verbs = {step.move.split()[0] for step in match.steps if step.seat == 0}
    assert match.result
    assert verbs.isdisjoint({"attack", "reinforce", "retreat", "reroll", "chicken-out", "hold"})


@pytest.mark.parametrize("harvest", [False, True])
def test_they_seldom_beat_normal(harvest):
    games = [new_match("bangar", "human,normal", seed, harvest=harvest, max_rounds=12) for seed in range(20)]
    assert sum(0 in play_on(match, quietly=True).result.winners for match in games) <= 2


def test_placing_and_mustering_start_where_the_player_last_was():
    assert new_match("bangar", "human,human").quiet_move == "place A c"
    placing = new_match("bangar", "human,human")
    for move in ("place V c", "place A i"):
        placing.replay(move)
    index = placing.game.board.index
    assert index[placing.quiet_move.split()[1]] in placing.game.board.land[index["V"]].neighbours


def test_chores_are_done_well():
    match = war("attack G H ccc, fight, fight, dice 4 1 1 / 1 1 1")
    assert match.quiet_move == "lose i"
    match = war(
        "attack G H c, fight, fight, dice 1 / 6 1 1, end, attack H G iip, fight, fight, dice 6 6 6 / 4 4, lose ii"
    )
    assert (match.legal, match.quiet_move) == (["levy i", "levy ii", "levy none"], "levy ii")


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        ("r G F c", None),
        ("r F G p", "reinforce F G p"),
        ("a g h cc", "attack G H cc"),
        ("att G H ccc?", "attack G H ccc?"),
        ("e", "end"),
    ],
)
def test_a_move_may_be_typed_by_its_first_letters(typed, move):
    match = war()
    if move:
        assert match.whole_move(typed) == move
    else:
        with pytest.raises(IllegalMoveError, match="is full"):
            match.submit(0, match.whole_move(typed))


def test_a_start_that_several_moves_share_is_refused():
    with pytest.raises(IllegalMoveError, match="Type more of it"):
        war().whole_move("a G")
