"""The missions on the map: a numbered plate for each, with its stars, a flag once won, and its name if it fits."""

from collections.abc import Callable, Sequence
from functools import partial

from textual.geometry import Offset, Region

from poultry_tui.content.mission import Mission
from poultry_tui.match.progress import Progress
from poultry_tui.ui import art
from poultry_tui.ui.campaign import sprites
from poultry_tui.ui.campaign.wording import NO_STAR, STAR
from poultry_tui.ui.paint.canvas import Canvas
from poultry_tui.ui.paint.lines import Span, clipped, width_of
from poultry_tui.ui.terminal.display import Display

PLATE, PALE, GOLD, GREY, BLUE = "#241d15", "#fff6dd", "#ffd95e", "#8d887c", "#1d55d8"
MAX_NAME = 22


def draw_markers(
    canvas: Canvas,
    missions: Sequence[Mission],
    spots: Sequence[Offset],
    progress: Progress,
    chosen: int,
    display: Display,
    click: Callable[[int], object],
) -> None:
    """In a terminal with no pictures, a plate's brackets tell the open missions from the locked."""
    size, pictures = int(min(canvas.width, 2 * canvas.height) >= 60), display.pictures
    dark, gold = (PLATE, GOLD) if pictures else ("background", "accent")
    if pictures:
        for mission, (x, y) in zip(missions, spots, strict=True):
            if progress.is_won(mission):
                _stand(canvas, x - 1, y, sprites.FLAGS[size], sprites.INKS | {"#": BLUE})
        x, y = spots[chosen]
        walker = sprites.WALKERS[size]
        _stand(canvas, x - len(walker[0]) // 2 - 3 * progress.is_won(missions[chosen]), y, walker, art.INKS)
    taken = [Region(x - 2, y - 1, 5, 3) for x, y in spots]
    for number in sorted(range(len(missions)), key=lambda number: number == chosen):
        mission, (x, y) = missions[number], spots[number]
        is_open, is_won = progress.is_open(mission), progress.is_won(mission)
        if number == chosen:
            plate = Span(f"▸{number + 1}◂", dark, True, gold)
        elif not pictures:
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


def _stand(canvas: Canvas, left: int, row: int, sprite: Sequence[str], inks: dict[str, str]) -> None:
    """Stand a sprite on top of that row, leaving the landscape around it as it is."""
    for letter, ink in inks.items():
        lines = enumerate(sprite, 2 * row - len(sprite))
        canvas.plot(left, 0, [(x, y) for y, line in lines for x, pixel in enumerate(line) if pixel == letter], ink)
