"""Pars and feats, counted from games whose every move is written out."""

import pytest

from poultry_tui.campaign.format import Challenge, Stars, measures_of, played_by, stars
from poultry_tui.games import set_out
from tests.support import scenario

WAR = scenario(
    "bangar",
    map="ABCDE",
    territories=dict.fromkeys("ABCDE", 3),
    sides=[{"holds": {"A": "", "B": "cc"}}, {"holds": {"C": "iii", "D": "ii", "E": "p"}}],
    rules={"harvest": True, "first_clash": True, "max_rounds": 3},
)
WAR_MOVES = (
    "attack B C cc, dice 4 4 / 1 1 1, lose ii, fight, fight, dice 4 1 / 6, lose c, levy ii, end,"
    "attack D C ii, dice 1 1 / 6 6 6, end,"  # both attackers fall
    "attack C D c, end, attack E D p, dice 1 / 1, fight, retreat C, end,"
    "attack C D iic, dice 1 1 1 / 1, fight, retreat E, end, end"
)
RACE = scenario("chicken", jumps={4: 7, 8: 6}, rules={"target": 9})
RACE_MOVES = (
    "roll, dice chicken chicken chicken chicken, stop, roll, dice fox fox fox blank,"
    "roll, dice chicken blank blank blank, stop, roll, dice fox fox fox fox,"
    "roll, dice fox fox fox chicken, roll, dice chicken fox blank blank, stop,"
    "roll, dice chicken chicken chicken fox, stop"
)


def played(written, moves, seat=0):
    game = set_out(written, 2)
    state, events = game.start(), []
    for move in moves.split(","):
        state, happened = game.apply(state, move.strip())
        events += happened
    return played_by(seat, game, state, events)


def figures(written, moves):
    seats = [played(written, moves, seat) for seat in (0, 1)]
    return {kind: tuple(map(measure.figure, seats)) for kind, measure in measures_of(written.game).items()}


def test_every_figure_of_a_war():
    assert figures(WAR, WAR_MOVES) == {
        "rounds": (3, 3),
        "margin": (3, -3),
        "losses": (1, 5),
        "survivors": (3, 1),
        "territories": (4, 1),
        "ceded": (1, 3),
        "victories": (2, 0),
        "defences": (1, 0),
        "upsets": (1, 0),
        "levied": (2, 0),
        "retreats": (1, 1),
        "harvest": (6, 3),
    }


def test_every_figure_of_a_race():
    assert figures(RACE, RACE_MOVES) == {
        "rounds": (4, 4),
        "margin": (8, -8),
        "busts": (1, 2),
        "rival_busts": (2, 1),
        "chickens": (4, 1),
        "shortcuts": (1, 0),
    }


@pytest.mark.parametrize(
    ("par", "feat", "earned"),
    [
        ({"rounds": 4}, {"chickens": 4}, Stars(True, True, True)),
        ({"rounds": 3}, {"chickens": 3}, Stars(True, False, True)),
        ({"rounds": 5}, {"chickens": 5}, Stars(True, True, False)),
    ],
)
def test_a_bound_is_met_by_equalling_it(par, feat, earned):
    challenges = [Challenge("chicken", *item) for each in (par, feat) for item in each.items()]
    assert stars(played(RACE, RACE_MOVES), *challenges) == earned


def test_only_a_win_earns_stars():
    easy = Challenge("chicken", "rounds", 100)
    assert stars(played(RACE, RACE_MOVES, seat=1), easy, easy) == (False, False, False)
    assert stars(played(RACE, "roll"), easy, easy) == (False, False, False)
    assert stars(played(RACE, RACE_MOVES), None, easy) == (True, False, True)
