"""Each seat's chance of winning, from a small network whose weights are shared by all territories and all seats.

Ask about many positions at a time: a call of the network costs much more than one more position in it.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

from poultry_tui.ai.bot import win_shares
from poultry_tui.games.bangar.bots.linear import LinearModel
from poultry_tui.games.bangar.bots.network_inputs import Inputs, inputs
from poultry_tui.games.bangar.bots.position_arrays import Array, LandArrays, PositionArrays, floats
from poultry_tui.games.bangar.bots.sandbox import Sandbox, Shares
from poultry_tui.games.bangar.rules.board import Board
from poultry_tui.games.bangar.rules.state import War

Layers = dict[str, Array]

Trace = dict[str, tuple[Array, Array]]
"""Each hidden layer's input and output, by its name. Only the fit needs them."""
BATCH = 128
"""More positions than this at once would spill out of the processor's cache."""
REMEMBERED = 1 << 12


@cache
def fitted_layers() -> Layers:
    with files(__package__).joinpath("network.npz").open("rb") as file:
        return dict(np.load(file))


def matmul(rows: Array, weights: Array) -> Array:
    """As `@`, but in one product rather than one for each position."""
    return floats(rows.reshape(-1, rows.shape[-1]) @ weights).reshape(*rows.shape[:-1], -1)


def mean_of_others(seats: Array) -> Array:
    return floats((seats.sum(axis=1, keepdims=True) - seats) / (seats.shape[1] - 1))


def neighbour_weights(seen: Inputs) -> tuple[Array, Array]:
    """For each pair of territories: the weight of a border between friends, and of any other border."""
    borders = seen.borders / 3
    friends = floats(np.ascontiguousarray(seen.held.transpose(0, 2, 1)) @ seen.held * borders)
    return friends, floats(borders - friends)


def forward(layers: Layers, seen: Inputs, trace: Trace) -> Array:
    """For each position and seat: its merit, and then forecasts that only help the fit. It fills in `trace`."""

    def layer(name: str, rows: Array) -> Array:
        sums = matmul(rows, layers[name])
        sums += layers[f"{name} bias"]
        trace[name] = rows, sums
        return np.maximum(sums, 0, out=sums)

    # Each territory alone, then among its neighbours; each seat with its territories, then among its rivals.
    friends, foes = neighbour_weights(seen)
    alone = layer("alone", seen.territories)
    among = layer("among", np.concatenate((alone, friends @ alone, foes @ alone), axis=2))
    realms = np.concatenate((seen.held @ among / 4, seen.seats), axis=2)
    seats = layer("seats", realms)
    table = layer("table", np.concatenate((seats, mean_of_others(seats)), axis=2))
    outputs = matmul(table, layers["outputs"]) + matmul(realms, layers["direct"])
    outputs[..., 0] = outputs[..., 0] * seen.stakes[:, None] + seen.seats @ layers["sure"]
    return outputs


def softmax(merits: Array) -> NDArray[np.float64]:
    """In double precision, so that a seat which is far ahead can still tell its moves apart."""
    odds = np.exp(merits - merits.max(axis=1, keepdims=True), dtype=np.float64)
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


class NetworkModel:
    def __init__(self, board: Board, layers: Layers | None = None) -> None:
        self.land, self.layers = LandArrays(board), layers or fitted_layers()

    def estimates(self, wars: list[War]) -> list[Shares]:
        merits = forward(self.layers, inputs(PositionArrays(self.land, wars)), {})[..., 0]
        return list(map(tuple, softmax(merits).tolist()))


Model = LinearModel | NetworkModel


def is_like_published(board: Board) -> bool:
    """Whether the war is like the published game, in which land changes hands all the time and only the end counts."""
    has_goals = any(any(side.goal) for side in board.sides)
    return not (board.harvest or board.muster or board.first_clash or has_goals)


class Evaluation:
    def __init__(self, board: Board, model: Model | None = None) -> None:
        self.board = board
        self.sandbox = Sandbox(board)
        # The linear model is the quicker, but it knows only the published game.
        self.model = model or (LinearModel(board) if is_like_published(board) else NetworkModel(board))
        self._known: dict[War, Shares] = {}
        self.positions = 0
        """How many it has been asked about, cached or not. A search counts these, not seconds, so that it repeats."""

    def all_chances(self, wars: Sequence[War]) -> list[Shares]:
        """The chances at the start of a turn or of a placement, after a muster, or in a finished war."""
        self.positions += len(wars)
        if len(self._known) > REMEMBERED:
            self._known.clear()
        found = [
            win_shares(war.result.winners, self.board.players) if war.result else self._known.get(war) for war in wars
        ]
        new = [war for war, shares in zip(wars, found, strict=True) if not shares]
        for start in range(0, len(new), BATCH):
            batch = new[start : start + BATCH]
            self._known.update(zip(batch, self.model.estimates(batch), strict=True))
        return [shares or self._known[war] for war, shares in zip(wars, found, strict=True)]

    def all_after_turn(self, wars: Iterable[War], seat: int) -> list[Shares]:
        """The chances if the seat's turn ended in each of these positions."""
        return self.all_chances([self.sandbox.turn_ended(war, seat) for war in wars])

    def chances(self, war: War) -> Shares:
        return self.all_chances([war])[0]

    def after_turn(self, war: War, seat: int) -> Shares:
        return self.all_after_turn([war], seat)[0]
