"""The lines at the top and bottom of a screen."""

from collections.abc import Callable
from itertools import groupby

from textual.geometry import Region

from poultry_tui.ui.key_actions import KeyAction
from poultry_tui.ui.paint.canvas import Canvas
from poultry_tui.ui.paint.lines import Line, Span, width_of
from poultry_tui.ui.widgets.canvas_widget import CanvasWidget


class TitleBar(CanvasWidget):
    paper = "panel"

    def __init__(self, left: Callable[[], Line], right: Callable[[], Line] = str) -> None:
        super().__init__()
        self.left, self.right = left, right

    def draw(self, canvas: Canvas) -> None:
        right = self.right()
        start = max(canvas.width // 2, canvas.width - width_of(right) - 1)
        canvas.write(1, 0, self.left(), "primary", bold=True, width=start - 2)
        canvas.write(start, 0, right)


class KeyBar(CanvasWidget):
    paper = "panel"
    ALWAYS = ("rules", "quit")

    def __init__(self, actions: Callable[[], list[KeyAction]]) -> None:
        super().__init__()
        self.actions = actions

    def draw(self, canvas: Canvas) -> None:
        entries: list[tuple[KeyAction, Line]] = []
        for label, alike in groupby((action for action in self.actions() if action.label), lambda action: action.label):
            group = list(alike)
            keys = self.user.key(*(action.name for action in group))
            entries.append((group[-1], [Span(keys, "accent", True), f" {label}  "]))
        # What does not fit goes, from the right; the rules, which list every key, stay.
        excess = sum(width_of(line) for _, line in entries) - canvas.width - 1
        for entry in reversed(entries.copy()):
            if excess > 0 and entry[0].name not in self.ALWAYS:
                entries.remove(entry)
                excess -= width_of(entry[1])
        x = 1
        for action, line in entries:
            canvas.hot(Region(x, 0, width_of(line) - 2, 1), action.run)
            x = canvas.write(x, 0, line, width=width_of(line))
