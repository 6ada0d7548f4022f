"""Every step that the search takes leaves the position that `Game.apply` leaves."""

from collections import Counter
from random import Random

import pytest

from poultry_tui.games.bangar.bots.sandbox import March, Sandbox
from poultry_tui.games.bangar.rules.game import Bangar
from poultry_tui.games.bangar.rules.state import Abandoned, Levied, WarPhase
from tests.support import standard

CHOICES = (WarPhase.LOSE, WarPhase.ABANDON, WarPhase.LEVY)


def obvious(game, war):
    """The weakest casualties, the cheapest abandon or the strongest levy, picked from the legal moves."""
    board = game.board

    def strength(force):
        return sum(8 - board.army.units[symbol].hits_on for symbol in force) / 2

    def gain(move):
        verb, word = move.split()
        if verb == "abandon":
            return -board.land[board.index[word]].value - 3 * strength(war.units[board.index[word]])
        if verb == "lose":
            return -strength(word)
        return 0 if word == "none" else strength(word)

    return max(game.legal(war), key=gain)


def played(game, war, move):
    """The position and the events after the move and the obvious choices that follow it."""
    war, events = game.apply(war, move)
    while war.phase in CHOICES:
        war, more = game.apply(war, obvious(game, war))
        events += more
    assert war.result or all(war.owners.count(seat) <= game.board.army.markers for seat in range(game.players))
    return war, events


def dice(game, war, rng):
    return " ".join(["dice", *map(rng.choice, game.dice_due(war))])


def check_turn(game, sandbox, war, rng, seen):
    assert sandbox.turn_ended(war, war.turn) == game.apply(war, "end")[0]
    marches = game.legal(war)[:-1]
    for move in rng.sample(marches, min(4, len(marches))):
        verb, source, target, force = move.split()
        step = sandbox.attacked if verb == "attack" else sandbox.reinforced
        expected, events = played(game, war, move)
        assert step(war, March(game.board.index[source], game.board.index[target], force)) == expected
        seen.update(map(type, events))


def check_declaration(game, sandbox, war, seen):
    board, (fight, defender) = game.board, war.sides()
    expected = {}
    for move in game.legal(war)[1:]:
        end, events = played(game, war, move)
        expected[board.index[move.split()[1]]] = end
        if any(isinstance(event, Levied) for event in events):
            assert board.levy_on_any_capture
            assert war.to_move == defender
            seen["a levy after a retreat"] += 1
    assert sandbox.retreats(war) == expected
    if war.to_move == defender:
        assert sandbox.defender_retreats(war) == list(expected.values())
        assert all(end.owners[fight.field] == war.turn for end in expected.values())


def check_battle(game, sandbox, start, rng):
    """However many throws it takes to get there, the search reaches the same position in one step."""
    (fight, defender), war = start.sides(), start
    left = {start.turn: len(fight.attackers), defender: len(start.units[fight.field])}
    while war.battle:
        while war.phase is WarPhase.DECLARE:
            war, _ = game.apply(war, "fight")
        war, (fought, *_) = played(game, war, dice(game, war, rng))
        left[defender] = max(0, left[defender] - fought.hits[0])
        left[start.turn] = max(0, left[start.turn] - fought.hits[1])
        assert sandbox.fought(start, left[start.turn], left[defender]) == war
    assert war in [end for _, end in sandbox.battle_ends(start)]
    over = war.result or start.turn not in war.standing()
    assert sandbox.turn_ended(war, start.turn) == (war if over else game.apply(war, "end")[0])


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("levy_on_any_capture", [False, True])
def test_the_search_steps_as_the_game_does(players, levy_on_any_capture):
    rng, seen = Random(players), Counter()
    for markers, quiet_rounds in (3, 10), (4, 1), (5, 10), (11, 2), (11, 10):
        rules = {"markers": markers, "quiet_rounds": quiet_rounds, "levy_on_any_capture": levy_on_any_capture}
        game = Bangar(standard("bangar", max_rounds=40, **rules), players)
        sandbox, war = Sandbox(game.board), game.start()
        while not war.result:
            if war.phase is WarPhase.TURN:
                check_turn(game, sandbox, war, rng, seen)
            elif war.phase is WarPhase.DECLARE:
                check_declaration(game, sandbox, war, seen)
                check_battle(game, sandbox, war, rng)
            elif war.phase in CHOICES:
                assert sandbox.settled(war) == played(game, war, obvious(game, war))[0]
            war, _ = game.apply(war, dice(game, war, rng) if war.to_move is None else rng.choice(game.legal(war)))
    assert seen[Abandoned]
    assert bool(seen["a levy after a retreat"]) == levy_on_any_capture
