"""The table of results, which both databases have. On a player's own machine, the player is 0."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, Protocol

from poultry_tui.core.scenario import Data
from poultry_tui.core.words import printable
from poultry_tui.match.results import Outcome, kind_of
from poultry_tui.storage.rows import json_of, time_of

if TYPE_CHECKING:
    from poultry_tui.match.match import Match

Execute = Callable[..., object]
"""Takes a statement and then its values."""

_COLUMNS = "game, began, ended, origin, facts"
_KEEP = f"""INSERT INTO results (player, kind, {_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?)
            ON CONFLICT (game) DO UPDATE SET ended = excluded.ended, facts = excluded.facts WHERE ended IS NULL"""


class Database(Protocol):
    def rows(self, query: str, *values: Any) -> list[Any]: ...


def keep(execute: Execute, player: int, game_id: int, match: Match) -> None:
    """Call this in the transaction that saves the game. Only a game's first ending is kept."""
    from poultry_tui.match.outcome import outcome_of  # it loads the games, which the title screen does without

    if outcome := outcome_of(match, game_id):
        execute(_KEEP, player, kind_of(outcome.origin), *row_of(outcome))


def row_of(outcome: Outcome) -> tuple[int, float, float | None, str, str]:
    facts = outcome._asdict()
    id_, began, ended, origin = (facts.pop(key) for key in ("id", "began", "ended", "origin"))
    return id_, began, ended, json.dumps(origin), json.dumps(facts)


def of_player(rows: Callable[..., list[Any]], player: int, kind: str | None) -> list[Outcome]:
    """The oldest first. A damaged row is left out."""
    query = f"SELECT {_COLUMNS} FROM results WHERE player = ? {'' if kind is None else 'AND kind = ?'} ORDER BY game"
    return list(_outcomes(rows(query, player, *([] if kind is None else [kind]))))


def first_attempts(database: Database, origin: Data) -> list[tuple[int, str, Outcome]]:
    """On a server: each player's id and name, and their first game with that origin. The banned are left out."""
    query = f"""SELECT id, CAST(name AS TEXT), {_COLUMNS} FROM results JOIN players ON player = id
                WHERE game IN (SELECT min(game) FROM results WHERE origin = ? AND kind != '' GROUP BY player)
                AND NOT EXISTS (SELECT 1 FROM bans WHERE credential = players.credential) ORDER BY game"""
    rows = database.rows(query, json.dumps(origin))
    return [(player, name, outcome) for player, name, *row in rows for outcome in _outcomes([row])]


def _outcomes(rows: Iterable[Any]) -> Iterable[Outcome]:
    for id_, began, ended, origin, facts in rows:
        if outcome := checked(id_, began, ended, json_of(origin), json_of(facts)):
            yield outcome


def checked(id_: int, began: Any, ended: Any, origin: Any, facts: Any) -> Outcome | None:
    """None if a value is of the wrong kind. Keys that this release does not know are ignored."""
    match origin, facts:
        case dict(), {
            "game": str(game),
            "scenario": str(scenario),
            "players": list(players),
            "seat": int(seat),
            "scores": list(scores),
            "winners": list(winners),
            "assisted": bool(assisted),
            "rated": bool(rated),
            "earned": dict(earned),
        } if (
            len(players) == len(scores) > 1
            and all(isinstance(player, str) for player in players)
            and all(type(number) is int for number in (*scores, *winners))
            and all(0 <= number < len(players) for number in (seat, *winners))
        ):
            began, ended = time_of(began), None if ended is None else time_of(ended)
            game, scenario, players = printable(game), printable(scenario), list(map(printable, players))
            return Outcome(
                id_, began, ended, origin, game, scenario, players, seat, scores, winners, assisted, rated, earned
            )
    return None
