"""Cutting a terminal's bytes into keys, clicks and pastes.

Textual's parser types out a sequence that it does not know, or that arrives slowly, and each letter may be a move.
"""

import re
from typing import NamedTuple

MAX_WAITING = 4096
"""Bytes. More than this at once was not typed."""
QUIET = 0.5
"""Seconds of silence that end a flood."""
LONE_ESCAPE, SLOW_SEQUENCE = 0.05, 2.0
"""Seconds to wait for more: after Esc, and after part of a sequence."""

_CHARACTER = rb"(?:[\x00-\x7f]|[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3})"
_UNFINISHED = re.compile(
    rb"""(?: \x1b (?: \[200~ (?:(?!\x1b\[201~).)* | \[M.{0,2} | \[\[ | \[(?!\d+\$)[0-?]*[ -/]* | O\d*
                    | [\]P_] (?:[\d>!G][^\x07\x1b]*\x1b?)? )?
           | [\xc2-\xdf] | [\xe0-\xef][\x80-\xbf]? | [\xf0-\xf4][\x80-\xbf]{0,2} )\Z""",
    re.VERBOSE | re.DOTALL,
)
_TOKEN = re.compile(
    rb"""\x1b\[200~ (?P<paste>.*?) \x1b\[201~
       | \x1b\[M (?P<old_mouse>...)
       | (?P<mouse> \x1b\[<[\d;]+[mM] )
       | (?P<sequence> \x1b\[\[[A-E] | \x1b\[\d+\$ | \x1b\[[0-?]*[ -/]*[@-~]? | \x1bO\d*[@-~] )
       | \x1b[\]P_][\d>!G][^\x07\x1b]* (?:\x07|\x1b\\)?
       | \x1b (?P<alt>[ -~])
       | (?P<key>%s)
       | ."""
    % _CHARACTER,
    re.VERBOSE | re.DOTALL,
)
_REST_OF_SEQUENCE = re.compile(rb"\[[0-9<A-Z]|O[A-DFHP-S]")


class Token(NamedTuple):
    kind: str
    """`key`, `alt`, `sequence`, `mouse`, `paste`, or empty for what means nothing to us."""
    text: str


class Keyboard:
    def __init__(self) -> None:
        self._waiting = b""
        self._heard = self._escaped = float("-inf")
        self._flooded = False

    def feed(self, data: bytes, now: float) -> bool:
        """False if it is dropped, as all of a flood is."""
        if now - self._escaped < SLOW_SEQUENCE and _REST_OF_SEQUENCE.match(data):
            data = b"\x1b" + data  # that was no Esc after all
        self._flooded = (self._flooded and now - self._heard < QUIET) or len(self._waiting) + len(data) > MAX_WAITING
        self._heard, self._escaped = now, float("-inf")
        self._waiting = b"" if self._flooded else self._waiting + data
        return not self._flooded

    @property
    def due(self) -> float | None:
        """The time from which `take` has something to give, if no more comes."""
        if not self._waiting:
            return None
        if _UNFINISHED.match(self._waiting):
            return self._heard + (LONE_ESCAPE if self._waiting == b"\x1b" else SLOW_SEQUENCE)
        return self._heard

    def take(self, now: float) -> Token | None:
        if (due := self.due) is None or now < due:
            return None
        if self._waiting == b"\x1b":
            self._escaped = now
        elif _UNFINISHED.match(self._waiting):
            self._waiting = b""
        if not (found := _TOKEN.match(self._waiting)):
            return None
        self._waiting, kind = self._waiting[found.end() :], found.lastgroup or ""
        if kind == "old_mouse":
            button, x, y = (byte - 32 for byte in found[kind])
            released = button & 0b1100011 == 3
            return Token("mouse", f"\x1b[<{0 if released else button};{x};{y}{'m' if released else 'M'}")
        return Token(kind, found[kind].decode(errors="replace") if kind else "")
