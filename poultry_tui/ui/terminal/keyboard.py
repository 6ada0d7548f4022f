"""Cutting a terminal's bytes into keys, clicks and pastes.

Textual's parser types out a sequence that it does not know, or that arrives slowly, and each letter may be a move.
"""

import re
from typing import NamedTuple

MAX_WAITING = 4096
"""Bytes. More than this at once was not typed, and no more than this of a paste is kept."""
QUIET = 0.5
"""Seconds of silence that end a flood."""
ALT_GAP = 0.05
"""Seconds after Esc in which a character is the same keystroke, with Alt."""
LONE_ESCAPE, SLOW_ESCAPE, SLOW_SEQUENCE = 0.2, 0.6, 2.0
"""Seconds to wait for more: after Esc, after Esc once that wait has proved too short, and after part of a sequence."""

_ESC, _PASTE_START, _PASTE_END, _CTRL_C = b"\x1b", b"\x1b[200~", b"\x1b[201~", b"\x03"
_BREAK = b"\xff"
"""No character has this byte, so it keeps two keys apart."""
_CHARACTER = rb"(?:[\x00-\x7f]|[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3})"
_SEQUENCE = rb"(?: \x1b\[\[[A-E] | \x1b\[\d+\$ | \x1b\[[0-?]*[ -/]*[@-~]? | \x1bO\d*[@-~]? )"
_UNFINISHED = re.compile(
    rb"""\x1b? (?: \x1b (?: \[M[^\x1b]{0,2} | \[\[ | \[(?!\d+\$)[0-?]*[ -/]* | O\d*
                          | [\]P_] (?:[\d>!G][^\x07\x1b]*\x1b?)? )?
                 | [\xc2-\xdf] | [\xe0-\xef][\x80-\xbf]? | [\xf0-\xf4][\x80-\xbf]{0,2} )\Z""",
    re.VERBOSE,
)
_TOKEN = re.compile(
    rb"""\x1b\[200~ (?P<paste>.*?) \x1b\[201~
       | \x1b\[M (?P<old_mouse>[^\x1b]{3})
       | (?P<mouse> \x1b\[<[\d;]+[mM] )
       | (?P<sequence> %s | \x1b\t )
       | \x1b[\]P_] (?: [\d>!G][^\x07\x1b]* (?:\x07|\x1b\\)? )?
       | \x1b (?P<alt> (?!\x1b\[(?:200~|[M<])) %s | (?![\x1b\x03\x11]) %s )
       | (?P<key>%s)
       | ."""
    % (_SEQUENCE, _SEQUENCE, _CHARACTER, _CHARACTER),
    re.VERBOSE | re.DOTALL,
)
_PASTE = re.compile(rb"\x1b\[200~(.*?)(\x1b\[201~|\Z)", re.DOTALL)
_RESUMED = re.compile(rb"\x1b+(?:\[(?:[\d;<]*[A-Z~]|<[\d;]*m|[\d;<]+\Z)|O[A-DFHP-S])")
"""What was given up on and what came next, if together they are more likely one sequence than typing."""


class Token(NamedTuple):
    kind: str
    """`key`, `sequence`, `alt` for Esc and either of those, `mouse`, `paste`, or empty for what means nothing to us."""
    text: str


def _shortened(paste: re.Match[bytes]) -> bytes:
    """Its last few bytes stay, since they may be the start of its end mark."""
    text, tail = paste[1], len(_PASTE_END) - 1
    if len(text) > MAX_WAITING:
        text = text[: MAX_WAITING - tail].replace(_ESC, b" ") + text[-tail:]
    return _PASTE_START + text + paste[2]


def _is_open_paste(data: bytes) -> bool:
    return data.startswith(_PASTE_START) and _PASTE_END not in data


class Keyboard:
    def __init__(self) -> None:
        self._waiting = self._given_up = b""
        self._heard, self._escape_wait = float("-inf"), LONE_ESCAPE
        self._flooded = False

    def feed(self, data: bytes, now: float) -> bool:
        """False if some is dropped: all of a flood, or the middle of a long paste."""
        silence, self._heard = now - self._heard, now
        if data == _CTRL_C and silence >= SLOW_SEQUENCE and _is_open_paste(self._waiting):
            self._waiting = b""  # the way out of a paste whose end mark was lost
        if self._waiting.endswith(_ESC) and silence > ALT_GAP and not data.startswith((b"[", b"O")):
            data = _BREAK + data
        whole = self._waiting + self._rejoined(data)
        self._waiting = _PASTE.sub(_shortened, whole)
        too_much = len(self._waiting) > 4 * MAX_WAITING or len(_PASTE.sub(b"", self._waiting)) > MAX_WAITING
        self._flooded = too_much or (self._flooded and silence < QUIET)
        if self._flooded:
            self._drop_flood()
        return not self._flooded and len(self._waiting) == len(whole)

    def _rejoined(self, data: bytes) -> bytes:
        """The late end of a sequence must not be typed out."""
        start, self._given_up = self._given_up, b""
        if not start or self._waiting or data.startswith(_ESC):  # a key of its own, such as an arrow after Esc
            return data
        if _RESUMED.match(start + data):
            self._escape_wait = SLOW_ESCAPE
            return start + data
        if start + data == b"\x1b[":  # `[` is also a key, so it is not held back
            self._given_up = start + data
        return data

    def _drop_flood(self) -> None:
        """A paste that began in the flood may outlast it."""
        flood = self._waiting
        start = flood.rfind(_PASTE_START)
        self._waiting = flood[start:] if start >= 0 and _is_open_paste(flood[start:]) else b""
        if not self._waiting and _PASTE_START.startswith(end := flood[flood.rfind(_ESC) :]):
            self._given_up = end

    @property
    def due(self) -> float | None:
        """The time from which `take` has something to give, if no more comes."""
        if not self._waiting or _is_open_paste(self._waiting):
            return None
        if _UNFINISHED.match(self._waiting):
            return self._heard + (SLOW_SEQUENCE if self._waiting.strip(_ESC) else self._escape_wait)
        return self._heard

    def take(self, now: float) -> Token | None:
        if (due := self.due) is None or now < due:
            return None
        if _UNFINISHED.match(self._waiting):
            self._given_up = self._waiting
            if self._waiting.strip(_ESC):
                self._waiting = b""
        if not (found := _TOKEN.match(self._waiting)):
            return None
        self._waiting, kind = self._waiting[found.end() :], found.lastgroup or ""
        if kind == "old_mouse":
            button, x, y = (byte - 32 for byte in found[kind])
            released = button & 0b1100011 == 3
            return Token("mouse", f"\x1b[<{0 if released else button};{x};{y}{'m' if released else 'M'}")
        return Token(kind, found[kind].decode(errors="replace") if kind else "")
