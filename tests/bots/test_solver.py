import os
from collections import Counter
from functools import cache
from itertools import product

import pytest

from poultry_tui.ai.game_bots import bot_for
from poultry_tui.api import load
from poultry_tui.content.loader import from_data
from poultry_tui.games import set_out
from poultry_tui.games.chicken.bots import solver
from poultry_tui.games.chicken.bots.advisor import ChickenAdvisor
from poultry_tui.games.chicken.bots.strategy import Strategy
from poultry_tui.games.chicken.rules.game import Race, RacePhase

DICE = [
    {"name": "white", "count": 2, "faces": ["chicken", "egg", "fox"]},
    {"name": "red", "count": 1, "faces": ["double", "fox"]},
]


def tiny(players=2, jumps=None, start=None, **rules):
    data = {"game": "chicken", "dice": DICE, "jumps": jumps, "rules": {"target": 4, "bust_at": 2, **rules}}
    if start:
        data |= {"head_start": {players: start}, "sides": [{"name": f"Side {seat}"} for seat in range(players)]}
    return set_out(from_data(data, "tiny"), players)


def tree(game):
    """Every position that the rules can reach, with where each move or throw leads."""
    following, queue = {}, [game.start()]
    while queue:
        if (state := queue.pop()) not in following:
            moves = game.legal(state) or [" ".join(("dice", *faces)) for faces in product(*game.dice_due(state))]
            after = [] if state.result else [game.apply(state, move)[0]._replace(round=1) for move in moves]
            following[state] = after
            queue += after
    return following


def first_seats_chances(game):
    """By plain expectimax over the rules themselves."""
    following = tree(game)
    value = {s: (0 in s.result.winners) / len(s.result.winners) if s.result else 0.5 for s in following}
    for _ in range(400):
        for state, after in following.items():
            if values := [value[other] for other in after]:
                value[state] = sum(values) / len(values) if state.to_move is None else (max, min)[state.to_move](values)
    return value


@pytest.mark.parametrize(("rules", "share"), [({}, 0.540575), ({"reroll_bust_penalty": True}, 0.531268)])
def test_the_first_players_share_is_the_published_one(rules, share):
    game = load("chicken", **rules)
    assert ChickenAdvisor(game).chances(game.start())[0] == pytest.approx(share, abs=5e-7)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"equal_turns": True},
        {"reroll_bust_penalty": True, "chicken_out_cost": 0},
        {"jumps": {1: 3, 2: 0}, "equal_turns": True},
        {"jumps": {1: 3}, "start": [1, 2]},
        {"equal_turns": True, "start": [0, 3]},
    ],
)
def test_every_position_agrees_with_expectimax_over_the_rules(options):
    game = tiny(**options)
    advisor = ChickenAdvisor(game)
    for state, chance in first_seats_chances(game).items():
        assert advisor.chances(state)[0] == pytest.approx(chance, abs=1e-7)


@pytest.mark.parametrize("start", [None, [0, 2], [2, 1]])
def test_the_chicken_out_rate_is_that_of_following_two_experts_through_the_rules(start):
    game = tiny(start=start, chicken_out_cost=0)
    following, best = tree(game), cache(ChickenAdvisor(game).best)
    crowd, offered, taken = {game.start(): 1.0}, 0, 0
    for _ in range(400):
        moved = Counter()
        for state, share in crowd.items():
            after, legal = following[state], game.legal(state)
            if legal:
                after = [after[legal.index(best(state))]]
                offered += share * ("chicken-out" in legal)
                taken += share * (best(state) == "chicken-out")
            for other in after:
                moved[other] += share / len(after)
        crowd = moved
    assert 0 < taken < offered
    assert Strategy(game.scenario).figures()["chicken_out_rate"] == pytest.approx(taken / offered)


def test_a_solution_is_cached_and_a_damaged_cache_is_worked_out_again(folders, monkeypatch):
    game = tiny()
    chances = ChickenAdvisor(game).chances(game.start())
    [file] = folders.cache.iterdir()
    file.write_bytes(file.read_bytes()[:40] + bytes(file.stat().st_size - 40))
    assert ChickenAdvisor(game).chances(game.start()) == chances
    monkeypatch.delattr(solver.Solution, "_best_play")
    assert ChickenAdvisor(game).chances(game.start()) == chances


