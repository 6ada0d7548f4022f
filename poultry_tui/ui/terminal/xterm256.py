"""The nearest of the 240 colours that every 256-colour terminal shows alike."""

import colorsys
from functools import lru_cache

Rgb = tuple[int, int, int]
_LEVELS = (0, 95, 135, 175, 215, 255)
_CUBE = [(red, green, blue) for red in _LEVELS for green in _LEVELS for blue in _LEVELS]
SHADES: dict[int, Rgb] = dict(enumerate([*_CUBE, *((grey,) * 3 for grey in range(8, 240, 10))], 16))
_COLOURFUL = 36
"""The spread between its channels from which a colour's hue matters."""


@lru_cache(maxsize=1024)
def nearest_shade(colour: Rgb) -> int:
    """By plain distance most dark colours are nearest a grey, which would make the sea and every realm alike."""
    hue = colorsys.rgb_to_hsv(*colour)[0]

    def distance(number: int) -> float:
        shade = SHADES[number]
        plain = sum((one - other) ** 2 for one, other in zip(colour, shade, strict=True))
        if max(colour) - min(colour) < _COLOURFUL:
            return plain
        turn = abs(colorsys.rgb_to_hsv(*shade)[0] - hue) if max(shade) > min(shade) else 0.5
        return plain + (600 * min(turn, 1 - turn)) ** 2

    return min(SHADES, key=distance)
