"""Games and memos as both databases hold them. SQLite lets any column hold any type, so reading checks each value."""

from __future__ import annotations

import json
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple

from poultry_tui.core.errors import PoultryError
from poultry_tui.core.words import printable
from poultry_tui.match.saves import SavedGame

if TYPE_CHECKING:
    from poultry_tui.match.match import Match

LISTED_COLUMNS = "id, played, over IS TRUE, summary"
"""What `saved_games` needs of each row."""
MAX_ID = (1 << 63) - 1
MAX_TIME = 1e11
"""Seconds since 1970. Far beyond this, a time cannot be shown as a date."""


class GameRow(NamedTuple):
    played: float
    over: bool
    summary: str
    """What a list shows, as JSON, so that listing replays nothing."""
    record: str


def row_of(match: Match, title: str = "") -> GameRow:
    """`title` is what lists call it, if not by its scenario's name."""
    from poultry_tui.match import record  # it loads the games, which the title screen does without

    return GameRow(time.time(), match.result is not None, _summary(match, title), record.write(match))


def saved_games(rows: Iterable[tuple[int, Any, int, Any]], record_of: Callable[[int], str]) -> list[SavedGame]:
    """A damaged row is rebuilt from its record, or else marked as damaged; it never stops the list."""
    games = []
    for id_, played, over, summary in rows:
        blank = SavedGame(id_, time_of(played), bool(over), "(damaged)", "", 0, [], [], None, False)
        game = _filled(blank, summary) if blank.played else None
        games.append(game or _rebuilt(blank, record_of(id_)) or blank)
    return games


def time_of(value: Any) -> float:
    """0 for a value that is no time."""
    return value if isinstance(value, float) and 0 <= value < MAX_TIME else 0.0


def json_of(value: Any) -> Any:
    """None for a value that is not JSON."""
    try:
        return json.loads(value)
    except (ValueError, TypeError, RecursionError):
        return None


def _summary(match: Match, title: str = "") -> str:
    result = match.result
    summary = {
        "scenario": title or match.game.scenario.name,
        "game": match.game.scenario.game,
        "moves": len(match.steps),
        "players": [seat.name for seat in match.seats],
        "scores": match.game.scores(match.state),
        "winners": result and result.winners,
        "assisted": match.assisted,
    }
    return json.dumps(summary)


def _filled(blank: SavedGame, summary: Any) -> SavedGame | None:
    """Keys that this release does not know are ignored."""
    match json_of(summary):
        case {
            "scenario": str(scenario),
            "game": str(game),
            "moves": int(moves),
            "players": list(players),
            "scores": list(scores),
            "winners": None | list() as winners,
            "assisted": bool(assisted),
        } if (
            len(players) == len(scores) > 0
            and all(isinstance(name, str) for name in players)
            and all(type(number) is int for number in (moves, *scores, *(winners or [])))
            and all(0 <= seat < len(players) for seat in winners or [])
        ):
            return blank._replace(
                scenario=printable(scenario),
                game=printable(game),
                moves=moves,
                players=[printable(name) for name in players],
                scores=scores,
                winners=winners,
                assisted=assisted,
            )
    return None


def _rebuilt(blank: SavedGame, text: str) -> SavedGame | None:
    from poultry_tui.match import record

    with suppress(PoultryError):
        return _filled(blank, _summary(record.read(text, f"game {blank.id}")))
    return None
