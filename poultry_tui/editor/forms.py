"""What the editor can set in a scenario of any game, each as one line of text."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, NamedTuple

from poultry_tui.content.formats import LARGE
from poultry_tui.content.generals import seatable
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.words import listed, quoted
from poultry_tui.editor.draft import ScenarioEdits
from poultry_tui.screens.dialogs import AskText, Question
from poultry_tui.tui.lines import clipped
from poultry_tui.tui.menu import Item


class Setting(NamedTuple):
    label: str
    text: str
    """Its value now, as it would be typed."""
    accept: Callable[[str], object]
    example: str = ""


def about(scenario_edits: ScenarioEdits) -> list[Setting]:
    data = scenario_edits.data

    def put_text(key: str, text: str) -> None:
        scenario_edits.put((key,), text or None)

    def brief(text: str) -> None:
        put_text("briefing", text and "".join(f"{line.strip()}\n" for line in text.strip("| ").split("|")))

    def head_starts(text: str) -> None:
        tables = [[whole_number(word) for word in part.split()] for part in text.split(",") if part.strip()]
        if any(not 2 <= len(starts) <= scenario_edits.format.most_players for starts in tables):
            raise PoultryError("Write a number for each seat, and a comma between sizes of table: `0 3, 0 1 2`.")
        # A size of table that is left out may be inherited, so it is removed by name.
        wanted = dict.fromkeys(data.get("head_start") or {}) | {str(len(starts)): starts for starts in tables}
        scenario_edits.put_all({("head_start", players): starts for players, starts in wanted.items()})

    starts = ", ".join(" ".join(map(str, numbers or [])) for numbers in (data.get("head_start") or {}).values())
    settings = [
        Setting("Title", data["name"], partial(put_text, "name")),
        Setting("Description", data.get("description") or "", partial(put_text, "description")),
        Setting("Players", "{min}-{max}".format(**data["players"]), scenario_edits.seat),
        Setting("Author", data.get("author") or "", partial(put_text, "author")),
        Setting("Briefing", " | ".join((data.get("briefing") or "").splitlines()), brief, "a `|` starts a new line"),
    ]
    if "head_start" in scenario_edits.format.seat_keys:
        settings.append(Setting("Head starts", starts, head_starts, "by seat for each size of table, as `0 3, 0 1 2`"))
    return settings


def side(scenario_edits: ScenarioEdits, number: int) -> list[Setting]:
    now, players, setting = scenario_edits.sides[number], seatable(), partial(side_setting, scenario_edits, number)
    return [
        setting("Name", now.get("name") or "", ("name",), str, ""),
        setting("Player", now.get("player") or "", ("player",), lambda t: one_of(t, players), listed(players, "or")),
    ]


def side_setting(
    scenario_edits: ScenarioEdits,
    number: int,
    label: str,
    text: str,
    keys: tuple[str, ...],
    read: Callable[[str], object],
    example: str,
) -> Setting:
    def accept(typed: str) -> None:
        scenario_edits.put(("sides", str(number), *keys), read(typed) if typed else None)

    return Setting(label, text, accept, example)


def whole_number(text: str) -> int:
    if not (text.isdecimal() and int(text) <= LARGE):
        raise PoultryError(f"{quoted(text)} is not a whole number from 0 to {LARGE:,}.")
    return int(text)


def one_of(text: str, words: tuple[str, ...]) -> str | None:
    if text and text.lower() not in words:
        raise PoultryError(f"Write {listed(words, 'or')}.")
    return text.lower() or None


# JOINED: The editor's menus for what a scenario of any game has: its title, author, briefing, head starts and sides.
DETAIL_WIDTH = 50


class ScenarioForms:
    note = "All else is set in the file, with a text editor."

    def __init__(self, scenario_edits: ScenarioEdits, open_page: Callable[[Any], None]) -> None:
        self.scenario_edits, self.open_page = scenario_edits, open_page

    def about(self) -> None:
        self._menu("About this scenario", self.note, *self._items(about(self.scenario_edits)), *self._submenus())

    def _submenus(self) -> list[Item]:
        if "sides" not in self.scenario_edits.format.seat_keys:
            return []
        return [Item("Sides", self._sides, clipped(", ".join(self.scenario_edits.side_names), DETAIL_WIDTH))]

    def _sides(self) -> None:
        def resize(step: int) -> None:
            self.scenario_edits.add_sides(step)
            self._sides()

        names = self.scenario_edits.side_names
        items = [Item(clipped(name, 30), partial(self._side, number)) for number, name in enumerate(names)]
        items.append(Item("Add a side" if names else "Make it a set piece", partial(resize, 1)))
        if names:
            items.append(Item("Remove the last" if len(names) > 2 else "Remove both", partial(resize, -1)))
        self._menu("Sides", "A set piece has one side for each seat.", *items)

    def _side(self, number: int) -> None:
        items = self._items(side(self.scenario_edits, number))
        self._menu(self.scenario_edits.side_names[number], "Its name, and who usually plays it.", *items)

    def _menu(self, heading: str, line: str, *items: Item) -> None:
        self.open_page(Question(heading, [line], items))

    def _items(self, settings: Iterable[Setting]) -> list[Item]:
        return [Item(clipped(s.label, 20), partial(self._ask, s), clipped(s.text, DETAIL_WIDTH)) for s in settings]

    def _ask(self, setting: Setting) -> None:
        def accept(text: str) -> None:
            if text != setting.text:  # so that looking at a value never rewrites it
                setting.accept(text)

        question = f"{setting.label}: {setting.example}" if setting.example else setting.label
        self.open_page(AskText(question, accept, setting.text, most=len(setting.text) + 1000))
