import pytest

from poultry_tui.screens.game_over import GameOver
from tests.screens.driving import new_match, playing

ROLLED = "roll, dice chicken egg fox blank"
PASSED_EIGHT = "roll, dice egg egg egg egg, stop"


async def test_enter_alone_plays_from_the_set_up_to_the_end_and_a_rematch():
    async with playing() as player:
        await player.press(">New")
        for _ in range(300):
            if isinstance(player.app.screen, GameOver):
                break
            await player.press("enter")
        assert await player.sees("First to reach square 25")
        assert [game.over for game in player.app.user.store.games()] == [True]
        await player.press("enter")
        assert [seat.name for seat in player.app.screen.match.seats] == ["Rooster", "Pullet", "You"]


async def test_each_choice_shows_its_exact_risk():
    async with playing(new_match("chicken", "human,human", PASSED_EIGHT)) as player:
        assert await player.sees("throw 8 dice: 13% to go bust")
        assert await player.sees("throw only 4 dice: 2% to go bust")
    async with playing(new_match("chicken", moves=ROLLED)) as player:
        assert await player.sees("throw the 3 loose dice: 7% to go bust")


@pytest.mark.parametrize(
    ("moves", "key", "move"), [(ROLLED, "s", "stop"), (ROLLED, "r", "reroll"), (PASSED_EIGHT, "c", "chicken-out")]
)
async def test_letters_take_their_choice(moves, key, move):
    match = new_match("chicken", "human,human", moves)
    made = len(match.moves)
    async with playing(match) as player:
        await player.press(key)
        assert match.moves[made] == move


async def test_only_legal_choices_are_offered():
    match = new_match("chicken")
    async with playing(match) as player:
        await player.press("c s")
        assert match.moves == []


async def test_the_mouse_takes_a_choice():
    match = new_match("chicken", "human,human", ROLLED)
    async with playing(match) as player:
        await player.click("Stop")
        assert match.moves[-1] == "stop"


async def test_a_long_track_follows_the_piece_and_pans():
    match = new_match(
        "chicken", "human,human", ", ".join(["roll, dice chicken chicken chicken chicken, stop"] * 50), target=200
    )
    async with playing(match) as player:
        assert await player.sees("90 100 110")
        await player.press(" ".join(["right"] * 10))
        assert await player.sees("190 200")
