"""Running the app in this terminal."""

import gc
import locale
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from poultry_tui.content.files import Folders, report_crash
from poultry_tui.modes import MODES
from poultry_tui.screens.app import PoultryApp
from poultry_tui.screens.base import BaseScreen
from poultry_tui.tui.terminal.display import Display
from poultry_tui.tui.user import UserContext

if TYPE_CHECKING:
    from poultry_tui.match.external_bot import Program
    from poultry_tui.match.match import Match
    from poultry_tui.match.saves import Slot


def local_user(folders: Folders, ascii_only: bool, mouse: bool) -> UserContext:
    environment, encoding = dict(os.environ), ""
    if sys.platform == "win32":
        environment.setdefault("COLORTERM", "truecolor")
    elif sys.flags.utf8_mode and environment.get("LC_CTYPE", "").startswith("C."):
        del environment["LC_CTYPE"]  # Python's own doing, on finding the C locale or one that is not installed
    elif locale.setlocale(locale.LC_CTYPE) not in ("C", "POSIX"):
        encoding = locale.getencoding()
    return UserContext(folders, Display.of(environment, ascii_only, mouse, encoding))


class Screens:
    """Starts the full-screen app. `PlainHere` has the same methods, for play in lines of text."""

    def __init__(self, user: UserContext) -> None:
        self.user = user

    def menu(self) -> None:
        from poultry_tui.screens.title import TitleScreen

        self.show(TitleScreen)

    def play(self, match: "Match", slot: "Slot | None", programs: "dict[str, Program]") -> None:
        from poultry_tui.screens.game import GameScreen

        self.show(lambda: GameScreen(match, slot, programs=programs))

    def replay(self, match: "Match", slot: "Slot | None" = None) -> None:
        from poultry_tui.screens.game import GameScreen
        from poultry_tui.screens.review import replay_screen

        self.show(lambda: replay_screen(match, GameScreen, slot.id if slot else None))

    def review(self, match: "Match") -> None:
        from poultry_tui.screens.game import GameScreen
        from poultry_tui.screens.review import ReviewScreen

        self.show(lambda: ReviewScreen(match, GameScreen))

    def mode(self, name: str, subject: object) -> None:
        self.show(lambda: MODES[name].load("ui")().screen(subject))

    def stats(self) -> None:
        from poultry_tui.screens.stats import StatsScreen

        self.user.store.results()  # a store that cannot be read is reported here, before the screen is taken over
        self.show(StatsScreen)

    def show(self, first_screen: Callable[[], BaseScreen]) -> None:
        """Run the app until its last screen closes."""
        app = PoultryApp(self.user, first_screen)
        if sys.platform != "win32":
            from poultry_tui.tui.terminal.posix import PosixDriver

            app.run_on(PosixDriver)
        gc.freeze()
        gc.enable()
        app.run(mouse=self.user.display.mouse)
        with suppress(OSError):  # after a hang-up there is nobody to tell
            if farewell := report_crash(app.user.folders, app.crash) if app.crash else app.last_words():
                print(farewell, file=sys.stderr)
        if app.return_code:
            raise SystemExit(app.return_code)
