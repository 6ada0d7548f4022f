"""Gradient descent on the network."""

from collections import defaultdict
from collections.abc import Iterator

import autograd.numpy as anp
import numpy as np
from autograd import grad

from poultry_tui.games.bangar.bots.evaluation import Layers, forward
from poultry_tui.games.bangar.bots.network_inputs import goal_distances, inputs, seat_features
from poultry_tui.games.bangar.bots.position_arrays import LandArrays, PositionArrays, threats_in
from scripts.fitting.practice import FORECASTS, Lessons
from scripts.fitting.scenarios import practice

TERRITORY_WIDTH, SEAT_WIDTH = 32, 64
GUESS = {
    "forecast": 1.1,
    "lasting strength": 0.3,
    "pace against the clock": 0.8,
    "has a goal": 0.7,
    "rivals near the goal": -0.5,
    "fought road": -0.3,
    "army's road": -0.4,
    "too late": -1,
    "time to fight": 0.5,
    "strength in time": 0.5,
    "best assault": 0.5,
    "all assaults": 0.4,
    "full garrison": -0.5,
    "goal now": 1.5,
}
WEAKNESS_GUESS = {"late": -2, "last rounds": -2}
"""Skill counts for less as the end comes near."""
UNDECAYED = ("sure", "weakness", "weakness bias")
FORECAST_WEIGHT = 0.03
DECAY = 0.1
WARM_UP = 1000
AVERAGING = 0.998
"""The network that plays is a running mean of the one that learns, which is steadier."""
BATCH = 128


def first_layers(start: Layers) -> Layers:
    """The layers of `start`. Any that it lacks are random, beside a direct liking for points and strength."""
    game = practice(0)[0]
    arrays = PositionArrays(LandArrays(game.board), [game.start()])
    seat_inputs = list(seat_features(arrays, threats_in(arrays), goal_distances(arrays)))
    rng, realm = np.random.default_rng(0), TERRITORY_WIDTH + len(seat_inputs)
    shapes = {
        "alone": (inputs(arrays).territories.shape[2], TERRITORY_WIDTH),
        "among": (3 * TERRITORY_WIDTH, TERRITORY_WIDTH),
        "seats": (realm, SEAT_WIDTH),
        "table": (2 * SEAT_WIDTH, SEAT_WIDTH),
    }
    layers = {name: rng.normal(0, (1.5 / shape[0]) ** 0.5, shape) for name, shape in shapes.items()}
    layers |= {f"{name} bias": np.zeros(shape[1]) for name, shape in shapes.items()}
    layers |= {"outputs": np.zeros((SEAT_WIDTH, 1 + FORECASTS)), "direct": np.zeros((realm, 1 + FORECASTS))}
    for name, guess in (("sure", GUESS), ("weakness", WEAKNESS_GUESS)):
        layers[name] = np.array([[guess.get(feature, 0)] for feature in seat_inputs])
    layers["weakness bias"] = np.array([2])
    return {name: np.float32(start.get(name, guess)).reshape(guess.shape) for name, guess in layers.items()}


def loss(layers: Layers, lessons: Lessons) -> float:
    """The cross-entropy of the chances, and a little of the forecasts' square error."""
    outputs = forward(layers, lessons.inputs(), anp)
    merits = lessons.merits(outputs)
    merits = merits - anp.max(merits, axis=1, keepdims=True)
    log_chances = merits - anp.log(anp.sum(anp.exp(merits), axis=1, keepdims=True))
    misses = outputs[..., 1 : 1 + FORECASTS] - lessons.targets[..., 1:]
    return (FORECAST_WEIGHT / 2 * anp.sum(misses**2) - anp.sum(lessons.targets[..., 0] * log_chances)) / BATCH


def batches(games: list[Lessons], count: int, rng: np.random.Generator) -> Iterator[Lessons]:
    """Each is from games of one shape. Every game is as likely to be drawn as another, however long it is."""
    by_shape = defaultdict(list)
    for lessons in games:
        by_shape[lessons.held.shape[1:]].append(lessons)
    for index in rng.integers(len(games), size=count):
        alike = by_shape[games[index].held.shape[1:]]
        chosen = [alike[number] for number in rng.integers(len(alike), size=BATCH)]
        drawn = list(zip(chosen, rng.integers([len(lessons.held) for lessons in chosen]), strict=True))
        yield Lessons(*(np.array([game[part][row] for game, row in drawn]) for part in range(len(Lessons._fields))))


class Learner:
    """AdamW, kept from one generation of games to the next."""

    def __init__(self, layers: Layers) -> None:
        self.layers, self.steady = ({name: part.copy() for name, part in layers.items()} for _ in range(2))
        self.means, self.squares = ({name: np.zeros_like(part) for name, part in layers.items()} for _ in range(2))
        self.steps = 0

    def learn(self, lessons: Lessons, rate: float) -> None:
        self.steps += 1
        rate *= min(1, self.steps / WARM_UP)
        for name, slope in grad(loss)(self.layers, lessons).items():
            self.means[name] += 0.1 * (slope - self.means[name])
            self.squares[name] += max(0.005, 1 / self.steps) * (slope**2 - self.squares[name])
            step = self.means[name] / (np.sqrt(self.squares[name]) + 1e-6)
            self.layers[name] -= rate * (step if name in UNDECAYED else step + DECAY * self.layers[name])
            self.steady[name] += (1 - AVERAGING) * (self.layers[name] - self.steady[name])
