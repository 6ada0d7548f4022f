"""What a terminal can show, and the stand-ins for the characters and colours that it lacks."""

import colorsys
import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from typing import Literal, NamedTuple

from rich.cells import cell_len

TRUE_COLOUR = 1 << 24
Glyphs = Literal["unicode", "console", "ascii"]
_MODERN = re.compile("kitty|alacritty|ghostty|wezterm|foot|direct|truecolor")
"""These have every colour. Their names say so where COLORTERM does not arrive, as over SSH."""
_PUNCTUATION = (("‘’“”„", '\'\'"""'), ("–", "-"), ("…", "."), ("‹›", "<>"), ("×", "x"), ("▏", "|"), ("✦✓✗", "=!x"))
Rgb = tuple[int, int, int]
_LEVELS = (0, 95, 135, 175, 215, 255)
_CUBE = [(red, green, blue) for red in _LEVELS for green in _LEVELS for blue in _LEVELS]
SHADES: dict[int, Rgb] = dict(enumerate([*_CUBE, *((grey,) * 3 for grey in range(8, 240, 10))], 16))
"""The 240 colours that every 256-colour terminal shows alike, by number."""
_COLOURFUL = 36
"""The spread between its channels from which a colour's hue matters."""


def _named_encoding(environment: Mapping[str, str]) -> str:
    """The locale's name. One with no encoding, such as `en_IN`, counts as UTF-8, as on macOS and in newer glibc."""
    name = next((environment[name] for name in ("LC_ALL", "LC_CTYPE", "LANG") if environment.get(name)), "")
    return name if name in ("C", "POSIX") or "." in name or name.endswith("@euro") else "utf-8"


class Display(NamedTuple):
    colours: int = TRUE_COLOUR
    """0, 16, 256 or TRUE_COLOUR."""
    glyphs: Glyphs = "unicode"
    mouse: bool = True

    @classmethod
    def of(
        cls, environment: Mapping[str, str], ascii_only: bool = False, mouse: bool = True, encoding: str = ""
    ) -> "Display":
        """`encoding` is the locale's, where the system can be asked. Otherwise it is judged by the locale's name."""
        term = environment.get("TERM", "")
        console, antique = term.startswith("linux"), re.match(r"vt\d|dumb", term)
        if environment.get("NO_COLOR") or antique:
            colours = 0
        elif console:
            colours = 16
        elif environment.get("COLORTERM", "").lower() in ("truecolor", "24bit") or _MODERN.search(term):
            colours = TRUE_COLOUR
        else:
            colours = 256 if "256" in term else 16
        if ascii_only or antique or not re.search("utf-?8", encoding or _named_encoding(environment), re.IGNORECASE):
            return cls(colours, "ascii", mouse)
        return cls(colours, "console" if console else "unicode", mouse)

    @property
    def pictures(self) -> bool:
        """Whether a picture in half blocks can be made out."""
        return self.colours > 16 and self.glyphs != "ascii"


def _stand_ins(*groups: tuple[str, str]) -> dict[int, str]:
    """For `str.translate`. A group is some characters, and one stand-in for all of them or one for each."""
    return {
        ord(char): stand_ins[index % len(stand_ins)] for chars, stand_ins in groups for index, char in enumerate(chars)
    }


# The Linux console's font has little more than the IBM PC's characters. Heavy lines must differ from double ones.
_CONSOLE = _stand_ins(
    *_PUNCTUATION,
    ("♜⚑", "Ω¶"),
    ("╭╮╰╯", "┌┐└┘"),
    ("━┃┏┓┗┛┣┫┳┻╋▚", "▒"),
    ("┄┈╍┊", "---:"),
    ("▉▊▋▍▎▖", "███▌▌▄"),
    ("▪▴▾▸▶◂◀", "■▲▼►►◄◄"),
    ("●◆★✚◐", "☻♦*+♣"),
)
_ASCII = _stand_ins(
    *_PUNCTUATION,
    ("♜⚑§∩♣►", "n!$nY>"),
    ("─│╭╮╰╯├┤┬┴┼", "-|+++++++++"),
    ("━┃┏┓┗┛┣┫┳┻╋", "=!*********"),
    ("═║╔╗╚╝╠╣╦╩╬", "#"),
    ("┄┈╍┊·•▪", "---:.*o"),
    ("█▉▊▋▌▍▎▓▒░▚▀▄▖", '#####||%#:#",,'),
    ("←↑↓→↔≤«»▴▾▸▶◂◀", "<^v>~<<>^v>><<"),
    ("●▲■◆★▼✚◐○", "@^#$*v+&o"),
)
_SURE = " -~¡-¬®-ɏΆ-҂─-▟" + "".join(map(chr, _ASCII))
UNSURE = re.compile(f"(?:\u200d.|[^{_SURE}])+")
"""Terminals differ on the width of anything but European letters and the characters that we draw with."""


@lru_cache(maxsize=1024)
def _plain(char: str) -> str:
    """A letter without its accents, or else question marks."""
    letters, width = unicodedata.normalize("NFKD", char).encode("ascii", "ignore").decode(), cell_len(char)
    return letters[:width].ljust(width) if letters.strip() else "?" * width


def shown_as(text: str, glyphs: Glyphs) -> str:
    if glyphs == "unicode" or text.isascii():
        return text
    if glyphs == "console":
        return text.translate(_CONSOLE)
    return "".join(char if char.isascii() else _plain(char) for char in text.translate(_ASCII))


@lru_cache(maxsize=1024)
def nearest_shade(colour: Rgb) -> int:
    """A key of SHADES. Hue counts, or most dark colours would turn grey, and the sea and all realms look alike."""
    hue = colorsys.rgb_to_hsv(*colour)[0]

    def distance(number: int) -> float:
        shade = SHADES[number]
        plain = sum((one - other) ** 2 for one, other in zip(colour, shade, strict=True))
        if max(colour) - min(colour) < _COLOURFUL:
            return plain
        turn = abs(colorsys.rgb_to_hsv(*shade)[0] - hue) if max(shade) > min(shade) else 0.5
        return plain + (600 * min(turn, 1 - turn)) ** 2

    return min(SHADES, key=distance)
