"""A game that is registered from outside gets everything that the bundled games have."""

import json
import subprocess
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest
from click.testing import CliRunner

from poultry_tui.cli import main
from poultry_tui.content.keys import Action
from poultry_tui.games import GAMES
from poultry_tui.screens.game_over import GameOver
from poultry_tui.simulate.analysis import Analysis, OddsTable
from poultry_tui.tui.key_actions import KeyAction
from tests.screens.driving import new_match, playing
from tests.third_game import peck
from tests.third_game.peck import GAME_UI, PECK, PeckView


@pytest.fixture(autouse=True)
def registered(monkeypatch, folders):
    monkeypatch.setitem(GAMES, "peck", PECK)
    folders.config.mkdir(parents=True)
    folders.settings.write_text("pace: instant\n")


@pytest.fixture
def own_key(registered, monkeypatch):
    class View(PeckView):
        def actions(self):
            return [KeyAction("gobble", partial(self.play, "gobble"), "Gobble"), *super().actions()]

    bring(monkeypatch, keys={"gobble": Action("b", "Take two grains")}, ui=replace(GAME_UI, view=View))


def bring(monkeypatch, **parts):
    """Register Peck with more parts, or other ones."""
    for name, part in parts.items():
        monkeypatch.setattr(peck, name, part, raising=False)
    monkeypatch.setitem(GAMES, "peck", replace(PECK, **{name: f"{peck.__name__}:{name}" for name in parts}))


def run(command, typed=""):
    return CliRunner().invoke(main, command.split(), input=typed, catch_exceptions=False)


async def test_it_is_set_up_saved_resumed_and_played_to_its_end_screen():
    async with playing() as player:
        await player.click("New game")
        await player.press("left")
        assert await player.sees("A pile of grain")
        await player.click("Start")
        assert await player.sees("Grains left: 7")
        await player.press("enter")
        assert await player.sees("Grains left: 5")
    async with playing() as player:
        await player.click("Continue")
        assert await player.sees("Grains left: 5")
        await player.press("enter")
        assert await player.sees("Grains left: 2")
        await player.press("enter")
        assert await player.sees("The last grain is gone.")
        assert isinstance(player.app.screen, GameOver)


def test_it_is_saved_resumed_and_played_to_its_end_in_plain():
    assert "Your game is saved" in run("play peck --plain", "peck\nquit\n").output
    resumed = run("resume --plain", "hint\ngobble\ngobble\n").output
    assert "Grains left: 5" in resumed
    assert "This leaves a multiple of three;" in resumed
    assert "You win! The last grain is gone." in resumed


async def test_with_no_keys_of_its_own_it_lists_the_shared_ones():
    async with playing(new_match("peck"), size=(100, 50)) as player:
        await player.press("?")
        assert await player.sees("u Take back a move")
        assert not await player.sees_now("Roll or re-roll")


async def test_its_own_key_is_listed_and_can_be_remapped(own_key, folders):
    folders.settings.write_text("pace: instant\nkeys: {gobble: z}\n")
    async with playing(new_match("peck", "human,human"), size=(100, 50)) as player:
        await player.press("b z")
        assert await player.sees("Grains left: 5")
        await player.press("?")
        assert await player.sees("z Take two grains")
        assert await player.sees("u Take back a move")


async def test_a_players_binding_beats_its_default_key(own_key, folders):
    folders.settings.write_text("pace: instant\nkeys: {undo: b}\n")
    async with playing(new_match("peck", "human,human"), size=(100, 50)) as player:
        assert player.app.user.problems == []
        await player.press("enter")
        assert await player.sees("Grains left: 6")
        await player.press("b")
        assert await player.sees("Grains left: 7")
        await player.click("Gobble")
        assert await player.sees("Grains left: 5")
        await player.press("?")
        assert await player.sees("Take two grains")


def test_it_simulates_in_several_processes():
    command = "-m tests.third_game.launcher simulate peck --seats hard,hard --games 40 --jobs 2 --json"
    output = subprocess.check_output([sys.executable, *command.split()], cwd=Path(__file__).parents[2], timeout=120)
    report = json.loads(output)
    assert (report["seat_shares"], report["endings"]) == ([1, 0], {"last_grain": 40})


def test_without_an_analysis_it_has_the_shared_report_and_no_odds_or_solver():
    assert "the last grain was taken" in run("simulate peck --games 4 --jobs 1").output
    assert "Peck is not a Bangar scenario" in run("odds peck --attack i --defend i").output
    assert "Peck is not a Chicken! scenario" in run("solve peck").output


def test_it_can_bring_a_report_section_odds_and_a_solver(monkeypatch):
    class Solver:
        exact = True

        def __init__(self, scenario):
            self.take = scenario.rules["grains"] % 3

        def figures(self):
            return {"take": self.take}

        def report(self):
            return [f"Take {self.take}."]

    def odds(scenario, attack, defend, at):
        share = len(attack) / len(attack + defend)
        return OddsTable("Beaks", {"first to the grain": share}, {"first": share})

    analysis = Analysis((lambda tally: [f"Pecks in all: {tally.moves}"],), odds, Solver)
    bring(monkeypatch, analysis=analysis)
    assert "Pecks in all: 20" in run("simulate peck --games 4 --jobs 1").output
    assert "first to the grain   75.00%" in run("odds peck --attack bbb --defend b").output
    assert run("solve peck --rule grains=8").output == "Take 2.\n"


async def test_how_to_play_offers_its_lesson_since_it_has_no_mission():
    async with playing() as player:
        await player.press("? down down enter")
        assert await player.sees("Press enter to peck.")
