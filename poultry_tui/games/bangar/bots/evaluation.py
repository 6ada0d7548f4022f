"""Each seat's chance of winning. Ask about many positions at a time: the network is slow to start and then quick."""

from collections.abc import Iterable, Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from poultry_tui.games.bangar.bots.linear import LinearModel
from poultry_tui.games.bangar.bots.network_inputs import Inputs, inputs
from poultry_tui.games.bangar.bots.position_arrays import Array, Chart, PositionArrays, floats
from poultry_tui.games.bangar.bots.sandbox import Sandbox, Shares, shared
from poultry_tui.games.bangar.rules.board import Board
from poultry_tui.games.bangar.rules.state import War

# JOINED: A small network that gives each seat a merit. Its weights are shared by all territories and by all seats.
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


Model = LinearModel | NetworkModel
BATCH = 128
"""More positions than this at once would spill out of the processor's cache."""
REMEMBERED = 1 << 12


def is_like_published(board: Board) -> bool:
    """Whether the war is like the published game, in which land changes hands all the time and only the end counts."""
    has_goals = any(any(side.goal) for side in board.sides)
    return not (board.harvest or board.muster or board.first_clash or has_goals)


def model_for(board: Board) -> Model:
    """The linear model is the quicker, but it knows only the published game."""
    return LinearModel(board) if is_like_published(board) else NetworkModel(board)


class Evaluation:
    def __init__(self, board: Board, model: Model | None = None) -> None:
        self.board = board
        self.sandbox = Sandbox(board)
        self.model = model or model_for(board)
        self._known: dict[War, Shares] = {}
        self.positions = 0
        """How many it has been asked about, known or not. A search is limited by this, so that it repeats exactly."""

    def all_chances(self, wars: Sequence[War]) -> list[Shares]:
        """The chances at the start of a turn or of a placement, after a muster, or in a finished war."""
        self.positions += len(wars)
        if len(self._known) > REMEMBERED:
            self._known.clear()
        found = [shared(war.result.winners, self.board.players) if war.result else self._known.get(war) for war in wars]
        new = [war for war, shares in zip(wars, found, strict=True) if not shares]
        for start in range(0, len(new), BATCH):
            batch = new[start : start + BATCH]
            self._known.update(zip(batch, self.model.estimates(batch), strict=True))
        return [shares or self._known[war] for war, shares in zip(wars, found, strict=True)]

    def all_after_turn(self, wars: Iterable[War], seat: int) -> list[Shares]:
        """The chances if the seat's turn ended in each of these positions."""
        return self.all_chances([self.sandbox.handed_on(war, seat) for war in wars])

    def chances(self, war: War) -> Shares:
        return self.all_chances([war])[0]

    def after_turn(self, war: War, seat: int) -> Shares:
        return self.all_after_turn([war], seat)[0]
