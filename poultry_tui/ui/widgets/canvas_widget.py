"""A widget that draws itself on a canvas and sends the terminal only what changed."""

from collections.abc import Callable
from typing import TYPE_CHECKING, cast

from textual import events
from textual.geometry import Offset, Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from poultry_tui.ui.paint.canvas import Canvas
from poultry_tui.ui.paint.palette import Palette
from poultry_tui.ui.user_context import UserContext

if TYPE_CHECKING:
    from poultry_tui.ui.app import PoultryApp


class Clicked(Message):
    """The mouse asked for something. The screen runs it, as it would for a key."""

    def __init__(self, run: Callable[[], object]) -> None:
        super().__init__()
        self.run = run


class Relaid(Message):
    """A drawing has a new size, which may change what the others say."""

    def can_replace(self, message: Message) -> bool:
        return isinstance(message, Relaid)


class CanvasContainer(Widget):
    """Lays out drawings that cover it, so it spares Textual the work of painting it under them."""

    def render_lines(self, crop: Region) -> list[Strip]:
        return [Strip.blank(crop.width)] * crop.height


class CanvasWidget(Widget):
    ALLOW_SELECT = False
    paper = "background"

    def __init__(self, draw: Callable[[Canvas], object] | None = None, id: str | None = None) -> None:
        """Either pass `draw` or override the method."""
        super().__init__(id=id)
        self._draw = draw
        self._canvas = Canvas(0, 0)
        self._palette: Palette | None = None
        self._strips: dict[int, Strip] = {}

    @property
    def home(self) -> UserContext:
        return cast("PoultryApp", self.app).home

    def draw(self, canvas: Canvas) -> None:
        if self._draw:
            self._draw(canvas)

    def redraw(self) -> None:
        size = self.size
        before, self._canvas = self._canvas, Canvas(*size, self.paper)
        if size.area:
            self.draw(self._canvas)
        if before.region != self._canvas.region or self._palette is not self.home.palette:
            self._palette = self.home.palette
            self._strips.clear()
            self.refresh()
        elif changes := self._canvas.changes(before):
            for region in changes:
                self._strips.pop(region.y, None)
            self.refresh(*changes)

    def render_line(self, y: int) -> Strip:
        if y >= self._canvas.height:
            return Strip.blank(self._canvas.width)
        if y not in self._strips:
            self._strips[y] = self._canvas.strip(y, self.home.palette)
        return self._strips[y]

    def render_lines(self, crop: Region) -> list[Strip]:
        """A drawing has no border or padding, so it skips the costly step in which Textual adds them."""
        if self._canvas.region.size != self.size:
            self.redraw()
        return [self.render_line(y).crop(crop.x, crop.right) for y in crop.line_range]

    def on_resize(self) -> None:
        self.post_message(Relaid())

    def at(self, point: Offset) -> Callable[[], object] | None:
        """What a click there does."""
        return next((run for region, run in reversed(self._canvas.hotspots) if region.contains_point(point)), None)

    def on_click(self, event: events.Click) -> None:
        if run := self.at(event.offset):
            event.stop()
            self.post_message(Clicked(run))
