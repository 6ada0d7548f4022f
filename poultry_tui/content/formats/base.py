"""What the scenario formats of all games share."""

from abc import ABC, abstractmethod
from functools import cache
from pathlib import Path
from typing import Any, ClassVar

from poultry_tui.content.problems import Report, Trail
from poultry_tui.content.shapes import Field, Fields, Lines, Number, Shape, Text, Word
from poultry_tui.content.tips.base import RuleTip
from poultry_tui.content.tree import Node
from poultry_tui.core.scenario import Data
from poultry_tui.games import GAMES

LARGE = 1_000_000
"""The bound on numbers that the rules leave open."""


class GameName(Shape):
    """The name of a registered game, which may have been registered after the format was made."""

    def read(self, node: Node, trail: Trail, report: Report, inherited: Any = None) -> Any:
        return Word(tuple(GAMES)).read(node, trail, report)

    def schema(self) -> Data:
        return Word(tuple(GAMES)).schema()


class Format(ABC):
    """The keys of one game's scenario files, with their defaults and checks."""

    most_players: ClassVar[int]
    keys: ClassVar[dict[str, Field]]
    rules: ClassVar[dict[str, Field]]
    seat_keys: ClassVar[dict[str, Field]] = {}
    """From `seating.keys`, for a game that takes `sides` and `head_start`."""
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

    def __init__(self) -> None:
        players = Number(2, self.most_players)
        self.shape = Fields(
            {
                "game": Field(GameName(), "Which game this is a scenario of."),
                "extends": Field(Text(), "A scenario to start from: its name, or a path from this file."),
                "name": Field(Text(), "The name shown in menus."),
                "author": Field(Text(), "Who made it."),
                "description": Field(Text(), "A sentence on why to play it."),
                "briefing": Field(Lines(), "Text shown before the first move, and again with the rules."),
                "players": Field(
                    Fields(
                        {
                            "min": Field(players, "The fewest players."),
                            "max": Field(players, "The most players."),
                        },
                        short=("min", "max"),
                    ),
                    "How many may play: one number, or `{min: 2, max: 4}`.",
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


def fill_players(data: Data, usual_most: int, report: Report) -> None:
    written = data.get("players") or {}
    least = written.get("min") or 2
    most = written.get("max") or max(least, usual_most)
    if least > most:
        report.error(("players", "min"), f"`min` is more than `max`; write {most} or less")
    data["players"] = {"min": least, "max": most}
