"""The step of a migration that finds the results of games that were finished before results were kept.

It reads the records as JSON and replays none, since there may be thousands and the menu is waiting.
"""

import json
import sqlite3
from collections.abc import Callable
from functools import cache
from typing import Any

from poultry_tui.core.errors import PoultryError
from poultry_tui.core.levels import HUMAN
from poultry_tui.storage import results
from poultry_tui.storage.rows import json_of

LEAST_FRESH_SEED = 1 << 32
"""A fresh seed has 63 bits, so one below this was chosen."""


def add_past_results(connection: sqlite3.Connection, games: str) -> None:
    """`games` is a query for each finished game's player, id, time and record, the earliest first."""
    insert = "INSERT INTO results (player, kind, game, began, ended, origin, facts) VALUES (?, '', ?, ?, ?, ?, ?)"
    seen, is_even = set(), cache(_is_even)
    for player, id_, played, text in connection.execute(games):
        try:
            seed, facts = _facts(json_of(text), is_even)
        except (KeyError, TypeError, ValueError, AttributeError):
            continue  # damaged, or not a game of one person against bots
        # A game that went on in two windows was saved twice, with the one seed.
        if (player, seed) not in seen and (outcome := results.checked(id_, played, played, {}, facts)):
            seen.add((player, seed or id_))
            connection.execute(insert, (player, *results.row_of(outcome)))


def _facts(record: Any, is_even: Callable[[str], bool]) -> tuple[int | None, dict[str, Any]]:
    """The seed, unless it was chosen or is hidden, and the result."""
    from poultry_tui.content.generals import ratings_of  # the title screen does without the games
    from poultry_tui.match.outcome import counted_as

    notes, scenario = record["notes"], record["scenario"]
    players = [counted_as(seat["player"], "general" in seat) for seat in record["seats"]]
    are_measured = all(player == HUMAN or ratings_of(player) for player in players)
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
