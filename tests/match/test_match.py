import pytest

from poultry_tui.core.errors import IllegalMoveError
from poultry_tui.match import record
from poultry_tui.match.match import Forfeit
from poultry_tui.match.seats import seat
from tests.support import new_match, play_on

both_games = pytest.mark.parametrize(
    "start", [lambda seed=1: new_match(seed=seed), lambda seed=1: new_match("bangar", "human,easy", seed, max_rounds=9)]
)


@both_games
def test_the_seed_decides_the_game(start):
    assert play_on(start()).moves == play_on(start()).moves != play_on(start(2)).moves


@both_games
def test_the_game_is_the_same_across_an_undo(start):
    match = play_on(start(), until=45)
    for _ in range(8):
        match.undo(0)
    assert play_on(match).moves == play_on(start()).moves


@both_games
@pytest.mark.parametrize("moves", [0, 1, 30, 45])
def test_the_game_is_the_same_across_a_resume(start, moves):
    resumed = record.read(record.write(play_on(start(), until=moves)), "saved")
    assert play_on(resumed).moves == play_on(start()).moves


def test_taking_back_your_own_last_move_is_free():
    match = play_on(new_match("bangar", "human,human"), until=1)
    match.undo(0)
    assert (match.state, match.moves, match.assisted) == (match.game.start(), [], False)


@pytest.mark.parametrize("game", ["chicken", "bangar"], ids=["dice", "a reply"])
class TestUndoPast:
    def test_marks_a_game_against_bots_for_good(self, game):
        match = play_on(new_match(game), until=2)
        match.undo(0)
        assert (match.moves, match.assisted) == ([], True)
        assert record.read(record.write(match), "saved").assisted

    def test_is_refused_between_people(self, game):
        match = play_on(new_match(game, "human,human"), until=2)
        with pytest.raises(IllegalMoveError, match="Between people"):
            match.undo(0)
        assert (len(match.moves), match.assisted) == (2, False)


@pytest.mark.parametrize("player", [1, None])
def test_undo_needs_a_move_of_your_own(player):
    with pytest.raises(IllegalMoveError, match="no move of yours"):
        play_on(new_match(), until=2).undo(player)


@pytest.mark.parametrize(
    ("moves", "player", "move", "reason"),
    [(0, 1, "roll", "not your move"), (1, 0, "dice egg egg egg egg", "not your move"), (999, 0, "roll", "over")],
)
def test_a_seat_moves_only_in_its_turn_and_never_picks_its_dice(moves, player, move, reason):
    match = play_on(new_match(), until=moves)
    before = match.moves
    with pytest.raises(IllegalMoveError, match=reason):
        match.submit(player, move)
    assert match.moves == before


@pytest.mark.parametrize("act", [lambda m: m.submit(0, "roll"), lambda m: m.replay("roll"), lambda m: m.undo(0)])
def test_a_forfeit_is_final(act):
    match = play_on(new_match(), until=2)
    match.forfeit = Forfeit(1, "timed out")
    with pytest.raises(IllegalMoveError, match="over"):
        act(match)


def test_the_usual_names():
    assert [s.name for s in seat(["human", "easy", "easy"])] == ["You", "Rooster", "Pullet"]
    assert [s.name for s in seat(["human", "easy", "human"])] == ["Player 1", "Rooster", "Player 3"]
