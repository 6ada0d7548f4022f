from collections import Counter

import pytest
from msgspec.structs import replace

from poultry_tui.ai.game_bots import bot_for
from poultry_tui.content.export import flatten
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.luck import Luck
from poultry_tui.march import wording
from poultry_tui.march.bot import play
from poultry_tui.march.format import bundled_march, check_march, load_march
from poultry_tui.march.state import March, Road
from poultry_tui.march.wars import Takings, takings
from poultry_tui.match.match import Match
from poultry_tui.match.seats import seat
from tests.march.marching import SHORT, after_wins

TERMS = bundled_march()


@pytest.mark.parametrize("seed", range(12))
def test_every_road_of_a_march_is_a_scenario_without_a_problem(seed, check):
    luck, march = Luck(f"{seed}"), March.begin(TERMS, seed, 1 + seed % 10)
    while not march.is_over:
        if march.banner_due:
            dropped = "" if march.has_room_for_banner else luck.choice(march.banners)
            march = march.take_banner(luck.choice(march.offered_banners()), dropped)
        assert len(march.roads()) in (2, 3)
        scenario = march.scenario(road := luck.choice(march.roads()))
        assert check(flatten(scenario)).problems == []
        if not road.is_race:
            assert 8 <= len(scenario.data["territories"]) <= 14
            assert not Counter(march.flock) - Counter(scenario.sides[0]["army"])
        march = replace(march, road=road).after(Takings(100, {}), won=True)
    assert (march.wins, march.story[-1].road.kind) == (7, March.begin(TERMS, seed).last_road().kind)


def test_no_banner_is_offered_that_would_bring_a_sixth_kind():
    marches = (replace(March.begin(TERMS, seed), banners=("Goose Guard", "Chick Horde")) for seed in range(200))
    offered = {name for march in marches for name in march.offered_banners()}
    assert TERMS["banners"].keys() - offered == {"Goose Guard", "Chick Horde", "Old Gander"}


def test_grain_is_the_harvest_and_the_reward_and_half_of_the_flocks_fallen_stay_away():
    road = Road("Harvest", "", ("spur",), 1)
    march = replace(March.begin(TERMS, 1), banners=("Old Gander",), road=road)
    fallen = {"gander": 1, "cavalry": 1, "pike": 1, "infantry": 2}
    won, lost = (march.after(Takings(187, fallen), won) for won in (True, False))
    assert (won.grain, won.flock, won.lives, won.banner_due) == (
        18 + 8 + 2,
        {"infantry": 3, "pike": 2, "cavalry": 1},
        2,
        True,
    )
    assert (lost.grain, lost.flock, lost.lives, lost.banner_due) == (18, won.flock, 1, False)
    assert set(lost.roads()).isdisjoint(march.roads())
    assert lost.take_road(road).after(Takings(0, {}), False).is_over


def test_a_bird_that_never_left_the_reserve_has_not_fallen():
    march = replace(March.begin(TERMS, 1), flock={"infantry": 20})
    road = Road("Harvest", "", ("pip",), 1)
    match = Match(march.scenario(road), seat(road.players))
    assert (len(match.state.reserves[0]), takings(match)) == (10, Takings(0, {}))


