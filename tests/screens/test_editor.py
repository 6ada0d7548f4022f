from functools import partial
from threading import Event

import pytest

from poultry_tui.content.loader import Library
from poultry_tui.editor.draft import Draft
from poultry_tui.editor.screen import EditorScreen
from poultry_tui.games.bangar.rules.board import rows_of
from poultry_tui.simulate.balance import balance
from poultry_tui.storage.local import Store
from tests.screens.driving import playing

FARM = "# my farm\ngame: bangar\nmap: |\n  AAB\n  CCB\nterritories: {A: 1, B: 2, C: 3}  # values\n"


@pytest.fixture
def file(tmp_path):
    (tmp_path / "farm.yaml").write_text(FARM)
    return tmp_path / "farm.yaml"


def editing(path):
    return playing(lambda: EditorScreen(Draft(path, Library())))


async def test_a_wide_window_shows_whole_what_a_new_file_can_start_from(tmp_path):
    async with playing(lambda: EditorScreen(Draft(tmp_path / "new.yaml", Library())), (200, 60)) as player:
        assert await player.sees("start from?")
        for name in Library().files():
            assert await player.sees_now(Library().load(name).description)


async def test_a_map_is_made_from_nothing_in_the_menu_tested_and_then_offered_for_a_game(folders):
    async with playing() as player:
        await player.press(">Make enter")
        await player.type("My Farm")
        assert await player.sees("start from?")
        await player.press("enter a d right down escape right right a + n")
        await player.type("[Mill]")
        assert await player.sees("`B` cannot be reached")
        await player.press("t")
        assert await player.sees("cannot be played")
        await player.press("c left left c")
        assert await player.sees("No errors")
        await player.press("t enter enter")
        assert await player.sees("test game")
        await player.press("q s q escape >New right down left left")
        assert await player.sees("‹ my-farm ›")
    data = Library(folders.scenarios).load("my-farm").data
    assert [row[:4] for row in rows_of(data)[:2]] == ["AA..", ".A.B"]
    assert (data["territories"]["B"]["name"], data["territories"]["B"]["value"]) == ("[Mill]", 3)
    assert data["links"] == [["B", "A"]]
    assert Store(folders.store).games() == []


async def test_a_drag_of_the_mouse_is_one_step_to_undo(file):
    async with editing(file) as player:
        pane = player.app.screen.pane
        start, end = (pane.picture.cell_region(0, column).offset + pane.region.offset for column in (0, 2))
        await player.pilot.mouse_down(offset=start)
        await player.pilot.hover(offset=end)
        await player.pilot.mouse_up(offset=end)
        await player.press("s")
        assert "  DDD\n  CCB\n" in file.read_text()
        await player.press("u s")
        assert file.read_text() == FARM


async def test_a_change_in_a_text_editor_shows_and_unsaved_work_is_asked_about(file):
    async with editing(file) as player:
        file.write_text(FARM.replace("A: 1", "A: {name: Barn, value: 1}"))
        assert await player.sees("A Barn")
        await player.press("+")
        file.write_text(FARM.replace("A: 1", "A: 6"))
        assert await player.sees("Changed in two places")
        await player.press("escape s")
        assert await player.sees("Changed in two places")
        assert "A: 6" in file.read_text()
        await player.press("enter s")
        assert file.read_text() == FARM.replace("A: 1", "A: {name: Barn, value: 2}")


async def test_leaving_asks_and_ctrl_c_puts_unsaved_work_beside_the_file(file):
    async with editing(file) as player:
        await player.press("+ q")
        assert await player.sees("Unsaved changes")
        await player.press("ctrl+c")
    assert file.read_text() == FARM
    assert "A: {value: 2" in file.with_name("farm-unsaved.yaml").read_text()


async def test_a_chicken_file_is_a_live_preview_that_survives_a_slip(file):
    file.write_text("extends: chicken\n")
    async with editing(file) as player:
        file.write_text("extends: chicken\njumps: {7: 10}\n")
        assert await player.sees("7»10")
        file.write_text("extends: chicken\njumps: {7: 10\n")
        assert await player.sees("line 2: this `{` is not closed")
        assert await player.sees("7»10")


@pytest.mark.parametrize(
    "text",
    [
        "",
        "game: bangar",
        "game: bangar\nmap: AB\nterritories: [A]\nunits: 3\nlinks: [[A]]\nclosed: {2: [[]]}",
        "[",
        "game: bangar\nmap: AB\nterritories: {A: x, B: {levies: 3}}",
    ],
)
async def test_no_key_crashes_on_a_broken_file(file, text):
    file.write_text(text)
    async with editing(file) as player:
        await player.press("+ - n enter v enter x enter c right c tab a w m m u y i down down enter enter t p")
        assert player.app.is_running
    assert file.read_text() == text


async def test_a_set_piece_is_made_from_the_keyboard_and_tested_with_its_own_players(file):
    async with editing(file) as player:
        await player.press("f enter escape c down c i up up enter enter")
        await player.type("West: A C +2")
        await player.press("escape down enter enter down enter enter")
        await player.type("Foxes")
        await player.press("down enter")
        await player.type("easy")
        await player.press("escape escape escape")
        assert await player.sees("wall A, West")
        await player.press("s t")
        assert await player.sees("test game")
        match = next(screen.match for screen in player.app.screen_stack if hasattr(screen, "match"))
    assert [seat[:2] for seat in match.seats] == [("You", "human"), ("Foxes", "easy")]
    data = Library().load(str(file)).data
    assert (data["territories"]["A"]["fort"], data["walls"]) == (True, [["A", "C"]])
    assert data["regions"] == {"West": {"territories": ["A", "C"], "bonus": 2}}
    assert "# values" in file.read_text()


