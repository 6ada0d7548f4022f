"""The table of results, which both databases have. On a player's own machine, the player is 0.

The menu reads results before its first frame, so the rules are imported only where they are needed.
"""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Callable, Iterable
from functools import cache
from typing import TYPE_CHECKING, Any

from poultry_tui.content.generals import FIRST_RATINGS, ratings_of
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.levels import HUMAN
from poultry_tui.core.scenario import Data
from poultry_tui.core.words import printable
from poultry_tui.match.results import Outcome, first_attempt, kind_of
from poultry_tui.storage.schema import Execute, json_of, time_of

if TYPE_CHECKING:
    from poultry_tui.match.match import Match

Rows = Callable[..., list[Any]]
"""Takes a query and then its values."""

_COLUMNS = "game, began, ended, origin, facts"
_UPSERT = f"""INSERT INTO results (player, kind, {_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?)
            ON CONFLICT (game) DO UPDATE SET ended = excluded.ended, facts = excluded.facts WHERE ended IS NULL"""
LEAST_FRESH_SEED = 1 << 32
"""A fresh seed has 63 bits, so one below this was chosen."""


def save_outcome(execute: Execute, player: int, game_id: int, match: Match) -> None:
    """Call this in the transaction that saves the game. Only a game's first ending is kept."""
    from poultry_tui.match.outcome import outcome_of

    if outcome := outcome_of(match, game_id):
        execute(_UPSERT, player, kind_of(outcome.origin), *_row(outcome))


def save_resignation(execute: Execute, player: int, game_id: int, record_text: str) -> None:
    """Call this in the transaction that deletes a game. If the game `is_binding`, it counts as resigned."""
    from poultry_tui.match import record
    from poultry_tui.match.match import RESIGNED
    from poultry_tui.match.outcome import is_binding

    try:
        match = record.read(record_text, f"game {game_id}")
    except PoultryError:
        return
    if match.lone_person is not None and is_binding(match):
        match.concede(match.lone_person, RESIGNED)
        save_outcome(execute, player, game_id, match)


def _row(outcome: Outcome) -> tuple[int, float, float | None, str, str]:
    facts = outcome._asdict()
    id_, began, ended, origin = (facts.pop(key) for key in ("id", "began", "ended", "origin"))
    del facts["linked"]
    return id_, began, ended, json.dumps(origin), json.dumps(facts)


def outcomes_of(rows: Rows, player: int, kind: str | None) -> list[Outcome]:
    """The oldest first. A damaged row is left out."""
    linked, which = "linked" if player else "0", "" if kind is None else "AND kind = ?"
    query = f"SELECT {linked}, {_COLUMNS} FROM results WHERE player = ? {which} ORDER BY game"
    return list(_outcomes(rows(query, player, *([] if kind is None else [kind]))))


def first_attempts(rows: Rows, origin: Data) -> list[tuple[int, str, Outcome]]:
    """On a server: each player's id and name, and the game with that origin that counts for them.

    Banned players are left out. A guest's game is marked `linked`, as it would be once the guest had a key.
    """
    query = f"""SELECT id, CAST(name AS TEXT), linked OR guest, {_COLUMNS} FROM results JOIN players ON player = id
                WHERE origin = ? AND kind != ''
                AND NOT EXISTS (SELECT 1 FROM bans WHERE credential = players.credential) ORDER BY game"""
    attempts: dict[tuple[int, str], list[Outcome]] = {}
    for player, name, *row in rows(query, json.dumps(origin)):
        attempts.setdefault((player, name), []).extend(_outcomes([row]))
    return [(player, name, first_attempt(own)) for (player, name), own in attempts.items() if own]


def mark_linked(rows: Rows, player: int, beside: int | None = None) -> None:
    """Call this inside a transaction, when a guest gets a key or `player` is merged with the player `beside`.

    A game with no move in it stays unmarked, unless `beside` has a game of the same origin.
    """
    tried = [each.origin for each in outcomes_of(rows, beside, None)] if beside else []
    for outcome in outcomes_of(rows, player, None):
        if not outcome.untouched or outcome.origin in tried:
            rows("UPDATE results SET linked = 1 WHERE game = ?", outcome.id)


