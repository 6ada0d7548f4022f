"""What must hold of every game, whatever its rules and number of players."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from poultry_tui.core.errors import IllegalMoveError
from poultry_tui.games import GAMES, seats_of
from poultry_tui.match import record
from poultry_tui.match.match import Match
from poultry_tui.match.seats import seat
from tests.support import play_on, scenario, standard


def switches(*names):
    return dict.fromkeys(names, st.booleans())


RACES = st.builds(
    scenario,
    st.just("chicken"),
    jumps=st.sampled_from([{}, {3: 8, 8: 1, 6: 0}]),
    rules=st.fixed_dictionaries(
        {"target": st.integers(9, 25), "bust_at": st.integers(2, 4), "chicken_out_cost": st.integers(0, 2)}
        | switches("reroll_bust_penalty", "equal_turns")
    ),
)
WAR_RULES = st.fixed_dictionaries(
    {"markers": st.sampled_from([1, 3, 11]), "quiet_rounds": st.integers(1, 4), "max_rounds": st.integers(5, 15)}
    | switches("double_armies", "hold_reserve", "levy_on_any_capture")
)
ISLES = {"map": "ABC.G\nDEF.H", "territories": dict(zip("ABCDEFGH", (6, 2, 3, 1, 4, 2, 5, 1), strict=True))}
GEESE = {
    "goose": {"symbol": "g", "count": 2, "hits_on": 1, "worth": 0},
    "pike": {"symbol": "p", "count": 3, "hits_on": 5, "worth": 0},
}
WARS = WAR_RULES.map(lambda rules: standard("bangar", **rules)) | st.builds(
    lambda rules, units: scenario("bangar", **ISLES, links=[["C", "G"]], players={"max": 6}, units=units, rules=rules),
    WAR_RULES,
    st.sampled_from([None, GEESE]),
)


def dice_are_conserved(game, race):
    assert game.starting_hand <= race.hand <= len(game.dice)
    assert len(race.faces) in (0, race.hand)
    assert all(face in (*die.faces, "hatched") for face, die in zip(race.faces, game.dice, strict=False))
    assert min(race.scores) >= 0


def units_are_conserved(game, war):
    board = game.board
    for player in range(game.players):
        assert Counter(war.on_board(player) + war.reserves[player]) == Counter(board.army.full)
        assert war.owners.count(player) <= board.army.markers + bool(war.prize or war.result)
    for territory, owner, force in zip(board.land, war.owners, war.units, strict=True):
        assert len(force) <= (0 if owner is None else territory.value)
        assert owner is None or not territory.closed


KINDS = {"chicken": (RACES, dice_are_conserved), "bangar": (WARS, units_are_conserved)}


def refusal(game, state, move):
    try:
        game.apply(state, move)
    except IllegalMoveError as error:
        return str(error)
    return None


def near_misses(move, words, rng):
    """The move with each word in turn swapped for another, and with one fewer and one more."""
    parts = move.split()
    swapped = [[*parts[:n], rng.choice(words), *parts[n + 1 :]] for n in range(len(parts))]
    return map(" ".join, [*swapped, parts[:-1], [*parts, rng.choice(words)]])


@pytest.mark.parametrize("kind", GAMES)
@settings(max_examples=30, derandomize=True, deadline=None, database=None)
@given(data=st.data(), rng=st.randoms(use_true_random=True))
def test_every_game_keeps_the_contract(kind, data, rng):
    scenarios, conserved = KINDS[kind]
    chosen = data.draw(scenarios)
    players = [rng.choice(["random", "random", "easy", "normal"]) for _ in range(rng.choice(seats_of(chosen)))]
    match = play_on(Match(chosen, seat(players), rng.getrandbits(32)), until=5000)
    game, moves = match.game, match.moves
    words = sorted({word for move in moves for word in move.split()})

    assert match.result.winners
    assert match.result.ending in game.endings
    assert match.result.scores == game.scores(match.state)
    assert (match.to_move, list(match.legal), list(game.dice_due(match.state))) == (None, [], [])

    for step in match.steps:
        conserved(game, step.after)
        legal = game.legal(step.before)
        assert len(set(legal)) == len(legal)
        assert bool(legal) == (step.seat is not None) != bool(game.dice_due(step.before))
        assert step.seat is None or step.move in legal
        short_cut = game.advance(step.before, step.move) if legal else game.land(step.before, step.move.split()[1:])
        assert short_cut == step.after
        for move in rng.sample(legal, min(len(legal), 8)):
            assert game.tidy(move) == move
            conserved(game, game.apply(step.before, move)[0])
        for move in map(game.tidy, [*rng.choices(moves, k=4), *near_misses(step.move, words, rng)]):
            if move not in legal and not (step.seat is None and move.startswith("dice ")):
                assert refusal(game, step.before, move), move

    again = record.read(record.write(match), "record")
    assert (again.state, again.moves, again.game.scenario) == (match.state, moves, chosen)
