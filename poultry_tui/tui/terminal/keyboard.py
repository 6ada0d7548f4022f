"""Cutting a terminal's bytes into keys, clicks and pastes, and naming the keys as the settings do.

Textual's parser types out a sequence that it does not know, or that arrives slowly, and each letter may be a move.
Its key names take the number in an unknown sequence for a letter, and lose Alt from every key but a letter.
"""

import re
import sys
import unicodedata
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
"""Matches a sequence that timed out joined to the bytes after it, if they are more likely its end than typing."""
ESCAPE = "\x1b"
_CONTROLS = {"\0": "ctrl+space", "\t": "tab", "\r": "enter", ESCAPE: "escape", " ": "space", "\x7f": "backspace"}
_LETTERED = {"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end"}
_LETTERED |= {"P": "f1", "Q": "f2", "R": "f3", "S": "f4"}
_NUMBERED = dict(enumerate(("home", "insert", "delete", "end", "pageup", "pagedown", "home", "end"), 1))
_FUNCTION_KEYS = (*range(11, 16), *range(17, 22), *range(23, 27), 28, 29, *range(31, 35))
_NUMBERED |= {code: f"f{number}" for number, code in enumerate(_FUNCTION_KEYS, 1)}
_ODD = {"[Z": "shift+tab", "\t": "shift+tab", "OM": "enter", "Ow": "end"}
_ODD |= {f"[[{letter}": f"f{number}" for number, letter in enumerate("ABCDE", 1)}  # the Linux console
_ODD |= {  # rxvt
    start + letter.lower(): f"{held}+{_LETTERED[letter]}"
    for start, held in (("[", "shift"), ("O", "ctrl"))
    for letter in "ABCD"
}
_ODD |= {f"O{chr(ord(sign) + 64)}": sign for sign in "*+-./012345689"}  # the keypad, whose 7 is PuTTY's End
_RXVT_ENDS = {"~": 0, "$": 1, "^": 4, "@": 5}
_MODIFIERS = {"shift": 1, "alt": 2, "ctrl": 4}
_LOCKS = 64 | 128
_SHAPES = re.compile(
    r"""\[ (?P<number>\d{1,2}) (?:;(?P<held>\d{1,3}))? (?P<end>[~$^@])
      | (?:\[(?:1;(?=\d))?|O) (?P<held_letter>[2-9]|\d{2,3}|(?<=;)1)? (?P<letter>[A-Z])
      | \[ (?P<code>\d{1,7}) (?:;(?P<held_code>\d{1,3}))? u""",
    re.VERBOSE,
)
_PLACES = "qwertyuiop[]asdfghjkl;'zxcvbnm,./:<>?"
_LAYOUTS = {
    "Russian": "йцукенгшщзхъфывапролджэячсмитьбю.ЖБЮ,",
    "Ukrainian": "йцукенгшщзхїфівапролджєячсмитьбю.ЖБЮ,",
    "Belarusian": "йцукенгшўзх'фывапролджэячсмітьбю.ЖБЮ,",
    "Serbian": "љњертзуиопшђасдфгхјклчћжџцвбнм,./Ч<>?",
    "Macedonian": "љњертѕуиопшѓасдфгхјклчќзџцвбнм,./Ч<>?",
    "Greek": ";ςερτυθιοπ[]ασδφγηξκλ΄'ζχψωβνμ,./:<>?",
    "Hebrew": "/'קראטוןםפ][שדגכעיחלךף,זסבהנמצתץ.:<>?",
    "Arabic": "ضصثقفغعهخحجدشسيبلاتنمكطئءؤرﻻىةوزظ:<>؟",
    "Persian": "ضصثقفغعهخحجچشسیبلاتنمکگظطزرذدپو./:><؟",
    "Korean": "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔ[]ㅁㄴㅇㄹㅎㅗㅓㅏㅣ;'ㅋㅌㅊㅍㅠㅜㅡ,./:<>?",
    "Thai": "ๆไำพะัีรนยบลฟหกดเ้่าสวงผปแอิืทมใฝซฒฬฦ",
    "Georgian": "ქწერტყუიოპ[]ასდფგჰჯკლ;'ზხცვბნმ,./:<>?",
    "Armenian": "ճփբսմուկըթծցջվգեանիտհպրժդչյզլքխշռՊԽՇՌ",
    "Hindi": "ौैाीूबहगदजड़ोे्िुपरकतचटॆंमनवलस,.यछष।य़",
}
"""What each layout types on the keys of `_PLACES`. Of two that share a letter, the commoner comes first."""
_SENT_FOR = {"ctrl+h": "backspace", "alt+ctrl+h": "alt+backspace"}
_SHIFTED_FUNCTION_KEY = re.compile(r"(.*)shift\+f(\d+)")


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


