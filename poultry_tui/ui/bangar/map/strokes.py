"""Borders as line characters, for terminals on which a picture cannot be relied on."""

import numpy as np

from poultry_tui.ui.paint.raster import Numbers, shifted

UP, RIGHT, DOWN, LEFT = 1, 2, 4, 8
THIN, THICK, TWIN = " │─╰││╭├─╯─┴╮┤┬┼", " ┃━┗┃┃┏┣━┛━┻┓┫┳╋", " ║═╚║║╔╠═╝═╩╗╣╦╬"
"""Line characters, indexed by the directions in which the line leaves."""


def strokes(places: Numbers) -> Numbers:
    """For each cell, the directions in which lines part it and the three cells above and to its left."""
    left, above, across = shifted(places, -1, 0), shifted(places, 0, -1), shifted(places, -1, -1)
    ways = UP * (across != above) + RIGHT * (above != places) + DOWN * (left != places) + LEFT * (across != left)
    return np.asarray(ways, np.int16)
