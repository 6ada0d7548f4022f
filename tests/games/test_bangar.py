import pytest

from poultry_tui.core.errors import IllegalMoveError, PoultryError
from poultry_tui.games import seats_of, set_out
from poultry_tui.games.bangar.rules.ending import quiet_rounds_left
from poultry_tui.games.bangar.rules.state import WarPhase, without
from tests.support import after, scenario, standard

FIELDS = {"map": "ABC\nDEF", "territories": {"A": 4, "B": 4, "C": 3, "D": 2, "E": 3, "F": 1}}
FIGHT = "fight, fight, dice"


class Table:
    """A war on six fields: being set up, or at seat 0's first turn from armies such as `A:ip D:`."""

    def __init__(self, *armies, players=2, land=FIELDS, **rules):
        self.game = set_out(scenario("bangar", **land, rules=rules), len(armies) or players)
        self.index, self.war = self.game.board.index, self.game.start()
        if armies:
            held = {entry[0]: (seat, entry[2:]) for seat, army in enumerate(armies) for entry in army.split()}
            owners, units = zip(*(held.get(id_, (None, "")) for id_ in self.index), strict=True)
            self.war = self.war._replace(
                phase=WarPhase.TURN,
                round=1,
                owners=owners,
                units=units,
                reserves=tuple(without(self.game.board.army.full, army) for army in armies),
                ever_held=frozenset((seat, self.index[id_]) for id_, (seat, _) in held.items()),
            )

    def play(self, moves):
        self.war = after(self.game, self.war, moves)
        return self

    def __getitem__(self, id_):
        return self.war.owners[self.index[id_]], self.war.units[self.index[id_]]

    @property
    def choice(self):
        return self.war.to_move, set(self.game.legal(self.war))

    @property
    def step(self):
        return self.war.to_move, self.war.phase

    def refuses(self, move, reason):
        assert move not in self.game.legal(self.war)
        with pytest.raises(IllegalMoveError, match=reason):
            self.game.apply(self.war, move)


class TestBoardAndArmies:
    @pytest.mark.parametrize(("players", "placements", "closed"), [(2, 398, ""), (3, 360, "SV"), (4, 332, "TU")])
    def test_first_placements_and_closed_territories(self, players, placements, closed):
        game = set_out(standard("bangar"), players)
        assert len(game.legal(game.start())) == placements
        assert "".join(territory.id for territory in game.board.land if territory.closed) == closed

    def test_a_closed_territory_can_be_neither_claimed_nor_attacked(self):
        land = FIELDS | {"closed": {2: ["D"]}}
        Table(land=land).refuses("place D i", "closed")
        Table("A:i", "F:i", land=land).refuses("attack A D i", "closed")

    def test_territories_touch_by_an_edge_or_a_link_both_ways_but_not_by_a_corner(self):
        land = Table(land=FIELDS | {"links": [["F", "A"]]}).game.board.land
        assert ["".join(land[other].id for other in land[place].neighbours) for place in (0, 5)] == ["BDF", "ACE"]

    @pytest.mark.parametrize(("double", "times"), [(False, 1), (True, 2)])
    def test_an_army_and_double_armies(self, double, times):
        army = Table(double_armies=double).game.board.army
        assert (army.full, army.markers) == ("i" * 5 * times + "p" * 4 * times + "c" * 3 * times, 11 * times)

    def test_double_armies_seat_only_two(self):
        assert seats_of(standard("bangar", double_armies=True)) == range(2, 3)
        with pytest.raises(PoultryError, match="double_armies"):
            Table(players=3, double_armies=True)

    @pytest.mark.parametrize(("unit", "hits", "worth"), [("i", [6], 1), ("p", [5, 6], 2), ("c", [4, 5, 6], 3)])
    def test_what_each_unit_hits_on_and_is_worth(self, unit, hits, worth):
        army = Table().game.board.army
        assert ([die for die in range(1, 7) if army.hits(unit, (die,))], army.worth(unit)) == (hits, worth)

    @pytest.mark.parametrize(
        ("value", "levies"), [(1, (0, 0, 0)), (2, (1, 1, 0)), (3, (2, 1, 1)), (4, (3, 2, 1)), (6, (3, 2, 1))]
    )
    def test_the_levies_of_a_territory_that_lists_none(self, value, levies):
        land = Table(land={"map": "AB", "territories": {"A": value, "B": 1}}).game.board.land
        assert land[0].levies == dict(zip("ipc", levies, strict=True))

    @pytest.mark.parametrize(
        ("typed", "move"),
        [(" ATTACK a  b CPI ", "attack A B ipc"), ("Levy NONE", "levy none"), ("dice 6/1", "dice 6 / 1")],
    )
    def test_a_move_may_be_typed_in_any_order_and_case(self, typed, move):
        assert Table().game.tidy(typed) == move


