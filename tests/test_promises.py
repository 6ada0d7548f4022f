"""The Python names that the manual shows, and the seeded games, which stay the same from release to release."""

import hashlib
import json

import pytest
from click.testing import CliRunner

from poultry_tui import api
from poultry_tui.ai.bot import Bot
from poultry_tui.cli import main
from poultry_tui.games import GAMES
from poultry_tui.games.bangar.view.territory_grid import TerritoryGrid
from poultry_tui.games.chicken.view.dice_pool import DicePool
from poultry_tui.games.chicken.view.race_track import RaceTrack
from poultry_tui.screens.app import PoultryApp
from poultry_tui.screens.base import BaseScreen
from poultry_tui.tui.seat_styles import SeatStyles
from poultry_tui.tui.user import UserContext
from tests.support import new_match, play_on


def test_a_program_plays_a_bot_of_its_own_through_the_api():
    class TimidRacer(Bot):
        def decide(self, state, luck):
            return "stop" if "stop" in self.game.legal(state) else "roll"

    game = api.load(scenario="chicken", players=3, target=10)
    assert (isinstance(game, api.Game), list(GAMES)) == (True, ["chicken", "bangar"])
    assert TimidRacer(game).decide(game.start(), None) == "roll"
    with pytest.raises(api.IllegalMoveError):
        game.apply(game.start(), "stop")
    with pytest.raises(api.PoultryError):
        api.load("nothing")


async def test_the_app_shows_the_three_board_widgets_on_a_programs_own_screen(folders):
    race, war = new_match("chicken"), new_match("bangar")

    class Boards(BaseScreen):
        def compose(self):
            yield RaceTrack(race.game, SeatStyles(race.seats))
            yield DicePool(race.game)
            yield TerritoryGrid(war.game, SeatStyles(war.seats), print)

    app = PoultryApp(UserContext(folders), Boards)
    async with app.run_test(size=(120, 60)) as pilot:
        await pilot.pause()
        drawn = [
            "".join(strip.text for strip in widget.render_lines(widget.size.region)) for widget in app.screen.children
        ]
    assert len(drawn) == 3
    assert all(text.strip() for text in drawn)
    assert "Rooster" in drawn[0]


@pytest.mark.parametrize(
    ("game", "players", "moves", "digest"),
    [
        ("chicken", 2, 95, "fde0d7d07b41"),
        ("chicken", 5, 203, "17fa6f43ba6e"),
        ("bangar", 2, 632, "9e8fd280569d"),
        ("bangar", 4, 936, "f4aa4fd0efff"),
    ],
)
def test_a_seeded_game_between_random_seats_never_changes(game, players, moves, digest):
    played = play_on(new_match(game, ",".join(["random"] * players), seed=7)).moves
    assert (len(played), hashlib.sha256("\n".join(played).encode()).hexdigest()[:12]) == (moves, digest)


@pytest.mark.parametrize(
    ("game", "moves", "shares"), [("chicken", 1789, [0.45, 0.55]), ("bangar", 10086, [0.15, 0.85])]
)
def test_a_seeded_simulation_between_random_seats_never_changes(game, moves, shares):
    command = f"simulate {game} --seats random,random --games 20 --seed 3 --jobs 1 --json"
    report = json.loads(CliRunner().invoke(main, command.split()).stdout)
    assert (report["moves"], report["seat_shares"]) == (moves, shares)
    keys = "scenario seed games interrupted forfeits forfeit_reasons seats players rounds endings winners_held"
    assert set(keys.split()) <= set(report)
