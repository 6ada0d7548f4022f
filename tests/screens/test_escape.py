"""Esc loses nothing that is hard to get back."""

from textual import events

from poultry_tui.games.bangar.view.pickers import JUMP_PROMPT
from poultry_tui.screens.dialogs import AskText
from poultry_tui.screens.setup import SetupScreen
from poultry_tui.screens.title import TitleScreen
from poultry_tui.tui.terminal.keyboard import ESCAPE
from tests.screens.driving import playing, war


async def test_a_long_line_is_thrown_away_only_on_purpose():
    async with playing() as player:
        await player.press("escape")
        player.app.push_screen(line := AskText("Briefing", print))
        await player.press("x " * 21 + "escape")
        assert await player.sees("What you typed would be lost")
        await player.press("escape escape enter")
        assert (player.app.screen, line.typed) == (line, "x" * 21)
        await player.press("escape down enter")
        assert isinstance(player.app.screen, TitleScreen)


async def test_a_random_map_that_was_picked_is_left_only_on_purpose():
    async with playing() as player:
        await player.press(">New right down left")
        assert await player.sees("a random map")
        await player.press("x escape")
        assert await player.sees("Leave this map?")
        await player.press("escape")
        assert isinstance(player.app.screen, SetupScreen)
        await player.press("escape q enter")
        assert await player.sees("a random map")


async def test_alt_does_not_close_go_to_and_an_id_is_typed_on_any_layout():
    async with playing(war()) as player:
        await player.press("ш")
        assert await player.sees(JUMP_PROMPT)
        player.app.post_message(events.Key("alt+e", ESCAPE))
        await player.press("alt+enter")
        assert await player.sees_now(JUMP_PROMPT)
        await player.press("й")
        screen = player.app.screen
        assert screen.view.move_picker.cursor == screen.match.game.board.index["Q"]
