"""Where things fit inside each territory."""

import numpy as np
from textual.geometry import Region

from poultry_tui.ui.bangar.map.shores import SEA
from poultry_tui.ui.paint.raster import Numbers, shifted, speckle

TALLEST_PLOT = 16
MAX_SPOTS = 160


def bounds_of(places: Numbers, count: int) -> list[Region]:
    """For each territory, the columns and rows that hold it and one pixel around it."""
    y, x = np.nonzero(places != SEA)
    height, width = places.shape
    left, top, right, bottom = (np.full(count, start) for start in (width, height, 0, 0))
    owners = places[y, x]
    for least, most, values in ((left, right, x), (top, bottom, y)):
        np.minimum.at(least, owners, values)
        np.maximum.at(most, owners, values)
    corners = np.stack([left - 1, (top - 1) // 2, right + 2, (bottom + 1) // 2 + 1], 1).tolist()
    return [Region.from_corners(*each).clip(width, height // 2) for each in corners]


def plots_of(places: Numbers, cores: list[Region]) -> list[list[Region]]:
    """For each territory and each number of rows, the widest rectangle of text cells that lies wholly inside it."""
    whole = np.where(places[::2] == places[1::2], places[::2], SEA)
    columns = np.arange(whole.shape[1])
    ends = np.where(whole != shifted(whole, 1, 0, outside=-2), columns, len(columns))
    runs = np.minimum.accumulate(ends[:, ::-1], 1)[:, ::-1] - columns + 1
    middles = np.array([core.center for core in cores]).reshape(-1, 2)
    y, x = np.nonzero(whole != SEA)
    widths, plots = runs[y, x], [[core] for core in cores]
    for height in range(1, TALLEST_PLOT + 1):
        below = np.minimum(y + height - 1, len(whole) - 1)
        fits = (whole[below, x] == whole[y, x]) & (y + height <= len(whole))
        y, x, widths = y[fits], x[fits], np.minimum(widths, runs[below, x])[fits]
        owners = whole[y, x]
        # A plot near the middle is worth a few columns.
        merit = widths - abs(x + widths / 2 - middles[owners, 0]) / 2 - abs(y + height / 2 - middles[owners, 1]) * 2
        best = np.full(len(cores), -np.inf)
        np.maximum.at(best, owners, merit)
        winners = np.flatnonzero(merit == best[owners])
        for n in winners[np.unique(owners[winners], return_index=True)[1]]:
            plots[owners[n]].append(Region(int(x[n]), int(y[n]), int(widths[n]), height))
    return plots


def spots_of(places: Numbers, count: int, side: int) -> list[list[tuple[int, int]]]:
    """For each territory, in no visible order, top left pixels at which a square of that side fits inside it."""
    fits = places
    for dx, dy in [(1, 0), (0, 1)] * (side - 1):
        fits = np.where(fits == shifted(fits, dx, dy), fits, SEA)
    y, x = np.nonzero(fits != SEA)
    order = np.lexsort((speckle(places.shape, 13)[y, x], fits[y, x]))
    starts = np.searchsorted(fits[y, x][order], np.arange(count + 1))
    chosen = (order[starts[place] : starts[place + 1]][:MAX_SPOTS] for place in range(count))
    return [list(zip(x[some].tolist(), y[some].tolist(), strict=True)) for some in chosen]
