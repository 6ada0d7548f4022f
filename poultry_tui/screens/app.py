"""The app: one player's screens, colours and keys."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from textual import events
from textual.app import ComposeResult
from textual.geometry import Size
from textual.theme import Theme

from poultry_tui import modes
from poultry_tui.content.keys import is_chosen
from poultry_tui.screens.base import BaseScreen
from poultry_tui.tui.canvas import Canvas
from poultry_tui.tui.canvas_widget import CanvasWidget, Relaid
from poultry_tui.tui.key_actions import KeyAction
from poultry_tui.tui.layout import HEIGHT_CLASSES, SMALLEST, WIDTH_CLASSES, fits
from poultry_tui.tui.lines import wrapped
from poultry_tui.tui.terminal.driver import TerminalApp
from poultry_tui.tui.terminal.keyboard import KeyboardLayout
from poultry_tui.tui.user import UserContext

POLL_INTERVAL = 1.0
"""Seconds between checks of the settings and themes. Unlike a file watcher, this works before their folders exist."""


class TooSmall(BaseScreen):
    """Covers a screen until the window grows. A phone's keyboard may have shrunk it, so letters do nothing."""

    smallest = Size(0, 0)

    def __init__(self, covered: BaseScreen) -> None:
        super().__init__()
        self.covered = covered

    def compose(self) -> ComposeResult:
        yield CanvasWidget(self._draw)

    def action_for(self, event: events.Key) -> KeyAction | None:
        return KeyAction("back", self._go_back) if event.key == "escape" else None

    def _go_back(self) -> None:
        """Only from a screen that needs more room than the others."""
        if fits(SMALLEST, self.user.window):
            self.close_and(self.covered.step_back)

    def _draw(self, canvas: Canvas) -> None:
        width, height = self.covered.smallest
        sentences = (
            "This window is too small for the flock.",
            f"Please make it {width} × {height} or larger; it is {canvas.width} × {canvas.height}.",
            "Tap, or press Esc, to go back." if fits(SMALLEST, self.user.window) else "All will be as you left it.",
        )
        rows = [row for sentence in sentences for row in wrapped(sentence, canvas.width)]
        for y, row in enumerate(rows, max(0, (canvas.height - len(rows)) // 2)):
            canvas.centre(y, row)
        canvas.hot(canvas.region, self._go_back)


class PoultryApp(TerminalApp):
    TITLE = "Poultry"
    CSS_PATH = Path(__file__).with_name("app.tcss")
    ENABLE_COMMAND_PALETTE = False
    HORIZONTAL_BREAKPOINTS, VERTICAL_BREAKPOINTS = WIDTH_CLASSES, HEIGHT_CLASSES

    def __init__(self, user: UserContext, *first_screens: Callable[[], BaseScreen]) -> None:
        """The last of the screens is on top."""
        self.user, self.first_screens, self._styled_in = user, first_screens, user.palette.theme
        super().__init__(user.display)
        self.animation_level = "none"  # smooth scrolling would send a remote terminal many frames for each step
        self.greeting, self.key_layout = user.complaint, KeyboardLayout()
        self._today = modes.today()
        self.farewell = ""
        """What to print once the terminal is the shell's again."""
        self.lines_to_paste: dict[str, str] = {}
        """What to print after that, by the kind of screen that left it."""

    @property
    def current_theme(self) -> Theme:
        return self.user.palette.theme

    def refresh_css(self, animate: bool = True) -> None:
        """Skipped unless the theme changed, or Textual would parse every style a second time as it starts."""
        if self._styled_in is not self.current_theme:
            self._styled_in = self.current_theme
            super().refresh_css(animate)

    def on_mount(self) -> None:
        self.user.repaint, self.user.window = self._repaint, self.size
        for make_screen in self.first_screens:
            self.push_screen(screen := make_screen())
        self.check_size()
        screen.notice = self.greeting or screen.notice
        if not self.user.hosted:
            self._watch_disk()

    async def on_event(self, event: events.Event) -> None:
        """Each key is dealt with before the next is looked at, so that keys typed ahead reach the screen they open."""
        if not isinstance(event, events.Key | events.Paste):
            await super().on_event(event)
        elif (key := event.key if isinstance(event, events.Key) else "") in ("ctrl+c", "ctrl+q"):
            self.exit()
        elif key == "ctrl+z" and not is_chosen(key, self.user.settings.keys):
            self.suspend_or_ignore()
        elif key == "ctrl+l" and not is_chosen(key, self.user.settings.keys):
            self.screen.refresh()
        elif isinstance(screen := self.screen, BaseScreen):
            with suppress(TimeoutError):  # a screen that failed to open must not hold up the exit
                while not screen.busy_until.is_set():
                    await asyncio.wait_for(screen.busy_until.wait(), 10)
                if isinstance(event, events.Key):
                    self.key_layout.notice(key)
                    self.press(screen, event)
                else:
                    screen.paste(event.text)

    def press(self, screen: BaseScreen, event: events.Key) -> None:
        screen.press(event)

    def tell(self, notice: str) -> None:
        if isinstance(screen := self.screen, BaseScreen) and screen.notice != notice:
            screen.notice = notice
            screen.repaint()

    def last_words(self) -> str:
        """Call this after the app has ended. It saves what it still can, and warns of the rest."""
        return "\n".join(filter(None, [self.user.unsaved.retry(), self.farewell, *self.lines_to_paste.values()]))

    def return_to_first_screen(self) -> None:
        while len(self.screen_stack) > 2:
            self.pop_screen()
        self.check_size()

    def _repaint(self) -> None:
        for screen in self.screen_stack if self.is_running else ():
            screen.post_message(Relaid())

    def paint_soon(self, screen: BaseScreen) -> None:
        screen.repaint()

    def paint_answer(self, screen: BaseScreen) -> None:
        screen.repaint()

    def _watch_disk(self) -> None:
        """Uses the loop's timer, since one of Textual's costs several times as much as the check itself."""
        if self.is_running:
            asyncio.get_running_loop().call_later(POLL_INTERVAL, self._watch_disk)
            if self.user.is_stale:
                self.call_later(self.follow_disk)
            if self._today != (today := modes.today()):
                self._today = today
                self._repaint()

    def follow_disk(self) -> None:
        broken = bool(self.user.problems)
        if self.user.follow_disk():
            if isinstance(self.screen, BaseScreen) and (broken or self.user.problems):
                self.screen.notice = self.user.complaint
            self.restyle()

    def on_resize(self, event: events.Resize) -> None:
        before, self.user.window = self.user.window, event.size
        self.check_size()
        if not fits(SMALLEST, before):  # what was under a line being typed has not been drawn meanwhile
            self._repaint()

    def check_size(self) -> None:
        """Call this when the window or the top screen has changed."""
        screen = self.screen if len(self.screen_stack) > 1 else None
        if isinstance(screen, TooSmall) and fits(screen.covered.smallest, self.user.window):
            self.pop_screen()
        elif isinstance(screen, BaseScreen) and not fits(screen.smallest, self.user.window):
            self.push_screen(TooSmall(screen))

    def list_actions(self, screen: BaseScreen) -> None:
        from poultry_tui.screens.dialogs import action_list

        screen.open(action_list(screen))

    def restyle(self) -> None:
        """Take up a change of theme or keys."""
        self.register_theme(self.current_theme)
        self.theme = self.current_theme.name
        for screen in self.screen_stack:
            if isinstance(screen, BaseScreen):
                screen.repaint()
