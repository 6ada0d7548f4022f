"""Each seat's chance of winning: a softmax over weighted features, the weights shifting as time runs out."""

import json
from functools import cache, lru_cache
from importlib.resources import files
from math import exp
from operator import add, mul

from poultry_tui.ai.bangar.exposure import EXPOSURE, Lookout
from poultry_tui.ai.bangar.features import FEATURES, Surveyor
from poultry_tui.ai.bangar.position import Position, Sandbox, Shares
from poultry_tui.games.bangar.board import Board

Weights = dict[str, dict[str, list[float]]]
"""By stage and then by feature: a weight for each of the three parts of the clock."""


@cache
def fitted_weights() -> Weights:
    weights: Weights = json.loads(files(__package__).joinpath("weights.json").read_text(encoding="utf-8"))
    return weights


def features_of(stage: str) -> tuple[str, ...]:
    return FEATURES if stage.startswith("duel") else FEATURES + EXPOSURE


def clock(rounds_left: float) -> tuple[float, float, float]:
    """What always counts, what counts more as the end nears, and what counts in the last round or two."""
    return 1.0, 0.8**rounds_left, 0.35**rounds_left


class Evaluation:
    def __init__(self, board: Board, weights: Weights | None = None) -> None:
        self.board = board
        self.sandbox = Sandbox(board)
        self.surveyor = Surveyor(self.sandbox)
        self.lookout = Lookout(self.surveyor) if board.players > 2 else None
        self.weights = weights or fitted_weights()
        self._blended = cache(self._blend)
        self.chances = lru_cache(maxsize=1 << 12)(self._chances)

    def stage(self, position: Position) -> str:
        return f"{'duel' if self.board.players == 2 else 'crowd'} {'war' if position.round else 'placing'}"

    def rounds_left(self, position: Position) -> float:
        """After this one. A battle puts the quiet rounds back but not the round limit, so that looms larger."""
        quiet = self.board.quiet_rounds - position.round + position.lively
        return min(quiet, 0.5 * (self.board.max_rounds - position.round), 12)

    def survey(self, position: Position) -> list[tuple[float, ...]]:
        """A row of the stage's features for each seat."""
        rows = self.surveyor.survey(position)
        return list(map(add, rows, self.lookout.survey(position))) if self.lookout else rows

    def _blend(self, stage: str, rounds_left: float) -> list[float]:
        return [sum(map(mul, self.weights[stage][name], clock(rounds_left))) for name in features_of(stage)]

    def _chances(self, position: Position) -> Shares:
        """At the start of a turn or of a placement."""
        weights = self._blended(self.stage(position), self.rounds_left(position))
        merits = [sum(map(mul, weights, row)) for row in self.survey(position)]
        best = max(merits)
        odds = [exp(merit - best) for merit in merits]
        total = sum(odds)
        return tuple([share / total for share in odds])

    def after_turn(self, position: Position) -> Shares:
        """If the turn ended here."""
        following = self.sandbox.handed_on(position)
        return self.chances(following) if isinstance(following, Position) else following
