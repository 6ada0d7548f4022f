from collections import Counter
from functools import cache
from itertools import product
from math import prod

import pytest

from poultry_tui.ai.game_bots import bot_for
from poultry_tui.content.loader import Library, with_rules
from poultry_tui.core.levels import LEVELS
from poultry_tui.core.luck import Luck
from poultry_tui.games import seats_of, set_out
from poultry_tui.match.match import Match
from poultry_tui.match.seats import seat
from poultry_tui.simulate.contest import play
from poultry_tui.simulate.tally import Contest, ContestTally
from tests.support import after, new_match, play_on, scenario, standard

FEW_DICE = [
    {"name": "white", "count": 2, "faces": ["chicken", "chicken", "egg", "fox", "blank"]},
    {"name": "red", "count": 2, "faces": ["double", "fox", "fox", "fox", "egg"]},
]


def share(game, players, games):
    tally = ContestTally(contest := Contest(standard(game), players, games, seed=1))
    for outcome in play(contest, jobs=1):
        tally.add(outcome)
    return tally.player_wins[0] / games


@pytest.mark.parametrize("name", Library().files())
def test_every_level_plays_listed_moves_in_every_bundled_scenario(name):
    loaded = Library().load(name)
    loaded = with_rules(loaded, {"max_rounds": 3} if loaded.game == "bangar" else {})
    for players in ([*LEVELS] * 3)[: seats_of(loaded)[-1]], ([*LEVELS][::-1] * 3)[: seats_of(loaded)[0]]:
        match = play_on(Match(loaded, seat(players), 1), until=200)
        assert all(step.move in match.game.legal(step.before) for step in match.steps if step.seat is not None)


def test_random_is_uniform_over_the_legal_moves():
    game = set_out(standard("chicken"), 2)
    bot, state = bot_for(game, "random"), game.start()._replace(hand=5)
    assert Counter(bot.decide(state, Luck(str(key))) for key in range(2000))["roll"] == pytest.approx(1000, abs=70)


@pytest.mark.parametrize(
    ("data", "hands"),
    [
        ({"dice": [FEW_DICE[0] | {"count": 3}, FEW_DICE[1] | {"count": 1}]}, (3, 4)),
        ({"dice": FEW_DICE, "rules": {"bust_at": 2, "chicken_out_cost": 0}}, (2, 3, 4)),
        ({"dice": FEW_DICE, "rules": {"bust_at": 2, "reroll_bust_penalty": True}}, (2, 3, 4)),
        ({"dice": FEW_DICE, "rules": {"bust_at": 2}, "jumps": {2: 9, 6: 0}}, (2, 3, 4)),
    ],
    ids=["plain", "free chickening out", "penalty", "jumps"],
)
def test_normal_maximises_the_expected_points_of_a_turn(data, hands):
    """Against a search of the whole turn, which knows only the rules and nothing of the bot's odds."""
    game = set_out(scenario("chicken", **data), 2)
    bot = bot_for(game, "normal")

    @cache
    def expected(state):
        if state.turn:
            return state.scores[0]
        if state.to_move is None:
            dice = game.dice_due(state)
            throws = (game.apply(state, " ".join(["dice", *faces]))[0] for faces in product(*dice))
            return sum(map(expected, throws)) / prod(map(len, dice))
        worths = {move: expected(game.apply(state, move)[0]) for move in game.legal(state)}
        assert worths[bot.decide(state, Luck(""))] == pytest.approx(max(worths.values())), state
        return max(worths.values())

    for hand, square in product(hands, (0, 1, 5)):
        best = expected(game.start()._replace(hand=hand, scores=(square, 0)))
        if hand == game.starting_hand:
            assert square + bot.turn_points(hand, square) == pytest.approx(best)


@pytest.mark.parametrize("level", ["easy", "normal"])
def test_a_racer_stops_when_that_wins(level):
    game = set_out(standard("chicken"), 2)
    state = after(game, game.start()._replace(scores=(24, 0)), "roll, dice chicken blank blank blank")
    assert bot_for(game, level).decide(state, Luck("")) == "stop"


def test_normal_rerolls_when_stopping_would_lose():
    game = set_out(standard("chicken", equal_turns=True), 2)
    state = after(game, game.start()._replace(scores=(26, 24), turn=1), "roll, dice chicken fox fox egg")
    assert bot_for(game, "normal").decide(state, Luck("")) == "reroll"


@pytest.mark.parametrize(
    ("game", "stronger", "weaker", "games", "least"),
    [
        ("bangar", "normal", "random", 40, 0.95),
        ("bangar", "normal", "easy", 20, 0.7),
        ("bangar", "easy", "random", 20, 0.7),
        ("chicken", "normal", "easy", 600, 0.54),
        ("chicken", "easy", "random", 600, 0.54),
    ],
)
def test_each_level_beats_those_below(game, stronger, weaker, games, least):
    assert share(game, (stronger, weaker), games) >= least


@pytest.mark.parametrize("seed", range(4))
def test_normal_crosses_the_board_to_finish_a_beaten_enemy(seed):
    match = new_match("bangar", "normal,easy", seed, hold_reserve=True)
    for move in ("place E pccc", "place V i", "place F ppp", "hold", "hold"):
        match.replay(move)
    assert (play_on(match).result.winners, match.result.ending) == ((0,), "conquest")
