"""The map's colours in a theme."""

from functools import lru_cache
from typing import NamedTuple

from textual.color import Color

from poultry_tui.ui.bangar.map.layout import Tone
from poultry_tui.ui.paint import terrain
from poultry_tui.ui.paint.palette import Palette, contrast

_BLACK, _WHITE = Color(0, 0, 0), Color(255, 255, 255)
_SAND, _LAGOON = Color.parse("#c2ab7c"), Color.parse("#3fb4c4")
_SAGE = Color.parse("#5f875f")
REALM_CONTRAST = 6.3
HINT = "#6ff7ff"
STONE, MORTAR, BORDER, GOLD, CURSOR = "#d5d2cb", "#96918a", "#191612", "#ffd95e", "#fff23d"


class Soil(NamedTuple):
    shades: tuple[str, ...]
    """Of the ground, in the order of `terrain.PLAIN` and the rest."""
    props: dict[str, str]
    text: str
    hollow: str
    """The paper of the sign, and of an empty slot."""


@lru_cache(maxsize=32)
def sea_colours(palette: Palette) -> list[str]:
    """The colour of each tone that is not land."""
    water = Color(*palette.colour("water").rgb)
    dark = water.brightness < 0.5
    mixes = {Tone.DEEP: 0, Tone.WAVE: 0.16, Tone.SHELF: 0.13, Tone.SHALLOWS: 0.28, Tone.SURF: 0.44}
    colours = {tone: water.blend(_LAGOON, share).hex6 for tone, share in mixes.items()} | {
        Tone.ROUTE: "#f3e6c4" if dark else "#5b3a1c",
        Tone.WAKE: "#a8865a",
        Tone.SAND: _SAND.hex6,
        Tone.BORDER: BORDER,
        Tone.FRONTIER: "#e0a93b",
        Tone.WALL: STONE,
        Tone.MORTAR: MORTAR,
    }
    return [colours[Tone(tone)] for tone in range(Tone.LAND)]


def _realm(player: Color, vivid: bool) -> Color:
    """A player's colour, deep enough for white text and pale feathers to stand out on it."""
    hue, saturation, lightness = Color(*player.rgb).hsl
    # As deep as the rest, a grey realm would pass for free hills and a yellow one for free fields.
    grey, yellow = saturation < 0.2, 0.09 < hue < 0.19
    least = 2.8 if grey else 4.5 if yellow else REALM_CONTRAST
    saturation, lightness = min(saturation, 0.9 if vivid or yellow else 0.55), min(lightness, 0.6 if grey else 0.56)
    shades = (Color.from_hsl(hue, saturation, lightness * step / 25) for step in range(25, 0, -1))
    return next(shade for shade in shades if contrast(shade, _WHITE) >= least)


@lru_cache(maxsize=256)
def glowing(palette: Palette, role: str) -> str:
    """A theme's colour, bright enough to stand out on the land, which is dark in a light theme too."""
    hue, saturation, lightness = (colour := Color(*palette.colour(role).rgb)).hsl
    if lightness >= 0.5:
        return colour.hex6
    return Color.from_hsl(hue, max(saturation, 0.8), 0.68).hex6 if saturation > 0.3 else _WHITE.hex6


@lru_cache(maxsize=1024)
def soil(palette: Palette, kind: str, owner_ink: str | None, closed: bool, flash: bool) -> Soil:
    land = Color(*palette.colour("land").rgb)
    if closed:
        base = land.monochrome.blend(Color(90, 90, 96), 0.25)
    elif owner_ink:
        base = _realm(palette.colour(owner_ink), vivid=palette.coarse)
    elif palette.coarse:  # among 256 colours, every dull tint would be the grey of closed land
        base = _SAGE
    else:
        base = Color.parse(terrain.TINTS[kind]).blend(land, 0.45)
    if flash:
        base = base.blend(_WHITE, 0.55)
    shades = base, base.blend(_BLACK, 0.1), base.blend(_WHITE, 0.09), base.blend(_BLACK, 0.2)
    if palette.coarse:  # among 256 colours, the next shade is another hue
        shades = base, base, base, base
    # Scenery fades into a realm's colour, so that it is never taken for a unit.
    fade = 0.75 if closed else 0.55 if owner_ink else 0.2
    props = {pixel: Color.parse(ink).blend(base, fade).hex6 for pixel, ink in terrain.INKS.items()}
    text = max((_WHITE, _BLACK), key=lambda pole: contrast(pole, base) * (1.2 if pole is _WHITE else 1))
    hollow = base.blend(_BLACK, 0.4 if text is _WHITE else 0.65)
    return Soil(tuple(shade.hex6 for shade in shades), props, text.hex6, hollow.hex6)
