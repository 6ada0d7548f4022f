import json
from functools import partial
from pathlib import Path

import pytest

from poultry_tui.ai.bot import Grudge, Memory
from poultry_tui.ai.game_bots import bot_for
from poultry_tui.content.generals import all_generals
from poultry_tui.content.loader import Library
from poultry_tui.core.levels import Leanings, Style
from poultry_tui.core.luck import Luck
from poultry_tui.games.bangar.bots.styled import StyledWarBot
from poultry_tui.match import record
from poultry_tui.match.concurrency import run_inline
from poultry_tui.match.match import Match
from poultry_tui.match.runner import GameSpec, Runner
from poultry_tui.match.seats import by_side, rating_of, seat, solo
from poultry_tui.simulate.contest import play
from poultry_tui.simulate.tally import Contest
from tests.support import new_match, scenario, standard

SAMPLE = Path(__file__).parent.parent / "samples" / "record-1-general.json"
GRUDGING = "name: Aunt Gall\nlevel: normal\nleanings: {grudge: 5, daring: 2}\n"


@pytest.fixture
def gall(folders):
    folders.generals.mkdir(parents=True)
    (path := folders.generals / "gall.yaml").write_text(GRUDGING)
    return path


async def played(match, moves=100_000):
    runner = Runner(GameSpec.of(match), run_inline, match=match)
    while len(match.steps) < moves and await runner.step():
        pass
    assert not runner.missing_bots
    assert not match.forfeit
    return match


def test_a_seat_takes_the_generals_name_unless_an_outside_bot_has_the_id():
    assert [one.name for one in seat(["spur", "easy", "spur"])] == ["Colonel Spur", "Rooster", "Colonel Spur 2"]
    (external_bot,) = seat(["spur"], ["spur"])
    assert (external_bot.name, external_bot.style, rating_of(external_bot, "bangar")) == ("Rooster", None, None)
    assert [rating_of(one, "bangar") is None for one in seat(["spur", "hard", "human"])] == [False, False, True]


