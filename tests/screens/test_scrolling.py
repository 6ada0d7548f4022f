"""Text pages, tables, long lists and the file tree: by keys, by mouse and on poor terminals."""

import asyncio
import gc
import subprocess
import sys
import weakref

import pytest
from textual import events

from poultry_tui.content.files import Folders
from poultry_tui.editor.screen import MyMapsScreen
from poultry_tui.screens.app import PoultryApp
from poultry_tui.screens.dialogs import Question
from poultry_tui.screens.file_picker import FilePicker
from poultry_tui.screens.game_ui import Section
from poultry_tui.screens.saved import PAGE
from poultry_tui.screens.text import END, TableSection, TextScreen
from poultry_tui.storage.local import Store
from poultry_tui.tui.menu import Item
from poultry_tui.tui.scrolling import Column
from poultry_tui.tui.terminal.display import Display
from poultry_tui.tui.terminal.encoder import encode
from poultry_tui.tui.user import UserContext
from tests.screens.driving import app_at, new_match, playing, war


def long_text(topic=""):
    sections = [
        Section("one", "One", [f"line {number} [b]x" for number in range(100)]),
        TableSection("two", "Two", [Column("who", 12), Column("wins", 6, figures=True)], [["[red]Ann", "7"]]),
    ]
    return lambda: TextScreen("Text", sections, topic)


def top_row(player):
    return player.lines[1].strip(" │█")


def pointed_at(player):
    return next(line for line in player.lines if "▸" in line).strip(" ▸│█")


async def mouse(player, kind, x, y):
    """As the driver sends it: to the app, which finds the widget."""
    player.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False))
    await player.pilot.pause()


async def drag(player, start, end):
    for kind, point in ((events.MouseDown, start), (events.MouseMove, end), (events.MouseUp, end)):
        await mouse(player, kind, *point)


async def type_ahead(player, keys):
    for key in keys.split():
        player.app.post_message(events.Key(key, key if len(key) == 1 else None))
    await player.settle()


@pytest.fixture
def many_maps(folders):
    folders.scenarios.mkdir()
    for number in range(40):
        (folders.scenarios / f"[b]{number:02}.yaml").write_text("extends: chicken")


async def test_a_text_scrolls_by_line_page_section_and_to_either_end():
    async with playing(long_text()) as player:
        for keys, row in (("down down", 0), ("pagedown", 20), ("end pageup", 80), ("home right left down down", 0)):
            await player.press(keys)
            assert top_row(player) == f"line {row} [b]x"
        await player.press("right")
        assert [line.strip(" │█").split() for line in player.lines[2:5]] == [
            ["Two"],
            ["who", "wins"],
            ["[red]Ann", "7"],
        ]


@pytest.mark.parametrize("topic", ["two", END])
async def test_a_text_opens_at_its_topic_with_the_scrollbar_there(topic):
    async with playing(long_text(topic)) as player:
        assert await player.sees_now("Two")
        assert (player.lines[1][-1], player.lines[22][-1]) == ("│", "█")
        await player.press("up")
        assert top_row(player) == "line 99 [b]x"


async def test_a_text_takes_the_wheel_and_clicks_and_drags_on_its_scrollbar():
    async with playing(long_text()) as player:
        await mouse(player, events.MouseScrollDown, 10, 10)
        assert top_row(player) == "line 0 [b]x"
        await drag(player, (79, 20), (79, 20))
        assert await player.sees("line 43 ")
        await player.press("home")
        await drag(player, (79, 1), (79, 22))
        assert await player.sees("[red]Ann")


async def test_selected_text_goes_to_the_clipboard():
    async with playing(long_text()) as player:
        await drag(player, (7, 3), (7, 4))
        assert player.app.clipboard == "0 [b]x\nline 1"
        assert await player.sees("was asked to copy it")


async def test_remapped_keys_scroll_and_the_old_ones_do_not(folders):
    folders.settings.write_text("keys: {down: x, last: z}")
    async with playing(long_text()) as player:
        await player.press("down end x x")
        assert top_row(player) == "line 0 [b]x"
        await player.press("z")
        assert await player.sees_now("[red]Ann")


async def test_keys_typed_ahead_reach_a_text_that_is_not_yet_on_screen():
    async with playing() as player:
        await type_ahead(player, "? down down enter end home right")
        assert await player.sees("Rolling")
        assert player.lines[2].strip(" │█") == "Rolling"


async def test_a_long_list_pages_scrolls_and_takes_clicks(many_maps):
    async with playing(MyMapsScreen) as player:
        for keys, label in (("end", "[b]39"), ("pageup", "[b]30"), ("home", "New…"), ("down down", "[b]00")):
            await player.press(keys)
            assert pointed_at(player).startswith(label)
        for _ in range(20):
            await mouse(player, events.MouseScrollDown, 10, 10)
        await player.click("[b]39")
        assert player.app.screen.draft.path.name == "[b]39.yaml"


async def test_saved_games_are_a_table_that_is_read_a_page_at_a_time(folders):
    store = Store(folders.store)
    for _ in range(PAGE + 2):
        store.save(new_match("chicken", moves="roll"), None)
    async with playing() as player:
        await player.move_to("Saved")
        await type_ahead(player, "enter end up")
        assert await player.sees("Older games…")
        assert (pointed_at(player).split()[0], player.app.screen.table.row_count) == ("3", PAGE + 1)
        await player.press("pageup")
        assert pointed_at(player).startswith("18 ")
        await player.press("end enter")
        assert await player.sees("Newer games…")
        await player.click(" 1  20")
        assert pointed_at(player).startswith("1 ")
        await player.click(" 1  20")
        assert await player.sees("race to 25")


