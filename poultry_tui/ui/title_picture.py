"""The picture behind the title's menu, which grows into a whole farm in a large window."""

from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Size

from poultry_tui.core.luck import Luck
from poultry_tui.ui import art
from poultry_tui.ui.paint.canvas import Canvas
from poultry_tui.ui.paint.palette import Palette
from poultry_tui.ui.scenery import horizon, sky
from poultry_tui.ui.terminal.display import Display

MENU_ROWS = 11


class TitleLayout(NamedTuple):
    zoom: int
    rooster_zoom: int
    left: int
    top: int
    ground: int

    @property
    def column(self) -> int:
        """Where the logo and the menu start."""
        return self.left + 30 * self.rooster_zoom

    @property
    def menu_top(self) -> int:
        return self.top + 6 * self.zoom + 1


def stage_for(size: Size) -> TitleLayout:
    zoom = max(1, min(size.width // 80, size.height // 20))
    ground = size.height - (4 + zoom if size.height > 25 else 3)
    rooster_zoom = max(1, min((ground - 2) // 14, (size.width - 46 * zoom) // 30))
    left = (size.width - 30 * rooster_zoom - 42 * zoom) // 2
    return TitleLayout(zoom, rooster_zoom, left, max(0, ground - 18 * zoom - 2) // 2, ground)


@lru_cache(maxsize=8)
def backdrop(size: Size, palette: Palette, display: Display) -> Canvas:
    stage = stage_for(size)
    rows = min(20, stage.ground - stage.menu_top - MENU_ROWS)
    has_farm = display.pictures and rows >= 4
    canvas = Canvas(*size, sky(palette) if has_farm else "background")
    if has_farm:
        if palette.theme.dark:
            _draw_stars(canvas, stage)
        canvas.paste(0, stage.ground - rows, horizon(size.width, rows, palette, sky(palette)))
    art.draw_farmyard(canvas, stage.ground, stage.zoom)
    y = stage.ground - len(art.ROOSTER) * stage.rooster_zoom // 2
    canvas.sprite(stage.left, y, art.ROOSTER, art.INKS, stage.rooster_zoom)
    if display.glyphs == "ascii":
        canvas.write(stage.column, stage.top + 5 * stage.zoom - 1, " ".join("POULTRY"), "primary", bold=True)
    else:
        canvas.sprite(stage.column, stage.top + stage.zoom, art.LOGO, {"#": "primary"}, stage.zoom)
    return canvas


def _draw_stars(canvas: Canvas, stage: TitleLayout) -> None:
    """They keep clear of the words, where they would pass for punctuation."""
    luck, words = Luck("stars"), range(stage.column - 3, stage.column + 43 * stage.zoom + 14)
    for _ in range(canvas.width // 2):
        x, y = luck.below(canvas.width), luck.below(stage.menu_top + MENU_ROWS)
        if y < stage.top or x not in words:
            canvas.stamp(x, y, luck.choice("···+"), "dim")
