"""Widgets that draw themselves on a canvas and send the terminal only what changed."""

from collections.abc import Callable
from functools import partial
from typing import Any, Protocol, cast

from textual import events
from textual.geometry import Offset, Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from poultry_tui.tui import art
from poultry_tui.tui.canvas import Canvas
from poultry_tui.tui.layout import fits
from poultry_tui.tui.palette import Palette
from poultry_tui.tui.terminal.encoder import DirectFrame
from poultry_tui.tui.terminal.keyboard import KeyboardLayout
from poultry_tui.tui.user import UserContext


class UserApp(Protocol):
    """What screens and widgets need from the app that shows them."""

    user: UserContext
    farewell: str
    lines_to_paste: dict[str, str]
    key_layout: KeyboardLayout
    direct_frame: DirectFrame | None

    def tell(self, notice: str) -> None: ...
    def restyle(self) -> None: ...
    def check_size(self) -> None: ...
    def list_actions(self, screen: Any) -> None: ...

    def paint_soon(self, screen: Any) -> None:
        """Repaint for a change that no key made. A server puts that off until it has answered the keys."""

    def paint_answer(self, screen: Any) -> None:
        """Repaint for a key or a click."""


class Clicked(Message):
    """The mouse asked for something. The screen runs it, as it would for a key."""

    def __init__(self, run: Callable[[], object]) -> None:
        super().__init__()
        self.run = run


class Relaid(Message):
    """A widget has a new size or new content, which may change what the others say."""

    def can_replace(self, message: Message) -> bool:
        return isinstance(message, Relaid)


class CanvasContainer(Widget):
    """Lays out canvas widgets that cover it, so it spares Textual the work of painting it under them."""

    DEFAULT_CSS = "CanvasContainer { width: 1fr; height: 1fr; }"

    def render_lines(self, crop: Region) -> list[Strip]:
        return [Strip.blank(crop.width)] * crop.height


class ThemedWidget(Widget):
    """A widget in the player's colours, which its screen redraws after every key and click."""

    _palette: Palette | None = None

    @property
    def user(self) -> UserContext:
        return cast(UserApp, self.app).user

    def redraw(self) -> None:
        """Show whatever has changed."""

    def render_lines(self, crop: Region) -> list[Strip]:
        """Skips Textual's step that adds borders and padding, which is slow, caches each line, and is not needed."""
        blank = self.user.palette.style(("foreground", False, False), "background")
        return [self.render_line(y).crop_extend(crop.x, crop.right, blank) for y in crop.line_range]

    def palette_changed(self) -> bool:
        """Whether the theme is new since this was last asked."""
        before, self._palette = self._palette, self.user.palette
        return before is not self._palette


class CanvasWidget(ThemedWidget):
    DEFAULT_CSS = "CanvasWidget { width: 1fr; height: 1fr; }"
    ALLOW_SELECT = False
    paper = "background"

    def __init__(self, draw: Callable[[Canvas], object] | None = None, id: str | None = None) -> None:
        """Either pass `draw` or override the method."""
        super().__init__(id=id)
        self._draw = draw
        self._canvas = Canvas(0, 0)
        self._drawn_from: object = None
        self._strips: dict[int, Strip] = {}

    def draw(self, canvas: Canvas) -> None:
        if self._draw:
            self._draw(canvas)

    def depends_on(self) -> object:
        """All that `draw` reads, for a widget that is slow to draw and seldom changes. None if it must always draw."""

    def redraw(self) -> None:
        if not fits(cast(Any, self.screen).smallest, self.user.window):
            return
        size = self.size
        if (inputs := self.depends_on()) is not None:
            drawn, self._drawn_from = self._drawn_from, (size, self.user.palette, inputs)
            if drawn == self._drawn_from:
                return
        before, self._canvas = self._canvas, Canvas(*size, self.paper)
        if size.area:
            self.draw(self._canvas)
        if self.palette_changed() or before.region != self._canvas.region:
            self._strips.clear()
            self.refresh()
        elif changes := self._canvas.changes(before):
            for region in changes:
                self._strips.pop(region.y, None)
            if frame := cast(UserApp, self.app).direct_frame:
                changes = frame.take(self, changes, partial(self._canvas.segments, palette=self.user.palette))
            if changes:
                self.refresh(*changes)

    def render_line(self, y: int) -> Strip:
        if y >= self._canvas.height:
            return Strip.blank(self._canvas.width)
        if y not in self._strips:
            self._strips[y] = self._canvas.strip(y, self.user.palette)
        return self._strips[y]

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._canvas.region.size != self.size:
            self.redraw()
        return super().render_lines(crop)

    def on_resize(self) -> None:
        self.post_message(Relaid())

    def at(self, point: Offset) -> Callable[[], object] | None:
        """What a click there does."""
        slacks = [(0, 0, 0, 0), *[(0, 2, 0, 2), (1, 2, 1, 2)] * self.user.is_narrow]  # a thumb is wider than a cell
        spots = ((region.grow(slack), run) for slack in slacks for region, run in reversed(self._canvas.hotspots))
        return next((run for region, run in spots if region.contains_point(point)), None)

    def on_click(self, event: events.Click) -> None:
        if run := self.at(event.offset):
            event.stop()
            self.post_message(Clicked(run))

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._turn_wheel(event.offset, -1)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._turn_wheel(event.offset, 1)

    def _turn_wheel(self, point: Offset, rows: int) -> None:
        for region, scroll in self._canvas.scrollers:
            if region.contains_point(point):
                self.post_message(Clicked(partial(scroll, rows)))


class FarmyardBanner(CanvasWidget):
    """Fills the foot of a screen that a tall window would leave bare."""

    def draw(self, canvas: Canvas) -> None:
        art.draw_farmyard(canvas, canvas.height - 1 - canvas.height // 5, zoom=1 + (canvas.height > 9))
