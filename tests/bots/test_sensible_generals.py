"""`normal` and `easy` under our own additions to Bangar."""

import pytest

from poultry_tui.ai.game_bots import bot_for
from poultry_tui.content import loader
from poultry_tui.core.luck import Luck
from poultry_tui.games.bangar.rules.game import Bangar
from tests.bots.test_generals import steps
from tests.support import standard


def piece(rows, ours, theirs, land=None, rules=None, goals=({}, {}), **more):
    """A set piece on territories of value 3."""
    territories = dict.fromkeys(sorted(set(rows) - set(".\n")), 3) | (land or {})
    sides = [
        {"name": name, "holds": holds} | ({"goal": goal} if goal else {})
        for name, holds, goal in zip(("Us", "Them"), (ours, theirs), goals, strict=True)
    ]
    data = {"game": "bangar", "map": rows, "territories": territories, "sides": sides, "rules": rules or {}}
    return Bangar(loader.from_data(data | more, "test"), 2)


def opening(game, level="normal", seed=""):
    return bot_for(game, level).decide(game.start(), Luck(seed))


def test_normal_musters_into_the_field_that_would_give_nothing():
    game = piece("ABCDE", {"A": "i", "B": ""}, {"E": "i"}, rules={"muster": True, "harvest": True})
    assert opening(game) == "muster B c"


def test_easy_musters_but_sometimes_forgets():
    game = piece("ABCDE", {"A": "i"}, {"E": "i"}, rules={"muster": True})
    assert {opening(game, "easy", str(seed)).split()[0] for seed in range(20)} == {"muster", "attack"}


def test_normal_keeps_a_rich_field_manned_for_the_harvest():
    position = ("ABC", {"A": "i"}, {"C": "i"}, {"A": 4, "B": 1, "C": 1})
    assert opening(piece(*position, rules={"harvest": True, "max_rounds": 2})) == "end"
    assert opening(piece(*position, rules={"max_rounds": 1})) == "attack A B i"


@pytest.mark.parametrize(("fort", "field"), ["AC", "CA"])
def test_normal_attacks_the_field_and_not_the_fort(fort, field):
    game = piece("ABC", {"B": "ppc"}, {"A": "ip", "C": "ip"}, {fort: {"value": 3, "fort": True}})
    assert opening(game).startswith(f"attack B {field}")


@pytest.mark.parametrize("missing", "AC")
def test_normal_completes_a_region(missing):
    regions = {"Vale": {"territories": ["B", missing], "bonus": 3}}
    game = piece("ABC\n.D.\n.E.\n.F.", {"B": "i"}, {"F": "i"}, {"D": 1}, regions=regions)
    assert opening(game) == f"attack B {missing} i"


@pytest.mark.parametrize("level", ["easy", "normal"])
def test_a_general_takes_its_goal_before_richer_land(level):
    game = piece("ABCDE", {"B": "p"}, {"E": "i"}, {"A": 1, "C": 4}, goals=({"take": ["A"]}, {}))
    assert opening(game, level) == "attack B A p"


def test_normal_marches_on_a_distant_goal():
    game = piece("ABCDEFGHI", {"D": "pc"}, {"I": "i"}, goals=({"take": ["A"]}, {}))
    *_, (war, _) = steps(game, [bot_for(game, "normal")] * 2, 1)
    assert (war.result.winners, war.round) == ((0,), 3)


def test_normal_guards_what_a_rival_must_take():
    game = piece("ABCD", {"B": "ppc", "C": ""}, {"D": "ii"}, {"A": 4, "D": 2}, goals=({}, {"take": ["C"]}))
    assert opening(game).startswith("reinforce B C")


def test_normal_storms_a_fort_against_the_odds_on_the_last_day():
    position = ("AB", {"A": "ip"}, {"B": "ppc"}, {"B": {"value": 3, "fort": True}})
    goals = ({"take": ["B"]}, {"outlast": True})
    assert opening(piece(*position, rules={"max_rounds": 1}, goals=goals)).startswith("attack A B")


def test_normal_beats_easy_and_easy_beats_random_in_a_harvest_war():
    game = Bangar(standard("harvest-war"), 2)
    for levels in (["normal", "easy"], ["easy", "random"]):
        bots, wins = [bot_for(game, level) for level in levels], 0
        for seed in range(10):
            *_, (war, _) = steps(game, bots[::-1] if seed % 2 else bots, seed)
            wins += war.result.winners == (seed % 2,)
        assert wins >= 7
