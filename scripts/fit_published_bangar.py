"""Fits the linear model for the published game by self-play on generated maps. See docs/dev/bangar-bots.md.

.venv/bin/python scripts/fit_published_bangar.py --generations 4 --games 300
"""

import argparse
import json
from pathlib import Path
from typing import NamedTuple

import numpy as np
import yaml

from poultry_tui.ai.bot import win_shares
from poultry_tui.content import loader
from poultry_tui.core.luck import Luck
from poultry_tui.games.bangar.bots import linear
from poultry_tui.games.bangar.bots.levels import SearchingWarBot
from poultry_tui.games.bangar.bots.linear import LinearModel, Weights, clock, features_of, fitted_weights
from poultry_tui.games.bangar.bots.normal import NormalWarBot
from poultry_tui.games.bangar.bots.planning import Breadth
from poultry_tui.games.bangar.maps.generator import generate
from poultry_tui.games.bangar.rules.game import Bangar
from poultry_tui.games.bangar.rules.state import WarPhase

WEIGHTS = Path(linear.__file__).with_name("weights.json")
STAGES = ("duel placing", "duel war", "crowd placing", "crowd war")
FIRST_MAP = 1_000_000
"""Smaller seeds are left for measuring."""
TABLES = (2, 2, 3, 2, 2, 2, 4, 2, 2, 2, 2, 2, 4, 2, 2, 2, 3, 2, 2, 2, 2, 2, 2, 2, 6)
GAMES_A_MAP = 5
FEATURES = features_of("crowd war")
"""A duel has only the first of these, and zeros for the rest."""
DUEL_GUESS = {"points": 0.5, "lead": 0.3, "strength": 1, "massing": 0.2, "raid now": 0.7, "raid later": 0.2}
CROWD_GUESS = {
    "points": (0, 0.6, 1.5),
    "narrow lead": (0, 0, 0.3),
    "lead with few units": (0.2, 0.3, 0),
    "strength": (0.4, -0.3, 0),
    "log strength": (1, 0, 0),
    "reserve": (0.3, -0.3, 0),
    "raid now": (0, 0.3, 0),
    "raid later": (0, 0.1, 0),
    "trapped": (-0.15, 0, 0),
    "pressed": (-0.05, -0.3, 0),
    "all threats": (0, -0.5, 0),
    "looming": (-0.05, -0.8, 0),
    "border": (0, -0.4, 0),
    "reach": (-0.1, 0, 0.3),
    "lands": (0.1, 0.6, 0),
    "lateness": (0.1, 0.4, 0.5),
}
"""Crowded games are slow and their results are noisy, so their weights both start here and are drawn back here."""
GUESSES = {
    **{stage: {name: (weight, 0, 0) for name, weight in DUEL_GUESS.items()} for stage in STAGES[:2]},
    "crowd placing": CROWD_GUESS | {"reserve": (0, 0, 0)},
    "crowd war": CROWD_GUESS,
}
TRACE = 0.75
"""The lambda of TD(lambda): how much a position learns from the distant future, and not from the next turn."""
RIDGES = ((2, 4, 2), (2, 4, 2), (10, 10, 10), (10, 10, 10))
"""By stage and part of the clock: how hard the weights are drawn to zero in a duel, and to the guess in a crowd."""
MEMORY = 6
"""How many generations' games each fit uses."""


class Apprentice(SearchingWarBot):
    """Narrower than `hard`, since more games teach more than better ones."""

    breadth = Breadth(sites=3, attacks=2, build_ups=1, reinforcements=8, finalists=1, replies=0)


class Played(NamedTuple):
    stages: np.ndarray
    features: np.ndarray
    """By position, seat and feature."""
    clocks: np.ndarray
    result: np.ndarray


def new_game(number: int, players: int) -> Bangar:
    luck = Luck(f"fit/map/{number}")
    data = yaml.safe_load(generate(10 + 2 * players + luck.below(12), players, FIRST_MAP + number))
    rules = {"levy_on_any_capture": luck.below(10) == 0, "max_rounds": luck.choice((30, 40, 50, 70))}
    return Bangar(loader.with_rules(loader.from_data(data, "generated"), rules), players)


def play(learner: Apprentice, normal: NormalWarBot, luck: Luck) -> Played:
    """Stray moves, and `normal` in some seats, show the fit what the general's own taste would hide."""
    game, judge, rows = learner.game, learner.search.evaluation.model, []
    bots = [normal if luck.below(3) == 0 else learner for _ in range(game.players)]
    placers = [luck.choice((normal, learner, learner)) for _ in bots]
    war = game.start()
    while not war.result:
        placing, fresh = (
            war.phase is WarPhase.PLACE,
            war.phase is WarPhase.TURN and not (war.attacked or war.reinforced),
        )
        if placing or fresh:
            rows.append((STAGES.index(judge.stage(war)), judge.survey(war), clock(judge.rounds_left(war))))
        if war.to_move is None:
            move = " ".join(["dice", *map(luck.choice, game.dice_due(war))])
        elif (placing and luck.below(6) == 0) or (fresh and luck.below(30) == 0):
            move = luck.choice(game.legal(war))
        else:
            move = (placers if placing else bots)[war.to_move].decide(war, luck)
        war, _ = game.apply(war, move)
    stages, features, clocks = zip(*rows, strict=True)
    result = win_shares(war.result.winners, game.players)
    padded = np.pad(np.array(features, dtype=float), ((0, 0), (0, 0), (0, len(FEATURES) - len(features[0][0]))))
    return Played(np.array(stages), padded, np.array(clocks), np.array(result))


