"""Esc loses nothing that is hard to get back."""

from poultry_tui.ui.screens.dialogs import AskText
from poultry_tui.ui.screens.setup import SetupScreen
from poultry_tui.ui.screens.title import TitleScreen
from tests.ui.driving import playing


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
        await player.press("enter right down left")
        assert await player.sees("a random map")
        await player.press("x escape")
        assert await player.sees("Leave this map?")
        await player.press("escape")
        assert isinstance(player.app.screen, SetupScreen)
        await player.press("escape q enter")
        assert await player.sees("a random map")
