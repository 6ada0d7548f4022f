"""A long list of choices, on Textual's OptionList."""

from collections.abc import Sequence

from textual.content import Content
from textual.strip import Strip
from textual.style import Style as VisualStyle
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from poultry_tui.ui.key_actions import KeyAction
from poultry_tui.ui.paint.lines import Span, spans, width_of
from poultry_tui.ui.widgets.canvas_widget import Clicked, ThemedWidget
from poultry_tui.ui.widgets.menu import Item, Menu
from poultry_tui.ui.widgets.scrolling import highlighted, rich_text


class ItemList(OptionList, ThemedWidget, can_focus=False):
    """Shows a `Menu`, which holds the items and the highlight, so that keys work before the list is on screen."""

    def __init__(self, menu: Menu) -> None:
        super().__init__()
        self.menu = menu
        self.lit = True
        """False while the keys go to something else on the screen."""
        self._shown: object = None

    def actions(self, choose: str = "Choose") -> list[KeyAction]:
        self.menu.page = max(1, self.size.height - 1)
        return self.menu.actions(choose)

    def redraw(self) -> None:
        items = self.menu.items
        shown = self.user.palette, self.lit, [(item.label, item.detail, item.usable) for item in items]
        if shown != self._shown:
            self._shown, top = shown, self.scroll_y
            self.set_options(self._options_for(items))
            self.scroll_y = top
            self.refresh()
        self.highlighted = self.menu.at

    def _options_for(self, items: Sequence[Item]) -> list[Option]:
        column = 2 + max((width_of(item.label) for item in items if item.detail), default=0)
        options = []
        for item in items:
            gap = Span(" " * (column - width_of(item.label)) if item.detail else "")
            text = rich_text(["  ", *spans(item.label), gap, *spans(item.detail, "dim")], self.user.palette)
            # Content.from_rich_text would turn the terminal's own sixteen colours into fixed ones.
            parts = [
                (part.text, VisualStyle.from_rich_style(part.style))
                for part in text.render(self.app.console)
                if part.style
            ]
            options.append(Option(Content.assemble(*parts), disabled=not item.usable))
        return options

    def render_line(self, y: int) -> Strip:
        row = super().render_line(y)
        return highlighted(row, self.user.palette) if self.lit and y + self.scroll_offset.y == self.highlighted else row

    def on_option_list_option_selected(self, message: OptionList.OptionSelected) -> None:
        self.post_message(Clicked(lambda: self.menu.click(message.option_index)))
