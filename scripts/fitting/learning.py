"""Gradient descent on the network."""

from collections import defaultdict
from collections.abc import Iterator

import autograd.numpy as anp
import numpy as np
from autograd import grad

from poultry_tui.games.bangar.bots.evaluation import MERIT, Layers, forward
from poultry_tui.games.bangar.bots.network_inputs import goal_distances, inputs, seat_features
from poultry_tui.games.bangar.bots.position_arrays import LandArrays, PositionArrays, threats_in
from scripts.fitting.practice import FORECASTS, Lessons
from scripts.fitting.scenarios import practice

WIDTHS = 32, 64
"""The hidden units for a territory and for a seat."""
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
DRIFT_WEIGHT = 4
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
    land, seat = (len(start["alone bias"]), len(start["seats bias"])) if start else WIDTHS
    rng, realm = np.random.default_rng(0), land + len(seat_inputs)
    shapes = {
        "alone": (inputs(arrays).territories.shape[2], land),
        "among": (3 * land, land),
        "seats": (realm, seat),
        "table": (2 * seat, seat),
    }
    layers = {name: rng.normal(0, (1.5 / shape[0]) ** 0.5, shape) for name, shape in shapes.items()}
    layers |= {f"{name} bias": np.zeros(shape[1]) for name, shape in shapes.items()}
    layers |= {"outputs": np.zeros((seat, 1 + FORECASTS)), "direct": np.zeros((realm, 1 + FORECASTS))}
    for name, guess in (("sure", GUESS), ("weakness", WEAKNESS_GUESS)):
        layers[name] = np.array([[guess.get(feature, 0)] for feature in seat_inputs])
    layers["weakness bias"] = np.array([2])
    return {name: np.float32(start.get(name, guess)).reshape(guess.shape) for name, guess in layers.items()}


def widened(layers: Layers, more_land: int, more_seat: int) -> Layers:
    """With more hidden units. They start at random, and nothing listens to them yet, so no output changes."""
    rng, land, seat = np.random.default_rng(0), len(layers["alone bias"]), len(layers["seats bias"])
    new_rows = {
        "among": [land, 2 * land, 3 * land] * more_land,
        "seats": [land] * more_land,
        "direct": [land] * more_land,
        "table": [seat, 2 * seat] * more_seat,
        "outputs": [seat] * more_seat,
    }
    wider = layers | {name: np.insert(layers[name], np.int_(rows), 0, axis=0) for name, rows in new_rows.items()}
    for name, more in (("alone", more_land), ("among", more_land), ("seats", more_seat), ("table", more_seat)):
        rows = len(wider[name])
        wider[name] = np.hstack((wider[name], np.float32(rng.normal(0, rows**-0.5, (rows, more)))))
        wider[f"{name} bias"] = np.pad(wider[f"{name} bias"], (0, more))
    return wider


def drift(layers: Layers, reminders: Lessons) -> float:
    """The mean square of the change in the log odds, where `targets` are the log odds that are to be kept."""
    changes = forward(layers, reminders.inputs(), anp)[..., MERIT] - reminders.targets[..., 0]
    return anp.mean((changes - anp.mean(changes, axis=1, keepdims=True)) ** 2)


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

    def learn(self, lessons: Lessons, rate: float, reminders: Lessons | None = None) -> None:
        def total(layers: Layers) -> float:
            return loss(layers, lessons) + (DRIFT_WEIGHT * drift(layers, reminders) if reminders else 0)

        self.steps += 1
        rate *= min(1, self.steps / WARM_UP)
        for name, slope in grad(total)(self.layers).items():
            self.means[name] += 0.1 * (slope - self.means[name])
            self.squares[name] += max(0.005, 1 / self.steps) * (slope**2 - self.squares[name])
            step = self.means[name] / (np.sqrt(self.squares[name]) + 1e-6)
            self.layers[name] -= rate * (step if name in UNDECAYED else step + DECAY * self.layers[name])
            self.steady[name] += (1 - AVERAGING) * (self.layers[name] - self.steady[name])
