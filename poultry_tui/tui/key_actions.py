"""What the keys do now, and the bars at the top and the bottom of a screen.

One list of `KeyAction`s serves the keyboard, the key bar and the mouse, so they cannot disagree.
"""

from collections.abc import Callable, Collection, Iterable
from functools import partial
from itertools import accumulate, groupby
from operator import attrgetter
from typing import Any, NamedTuple, cast

from textual.geometry import Region

from poultry_tui.tui.canvas import Canvas
from poultry_tui.tui.canvas_widget import CanvasWidget
from poultry_tui.tui.lines import Line, Span, width_of

DIRECTIONS = {"left": (-1, 0), "up": (0, -1), "down": (0, 1), "right": (1, 0)}
ANY_KEY = "any key"
BUTTON = 7
"""The fewest columns that a thumb can be sure of."""


class KeyAction(NamedTuple):
    name: str
    """The name under which the settings give its keys. See `content.keys`."""
    run: Callable[[], object]
    label: str = ""
    """Its words in the key bar. Neighbours with the same label are shown together, and those with none not at all."""
    keys: tuple[str, ...] = ()
    """Fixed keys, such as a unit's letter. Where they clash, they beat every action but `choose` and `back`."""
    is_help: bool = False
    """Whether it would mark the game as assisted, of which the player is warned first."""


def letters(symbols: Collection[str], run: Callable[[str], object]) -> list[KeyAction]:
    """Each symbol as its own key, in either case unless the other case is a symbol too."""
    return [
        KeyAction(
            "", partial(run, symbol), keys=(symbol,) if symbol.swapcase() in symbols else (symbol, symbol.swapcase())
        )
        for symbol in symbols
    ]


def either_way(back: str, on: str, step: Callable[[int], object], label: str = "") -> list[KeyAction]:
    """Two actions, which call `step` with -1 and with 1."""
    return [KeyAction(back, partial(step, -1), label), KeyAction(on, partial(step, 1), label)]


def arrows(move: Callable[[int, int], object], label: str = "") -> list[KeyAction]:
    return [KeyAction(action, partial(move, *direction), label) for action, direction in DIRECTIONS.items()]


class TitleBar(CanvasWidget):
    paper = "panel"

    def __init__(self, left: Callable[[], Line], right: Callable[[], Line] = str) -> None:
        super().__init__()
        self.left, self.right = left, right

    def draw(self, canvas: Canvas) -> None:
        right = self.right()
        start = max(canvas.width // 4, canvas.width - width_of(right) - 1)
        canvas.write(1, 0, self.left(), "primary", bold=True, width=start - 2)
        canvas.write(start, 0, right)


def labelled(actions: Iterable[KeyAction]) -> list[list[KeyAction]]:
    """Those that have a label, with neighbours that share one in a group."""
    return [list(alike) for _, alike in groupby(filter(attrgetter("label"), actions), attrgetter("label"))]


class KeyBar(CanvasWidget):
    paper = "panel"
    ALWAYS = ("rules", "quit")

    def __init__(self, actions: Callable[[], list[KeyAction]]) -> None:
        super().__init__()
        self.actions = actions

    def _words(self, group: list[KeyAction]) -> list[Span]:
        keys = self.user.key(*(action.name for action in group), typing=cast(Any, self.screen).is_typing)
        return [Span(keys, "accent", True), Span(f" {group[0].label}")]

    def draw(self, canvas: Canvas) -> None:
        groups = labelled(self.actions())
        if self.user.is_narrow:
            self._draw_buttons(canvas, groups)
            return
        entries = [(group[-1], [*self._words(group), Span("  ")]) for group in groups]
        # Drop what does not fit, from the right. `rules` stays, since that page lists every key.
        excess = sum(width_of(line) for _, line in entries) - canvas.width - 1
        for entry in reversed(entries.copy()):
            if excess > 0 and entry[0].name not in self.ALWAYS:
                entries.remove(entry)
                excess -= width_of(entry[1])
        x = 1
        for action, line in entries:
            canvas.hot(Region(x, 0, width_of(line) - 2, 1), action.run)
            x = canvas.write(x, 0, line, width=width_of(line))

    def _draw_buttons(self, canvas: Canvas, groups: list[list[KeyAction]]) -> None:
        """Each is two rows high, with its key over its label. What a tap on the screen can do comes last."""
        can_tap = any(group[0].name == "choose" for group in groups)
        groups = sorted(groups, key=lambda g: (g[0].name != "choose", g[0].name != "back", can_tap and len(g) > 1))
        widths = [max(BUTTON, *(width_of(span.text.strip()) + 1 for span in self._words(group))) for group in groups]
        if sum(widths) > canvas.width:
            kept = sum(end <= canvas.width - BUTTON for end in accumulate(widths))
            more = KeyAction("more", cast(Any, self.screen).list_actions, "More")
            groups, widths = [*groups[:kept], [more]], [*widths[:kept], BUTTON]
        x, spare = 0, (canvas.width - sum(widths)) // max(1, len(groups))
        for group, width in zip(groups, widths, strict=True):
            button = Region(x, 0, width + min(spare, BUTTON), canvas.height)
            for y, span in enumerate(self._words(group)):
                canvas.centre(y, [span._replace(text=span.text.strip())], within=button)
            for part, action in enumerate(group):
                left = button.width * part // len(group)
                canvas.hot(Region(x + left, 0, button.width - left, button.height), action.run)
            x = button.right
