import pytest

from poultry_tui.content.loader import Library
from poultry_tui.games.bangar.rules import geography
from poultry_tui.games.bangar.view.game_ui import rule_sets
from poultry_tui.match.match import RESIGNED
from poultry_tui.match.seats import by_side, seat
from poultry_tui.screens.setup import SetupScreen
from poultry_tui.storage.local import Store
from tests.screens.driving import CASES, new_match, playing

COOP = CASES / "scenarios" / "last-coop.yaml"
LONG = "extends: duel\nname: Sixty\nrules: {max_rounds: 60, harvest: false}\nhead_start: {2: [0, 3]}\n"
TO_RULES = "up up up up up"


def remember_as_the_first_release_did(folders, scenario, length=0):
    plan = {"scenario": scenario, "players": ["human", "easy"], "names": [], "pieces": [], "shuffled": False}
    Store(folders.store).remember(
        "set-up", {"game": "bangar", "plans": {"bangar": plan | {"rules": {}, "length": length}}}
    )


@pytest.fixture
def sixty(tmp_path):
    (tmp_path / "sixty.yaml").write_text(LONG)
    return str(tmp_path / "sixty.yaml")


@pytest.mark.parametrize("length", [0, 1])
async def test_an_authors_length_is_the_default_whatever_was_remembered(folders, sixty, length):
    remember_as_the_first_release_did(folders, sixty, length)
    async with playing(SetupScreen) as player:
        await player.press("enter")
        assert player.app.screen.match.game.scenario == Library().load(sixty)


async def test_a_harvest_war_leaves_out_head_starts_and_does_not_follow_to_the_next_scenario(folders, sixty):
    remember_as_the_first_release_did(folders, sixty)
    async with playing(SetupScreen) as player:
        await player.press(f"{TO_RULES} right")
        assert await player.sees("head starts are for other rules")
        await player.press("enter")
        scenario = player.app.screen.match.game.scenario
        assert (scenario.rules["harvest"], scenario.rules["max_rounds"], scenario.head_start(2)) == (True, 12, (0, 0))
    async with playing(SetupScreen) as player:
        assert await player.sees("‹ Harvest War › Ours")
        await player.press("down right left enter")
        assert player.app.screen.match.game.scenario == Library().load(sixty)


def test_the_standard_board_and_the_harvest_war_turn_into_each_other():
    both = [Library().load("bangar"), Library().load("harvest-war")]
    assert [rules.scenario for rules in rule_sets(both[0])] == both
    assert [rules.scenario for rules in rule_sets(both[1])] == both[::-1]


async def test_a_set_piece_shows_its_sides_and_the_person_takes_either():
    async with playing(SetupScreen) as player:
        await player.press("o :")
        await player.type(str(COOP))
        for text in ("Raiders ‹ hard bot ›", "Garrison: survive 8 rounds", "Raiders: take Coop", "by Poultry"):
            assert await player.sees(text)
        await player.press("down right")
        screen = player.app.screen
        match = screen.setup.match(Library().load(str(COOP)))
    assert [seat[:2] for seat in match.seats] == [("Garrison", "hard"), ("You", "human")]
    assert match.game.scenario == Library().load(str(COOP))


def test_names_follow_the_sides_when_players_change_places():
    coop = Library().load(str(COOP))
    you, raiders = by_side(seat(["human", "hard"]), coop)
    assert [seat.name for seat in (raiders, *by_side([raiders, you], coop))] == ["Raiders", "Garrison", "You"]


async def test_only_a_game_whose_levels_hardly_differ_says_so():
    async with playing(SetupScreen) as player:
        await player.press("down down down down")
        assert await player.sees("As strong as hard and expert")
        await player.press("home right down down down down")
        assert await player.sees("Knows the odds")


async def test_moving_about_the_form_does_not_check_the_map_again(folders, sixty, monkeypatch):
    remember_as_the_first_release_did(folders, sixty, 1)
    async with playing(SetupScreen) as player:
        checked = []
        monkeypatch.setattr(geography, "check", lambda *arguments: checked.append(arguments))
        await player.press(f"{TO_RULES} up right")
        assert len(checked) == 1  # for the new length
        await player.press("down down up")
        assert len(checked) == 1


async def test_your_match_follows_your_rating_from_game_to_game(folders):
    async with playing(SetupScreen) as player:
        await player.press("right m")
        assert await player.sees("your match, 1200")
        await player.press("enter")
        assert [seat.player for seat in player.app.screen.match.seats] == ["human", "1200"]
    for seed in range(3):
        (match := new_match("bangar", "human,1000", seed=seed)).concede(0, RESIGNED)
        Store(folders.store).save(match, None)
    async with playing(SetupScreen) as player:
        assert await player.sees("your match, 1100")