async def test_a_short_menu_has_home_end_and_the_wheel():
    async with playing(lambda: Question("Which?", [], [Item(f"answer {n:02}") for n in range(30)])) as player:
        for keys, label in (("end", "29"), ("pageup", "19"), ("home", "00"), ("pagedown", "10")):
            await player.press(keys)
            assert f"answer {label}" in pointed_at(player)
        await mouse(player, events.MouseScrollDown, 40, 10)
        assert not await player.sees_now("answer 00")
        assert "answer 10" in pointed_at(player)


async def test_a_players_own_key_beats_a_menus_end(folders):
    folders.settings.write_text("pace: instant\ntips: false\nkeys: {undo: end}")
    match = new_match("chicken", "human,human", "roll, dice chicken chicken egg egg")
    async with playing(match) as player:
        await player.press("s end")
        assert "stop" not in match.moves


async def test_the_wheel_never_changes_unit_counts():
    async with playing(war()) as player:
        await player.press("enter enter")
        before = player.lines
        for kind in (events.MouseScrollDown, events.MouseScrollUp):
            await mouse(player, kind, 30, 10)
            assert player.lines == before
        await player.press("down")
        assert player.lines != before


async def test_keys_typed_ahead_wait_for_each_folder_of_the_tree(tmp_path, monkeypatch):
    (deep := tmp_path / "start" / "[b]a" / "b").mkdir(parents=True)
    for name in ("1.yaml", "2.yml", "0.txt", ".0.yaml"):
        (deep / name).touch()
    monkeypatch.chdir(deep)
    chosen = []
    async with playing() as player:
        player.app.push_screen(FilePicker(chosen.append))
        await type_ahead(player, "left left enter enter left enter end")
        assert await player.sees("- [b]a/ - b/ 1.yaml ▸ 2.yml")
        await player.click("1.yaml")
        assert chosen == [deep / "1.yaml"]


async def test_a_folder_that_cannot_be_read_is_named(tmp_path, monkeypatch):
    (folder := tmp_path / "here" / "gone").mkdir(parents=True)
    monkeypatch.chdir(folder.parent)
    async with playing(lambda: FilePicker(print)) as player:
        folder.rmdir()
        await player.press("enter")
        assert await player.sees("No such file or directory")


async def test_a_mistyped_path_is_named_and_kept_to_be_mended():
    async with playing(lambda: FilePicker(print)) as player:
        await player.press(":")
        await player.type("nowhere")
        assert await player.sees("no file or folder `nowhere`")
        assert await player.sees_now("› nowhere")


async def test_the_tree_indents_an_open_folder_and_closes_it_with_all_inside(tmp_path, monkeypatch):
    for name in ("a/inner/deep.yaml", "a/one.yaml", "B/notes.txt", "top.yaml"):
        (path := tmp_path / "start" / name).parent.mkdir(parents=True, exist_ok=True)
        path.touch()
    monkeypatch.chdir(tmp_path / "start")
    async with playing(lambda: FilePicker(print)) as player:
        await player.press("enter enter")
        assert [line.rstrip() for line in player.lines[2:8]] == [
            "   - a/",
            "     - inner/",
            " ▸       deep.yaml",
            "       one.yaml",
            "   + B/",
            "     top.yaml",
        ]
        await player.press("down left down enter")
        assert await player.sees_now("+ a/ ▸ - B/ top.yaml")


@pytest.mark.parametrize("display", [Display(0, "ascii"), Display(16, "console")])
async def test_the_highlight_and_the_scrollbar_show_on_a_poor_terminal(many_maps, display):
    async with PoultryApp(UserContext(Folders.usual(), display), MyMapsScreen).run_test() as pilot:
        await pilot.pause()
        strips = pilot.app.screen._compositor.render_strips()
    sent = encode([(0, y, strip) for y, strip in enumerate(strips[2:19])], display)
    assert all(glyph in sent for glyph in (">#|" if display.glyphs == "ascii" else "►█│"))
    assert "8;2;" not in sent


async def test_open_pages_take_up_a_new_theme(many_maps):
    async with playing(MyMapsScreen) as player:
        for screen in (None, long_text("two")(), FilePicker(print)):
            if screen:
                await player.app.push_screen(screen)
            await player.press("home")
            for theme in ("light", "dark"):
                player.app.user.change("theme", theme)
                player.app.restyle()
                await player.pilot.pause()
                palette, strips = player.app.user.palette, player.app.screen._compositor.render_strips()
                papers = {part.style.bgcolor.triplet for strip in strips[1:-1] for part in strip if part.text}
                assert papers <= {palette.colour(role).rgb for role in ("background", "selected")}


async def test_a_closed_app_is_not_kept_alive_by_its_tables(monkeypatch):
    monkeypatch.setattr(PoultryApp, "_watch_disk", lambda app: None)  # its timer holds the app for a second

    async def visit():
        async def leave(pilot):
            await pilot.pause()
            pilot.app.exit()

        await (app := app_at(long_text("two"))).run_async(headless=True, auto_pilot=leave)
        return weakref.ref(app)

    first = await asyncio.create_task(visit())
    await asyncio.create_task(visit())  # Textual remembers the latest app
    gc.collect()
    assert first() is None


def test_the_title_screen_imports_no_rules_and_none_of_the_scrolling_widgets():
    """Each of ours imports `scrolling`. Textual imports its own OptionList and DirectoryTree whatever we do."""
    notes = "[mode.load('menu_note') for mode in title.modes.MODES.values()]"
    code = f"import sys; from poultry_tui.screens import launch, title; {notes}; print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "poultry_tui.screens.app" in modules
    assert not [name for name in modules if name.endswith(("_data_table", "tui.scrolling", ".rules"))]