def test_past_its_limit_the_cache_loses_the_solution_that_was_used_longest_ago(folders, monkeypatch):
    def solve(square):
        before, game = set(folders.cache.glob("*")), tiny(jumps={square: 4})
        ChickenAdvisor(game).chances(game.start())
        return set(folders.cache.glob("*")) - before

    [first], [second] = solve(1), solve(2)
    os.utime(first, (1, 1))
    os.utime(second, (2, 2))
    folders.crashes.write_text("kept")
    monkeypatch.setattr(solver, "MAX_CACHE_BYTES", 2 * first.stat().st_size)
    assert not solve(1)
    [third] = solve(3)
    assert set(folders.cache.iterdir()) == {first, third, folders.crashes}
    monkeypatch.setattr(solver, "MAX_CACHE_BYTES", 1)
    assert solve(2) == {second} == set(folders.cache.glob("*.cache"))


def test_head_starts_share_one_cached_solution_and_each_gets_its_own_figure(folders):
    games = [tiny(start=start) for start in (None, [0, 2], [2, 0])]
    level, behind, ahead = shares = [Strategy(game.scenario).figures()["first_player_wins"] for game in games]
    assert shares == pytest.approx([first_seats_chances(game)[game.start()] for game in games])
    assert behind < level < ahead
    assert len(list(folders.cache.iterdir())) == 1


def test_the_report_says_where_the_pieces_start():
    assert "The first player starts on square 0, and the second on 2." in Strategy(tiny(start=[0, 2]).scenario).report()


@pytest.mark.parametrize("start", [[0, 5], [8, 0]])
def test_the_forecast_of_a_head_start_is_close_to_the_solution(start):
    game = set_out(from_data(load("chicken").scenario.data | {"head_start": {2: start}}, "test"), 2)
    exact, forecast = (ChickenAdvisor(game, solve).chances(game.start()) for solve in (True, False))
    assert forecast == pytest.approx(exact, abs=0.02)


def test_a_hint_in_a_long_race_is_an_estimate_even_once_solve_has_cached_it(monkeypatch):
    monkeypatch.setattr(solver, "QUICK_WORK", 0)
    game, stages = tiny(), []
    before = ChickenAdvisor(game).chances(game.start())
    (strategy := Strategy(game.scenario)).work_out(lambda stage, done, total: stages.append(stage))
    assert (strategy.exact, stages[0]) == (True, "Solving, sweep 1")
    advisor = ChickenAdvisor(game)
    assert (advisor.exact, advisor.chances(game.start())) == (False, before)


@pytest.mark.parametrize(
    ("rules", "quick"), [({"equal_turns": True, "reroll_bust_penalty": True}, True), ({"target": 60}, False)]
)
def test_which_races_are_solved_while_a_player_waits(rules, quick):
    solution = solver.Solution(solver.TurnMatrices(set_out(from_data({"game": "chicken", "rules": rules}, "test"), 2)))
    assert (solution.is_feasible(patient=False), solution.is_feasible(patient=True)) == (quick, True)


def test_an_estimate_from_sampled_rolls_is_near_the_solution(monkeypatch):
    monkeypatch.setattr(solver, "QUICK_CELLS", 200_000)
    advisor = ChickenAdvisor(game := load("chicken"))
    assert (advisor.exact, advisor.chances(game.start())[0]) == (False, pytest.approx(0.5406, abs=0.015))


def test_a_race_too_large_to_solve_is_estimated_and_says_so(monkeypatch):
    monkeypatch.setattr(solver, "MOST_WORK", 0)
    monkeypatch.setattr("poultry_tui.games.chicken.bots.strategy.SAMPLED_GAMES", 20)
    figures = Strategy(load("chicken").scenario).figures()
    assert (figures["exact"], figures["first_player_wins"]) == (False, pytest.approx(0.5406, abs=0.015))


@pytest.mark.parametrize("options", [{}, {"equal_turns": True}, {"jumps": {1: 3, 2: 0}, "reroll_bust_penalty": True}])
def test_the_forecast_is_a_set_of_shares_and_its_move_is_legal_everywhere(options):
    game = tiny(3, **options)
    advisor, bot = ChickenAdvisor(game), bot_for(game, "expert")
    for state in list(tree(game))[::7]:
        assert sum(advisor.chances(state)) == pytest.approx(1)
        assert state.to_move is None or bot.decide(state, None) in game.legal(state)


def test_with_a_rival_at_the_post_the_expert_gambles_where_normal_banks():
    game = load("chicken", 4)
    state = Race(
        RacePhase.CHOOSING, 0, 5, (21, 24, 24, 24), 6, ("chicken", "chicken", "chicken", "fox", "fox", "blank")
    )
    assert (bot_for(game, "normal").decide(state, None), bot_for(game, "expert").decide(state, None)) == (
        "stop",
        "reroll",
    )


def test_hot_potato_makes_chickening_out_tempting_and_is_even():
    figures = Strategy(load("hot-potato").scenario).figures()
    assert figures["exact"]
    assert 0.2 <= figures["chicken_out_rate"] <= 0.5
    assert 0.48 <= figures["first_player_wins"] <= 0.52
