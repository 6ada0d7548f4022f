"""What the editor can set beyond the land itself, each as one line of text: regions, sides and head starts."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from poultry_tui.content.formats.bangar import BangarFormat
from poultry_tui.content.formats.base import LARGE
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.levels import HUMAN, LEVELS
from poultry_tui.core.scenario import Data
from poultry_tui.core.words import listed, quoted, suggestion
from poultry_tui.games.bangar.land import TERRAINS
from poultry_tui.workshop.surveyor import Surveyor


class Setting(NamedTuple):
    label: str
    text: str
    """Its value now, as it would be typed."""
    accept: Callable[[str], object]
    example: str = ""


def about(surveyor: Surveyor) -> list[Setting]:
    data = surveyor.data

    def put_text(key: str, text: str) -> None:
        surveyor.put((key,), text or None)

    def brief(text: str) -> None:
        put_text("briefing", text and "".join(f"{line.strip()}\n" for line in text.strip("| ").split("|")))

    def head_starts(text: str) -> None:
        tables = [[_number(word) for word in part.split()] for part in text.split(",") if part.strip()]
        if any(not 2 <= len(starts) <= BangarFormat.most_players for starts in tables):
            raise PoultryError("Write a number for each seat, and a comma between sizes of table: `0 3, 0 1 2`.")
        # A size of table that is left out may be inherited, so it is removed by name.
        wanted = dict.fromkeys(data.get("head_start") or {}) | {str(len(starts)): starts for starts in tables}
        surveyor.put_all({("head_start", players): starts for players, starts in wanted.items()})

    starts = ", ".join(" ".join(map(str, numbers or [])) for numbers in (data.get("head_start") or {}).values())
    return [
        Setting("Title", data["name"], partial(put_text, "name")),
        Setting("Description", data.get("description") or "", partial(put_text, "description")),
        Setting("Players", "{min}-{max}".format(**data["players"]), surveyor.seat),
        Setting("Author", data.get("author") or "", partial(put_text, "author")),
        Setting("Briefing", " | ".join((data.get("briefing") or "").splitlines()), brief, "a `|` starts a new line"),
        Setting("Head starts", starts, head_starts, "points by seat for each size of table, as `0 3, 0 1 2`"),
    ]


def terrain(surveyor: Surveyor, id_: str) -> Setting:
    def accept(text: str) -> None:
        surveyor.describe(id_, "terrain", _word(text, TERRAINS))

    return Setting("Terrain", surveyor.territories.get(id_, {}).get("terrain") or "", accept, listed(TERRAINS, "or"))


def region(surveyor: Surveyor, name: str) -> Setting:
    def accept(text: str) -> None:
        land, _, bonus = text.partition("+")
        if text and not (land.strip() and bonus):
            raise PoultryError("Write its territories and then its bonus, as in `A B +2`.")
        entry = {"territories": _ids(surveyor, land), "bonus": _number(bonus.strip())} if text else None
        surveyor.put(("regions", name), entry)

    now = surveyor.regions.get(name)
    text = f"{_spaced(now.get('territories'))} +{now.get('bonus') or 0}" if now else ""
    return Setting(name, text, accept, "territories and bonus, as `A B +2`; nothing removes it")


def side(surveyor: Surveyor, number: int) -> list[Setting]:
    now = surveyor.sides[number]
    goal, army, holds = (now.get(key) or {} for key in ("goal", "army", "holds"))

    def setting(label: str, text: str, keys: tuple[str, ...], read: Callable[[str], object], example: str) -> Setting:
        def accept(typed: str) -> None:
            surveyor.put(("sides", str(number), *keys), read(typed) if typed else None)

        return Setting(label, text, accept, example)

    def forces(text: str) -> Data:
        parts = [part.split() for part in text.replace(":", " ").split(",") if part.strip()]
        return {id_: "".join(force) for ids, *force in parts for id_ in _ids(surveyor, ids)}

    players = (HUMAN, *LEVELS)
    return [
        setting("Name", now.get("name") or "", ("name",), str, ""),
        setting("Player", now.get("player") or "", ("player",), lambda t: _word(t, players), listed(players, "or")),
        setting(
            "Army",
            ", ".join(f"{count} {kind}" for kind, count in army.items()),
            ("army",),
            surveyor.counts,
            "what differs from the usual, as `4 infantry, 0 cavalry`",
        ),
        setting(
            "Holds",
            ", ".join(f"{id_} {force or ''}".strip() for id_, force in holds.items()),
            ("holds",),
            forces,
            "territories and their units, as `A ipp, B i, C`",
        ),
        setting("Goal: take", _spaced(goal.get("take")), ("goal", "take"), partial(_ids, surveyor), "such as `A B`"),
        setting("Goal: points", str(goal.get("points") or ""), ("goal", "points"), _number, "the score that wins"),
        setting(
            "Goal: outlast",
            "yes" if goal.get("outlast") else "",
            ("goal", "outlast"),
            lambda text: _word(text, ("yes", "no")) == "yes" or None,
            "yes or no",
        ),
    ]


def _spaced(ids: list[str | None] | None) -> str:
    return " ".join(id_ or "?" for id_ in ids or [])


def _ids(surveyor: Surveyor, text: str) -> list[str]:
    ids = list(dict.fromkeys(re.findall(r"[^\s,]", text)))
    for id_ in ids:
        if id_ not in surveyor.territories:
            raise PoultryError(f"There is no territory {quoted(id_)}; {suggestion(id_, surveyor.territories)}")
    return ids


def _number(text: str) -> int:
    if not (text.isdecimal() and int(text) <= LARGE):
        raise PoultryError(f"{quoted(text)} is not a whole number from 0 to {LARGE:,}.")
    return int(text)


def _word(text: str, words: tuple[str, ...]) -> str | None:
    if text and text.lower() not in words:
        raise PoultryError(f"Write {listed(words, 'or')}.")
    return text.lower() or None
