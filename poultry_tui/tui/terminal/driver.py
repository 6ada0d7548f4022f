"""Our side of Textual's app and driver. Every private name of Textual's that we need is in this file."""

import asyncio
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from rich.console import Console, RenderableType
from textual import events
from textual._compositor import ChopsUpdate, CompositorUpdate, LayoutUpdate
from textual._styles_cache import StylesCache
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.await_complete import AwaitComplete
from textual.driver import Driver
from textual.filter import ANSIToTruecolor, LineFilter
from textual.geometry import Size
from textual.message import Message
from textual.screen import Screen
from textual.widget import Widget
from textual.worker import WorkerFailed

from poultry_tui.tui.terminal.display import Display
from poultry_tui.tui.terminal.encoder import DirectFrame, Row, encode
from poultry_tui.tui.terminal.keyboard import ESCAPE, Keyboard, Token, key_name

# The alternate screen, no cursor, no wrapping, no reordering of right-to-left text, and bracketed paste.
# The screen is cleared both ways, since a terminal may have no alternate one.
_ENTER = "\x1b[?1049h\x1b[H\x1b[J\x1b[?25l\x1b[?7l\x1b[8l\x1b[?2004h"
_LEAVE = "\x1b[0m\x1b[H\x1b[J\x1b[?2004l\x1b[8h\x1b[?7h\x1b[?1049l\x1b[?25h"
_MOUSE_ON, _MOUSE_OFF = "\x1b[?1000h\x1b[?1002h\x1b[?1006h", "\x1b[?1006l\x1b[?1002l\x1b[?1000l"
_SYNC_FROM = 2048
"""A frame of more characters than this may arrive in parts, so the terminal is asked to show it only when whole."""
_MOUSE = XTermParser()
"""Only for reading clicks."""


def _events(token: Token) -> list[Message]:
    """The character of a key that came after Esc is Esc, since it may have been two keys and not Alt with one."""
    if token.kind == "paste":
        return [events.Paste(token.text)]
    if token.kind == "mouse":
        with suppress(ValueError, OverflowError):  # from numbers that no screen has
            return [click] if (click := _MOUSE.parse_mouse_code(token.text)) else []
    elif token.kind and (name := key_name(token.text, alt=token.kind == "alt")):
        return [events.Key(name, ESCAPE if token.kind == "alt" else " " if name == "space" else None)]
    return []


def _encoded(rows: Iterable[Row], display: Display) -> str:
    frame = encode(rows, display)
    return f"\x1b[?2026h{frame}\x1b[?2026l" if len(frame) > _SYNC_FROM and display.colours > 16 else frame


class _Frame(CompositorUpdate):
    def __init__(self, update: LayoutUpdate | ChopsUpdate, display: Display) -> None:
        self.update, self.display = update, display

    def render_segments(self, console: Console) -> str:
        return _encoded(self._rows(), self.display)

    def _rows(self) -> Iterator[Row]:
        """Yields only the cells that changed, where Textual would send each row from its widget's left edge."""
        update = self.update
        if isinstance(update, LayoutUpdate):
            for y, strips in enumerate(update.strips, update.region.y):
                yield update.region.x, y, [segment for strip in strips for segment in strip]
            return
        for y, left, right in update.spans:
            for end, (x, strip) in zip(update.chop_ends[y], update.chops[y].items(), strict=False):
                if strip is not None and x < right and end > left:
                    yield max(x, left), y, strip.crop(max(0, left - x), min(end, right) - x)


def _forget_lines() -> None:
    """Textual caches a method for the whole process, which keeps the lines of a thousand closed widgets alive."""
    StylesCache.get_inner_outer.cache_clear()


def forget_tables() -> None:
    """Textual caches a method of DataTable for the whole process, which keeps closed tables and their apps alive."""
    from textual.widgets import DataTable  # not at the top, since the title screen has no use for it

    DataTable._get_styles_to_render_cell.cache_clear()


