import pytest

from poultry_tui.games.bangar.maps.generator import generate
from poultry_tui.games.bangar.rules.state import WarPhase
from poultry_tui.screens.game_over import GameOver
from tests.screens.driving import CASES, new_match, playing, war

ATTACK = "attack G H ccc"


async def cursor_to(player, id_):
    await player.press(f"i {id_}")
    view = player.app.screen.view
    assert view.game.board.land[view.move_picker.cursor].id == id_


@pytest.mark.parametrize("seats", ["human,normal", "easy,human,random"])
async def test_enter_alone_plays_a_whole_war(seats):
    match = new_match("bangar", seats, max_rounds=5)
    async with playing(match) as player:
        for _ in range(400):
            if isinstance(player.app.screen, GameOver):
                break
            await player.press("enter")
        assert await player.sees("Rematch")
        assert match.result


async def test_a_usual_attack_shows_the_odds_first():
    match = war(seats="human,easy")
    async with playing(match) as player:
        await cursor_to(player, "G")
        await player.press("enter")
        await cursor_to(player, "H")
        assert await player.sees("ccc against iip")
        await player.press("enter enter f")
        assert match.moves[8:10] == [ATTACK, "fight"]
        assert match.state.battle is None


async def test_the_neighbours_owner_decides_between_attack_and_reinforce_and_escape_steps_back():
    match = war()
    async with playing(match) as player:
        await player.press("n")
        await player.click("Barleyfold")
        await player.click("Combridge")
        assert await player.sees("Attack Combridge with")
        await player.press("escape escape")
        assert await player.sees("Pick a territory")
        await player.click("Barleyfold")
        await player.click("Roost")
        assert match.moves[-1] == "reinforce F G p"


async def test_any_mix_of_units_can_be_placed():
    match = new_match("bangar", "human,human")
    async with playing(match) as player:
        await cursor_to(player, "E")
        await player.press("enter left up enter")
        assert match.moves == ["place E iccc"]  # in a full force the infantry took the pike's place


async def test_place_my_army_for_me_stops_at_the_first_turn():
    match = new_match("bangar", "human,easy,normal")
    async with playing(match) as player:
        await player.press("a a")
        assert (match.state.phase, match.state.round, match.state.reserves[0]) == (WarPhase.TURN, 1, "")


async def test_holding_is_offered_once_placed():
    match = new_match("bangar", hold_reserve=True)
    async with playing(match) as player:
        await player.press("o enter enter o")
        assert [step.move.split()[0] for step in match.steps if step.seat == 0] == ["place", "hold"]


@pytest.mark.parametrize(
    ("moves", "keys", "move"),
    [
        (ATTACK, "r", "retreat G"),
        (f"{ATTACK}, fight, fight, dice 4 1 1 / 1 1 1", "down enter", "lose p"),
        (f"{ATTACK}, fight, fight, dice 4 4 4 / 6 6 1, lose cc", "enter", "levy c"),
        (f"{ATTACK}, fight, fight, dice 4 4 4 / 6 6 1, lose cc", "down enter", "levy none"),
    ],
)
async def test_battle_choices(moves, keys, move):
    match = war(moves)
    async with playing(match) as player:
        await player.press(keys)
        assert match.moves[-1] == move


async def test_a_player_out_of_markers_picks_what_to_abandon():
    match = war("attack G C c", markers=4)
    async with playing(match) as player:
        await cursor_to(player, "C")
        await player.press("enter")
        assert await player.sees("must abandon another territory")
        await cursor_to(player, "F")
        await player.press("enter")
        assert match.moves[-1] == "abandon F"


async def test_a_refused_pick_says_why():
    async with playing(war()) as player:
        await cursor_to(player, "H")
        await player.press("enter")
        assert await player.sees("Milletmere is not yours")


@pytest.mark.parametrize(
    ("case", "names"),
    [
        ("names-that-look-like-markup", ["[/barn]", "[bold]Pond", "Mühle 水車"]),
        ("names-that-look-like-other-types", ["No", "1066", "12:30", "2024-05-01"]),
    ],
)
async def test_names_appear_as_typed(case, names):
    async with playing(new_match(CASES / "scenarios" / "same" / f"{case}.yaml")) as player:
        await player.press("n")
        for name in names:
            assert await player.sees(name)


async def test_a_link_is_reached_with_the_cursor():
    match = new_match("islands", "human,human", "place M c, place A i, hold, hold", hold_reserve=True)
    async with playing(match) as player:
        await cursor_to(player, "M")
        await player.press("enter")
        seen = set()
        for key in ("tab", "right", "down", "left", "up"):
            await player.press(key)
            seen.add(match.game.board.land[player.app.screen.view.move_picker.cursor].id)
        assert seen == set("EFGH")


async def test_a_map_at_the_limit_scrolls_with_the_cursor_and_has_an_overview(tmp_path):
    (tmp_path / "huge.yaml").write_text(generate(200, 6, 1), encoding="utf-8")
    match = new_match(tmp_path / "huge.yaml", "human,human")
    async with playing(match) as player:
        for territory in (match.game.board.land[0], match.game.board.land[-1]):
            await cursor_to(player, territory.id)
            assert await player.sees(f"{territory.id} {territory.name}")
            grid = player.app.screen.view.grid
            assert grid.size.region.overlaps(grid.covered_by([match.game.board.index[territory.id]]))
        await player.press("m")
        assert await player.sees("Overview")
        grid = player.app.screen.view.grid
        while not grid.covered_by([0]):
            await player.settle()
        assert grid.size.region.contains_region(grid.covered_by(range(200)))
