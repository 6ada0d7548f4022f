"""A small network that gives each seat a merit. Its weights are shared by all territories and by all seats."""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from poultry_tui.ai.bangar.inputs import Inputs, inputs
from poultry_tui.ai.bangar.position import Shares
from poultry_tui.ai.bangar.survey import Array, Chart, PositionArrays, floats
from poultry_tui.games.bangar.board import Board
from poultry_tui.games.bangar.state import War

Layers = dict[str, Array]


class Pass(NamedTuple):
    """What each layer made of some positions. Only the fit needs more than `outputs`."""

    friends: Array
    foes: Array
    alone: Array
    """Each territory by itself."""
    gathered: Array
    among: Array
    """Each territory among its neighbours."""
    realms: Array
    seats: Array
    """Each seat by itself."""
    rivals: Array
    table: Array
    """Each seat among its rivals."""
    outputs: Array
    """For each seat its merit, and then forecasts that only help the fit."""


@cache
def fitted_layers() -> Layers:
    with files(__package__).joinpath("network.npz").open("rb") as file:
        return dict(np.load(file))


def times(rows: Array, weights: Array) -> Array:
    """As `@`, but in one product rather than one for each position."""
    return floats(rows.reshape(-1, rows.shape[-1]) @ weights).reshape(*rows.shape[:-1], -1)


def others(seats: Array) -> Array:
    """For each seat, the mean of all the others."""
    return floats((seats.sum(axis=1, keepdims=True) - seats) / (seats.shape[1] - 1))


def forward(layers: Layers, seen: Inputs) -> Pass:
    def layer(name: str, rows: Array) -> Array:
        sums = times(rows, layers[name])
        sums += layers[f"{name} bias"]
        return np.maximum(sums, 0, out=sums)

    borders = seen.borders / 3
    friends = floats(np.ascontiguousarray(seen.held.transpose(0, 2, 1)) @ seen.held * borders)
    foes = floats(borders - friends)
    alone = layer("alone", seen.territories)
    gathered = np.concatenate((alone, friends @ alone, foes @ alone), axis=2)
    among = layer("among", gathered)
    realms = np.concatenate((seen.held @ among / 4, seen.seats), axis=2)
    seats = layer("seats", realms)
    rivals = np.concatenate((seats, others(seats)), axis=2)
    table = layer("table", rivals)
    outputs = times(table, layers["outputs"]) + times(realms, layers["direct"])
    outputs[..., 0] = outputs[..., 0] * seen.stakes[:, None] + seen.seats @ layers["sure"]
    return Pass(friends, foes, alone, gathered, among, realms, seats, rivals, table, outputs)


def softmax(merits: Array) -> NDArray[np.float64]:
    """In double precision, so that a seat which is far ahead can still tell its moves apart."""
    odds = np.exp(merits - merits.max(axis=1, keepdims=True), dtype=np.float64)
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


class NetworkModel:
    def __init__(self, board: Board, layers: Layers | None = None) -> None:
        self.chart, self.layers = Chart(board), layers or fitted_layers()

    def estimates(self, wars: list[War]) -> list[Shares]:
        merits = forward(self.layers, inputs(PositionArrays(self.chart, wars))).outputs[..., 0]
        return list(map(tuple, softmax(merits).tolist()))
