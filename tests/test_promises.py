"""What the first release offered to programs. These imports and calls must keep working as they are written."""

import hashlib
import inspect
import json
from importlib import import_module

import pytest
from click.testing import CliRunner

from poultry_tui.cli import main
from tests.support import new_match, play_on

NAMES = {
    "api": "Game IllegalMoveError PoultryError load",
    "ai": "ADVISORS BOTS LEVELS advisor_for bot_for",
    "ai.advisor": "Advisor Option",
    "ai.bot": "Bot RandomBot",
    "ai.chicken.solver": "METHOD",
    "arena.contest": "Contest play",
    "arena.registry": "ANALYSES",
    "content.actions": "GAME_ACTIONS",
    "ui.registry": "GAME_UIS",
    "ui.key_actions": "KeyAction",
    "arena.outsider": "ForfeitError Outsider Program",
    "content.folders": "Folders",
    "content.formats": "FORMATS",
    "content.formats.base": "Format",
    "content.shapes": "Field Fields Flag Number",
    "content.shelf": "Shelf",
    "core.game": "Event Game Result",
    "core.luck": "Luck",
    "games": "GAMES set_out",
    "games.rules": "Rules",
    "match.match": "Match Step",
    "match.seats": "Seat seat",
    "match.store": "Autosave SavedGame Slot Store StoreError",
    "ui.app": "PoultryApp",
    "ui.bangar.territory_grid": "Marks TerritoryGrid",
    "ui.cast": "Cast",
    "ui.chicken.dice_pool": "DicePool",
    "ui.chicken.look": "CHICKEN",
    "ui.chicken.manual": "manual",
    "ui.chicken.race_track": "RaceTrack",
    "ui.home": "Home",
    "ui.looks": "LOOKS",
    "ui.offers": "Offer arrows either_way",
    "ui.paint.canvas": "Canvas",
    "ui.screens.page": "Page",
    "ui.screens.table": "TableScreen",
    "ui.screens.title": "TitleScreen",
    "ui.view": "Bench BoardView EditorPane GameUI HouseRule Lesson Look Narrator Section Teller",
    "ui.widgets.drawing": "Drawing Holder",
    "ui.widgets.log": "Entry",
}
MODULES = {
    "core": "errors game luck scenario words",
    "games": "rules tuples",
    "games.bangar": "army battle board ending events game land placing spoils state turn",
    "games.chicken": "dice events game state",
    "content": "crashes files folders keys loader problems rewrite schema settings shapes shelf syntax themes tree",
    "content.formats": "bangar base cells chicken geography",
    "ai.bangar": "advisor combat easy evaluation exposure features generals judgement normal odds orders planning "
    "position reasons search",
    "ai.chicken": "advisor bots forecast odds solver turns",
    "match": "dice history match record review seats store thoughts",
    "arena": "contest outsider playout report strategy tally",
    "workshop": "draft generator names surveyor terrain",
}
ARGUMENTS = {
    "api.load": "scenario players rules",
    "ui.app.PoultryApp": "home first_pages",
    "ui.bangar.territory_grid.TerritoryGrid": "game cast pick",
    "ui.chicken.dice_pool.DicePool": "game",
    "ui.chicken.race_track.RaceTrack": "game cast",
    "ui.screens.table.TableScreen": "match slot trial programs tips",
    "ui.view.BoardView": "game cast home play",
    "ui.view.HouseRule": "key title explanation",
    "ui.view.Look": "blurb view teller manual preview house_rules usual_players lesson lengths terms bench generate",
    "ui.view.Teller": "game cast",
}


def promised(path):
    module, _, name = path.rpartition(".")
    return getattr(import_module(f"poultry_tui.{module}"), name)


def test_every_promised_name_and_module_imports():
    for module, names in NAMES.items():
        for name in names.split():
            assert promised(f"{module}.{name}") is not None
    for package, modules in MODULES.items():
        for module in modules.split():
            assert import_module(f"poultry_tui.{package}.{module}")


@pytest.mark.parametrize("path", ARGUMENTS)
def test_promised_arguments_keep_their_names_and_any_new_one_is_optional(path):
    parameters, names = list(inspect.signature(promised(path)).parameters.values()), ARGUMENTS[path].split()
    assert [parameter.name for parameter in parameters[: len(names)]] == names
    assert all(parameter.default is not parameter.empty for parameter in parameters[len(names) :])


async def test_the_app_shows_the_three_board_widgets_on_a_programs_own_screen(folders):
    race, war, cast = new_match("chicken"), new_match("bangar"), promised("ui.cast.Cast")

    class Boards(promised("ui.screens.page.Page")):
        def compose(self):
            yield promised("ui.chicken.race_track.RaceTrack")(race.game, cast(race.seats))
            yield promised("ui.chicken.dice_pool.DicePool")(race.game)
            yield promised("ui.bangar.territory_grid.TerritoryGrid")(war.game, cast(war.seats), print)

    app = promised("ui.app.PoultryApp")(promised("ui.home.Home")(folders), Boards)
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