async def test_one_key_measures_fairness_and_offers_the_head_starts(file, monkeypatch):
    file.write_text("extends: chicken  # mine\nplayers: 2\nrules: {target: 6}\nhead_start: {2: [5, 0]}\n")
    monkeypatch.setattr("poultry_tui.editor.balance.balance", partial(balance, games=100, jobs=1))
    async with editing(file) as player:
        await player.press("e")
        assert await player.sees("Put it in the file")
        (table,) = player.app.screen.balances
        assert await player.sees(table.verdict)
        await player.press("enter s")
    assert Library().load(str(file)).head_start(2) == table.head_start != (5, 0)
    assert "# mine" in file.read_text()


async def test_measuring_shows_its_progress_and_stops_when_cancelled(file, monkeypatch):
    left, seen = Event(), []

    def held_up(scenario, progress, so_far, cancelled):
        progress("2 players: measuring", 10, 40)
        left.wait(30)
        seen.append(cancelled())
        return []

    monkeypatch.setattr("poultry_tui.editor.balance.balance", held_up)
    async with editing(file) as player:
        await player.press("e")
        assert await player.sees("10 of 40 games")
        await player.press("escape")
        assert await player.sees("Leave the measuring?")
        await player.press("down enter")
        assert await player.sees("No errors")
        await player.pilot.pause()
        left.set()
        while not seen:
            await player.pilot.pause()
    assert seen == [True]


async def test_fill_and_mirror_keep_the_comments_and_are_each_one_step_to_undo(file):
    async with editing(file) as player:
        draft = player.app.screen.draft
        await player.press("b down g")
        assert rows_of(draft.checked.draft) == ["AAB", "AAB"]
        await player.press("u r enter")
        assert rows_of(draft.checked.draft) == ["AAA", "CCC"]
        assert "# values" in draft.text
        await player.press("u")
        assert draft.text == FARM


async def test_a_race_gets_an_author_and_sides_and_the_help_is_about_editing(file):
    file.write_text("extends: chicken  # mine\n")
    async with editing(file) as player:
        await player.press("i down down down enter")
        await player.type("Hen")
        await player.press("end enter enter enter enter")
        await player.type("Tortoise")
        await player.press("escape escape escape s ?")
        assert await player.sees("Undo a change")
        assert not await player.sees_now("brush")
    race = Library().load(str(file))
    assert (race.author, [side["name"] for side in race.sides]) == ("Hen", ["Tortoise", "Side 2"])
    assert "# mine" in file.read_text()


async def test_the_map_shows_names_and_values_and_a_large_one_follows_a_change(file):
    rows = "".join(f"  {'A' * 8}{'B' * 32}\n" for _ in range(14))
    file.write_text(f"game: bangar\nmap: |\n{rows}territories: {{A: {{name: Barn, value: 3}}, B: 2}}\n")
    async with playing(lambda: EditorScreen(Draft(file, Library())), (120, 40)) as player:
        assert await player.sees("A Barn")
        await player.press("right a d right right")
        assert await player.comes_true(lambda: any("C" in line[:90] for line in player.lines[2:30]))


async def test_a_form_stays_open_until_escape_so_that_words_are_never_taken_for_keys(file):
    async with editing(file) as player:
        await player.press("i enter")
        await player.type("Barnyard")
        assert await player.sees("Title Barnyard")
        text = player.app.screen_stack[-2].draft.text
        await player.press("q u a w s")
        assert (player.app.screen_stack[-2].draft.text, file.read_text()) == (text, FARM)


async def test_armies_and_goals_are_set_at_the_cursor_and_drawn_in_the_editor_and_its_preview(file):
    async with editing(file) as player:
        await player.press("f down down enter enter escape down f >Held >Held >Units")
        await player.type("2 pike, 1 cavalry")
        await player.press(">Goal escape")
        for keys in ("s", "m"):
            await player.press(keys)
            assert await player.sees("⚑")
            assert await player.sees_now("▲")
        assert await player.sees("Side 1: take C")
        assert not await player.sees_now("max_rounds")
    first, second = Library().load(str(file)).sides
    assert (first["holds"], first["goal"], second["holds"]) == ({"A": "i"}, {"take": ["C"]}, {"C": "ppc"})


async def test_a_quarter_is_mirrored_into_every_corner_in_one_step(file):
    file.write_text(text := FARM.replace("  AAB\n  CCB\n", "  AB..\n  CC..\n  ....\n  ....\n"))
    async with editing(file) as player:
        draft = player.app.screen.draft
        await player.press("r up enter")
        land = draft.checked.playable().data["territories"]
        values = ["".join(str(land[id_]["value"]) for id_ in row) for row in rows_of(draft.checked.draft)]
        assert values == ["1221", "3333", "3333", "1221"]
        await player.press("u")
        assert draft.text == text
