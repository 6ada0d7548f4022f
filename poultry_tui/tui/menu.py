"""A list of choices or settings. A short one draws itself on a canvas, and `scrolling` shows a long one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from textual.geometry import Region

from poultry_tui.tui.canvas import Canvas
from poultry_tui.tui.key_actions import KeyAction, either_way
from poultry_tui.tui.lines import Line, Span, spans, width_of
from poultry_tui.tui.user import UserContext


@dataclass
class Item:
    label: Line
    run: Callable[[], object] | None = None
    detail: Line = ""
    action: str = ""
    """The name of an action whose key chooses this item, wherever the highlight is."""
    value: Line = ""
    change: Callable[[int], object] | None = None
    """Steps a setting's value back or on."""

    @property
    def usable(self) -> bool:
        return bool(self.run or self.change)


class FallbackAction(KeyAction):
    """Gives way to any other action on its key: beside a board the page keys scroll the log, and End may be a move."""


class Menu:
    def __init__(self, items: Sequence[Item] = (), at: int = 0) -> None:
        self.items, self.at, self._top = list(items), at, 0
        self.previews = False
        """Whether a first click only highlights, since an item must be read before it is chosen."""
        self.page = 10
        """How many items a page key moves by."""
        self.set(items)

    @property
    def current(self) -> Item:
        return self.items[self.at] if self.items else Item("")

    def set(self, items: Sequence[Item]) -> None:
        self.items, self.at = list(items), max(0, min(self.at, len(items) - 1))
        if not self.current.usable:
            self.move(1)

    def move(self, step: int) -> None:
        for _ in self.items:
            self.at = (self.at + step) % len(self.items)
            if self.current.usable:
                return

    def leap(self, pages: int) -> None:
        self._go_near(self.at + self.page * pages)

    def _go_near(self, index: int) -> None:
        usable = (at for at, item in enumerate(self.items) if item.usable)
        self.at = min(usable, key=lambda at: abs(at - index), default=self.at)

    def _scroll(self, shown: int, rows: int) -> None:
        """The highlight is kept in view, since the keys act on it."""
        self._top = max(0, min(self._top + rows, len(self.items) - shown))
        in_view = (at for at in range(self._top, len(self.items))[:shown] if self.items[at].usable)
        self.at = min(in_view, key=lambda at: abs(at - self.at), default=self.at)

    def actions(self, choose: str = "Choose") -> list[KeyAction]:
        item, several = self.current, sum(item.usable for item in self.items) > 1
        actions = [KeyAction("choose", item.run, choose)] if item.run else []
        actions += either_way("up", "down", self.move, "Move" if several else "")
        actions += either_way("previous", "next", self.move)
        if item.change:
            actions += [
                *either_way("left", "right", item.change, "Change"),
                KeyAction("toggle", partial(item.change, 1)),
            ]
        actions += [KeyAction(item.action, item.run) for item in self.items if item.action and item.run]
        jumps = either_way("page_up", "page_down", self.leap)
        jumps += either_way("first", "last", lambda way: self._go_near(way * len(self.items)))
        return actions + [FallbackAction(*jump) for jump in jumps]

    def _columns(self, user: UserContext) -> tuple[list[str], int, int]:
        """Each item's key, and where the labels and the values start."""
        keys = [user.key(item.action) if item.action else "" for item in self.items]
        label_at = 2 + max((len(key) + 1 for key in keys if key), default=0)
        value_at = label_at + 2 + max((width_of(i.label) for i in self.items if i.value or i.detail), default=0)
        return keys, label_at, value_at

    def width(self, user: UserContext) -> int:
        """The columns in which no label or detail is cut short."""
        _, label_at, value_at = self._columns(user)
        return max((max(label_at + width_of(i.label), value_at + width_of(i.detail)) for i in self.items), default=0)

    def draw(self, canvas: Canvas, region: Region, user: UserContext, lit: bool = True, brief: bool = False) -> None:
        """On a phone each item has two rows if all then fit, to be easier to tap, with its detail on the second."""
        tall = 1 + (user.is_narrow and region.height >= 2 * len(self.items))
        rows = [
            Region(region.x, y, region.width, tall) for y in region.line_range[: region.height // tall * tall : tall]
        ]
        self.draw_rows(canvas, rows, user, lit, brief)

    def draw_rows(
        self, canvas: Canvas, rows: Sequence[Region], user: UserContext, lit: bool = True, brief: bool = False
    ) -> None:
        """Put an item on each row, scrolling if there are more. `brief` leaves out values and details."""
        self._top = max(0, min(self._top, self.at, len(self.items) - len(rows)), self.at - len(rows) + 1)
        keys, label_at, value_at = self._columns(user)
        for index, row in zip(range(self._top, len(self.items)), rows, strict=False):
            item, (x, y, width, height) = self.items[index], row
            chosen = lit and index == self.at and item.usable
            if chosen:
                canvas.fill(row, "selected")
                canvas.write(x, y, "▸", "primary", bold=True)
            if len(self.items) > len(rows):
                canvas.scrollers.append((row, partial(self._scroll, len(rows))))
            if item.usable:
                canvas.hot(row, partial(self.click, index))
            canvas.write(x + 2, y, keys[index], "accent", bold=True)
            canvas.write(x + label_at, y, item.label, "foreground" if item.usable else "dim", chosen, width - label_at)
            if not brief:
                is_below = (
                    height > 1
                    and value_at + width_of(item.value) + width_of(item.detail) + 6 * bool(item.value) > width
                )
                self._draw_value(canvas, Region(x + value_at, y, max(1, width - value_at), height), index, not is_below)
                canvas.write(x + label_at, y + 1, item.detail if is_below else "", "dim", width=width - label_at)
        for end, arrow, more in ((0, "↑", self._top), (-1, "↓", len(self.items) > self._top + len(rows))):
            if more and rows:
                canvas.write(rows[end].right - 1, rows[end].y, arrow, "accent")
                turn = partial(self._scroll, len(rows), (-1 - 2 * end) * max(1, len(rows) - 2))
                canvas.hot(Region(rows[end].right - 3, rows[end].y, 3, 1), turn)

    def _draw_value(self, canvas: Canvas, region: Region, index: int, with_detail: bool) -> None:
        item, (x, y, width, height) = self.items[index], region
        if item.value:
            ink = "accent" if index == self.at else "dim"
            end = canvas.write(x, y, [Span("‹ ", ink), *spans(item.value)], width=max(1, width - 2))
            canvas.hot(Region(x - 2, y, 4, height), partial(self.click, index, -1))
            canvas.hot(Region(x + 2, y, end - x + 2, height), partial(self.click, index, 1))
            x = canvas.write(end, y, " ›", ink) + 2
        if with_detail and x < region.right:
            canvas.write(x, y, item.detail, "dim", width=region.right - x)

    def click(self, index: int, step: int = 0) -> None:
        if index >= len(self.items):
            return
        is_first, self.at, item = index != self.at, index, self.items[index]
        if is_first and self.previews:
            return
        if step and item.change:
            item.change(step)
        elif item.run and not item.change:
            item.run()


def cycled(options: Sequence[str], current: str, step: int) -> str:
    return options[((options.index(current) if current in options else -1) + step) % len(options)]
