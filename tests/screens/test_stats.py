"""Stats, its sums, and the title screen that leads to it."""

from types import SimpleNamespace

import pytest

from poultry_tui import modes
from poultry_tui.content.generals import ratings_of
from poultry_tui.content.loader import Library
from poultry_tui.match import results
from poultry_tui.match.match import RESIGNED
from poultry_tui.match.outcome import is_even
from poultry_tui.match.results import Outcome
from poultry_tui.match.saves import StoreError
from poultry_tui.screens.setup_choices import GameSetup
from poultry_tui.storage.local import Store
from tests.screens.driving import new_match, playing


def outcome(rivals, winners, scores=(1, 1, 1), **facts):
    players = ["human", *rivals.split()]
    strengths = [int(player) if player.isdecimal() else None for player in players]
    usual = Outcome(1, 1.0, 2.0, {}, "bangar", "Bangar", players, 0, list(scores), winners, False, True, {}, strengths)
    return usual._replace(**facts)


def test_a_rating_follows_elo():
    def after(*outcomes):
        return results.ratings(outcomes, "bangar")[-1]

    assert (after(outcome("1200", [0])), after(outcome("1200", [1])), after(outcome("1200", [0, 1]))) == (
        1232,
        1168,
        1200,
    )
    assert after(outcome("1600", [0])) == pytest.approx(1200 + 64 * 10 / 11)
    assert after(outcome("1200 1200", [1], (5, 9, 2))) == 1200
    assert after(*10 * [outcome("1200", [0, 1])], outcome("1200", [0])) == 1216
    assert after(outcome("1200", [0], rated=False), outcome("1200", [0], game="chicken"), outcome("own", [0])) == 1200


def test_wins_leave_out_assisted_and_unfinished_games():
    games = [
        outcome("pip pip", [0]),
        outcome("pip", [1]),
        outcome("pip", [0], assisted=True),
        outcome("pip", [], ended=None),
    ]
    assert results.tallies(games, "bangar") == {"pip": results.WinCount(won=1, played=2, assisted=1)}


@pytest.mark.parametrize("name", ["chicken", "bangar", "harvest-war", "duel"])
def test_every_length_that_the_set_up_offers_is_rated(name):
    setup, scenario = GameSetup(name, ["human", "normal"]), Library().load(name)
    for setup.length in range(4):
        assert is_even(setup.applied_to(scenario))


def test_a_set_piece_a_short_war_and_a_house_rule_are_not_rated():
    for match in (new_match("cockcrow-keep"), new_match("bangar", max_rounds=1), new_match("bangar", markers=9)):
        assert not is_even(match.game.scenario)


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
async def test_the_page_shows_the_game_last_rated_and_outlives_its_saved_games(folders, size):
    store, match = Store(folders.store), new_match("bangar", "human,spur")
    match.concede(0, RESIGNED)
    store.delete(store.save(match, None).id)
    expected = 1 / (1 + 10 ** ((ratings_of("spur")["bangar"] - 1200) / 400))
    async with playing(size=size) as player:
        await player.press(">Stats")
        assert await player.sees(f"Against bots: {1200 - 64 * expected:.0f}")
        assert await player.sees("0 of 1 ")
        await player.press("right")
        assert await player.sees("Against bots: none yet")
        assert not await player.sees_now("0 of 1 ")


@pytest.mark.parametrize(
    ("is_saved", "due", "first"),
    [(True, "AB", "Continue"), (False, "AB", "A"), (False, "B", "B"), (False, "", "New game")],
)
async def test_the_title_leads_with_what_to_play_next(folders, monkeypatch, is_saved, due, first):
    entries = {
        name: SimpleNamespace(title=name, load=lambda part, name=name: lambda store: ("", name in due)) for name in "AB"
    }
    monkeypatch.setattr(modes, "MODES", entries)
    if is_saved:
        Store(folders.store).save(new_match("chicken", moves="roll"), None)
    async with playing() as player:
        assert await player.sees(f"▸ {first} ")


async def test_a_result_that_cannot_be_saved_says_so_and_is_saved_on_leaving(folders, monkeypatch):
    def full(*_):
        raise StoreError("games.sqlite3", "disk full")

    async with playing(new_match("chicken", moves="roll, dice chicken fox fox blank", target=1)) as player:
        with monkeypatch.context() as patch:
            patch.setattr(Store, "save", full)
            await player.press("s")
            assert await player.sees("The result could not be saved.")
    assert [outcome.won for outcome in Store(folders.store).results()] == [True]