def softmax(merits: np.ndarray) -> np.ndarray:
    odds = np.exp(merits - merits.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)


def targets(game: Played, weights: np.ndarray) -> np.ndarray:
    """For each position, a blend of the later estimates and the result."""
    estimates = softmax(
        np.einsum("psf,pf->ps", game.features, np.einsum("pfc,pc->pf", weights[game.stages], game.clocks))
    )
    blended, future = np.empty_like(estimates), game.result
    for index in reversed(range(len(estimates))):
        blended[index] = future
        future = TRACE * future + (1 - TRACE) * estimates[index]
    return blended


def improved(games: list[Played], weights: np.ndarray) -> np.ndarray:
    """One Newton step on each stage's cross-entropy against the targets. A stage with no games is left alone."""
    flat, pulls = weights.reshape(len(STAGES), -1), np.tile(RIDGES, len(FEATURES)).astype(float)
    anchors = tabled(GUESSES).reshape(flat.shape)
    anchors[:2] = 0
    slopes, curves = (flat - anchors) * pulls, np.array([np.diag(pull) for pull in pulls])
    for game in games:
        wanted = targets(game, weights)
        for stage in np.unique(game.stages):
            rows = game.stages == stage
            inputs = (game.features[rows, :, :, None] * game.clocks[rows, None, None, :]).reshape(
                *wanted[rows].shape, -1
            )
            chances = softmax(inputs @ flat[stage])
            centred = (inputs - np.einsum("ps,psf->pf", chances, inputs)[:, None]).reshape(-1, flat.shape[1])
            slopes[stage] += (chances - wanted[rows]).ravel() @ centred
            curves[stage] += centred.T @ (centred * chances.reshape(-1, 1))
    steps = np.linalg.solve(curves, slopes[..., None]).reshape(weights.shape)
    steps[np.setdiff1d(range(len(STAGES)), np.concatenate([game.stages for game in games]))] = 0
    # A full step from far away can overshoot.
    return weights - steps / np.maximum(1, np.abs(steps).max(axis=(1, 2), keepdims=True))


def tabled(weights: Weights) -> np.ndarray:
    return np.array([[weights[stage].get(name, [0, 0, 0]) for name in FEATURES] for stage in STAGES], dtype=float)


def named(weights: np.ndarray) -> Weights:
    return {
        stage: dict(zip(features_of(stage), table.round(3).tolist(), strict=False))
        for stage, table in zip(STAGES, weights, strict=True)
    }


def written(weights: Weights) -> str:
    """JSON with a line for each feature."""
    tables = (
        f'  "{stage}": {{\n' + ",\n".join(f'    "{name}": {json.dumps(row)}' for name, row in table.items()) + "\n  }"
        for stage, table in weights.items()
    )
    return "{\n" + ",\n".join(tables) + "\n}\n"


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit the published game's linear model by self-play.")
    parser.add_argument("--generations", type=int, default=4)
    parser.add_argument("--games", type=int, default=300, help="in each generation")
    parser.add_argument("--players", type=int, nargs="+", default=TABLES, help="the sizes of table, taken in turn")
    parser.add_argument("--seed", type=int, default=0, help="the number of the first map")
    parser.add_argument("--start", type=Path, help="weights to go on from, instead of a rough guess")
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    options = parser.parse_args()

    kinds = tuple("duel" if players == 2 else "crowd" for players in options.players)
    fresh = {stage: guess for stage, guess in GUESSES.items() if stage.startswith(kinds)}
    weights = tabled(json.loads(options.start.read_text("utf-8")) if options.start else fitted_weights() | fresh)
    games: list[Played] = []
    maps = options.games // GAMES_A_MAP
    for generation in range(options.generations):
        for number in range(options.seed + generation * maps, options.seed + (generation + 1) * maps):
            game = new_game(number, options.players[number % len(options.players)])
            learner, normal = Apprentice(game, LinearModel(game.board, named(weights))), NormalWarBot(game)
            games += [play(learner, normal, Luck(f"fit/{number}/{repeat}")) for repeat in range(GAMES_A_MAP)]
        games = games[-MEMORY * options.games :]
        for _ in range(6):
            weights = improved(games, weights)
        options.out.write_text(written(named(weights)), encoding="utf-8")
        print(f"generation {generation + 1}: {sum(len(game.stages) for game in games):,} positions", flush=True)


if __name__ == "__main__":
    main()
