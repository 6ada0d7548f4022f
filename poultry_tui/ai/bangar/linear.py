"""The chances in the published game: a softmax over weighted features, the weights shifting as time runs out."""

import json
from functools import cache
from importlib.resources import files
from math import exp
from operator import add, mul

from poultry_tui.ai.bangar.exposure import EXPOSURE, ExposureReader
from poultry_tui.ai.bangar.features import FEATURES, FeatureReader
from poultry_tui.ai.bangar.position import Sandbox, Shares
from poultry_tui.games.bangar.board import Board
from poultry_tui.games.bangar.state import War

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


class LinearModel:
    def __init__(self, board: Board, weights: Weights | None = None) -> None:
        self.board = board
        self.reader = FeatureReader(Sandbox(board))
        self.exposure = ExposureReader(self.reader) if board.players > 2 else None
        self.weights = weights or fitted_weights()
        self._blended = cache(self._blend)

    def stage(self, war: War) -> str:
        return f"{'duel' if self.board.players == 2 else 'crowd'} {'war' if war.round else 'placing'}"

    def rounds_left(self, war: War) -> float:
        """Roughly how many rounds follow this one. The round limit weighs double, as no battle can put it off."""
        quiet = self.board.quiet_rounds - war.round + war.last_lively_round
        return min(quiet, 0.5 * (self.board.max_rounds - war.round), 12)

    def survey(self, war: War) -> list[tuple[float, ...]]:
        """A row of the stage's features for each seat."""
        rows = self.reader.survey(war)
        return list(map(add, rows, self.exposure.survey(war))) if self.exposure else rows

    def _blend(self, stage: str, rounds_left: float) -> list[float]:
        return [sum(map(mul, self.weights[stage][name], clock(rounds_left))) for name in features_of(stage)]

    def estimates(self, wars: list[War]) -> list[Shares]:
        return [self._estimate(war) for war in wars]

    def _estimate(self, war: War) -> Shares:
        weights = self._blended(self.stage(war), self.rounds_left(war))
        merits = [sum(map(mul, weights, row)) for row in self.survey(war)]
        best = max(merits)
        odds = [exp(merit - best) for merit in merits]
        total = sum(odds)
        return tuple([share / total for share in odds])
