"""What is the same at the table in any game: undo, typed moves, the rules, pace and saving."""

import threading

from poultry_tui.games.chicken.bots.levels import NormalRaceBot
from poultry_tui.screens import game_over
from poultry_tui.screens.game import GameScreen
from poultry_tui.screens.review import replay_screen
from poultry_tui.storage.local import Store
from tests.screens.driving import app_at, new_match, playing, recorded, war


async def test_undo_is_free_within_a_turn_and_stops_at_another_persons_move():
    match = war("end, attack K O p, end")
    async with playing(match) as player:
        await player.press("u u")
        assert (match.moves[-1], match.assisted) == ("end", False)
        await player.press("u")
        assert await player.sees("undo stops at")
        assert match.to_move == 1


async def test_undo_past_the_dice_marks_the_game_and_the_same_dice_come_again():
    match = new_match("chicken")
    async with playing(match) as player:
        await player.press("r")
        rolled = match.moves
        await player.press("u u")
        assert await player.sees("marked as assisted")
        assert match.moves == []
        await player.press("r")
        assert match.moves == rolled
        assert player.app.user.store.games()[0].assisted


async def test_a_typed_move_is_refused_in_the_words_of_the_rules_then_taken_in_any_order():
    match = war()
    async with playing(match) as player:
        await player.press(":")
        await player.type("attack G A c")
        assert await player.sees("Cold Perch is not next to High Roost")
        await player.type("Attack q p pi")
        assert match.moves[-1] == "attack Q P ip"


async def test_tab_completes_a_typed_move():
    match = war()
    async with playing(match) as player:
        await player.press(": r e tab enter")
        assert match.moves[-1] == "reinforce F G p"


async def test_nobody_can_type_the_dice():
    match = new_match("chicken")
    async with playing(match) as player:
        await player.press(":")
        await player.type("dice chicken chicken chicken chicken")
        assert match.moves == []


async def test_the_rules_open_at_the_current_step_with_the_scenarios_numbers():
    async with playing(war("attack G H ccc", max_rounds=33)) as player:
        await player.press("?")
        assert "A battle" in player.lines[2]
        await player.press("right right")
        assert await player.sees("scored after 33 rounds")
        await player.press("escape")
        assert await player.sees("Battle for Milletmere")


async def test_the_log_scrolls():
    async with playing(war()) as player:
        await player.press(" ".join(["pageup"] * 8))
        assert await player.sees("placed 3 cavalry in High Roost")


async def test_a_small_window_gets_a_notice_and_the_game_is_there_afterwards():
    match = war("attack G H ccc")
    async with playing(match) as player:
        await player.pilot.resize_terminal(60, 19)
        assert await player.sees("too small")
        await player.press("enter")
        await player.pilot.resize_terminal(1, 1)
        await player.pilot.resize_terminal(80, 24)
        assert await player.sees("Battle for Milletmere")
        assert match.moves[-1] == "attack G H ccc"


async def test_any_key_hurries_the_bots_and_makes_no_move(folders):
    folders.settings.write_text("pace: slow\ntips: false")
    match = new_match("chicken", "normal,normal,normal,normal,normal,normal,human")
    async with app_at(match).run_test() as pilot:
        await pilot.press("enter")
        assert pilot.app.screen.pace.hurried.is_set() or pilot.app.screen.asking
        await pilot.app.workers.wait_for_complete()
        assert match.to_move == 6
        assert 6 not in [step.seat for step in match.steps]


async def test_the_screen_answers_while_a_bot_thinks(monkeypatch):
    done = threading.Event()
    monkeypatch.setattr(NormalRaceBot, "decide", lambda *_: done.wait(30) and "roll")
    async with app_at(new_match("chicken", "normal,human")).run_test() as pilot:
        await pilot.press("question_mark")
        assert type(pilot.app.screen).__name__ == "RulesScreen"
        done.set()


async def test_a_failed_save_is_said_play_goes_on_and_the_next_save_catches_up(folders):
    folders.store.write_bytes(b"not a database" * 100)
    match = new_match("chicken", "human,human")
    async with playing(match) as player:
        await player.press("enter")
        assert await player.sees("Not saved: games.sqlite3: the file is damaged")
        assert folders.store.read_bytes() == b"not a database" * 100
        folders.store.unlink()
        await player.press("enter")
        assert "NOT SAVED" not in player.lines[0]
        assert Store(folders.store).load(1)[0].moves == match.moves


async def test_a_replay_steps_both_ways_and_saves_nothing(folders):
    match = recorded("bangar-shared-win")
    async with playing(lambda: replay_screen(match, GameScreen)) as player:
        await player.press("right right left")
        assert await player.sees("place B iii")
        await player.press("end")
        assert await player.sees("share the win")
        await player.press("home space")
        assert await player.sees("Replay 69/69")
    assert Store(folders.store).games() == []


async def test_a_game_that_moved_on_in_another_window_says_where_it_is_saved_now(folders):
    match = war()
    async with playing(match) as player:
        Store(folders.store).save(*Store(folders.store).load(1))
        await player.press("e enter")
        assert await player.sees("yours goes on as game 2")


async def test_tapping_enter_does_not_run_through_the_end_screen(folders, monkeypatch):
    folders.settings.write_text("pace: fast\n")
    monkeypatch.setattr(game_over, "GRACE", float("inf"))
    async with playing(recorded("chicken-jumps")) as player:
        await player.press("enter r enter")
        assert await player.sees("Player 3 wins!")
        await player.press("down up enter")
        assert await player.sees("round 1")


async def test_the_short_log_sums_up_a_turn():
    async with playing(war("attack G H ccc, fight, fight, dice 4 5 6 / 6 6 1, lose cc, levy c")) as player:
        assert await player.sees("Player 1 attacked ▲ Milletmere, felled iip, lost cc, took it, levied c.")


async def test_a_player_can_resign_against_bots(folders):
    async with playing(new_match("chicken")) as player:
        await player.press("x down down enter")
        assert await player.sees("Rooster wins!")
    assert Store(folders.store).load(1)[0].forfeit == (0, "resigned.")


async def test_a_war_can_be_played_out_at_once_at_any_pace(folders):
    folders.settings.write_text("pace: slow\ntips: false")
    match = war(seats="human,easy", max_rounds=4)
    async with playing(match) as player:
        await player.press("x down enter")
        assert await player.sees("It counts as assisted")
    assert {step.made_by for step in match.steps[8:] if step.seat == 0} == {"order"}


async def test_a_briefing_opens_before_the_first_move_and_enter_makes_no_move():
    match = new_match("cockcrow-keep")
    async with playing(match) as player:
        assert await player.sees("You play Besiegers")
        await player.press("enter")
        assert not await player.sees_now("You play Besiegers")
        assert match.moves == []
