"""The short ways to give an order, and the keys that must not give one."""

import random

import pytest

from poultry_tui.content.settings import read_settings
from poultry_tui.games.bangar.maps.generator import generate
from poultry_tui.games.bangar.rules.board import rows_of
from poultry_tui.games.bangar.view.map.shapes import MapGeometry
from poultry_tui.games.bangar.view.pickers import Compass
from poultry_tui.screens import playing as playing_screen
from poultry_tui.tui.key_actions import DIRECTIONS
from tests.screens.driving import LAST_COOP, app_at, new_match, playing, war


def compass_of(match):
    cells = MapGeometry(rows_of(match.game.scenario.data)).cells
    return Compass(match.game.board, cells), [cells[territory.id] for territory in match.game.board.land]


@pytest.mark.parametrize("scenario", ["bangar", "islands", "duel", 30, 90])
def test_arrows_go_the_way_they_point_and_reach_all_of_any_choice(scenario, tmp_path):
    if isinstance(size := scenario, int):
        (scenario := tmp_path / "made.yaml").write_text(generate(size, 2, size), encoding="utf-8")
    compass, cells = compass_of(new_match(scenario))
    luck, places = random.Random(1), range(len(cells))
    for among in [places, *(luck.sample(places, luck.randint(2, 7)) for _ in range(30))]:
        leads = {here: {way: compass.toward(here, *way, among) for way in DIRECTIONS.values()} for here in among}
        for start in among:
            for (dx, dy), end in leads[start].items():
                from_, to = ([x * dx + y * dy for y, x in cells[place]] for place in (start, end))
                assert end == start or max(to) > min(from_)
            for here in (reached := [start]):
                reached += set(leads[here].values()) - set(reached)
            assert len(reached) == len(among)


@pytest.mark.parametrize(
    ("keys", "moves"),
    [
        ("i g enter . h enter enter", ["attack G H ccc", "fight"]),
        ("i g enter i h enter c c enter", ["attack G H cc", "fight"]),
        ("i g enter i h enter r r", ["attack G H ccc", "retreat G"]),
        ("i f enter i g enter", ["reinforce F G p"]),
        ("i q enter i p enter P enter", ["attack Q P p"]),
        ("i g enter right enter enter", ["attack G H ccc", "fight"]),
        ("i u i escape i g enter i a", []),
        ("e e e e", []),
        ("e enter", ["end"]),
        ("left e", ["end"]),
        ("i g enter e", []),
    ],
)
async def test_keys_make_these_moves(keys, moves):
    match = war()
    async with playing(match) as player:
        await player.press(keys)
        assert match.moves[8:10] == moves


async def test_the_rules_open_at_the_step_in_hand_with_the_keys_one_key_away():
    async with playing(new_match(LAST_COOP, "human,human", "muster A i")) as player:
        await player.press("?")
        assert await player.sees("You may attack once and reinforce once")
        await player.press("end")
        assert player.app.screen.scroller.scroll_y == player.app.screen.starts["keys"]


async def test_an_old_binding_keeps_its_key_and_a_units_letter_still_adds_it(folders):
    folders.settings.write_text("pace: instant\ntips: false\nkeys: {undo: i, quit: p}\n")
    settings, problems = read_settings(folders.settings)
    assert (settings.keys["jump"], problems) == ((".",), [])
    match = new_match("bangar", "human,human")
    async with playing(match) as player:
        await player.press(". e enter i p i enter")
        assert match.moves == ["place E iip"]


@pytest.mark.parametrize(("confirm", "to_move"), [("false", 1), ("true", 0)])
async def test_a_finished_turn_ends_and_a_late_key_does_not_end_the_next(folders, confirm, to_move):
    folders.settings.write_text(f"pace: instant\ntips: false\nconfirm_end: {confirm}\n")
    match = war("attack G C c")
    async with playing(match) as player:
        await player.press("i f enter i g enter enter")
        assert match.to_move == to_move
        await player.press("e")
        assert (match.moves.count("end"), match.to_move) == (1, 1)


async def test_tapping_a_key_to_hurry_the_bots_makes_no_move_but_another_key_does(folders, monkeypatch):
    folders.settings.write_text("pace: slow\ntips: false")
    monkeypatch.setattr(playing_screen, "TAP_SECONDS", float("inf"))
    monkeypatch.setattr("poultry_tui.screens.game_ui.PACES", {"slow": 1e6})
    match = new_match("chicken", "normal,human")
    async with app_at(match).run_test() as pilot:
        await pilot.press("enter")
        await pilot.app.workers.wait_for_complete()
        made = len(match.moves)
        await pilot.press("enter", "enter")
        assert (len(match.moves), match.to_move) == (made, 1)
        await pilot.press("r")
        assert match.moves[made] == "roll"


async def test_a_key_that_skips_the_showing_of_your_own_move_works_again_at_once(folders, monkeypatch):
    folders.settings.write_text("pace: slow\ntips: false")
    monkeypatch.setattr(playing_screen, "TAP_SECONDS", float("inf"))
    monkeypatch.setattr("poultry_tui.screens.game_ui.PACES", {"slow": 1e6})
    match = war()
    async with playing(match) as player:
        player.app.screen.play("attack G C c")
        await player.press("e")
        await player.pilot.press("e")
        assert match.moves[8:] == ["attack G C c", "end"]


async def test_a_march_with_one_way_to_go_asks_only_for_the_units_unless_ids_are_being_typed():
    match = war("attack G C c")
    async with playing(match) as player:
        await player.press("i c tab enter")
        assert await player.sees("Reinforce High Roost with")
        await player.press("escape")
        assert await player.sees("Pick a territory of yours")
        await player.press("i f enter i g enter p enter")
        assert match.moves[9] == "reinforce F G p"


async def test_a_refusal_longer_than_the_prompt_is_read_whole():
    async with playing(war("attack G C c")) as player:
        await player.press("i q enter")
        assert await player.sees("You may attack once and reinforce once in a turn, and neither is left from Granary.")


async def test_a_games_rules_begin_with_its_description():
    match = new_match("duel")
    async with playing(match) as player:
        await player.press("? home")
        assert await player.sees(match.game.scenario.description)


async def test_no_question_in_a_duel_played_with_enter_has_one_answer():
    match = new_match("duel", max_rounds=4)
    async with playing(match) as player:
        view = player.app.screen.view
        while not match.result:
            assert len(match.legal) > 1
            if (picker := view.move_picker) and picker.unit_picker:
                assert picker.unit_picker.has_choice
            elif picker and picker.source is not None and len(picker.choices) == 1:
                made = len(match.moves)
                await player.press("enter")
                assert len(match.moves) > made  # it was the march's only confirmation
                continue
            await player.press("enter")
