"""Each seat's chance of winning, from a small network whose weights are shared by all territories and all seats.

Ask about many positions at a time: a call of the network costs much more than one more position in it.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from importlib.resources import files
from types import ModuleType

import numpy as np
from numpy.typing import NDArray

from poultry_tui.ai.bot import win_shares
from poultry_tui.games.bangar.bots.network_inputs import Inputs, inputs
from poultry_tui.games.bangar.bots.position_arrays import Array, LandArrays, PositionArrays, floats
from poultry_tui.games.bangar.bots.sandbox import Sandbox, Shares
from poultry_tui.games.bangar.rules.board import Board
from poultry_tui.games.bangar.rules.state import War

Layers = dict[str, Array]
MERIT, WEAKNESS_COST = 0, -1
"""Among the network's outputs for a seat: its log odds between equals, and how far they fall if it is rated
400 points lower than `EQUAL`. The outputs between them only help the training."""
EQUAL = 1950
"""The rating of the play that the network was trained on."""
BATCH = 128
"""More positions than this at once would spill out of the processor's cache."""
REMEMBERED = 1 << 12


@cache
def shipped_layers() -> Layers:
    with files(__package__).joinpath("network.npz").open("rb") as file:
        return dict(np.load(file))


def weakness(rating: int | None) -> float:
    """What multiplies `WEAKNESS_COST` for a player. One with no rating counts as an equal."""
    return 0.0 if rating is None else (EQUAL - rating) / 400


def forward(layers: Layers, seen: Inputs, xp: ModuleType = np) -> Array:
    """The outputs for each position and seat. The trainer passes a numpy that records gradients as `xp`."""

    def times(rows: Array, name: str) -> Array:
        """As `@`, but in one product rather than one for each position."""
        product: Array = xp.dot(rows.reshape(-1, rows.shape[-1]), layers[name])
        return product.reshape((*rows.shape[:-1], -1))

    def layer(name: str, *parts: Array) -> Array:
        sums = times(xp.concatenate(parts, axis=2), name) + layers[f"{name} bias"]
        return sums * (sums > 0)

    # Each territory alone, then among its neighbours; each seat with its territories, then among its rivals.
    borders = seen.borders / 3
    friends = np.ascontiguousarray(seen.held.transpose(0, 2, 1)) @ seen.held * borders
    alone = layer("alone", seen.territories)
    among = layer("among", alone, xp.matmul(friends, alone), xp.matmul(borders - friends, alone))
    realms = xp.concatenate((xp.matmul(seen.held, among) / 4, seen.seats), axis=2)
    seats = layer("seats", realms)
    table = layer("table", seats, (seats.sum(axis=1, keepdims=True) - seats) / (seats.shape[1] - 1))
    outputs = times(table, "outputs") + times(realms, "direct")
    merit = outputs[..., :1] * seen.stakes[:, None, None] + times(seen.seats, "sure")
    cost = xp.logaddexp(0, times(seen.seats, "weakness") + layers["weakness bias"])
    found: Array = xp.concatenate((merit, outputs[..., 1:], cost), axis=2)
    return found


def softmax(merits: Array) -> NDArray[np.float64]:
    """In double precision, so that a seat which is far ahead can still tell its moves apart."""
    odds = np.exp(merits - merits.max(axis=1, keepdims=True), dtype=np.float64)
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


class Network:
    def __init__(self, board: Board, layers: Layers | None = None) -> None:
        self.land, self.layers = LandArrays(board), layers or shipped_layers()

    def outputs(self, wars: Sequence[War]) -> Array:
        batches = (wars[start : start + BATCH] for start in range(0, len(wars), BATCH))
        return np.concatenate([forward(self.layers, inputs(PositionArrays(self.land, batch))) for batch in batches])

    def handicaps(self, war: War, ratings: Sequence[int | None]) -> list[float]:
        """What each seat's log odds gain in this position, for the rating of its player."""
        costs = self.outputs([war])[0, :, WEAKNESS_COST] if any(ratings) else floats([0] * len(ratings))
        return [-weakness(rating) * cost for rating, cost in zip(ratings, costs.tolist(), strict=True)]


class Evaluation:
    def __init__(self, board: Board, network: Network | None = None) -> None:
        self.board, self.sandbox, self.network = board, Sandbox(board), network or Network(board)
        self.known: dict[War, Shares] = {}
        self.positions = 0
        """How many it has been asked about, cached or not. A search counts these, not seconds, so that it repeats."""

    def merits(self, wars: list[War]) -> Array:
        return self.network.outputs(wars)[..., MERIT]

    def all_chances(self, wars: Sequence[War]) -> list[Shares]:
        """The chances at the start of a turn or of a placement, after a muster, or in a finished war."""
        self.positions += len(wars)
        if len(self.known) > REMEMBERED:
            self.known = {}
        known, players = self.known, self.board.players
        found = [win_shares(war.result.winners, players) if war.result else known.get(war) for war in wars]
        if new := [war for war, shares in zip(wars, found, strict=True) if not shares]:
            known.update(zip(new, map(tuple, softmax(self.merits(new)).tolist()), strict=True))
        return [shares or known[war] for war, shares in zip(wars, found, strict=True)]

    def all_after_turn(self, wars: Iterable[War], seat: int) -> list[Shares]:
        """The chances if the seat's turn ended in each of these positions."""
        return self.all_chances([self.sandbox.turn_ended(war, seat) for war in wars])

    def chances(self, war: War) -> Shares:
        return self.all_chances([war])[0]

    def after_turn(self, war: War, seat: int) -> Shares:
        return self.all_after_turn([war], seat)[0]
