"""What the editor can set in a scenario of any game, each as one line of text."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from poultry_tui.content.formats.base import LARGE
from poultry_tui.content.generals import seatable
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.words import listed, quoted
from poultry_tui.workshop.scribe import ScenarioEdits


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
