import pytest

from poultry_tui.games import set_out
from poultry_tui.games.bangar.rules.odds import battle_odds, endings
from poultry_tui.games.chicken.bots.odds import bust_chance, reroll_bust_chance
from tests.support import after, standard


@pytest.mark.parametrize(("dice", "chance"), [(4, 0.016204), (8, 0.134847), (12, 0.521312)])
def test_the_chance_of_a_bust_on_the_first_roll(dice, chance):
    assert bust_chance(set_out(standard("chicken"), 2), range(dice)) == pytest.approx(chance, abs=5e-7)


@pytest.mark.parametrize(
    ("faces", "chance"),
    [("fox fox chicken blank", 1 / 6), ("fox fox chicken egg", 11 / 36), ("chicken chicken chicken egg", 0)],
)
def test_the_chance_of_a_bust_on_the_reroll(faces, chance):
    game = set_out(standard("chicken"), 2)
    assert reroll_bust_chance(game, after(game, game.start(), f"roll, dice {faces}")) == pytest.approx(chance)


@pytest.mark.parametrize(
    ("attack", "defence", "odds"),
    [
        ("i", "i", (5 / 11, 5 / 11, 1 / 11)),
        ("p", "i", (5 / 8, 1 / 4, 1 / 8)),
        ("c", "p", (1 / 2, 1 / 4, 1 / 4)),
        ("ppc", "iii", (0.872752, 0.104483, 0.022764)),
        ("iiii", "cc", (0.595091, 0.369653, 0.035256)),
        ("ipcc", "ppcc", (0.422136, 0.508411, 0.069452)),
        ("i", "", (1, 0, 0)),
    ],
)
def test_the_odds_of_a_battle(attack, defence, odds):
    army = set_out(standard("bangar"), 2).board.army
    assert battle_odds(army, attack, defence) == pytest.approx(odds, abs=5e-7)


def test_the_survivors_of_a_battle_are_the_strongest():
    outcomes = endings(set_out(standard("bangar"), 2).board.army, "ic", "p")
    assert {tuple(left) for _, *left in outcomes} == {("ic", ""), ("c", ""), ("", "p"), ("", "")}
    assert sum(chance for chance, *_ in outcomes) == pytest.approx(1)


@pytest.mark.parametrize(
    ("attackers", "defenders", "taken", "held"), [("i", "i", 1 / 4, 5 / 8), ("ppc", "ipp", 0.379190, 0.527408)]
)
def test_the_defenders_of_a_fort_hit_on_one_less(attackers, defenders, taken, held):
    odds = battle_odds(set_out(standard("bangar"), 2).board.army, attackers, defenders, in_fort=True)
    assert (odds.attacker, odds.defender) == pytest.approx((taken, held), abs=1e-6)
