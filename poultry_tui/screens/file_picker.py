"""Finding a scenario file on disk."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import dropwhile
from pathlib import Path
from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Container

from poultry_tui.content.files import RISK_SUFFIX, YAML_SUFFIXES, is_file
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.words import printable, quoted
from poultry_tui.screens.base import BaseScreen
from poultry_tui.screens.dialogs import AskText
from poultry_tui.tui.canvas import Canvas
from poultry_tui.tui.canvas_widget import CanvasWidget
from poultry_tui.tui.key_actions import KeyAction, either_way
from poultry_tui.tui.lines import Line, Span
from poultry_tui.tui.menu import Item, Menu
from poultry_tui.tui.scrolling import ItemList

MAX_WIDTH = 78
SUFFIXES = (*YAML_SUFFIXES, RISK_SUFFIX)


class _Entry(NamedTuple):
    path: Path
    depth: int
    is_folder: bool
    is_open: bool = False

    @property
    def label(self) -> Line:
        indent, name = "  " * (self.depth + 1), printable(self.path.name)
        if not self.is_folder:
            return f"{indent}  {name}"
        return [Span(indent + ("- " if self.is_open else "+ "), "dim"), Span(f"{name}/", "secondary")]


def _entries_in(folder: Path, depth: int) -> list[_Entry]:
    """The folders and then the scenario files, without hidden ones."""
    try:
        paths = [path for path in folder.resolve().iterdir() if not path.name.startswith(".")]
    except (OSError, ValueError, RuntimeError) as error:
        raise PoultryError(f"Cannot open {quoted(str(folder))}: {getattr(error, 'strerror', error)}.") from None
    paths.sort(key=lambda path: path.name.lower())
    folders = [_Entry(path, depth, True) for path in paths if os.path.isdir(path)]  # noqa: PTH112
    files = [_Entry(path, depth, False) for path in paths if path.suffix.lower() in SUFFIXES and is_file(path)]
    return folders + files


class FilePicker(BaseScreen):
    """A tree of folders and scenario files, as a flat list in which an open folder is followed by its contents."""

    heading = "Open a scenario"
    scrolls = True

    def __init__(self, accept: Callable[[Path], object]) -> None:
        super().__init__()
        self.accept, self.menu = accept, Menu()
        self.list = ItemList(self.menu, indent="")
        self.list.styles.max_width = MAX_WIDTH
        self.entries: list[_Entry] = []
        try:
            self.folder = Path.cwd()
        except OSError:  # the working folder has been deleted
            self.folder = Path.home()
        with suppress(PoultryError):
            self._go(self.folder)

    def status(self) -> Line:
        return printable(str(Path("…", *self.folder.parts[-2:]) if len(self.folder.parts) > 3 else self.folder))

    def body(self) -> ComposeResult:
        yield Container(self.list, classes="centred")
        yield CanvasWidget(self.draw, id="notice")

    def _show(self, entries: list[_Entry], at: int) -> None:
        self.entries, self.menu.at = entries, at
        self.menu.set([Item(entry.label, self._choose) for entry in entries])

    def _go(self, path: Path) -> None:
        if is_file(path):
            self.close_and(partial(self.accept, path.resolve()))
        else:
            self._show(_entries_in(path, depth=0), 0)
            self.folder = path.resolve()

    def _choose(self) -> None:
        if not self.entries:
            return
        if self.entries[self.menu.at].is_folder:
            self._open_or_close(self.menu.at)
        else:
            self._go(self.entries[self.menu.at].path)

    def _open_or_close(self, at: int) -> None:
        """Opening a folder moves the highlight to the first thing in it."""
        folder = self.entries[at]
        inside = [] if folder.is_open else _entries_in(folder.path, folder.depth + 1)
        after = dropwhile(lambda entry: entry.depth > folder.depth, self.entries[at + 1 :])
        folder = folder._replace(is_open=not folder.is_open)
        self._show([*self.entries[:at], folder, *inside, *after], at + 1 if inside else at)

    def _go_up(self) -> None:
        at = self.menu.at
        if parents := [above for above in range(at) if self.entries[above].depth < self.entries[at].depth]:
            self._open_or_close(parents[-1])
        else:
            self._go(self.folder.parent)

    def _type_path(self) -> None:
        def accept(typed: str) -> None:
            if not os.path.exists(path := self.folder / os.path.expanduser(typed)):  # noqa: PTH110, PTH111
                raise PoultryError(f"There is no file or folder {quoted(typed)}.")
            self.call_later(self.attempt, partial(self._go, path))

        self.open(AskText("A file or a folder", accept, most=1000))

    def actions(self) -> list[KeyAction]:
        return [
            KeyAction("choose", self._choose, "Open"),
            *either_way("up", "down", self.menu.move, "Move"),
            *(action._replace(label="") for action in self.list.actions()),
            KeyAction("left", self._go_up, "Up a folder"),
            KeyAction("right", self._choose),
            KeyAction("type_move", self._type_path, "Type a path"),
            *self.exits(),
        ]

    def draw(self, canvas: Canvas) -> None:
        if not self.entries:
            canvas.centre(0, "This folder has no scenarios and no folders.", "dim")
        self.draw_notice(canvas)
