"""One line of text being typed.

Textual's Input takes letters and Backspace by different routes, so keys that arrive together can change places.
"""

from rich.cells import cell_len

from poultry_tui.core.words import printable
from poultry_tui.ui.paint.canvas import Canvas
from poultry_tui.ui.paint.lines import Span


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
        word = text[:at].rstrip().rfind(" ") + 1
        cuts = {
            "backspace": (max(0, at - 1), at),
            "delete": (at, at + 1),
            "ctrl+u": (0, at),
            "ctrl+w": (word, at),
            "ctrl+k": (at, end),
        }
        moves = {"left": max(0, at - 1), "right": min(end, at + 1), "home": 0, "ctrl+a": 0, "end": end, "ctrl+e": end}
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
