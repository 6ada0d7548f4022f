"""Finding a scenario file on disk."""

import asyncio
import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Container

from poultry_tui.content.folders import is_file
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.words import printable, quoted
from poultry_tui.ui.key_actions import KeyAction
from poultry_tui.ui.paint.canvas import Canvas
from poultry_tui.ui.screens.base import BaseScreen
from poultry_tui.ui.screens.dialogs import AskText
from poultry_tui.ui.widgets.bars import KeyBar, TitleBar
from poultry_tui.ui.widgets.canvas_widget import CanvasWidget
from poultry_tui.ui.widgets.scenario_tree import ScenarioTree


class FilePicker(BaseScreen):
    scrolls = True

    def __init__(self, accept: Callable[[Path], object]) -> None:
        super().__init__()
        self.accept = accept
        try:
            self.folder = Path.cwd()
        except OSError:  # the working folder has been deleted
            self.folder = Path.home()
        self.files = ScenarioTree(self.folder, self._choose)

    def compose(self) -> ComposeResult:
        yield TitleBar(
            lambda: "Open a scenario",
            lambda: printable(str(Path("…", *self.folder.parts[-2:]) if len(self.folder.parts) > 3 else self.folder)),
        )
        yield Container(self.files, classes="centred")
        yield CanvasWidget(self._draw, id="notice")
        yield KeyBar(self.actions)

    @property
    def busy_until(self) -> asyncio.Event:
        return self.files.loaded if self.ready.is_set() and not self.files.loaded.is_set() else self.ready

    def _go(self, path: Path) -> None:
        if is_file(path):
            self.close_and(partial(self.accept, path.resolve()))
        else:
            self.folder = _readable(path)
            self.files.show(self.folder)

    def _choose(self) -> None:
        if not (node := self.files.current) or not node.data:
            return
        if not node.allow_expand:
            self._go(node.data.path)
        elif node.is_expanded:
            self.files.close(node)
        else:
            _readable(node.data.path)
            self.files.enter(node)

    def _go_up(self) -> None:
        if (node := self.files.current) and node.parent and not node.parent.is_root:
            self.files.close(node.parent)
        else:
            self._go(self.folder.parent)

    def _type_path(self) -> None:
        def accept(typed: str) -> None:
            self.call_later(self.attempt, partial(self._go, self.folder / os.path.expanduser(typed)))  # noqa: PTH111

        self.open(AskText("A file or a folder", accept, most=1000))

    def actions(self) -> list[KeyAction]:
        return [
            KeyAction("choose", self._choose, "Open"),
            *self.files.actions(),
            KeyAction("left", self._go_up, "Up a folder"),
            KeyAction("right", self._choose),
            KeyAction("type_move", self._type_path, "Type a path"),
            *self.exits(),
        ]

    def _draw(self, canvas: Canvas) -> None:
        if self.files.loaded.is_set() and not self.files.current:
            canvas.centre(0, "This folder has no scenarios and no folders.", "dim")
        self.draw_notice(canvas)


def _readable(path: Path) -> Path:
    """The folder's full path. The tree would show one that cannot be read as empty, and not say why."""
    try:
        os.scandir(folder := path.resolve()).close()
    except (OSError, ValueError, RuntimeError) as error:
        raise PoultryError(f"Cannot open {quoted(str(path))}: {getattr(error, 'strerror', error)}.") from None
    return folder
