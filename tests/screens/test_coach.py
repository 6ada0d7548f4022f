import sys

import pytest

from poultry_tui.ai.game_bots import advisor_for
from poultry_tui.match.external_bot import Program
from poultry_tui.screens.game import GameScreen
from poultry_tui.storage.local import Store
from tests.screens.driving import new_match, playing, war
from tests.simulate.test_outsider import EXAMPLE

WINNING = "roll, dice chicken fox fox blank"


async def test_a_hint_gives_exact_chances_with_reasons_and_can_be_played():
    match = new_match("chicken", moves=WINNING, target=1)
    async with playing(match) as player:
        await player.press("t t")
        assert await player.sees("100.0% Stop. This finishes 100% of the time;")
        await player.press("enter")
        assert match.result.winners == (0,)


async def test_a_hint_in_a_war_is_labelled_an_estimate():
    match = war()
    async with playing(match) as player:
        await player.press("t")
        assert await player.sees("Your likely chance")
        await player.press("enter")
        assert match.moves[8] == advisor_for(match.game).options(match.steps[8].before)[0].move


async def test_a_solved_ending_of_a_war_is_labelled_exact(folders):
    folders.settings.write_text("pace: instant\ntips: false\nchances: true\n")
    async with playing(war("end, attack H G iip, fight", max_rounds=1)) as player:
        assert await player.sees("exact ")
        await player.press("t")
        assert await player.sees("Your exact chance")
        assert not await player.sees_now("estimate")


async def test_the_tutor_asks_before_a_blunder_and_not_before_a_good_move(folders):
    folders.settings.write_text("pace: instant\ntips: false\ntutor: true\n")
    match = new_match("chicken", moves=WINNING, target=1)
    async with playing(match) as player:
        await player.press("r")
        assert await player.sees("Are you sure?")
        assert not await player.sees_now("hurries")
        await player.press("enter")
        assert len(match.moves) == 2
        await player.press("s")
        assert await player.sees("You win!")


async def test_the_bar_shows_who_is_winning(folders):
    folders.settings.write_text("pace: instant\ntips: false\nchances: true\n")
    async with playing(new_match("chicken", "human,human", WINNING, target=1)) as player:
        assert await player.sees("exact ● 100%")


async def test_a_review_leads_to_the_mistake_on_the_board_and_on_from_there(folders):
    moves = f"{WINNING}, reroll, dice fox, roll, dice chicken blank blank blank, stop"
    async with playing(new_match("chicken", moves=moves, target=1)) as player:
        await player.press("w")
        assert await player.sees("You: re-roll")
        await player.press("enter")
        assert await player.sees("Better: stop, which finishes")
        await player.press("p s")
        assert await player.sees("You win!")
    assert [(game.winners, game.assisted) for game in Store(folders.store).games()] == [([0], True), ([1], False)]


async def test_the_dice_of_all_saved_games_are_added_up(folders):
    Store(folders.store).save(new_match("chicken", moves=f"{WINNING}, stop", target=1), None)
    async with playing() as player:
        await player.click("Saved games")
        await player.press("f")
        assert await player.sees("You 1 1 0 2")


@pytest.mark.parametrize(
    ("words", "ending"), [((str(EXAMPLE),), "First to reach"), (("-c", "pass"), "Rooster forfeited: it exited.")]
)
async def test_a_bot_from_outside_plays_at_the_table_and_survives_an_undo(words, ending):
    match = new_match("chicken", "human,mine", target=12)
    async with playing(lambda: GameScreen(match, programs={"mine": Program((sys.executable, *words), 60)})) as player:
        await player.press("enter enter u")
        while not match.result:
            await player.press("enter")
        assert await player.sees(ending)


@pytest.mark.parametrize(("key", "page"), [("w", "Chances of winning"), ("v", "Replay")])
async def test_the_last_card_comes_back_after_a_review_or_a_replay(key, page):
    async with playing(new_match("chicken", moves=f"{WINNING}, stop", target=1)) as player:
        await player.press(key)
        assert await player.sees(page)
        await player.press("escape")
        assert await player.sees("Rematch")
        await player.press("escape")
        assert await player.sees("enter Result")


async def test_the_battle_can_be_put_aside_to_see_the_scores():
    match = war("attack G H ccc")
    async with playing(match) as player:
        assert not await player.sees_now("markers")
        await player.press("m")
        assert await player.sees("markers")
        await player.press("enter")
        assert (await player.sees("Retreat"), len(match.moves)) == (True, 9)
