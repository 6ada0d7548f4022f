"""Every way to help marks the game, the mark is saved at once, and the player is told first."""

import pytest
from click.testing import CliRunner

from poultry_tui.cli import main
from poultry_tui.match import record
from poultry_tui.match.saves import StoreError
from poultry_tui.screens.game import GameScreen
from poultry_tui.screens.review import replay_screen
from poultry_tui.screens.saved import SavedScreen
from poultry_tui.storage.local import Store
from tests.screens.driving import new_match, playing, recorded, war
from tests.support import play_on

WINNING = "roll, dice chicken fox fox blank"
ASKED = "Mark this game as assisted?"


def race(origin=None):
    match = new_match("chicken", moves=WINNING, target=1)
    match.origin = origin or {}
    return match


def marks(folders):
    return [game.assisted for game in Store(folders.store).games()]


@pytest.mark.parametrize(("match", "key"), [(race, "t"), (race, "u"), (lambda: new_match("duel"), "a")])
async def test_help_asks_first_and_enter_declines_it(folders, match, key):
    async with playing(match := match()) as player:
        await player.press(key)
        assert await player.sees(ASKED)
        await player.press("enter")
        assert not match.assisted
        await player.press(f"{key} {key}")
        assert marks(folders) == [True]


@pytest.mark.parametrize(("origin", "asks"), [({}, False), ({"day": 1}, True)])
async def test_after_one_yes_only_a_game_with_an_origin_asks(origin, asks):
    async with playing(race()) as player:
        await player.press("t t")
    async with playing(match := race(origin)) as player:
        await player.press("t")
        assert (await player.sees_now(ASKED), match.assisted) == (asks, not asks)


async def test_fighting_it_out_is_the_players_own_choice():
    async with playing(match := war("attack G H ccc, fight, fight, dice 1 1 1 / 1 1 1", "human,normal")) as player:
        await player.press("f")
        assert any(step.made_by == "order" for step in match.steps)
        assert not match.assisted


@pytest.mark.parametrize(
    ("setting", "warning"), [("tutor", "assisted if tutored"), ("chances", "marks this game as assisted")]
)
async def test_a_setting_warns_and_then_marks_a_casual_game(folders, setting, warning):
    folders.settings.write_text(f"pace: instant\ntips: false\n{setting}: true\n")
    async with playing(race()) as player:
        assert await player.sees(warning)
        assert marks(folders) == [False]
        await player.press("r")
        assert marks(folders) == [True]


async def test_no_setting_spoils_a_game_with_an_origin(folders):
    folders.settings.write_text("pace: instant\ntips: false\ntutor: true\nchances: true\n")
    async with playing(match := race({"day": 1})) as player:
        assert await player.sees("no tutor here")
        assert await player.sees("The chances are hidden")
        await player.press("r")
        assert (match.moves[2], match.assisted) == ("reroll", False)


@pytest.mark.parametrize(("way", "key"), [("", "w"), ("v", "w"), ("v", "p")])
async def test_the_coach_is_not_reached_through_saved_games_without_the_mark(folders, way, key):
    (store := Store(folders.store)).save(race({"day": 1}), None)
    async with playing(SavedScreen) as player:
        await player.press(f"{way} {key}")
        assert await player.sees(ASKED)
        assert marks(folders) == [False]
        await player.press(key)
        assert [outcome.assisted for outcome in store.results()] == [True]


async def test_reviewing_a_finished_game_marks_nothing(folders):
    slot = Store(folders.store).save(match := new_match("chicken", moves=f"{WINNING}, stop", target=1), None)
    async with playing(lambda: replay_screen(match, GameScreen, slot.id)) as player:
        await player.press("w")
        assert await player.sees("Chances of winning")
    assert marks(folders) == [False]


def plain(*words, typed):
    return CliRunner().invoke(main, [*words, "--plain"], input=typed, catch_exceptions=False).output


@pytest.mark.parametrize("word", ["hint", "auto", "finish", "undo"])
def test_in_lines_help_is_announced_and_a_game_with_an_origin_needs_it_typed_twice(folders, word):
    Store(folders.store).save(race({"day": 1}), None)
    said = plain("resume", typed=f"{word}\nmoves\n{word}\n")
    assert "marks this game as assisted" in said
    assert (said.count("Type it again"), marks(folders)) == (2, [False])
    plain("resume", typed=f"{word}\n{word}\n")
    assert marks(folders) == [True]


def test_a_file_and_a_chosen_seed_earn_nothing_and_a_game_played_here_does(folders, tmp_path):
    (path := tmp_path / "game.json").write_text(record.write(race({"day": 1})))
    assert "You win" in plain("resume", str(path), typed="stop\n")
    plain("play", "chicken", "--seats", "human,easy", "--seed", "4", typed="resign\n")
    assert (len(marks(folders)), Store(folders.store).results()) == (2, [])
    plain("play", "chicken", "--seats", "human,easy", typed="resign\n")
    assert [(outcome.won, outcome.rated) for outcome in Store(folders.store).results()] == [(False, True)]


async def test_deleting_a_rated_game_past_round_1_says_that_it_is_resigning(folders):
    store = Store(folders.store)
    store.save(play_on(new_match("chicken"), 20), None)
    async with playing(SavedScreen) as player:
        await player.press("d")
        assert await player.sees("counts as resigning")
        await player.press(">Resign")
    assert (store.games(), [(each.won, each.rated) for each in store.results()]) == ([], [(False, True)])


async def test_leaving_a_game_warns_of_a_mark_that_is_unsaved_and_the_next_save_has_it(folders, monkeypatch):
    def full(self, match, slot):
        raise StoreError(self.path, "the disk is full")

    store = Store(folders.store)
    store.save(new_match("chicken"), None)
    async with playing() as player:
        await player.press(">Continue")
        with monkeypatch.context() as patch:
            patch.setattr(Store, "save", full)
            await player.press("t t escape q")
            assert await player.sees("mark as assisted could not be saved")
        assert not store.games()[0].assisted
    assert (player.app.last_words(), store.games()[0].assisted) == ("", True)


async def test_the_last_card_shows_no_points_when_a_goal_decided():
    async with playing(recorded("bangar-set-piece-taken")) as player:
        assert await player.sees("reached the goal")
        assert "━━" not in "".join(line[20:] for line in player.lines if " lost" in line or "the goal" in line)