class TestSettingUp:
    def test_a_claim_takes_any_mix_up_to_the_value(self):
        assert Table().play("place C ipc")["C"] == (0, "ipc")
        Table().refuses("place D iii", "room for only 2")
        Table().refuses("place A cccc", "Your reserve has only")

    def test_you_must_claim_while_you_can(self):
        table = Table().play("place A i, place B i")
        table.refuses("place A i", "must claim")
        table.refuses("place B i", "already claimed")

    def test_without_a_free_marker_you_add_to_your_own(self):
        table = Table(markers=1).play("place D i, place B i")
        assert table.choice == (0, {"place D i", "place D p", "place D c"})
        table.refuses("place A i", "no marker")

    def test_a_player_who_cannot_place_is_skipped_and_keeps_the_rest(self):
        table = Table(markers=1).play("place F c, place C i, place C i")
        assert table.step == (1, WarPhase.PLACE)
        assert table.play("place C i").step == (0, WarPhase.TURN)
        assert table.war.reserves == ("iiiiippppcc", "iippppccc")

    def test_holding_needs_the_house_rule_and_one_placement(self):
        Table().play("place A i, place B i").refuses("hold", "house rule")
        Table(hold_reserve=True).refuses("hold", "at least once")

    def test_a_player_who_holds_places_no_more(self):
        table = Table(hold_reserve=True).play("place A i, place B i, hold, place C i")
        assert table.step == (1, WarPhase.PLACE)
        assert table.play("hold").step == (0, WarPhase.TURN)


class TestATurn:
    @pytest.mark.parametrize("moves", ["attack A B i, reinforce A D p", "reinforce A D p, attack A B i"])
    def test_one_attack_and_one_reinforcement_in_either_order_and_then_end(self, moves):
        table = Table("A:ipc D:", "F:i").play(moves)
        assert (table["A"], table["B"], table["D"], table.choice) == ((0, "c"), (0, "i"), (0, "p"), (0, {"end"}))
        table.refuses("attack B C i", "only once")
        table.refuses("reinforce A B c", "only once")

    def test_you_need_do_neither(self):
        assert Table("A:i", "F:i").play("end").step == (1, WarPhase.TURN)

    @pytest.mark.parametrize(
        ("move", "reason"),
        [
            ("reinforce A D ii", "room for only 1"),
            ("reinforce A B i", "not yours"),
            ("reinforce A E i", "not next to"),
            ("attack A D i", "is yours"),
            ("attack A C i", "not next to"),
            ("attack E F ii", "At most 1 unit"),
            ("attack A B c", "has only `iip`"),
            ("attack F C i", "not yours"),
            ("attack A Z i", "no territory `Z`"),
            ("attack A B x", "no unit `x`"),
            ("attack A B", "attack FROM TO UNITS"),
        ],
    )
    def test_the_limits_of_a_march(self, move, reason):
        Table("A:iip D:p E:ii", "F:i").refuses(move, reason)

    def test_a_territory_left_empty_keeps_its_marker_and_scores(self):
        table = Table("A:i", "F:i").play("attack A D i")
        assert (table["A"], table.game.scores(table.war)) == ((0, ""), (6, 1))

    @pytest.mark.parametrize("enemy", ["F:i", "B: F:i"], ids=["unclaimed", "an enemy's"])
    def test_an_empty_territory_is_taken_without_dice_or_levy(self, enemy):
        table = Table("A:i", enemy).play("attack A B i")
        assert (table["B"], table.step) == ((0, "i"), (0, WarPhase.TURN))


