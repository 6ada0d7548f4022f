"""Narrow windows. After `scripts/test --snapshot-update`, look at each picture that changed."""

import pytest

from poultry_tui.core.luck import Luck
from poultry_tui.games.bangar.view.territory_grid import TerritoryGrid
from poultry_tui.march.camp import Start
from poultry_tui.march.screen import MarchScreen
from poultry_tui.screens.game_over import GameOver
from poultry_tui.screens.title import TitleScreen
from tests.daily_wars import set_today
from tests.screens.driving import HARVEST, app_at, new_match, playing, war
from tests.screens.test_snapshots import SCREENS, editor_of, showing

PHONE, TALL_PHONE = (45, 20), (50, 30)
WORDS = {
    "title": "New game",
    "set-up-bangar": "quick: 15 rounds",
    "chicken-choose": "1 fox of 3",
    "bangar-place-units": "Place in",
    "bangar-target": "against",
    "bangar-declare": "Retreat",
    "bangar-over": "Rematch",
    "review": "accuracy",
    "puzzles": "A streak",
}
MAIN = [
    *((name, page, keys, WORDS[name]) for name, page, keys, _ in SCREENS if name in WORDS),
    ("campaign", lambda: TitleScreen, ">Campaign", "First Blood"),
    ("daily", lambda: TitleScreen, ">Daily", "Play today's war"),
    ("march", lambda: lambda: MarchScreen(Start(seed=3)), "", " at "),
    ("stats", lambda: TitleScreen, ">Stats", "none yet"),
]


@pytest.mark.parametrize("size", [PHONE, TALL_PHONE], ids=["45", "50"])
@pytest.mark.parametrize(("page", "keys", "words"), [pytest.param(*case[1:], id=case[0]) for case in MAIN])
def test_screen(snap_compare, monkeypatch, page, keys, words, size):
    set_today(monkeypatch)

    async def run_before(pilot):
        await showing(keys, words)(pilot)
        await pilot.app.workers.wait_for_complete()
        await pilot.pause()

    assert snap_compare(app_at(page()), terminal_size=size, run_before=run_before)


async def test_the_standard_board_fits_whole():
    async with playing(war(), TALL_PHONE) as player:
        assert await player.sees("Granary")
        assert not player.app.screen.query_one(TerritoryGrid).scrolls


@pytest.mark.parametrize(("scenario", "rules"), [("chicken", {"target": 8}), ("duel", HARVEST)])
async def test_a_whole_game_by_taps_alone(scenario, rules):
    """The taps fall anywhere on the board and the prompt, or on the first button."""
    match, luck = new_match(scenario, "human,easy", **rules), Luck("taps")
    async with playing(match, PHONE) as player:
        for _ in range(600):
            if isinstance(player.app.screen, GameOver):
                break
            await player.pilot.click(offset=(3, 19) if luck.below(3) else (luck.below(45), 1 + luck.below(17)))
            await player.settle()
    assert (match.result is not None, match.assisted) == (True, False)


async def test_a_march_is_ordered_by_taps():
    async with playing(match := war(), TALL_PHONE) as player:
        for words in ("p▌p▌p▌", "Combrid", "enter"):
            assert await player.sees(words)
            await player.click(words)
    assert match.moves[-1].startswith("attack F B")


async def test_letters_and_enter_do_it_all():
    async with playing(match := war(), PHONE) as player:
        await player.press("i g enter z i g enter l enter j enter")
        assert "attack G H cc" in match.moves
        screen = player.app.screen
        await player.press("y z , z ? z")
        assert player.app.screen is screen


async def test_more_lists_what_the_key_bar_has_no_room_for():
    async with playing(war(), PHONE) as player:
        for words in ("More", "Position"):
            await player.click(words)
        assert await player.sees("markers used")


async def test_only_the_editor_asks_for_more_and_a_tap_leaves_it():
    async with playing(size=PHONE) as player:
        player.app.push_screen(editor_of("islands")())
        assert await player.sees("Please make it 80 × 24")
        await player.click("go back")
        assert await player.sees("New game")


@pytest.mark.parametrize(("name", "page", "keys", "_"), SCREENS[1::3], ids=[case[0] for case in SCREENS[1::3]])
async def test_a_screen_survives_any_window(name, page, keys, _):
    async with playing(page()) as player:
        await player.press(keys)
        screen = player.app.screen
        for size in (PHONE, (45, 7), (9, 3), (79, 20), (200, 20), (45, 70), (80, 24)):
            await player.pilot.resize_terminal(*size)
            await player.pilot.pause()
        assert (player.app.screen, player.app.crash) == (screen, "")
