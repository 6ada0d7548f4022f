"""The folders and scenario files on disk, on Textual's DirectoryTree."""

import asyncio
import os
from collections.abc import Callable, Iterable
from pathlib import Path

from rich.style import Style
from rich.text import Text, TextType
from textual import events
from textual.strip import Strip
from textual.widgets import DirectoryTree
from textual.widgets.directory_tree import DirEntry
from textual.widgets.tree import TreeNode

from poultry_tui.content.folders import YAML_SUFFIXES, is_file
from poultry_tui.core.words import printable
from poultry_tui.ui.key_actions import KeyAction, either_way
from poultry_tui.ui.paint.lines import Line, Span
from poultry_tui.ui.widgets.canvas_widget import Clicked, Relaid, ThemedWidget
from poultry_tui.ui.widgets.scrolling import highlighted, rich_text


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
