"""`Format`, which describes a game's scenario files, and the parts that formats share: seats, tips and maps."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from rich.cells import cell_len

from poultry_tui.content.generals import ID, seatable
from poultry_tui.content.problems import Place, Report, Trail
from poultry_tui.content.shapes import Field, Fields, Lines, Many, MapOf, Number, Shape, Text, Word, bare, refuse
from poultry_tui.content.yaml_tree import Node
from poultry_tui.core.game import Event
from poultry_tui.core.scenario import Data
from poultry_tui.core.words import count, quoted
from poultry_tui.games import GAMES

G = TypeVar("G")
S = TypeVar("S")

LARGE = 1_000_000
"""The bound on numbers that the rules leave open."""
WATER = "."
GROUND = {
    WATER: "water", "g": "grass", "f": "fields", "w": "woods", "h": "hills", "m": "marsh", "s": "sand", "p": "peaks",
    "r": "river", "v": "village", "k": "keep",
}  # fmt: skip
"""What each character stands for, on the map of a campaign or a march."""
MOST_COLUMNS, MOST_ROWS = 120, 60
START = "start"
"""The name of the tip that every game has, which is shown at the player's first move."""


class Situation(NamedTuple, Generic[G, S]):
    """A position in which the player is asked for a move."""

    game: G
    state: S
    seat: int
    events: Sequence[Event]
    """All that has happened so far."""

    def has_seen(self, kind: type[Event]) -> bool:
        return any(isinstance(event, kind) for event in self.events)


class RuleTip(NamedTuple, Generic[G, S]):
    """A rule, as it is explained to a player who meets it for the first time."""

    title: str
    matters: Callable[[Situation[G, S]], object]
    """True once the tip is due."""
    rule: Callable[[G], str]
    """The rule in words, with the scenario's own numbers."""
    keys: str = ""
    """How to do it on the screen. An action's name in braces stands for its key."""
    typed: str = ""
    """How to do it with `--plain`."""


class Format(ABC):
    """The keys of one game's scenario files, with their defaults and checks."""

    most_players: ClassVar[int]
    keys: ClassVar[dict[str, Field]]
    rules: ClassVar[dict[str, Field]]
    seat_keys: ClassVar[dict[str, Field]] = {}
    """From `seat_fields`, for a game that takes `sides` and `head_start`."""
    replaces: ClassVar[dict[str, tuple[str, ...]]] = {}
    """A key that, when written, also discards these keys of the parent."""
    standard_file: ClassVar[Path | None] = None
    """The game's standard scenario, if that is not the bundled `scenarios/NAME.yaml`."""
    tips: ClassVar[dict[str, RuleTip[Any, Any]]] = {}
    """The rules that a mission can teach, by the names that a campaign gives them."""
    rated_lengths: ClassVar[dict[str, int]] = {}
    """Each rule that only sets the game's length, and the least that it may be changed to in a rated game."""
    blank: ClassVar[str] = ""
    """For a game that can be painted in the editor: the text of a new, empty scenario."""

    def family(self, rules: Data) -> str:
        """The name under which the bots' strengths are measured for these rules."""
        return "usual"

    def __init__(self) -> None:
        players = Number(2, self.most_players)
        bounds = {"min": Field(players, "The fewest players."), "max": Field(players, "The most players.")}
        self.shape = Fields(
            {
                "game": Field(Word(GAMES), "Which game this is a scenario of."),
                "extends": Field(Text(), "A scenario to start from: its name, or a path from this file."),
                "name": Field(Text(), "The name shown in menus."),
                "author": Field(Text(), "Who made it."),
                "description": Field(Text(), "A sentence on why to play it."),
                "briefing": Field(Lines(), "Text shown before the first move, and again with the rules."),
                "players": Field(
                    Fields(bounds, short=("min", "max")), "How many may play: one number, or `{min: 2, max: 4}`."
                ),
                **self.keys,
                **self.seat_keys,
                "rules": Field(Fields(self.rules), "The numbers and house rules."),
            }
        )

    @abstractmethod
    def fill(self, data: Data, standard: Data, report: Report) -> None:
        """Write out this game's defaults. `data` may hold None where a value was refused."""

    @abstractmethod
    def check(self, data: Data, report: Report) -> None:
        """Report whatever makes no sense."""


def format_of(game: str) -> Format:
    return _instance_of(GAMES[game].load("format"))


def all_formats() -> dict[str, Format]:
    return {game: format_of(game) for game in GAMES}


@cache
def _instance_of(kind: type[Format]) -> Format:
    return kind()


class PlayerName(Shape):
    """A person, a level or a general. A file can never name an external bot, since that is a command to run."""

    def read(self, node: Node, trail: Trail, report: Report, inherited: Any = None) -> str | None:
        # A saved game must still open when the general whom its scenario names has gone.
        is_stored = not node.place.source.lines
        if is_stored and ID.fullmatch(bare(node)):
            return bare(node).lower()
        return Word(seatable()).read(node, trail, report)

    def schema(self) -> Data:
        return Word(seatable()).schema()


