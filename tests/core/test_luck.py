from collections import Counter

from poultry_tui.core.luck import Luck


def draws(key, number=200):
    luck = Luck(key)
    return [luck.below(6) for _ in range(number)]


def test_a_key_decides_every_number():
    assert draws("7/dice/1") == draws("7/dice/1") != draws("7/dice/2")


def test_a_long_run_from_one_key_is_fair():
    counts = Counter(draws("fair", 12_000))
    assert sorted(counts) == list(range(6))
    assert sum((seen - 2000) ** 2 / 2000 for seen in counts.values()) < 20.5  # chi-squared at 0.1%


def test_a_roll_draws_for_each_die_in_turn():
    dice, luck = ["abcdef", "x", "pq"] * 200, Luck("7")  # enough to empty the pool
    assert Luck("7").roll(dice) == [luck.choice(die) for die in dice]


def test_a_shuffle_can_give_every_order():
    orders = {"".join(Luck(str(key)).shuffled("abc")) for key in range(100)}
    assert orders == {"abc", "acb", "bac", "bca", "cab", "cba"}
