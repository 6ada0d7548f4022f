"""The editor's menus for what a scenario of any game has. Each setting is shown and typed as one line of text."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

from poultry_tui.content.formats import LARGE
from poultry_tui.content.generals import seatable
from poultry_tui.content.rewrite import KeyPath
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.words import listed, quoted
from poultry_tui.editor.draft import ScenarioEdits
from poultry_tui.screens.base import BaseScreen
from poultry_tui.screens.dialogs import AskText, Question
from poultry_tui.tui.canvas import Canvas
from poultry_tui.tui.key_actions import KeyAction
from poultry_tui.tui.lines import clipped
from poultry_tui.tui.menu import Item

DETAIL_WIDTH = 50


class Setting(NamedTuple):
    label: str
    text: str
    """Its value now, as it would be typed."""
    accept: Callable[[str], object]
    example: str = ""


def setting_at(
    edits: ScenarioEdits,
    label: str,
    trail: KeyPath,
    read: Callable[[str], object] = str,
    show: Callable[[Any], str] = str,
    example: str = "",
) -> Setting:
    """The setting for one value of the file. `read` and `show` turn text into it and back. No text removes it."""
    now = edits.get(*trail)
    return Setting(
        label, show(now) if now else "", lambda text: edits.put(trail, read(text) if text else None), example
    )


def scenario_settings(edits: ScenarioEdits) -> list[Setting]:
    by_players, players = edits.get("head_start") or {}, edits.get("players")

    def read_lines(text: str) -> str:
        return "".join(f"{line.strip()}\n" for line in text.strip("| ").split("|"))

    def show_lines(text: str) -> str:
        return " | ".join(text.splitlines())

    def set_head_starts(text: str) -> None:
        typed = [[whole_number(word) for word in part.split()] for part in text.split(",") if part.strip()]
        if any(not 2 <= len(starts) <= edits.format.most_players for starts in typed):
            raise PoultryError("Write a number for each seat, then a comma and those for more players: `0 3, 0 1 2`.")
        # A number of players that is left out may be inherited, so it is removed by name.
        wanted = dict.fromkeys(by_players) | {str(len(starts)): starts for starts in typed}
        edits.put_all({("head_start", size): starts for size, starts in wanted.items()})

    settings = [
        setting_at(edits, "Title", ("name",)),
        setting_at(edits, "Description", ("description",)),
        Setting("Players", "-".join(map(str, dict.fromkeys(players.values()))), edits.set_players),
        setting_at(edits, "Author", ("author",)),
        setting_at(edits, "Briefing", ("briefing",), read_lines, show_lines, "a `|` starts a new line"),
    ]
    if "head_start" in edits.format.seat_keys:
        now = ", ".join(" ".join(map(str, starts or [])) for starts in by_players.values())
        settings.append(Setting("Head starts", now, set_head_starts, "by seat, then for more players, as `0 3, 0 1 2`"))
    return settings


def side_settings(edits: ScenarioEdits, number: int) -> list[Setting]:
    side, players = ("sides", str(number)), seatable()
    return [
        setting_at(edits, "Name", (*side, "name")),
        setting_at(edits, "Player", (*side, "player"), partial(one_of, players), example=listed(players, "or")),
    ]


def whole_number(text: str) -> int:
    if not (text.isdecimal() and int(text) <= LARGE):
        raise PoultryError(f"{quoted(text)} is not a whole number from 0 to {LARGE:,}.")
    return int(text)


def one_of(words: tuple[str, ...], text: str) -> str:
    if text.lower() not in words:
        raise PoultryError(f"Write {listed(words, 'or')}.")
    return text.lower()


class Form(Question):
    """A menu that stays open until Esc, and shows each value as it now is."""

    def __init__(self, heading: str, line: str, items: Callable[[], list[Item]]) -> None:
        super().__init__(heading, [line], [])
        self.items = items
        self.menu.set(items())

    def repaint(self) -> None:
        self.menu.set(self.items())
        self.fit()
        for below, screen in pairwise(self.app.screen_stack):
            if screen is self and isinstance(below, BaseScreen):
                below.repaint()
        super().repaint()

    def actions(self) -> list[KeyAction]:
        return [*self.menu.actions("Change"), KeyAction("back", self.leave, "Back")]

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        self.draw_notice(canvas)


class ScenarioForms:
    note = "All else is set in the file, with a text editor."

    def __init__(self, edits: ScenarioEdits, open_page: Callable[[Any], None]) -> None:
        self.edits, self.open_page = edits, open_page

    def about(self) -> None:
        self._form(
            "About this scenario", self.note, lambda: self._items(scenario_settings(self.edits)) + self._submenus()
        )

    def _submenus(self) -> list[Item]:
        if "sides" not in self.edits.format.seat_keys:
            return []
        return [self._submenu("Sides", self._sides, self.edits.side_names)]

    def _submenu(self, label: str, open_menu: Callable[[], None], names: Iterable[str]) -> Item:
        return Item(label, open_menu, clipped(", ".join(names), DETAIL_WIDTH))

    def _sides(self) -> None:
        self._form("Sides", "A set piece has one side for each seat.", self._side_items)

    def _side_items(self) -> list[Item]:
        names, resize = self.edits.side_names, self.edits.add_sides
        items = [Item(clipped(name, 30), partial(self._side, number)) for number, name in enumerate(names)]
        items.append(Item("Add a side" if names else "Make it a set piece", partial(resize, 1)))
        if names:
            items.append(Item("Remove the last" if len(names) > 2 else "Remove both", partial(resize, -1)))
        return items

    def _side(self, number: int) -> None:
        note = "Its name, and who usually plays it."
        self._form(f"Side {number + 1}", note, lambda: self._items(side_settings(self.edits, number)))

    def _form(self, heading: str, line: str, items: Callable[[], list[Item]]) -> None:
        self.open_page(Form(heading, line, items))

    def _items(self, settings: Iterable[Setting]) -> list[Item]:
        return [Item(clipped(s.label, 20), partial(self._ask, s), clipped(s.text, DETAIL_WIDTH)) for s in settings]

    def _ask(self, setting: Setting) -> None:
        def accept(text: str) -> None:
            if text != setting.text:  # so that looking at a value never rewrites it
                setting.accept(text)

        question = f"{setting.label}: {setting.example}" if setting.example else setting.label
        self.open_page(AskText(question, accept, setting.text, most=len(setting.text) + 1000))
