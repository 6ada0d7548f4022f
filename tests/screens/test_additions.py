"""Our own rules, as a player meets them: on screen, in the log and in the rules."""

import json
import re
from collections import Counter

import pytest

from poultry_tui.content.loader import Library
from poultry_tui.core.words import percent
from poultry_tui.games.bangar.rules.odds import battle_odds
from poultry_tui.games.bangar.view.narrator import BangarNarrator
from poultry_tui.screens.game import GameScreen
from poultry_tui.screens.game_over import GameOver
from poultry_tui.screens.game_ui import game_ui_of
from poultry_tui.screens.review import replay_screen
from poultry_tui.screens.scenario_card import Briefing, briefing_dialog
from poultry_tui.screens.text import TextScreen
from poultry_tui.tui.lines import spans
from poultry_tui.tui.seat_styles import SeatStyles
from tests.screens.driving import AT_THE_WALLS, HARVEST, LAST_COOP, new_match, playing, recorded, war


def text(lines):
    return "\n".join("".join(span.text for span in spans(line)) for line in lines)


def narrator_of(match):
    return BangarNarrator(match.game, SeatStyles(match.seats))


def rules_of(scenario):
    return text(line for part in game_ui_of(scenario.game).manual(scenario) for line in (part.title, *part.lines))


def written(tmp_path, yaml):
    (path := tmp_path / "mine.yaml").write_text(yaml)
    return path


async def past_the_briefing(player):
    if isinstance(player.app.screen, Briefing | TextScreen):
        await player.press("enter")


@pytest.mark.parametrize("scenario", ["harvest-war", LAST_COOP], ids=["harvest-war", "last-coop"])
async def test_enter_alone_plays_a_whole_game_and_only_places_and_musters(scenario):
    match = new_match(scenario, "human,normal", max_rounds=4, markers=4)
    async with playing(match) as player:
        for _ in range(200):
            if isinstance(player.app.screen, GameOver):
                break
            await player.press("enter")
        assert await player.sees("Rematch")
    verbs = {step.move.split()[0] for step in match.steps if step.seat == 0}
    assert verbs & {"place", "muster", "attack", "reinforce"} in ({"place"}, {"muster"}, {"place", "muster"})


async def test_a_muster_takes_one_key_and_another_kind_of_unit_two():
    musters = []
    for keys in ("enter", "s enter"):
        match = new_match(LAST_COOP, "human,human", "end")
        async with playing(match) as player:
            await past_the_briefing(player)
            await player.press(keys)
            assert await player.sees("muster used")
        musters.append(match.moves[-1])
    assert sorted(musters) == ["muster F i", "muster F p"]


async def test_a_muster_is_passed_over_only_on_purpose():
    match = new_match(LAST_COOP, "human,human")
    async with playing(match) as player:
        await past_the_briefing(player)
        await player.press("escape")
        assert await player.sees("Pick a territory")
        await player.press("s e")
        assert await player.sees("You have not mustered")
        await player.press("e")
        assert not match.moves
        await player.press("enter")
        assert match.moves == ["end"]


async def test_clicks_muster_and_a_wrong_one_is_explained():
    match = new_match(LAST_COOP, "human,human")
    async with playing(match) as player:
        await past_the_briefing(player)
        await player.press("n")
        await player.click("Far Bank")
        assert await player.sees("Far Bank is not yours")
        await player.click("Orchard")
        if not match.moves:  # the first click only moved the cursor
            await player.click("Orchard")
        assert match.moves == ["muster B i"]


async def test_the_panel_has_the_bank_the_next_harvest_the_season_and_barren_land():
    match = war("end, end, attack F B ppp", **HARVEST)
    async with playing(match) as player:
        assert await player.sees("round 2/3 · season 2/3 · harvest ×2")
        for words in ("2 rounds left", "● Player 1 15 +30", "▲ Player 2 13 +26", "+0 from F", "… +0"):
            assert await player.sees_now(words), "\n".join(player.lines)
    said = text(narrator_of(match).choices(match.state))
    assert "Player 1 15 points (next harvest 30)" in said
    assert "Empty, and giving no harvest: F." in said


async def test_a_march_that_would_cost_a_harvest_says_so():
    async with playing(war(**HARVEST)) as player:
        await player.press("i f enter i b")
        assert await player.sees("from Barleyfold")
        assert not await player.sees_now("empties")
        await player.press("enter up")
        assert await player.sees("+0 empties F")


async def test_enter_alone_makes_the_suggested_march_with_all_but_one_to_harvest():
    match = war(**HARVEST)
    async with playing(match) as player:
        player.app.screen.view.is_advised = True
        player.app.screen.ask("attack G H c")
        await player.press("enter enter enter")
    assert match.moves[8] == "attack G H cc"


async def test_a_side_that_has_its_goal_is_told_to_end_its_turn():
    match = new_match(LAST_COOP, "human,human", f"{AT_THE_WALLS}, attack E A ipp, dice 6 6 6 / 1 1 1, levy none")
    async with playing(match) as player:
        assert await player.sees("end your turn to win!")
        assert await player.sees_now("take Coop 1/1")


async def test_a_fort_changes_the_odds_and_the_hit_numbers():
    match = new_match(LAST_COOP, "human,human", AT_THE_WALLS)
    odds = percent(battle_odds(match.game.board.army, "ipp", "ipp", in_fort=True).attacker)
    assert odds != percent(battle_odds(match.game.board.army, "ipp", "ipp").attacker)
    assert f"A ({odds} against ipp in a fort)" in text(narrator_of(match).choices(match.state))
    async with playing(match) as player:
        await player.press("escape n")
        await player.click("E Yard")
        await player.click("A Coop")
        assert await player.sees("ipp against ipp ♜")
        assert await player.sees_now(odds)
    for move in ("attack E A ipp", "dice 1 1 1 / 1 1 1"):
        match.replay(move)
    async with playing(match) as player:
        assert await player.sees(f"▲ {odds}")
        needs = Counter(re.findall(r"[ip] \d\+", " ".join(player.lines)))
        assert needs == {"i 6+": 1, "p 5+": 2, "i 5+": 1, "p 4+": 2}


