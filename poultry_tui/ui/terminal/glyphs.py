"""The characters that a terminal can be trusted with, and stand-ins of the same width for those that it lacks."""

import re
import unicodedata
from functools import lru_cache

from rich.cells import cell_len

from poultry_tui.ui.terminal.display import Glyphs


def _table(*groups: tuple[str, str]) -> dict[int, str]:
    """In each group, one stand-in serves for all, or there is one for each."""
    return {
        ord(char): stand_ins[index % len(stand_ins)] for chars, stand_ins in groups for index, char in enumerate(chars)
    }


_PUNCTUATION = (("‘’“”„", '\'\'"""'), ("–", "-"), ("…", "."), ("‹›", "<>"), ("×", "x"), ("▏", "|"), ("✦✓✗", "=!x"))
# The Linux console's font has little more than the IBM PC's characters. Heavy lines must differ from double ones.
_CONSOLE = _table(
    *_PUNCTUATION,
    ("♜⚑", "Ω¶"),
    ("╭╮╰╯", "┌┐└┘"),
    ("━┃┏┓┗┛┣┫┳┻╋▚", "▒"),
    ("┄┈╍┊", "---:"),
    ("▉▊▋▍▎▖", "███▌▌▄"),
    ("▪▴▾▸▶◂◀", "■▲▼►►◄◄"),
    ("●◆★✚◐", "☻♦*+♣"),
)
_ASCII = _table(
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
