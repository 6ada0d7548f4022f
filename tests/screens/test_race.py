from itertools import product

import pytest
from textual.geometry import Region

from poultry_tui.content.settings import PACES
from poultry_tui.games.chicken.rules.game import Busted
from poultry_tui.games.chicken.view import narration
from poultry_tui.screens.game_ui import Pace
from poultry_tui.screens.review import ChancesGraph
from poultry_tui.tui.canvas import Canvas
from poultry_tui.tui.lines import spans
from poultry_tui.tui.seat_styles import SeatStyles
from tests.screens.driving import new_match, playing

EIGHT = "human," + ",".join(["normal"] * 7)


def text_of(canvas):
    return ["".join(row) for row in canvas.chars]


def reroll_words(match, state):
    _, words, _ = narration.describe_move(match.game, SeatStyles(match.seats), state, "reroll")
    return "".join(span.text for span in spans(words))


@pytest.mark.parametrize("square", [0, 1, 2, 20])
@pytest.mark.parametrize("roll", ["chicken fox fox blank", "chicken egg fox blank", "fox fox blank blank"])
def test_the_price_of_a_bust_is_what_the_rules_can_charge(roll, square):
    match = new_match("chicken", moves=f"roll, dice {roll}", reroll_bust_penalty=True)
    game, state = match.game, match.state._replace(scores=(square, 0))
    thrown, _ = game.apply(state, "reroll")
    throws = (game.apply(thrown, "dice " + " ".join(faces)) for faces in product(*map(set, game.dice_due(thrown))))
    prices = sorted({event.penalty for _, events in throws for event in events if isinstance(event, Busted)})
    price = f"{prices[0]} to {prices[-1]}" if len(prices) > 1 else prices[0] or "no"
    assert f"to go bust and lose {price} square" in reroll_words(match, state)


def test_a_bust_has_no_price_by_the_published_rules():
    match = new_match("chicken", moves="roll, dice chicken fox fox blank")
    assert reroll_words(match, match.state).endswith("to go bust")


async def test_a_round_of_seven_bots_waits_less_than_fifteen_seconds(monkeypatch):
    waits = []

    async def count_the_wait(self, seconds):
        waits.append(seconds)

    monkeypatch.setattr(Pace, "_wait", count_the_wait)
    monkeypatch.setitem(PACES, "instant", PACES["normal"])
    async with playing(match := new_match("chicken", EIGHT)) as player:
        while match.state.round <= 2:
            await player.press("enter")
    assert 5 < sum(waits) / 2 < 15


@pytest.mark.parametrize(("seats", "target"), [("human,human", 30), (EIGHT, 200)])
async def test_a_track_of_any_size_shows_every_player(seats, target):
    async with playing(new_match("mud-run", seats, target=target)) as player:
        track, seat_styles = player.app.screen.view.track, player.app.screen.seat_styles
        players = len(seat_styles.seats)
        track.scores, track.foxes, track.stake = [target + 3, *range(players - 1)], 2, target + 5
        for width, height in product((78, 99, 120, 156, 300), range(players + 3, 44, 3)):
            track.draw(canvas := Canvas(width, height))
            text = "\n".join(text_of(canvas))
            assert all(seat_styles.who(seat).text in text for seat in range(players))
            assert f"{target + 3} +2" in text
            assert "Jumps: 4»9" in text
            assert f" {target} " in text


async def test_a_large_window_has_a_farm_and_the_rules_list_their_sections():
    async with playing(new_match("bangar", "human,human"), size=(120, 40)) as player:
        await player.press("?")
        await player.click("Keys")
        assert await player.sees("▸ Keys")
    async with playing(new_match("chicken"), size=(120, 40)) as player:
        track = player.app.screen.view.track
        assert "▀" in track.render_line(track.size.height - 2).text


@pytest.mark.parametrize("pictures", [True, False])
def test_the_graph_has_rounds_and_a_line_at_even(pictures):
    seat_styles = SeatStyles(new_match("chicken").seats)
    graph = ChancesGraph(seat_styles, [(0.8, 0.2)] * 9, [0, 0, 1, 1, 2, 2, 3, 3])
    graph.draw(canvas := Canvas(50, 12), Region(0, 0, 50, 12), None, pictures)
    rows = text_of(canvas)
    top, even, bottom = (next(y for y, row in enumerate(rows) if word in row) for word in ("100%", "even", " 0%"))
    assert even - top == bottom - even
    assert "┄" * 30 in rows[even]
    assert [rows[bottom + 1].index(f"│{number}") for number in (1, 2, 3)] == [17, 27, 37]
