"""What every screen shares: keys and clicks run its actions, and a `PoultryError` becomes a notice."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import cast

from textual import events
from textual.app import ComposeResult
from textual.geometry import Region
from textual.screen import Screen
from textual.worker import WorkType

from poultry_tui.content.keys import is_chosen, spellings
from poultry_tui.core.errors import PoultryError
from poultry_tui.tui.canvas import Canvas
from poultry_tui.tui.canvas_widget import CanvasWidget, Clicked, ThemedWidget, UserApp
from poultry_tui.tui.key_actions import ANY_KEY, KeyAction, KeyBar, TitleBar
from poultry_tui.tui.layout import SMALLEST
from poultry_tui.tui.lines import Line, wrapped
from poultry_tui.tui.menu import FallbackAction
from poultry_tui.tui.terminal.keyboard import ESCAPE
from poultry_tui.tui.user import UserContext


def stage(canvas: Canvas) -> Region:
    """The middle of a screen, as far as a form and its panels are worth spreading."""
    width, height = min(canvas.width - 2, 180), min(canvas.height - 1, 54)
    return Region((canvas.width - width) // 2, (canvas.height - height + 1) // 2, width, height)


def typed_character(event: events.Key) -> str:
    """The character that a key types, if it does."""
    return (event.character or "") if event.is_printable and not event.key.startswith("alt+") else ""


def _precedence(action: KeyAction, is_first_key: bool) -> tuple[bool, bool, bool]:
    """Where actions share a key, the one with the lowest value runs. Only the first key of `back` beats a unit's."""
    return isinstance(action, FallbackAction), not (action.name in ("choose", "back") and is_first_key), not action.keys


class BaseScreen(Screen[None], inherit_bindings=False):
    """A title bar, a body and a key bar. Most screens only set `heading`, and override `draw` and `actions`."""

    heading = ""
    notice = ""
    """Why the last thing asked for was refused. The next key clears it."""
    is_typing = False
    smallest = SMALLEST
    """In a smaller window it is covered, and takes no keys."""
    scrolls = False
    """Whether keys must wait for the first layout, without which a scrolling widget has no page to move by."""

    def __init__(self) -> None:
        super().__init__()
        self.ready, self._resumed = asyncio.Event(), asyncio.Event()

    def compose(self) -> ComposeResult:
        yield TitleBar(self.headline, self.status)
        yield from self.body()
        yield KeyBar(self.actions)

    def headline(self) -> Line:
        """The left of the title bar."""
        return self.heading

    def status(self) -> Line:
        """The right of the title bar."""
        return ""

    def body(self) -> ComposeResult:
        yield CanvasWidget(self.draw)

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def on_mount(self) -> None:
        if self.scrolls:
            self.call_after_refresh(self.ready.set)
        else:
            self.ready.set()

    @property
    def busy_until(self) -> asyncio.Event:
        """The app holds back the next key until this is set."""
        return self.ready

    @property
    def user_app(self) -> UserApp:
        return cast(UserApp, self.app)

    @property
    def user(self) -> UserContext:
        return self.user_app.user

    def actions(self) -> list[KeyAction]:
        """What the keys do now. Where two actions share a key, the first has it."""
        return self.exits()

    def exits(self, label: str = "Back") -> list[KeyAction]:
        return [KeyAction("back", self.step_back, label), KeyAction("quit", self.leave)]

    def list_actions(self) -> None:
        """For the key bar, which may have no room for them all."""
        self.user_app.list_actions(self)

    def step_back(self) -> None:
        """What Esc does. It is easily sent by accident, so a screen with something to lose overrides this to ask."""
        self.leave()

    def unclaimed_key(self, event: events.Key) -> None:
        """Called with a key that no action has."""

    def paste(self, text: str) -> None:
        """Pasted text is never taken for keys."""

    def open(self, screen: "BaseScreen") -> None:
        self.app.push_screen(screen)

    def leave(self) -> None:
        if self.app.screen is not self:
            return
        if len(self.app.screen_stack) > 2:
            self.app.pop_screen()
        else:
            self.app.exit()

    def leave_lines(self, lines: Sequence[str]) -> None:
        """Text is hard to select in a full-screen app, so lines to paste are also left in the terminal."""
        self.user_app.lines_to_paste[type(self).__name__] = "\n".join(lines)

    def close_and(self, run: Callable[[], object]) -> None:
        """Leave, and `attempt` this on the screen below, which then shows any refusal."""
        self.leave()
        if isinstance(below := self.app.screen, BaseScreen):
            below.attempt(run)

    def repaint(self) -> None:
        for widget in self.walk_children(ThemedWidget):
            widget.redraw()

    def repaint_soon(self) -> None:
        self.user_app.paint_soon(self)

    def attempt(self, run: Callable[[], object]) -> None:
        """Run what a key or a click asked for, and repaint. A `PoultryError` becomes the notice."""
        if self.app.screen is not self:  # a click or a timer, on a screen that has since been covered or left
            return
        self.notice = ""
        try:
            run()
        except PoultryError as error:
            self.notice = str(error).partition("\n")[0]
        self.user_app.check_size()
        self.user_app.paint_answer(self)

    def attempt_in_background(self, work: Callable[[], Awaitable[None]], group: str = "thinking") -> None:
        """Like `attempt`, for work that takes time. It cancels any earlier work of the same group."""

        async def attempt() -> None:
            try:
                await work()
            except PoultryError as error:
                self.notice = str(error).partition("\n")[0]
                self.repaint()

        self.run_worker(cast(WorkType[None], attempt), group=group, exclusive=True)

    def draw_notice(self, canvas: Canvas, rows: int = 0) -> None:
        rows = rows or (4 if self.user.is_narrow else 2)
        lines = wrapped(self.notice, canvas.width - 2)[:rows] if self.notice else []
        canvas.banner(canvas.height - len(lines), lines, "alarm")

    def press(self, event: events.Key) -> None:
        action = self.action_for(event)
        self.attempt(action.run if action else lambda: self.unclaimed_key(event))

    def action_for(self, event: events.Key) -> KeyAction | None:
        keys, actions = self.user.settings.keys, [*self.actions(), KeyAction("more", self.list_actions)]
        if any_key := next((action for action in actions if ANY_KEY in action.keys), None):
            actions = [action for action in actions if action.keys or action.name in ("choose", "back")]
        for key in self.user_app.key_layout.meanings(typed_character(event) or event.key):
            names = spellings(key)
            if matching := [action for action in actions if names.intersection(action.keys or keys[action.name])]:
                return min(matching, key=lambda action: _precedence(action, key not in keys["back"][1:]))
            if is_chosen(key, keys):
                return any_key
        if not event.key.startswith("alt+"):
            return any_key
        # Esc and a key that arrive together are the bytes of Alt with that key. Only the Esc is safe to act on.
        if event.character == ESCAPE and not (self.is_typing or any_key):
            return next((action for action in actions if action.name == "back"), None)
        return None

    def on_clicked(self, message: Clicked) -> None:
        self.attempt(message.run)

    def on_relaid(self) -> None:
        self.repaint_soon()

    def on_screen_resume(self) -> None:
        self._resumed.set()
        self.user_app.check_size()
        self.repaint()

    async def uncovered(self) -> None:
        """Wait until this screen next comes to the top."""
        self._resumed.clear()
        await self._resumed.wait()
