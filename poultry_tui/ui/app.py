"""The app: one player's screens, colours and keys."""

from collections.abc import Callable

from textual import events
from textual.app import App
from textual.binding import Binding

from poultry_tui.ui.home import Home
from poultry_tui.ui.screens.page import SMALLEST, Page
from poultry_tui.ui.screens.too_small import TooSmall


class PoultryApp(App[None]):
    TITLE = "Poultry"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (100, "-medium"), (150, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (28, "-tall")]
    BINDINGS = [Binding("ctrl+c", "quit", show=False, priority=True)]

    def __init__(self, home: Home, first_page: Callable[[], Page]) -> None:
        super().__init__()
        self.home, self.first_page = home, first_page
        self.farewell = ""
        """What to print once the terminal is the shell's again."""
        self._use_theme()

    def on_mount(self) -> None:
        self.push_screen(page := self.first_page())
        self._mind_the_size(*self.size)
        if self.home.problems:
            page.notice = self.home.problems[0].brief

    def on_resize(self, event: events.Resize) -> None:
        if len(self.screen_stack) > 1:
            self._mind_the_size(*event.size)

    def _mind_the_size(self, width: int, height: int) -> None:
        cramped = width < SMALLEST.width or height < SMALLEST.height
        if cramped and not isinstance(self.screen, TooSmall):
            self.push_screen(TooSmall())
        elif not cramped and isinstance(self.screen, TooSmall):
            self.pop_screen()

    def restyle(self) -> None:
        """Take up a change of theme or keys."""
        self._use_theme()
        for screen in self.screen_stack:
            if isinstance(screen, Page):
                screen.repaint()

    def _use_theme(self) -> None:
        self.register_theme(self.home.palette.theme)
        self.theme = self.home.palette.theme.name
