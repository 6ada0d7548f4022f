"""The endgame and its bounds, against a brute force that knows only `legal`, `dice_due` and `apply`."""

from collections import Counter
from functools import cache
from itertools import product
from random import Random

import pytest

from poultry_tui.games import set_out
from poultry_tui.games.bangar.bots.bounds import contenders, sure_winner
from poultry_tui.games.bangar.bots.endgame import Endgame
from tests.screens.driving import recorded
from tests.support import RECORDS, after, scenario

# No unit hits on a 1 or a 2, so one of them stands for both.
FACES = {"1": 2 / 6, "3": 1 / 6, "4": 1 / 6, "5": 1 / 6, "6": 1 / 6}


def brute_force(game):
    """Seat 0's chance in a duel, and the seats that can win by any play and any dice."""

    @cache
    def throws(war):
        due, ends = game.dice_due(war), Counter()
        for words in product(*(FACES if len(die) > 1 else die for die in due)):
            chance = 1
            for word in words:
                chance *= FACES.get(word, 1)
            ends[game.apply(war, " ".join(["dice", *words]))[0]] += chance
        return ends

    @cache
    def children(war):
        return list(throws(war)) if war.to_move is None else [game.apply(war, move)[0] for move in game.legal(war)]

    def is_miss(war, end):
        return end.battle == war.battle and end.units == war.units

    def declared(war, thrown):
        """The worth of a declaration, if the throw that two `fight`s lead to is worth `thrown`."""
        if war.to_move is None:
            return thrown
        fight, *retreats = children(war)
        return (min if war.to_move else max)([declared(fight, thrown), *map(chance, retreats)])

    @cache
    def chance(war):
        if war.result:
            return (0 in war.result.winners) / len(war.result.winners)
        if war.to_move is not None:
            return (min if war.to_move else max)(map(chance, children(war)))
        # A miss leads back to this throw, so its worth is improved until it settles.
        worth = 0.5
        for _ in range(50):
            worth = sum(
                p * (declared(end, worth) if is_miss(war, end) else chance(end)) for end, p in throws(war).items()
            )
        return worth

    @cache
    def winners(war):
        if war.result:
            return set(war.result.winners)
        ends = [end for end in children(war) if war.to_move is not None or not is_miss(war, end)]
        # A miss leads back to the declarations, whose retreats a first clash has not offered yet.
        for declaring in (end for end in children(war) if war.to_move is None and is_miss(war, end)):
            for side in (declaring, game.apply(declaring, "fight")[0]):
                ends += [game.apply(side, move)[0] for move in game.legal(side)[1:]]
        return set().union(*map(winners, ends))

    return chance, winners


def at_random(game, war, random):
    due = game.dice_due(war)
    return game.apply(war, " ".join(["dice", *map(random.choice, due)]) if due else random.choice(game.legal(war)))[0]


def small_war(seed, players):
    """A few units on six territories, under a random mix of the rules, at a random step of its last turns."""
    random = Random(seed)
    places = random.sample("ABCDEF", 6)
    sides = []
    for seat in range(players):
        forces = random.choice([("i", "p"), ("ip", ""), ("c", "i"), ("p", "")])
        goal = random.choice([{}] * 5 + [{"take": [places[-1 - seat]]}, {"points": 9}, {"outlast": True}])
        army = {"infantry": 1, "pike": 1, "cavalry": int("c" in forces)}
        holds = dict(zip(places[2 * seat :], forces, strict=False))
        sides.append({"holds": holds, "army": army} | ({"goal": goal} if goal else {}))
    rules = {rule: random.random() < 0.4 for rule in ("harvest", "first_clash", "muster", "levy_on_any_capture")}
    rules |= {"max_rounds": 2, "quiet_rounds": random.choice([1, 5]), "markers": random.choice([2, 6])}
    data = {
        "map": "ABC\nDEF",
        "territories": {id_: {"value": random.choice([2, 2, 3]), "fort": random.random() < 0.3} for id_ in "ABCDEF"},
        "regions": {"West": {"territories": ["A", "D"], "bonus": 2}},
        "head_start": {players: [random.choice([0, 0, 1, 3, 9]) for _ in sides]},
    }
    game = set_out(scenario("bangar", sides=sides, rules=rules, **data), players)
    war, late = game.start(), []
    while not war.result:
        if (war.round, war.turn) >= (2, players - 1) or (war.round == 2 and war.turn == players - 2 and war.attacked):
            late.append(war)
        war = at_random(game, war, random)
    return game, late


