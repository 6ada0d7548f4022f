"""Our own additions to the two games. Whole games under them are in tests/cases/records."""

import pytest

from poultry_tui.content.loader import Library
from poultry_tui.core.errors import IllegalMoveError
from poultry_tui.games import set_out
from poultry_tui.match.seats import solo
from tests.support import CASES, after, scenario, standard

COOP = Library().load(str(CASES / "scenarios" / "last-coop.yaml"))


def war(west=None, east=None, rules=None, **keys):
    """Four territories in a row, with a side at each end."""
    sides = [{"holds": {"A": "ip", "B": ""}} | (west or {}), {"holds": {"D": "i"}} | (east or {})]
    keys = {"territories": {"A": 3, "B": 2, "C": 1, "D": 4}, "sides": sides, "rules": rules or {}} | keys
    return set_out(scenario("bangar", map="ABCD", **keys), 2)


def played(game, moves):
    return after(game, game.start(), moves)


def test_a_set_piece_starts_at_the_first_turn_with_the_rest_in_reserve():
    state = set_out(COOP, 2).start()
    assert (state.round, state.to_move, state.reserves) == (1, 0, ("i", "ip"))
    assert (state.owners[3], state.units[3], state.owners[6]) == (0, "", None)


def test_double_armies_double_a_sides_own_counts():
    game = war({"army": {"infantry": 1, "pike": 1, "cavalry": 0}}, rules={"double_armies": True})
    assert game.start().reserves[0] == "ip"


def test_a_harvest_banks_manned_land_and_regions_by_the_season_and_never_the_head_start():
    regions = {"West": {"territories": ["A", "B"], "bonus": 10}}
    game = war(rules={"harvest": True, "season_rounds": 1}, regions=regions, head_start={2: [0, 7]})
    assert game.scores(game.start()) == (0, 7)
    assert game.scores(played(game, "end, end")) == (3, 11)
    state = played(game, "end, end, reinforce A B i")
    assert game.describe(state)["next_harvest"] == [30, 8]
    assert game.scores(after(game, state, "end")) == (33, 11)


def test_without_a_harvest_a_marker_is_enough_for_a_region():
    game = war(regions={"West": {"territories": ["A", "B"], "bonus": 10}})
    assert game.scores(game.start()) == (15, 4)
    assert game.describe(game.start())["regions"]["West"]["owner"] == 0


def test_a_region_needs_all_of_its_open_territories_and_at_least_one():
    regions = {"Some": {"territories": ["A", "C"], "bonus": 10}, "None": {"territories": ["C"], "bonus": 100}}
    game = war(regions=regions, closed={2: ["C"]}, links=[["B", "D"]])
    assert game.scores(game.start()) == (15, 4)


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ("muster B i, muster A i", "only once"),
        ("reinforce A B i, muster A i", "before you attack or reinforce"),
        ("muster B c", "levies no cavalry"),
        ("muster B ii", "exactly one"),
        ("muster D i", "not yours"),
    ],
)
def test_a_muster_is_refused_in_the_words_of_the_rule(moves, reason):
    with pytest.raises(IllegalMoveError, match=reason):
        played(war(rules={"muster": True}), moves)


def test_a_muster_leaves_a_round_quiet_and_needs_its_rule():
    assert played(war(rules={"muster": True, "quiet_rounds": 1}), "muster B i, end, end").result.ending == "quiet"
    with pytest.raises(IllegalMoveError, match="it is off"):
        played(war(), "muster B i")


def test_a_forts_defenders_hit_on_one_less_and_a_first_clash_opens_with_dice():
    territories = {"A": 3, "B": {"value": 2, "fort": True}, "C": 1, "D": 4}
    game = war({"holds": {"A": "i"}}, {"holds": {"B": "i", "D": "i"}}, {"first_clash": True}, territories=territories)
    assert game.legal(played(game, "attack A B i, dice 5 / 4")) == ["fight", "retreat A"]
    assert played(game, "attack A B i, dice 5 / 5").result.winners == (1,)


def test_a_wall_parts_neighbours():
    game = set_out(COOP, 2)
    assert game.describe(game.start())["territories"]["A"]["adjacent"] == ["B", "E"]


def test_the_last_seat_can_place_first():
    game = set_out(standard("bangar", last_places_first=True), 3)
    assert (game.start().to_move, played(game, "place A i").to_move) == (2, 1)


def test_a_goal_is_won_on_the_sides_own_end_and_not_before():
    game = war(east={"goal": {"take": ["C", "D"]}})
    assert played(game, "end, attack D C i").result is None
    assert played(game, "end, attack D C i, end").result == ((1,), (5, 5), "goal-taken")
    assert played(war(east={"goal": {"points": 4}}), "end").result is None
    assert played(war(east={"goal": {"points": 4}}), "end, end").result.ending == "goal-points"


def test_sides_that_outlast_share_the_win_whatever_the_points():
    outlast, short = {"goal": {"outlast": True}}, {"max_rounds": 1}
    assert played(war(east=outlast, rules=short), "end, end").result == ((1,), (5, 4), "outlasted")
    assert played(war(outlast, outlast, short), "end, end").result.winners == (0, 1)


def test_a_racer_may_start_ahead_and_starting_on_a_jump_does_not_take_it():
    game = set_out(scenario("chicken", head_start={2: [0, 7]}, jumps={7: 10}), 2)
    assert game.scores(game.start()) == (0, 7)


@pytest.mark.parametrize(
    ("players", "seated"),
    [((None, "hard"), ["human", "hard"]), (("easy", None), ["easy", "human"]), ((None, "human"), ["normal", "human"])],
)
def test_a_side_names_who_sits_there_by_default(players, seated):
    assert solo(scenario("chicken", sides=[{"player": player} for player in players])) == seated