class TestABattle:
    def test_the_attacker_declares_and_then_the_defender_before_every_round(self):
        table = Table("A:i", "B:i C:").play("attack A B i")
        for _ in range(2):
            assert table.choice == (0, {"fight", "retreat A"})
            assert table.play("fight").choice == (1, {"fight", "retreat C"})
            assert table.play("fight").choice == (None, set())
            table.play("dice 1 / 1")

    def test_a_retreat_needs_a_neighbour_of_your_own_with_room_for_all(self):
        table = Table("A:i", "B:ii C:ii D:").play("attack A B i, fight")
        assert table.choice == (1, {"fight"})
        for move, reason in [("retreat C", "room"), ("retreat D", "not next to"), ("retreat E", "not yours")]:
            table.refuses(move, reason)

    def test_the_attacker_may_retreat_to_any_such_neighbour(self):
        table = Table("A:ip E:c", "B:i").play("attack A B ip, retreat E")
        assert (table["E"], table["B"]) == ((0, "ipc"), (1, "i"))

    def test_when_the_defender_retreats_the_attacker_takes_the_territory(self):
        table = Table("A:i", "B:pc C:i").play("attack A B i, fight, retreat C")
        assert (table["B"], table["C"]) == ((0, "i"), (1, "ipc"))

    def test_the_owners_pick_their_losses_the_attacker_first(self):
        table = Table("A:ic", "B:ipc").play(f"attack A B ic, {FIGHT} 6 4 / 5 5 3")
        assert table.choice == (0, {"lose i", "lose c"})
        assert table.play("lose c").choice == (1, {"lose ip", "lose ic", "lose pc"})
        table.refuses("lose i", "exactly 2")
        assert table.play("lose pc").step == (0, WarPhase.DECLARE)
        assert table.war.reserves == ("iiiippppccc", "iiiippppccc")

    def test_a_unit_can_hit_and_fall_and_a_whole_force_falls_without_a_move(self):
        table = Table("A:c D:i", "B:ip").play(f"attack A B c, {FIGHT} 4 / 6 6")
        assert table.choice == (1, {"lose i", "lose p"})

    def test_if_both_fall_the_defender_keeps_the_empty_territory(self):
        table = Table("A:ii", "B:i F:i").play(f"attack A B i, {FIGHT} 6 / 6")
        assert (table["B"], table.step) == ((1, ""), (0, WarPhase.TURN))

    @pytest.mark.parametrize("dice", ["6 / 6", "6 6 6", "6 7 / 1", "6 / 6 6", "6 0 / 1"])
    def test_each_unit_rolls_one_die(self, dice):
        Table("A:ii", "B:i").play("attack A B ii, fight, fight").refuses(f"dice {dice}", "rolls 2 dice")


class TestSpoils:
    @pytest.mark.parametrize(("dice", "victor"), [("6 / 1", 0), ("1 / 6", 1)])
    def test_the_victor_levies_one_kind_whether_attacker_or_defender(self, dice, victor):
        table = Table("A:ii", "B:i F:i").play(f"attack A B i, {FIGHT} {dice}")
        assert table.choice == (victor, {f"levy {force}" for force in ("i", "ii", "iii", "p", "pp", "c", "none")})
        table.refuses("levy ip", "one kind")
        assert (table.play("levy pp")["B"], table.step) == ((victor, "ipp"), (0, WarPhase.TURN))

    def test_a_levy_is_bounded_by_the_reserve_and_the_room(self):
        table = Table("A:ccc E:ppp D:p", "B:i F:i").play(f"attack A B ccc, {FIGHT} 6 1 1 / 1")
        assert table.choice == (0, {"levy i", "levy none"})

    def test_with_nothing_to_levy_there_is_no_move(self):
        assert Table("E:i", "B:i F:i").play(f"attack E F i, {FIGHT} 6 / 1").step == (0, WarPhase.TURN)

    @pytest.mark.parametrize("rule", [False, True])
    @pytest.mark.parametrize("moves", ["attack A D i", "attack A B i, fight, retreat C"])
    def test_a_capture_without_a_fight_earns_levies_only_by_the_house_rule(self, moves, rule):
        table = Table("A:i", "B:i C:", levy_on_any_capture=rule).play(moves)
        assert table.step == (0, WarPhase.LEVY if rule else WarPhase.TURN)

    def test_a_defender_never_levies_because_the_attacker_retreated(self):
        assert Table("A:i", "B:i", levy_on_any_capture=True).play("attack A B i, retreat A").step == (0, WarPhase.TURN)

    def test_without_a_marker_you_abandon_another_territory_before_the_levy(self):
        table = Table("A:i E:ccc", "B:i F:i", markers=2).play(f"attack A B i, {FIGHT} 6 / 1")
        assert table.choice == (0, {"abandon A", "abandon E"})
        table.refuses("abandon B", "another")
        assert table.play("abandon E")["E"] == (None, "")
        assert "levy c" in table.choice[1]