@pytest.mark.parametrize("game", ["chicken", "bangar"])
async def test_a_grudge_repeats_across_resume_and_undo_and_without_the_file(game, gall):
    rules = {"max_rounds": 5} if game == "bangar" else {}
    start = partial(new_match, game, "gall,easy,spur", **rules)
    whole = await played(start())
    saved = record.write(await played(start(), len(whole.steps) // 2))
    gall.write_text(GRUDGING.replace("daring: 2", "daring: -5"))
    assert (await played(start())).moves != whole.moves
    gall.unlink()
    resumed = await played(record.read(saved, "saved"))
    assert resumed.moves == whole.moves
    resumed.rewind(len(whole.steps) // 3)
    assert (await played(resumed)).moves == whole.moves


def test_a_contest_is_the_same_with_records_and_in_workers(gall, tmp_path):
    contest = partial(Contest, standard("bangar", max_rounds=4), ("gall", "easy", "spur"), 3, 5)
    assert list(play(contest(), 1)) == list(play(contest(tmp_path / "records"), 1)) == list(play(contest(), 2))


async def test_a_set_piece_that_names_a_general_outlives_them(gall, tmp_path):
    (path := tmp_path / "piece.yaml").write_text("extends: chicken\nsides: [{name: Us}, {name: Them, player: gall}]")
    piece = Library().load(str(path))
    saved = record.write(Match(piece, by_side(seat(solo(piece)), piece)))
    gall.unlink()
    match = record.read(saved, "saved")
    assert (match.seats[1].name, match.seats[1].style.leanings.grudge) == ("Aunt Gall", 5)
    assert solo(match.game.scenario) == ["human", "normal"]


async def test_the_sample_with_a_general_opens_whole_and_plays_on():
    match = record.read_file(SAMPLE)
    assert json.loads(record.write(match))["seats"] == json.loads(SAMPLE.read_text())["seats"]
    assert match.seats[0].style == Style("normal", Leanings(daring=2, grudge=5))
    assert (await played(match)).result


@pytest.mark.parametrize("style", [7, "rash", [], {"level": "spur"}, {"level": "easy", "leanings": {"pluck": 1}}])
def test_a_style_that_cannot_be_read_is_kept_as_it_is(style):
    sample = json.loads(SAMPLE.read_text())
    sample["seats"][0]["general"] = style
    match = record.read(json.dumps(sample), "sample")
    assert (match.seats[0].style, json.loads(record.write(match))["seats"]) == (None, sample["seats"])


def crossroads(hub="ipp", **others):
    """Seat 0 is in the middle. Seat 1 is to the west, in A, and seat 2 to the east, in C, with D behind it."""
    holds = [{"B": hub}, {"A": others.get("A", "ii")}, {"C": others.get("C", "ii"), "D": others.get("D", "i")}]
    land = {"A": others.get("west", 3), "B": 4, "C": 3, "D": 3}
    data = scenario("bangar", map="ABCD", territories=land, sides=[{"holds": held} for held in holds])
    match = Match(data, seat(["human"] * 3))
    return match.game, match.state


def choice(game, state, held=None, **leanings):
    return bot_for(game, Style("normal", Leanings(**leanings))).decide_with(state, Luck("1"), Memory(held))


def test_daring_decides_whether_to_attack_at_poor_odds():
    game, war = crossroads("ii", A="pcc", C="pcc")
    assert bot_for(game, "normal").decide(war, Luck("1")) == "end"
    assert choice(game, war, daring=5).startswith("attack")
    game, war = crossroads("ipp", A="ip", C="ip")
    assert bot_for(game, "normal").decide(war, Luck("1")).startswith("attack")
    assert choice(game, war, daring=-5) == "end"


def test_cruelty_a_grudge_and_thrift_each_pick_their_own_target():
    assert choice(*crossroads(A="p", C="i", D="iii"), cruelty=5).startswith("attack B A")
    assert choice(*crossroads(A="p", C="i", D="iii"), grit=1).startswith("attack B C")
    game, war = crossroads()
    assert choice(game, war, Grudge(1, 0), grudge=5).startswith("attack B A")
    assert choice(game, war, Grudge(2, 2), grudge=5).startswith("attack B C")
    assert choice(*crossroads(A="ip", west=6), thrift=5).startswith("attack B A")


def test_an_attack_is_held_against_the_attacker_by_its_victim_alone():
    game, war = crossroads()
    after = game.apply(war, "attack B C ipp")[0]
    assert [StyledWarBot.last_harm([after, war], one) for one in range(3)] == [None, None, Grudge(0, 2)]


def test_in_a_race_the_bold_reroll_at_two_foxes_and_the_timid_stop_but_nobody_throws_away_a_win():
    match = new_match("chicken", "human,human")
    for move in ("roll", "dice fox fox chicken blank"):
        match.replay(move)
    game, race = match.game, match.state
    assert [choice(game, race, daring=daring) for daring in (5, -4)] == ["reroll", "stop"]
    assert choice(game, race._replace(scores=(24, 0)), daring=5, cruelty=5) == "stop"


@pytest.mark.parametrize("name", ["cockcrow-keep", "hot-potato"])
def test_every_leaning_plays_a_scenario_of_other_rules_to_its_end(name):
    quick = [id_ for id_, general in all_generals().items() if general.style.level != "expert"]
    for pair in zip(quick[::2], quick[1::2], strict=True):
        (outcome,) = play(Contest(Library().load(name), pair, 1, 2), 1)
        assert outcome.result.winners


def test_a_small_leaning_does_not_cure_a_weak_levels_large_mistakes():
    match = new_match("chicken", "human,human")
    for move in ("roll", "dice chicken chicken blank blank"):
        match.replay(move)
    race = match.state._replace(hand=6, faces=("chicken", "chicken", "blank", "blank", "blank", "blank"))
    players = ("easy", "pip", "normal", Style("easy", Leanings(daring=5)))
    moves = [bot_for(match.game, player).decide(race, Luck("1")) for player in players]
    assert moves == ["stop", "stop", "reroll", "reroll"]
