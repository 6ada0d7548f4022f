"""One line of text being typed.

Textual's Input takes letters and Backspace by different routes, so keys that arrive together can change places.
"""

import re

from rich.cells import cell_len

from poultry_tui.core.words import printable
from poultry_tui.ui.paint.canvas import Canvas
from poultry_tui.ui.paint.lines import Span

_SAME_AS = {"ctrl+a": "home", "ctrl+e": "end", "ctrl+b": "left", "ctrl+f": "right", "ctrl+d": "delete"}
_SAME_AS |= {"ctrl+left": "alt+b", "alt+left": "alt+b", "ctrl+right": "alt+f", "alt+right": "alt+f"}
_SAME_AS |= {"ctrl+backspace": "alt+backspace", "ctrl+delete": "alt+d", "alt+delete": "alt+d"}


def _word(text: str) -> int:
    """How far it is to the end of the first word. As in a shell, a word of a path ends at its slash."""
    found = re.search(r"[^\s/\\,.:;_-]+", text)
    return found.end() if found else len(text)


class TypingLine:
    def __init__(self, text: str, most: int) -> None:
        self.most = most
        self.set(text, selected=True)

    def set(self, text: str, selected: bool = False) -> None:
        """What is selected is replaced by the next thing typed."""
        self.text, self.at, self.selected = text, len(text), selected

    def insert(self, typed: str) -> None:
        if self.selected:
            self.set("")
        typed = printable(typed[: max(0, self.most - len(self.text))])
        self.text, self.at = self.text[: self.at] + typed + self.text[self.at :], self.at + len(typed)

    def edit(self, key: str) -> None:
        text, at, end = self.text, self.at, len(self.text)
        key = _SAME_AS.get(key, key)
        word_start, word_end = at - _word(text[:at][::-1]), at + _word(text[at:])
        cuts = {
            "backspace": (max(0, at - 1), at),
            "delete": (at, at + 1),
            "alt+backspace": (word_start, at),
            "alt+d": (at, word_end),
            "ctrl+u": (0, at),
            "ctrl+w": (text[:at].rstrip().rfind(" ") + 1, at),
            "ctrl+k": (at, end),
        }
        moves = {"left": max(0, at - 1), "right": min(end, at + 1), "home": 0, "end": end}
        moves |= {"alt+b": word_start, "alt+f": word_end}
        if key in cuts:
            start, stop = (0, end) if self.selected else cuts[key]
            self.text, self.at, self.selected = text[:start] + text[stop:], start, False
        elif key in moves:
            self.at, self.selected = moves[key], False

    def draw(self, canvas: Canvas, x: int, y: int) -> None:
        before, under, after = (
            self.text[: self.at][-canvas.width :],
            self.text[self.at : self.at + 1],
            self.text[self.at + 1 :],
        )
        while before and cell_len(before) > canvas.width - x - 3:
            before = before[1:]
        cursor = Span(under or "▏", "background" if under else "accent", True, "accent" if under else None)
        canvas.write(x, y, [Span(before, paper="selected" if self.selected else None), cursor, after])