class TerminalApp(App[None]):
    """Draws for its own terminal, whatever the process's environment says, and keeps a crash for its caller."""

    task_factory: Any = None

    def __init__(self, display: Display) -> None:
        super().__init__()
        self.terminal = display
        self.crash = ""
        """The traceback of the error that ended it."""
        self.byte_driver: ByteDriver | None = None
        self.direct_frame: DirectFrame | None = None
        """The frame being gathered, within `drawing_directly`."""

    def get_line_filters(self) -> Sequence[LineFilter]:
        """Leaves out the filters that follow this process's NO_COLOR, which is not a remote player's."""
        return [each for each in super().get_line_filters() if isinstance(each, ANSIToTruecolor)]

    def run_on(self, driver: Callable[..., Driver]) -> None:
        self.driver_class = driver  # type: ignore[assignment]

    def leave_streams_alone(self) -> None:
        """Textual swaps the process's streams for its own. With many apps, that keeps closed ones alive."""
        self._capture_stdout, self._capture_stderr = sys.stdout, sys.stderr  # type: ignore[assignment]

    def suspend_or_ignore(self) -> None:
        if self.byte_driver:
            self.byte_driver.suspend()

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        is_frame = isinstance(renderable, LayoutUpdate | ChopsUpdate)
        super()._display(screen, _Frame(renderable, self.terminal) if is_frame else renderable)  # type: ignore[arg-type]

    @contextmanager
    def drawing_directly(self) -> Iterator[None]:
        """What the top screen's canvases redraw meanwhile is sent at the end, without the compositor."""
        frame = self.direct_frame = DirectFrame(self.screen._compositor.visible_widgets)
        try:
            yield
        finally:
            self.direct_frame = None
        if frame.rows and self.byte_driver and self.is_running:
            self.byte_driver.write(_encoded(frame.rows, self.terminal))

    def send_frame(self) -> None:
        """Send what has been drawn now, where Textual would take several turns of the loop and a timer."""
        screen = self.screen
        widgets = screen.walk_children(Widget, with_self=True)
        if screen.is_mounted and screen.size and not any(widget._layout_required for widget in widgets):
            for widget in widgets:
                if widget._repaint_required and widget is not screen and widget in screen._compositor:
                    widget._repaint_required = False
                    screen._dirty_widgets.add(widget)
            if screen._dirty_widgets:
                screen._on_timer_update()

    def on_load(self) -> None:
        # From Python 3.12 Textual makes all of the loop's tasks start eagerly, which breaks asyncssh's logins.
        asyncio.get_running_loop().set_task_factory(self.task_factory)

    def pop_screen(self) -> AwaitComplete:
        _forget_lines()
        return super().pop_screen()

    async def run_async(self, **options: Any) -> Any:
        try:
            return await super().run_async(**options)
        finally:
            _forget_lines()

    def _set_pointer_shape(self, shape: str) -> None:
        """The mouse pointer is left alone, since some terminals print the request to change it, or ring."""

    def _handle_exception(self, error: Exception) -> None:
        cause = error.error if isinstance(error, WorkerFailed) else error
        self.crash = self.crash or "".join(traceback.format_exception(cause))
        super()._handle_exception(error)

    def _fatal_error(self) -> None:
        self.panic()

    def panic(self, *renderables: RenderableType) -> None:
        """Stops without printing, since Textual's report shows every local variable on the process's own terminal."""
        super().panic()


class ByteDriver(Driver):
    """A terminal that is bytes in and bytes out. It has no thread, and no timer while nothing is typed."""

    def __init__(self, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        self.app, self.loop = app, asyncio.get_running_loop()
        self.mouse: bool = options.get("mouse", True)
        self.size: tuple[int, int] | None = None
        if isinstance(app, TerminalApp):
            app.byte_driver = self
        self._keyboard, self._listening = Keyboard(), False
        self._timer: asyncio.TimerHandle | None = None

    def start_application_mode(self) -> None:
        self._listening = True
        self.write(_ENTER + _MOUSE_ON if self.mouse else _ENTER)

    def disable_input(self) -> None:
        self._listening = False
        if self._timer:
            self._timer.cancel()

    def stop_application_mode(self) -> None:
        self.disable_input()
        self.write(_MOUSE_OFF + _LEAVE if self.mouse else _LEAVE)

    def suspend(self) -> None:
        """Give the terminal back to its shell for now, if it has one."""

    def send_message(self, message: Message) -> None:
        self.app.post_message(message)

    def resize(self, width: int, height: int) -> None:
        size = Size(width or 80, height or 24)
        self.size = size.width, size.height
        self.send_message(events.Resize(size, size))

    def repaint(self) -> None:
        if self.app.screen_stack:
            self.app.call_later(lambda: self.app.screen.refresh())

    def receive(self, data: bytes) -> bool:
        """False if it was dropped as part of a flood."""
        kept = self._keyboard.feed(data, self.loop.time())
        self._deliver()
        return kept

    def delay(self) -> float:
        """Seconds until another key may be delivered."""
        return 0

    def delivered(self) -> None:
        """Called after each key or click is delivered, so that a subclass can limit their rate."""

    def _deliver(self) -> None:
        if self._timer:
            self._timer.cancel()
        while self._listening and not self.delay() and (token := self._keyboard.take(self.loop.time())):
            for event in _events(token):
                self.process_message(event)
            self.delivered()
        if self._listening and (due := self._keyboard.due) is not None:
            self._timer = self.loop.call_at(max(due, self.loop.time() + self.delay()), self._deliver)
