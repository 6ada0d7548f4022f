import pytest

from poultry_tui.content.loader import Library
from poultry_tui.editor.draft import Draft
from poultry_tui.editor.screen import EditorScreen, MyMapsScreen
from poultry_tui.games.bangar.rules.board import rows_of
from poultry_tui.screens.scenario_card import keep_map_actions
from poultry_tui.screens.setup import SetupScreen
from tests.screens.driving import playing
from tests.screens.test_setup import remember_as_the_first_release_did


@pytest.mark.parametrize("words", [50, 400])
@pytest.mark.parametrize("screen", ["set-up", "workshop", "editor"])
async def test_a_description_can_be_read_to_its_end(folders, screen, words):
    folders.scenarios.mkdir(parents=True, exist_ok=True)
    (path := folders.scenarios / "tale.yaml").write_text(f"extends: duel\ndescription: {'cluck ' * words}Finis\n")
    remember_as_the_first_release_did(folders, "tale")
    page, keys = {
        "set-up": (SetupScreen, ""),
        "workshop": (MyMapsScreen, "up"),
        "editor": (lambda: EditorScreen(Draft(path, Library())), "m"),
    }[screen]
    async with playing(page) as player:
        await player.press(keys)
        if words > 50:
            assert await player.sees("? shows the rest")
            await player.press("? pagedown")
        assert await player.sees("Finis")


async def test_a_random_map_is_kept_once_and_never_over_another_file(folders):
    remember_as_the_first_release_did(folders, "<random>")
    async with playing(SetupScreen) as player:
        screen = player.app.screen
        await player.press("down down right")
        assert await player.sees("A symmetric land")
        shown = screen.library["<random>"].scenario
        folders.scenarios.mkdir(parents=True, exist_ok=True)
        (taken := folders.scenarios / f"{shown.name.lower().replace(' ', '-')}.yaml").write_text("game: chicken\n")
        await player.press("s")
        assert await player.sees("The map is kept")
        await player.press("enter s enter")
        assert (taken.read_text(), len(list(folders.scenarios.iterdir()))) == ("game: chicken\n", 2)
        assert Library(folders.scenarios).load(f"{taken.stem}-2") == shown == screen.library[f"{taken.stem}-2"].scenario
        assert all(row[::-1].find(".") == row.find(".") for row in rows_of(shown.data))
        assert "symmetric" in shown.description

        assert keep_map_actions(screen, Library().load("duel")) == []
        keep_map_actions(screen, screen.scenario)[0].run()
        assert Library(folders.scenarios).load(f"{taken.stem}-3") == screen.scenario
