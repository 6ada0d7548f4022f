"""Where the highlight starts, and what advice, tips and a concession do on the screen."""

from poultry_tui.campaign.format import bundled_campaign
from poultry_tui.campaign.missions import begin
from tests.match.test_concession import war_led_by
from tests.screens.driving import new_match, playing, war
from tests.support import play_on


def own_moves(match):
    return [step.move for step in match.steps if step.seat in match.people]


async def test_enter_alone_passes_in_three_steps_and_then_in_one():
    async with playing(match := war(seats="human,human")) as player:
        await player.press("enter enter")
        assert match.state.turn == 0
        assert await player.sees("End your turn")
        await player.press("enter enter enter enter enter")
        assert match.moves[-3:] == ["end", "end", "end"]


async def test_an_arrow_leaves_end_turn_and_moves_at_once():
    async with playing(match := war("end, end")) as player:
        picker = player.app.screen.view.move_picker
        start = picker.cursor
        assert picker.resting
        await player.press("up")
        assert (picker.resting, picker.cursor != start, match.moves[-1]) == (False, True, "end")


async def test_the_cursor_starts_where_the_player_last_was():
    async with playing(match := war("reinforce F G p, end, end")) as player:
        assert player.app.screen.view.move_picker.cursor == match.game.board.index["G"]
        await player.press("enter right enter enter")
        assert "attack G H ccc" in match.moves


async def test_the_setting_marks_the_game_before_it_advises(folders):
    folders.settings.write_text("pace: instant\ntips: false\nadvice: true")
    async with playing(match := new_match("bangar")) as player:
        assert await player.sees("assisted from your next move")
        assert (player.app.screen.view.is_advised, match.assisted) == (False, False)
        await player.press("enter enter")
        assert (player.app.screen.view.is_advised, match.assisted) == (True, True)


async def test_only_the_first_two_missions_advise_and_that_is_not_help(folders):
    folders.settings.write_text("pace: instant\ntips: false\nadvice: true")
    first, second, third, *others = bundled_campaign().missions
    assert (second.advice, any(mission.advice for mission in others)) == (True, False)
    for mission, advised in ((first, True), (third, False)):
        async with playing(match := begin("bundled", mission)) as player:
            await player.press("enter enter enter enter")
            assert own_moves(match)
            assert (player.app.screen.view.is_advised, match.assisted) == (advised, False)


async def test_a_tip_lets_other_keys_through_and_can_be_turned_off_for_good(folders):
    folders.settings.write_text("pace: instant")
    async with playing(match := new_match("chicken")) as player:
        assert await player.sees("Race your rivals")
        await player.press("r")
        assert match.moves[0] == "roll"
        assert await player.sees("No more tips")
        await player.press("x")
        assert await player.sees("Tips are off")
    assert "tips: false" in folders.settings.read_text()


async def test_a_concession_is_accepted_with_enter(short_rehearsals):
    async with playing(match := war_led_by(200)) as player:
        assert await player.sees("offers to concede")
        await player.press("enter")
        assert await player.sees("You win")
        assert not match.assisted


async def test_names_show_near_the_cursor_and_everywhere_on_a_key_or_while_typing():
    async with playing(war("reinforce F G p, end, end")) as player:
        for keys, is_shown in (("", False), ("n", True), ("n", False), (":", True), ("escape", False), ("i", True)):
            await player.press(keys)
            assert await player.sees_now("B Combridge")
            assert await player.sees_now("L Cornreach") == is_shown


async def test_no_rivals_move_is_dropped_from_a_short_log():
    for players, seed in ((1, 1), (1, 2), (2, 1), (2, 2), (3, 3)):
        match = new_match("harvest-war", "human" + ",normal" * players, seed=seed)
        while (match.state.round, match.to_move, match.state.turn) != (5, 0, 0):  # a new season takes a row
            play_on(match, len(match.steps) + 1)
        async with playing(match) as player:
            await player.pilot.pause()
            log = " ".join(" ".join(player.lines[-4:-2]).split())
        verbs = [step.move.split()[0] for step in match.steps if step.before.round == 4 and step.before.turn]
        log = log.partition("▲")[2]
        assert log.count("mustered") + log.count("moved") == verbs.count("muster") + verbs.count("reinforce") > 0
