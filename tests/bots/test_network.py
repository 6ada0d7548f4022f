"""The shipped network is strong, and the trainer works."""

import os
import subprocess
import sys

import numpy as np
import pytest

from poultry_tui.ai.game_bots import bot_for
from poultry_tui.api import load
from poultry_tui.games.bangar.bots.evaluation import Evaluation, Network, shipped_layers
from poultry_tui.games.bangar.bots.levels import HardWarBot
from poultry_tui.simulate.contest import MOST_MOVES, play_out
from tests.support import CASES

GAMES = 12


def wins_against_normal(scenario, layers):
    game = load(scenario, 2)
    bots = [HardWarBot(game, Evaluation(game.board, Network(game.board, layers))), bot_for(game, "normal")]
    ends = (play_out(game, bots[:: -1 if seed % 2 else 1], seed, MOST_MOVES)[-1] for seed in range(GAMES))
    return sum(end.result.winners == (seed % 2,) for seed, end in enumerate(ends))


@pytest.mark.parametrize("scenario", ["bangar", "harvest-war"])
def test_hard_beats_normal_with_the_network_and_loses_with_a_zeroed_one(scenario):
    zeroed = {name: 0 * layer for name, layer in shipped_layers().items()}
    assert wins_against_normal(scenario, shipped_layers()) >= GAMES - 3
    assert wins_against_normal(scenario, zeroed) <= 3


def test_a_short_run_of_the_trainer_changes_the_weights_and_repeats_from_its_games(tmp_path):
    np.savez(tmp_path / "start.npz", **shipped_layers())

    def train(name):
        options = "--generations 2 --maps 2 --remind 1 --widen 1 2 --jobs 1"
        paths = tmp_path / "games", "--start", tmp_path / "start.npz", "--out", tmp_path / name
        command = [sys.executable, "-m", "scripts.fit_bangar", *paths, *options.split()]
        subprocess.run(command, cwd=CASES.parent.parent, env=os.environ | {"PYTHONHASHSEED": "random"}, check=True)
        return dict(np.load(tmp_path / name))

    first, second = train("first.npz"), train("second.npz")
    assert all(np.isfinite(layer).all() and (layer == second[name]).all() for name, layer in first.items())
    assert len(first["seats bias"]) == len(shipped_layers()["seats bias"]) + 2
    assert (first["sure"] != shipped_layers()["sure"]).any()
    game = load("harvest-war", 2)
    trained, shipped = (Network(game.board, layers).outputs([game.start()]) for layers in (first, None))
    assert trained == pytest.approx(shipped, abs=0.01)