@pytest.mark.parametrize("seed", range(24))
def test_a_duels_last_turns_come_out_as_by_brute_force(seed):
    game, late = small_war(seed, 2)
    (chance, winners), endgame, hasty = brute_force(game), Endgame(game, 10**6), Endgame(game, 25)
    for war in late:
        found = endgame.proved(war)
        assert found.floors == pytest.approx((chance(war), 1 - chance(war)), abs=1e-6)
        if move := endgame.best(war):
            assert chance(game.apply(war, move)[0]) == pytest.approx(chance(war), abs=1e-6)
        assert winners(war) <= set(contenders(game.board, war))
        floors = hasty.proved(war).floors
        assert floors[0] - 1e-6 <= chance(war) <= 1 - floors[1] + 1e-6


@pytest.mark.parametrize("seed", range(6))
def test_among_three_only_those_who_can_win_are_given_a_chance(seed):
    game, late = small_war(seed, 3)
    (_, winners), endgame = brute_force(game), Endgame(game, 10**6)
    for war in late:
        found = endgame.proved(war)
        assert found.exact
        assert {seat for seat, floor in enumerate(found.floors) if floor} <= winners(war)
        assert winners(war) <= set(contenders(game.board, war))


@pytest.mark.parametrize("name", [path.stem for path in RECORDS if path.stem.startswith("bangar")])
def test_a_sure_winner_stays_sure_by_doing_nothing_and_no_winner_is_ever_written_off(name):
    match, random = recorded(name), Random(name)
    game = match.game
    for step in match.steps[-80:]:
        war, winner = step.before, sure_winner(game.board, step.before)
        assert set(match.result.winners) <= set(contenders(game.board, war))
        while winner is not None and not war.result:
            assert sure_winner(game.board, war) == winner
            idle = {"end", "fight"} & set(game.legal(war)) if war.to_move == winner else None
            war = game.apply(war, idle.pop())[0] if idle else at_random(game, war, random)
        assert winner is None or war.result.winners == (winner,)


def row(west, east, rules, **keys):
    keys = {"territories": {"A": 4, "B": 4, "C": 3, "D": 3, "E": 3, "F": 4}} | keys
    return set_out(scenario("bangar", map="ABCDEF", sides=[west, east], rules=rules, **keys), 2)


def test_a_lead_that_the_last_turn_cannot_undo_needs_no_search():
    game = row({"holds": {"A": "i", "B": "", "C": "", "D": "i"}}, {"holds": {"E": "ccc", "F": "p"}}, {"max_rounds": 1})
    war = after(game, game.start(), "end")
    assert (game.scores(war), sure_winner(game.board, war)) == ((14, 7), 0)


@pytest.mark.parametrize(("banked", "winner"), [(60, 0), (20, None)])
def test_a_banked_lead_is_safe_once_no_harvest_can_catch_it(banked, winner):
    sides = {"holds": dict.fromkeys("ABCD", "i")}, {"holds": {"E": "ccc", "F": "p"}}
    game = row(*sides, {"harvest": True, "max_rounds": 3}, head_start={2: [banked, 0]})
    assert sure_winner(game.board, game.start()) == winner


def test_no_lead_is_safe_while_the_last_garrison_can_fall():
    sides = {"holds": {"D": "ccc"}}, {"holds": {"E": "i"}}
    game = row(*sides, {"max_rounds": 1}, head_start={2: [99, 0]})
    assert 0.9 < Endgame(game).proved(after(game, game.start(), "end")).floors[0] < 1


def test_a_goal_or_the_last_quiet_round_is_seen_far_from_the_round_limit():
    game = row({"holds": {"A": "i", "B": ""}, "goal": {"take": ["C"]}}, {"holds": {"F": "ccc"}}, {})
    assert Endgame(game).proved(game.start()) == ((1, 0), "reinforce A B i")
    game = row({"holds": {"C": "i"}}, {"holds": {"F": "i"}}, {"quiet_rounds": 1})
    assert Endgame(game).proved(after(game, game.start(), "end")) == ((0, 1), "end")


def test_an_estimate_is_never_certain_of_an_open_war():
    game = row({"holds": {"A": "ccc"}}, {"holds": {"F": "i"}}, {})
    assert 0.999 < Endgame(game).corrected(game.start(), (1.0, 0.0))[0] < 1
