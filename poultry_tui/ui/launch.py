"""Running the app in this terminal."""

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

from poultry_tui.content.folders import Folders
from poultry_tui.ui.app import PoultryApp
from poultry_tui.ui.home import Home
from poultry_tui.ui.screens.page import Page

if TYPE_CHECKING:
    from poultry_tui.arena.outsider import Program
    from poultry_tui.match.match import Match
    from poultry_tui.match.store import Slot
    from poultry_tui.workshop.draft import Draft


def menu() -> None:
    from poultry_tui.ui.screens.title import TitleScreen

    _run(TitleScreen)


def play(match: "Match", slot: "Slot | None", programs: "dict[str, Program]") -> None:
    from poultry_tui.ui.screens.table import TableScreen

    _run(lambda: TableScreen(match, slot, programs=programs))


def replay(match: "Match") -> None:
    from poultry_tui.ui.screens.replay import ReplayScreen

    _run(lambda: ReplayScreen(match))


def edit(draft: "Draft") -> None:
    from poultry_tui.ui.screens.editor import EditorScreen

    _run(lambda: EditorScreen(draft))


def _run(first_page: Callable[[], Page]) -> None:
    app = PoultryApp(Home(Folders.usual()), first_page)
    app.run()
    if app.farewell:
        print(app.farewell, file=sys.stderr)
    if app.return_code:
        raise SystemExit(app.return_code)