async def test_six_sides_with_every_kind_of_goal_fit_the_smallest_window(tmp_path):
    ids = "ABCDEF"
    sides = [
        {"name": f"Clan {id_}", "holds": {id_: "i"}, "goal": {"take": ["G"], "points": 40 + n, "outlast": True}}
        for n, id_ in enumerate(ids)
    ]
    land = {id_: {"value": 2} for id_ in f"{ids}G"}
    data = {"game": "bangar", "name": "Clans", "map": "ABCDEF\nGGGGGG", "territories": land, "sides": sides}
    match = new_match(written(tmp_path, json.dumps(data | {"rules": {"harvest": True}})), ",".join(["human"] * 6))
    async with playing(match) as player:
        await past_the_briefing(player)
        for n, id_ in enumerate(ids):
            assert await player.sees_now(f"Clan {id_}")
            assert await player.sees_now(f"⚑ 0/1 0/{40 + n} 0/100")


def test_the_log_tells_musters_first_clashes_harvests_and_seasons():
    match = war("attack G H ccc, dice 1 1 1 / 6 6 6, end, end, muster G c, end", **HARVEST)
    log = text(entry.line for step in match.steps for entry in narrator_of(match).narrate(step))
    briefs = [entry.brief for step in match.steps for entry in narrator_of(match).narrate(step) if entry.brief]
    assert briefs[:6] == ["attacked ▲ Milletmere", "lost", "failed", "banked 11", "stood still", "banked 13"]
    assert briefs[6:] == ["mustered c in High Roost", "banked 30"]
    assert "Player 1 charged Milletmere from High Roost with 3 cavalry." in log
    assert "Player 1 banked a harvest of 11." in log
    assert "Season 2 begins: every harvest now counts ×2." in log
    assert "Player 1 mustered 1 cavalry in High Roost." in log
    assert "Player 1 banked a harvest of 30 (15 ×2)." in log


@pytest.mark.parametrize(
    ("name", "verdict"),
    [
        ("bangar-harvest-war-2-players", "The richest harvests after all 12 rounds"),
        ("bangar-set-piece-taken", "Raiders took Coop in round"),
        ("bangar-set-piece-outlasted", "Garrison held out for all 8 rounds."),
        ("bangar-points-goal-with-head-start", "to win."),
    ],
)
async def test_each_new_ending_has_its_verdict_and_replays(name, verdict):
    match = recorded(name)
    narrator = narrator_of(match)
    assert verdict in narrator.ending(match)
    assert all(narrator.position(step.after) and narrator.choices(step.before) for step in match.steps)
    async with playing(lambda: replay_screen(match, GameScreen)) as player:
        await player.press("end")
        assert await player.sees(verdict.split()[0])


def test_a_position_in_words_has_goals_forts_walls_and_regions():
    match = new_match(LAST_COOP, "human,human")
    said = text(narrator_of(match).position(match.state))
    assert "Raiders: take Coop, 0 of 1." in said
    assert "A, Coop, a fort, worth 4" in said
    assert "walled off from D" in said
    assert "The region The Crops is D and G, worth 2 more, held by nobody." in said


async def test_the_briefing_comes_before_the_first_move_and_again_with_the_rules():
    match = new_match(LAST_COOP)
    async with playing(lambda: briefing_dialog(match)) as player:
        for words in ("help is eight days away", "is by Poultry", "in control of Coop", "You play Garrison"):
            assert await player.sees_now(words)
    match.replay("muster A i")
    assert briefing_dialog(match) is None
    assert briefing_dialog(new_match("bangar")) is None
    async with playing(match) as player:
        await player.press("? home")
        assert await player.sees("help is eight days away")


async def test_a_long_briefing_can_be_read_to_its_end(tmp_path):
    story = "".join(f"  Day [{day}] of the siege.\n" for day in range(40))
    match = new_match(written(tmp_path, f"extends: chicken\nbriefing: |\n{story}"))
    async with playing(lambda: briefing_dialog(match)) as player:
        assert await player.sees("Day [0]")
        await player.press("end")
        assert await player.sees("Day [39]")


def test_the_rules_explain_only_the_additions_in_use_and_mark_them():
    library = Library()
    published, harvest, coop = (rules_of(library.load(name)) for name in ("bangar", "harvest-war", str(LAST_COOP)))
    assert "you take it without dice.*" in published
    assert "10 quiet rounds in a row.*" in published
    assert not any(word in published for word in ("muster", "harvest", "fort", "• Our addition"))
    for rule in ("the muster", "the harvest", "the first clash", "the seasons: each lasts 4 rounds"):
        assert f"Our addition, {rule}" in harvest
    for words in ("infantry 5+, pike 4+", "Walls separate Coop and Barley", "The Crops, +2: Barley and Oats", "0/3"):
        assert words in coop


@pytest.mark.parametrize(("game", "words"), [("chicken", "Head start: ▲ 3"), ("bangar", "head start 3")])
async def test_head_starts_are_on_the_board_and_in_the_rules(tmp_path, game, words):
    match = new_match(written(tmp_path, f"extends: {game}\nhead_start: {{2: [0, 3]}}"))
    assert "0 and 3." in rules_of(match.game.scenario)
    async with playing(match) as player:
        assert await player.sees(words)
