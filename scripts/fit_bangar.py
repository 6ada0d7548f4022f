"""Fits the weights of Bangar's evaluation by self-play on generated maps. See docs/bangar-bots.md.

.venv/bin/python scripts/fit_bangar.py --generations 4 --games 300
"""

import argparse
import json
from pathlib import Path
from typing import NamedTuple

import numpy as np
import yaml

from poultry_tui.ai.bangar import evaluation
from poultry_tui.ai.bangar.evaluation import Weights, clock
from poultry_tui.ai.bangar.features import FEATURES
from poultry_tui.ai.bangar.generals import SearchingGeneral
from poultry_tui.ai.bangar.normal import NormalGeneral
from poultry_tui.ai.bangar.planning import Breadth
from poultry_tui.ai.bangar.position import position_of, shared
from poultry_tui.content import loader
from poultry_tui.core.luck import Luck
from poultry_tui.games.bangar.game import Bangar
from poultry_tui.games.bangar.state import Phase
from poultry_tui.workshop.generator import generate

WEIGHTS = Path(evaluation.__file__).with_name("weights.json")
STAGES = ("duel placing", "duel war", "crowd placing", "crowd war")
FIRST_MAP = 1_000_000
"""Smaller seeds are left for measuring."""
TABLES = (2, 2, 3, 2, 2, 2, 4, 2, 2, 2, 2, 2, 4, 2, 2, 2, 3, 2, 2, 2, 2, 2, 2, 2, 6)
GAMES_A_MAP = 5
FIRST_GUESS = {"points": 0.5, "lead": 0.3, "strength": 1, "massing": 0.2, "raid now": 0.7, "raid later": 0.2}
TRACE = 0.85
"""The lambda of TD(lambda): how much a position learns from the distant future, and not from the next turn."""
RIDGE = (2.0, 4.0, 2.0)
KINSHIP = 15
"""Crowded games are slow and their results are noisy, so their weights are drawn this much harder to a duel's."""
FLOORS = {"points": 0.25, "lead": 0, "guarded points": 0, "strength": 0.3, "units": 0, "reserve": 0, "all raids": 0}
"""The least that these may always count in a crowded war. Left free, the fit makes land and units a burden there."""
MEMORY = 6
"""How many generations' games each fit uses."""


class Apprentice(SearchingGeneral):
    """Narrower than `hard`, since more games teach more than better ones."""

    breadth = Breadth(sites=3, attacks=2, musters=1, reinforcements=8, finalists=0, replies=0)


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


def play(learner: Apprentice, normal: NormalGeneral, luck: Luck) -> Played:
    """Stray moves, and `normal` in some seats, show the fit what the general's own taste would hide."""
    game, judge, rows = learner.game, learner.search.evaluation, []
    bots = [normal if luck.below(6) == 0 else learner for _ in range(game.players)]
    placers = [luck.choice((normal, learner, learner)) for _ in bots]
    war = game.start()
    while not war.result:
        placing, fresh = war.phase is Phase.PLACE, war.phase is Phase.TURN and not (war.attacked or war.reinforced)
        if placing or fresh:
            position = position_of(war)
            rows.append(
                (
                    STAGES.index(judge.stage(position)),
                    judge.surveyor.survey(position),
                    clock(judge.rounds_left(position)),
                )
            )
        if war.to_move is None:
            move = " ".join(["dice", *map(luck.choice, game.dice_due(war))])
        elif (placing and luck.below(6) == 0) or (fresh and luck.below(30) == 0):
            move = luck.choice(game.legal(war))
        else:
            move = (placers if placing else bots)[war.to_move].decide(war, luck)
        war, _ = game.apply(war, move)
    stages, features, clocks = zip(*rows, strict=True)
    result = shared(war.result.winners, game.players)
    return Played(np.array(stages), np.array(features, dtype=float), np.array(clocks), np.array(result))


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
    ridge = np.tile(RIDGE, len(FEATURES))
    flat = weights.reshape(len(STAGES), -1)
    pulls = np.outer((1, 1, KINSHIP, KINSHIP), ridge)
    anchors = np.concatenate((np.zeros_like(flat[:2]), flat[:2]))
    slopes, curves = (flat - anchors) * pulls, np.array([np.diag(pull) for pull in pulls])
    for game in games:
        wanted = targets(game, weights)
        for stage in np.unique(game.stages):
            rows = game.stages == stage
            inputs = (game.features[rows, :, :, None] * game.clocks[rows, None, None, :]).reshape(
                *wanted[rows].shape, -1
            )
            chances = softmax(inputs @ flat[stage])
            centred = (inputs - np.einsum("ps,psf->pf", chances, inputs)[:, None]).reshape(-1, len(ridge))
            slopes[stage] += (chances - wanted[rows]).ravel() @ centred
            curves[stage] += centred.T @ (centred * chances.reshape(-1, 1))
    steps = np.linalg.solve(curves, slopes[..., None]).reshape(weights.shape)
    steps[np.setdiff1d(range(len(STAGES)), np.concatenate([game.stages for game in games]))] = 0
    # A full step from far away can overshoot.
    return weights - steps / np.maximum(1, np.abs(steps).max(axis=(1, 2), keepdims=True))


def floored(weights: np.ndarray) -> np.ndarray:
    floors = np.full_like(weights, -np.inf)
    floors[STAGES.index("crowd war"), :, 0] = [FLOORS.get(name, -np.inf) for name in FEATURES]
    return np.maximum(weights, floors)


def named(weights: np.ndarray) -> Weights:
    return {
        stage: dict(zip(FEATURES, table.round(3).tolist(), strict=True))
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
    parser = argparse.ArgumentParser(description="Fit Bangar's evaluation by self-play.")
    parser.add_argument("--generations", type=int, default=4)
    parser.add_argument("--games", type=int, default=300, help="in each generation")
    parser.add_argument("--players", type=int, nargs="+", default=TABLES, help="the sizes of table, taken in turn")
    parser.add_argument("--seed", type=int, default=0, help="the number of the first map")
    parser.add_argument("--start", type=Path, help="weights to go on from, instead of a rough guess")
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    options = parser.parse_args()

    guess = {stage: {name: [weight, 0, 0] for name, weight in FIRST_GUESS.items()} for stage in STAGES}
    start = json.loads(options.start.read_text(encoding="utf-8")) if options.start else guess
    weights = np.array([[start[stage].get(name, [0, 0, 0]) for name in FEATURES] for stage in STAGES], dtype=float)
    games: list[Played] = []
    maps = options.games // GAMES_A_MAP
    for generation in range(options.generations):
        for number in range(options.seed + generation * maps, options.seed + (generation + 1) * maps):
            game = new_game(number, options.players[number % len(options.players)])
            learner, normal = Apprentice(game, named(weights)), NormalGeneral(game)
            games += [play(learner, normal, Luck(f"fit/{number}/{repeat}")) for repeat in range(GAMES_A_MAP)]
        games = games[-MEMORY * options.games :]
        for _ in range(4):
            weights = improved(games, weights)
        weights = floored(weights)
        options.out.write_text(written(named(weights)), encoding="utf-8")
        print(f"generation {generation + 1}: {sum(len(game.stages) for game in games):,} positions", flush=True)


if __name__ == "__main__":
    main()