def is_scoreboard(players: list[Any], scores: list[Any], seats: list[Any]) -> bool:
    """Whether stored values are names, a score for each, and numbers of seats among them."""
    return (
        len(players) == len(scores)
        and all(isinstance(player, str) for player in players)
        and all(type(number) is int for number in (*scores, *seats))
        and all(0 <= seat < len(players) for seat in seats)
    )


def _outcomes(rows: Iterable[Any]) -> Iterable[Outcome]:
    for linked, id_, began, ended, origin, facts in rows:
        if outcome := _outcome(id_, began, ended, json_of(origin), json_of(facts)):
            yield outcome._replace(linked=bool(linked))


def _outcome(id_: int, began: Any, ended: Any, origin: Any, facts: Any) -> Outcome | None:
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
        } if len(players) > 1 and is_scoreboard(players, scores, [int(seat), *winners]):
            began, ended = time_of(began), None if ended is None else time_of(ended)
            game, scenario, players = printable(game), printable(scenario), list(map(printable, players))
            result = seat, scores, winners, assisted, rated, earned, _strengths(facts.get("strengths"), game, players)
            untouched = ended is None and facts.get("untouched") is not False
            return Outcome(id_, began, ended, origin, game, scenario, players, *result, untouched)
    return None


def _strengths(stored: Any, game: str, players: list[str]) -> list[int | None]:
    if isinstance(stored, list) and len(stored) == len(players):
        return [rating if type(rating) is int and 0 < rating < 10_000 else None for rating in stored]
    return [ratings_of(player, FIRST_RATINGS).get(game) for player in players]


def add_past_results(connection: sqlite3.Connection, games: str) -> None:
    """A migration's step, for games that ended before results were stored. It replays none, as there may be thousands.

    `games` is a query for each finished game's player, id, time and record, the earliest first.
    """
    insert = "INSERT INTO results (player, kind, game, began, ended, origin, facts) VALUES (?, '', ?, ?, ?, ?, ?)"
    seen, is_even = set(), cache(_is_even)
    for player, id_, played, text in connection.execute(games):
        try:
            seed, facts = _facts(json_of(text), is_even)
        except (KeyError, TypeError, ValueError, AttributeError):
            continue  # damaged, or not a game of one person against bots
        # A game that went on in two windows was saved twice, with the one seed.
        if (player, seed) not in seen and (outcome := _outcome(id_, played, played, {}, facts)):
            seen.add((player, seed or id_))
            connection.execute(insert, (player, *_row(outcome)))


def _facts(record: Any, is_even: Callable[[str], bool]) -> tuple[int | None, dict[str, Any]]:
    """The seed, unless it was chosen or is hidden, and the result."""
    from poultry_tui.match.outcome import counted_as

    notes, scenario = record["notes"], record["scenario"]
    players = [counted_as(seat["player"], "general" in seat) for seat in record["seats"]]
    are_measured = all(player == HUMAN or ratings_of(player, FIRST_RATINGS) for player in players)
    (seat,) = (number for number, player in enumerate(players) if player == HUMAN)
    seed = int(notes["seed"]) if "seed" in notes else None
    is_chosen = seed is not None and seed < LEAST_FRESH_SEED
    assisted = notes.get("assisted") is True or bool({"coach", "stand-in"} & set(notes.get("made_by", ())))
    return None if is_chosen else seed, {
        "game": scenario["game"],
        "scenario": scenario["name"],
        "players": players,
        "seat": seat,
        "scores": record["result"]["scores"],
        "winners": record["result"]["winners"],
        "assisted": assisted,
        "rated": are_measured and not (assisted or is_chosen) and is_even(json.dumps(scenario)),
        "earned": {},
    }


def _is_even(scenario: str) -> bool:
    """Loading it fills in the rules that were added since it was played."""
    from poultry_tui.content import loader
    from poultry_tui.match.outcome import is_even

    try:
        return is_even(loader.from_data(json.loads(scenario), "a saved game"))
    except PoultryError:
        return False
