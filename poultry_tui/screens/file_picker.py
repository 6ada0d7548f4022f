"""Finding a scenario file on disk."""

import asyncio
import os
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from rich.style import Style
from rich.text import Text, TextType
from textual import events
from textual.app import ComposeResult
from textual.containers import Container
from textual.strip import Strip
from textual.widgets import DirectoryTree
from textual.widgets.directory_tree import DirEntry
from textual.widgets.tree import TreeNode

from poultry_tui.content.files import YAML_SUFFIXES, is_file
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.words import printable, quoted
from poultry_tui.screens.base import BaseScreen
from poultry_tui.screens.dialogs import AskText
from poultry_tui.tui.canvas import Canvas
from poultry_tui.tui.canvas_widget import CanvasWidget, Clicked, Relaid, ThemedWidget
from poultry_tui.tui.key_actions import KeyAction, KeyBar, TitleBar, either_way
from poultry_tui.tui.lines import Line, Span
from poultry_tui.tui.scrolling import highlighted, rich_text


# JOINED: The folders and scenario files on disk, on Textual's DirectoryTree.
class ScenarioTree(DirectoryTree, ThemedWidget, can_focus=False):
    def __init__(self, folder: Path, choose: Callable[[], object]) -> None:
        """`choose` is called when a click has moved the cursor."""
        self.loaded = asyncio.Event()
        """Clear while a folder is being read, which Textual does in a thread."""
        super().__init__(folder)
        self.choose, self.show_root, self.show_guides, self.guide_depth = choose, False, False, 2

    @property
    def current(self) -> TreeNode[DirEntry] | None:
        return self.get_node_at_line(max(0, self.cursor_line))

    def actions(self) -> list[KeyAction]:
        return [
            *either_way("up", "down", self._step, "Move"),
            *either_way("previous", "next", self._step),
            *either_way("page_up", "page_down", lambda way: self._go(self.cursor_line + way * (self.size.height - 1))),
            *either_way("first", "last", lambda way: self._go(way * self.last_line)),
        ]

    def _step(self, way: int) -> None:
        self._go((self.cursor_line + way) % max(1, self.last_line + 1))

    def _go(self, line: int) -> None:
        self.cursor_line = line
        self.scroll_to_line(self.cursor_line, animate=False)

    def show(self, folder: Path) -> None:
        self.loaded.clear()
        self.path = folder

    async def watch_path(self) -> None:
        await super().watch_path()
        self._finish_loading(0)

    def enter(self, folder: TreeNode[DirEntry]) -> None:
        """Open a folder, and move to the first thing in it."""

        async def load() -> None:
            line = self.cursor_line
            await self.reload_node(folder)
            self._finish_loading(line + 1 if folder.children else line)

        self.loaded.clear()
        self.call_later(load)

    def close(self, folder: TreeNode[DirEntry]) -> None:
        self._go(folder.line)
        folder.collapse()

    def _finish_loading(self, line: int) -> None:
        self._go(line)
        self.loaded.set()
        self.post_message(Relaid())

    def filter_paths(self, paths: Iterable[Path]) -> Iterable[Path]:
        for path in paths:
            is_scenario = path.suffix.lower() in YAML_SUFFIXES and is_file(path)
            if not path.name.startswith(".") and (is_scenario or os.path.isdir(path)):  # noqa: PTH112
                yield path

    def process_label(self, label: TextType) -> Text:
        return Text(printable(str(label)))

    def render_label(self, node: TreeNode[DirEntry], base_style: Style, style: Style) -> Text:
        line: Line = f"    {node.label}"
        if node.allow_expand:
            line = [Span("  - " if node.is_expanded else "  + ", "dim"), Span(f"{node.label}/", "secondary")]
        return rich_text(line, self.user.palette)

    def redraw(self) -> None:
        if self.palette_changed():
            self.notify_style_update()

    def render_line(self, y: int) -> Strip:
        row, is_current = super().render_line(y), y + self.scroll_offset.y == self.cursor_line
        return highlighted(row, self.user.palette) if is_current and self.current else row

    def on_click(self, event: events.Click) -> None:
        event.prevent_default()
        if self.loaded.is_set() and (line := event.y + self.scroll_offset.y) <= self.last_line:
            self._go(line)
            self.post_message(Clicked(self.choose))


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