def key_name(sent: str, alt: bool = False) -> str:
    """The name of the key that sent a character or a sequence. Empty if no key is known to send it."""
    name, bits = (_of_character(sent), 0) if len(sent) == 1 else _of_sequence(sent[1:])
    if not name or bits & ~(sum(_MODIFIERS.values()) | _LOCKS):
        return ""
    *held, name = re.split(r"\+(?=.)", name)
    held += [modifier for modifier, bit in _MODIFIERS.items() if bits & bit or (alt and modifier == "alt")]
    if len(name) == 1 and set(held) <= {"shift"}:
        return name.upper() if held else name
    return "+".join([*sorted({*held, "shift"} if name.isupper() else set(held)), name.lower()])


def _of_character(character: str) -> str:
    if character in _CONTROLS:
        return _CONTROLS[character]
    return f"ctrl+{chr(ord(character) + 64).lower()}" if character < " " else character


def _of_sequence(rest: str) -> tuple[str, int]:
    """The key, and a bit for each modifier."""
    if not (found := _SHAPES.fullmatch(rest)) or rest in _ODD:
        return _ODD.get(rest, ""), 0
    bits = int(found["held"] or found["held_letter"] or found["held_code"] or 1) - 1
    if found["number"]:
        return _NUMBERED.get(int(found["number"]), ""), bits | _RXVT_ENDS[found["end"]]
    if found["letter"]:
        return _LETTERED.get(found["letter"], ""), bits
    character = chr(min(int(found["code"]), sys.maxunicode))
    return _of_character(character) if character.isprintable() or character in _CONTROLS else "", bits


class KeyboardLayout:
    """Finds the key that was meant under Caps Lock or a non-Latin layout, which it guesses from the letters typed."""

    def __init__(self) -> None:
        self._likeliest = list(_LAYOUTS.values())
        self._is_latin = True

    def notice(self, key: str) -> None:
        letter = key.lower()
        if len(letter) != 1 or (letter.isascii() and not letter.isalpha()):
            return
        self._likeliest.sort(key=lambda layout: letter not in layout)
        self._is_latin = letter not in self._likeliest[0]

    def meanings(self, key: str) -> list[str]:
        """The key as it came, and then each that it may stand for, the plainest last."""
        if key in _SENT_FOR:
            return [key, _SENT_FOR[key]]
        if shifted := _SHIFTED_FUNCTION_KEY.fullmatch(key):  # how xterm and its like send F13 to F24
            return [key, f"{shifted[1]}f{int(shifted[2]) + 12}"]
        held, character = key[:-1], key[-1]
        if held and not held.endswith("+"):
            return [key]
        cases = [character, character.lower()]
        cases += [self._place(case) for case in cases]
        return [*(held + case for case in cases), held.replace("shift+", "") + cases[-1]]

    def _place(self, character: str) -> str:
        """What an American keyboard has in its place. Punctuation could be any layout's, so only the current counts."""
        current = [] if self._is_latin else self._likeliest[:1]
        for layout in current if character.isascii() else self._likeliest:
            if character in layout:
                return _PLACES[layout.index(character)]
            if character.lower() in layout:
                return _PLACES[layout.index(character.lower())].upper()
        is_full_width = unicodedata.east_asian_width(character[0]) == "F"
        return unicodedata.normalize("NFKC", character) if is_full_width else character
