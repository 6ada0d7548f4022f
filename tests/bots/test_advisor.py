"""Bangar's coach: its figures agree with one another, and its reasons are true, under every rule."""

import pytest

from poultry_tui.games import set_out
from poultry_tui.games.bangar.bots.advisor import BangarAdvisor, Reasons
from tests.screens.driving import recorded
from tests.support import RECORDS, after, scenario


@pytest.mark.parametrize("name", [path.stem for path in RECORDS if path.stem.startswith("bangar")])
def test_the_best_hint_is_worth_what_the_position_is_in_every_phase(name):
    match = recorded(name)
    advisor, legal = BangarAdvisor(match.game), match.game.legal
    one_of_each_verb = {step.move.split()[0]: step for step in reversed(match.steps)}
    for step in [*one_of_each_verb.values(), *match.steps[-6:]]:
        chances = advisor.chances(step.before)
        assert sum(chances) == pytest.approx(1)
        assert (max(chances) == 1) <= advisor.endgame.proved(step.before).exact
        if step.seat is not None:
            assert advisor.options(step.before)[0].chance == chances[step.seat]
            options = advisor.options(step.before, including=step.move)
            assert step.move in {option.move for option in options} <= set(legal(step.before))
            assert all(0 <= option.chance <= 1 and option.reason.endswith(".") for option in options)


def war(west, east, rules=None, **keys):
    territories = {"A": 3, "B": 2, "C": {"value": 2, "fort": True}, "D": 4}
    return set_out(
        scenario("bangar", map="ABCD", territories=territories, sides=[west, east], rules=rules or {}, **keys), 2
    )


WEST, EAST = {"holds": {"A": "ii", "B": "i"}}, {"holds": {"C": "i", "D": "i"}}
HARVEST = {"harvest": True, "season_rounds": 1, "muster": True}
MIDDLE = {"regions": {"The Middle": {"territories": ["B", "C"], "bonus": 5}}}


@pytest.mark.parametrize(
    ("game", "moves", "words"),
    [
        (war(WEST, EAST), "attack B C i", "it takes the fort at C from 1 infantry 25% of the time"),
        (war(WEST | {"goal": {"take": ["C"]}}, EAST), "attack B C i", "Winning would complete your goal."),
        (war(WEST | {"goal": {"take": ["C", "D"]}}, EAST), "attack B C i", "win a part of your goal"),
        (war(WEST | {"goal": {"points": 7}}, EAST), "attack B C i", "bring you to your goal of 7 points"),
        (war(WEST | {"goal": {"points": 7}}, EAST), "end", "2 points short of your goal"),
        (war(WEST | {"goal": {"outlast": True}}, EAST, {"max_rounds": 8}), "end", "at most 8 rounds to hold out"),
        (war(WEST | {"goal": {"take": ["B"]}}, EAST), "end", "Ends the war in a win, by your goal."),
        (war(WEST, EAST | {"goal": {"take": ["B"]}}), "reinforce A B i", "would guard a rival's goal"),
        (war(WEST, EAST | {"goal": {"take": ["B"]}}), "reinforce B A i", "B, a rival's goal, would be left open"),
        (war(WEST, EAST | {"goal": {"take": ["B", "C"]}}), "attack B C i", "keep C from a rival whose goal it is"),
        (war(WEST, EAST, **MIDDLE), "attack B C i", "complete The Middle (a bonus of 5)"),
        (war(WEST, EAST, **MIDDLE), "attack B C i, fight, retreat D, end, attack D C i", "break a rival's hold on The"),
        (war(WEST, EAST, HARVEST), "attack B C i", "cut a rival's next harvest from 6 to 4"),
        (war(WEST, EAST, HARVEST), "end, end, end", "Banks 10 points (2 times over, this season)"),
        (
            war({"holds": {"A": "i", "B": ""}}, EAST, HARVEST),
            "muster B p",
            "Musters 1 pike in B. The move would raise your next harvest from 3 to 5.",
        ),
    ],
)
def test_a_reason_says_what_the_move_is_good_for(game, moves, words):
    earlier, _, move = moves.rpartition(", ")
    assert words in Reasons(game).of(after(game, game.start(), earlier), move)


def test_a_hint_offers_a_muster():
    game = war({"holds": {"A": "i", "B": ""}}, EAST, HARVEST)
    assert BangarAdvisor(game).options(game.start())[0].move.startswith("muster")
