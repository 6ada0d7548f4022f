"""Generals learn from setbacks, and keep their posts."""

from itertools import pairwise

import pytest

from poultry_tui.ai.game_bots import bot_for
from poultry_tui.campaign.format import bundled_campaign
from poultry_tui.content.generals import all_generals
from poultry_tui.core.luck import Luck
from poultry_tui.games import set_out
from poultry_tui.games.bangar.rules.state import WarPhase
from poultry_tui.simulate.contest import MOST_MOVES, play_out
from tests.support import scenario


def answer(game, general, moves):
    positions = [game.start()]
    for move in filter(None, moves.split(", ")):
        positions.append(game.advance(positions[-1], move))
    return bot_for(game, general).decide_after(positions, Luck("1"))


def field(sides):
    land = {id_: {"value": 3} for id_ in "FABC"}
    return set_out(scenario("bangar", map="FABC", territories=land, sides=sides, rules={"max_rounds": 12}), 2)


def test_broody_does_not_flee_or_walk_back_into_the_same_trap_a_third_time():
    game = field([{"holds": {"F": "pc"}}, {"holds": {"A": "i", "B": "", "C": ""}}])
    attack, flight, back = "attack F A pc, fight", "retreat B, reinforce A F pc, end", "attack B A i, end"
    once = f"{attack}, {flight}, {back}"
    assert answer(game, "broody", attack) == answer(game, "broody", f"{once}, {attack}") == "retreat B"
    assert answer(game, "broody", f"{once}, {once}, {attack}") == "fight"
    assert answer(game, "pip", f"{attack}, {flight}") == "attack B A i"
    assert answer(game, "pip", f"{once}, {once}, {attack}, {flight}") != "attack B A i"


@pytest.mark.parametrize("general", all_generals())
def test_no_general_leaves_what_a_rivals_goal_names(general):
    game = set_out(bundled_campaign().missions[0].scenario, 2)
    posts, bots = game.board.sides[0].goal.take, [bot_for(game, "easy"), bot_for(game, general)]
    for seed in range(6 if general == "pip" else 1):
        positions = play_out(game, bots, seed, MOST_MOVES)
        for before, after in pairwise(positions):
            if before.to_move == 1 and before.phase in (WarPhase.TURN, WarPhase.DECLARE):
                kept = [post for post in posts if before.owners[post] == 1 and before.units[post]]
                assert all(after.owners[post] == 1 and after.units[post] for post in kept)
