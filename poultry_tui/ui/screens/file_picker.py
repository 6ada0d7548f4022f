"""Finding a scenario file on disk."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from textual.app import ComposeResult

from poultry_tui.content.folders import is_file, yaml_files
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.words import printable, quoted
from poultry_tui.ui.key_actions import KeyAction, either_way
from poultry_tui.ui.paint.canvas import Canvas
from poultry_tui.ui.paint.lines import Span
from poultry_tui.ui.screens.base import BaseScreen
from poultry_tui.ui.screens.dialogs import AskText
from poultry_tui.ui.widgets.bars import KeyBar, TitleBar
from poultry_tui.ui.widgets.canvas_widget import CanvasWidget
from poultry_tui.ui.widgets.menu import Item, Menu


class FilePicker(BaseScreen):
    def __init__(self, accept: Callable[[Path], object]) -> None:
        super().__init__()
        self.accept = accept
        self.folder, self.menu = Path(), Menu()

    def compose(self) -> ComposeResult:
        yield TitleBar(
            lambda: "Open a scenario",
            lambda: printable(str(Path("…", *self.folder.parts[-2:]) if len(self.folder.parts) > 3 else self.folder)),
        )
        yield CanvasWidget(self._draw)
        yield KeyBar(self.offers)

    def on_mount(self) -> None:
        self.attempt(partial(self._go, Path()))

    def _go(self, path: Path) -> None:
        if is_file(path):
            self.close_and(partial(self.accept, path.resolve()))
            return
        try:
            folder = path.resolve()
            with os.scandir(folder) as entries:
                inside = sorted(entry.name for entry in entries if entry.is_dir() and not entry.name.startswith("."))
        except (OSError, ValueError, RuntimeError) as error:
            raise PoultryError(f"Cannot open {quoted(str(path))}: {getattr(error, 'strerror', error)}.") from None
        files = [Item(printable(file.name), partial(self._go, file)) for file in yaml_files(folder)]
        folders = [
            Item([Span(f"{printable(name)}/", "secondary")], partial(self._go, folder / name))
            for name in ("..", *inside)
        ]
        self.folder, self.menu = folder, Menu([*files, *folders])

    def _type_path(self) -> None:
        def accept(typed: str) -> None:
            self.call_later(self.attempt, partial(self._go, self.folder / os.path.expanduser(typed)))  # noqa: PTH111

        self.open(AskText("A file or a folder", accept, most=1000))

    def offers(self) -> list[KeyAction]:
        return [
            *self.menu.offers("Open"),
            *either_way("page_up", "page_down", self.menu.leap),
            KeyAction("left", partial(self._go, self.folder.parent), "Up a folder"),
            KeyAction("type_move", self._type_path, "Type a path"),
            *self.exits(),
        ]

    def _draw(self, canvas: Canvas) -> None:
        margin = max(1, (canvas.width - 78) // 2)
        self.menu.draw(canvas, canvas.region.shrink((1, margin, 1, margin)), self.home)
        self.draw_notice(canvas)
