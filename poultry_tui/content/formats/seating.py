"""The keys that describe the seats in either game: `head_start` and `sides`."""

from typing import Any

from poultry_tui.content.formats.base import fill_players
from poultry_tui.content.generals import ID, seatable
from poultry_tui.content.problems import Report, Trail
from poultry_tui.content.shapes import Field, Fields, Many, MapOf, Number, Shape, Text, Word, bare
from poultry_tui.content.tree import Node
from poultry_tui.core.scenario import Data
from poultry_tui.core.words import count


class PlayerName(Shape):
    """A person, a level or a general. A file can never name an outside bot, since that is a command to run."""

    def read(self, node: Node, trail: Trail, report: Report, inherited: Any = None) -> str | None:
        # A saved game must still open when the general whom its scenario names has gone.
        is_stored = not node.place.source.lines
        if is_stored and ID.fullmatch(bare(node)):
            return bare(node).lower()
        return Word(seatable()).read(node, trail, report)

    def schema(self) -> Data:
        return Word(seatable()).schema()


def keys(most_players: int, largest_start: int, start_help: str, side_keys: dict[str, Field]) -> dict[str, Field]:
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


def fill(data: Data, usual_most: int, report: Report) -> None:
    """Write out `players`, which any `sides` decide."""
    if not (sides := data.get("sides")):
        fill_players(data, usual_most, report)
        return
    written = data.get("players") or {}
    allowed = (written.get("min") or 2) <= len(sides) <= (written.get("max") or len(sides))
    if report.written_here(("players",)) and not allowed:
        message = f"there are {len(sides)} `sides`, so it is for {len(sides)} players; remove `players`"
        report.error(("players",), message)
    data["players"] = {"min": len(sides), "max": len(sides)}


def check(data: Data, report: Report) -> None:
    for players, starts in (data.get("head_start") or {}).items():
        trail = ("head_start", players)
        if starts is not None and len(starts) != int(players):
            message = f"{players} players need {players} head starts, not {count(len(starts), 'number')}"
            report.error(trail, f"{message}; write one for each seat, with 0 for none")
        elif report.written_here(trail) and not data["players"]["min"] <= int(players) <= data["players"]["max"]:
            message = f"this scenario never has {players} players; remove this, or change `players`"
            report.warn(trail, message, report.key(trail))
