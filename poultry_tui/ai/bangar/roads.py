"""How many turns each side is from the territories that its goal lacks."""

from typing import NamedTuple

import numpy as np

from poultry_tui.ai.bangar.survey import Array, PositionArrays, floats

FAR = 16
"""The turns beyond which all roads count alike."""
HOME_STEP = 0.5
"""A step through a seat's own land is a reinforcement, which can share its turn with an attack."""


class Roads(NamedTuple):
    """Each is by seat, territory and position: the turns that a force there needs to complete the goal."""

    clear: Array
    """If nobody stood in the way."""
    fought: Array
    """With more for each garrison on the way, by its strength."""


def roads(survey: PositionArrays) -> Roads:
    chart, held = survey.chart, survey.held
    found = np.full((2, *held.shape), FAR, np.float32)
    if seats := [seat for seat, side in enumerate(chart.board.sides) if side.goal.take]:
        foreign = 1 - held[seats]
        step = HOME_STEP + (1 - HOME_STEP) * foreign
        tolls = np.stack((step, step + foreign * (survey.heads / 4 + survey.defence)))
        lacking = chart.goals[seats] * foreign
        # Every territory that is lacking must be entered, so only the way to the nearest is left to find.
        captures, tolls = (tolls * lacking).sum(axis=2, keepdims=True), tolls * (1 - lacking)
        barred, onward = floats(FAR * ~chart.real), np.broadcast_to(FAR * (1 - lacking), tolls.shape)
        while True:
            way = (onward[:, :, chart.beside] + barred).min(axis=2)
            if not (way + tolls < onward).any():
                break
            onward = np.minimum(onward, way + tolls)
        found[:, seats] = np.minimum(FAR, way + captures) * (captures > 0)
    return Roads(*found)
