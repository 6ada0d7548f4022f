"""What a terminal can show."""

import re
from collections.abc import Mapping
from typing import Literal, NamedTuple

TRUE_COLOUR = 1 << 24
Glyphs = Literal["unicode", "console", "ascii"]
_MODERN = re.compile("kitty|alacritty|ghostty|wezterm|foot|direct|truecolor")
"""These have every colour. Their names say so where COLORTERM does not arrive, as over SSH."""


def _named_encoding(environment: Mapping[str, str]) -> str:
    """A name that gives none, such as `en_IN`, is UTF-8 on macOS and in glibc's newer locales, so it is taken to be."""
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
        """Whether a picture in half blocks can be relied on to say something."""
        return self.colours > 16 and self.glyphs != "ascii"
