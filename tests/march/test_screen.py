import pytest

from poultry_tui.march import saving, wording
from poultry_tui.march.camp import Camp
from poultry_tui.march.format import bundled_march
from poultry_tui.march.screen import MarchScreen
from poultry_tui.march.state import March
from tests.march.marching import after_wins, take_road
from tests.screens.conftest import no_waiting  # noqa: F401
from tests.screens.driving import Player, app_at, playing

WIN = "enter enter e enter"


async def test_a_march_from_the_title_to_the_lines_to_paste(camp, store):
    async with playing() as player:
        assert await player.sees("under way: war 1")
        await player.click("Long March")
        await player.press(WIN)
        assert await player.sees("+17 grain. Every bird came back.")
        await player.press("enter >Spears >Train enter")
        assert await player.sees("Army 4 infantry and 4 pike")
        await player.press("home enter enter q escape")
        await player.click("Continue")
        await player.press("enter e enter enter")
        await player.press("enter")
        assert await player.sees("Take Tithe in place of which?")
        await player.press(f"down enter {WIN}")
        assert await player.sees("The march is finished!")
        await player.press("enter enter")
        assert player.app.clipboard == (lines := "\n".join(wording.story(Camp(store).march)))
        assert await player.sees("Rank 2 new")
    assert player.app.last_words() == lines


async def test_help_asks_first_and_marks_the_march(camp, store):
    async with playing(MarchScreen) as player:
        await player.press("enter enter t")
        assert await player.sees("cannot be your best")
        await player.press("t")
        assert await player.comes_true(lambda: store.games()[0].assisted)
    camp.refresh()
    take_road(camp, assisted=True)
    assert camp.march.assisted


async def test_giving_up_asks_first(camp, store):
    async with playing(MarchScreen) as player:
        await player.press("end enter enter")
        assert not Camp(store).march.is_over
        await player.press("enter down enter")
        assert await player.sees("Turned back, with 0 of 3 wars won")


@pytest.mark.parametrize(
    ("size", "wins", "keys", "words"),
    [
        ((80, 24), 0, "", " at "),
        ((80, 24), 5, "", "Take a banner"),
        ((80, 24), 7, "", "Your story"),
        ((120, 40), 3, "enter", " at "),
    ],
    ids=["roads", "banners", "story", "large"],
)
def test_screen(snap_compare, store, size, wins, keys, words):
    saving.begin(store, after_wins(March.begin(bundled_march(), 3), wins), None)

    async def run_before(pilot):
        await (player := Player(pilot)).press(keys)
        assert await player.sees(words)
        assert await player.comes_true(lambda: all(worker.is_finished for worker in pilot.app.workers))
        assert await player.comes_true(lambda: "Surveying" not in "".join(player.lines))

    assert snap_compare(app_at(MarchScreen), terminal_size=size, run_before=run_before)
