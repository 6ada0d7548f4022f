"""Bangar's coach: its figures agree with one another, and its reasons are true, under every rule."""

import pytest

from poultry_tui.ai.bot import Contender
from poultry_tui.games import set_out
from poultry_tui.games.bangar.bots.advisor import BangarAdvisor
from poultry_tui.match.coach import compared, real_chances, verdict
from poultry_tui.match.seats import contenders, seat
from tests.bots.test_generals import generated
from tests.screens.driving import recorded
from tests.support import RECORDS, after, scenario, standard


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
            assert all(0 <= option.chance <= 1 for option in options)


def war(west, east, rules=None, **keys):
    territories = {"A": 3, "B": 2, "C": {"value": 2, "fort": True}, "D": 4}
    return set_out(
        scenario("bangar", map="ABCD", territories=territories, sides=[west, east], rules=rules or {}, **keys), 2
    )


WEST, EAST = {"holds": {"A": "ii", "B": "i"}}, {"holds": {"C": "i", "D": "i"}}
HARVEST = {"harvest": True, "season_rounds": 1, "muster": True}
FAR = {"holds": {"D": "i"}}


@pytest.mark.parametrize(
    ("game", "moves", "better", "kind", "reason"),
    [
        (
            war({"holds": {"A": "i", "B": "i"}}, {"holds": {"C": "pp", "D": "i"}}),
            "attack B C i",
            "end",
            "poor odds",
            "This makes a 1% attack on C (2 points, 2 units); the better move risks no units in a battle.",
        ),
        (
            war({"holds": {"A": "i", "B": "i"}, "goal": {"take": ["C"]}}, FAR),
            "end",
            "attack B C i",
            "goal",
            "This gives up the chance to win at once; the better move wins the war this turn.",
        ),
        (
            war({"holds": {"A": "i", "B": "i"}, "army": {"infantry": 2, "pike": 0, "cavalry": 0}}, FAR, HARVEST),
            "attack B C i, reinforce A B i",
            "end",
            "empty land",
            "This leaves A empty, to yield nothing; the better move harvests A (3 points).",
        ),
        (
            war({"holds": {"A": "cc", "B": ""}}, {"holds": {"C": "i", "D": ""}, "goal": {"take": ["B"]}}),
            "end",
            "reinforce A B cc",
            "goal",
            "This leaves B, a rival's goal, unguarded; the better move keeps B out of reach.",
        ),
        (
            war({"holds": {"A": "i", "B": "cc"}}, {"holds": {"C": "", "D": "i"}}),
            "end",
            "attack B C cc",
            "missed attack",
            "This makes no attack; the better move takes C (2 points) unopposed.",
        ),
        (
            war({"holds": {"A": "i", "B": "i"}}, {"holds": {"C": "pp", "D": "i"}}),
            "attack B C i, fight",
            "retreat B",
            "poor odds",
            "This has only a 1% chance to take C; the better move saves 1 infantry in B.",
        ),
        (
            war({"holds": {"A": "i", "B": "i"}}, FAR, HARVEST),
            "muster A i",
            "muster A c",
            "recruits",
            "This calls up only 1 infantry; the better move calls up 1 cavalry.",
        ),
    ],
)
def test_a_reason_compares_the_two_moves(game, moves, better, kind, reason):
    earlier, _, worse = moves.rpartition(", ")
    contrast = BangarAdvisor(game).contrast(after(game, game.start(), earlier), worse, better)
    assert (contrast.kind, compared(contrast)) == (kind, reason)


def test_an_estimate_is_against_the_players_who_are_there():
    game = set_out(standard("harvest-war"), 2)
    advisor = BangarAdvisor(game)
    weak, middling, equal, strong = (
        real_chances(advisor, game.start(), contenders(seat(["human", rival]), "bangar"))[0][0]
        for rival in ("easy", "1700", "human", "expert")
    )
    assert weak > 0.9 > middling > equal + 0.1
    assert equal == pytest.approx(strong, abs=0.02)  # following the hints is as good as `expert`


def test_an_exact_figure_is_for_perfect_play_whoever_is_there():
    game = war({"holds": {"A": "i", "B": "i"}}, EAST, {"max_rounds": 1})
    advisor, weak = BangarAdvisor(game), contenders(seat(["human", "random"]), "bangar")
    assert real_chances(advisor, game.start(), weak) == (advisor.chances(game.start()), True)


def test_the_coach_says_when_a_map_is_beyond_it():
    game = generated(60, 2, {})
    assert "cannot judge" in verdict(BangarAdvisor(game), game.start(), (Contender(), Contender())).doubt


def test_a_hint_offers_a_muster():
    game = war({"holds": {"A": "i", "B": ""}}, EAST, HARVEST)
    assert BangarAdvisor(game).options(game.start())[0].move.startswith("muster")