class TestTheEnd:
    def test_a_player_without_units_takes_no_turns_and_keeps_their_markers(self):
        table = Table("A:i", "B:", "F:i").play("end")
        assert (table.step, table["B"]) == ((2, WarPhase.TURN), (1, ""))

    def test_a_player_who_falls_in_their_own_turn_waits_for_the_defender_and_needs_no_end(self):
        table = Table("A:i", "B:ip", "F:i").play(f"attack A B i, {FIGHT} 6 / 6 1, lose i")
        assert (table.step, table.war.turn) == ((1, WarPhase.LEVY), 0)
        assert (table.play("levy none").step, table.war.turn) == ((1, WarPhase.TURN), 1)

    def test_the_last_army_wins_at_once_whatever_the_markers_with_no_levy_or_abandon(self):
        table = Table("F:i", "A: B: C: E:i", markers=1).play(f"attack F E i, {FIGHT} 6 / 1")
        assert table.war.result == ((0,), (4, 11), "conquest")

    def test_the_game_is_scored_when_nobody_has_units(self):
        assert Table("A:i", "B:i F:").play(f"attack A B i, {FIGHT} 6 / 6").war.result == ((1,), (4, 5), "all-fell")

    @pytest.mark.parametrize(
        ("moves", "rounds"),
        [
            pytest.param("", 3, id="nothing"),
            pytest.param("reinforce A D i", 3, id="a reinforcement"),
            pytest.param(f"attack A B i, {FIGHT} 1 / 1 1, retreat A", 3, id="a bloodless battle"),
            pytest.param(f"attack A B i, {FIGHT} 6 / 1 1, lose i, retreat A", 4, id="a fallen unit"),
            pytest.param("attack D E i", 4, id="new land"),
        ],
    )
    def test_quiet_rounds_are_full_rounds_with_no_casualty_and_no_new_land(self, moves, rounds):
        table = Table("A:i D:i", "B:ii", quiet_rounds=3).play(moves + ", end" * (2 * rounds - 1))
        assert (table.war.result, quiet_rounds_left(table.game.board, table.war)) == (None, 1)
        assert table.play("end").war.result.ending == "quiet"

    def test_swapping_an_empty_territory_is_quiet(self):
        swap = "attack A B i, reinforce B A i, end, attack C B i, reinforce B C i, end, "
        assert Table("A:i", "C:i", quiet_rounds=2).play(swap * 3).war.result.ending == "quiet"

    @pytest.mark.parametrize(
        ("armies", "winners"),
        [
            pytest.param(("A:i", "C:ccc"), (0,), id="points come first"),
            pytest.param(("A:ii", "B:c"), (1,), id="worth on the board breaks a tie"),
            pytest.param(("A:ip", "B:c", "C:ccc"), (0, 1), id="a full tie is shared"),
            pytest.param(("D:i", "F:i", "A:"), (2,), id="a player without units can win"),
        ],
    )
    def test_scoring_at_the_round_limit(self, armies, winners):
        table = Table(*armies, max_rounds=1).play("end, " * sum(army[-1] != ":" for army in armies))
        assert (table.war.result.winners, table.war.result.ending) == (winners, "round-limit")
        table.refuses("end", "over")
