import json
import shutil

import pytest
from click.testing import CliRunner
from textual.geometry import Region, Size

from poultry_tui.campaign.cards import MissionBriefing, MissionGuide
from poultry_tui.campaign.format import MAX_MISSIONS, bundled_campaign, load_campaign
from poultry_tui.campaign.map import country_of
from poultry_tui.campaign.missions import begin
from poultry_tui.campaign.screen import CampaignScreen
from poultry_tui.cli import main
from poultry_tui.content.formats import all_formats
from poultry_tui.content.keys import all_actions
from poultry_tui.games.bangar.view.narration import no_levy
from poultry_tui.storage.local import Store
from poultry_tui.tui.geography import WATER, Country, Geography
from poultry_tui.tui.landscape import landscape
from poultry_tui.tui.lines import Span
from poultry_tui.tui.user import UserContext
from tests.screens.driving import new_match, playing
from tests.support import CASES, play_on

FILE = CASES / "campaign" / "campaign.yaml"
CAMPAIGN = load_campaign(FILE)


@pytest.fixture(autouse=True)
def with_tips(folders):
    folders.config.mkdir(parents=True, exist_ok=True)
    folders.settings.write_text("pace: instant")


def the_map():
    return CampaignScreen(CAMPAIGN)


def bundled(mission, eased=False):
    return begin("key", bundled_campaign().mission(mission), eased)


def run(*words, typed=""):
    result = CliRunner().invoke(main, list(map(str, words)), input=typed.replace(",", "\n") + "\n")
    assert (result.exit_code, result.stderr) == (0, "")
    return result.stdout


def stars(*file):
    return [(one["open"], one["stars"]) for one in json.loads(run("campaign", *file, "--json"))["missions"]]


async def test_a_whole_campaign_with_a_loss_and_an_easier_rival():
    async with playing(the_map) as player:
        await player.press("tab enter")
        assert await player.sees("Win Walkover first.")
        await player.press("tab enter")
        for words in ("Nothing can go wrong.", "Colonel Spur", "★ Win within 2 rounds", "limit you to one star"):
            assert await player.sees(words)
        await player.press("enter")
        assert await player.sees("The idea Off you go.")
        await player.press("enter")
        assert await player.sees("Race your rivals to square 8.")
        await player.press("enter")
        assert await player.sees("enter rolls.")
        await player.press("x enter")
        assert await player.sees("★ win by round 2 ○ best turn 4 of 5")
        await player.press("v")
        assert await player.sees("Score 5 chickens in one turn (so far 4)")
        await player.press("enter enter")
        for words in ("Home and dry.", "★ Win within 2 rounds (2)", "○ Score 5 chickens in one turn (4)"):
            assert await player.sees(words)
        await player.press("enter")
        assert await player.sees("2. Walkover")
        await player.press("enter enter enter")
        for words in ("Try again", "An easier rival for one star at most", "Review"):
            assert await player.sees(words)
        await player.press("down enter")
        assert await player.sees("An easier rival earns one star at most.")
        await player.press("enter enter enter enter")
        assert await player.sees("The market is yours.")
        await player.press("enter")
        assert await player.sees("2 of 2 won, 3 of 5 stars")


async def test_a_mission_is_continued_from_the_map_and_from_the_title(folders):
    async with playing(the_map) as player:
        await player.click("Start first")
        await player.press("enter x enter q")
        assert await player.sees("Under way")
        await player.press("enter")
        assert await player.sees("round 2")
    async with playing() as player:
        await player.press("enter enter")
        assert await player.sees("March on")
        await player.press("enter")
        assert await player.sees("1 of 2 won, 2 of 5 stars")
    assert [game.assisted for game in Store(folders.store).games()] == [False]


@pytest.mark.parametrize(("keys", "game"), [("? enter", "chicken"), ("? down enter", "bangar")])
async def test_how_to_play_leads_to_a_games_first_mission_and_its_tips(keys, game):
    first = next(mission for mission in bundled_campaign().missions if mission.scenario.game == game)
    async with playing() as player:
        await player.press(keys)
        assert await player.sees(first.par.wording)
        await player.press("enter")
        assert await player.sees("No more tips")


async def test_the_arrows_reach_every_bundled_mission_and_each_briefing_fits_its_card():
    async with playing(CampaignScreen) as player:
        screen, reached = player.app.screen, [0]
        for start in reached:
            for arrow in (action for action in screen.actions() if action.label == "Move"):
                screen.at = start
                arrow.run()
                reached += {screen.at} - set(reached)
        assert len(reached) == len(screen.campaign.missions)
        for mission in screen.campaign.missions:
            assert isinstance(MissionGuide(screen.user, begin("key", mission)).briefing(), MissionBriefing), mission.id


