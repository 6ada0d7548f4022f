"""The name of the key that sent a character or a sequence, as the settings spell it.

Textual's names take the number in an unknown sequence for a letter, and lose Alt from every key but a letter.
"""

import re
import sys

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


def key_name(sent: str, alt: bool = False) -> str:
    """Empty if no key is known to send it."""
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
