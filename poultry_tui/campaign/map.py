"""Where a campaign's missions lie, and their markers on its map."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from textual.geometry import Offset, Region

from poultry_tui.campaign.format import Campaign, Mission
from poultry_tui.campaign.progress import Progress
from poultry_tui.campaign.wording import NO_STAR, STAR
from poultry_tui.core.luck import Luck
from poultry_tui.tui import art
from poultry_tui.tui.canvas import Canvas
from poultry_tui.tui.geography import Country, island
from poultry_tui.tui.landscape import BLUE, FLAGS, GOLD, GREY, INKS, PALE, PLATE, WALKERS, plot_sprite
from poultry_tui.tui.lines import Span, clipped, width_of
from poultry_tui.tui.terminal.display import Display

MAX_NAME = 22


def country_of(campaign: Campaign) -> Country:
    """A campaign with no map of its own gets land along a road that winds up from the bottom left."""
    numbers = {mission.id: number for number, mission in enumerate(campaign.missions)}
    roads = tuple((numbers[id_], numbers[mission.id]) for mission in campaign.missions for id_ in mission.after)
    if campaign.map:
        return Country(campaign.map, tuple(mission.at or (0, 0) for mission in campaign.missions), roads)
    luck, columns = Luck(f"island/{campaign.name}"), math.ceil(math.sqrt(len(numbers)))
    ranks, places = math.ceil(len(numbers) / columns), []
    for number in range(len(numbers)):
        rank, step = divmod(number, columns)
        column = columns - 1 - step if rank % 2 else step
        places.append((5 + 5 * column + luck.below(2), 5 + 5 * (ranks - 1 - rank) + luck.below(2)))
    return Country(island(places, (5 * ranks + 7, 5 * columns + 7), luck), tuple(places), roads)


def draw_markers(
    canvas: Canvas,
    missions: Sequence[Mission],
    spots: Sequence[Offset],
    progress: Progress,
    chosen: int,
    display: Display,
    click: Callable[[int], object],
) -> None:
    """A numbered plate for each mission, with its stars, a flag once it is won, and its name if that fits."""
    size, pictures = int(min(canvas.width, 2 * canvas.height) >= 60), display.pictures
    dark, gold = (PLATE, GOLD) if pictures else ("background", "accent")
    if pictures:
        for mission, (x, y) in zip(missions, spots, strict=True):
            if progress.is_won(mission):
                plot_sprite(canvas, x - 1, y, FLAGS[size], INKS | {"#": BLUE})
        x, y = spots[chosen]
        walker = WALKERS[size]
        plot_sprite(canvas, x - len(walker[0]) // 2 - 3 * progress.is_won(missions[chosen]), y, walker, art.INKS)
    taken = [Region(x - 2, y - 1, 5, 3) for x, y in spots]
    for number in sorted(range(len(missions)), key=lambda number: number == chosen):
        mission, (x, y) = missions[number], spots[number]
        is_open, is_won = progress.is_open(mission), progress.is_won(mission)
        if number == chosen:
            plate = Span(f"▸{number + 1}◂", dark, True, gold)
        elif not pictures:
            # Without pictures, the brackets tell the open missions from the locked.
            edges = "⚑ " if is_won else "[]" if is_open else "()"
            plate = Span(f"{edges[0]}{number + 1}{edges[1]}", "foreground" if is_open else "dim", is_open, dark)
        elif is_open:
            plate = Span(f" {number + 1} ", *((PALE, True, PLATE) if is_won else (PLATE, True, PALE)))
        else:
            plate = Span(f" {number + 1} ", GREY, False, PLATE)
        # On a small map the stars of a mission that is won take the place of its number.
        has_plate = bool(size) or number == chosen or not (is_won and pictures)
        if has_plate:
            canvas.write(x - width_of([plate]) // 2, y, [plate])
        if is_won:
            stars = progress.stars(mission).values()
            row = [Span(STAR, gold, True, dark) if earned else Span(NO_STAR, "dim", False, dark) for earned in stars]
            canvas.write(x - len(row) // 2, y + has_plate, row)
        canvas.hot(taken[number], partial(click, number))
    for number in sorted(range(len(missions)), key=lambda number: number != chosen) if size else ():
        mission, (x, y) = missions[number], spots[number]
        name = f" {clipped(mission.name, MAX_NAME)} "
        width, below = width_of(name), y + 1 + progress.is_won(mission)
        place = Region(max(0, min(x - width // 2, canvas.width - width)), below, width, 1)
        others = taken[:number] + taken[number + 1 :]
        is_due = progress.is_open(mission) and not progress.is_won(mission)
        if (is_due or number == chosen) and not any(map(place.overlaps, others)):
            canvas.write(place.x, place.y, [Span(name, gold if number == chosen else PALE, number == chosen, dark)])
            canvas.hot(place, partial(click, number))
            taken.append(place)