def seat_fields(
    most_players: int, largest_start: int, start_help: str, side_keys: dict[str, Field]
) -> dict[str, Field]:
    """The keys `sides` and `head_start`. `side_keys` are what a side has in this game alone."""
    side = Fields(
        {
            "name": Field(Text(), "What this side is called."),
            **side_keys,
            "player": Field(
                PlayerName(), "Who sits here unless someone chooses otherwise: `human`, a level or a general."
            ),
        }
    )
    starts = Many(Number(0, largest_start), "[0, 3]", 2, most_players, "head starts")
    return {
        "sides": Field(
            Many(side, "- {name: Garrison}", 2, most_players, "sides"),
            "One entry for each seat, in order. It fixes the number of players.",
        ),
        "head_start": Field(MapOf(Number(2, most_players), starts, "{2: [0, 3]}"), start_help),
    }


def fill_players(data: Data, usual_most: int, report: Report) -> None:
    """Write out `players`, which any `sides` decide."""
    written = data.get("players") or {}
    least = written.get("min") or 2
    most = written.get("max") or max(least, usual_most)
    if sides := len(data.get("sides") or ()):
        if report.written_here(("players",)) and not least <= sides <= (written.get("max") or sides):
            report.error(("players",), f"there are {sides} `sides`, so it is for {sides} players; remove `players`")
        least = most = sides
    elif least > most:
        report.error(("players", "min"), f"`min` is more than `max`; write {most} or less")
    data["players"] = {"min": least, "max": most}


def check_head_starts(data: Data, report: Report) -> None:
    for players, starts in (data.get("head_start") or {}).items():
        if starts is not None and len(starts) != int(players):
            message = f"{players} players need {players} head starts, not {count(len(starts), 'number')}"
            report.error(("head_start", players), f"{message}; write one for each seat, with 0 for none")
        else:
            warn_if_never_seated(data, "head_start", players, "scenario", report)


def warn_if_never_seated(data: Data, key: str, players: str, noun: str, report: Report) -> None:
    """Warn of an entry under `key` for a number of players that the scenario does not allow."""
    trail = (key, players)
    if report.written_here(trail) and not data["players"]["min"] <= int(players) <= data["players"]["max"]:
        message = f"this {noun} never has {players} players; remove this, or change `players`"
        report.warn(trail, message, report.key(trail))


def is_id(text: str) -> bool:
    return len(text) == 1 and text.isalnum() and cell_len(text) == 1


def cell_place(report: Report, row: int, column: int) -> Place:
    start = report.place(("map", row))
    return start._replace(column=start.column + column)


class Drawing(Shape):
    """Rows of cells, as a block of text or as a list."""

    def read(self, node: Node, trail: Trail, report: Report, inherited: Any = None) -> str | None:
        if node.style in ("folded", ">"):
            message = "without a bar YAML joins these rows into one; write `map: |`, with the rows below it"
            report.error(trail, message, report.key(trail))
            return None
        rows = _rows(node)
        drawn = [index for index, (row, _) in enumerate(rows) if row.strip()]
        if not drawn:
            refuse(node, trail, report, "`map: |`, and below it rows of letters such as `AABB`")
            return None
        rows = rows[drawn[0] : drawn[-1] + 1]
        report.values.update({(*trail, index): place for index, (_, place) in enumerate(rows)})
        for index, (row, _) in enumerate(rows):
            if index >= MOST_ROWS or len(row) > MOST_COLUMNS:
                message = f"the map is past the limit of {MOST_COLUMNS} × {MOST_ROWS} cells; draw it smaller"
                column = MOST_COLUMNS if index < MOST_ROWS else 0
                report.error(trail, message, cell_place(report, index, column))
                return None
        odd: dict[str, Place] = {}
        for index, (row, _) in enumerate(rows):
            for column, cell in enumerate(row):
                if cell not in (WATER, " ") and not is_id(cell):
                    odd.setdefault(cell, cell_place(report, index, column))
        for cell, place in odd.items():
            what = "a tab" if cell == "\t" else quoted(cell)
            report.error(trail, f"{what} cannot be a cell; write a one-column letter or digit, or `.` for water", place)
        return None if odd else "".join(f"{row}\n" for row, _ in rows)

    def schema(self) -> Data:
        return {"anyOf": [{"type": "string"}, {"type": "array", "items": {"type": ["string", "number"]}}]}


def _rows(node: Node) -> list[tuple[str, Place]]:
    if node.items is not None:
        cells = [(item, item.items or [item]) for item in node.items]
        return [
            _located("".join(c.typed if c.text is None else c.text for c in row), item.place) for item, row in cells
        ]
    lines = (node.text or "").replace("\r\n", "\n").split("\n")
    if node.style != "|":
        return [_located(line, node.place) for line in lines]
    return [_located(line, Place(node.place.source, node.place.line + n)) for n, line in enumerate(lines, 1)]


def _located(row: str, place: Place) -> tuple[str, Place]:
    """A row, and the place of its first cell on the line where it was written."""
    found = place.text.rfind(row) if place.column == 1 else place.text.find(row, place.column - 1)
    return row.rstrip(" "), place._replace(column=found + 1) if found >= 0 else place
