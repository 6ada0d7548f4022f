"""`hard` and `expert` under our own rules, on a map that the fit has never seen."""

import numpy as np
import pytest

from poultry_tui.ai.bot import RandomBot
from poultry_tui.content import loader
from poultry_tui.core.luck import Luck
from poultry_tui.games.bangar.bots.evaluation import Evaluation
from poultry_tui.games.bangar.bots.levels import ExpertWarBot, HardWarBot
from poultry_tui.games.bangar.rules.game import Bangar
from poultry_tui.games.bangar.rules.state import WarPhase
from tests.bots.test_generals import generated, steps
from tests.support import after

GENERALS = pytest.mark.parametrize("general", [HardWarBot, ExpertWarBot])
HARVEST = {"harvest": True, "season_rounds": 4, "first_clash": True, "muster": True}


def piece(ours, theirs, goals=({}, {}), forts="", values=None, rules=None, **data):
    """A war on nine territories in a square, each worth 3 unless `values` says otherwise."""
    sides = [
        {"name": name, "holds": holds} | ({"goal": goal} if goal else {})
        for name, holds, goal in zip(("Ours", "Theirs"), (ours, theirs), goals, strict=True)
    ]
    data |= {
        "game": "bangar",
        "name": "Square",
        "map": "ABC\nDEF\nGHI",
        "territories": {id_: {"value": (values or {}).get(id_, 3), "fort": id_ in forts} for id_ in "ABCDEFGHI"},
        "sides": sides,
        "rules": {"first_clash": True, "max_rounds": 10} | (rules or {}),
    }
    return Bangar(loader.from_data(data, "test"), 2)


def turn(general, game):
    """The first seat's moves, up to any dice or the end of its turn, and the position that they leave."""
    war, moves, bot = game.start(), [], general(game)
    while war.to_move == 0:
        moves.append(bot.decide(war, Luck("")))
        war = after(game, war, moves[-1])
    return moves, war


def targets(moves):
    return [move.split()[2] for move in moves if move.startswith("attack")]


@GENERALS
def test_a_general_takes_a_winning_goal_before_richer_land(general):
    game = piece({"E": "pc"}, {"I": "ii", "B": "", "F": ""}, ({"take": ["B"]}, {}), values={"B": 1, "F": 5})
    _, war = turn(general, game)
    assert (war.result.winners, war.result.ending) == ((0,), "goal-taken")


@GENERALS
def test_a_general_marches_up_to_reach_its_goal_in_the_same_turn(general):
    game = piece({"A": "pc", "B": ""}, {"I": "ii", "C": ""}, ({"take": ["C"]}, {"outlast": True}))
    assert turn(general, game)[1].result.winners == (0,)


@GENERALS
def test_a_general_stands_between_a_rival_and_its_goal(general):
    game = piece({"A": "", "D": "ppc"}, {"B": "ii", "C": "cc", "G": ""}, ({"outlast": True}, {"take": ["A"]}))
    moves, war = turn(general, game)
    assert war.units[game.board.index["A"]] or targets(moves) == ["B"]


@GENERALS
@pytest.mark.parametrize(("fort", "open_"), ["BD", "DB"])
def test_a_general_attacks_in_the_open_rather_than_a_fort(general, fort, open_):
    game = piece({"A": "pc"}, {"B": "ii", "D": "ii"}, forts=fort, rules={"harvest": True})
    assert targets(turn(general, game)[0]) == [open_]


@GENERALS
def test_a_general_musters_where_it_gains_a_harvest(general):
    game = piece({"A": "i", "D": ""}, {"I": "i"}, values={"D": 4}, rules=HARVEST)
    moves, war = turn(general, game)
    assert moves[0].startswith("muster")
    assert war.banked[0] >= 7


@GENERALS
@pytest.mark.parametrize("other", "BD")
def test_a_general_completes_a_region(general, other):
    regions = {"Home": {"territories": ["A", other], "bonus": 4}}
    game = piece({"A": "ip"}, {"I": "ip"}, rules={"harvest": True}, regions=regions)
    assert targets(turn(general, game)[0]) == [other]


def test_a_head_start_raises_the_chances():
    games = (piece({"A": "ip"}, {"I": "ip"}, rules=HARVEST, head_start={"2": [points, 20]}) for points in (0, 20, 40))
    behind, level, ahead = (Evaluation(game.board).chances(game.start())[0] for game in games)
    assert behind < level < ahead


@pytest.mark.parametrize(("territories", "players"), [(2, 2), (12, 3), (14, 6)])
def test_the_network_rates_a_position_alike_alone_and_among_others(territories, players):
    game = generated(territories, players, HARVEST | {"max_rounds": 3})
    bots = [HardWarBot(game), RandomBot(game)] * 3
    wars = [war for war, _ in steps(game, bots, 1) if war.phase in (WarPhase.PLACE, WarPhase.TURN)]
    together = np.array(Evaluation(game.board).all_chances(wars))
    assert together.sum(axis=1) == pytest.approx(1)
    assert together[::5] == pytest.approx(
        np.array([Evaluation(game.board).chances(war) for war in wars[::5]]), abs=1e-4
    )