def test_an_early_win_reaps_the_rounds_that_were_left():
    march = replace(March.begin(TERMS, 1), flock={"cavalry": 10})
    match = play(march, Road("Siege", "", ("pip",), 2), "normal")
    assert (match.result.winners, match.state.round < 6) == ((0,), True)
    rounds_left = sum(1 + (round_ - 1) // 2 for round_ in range(match.state.round + 1, 7))
    assert takings(match).harvest >= match.state.banked[0] + rounds_left * match.game.board.land_points(match.state)[0]


@pytest.mark.parametrize("general", ["broody", "pecksniff", "wattle", "millet"])
def test_sitting_still_behind_forts_loses_a_defence(general):
    march = replace(after_wins(March.begin(TERMS, 1), 4), banners=("Stone Coop", "Free Lances"))
    march = replace(march, terms=TERMS | {"stages": [stage | {"generals": {general: 0}} for stage in TERMS["stages"]]})
    match = Match(march.scenario(Road("Defence", "", (general,), 1)), seat(["human", general]), 1)
    rival = bot_for(match.game, general)
    while not match.result:
        if match.to_move is None:
            match.throw()
        else:
            is_idle = match.to_move == 0 and "end" in match.legal
            match.replay("end" if is_idle else rival.decide(match.state, match.luck()))
    assert match.result.winners == (1,)


def test_a_race_risks_its_stake_and_its_road_but_no_life():
    marches = (after_wins(March.begin(TERMS, seed), 1) for seed in range(50))
    march = next(march for march in marches if march.roads()[-1].is_race)
    race = march.roads()[-1]
    won, lost = (march.take_road(race).after(Takings(0, {}), won) for won in (True, False))
    assert (won.grain - march.grain, won.wins, won.banner_due) == (12, 2, False)
    assert (lost.grain - march.grain, lost.lives, lost.roads()) == (-12, 2, march.roads()[:-1])
    with pytest.raises(PoultryError, match="The stake is 12 grain, and you have 3"):
        replace(march, grain=3).take_road(race)


def test_training_swaps_a_bird_for_the_next_kind_up():
    march = replace(March.begin(TERMS, 1), grain=25, flock={"infantry": 5})
    recruit, pike, cavalry = march.purchases()
    assert march.why_not(cavalry).startswith("Your own flock has no pike to train.")
    march = march.buy(pike).buy(cavalry)
    assert (march.flock, march.grain) == ({"infantry": 4, "cavalry": 1}, 3)
    with pytest.raises(PoultryError, match="That costs 6 grain, and you have 3"):
        march.buy(recruit)


def test_everything_that_changes_a_war_has_words():
    for effect in (*TERMS["banners"].values(), *TERMS["twists"].values(), *TERMS["ranks"]):
        assert wording.changes(TERMS, effect)
    effect = {"you": {"birds": {"goose": 2}, "forts": 2}, "rounds": -1, "aim": {"pike": 1}}
    assert wording.changes(TERMS, effect) == [
        "You: +2 goose (hits on 3), +2 forts.",
        "On any side, pike hits on 4.",
        "-1 round.",
    ]


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        ("birds: {pike: 2}", "birds: {pyke: 2}", 16, "there is no unit `pyke`; did you mean `pike`?"),
        ("walls: true", "wall: true", 13, "did you mean `walls`?"),
        ("{pip: 1}", "{pipp: 1}", 14, "did you mean `pip`?"),
        ("{spur: 0}", "{human: 0}", 15, "these must be bots or generals"),
        ("The End", "Harvest", 15, "`Harvest` is in `wars` too"),
        ("wars: {Harvest: {}}", "wars: {}", 12, "`wars` is empty"),
        ("symbol: p", "symbol: i", 4, "symbol"),
        ("harvest_per_grain: 1", "harvest_per_grain: 0", 8, "1 to 999"),
    ],
)
def test_a_fault_in_a_march_is_located(write, old, new, line, message):
    terms, [problem] = check_march(write(SHORT.replace(old, new)))
    assert (terms, problem.as_json()["line"]) == (None, line)
    assert message in problem.message


def test_too_many_kinds_in_one_war_are_refused(write):
    units = "".join(f"  {kind}: {{symbol: {kind}, hits_on: 4, worth: 2}}\n" for kind in "abcd")
    text = SHORT.replace("units:\n", f"units:\n{units}").replace("{infantry: 6}", "{a: 1, b: 1, c: 1, d: 1}")
    assert "past the limit of 5 kinds" in check_march(write(text)).problems[0].message


@pytest.mark.parametrize("sign", [-1, 1])
def test_effects_at_their_limits_still_make_a_war(write, sign):
    side = f"{{lands: {4 * sign}, forts: {4 * sign}, room: {3 * sign}, shire: {20 * sign}, haul: {50 * sign}, "
    side += f"storms: true, head_start: {500 * sign}, birds: {{pike: {24 * sign}, infantry: {24 * sign}}}}}"
    rest = f"rounds: {20 * sign}, commons: {3 * sign}, levies: {3 * sign}, season_rounds: {20 * sign}, territories: -16"
    effect = f"{{you: {side}, rival: {side}, three_way: true, shires: true, walls: true, {rest}}}"
    march = March.begin(load_march(write(SHORT.replace("{Harvest: {}}", f"{{Harvest: {effect}}}"))), 1)
    for road in march.roads():
        assert play(march, road, "easy").result