@pytest.mark.parametrize("missions", [0, 1, 2, 7, MAX_MISSIONS])
def test_in_the_smallest_window_each_mission_stands_on_land_and_clear_of_the_others(missions, tmp_path):
    entries = ", ".join(f"{{id: m{number}, scenario: chicken}}" for number in range(missions))
    (path := tmp_path / "many.yaml").write_text(f"name: Many\nmissions: [{entries}]")
    land = Geography(country_of(load_campaign(path) if missions else bundled_campaign()), Size(50, 22))
    plates = [Region(x - 2, y, 4, 2) for x, y in land.spots]
    assert [sum(map(plate.overlaps, plates)) for plate in plates] == [1] * len(plates)
    assert WATER not in [land.ground[2 * y + 1, x] for x, y in land.spots]


@pytest.mark.parametrize("size", [(50, 22), (50, 98), (256, 22), (50, 1)])
@pytest.mark.parametrize("rows", [("k",), ("gwprvkmfhs" * 12,), ("." * 119 + "r",) * 60])
def test_any_map_is_drawn_in_any_window_with_its_missions_in_view(folders, rows, size):
    country = Country(rows, ((0, 0), (len(rows[0]) - 1, len(rows) - 1)), ((0, 1),))
    for pictures in (True, False):
        canvas = landscape(country, Size(*size), frozenset({0}), UserContext(folders).palette, pictures)
        assert all(map(canvas.region.contains_point, Geography(country, Size(*size)).spots))


def test_every_key_that_a_tip_names_exists():
    hows = [tip.keys for format_ in all_formats().values() for tip in format_.tips.values()]
    assert "{" not in " ".join(hows).format(**dict.fromkeys(all_actions(), "k"))


def test_a_whole_campaign_in_lines_of_text():
    said = run("campaign", FILE, "--plain", typed="2,9,,roll,stars,roll,,roll,review,2 easier,roll,roll,list")
    lines = [
        "1. Walkover: Chicken! against Colonel Spur, 0 of 3 stars. Start first, and keep going.",
        "Walkover is locked. Win Walkover first.",
        "There is no mission `9`.",
        "Hints, undo and other help limit you to one star.",
        "Tip, the idea: Off you go.",
        "Tip, the race: Race your rivals to square 8.",
        "For a star: Win within 2 rounds (so far 2).",
        "No star: Score 5 chickens in one turn (4).",
        "Type 2 easier to face an easy bot, for one star at most.",
        "A lesson for You: ",
        "An easier rival earns one star at most.\nThe market is yours.",
        "Market Day: 2 of 2 won, 3 of 5 stars.",
    ]
    for line in lines:
        assert line in said
        said = said.partition(line)[2]


def test_progress_follows_a_moved_file_and_a_mission_resumes_without_it(tmp_path):
    here = shutil.copytree(FILE.parent, tmp_path / "here")
    run("campaign", here / FILE.name, "--plain", typed="1,roll,quit")
    there = here.rename(tmp_path / "there")
    assert "Star earned: Win within 2 rounds (2)." in run("resume", "--plain", typed="roll")
    assert stars(there / FILE.name) == [(True, 2), (True, 0)]
    assert {number for _, number in stars()} == {0}


def test_a_mission_from_a_file_earns_nothing(folders, tmp_path):
    slot = Store(folders.store).save(play_on(begin(CAMPAIGN.key, CAMPAIGN.missions[0]), until=2), None)
    (path := tmp_path / "game.json").write_text(run("export", slot.id))
    assert "You win" in run("resume", path, "--plain", typed="roll")
    assert stars(FILE) == [(True, 0), (False, 0)]


async def test_the_first_mission_does_not_speak_of_quiet_rounds():
    async with playing(bundled("first-blood")) as player:
        await player.press("enter x")
        assert await player.sees("First Blood · round 1/9 ★ win by round 7 ★ lost 0, max 2")


async def test_the_title_bar_leaves_out_a_part_that_it_would_cut():
    async with playing(new_match("chicken", "human,normal")) as player:
        await player.press("x")
        assert await player.sees("round 1 · race to 25")
        player.app.screen.marks = lambda: [Span("*" * 42)]
        player.app.screen.repaint()
        assert await player.sees("Chicken! · round 1 *")


async def test_a_map_with_no_levies_does_not_speak_of_them():
    match = bundled("first-blood")
    for move in ("attack B C ipc", "fight", "fight", "dice 6 6 6 / 1"):
        match.replay(move)
    async with playing(match) as player:
        assert await player.sees("value")
        assert not await player.sees_now("levy")
        assert not any(no_levy(match.game.board, step) for step in match.steps)


async def test_the_briefing_against_an_easier_rival_offers_one_star():
    async with playing(bundled("first-blood", eased=True)) as player:
        for words in ("★ Win: take", "○ Win within", "○ Lose no more"):
            assert await player.sees(words)
