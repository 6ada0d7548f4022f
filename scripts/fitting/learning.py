"""Gradient descent on the network."""

import numpy as np
from fitting.practice import FORECASTS, Lessons

from poultry_tui.games.bangar.bots.evaluation import Layers, forward, matmul, mean_of_others, neighbour_weights, softmax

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
FORECAST_WEIGHT = 0.03
DECAY = 0.3
AVERAGING = 0.99
"""The network that plays is a running mean of the one that learns, which is steadier."""


def first_guess(territory_inputs: int, seat_inputs: list[str]) -> Layers:
    """Random layers that say nothing yet, beside a direct liking for points and strength."""
    rng, realm = np.random.default_rng(0), TERRITORY_WIDTH + len(seat_inputs)
    shapes = {
        "alone": (territory_inputs, TERRITORY_WIDTH),
        "among": (3 * TERRITORY_WIDTH, TERRITORY_WIDTH),
        "seats": (realm, SEAT_WIDTH),
        "table": (2 * SEAT_WIDTH, SEAT_WIDTH),
    }
    layers = {name: rng.normal(0, (1.5 / shape[0]) ** 0.5, shape) for name, shape in shapes.items()}
    layers |= {f"{name} bias": np.zeros(shape[1]) for name, shape in shapes.items()}
    layers |= {"outputs": np.zeros((SEAT_WIDTH, 1 + FORECASTS)), "direct": np.zeros((realm, 1 + FORECASTS))}
    layers["sure"] = np.array([GUESS.get(name, 0) for name in seat_inputs])
    return {name: weights.astype(np.float32) for name, weights in layers.items()}


def slopes(layers: Layers, lessons: Lessons) -> tuple[Layers, float]:
    """The gradient of the loss, and the mean square error of the chances."""
    seen, found, trace = lessons.inputs(), {}, {}
    outputs = forward(layers, seen, trace)

    def back(name: str, rows: np.ndarray, error: np.ndarray) -> np.ndarray:
        flat = error.reshape(-1, error.shape[-1])
        found[name] = rows.reshape(len(flat), -1).T @ flat
        if f"{name} bias" in layers:
            found[f"{name} bias"] = np.ones(len(flat), np.float32) @ flat
        return error if name == "alone" else matmul(error, layers[name].T)

    def hidden(name: str, error: np.ndarray) -> np.ndarray:
        rows, active = trace[name]
        return back(name, rows, error * (active > 0))

    error = FORECAST_WEIGHT * (outputs - lessons.targets)
    error[..., 0] = miss = softmax(outputs[..., 0]) - lessons.targets[..., 0]
    error /= len(error)
    found["sure"] = np.einsum("ps,psf->f", error[..., 0], seen.seats)
    error[..., 0] *= seen.stakes[:, None]
    own, rivals = np.split(hidden("table", back("outputs", trace["table"][1], error)), 2, axis=2)
    realms = hidden("seats", own + mean_of_others(rivals)) + back("direct", trace["seats"][0], error)
    among = np.ascontiguousarray(seen.held.transpose(0, 2, 1)) @ (realms[..., : len(layers["among bias"])] / 4)
    own, friends, foes = np.split(hidden("among", among), 3, axis=2)
    friend_weights, foe_weights = neighbour_weights(seen)
    hidden("alone", own + friend_weights @ friends + foe_weights @ foes)
    return found, float((miss**2).mean())


class Learner:
    """AdamW."""

    def __init__(self, layers: Layers) -> None:
        self.layers, self.steady = ({name: part.copy() for name, part in layers.items()} for _ in range(2))
        self.means, self.squares = ({name: np.zeros_like(part) for name, part in layers.items()} for _ in range(2))
        self.steps = 0

    def learn(self, lessons: Lessons, rate: float) -> float:
        self.steps += 1
        found, miss = slopes(self.layers, lessons)
        rate *= min(1, self.steps / 100)
        for name, slope in found.items():
            self.means[name] += 0.1 * (slope - self.means[name])
            self.squares[name] += max(0.005, 1 / self.steps) * (slope**2 - self.squares[name])
            step = self.means[name] / (np.sqrt(self.squares[name]) + 1e-6)
            self.layers[name] -= rate * (step if name == "sure" else step + DECAY * self.layers[name])
            self.steady[name] += (1 - AVERAGING) * (self.layers[name] - self.steady[name])
        return miss
