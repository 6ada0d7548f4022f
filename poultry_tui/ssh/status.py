"""How a player's tables stand, for the lobby, for `status` and for the host's `--on-turn` command."""

import json
import time
from collections.abc import Iterable
from datetime import UTC, datetime

from poultry_tui.core.scenario import Data
from poultry_tui.core.words import count
from poultry_tui.ssh.lobby.table import Table


def time_left(deadline: float) -> str:
    """Rounded down, so that nobody is told of time that they do not have."""
    minutes = max(0, int(deadline - time.time()) // 60)
    if minutes >= 48 * 60:
        return f"{minutes // (24 * 60)}d {minutes // 60 % 24}h"
    return f"{minutes // 60} h" if minutes >= 120 else f"{minutes} min"


def stamp(deadline: float | None) -> str | None:
    return None if deadline is None else datetime.fromtimestamp(deadline, UTC).isoformat(timespec="seconds")


def last_day(table: Table) -> str:
    """For a slow table that waits for players: until when, by the server's calendar."""
    if table.started or table.terms.expires is None:
        return ""
    day = datetime.fromtimestamp(table.terms.expires)
    return f"until {day.day} {day:%B}"


def own_tables(tables: Iterable[Table], player: int) -> list[Table]:
    """The unfinished ones. Those where it is the player's move come first, the most pressing at the top."""
    own = [table for table in tables if player in table.people and not table.over]
    return sorted(own, key=lambda table: (not table.awaits(player), table.terms.deadline or float("inf")))


def standing(table: Table, player: int) -> str:
    terms = table.terms
    if table.is_ready:
        return "full; it starts as soon as the server can save it"
    if not table.started:
        waiting = f"waiting for {count(sum(chair.is_open for chair in table.chairs), 'player')}"
        return f"{waiting} {last_day(table)}".rstrip()
    if (chair := table.chair_of(player)) and chair.stood_in:
        return "a bot is playing for you"
    if terms.awaited is None:
        return "under way"
    whose = "your" if table.awaits(player) else f"{table.chairs[terms.awaited].name}'s"
    return f"{whose} move" + (f", {time_left(terms.deadline)} left" if terms.deadline else "")


def _entry(table: Table, player: int) -> Data:
    terms = table.terms
    return {
        "code": table.code,
        "scenario": terms.title,
        "source": terms.source,
        "rated": terms.rated,
        "expires": None if table.started else stamp(terms.expires),
        "your_move": table.awaits(player),
        "deadline": stamp(terms.deadline),
        "slow": bool(terms.slow),
        "started": table.started,
        "to_move": None if terms.awaited is None else table.chairs[terms.awaited].name,
        "players": [seat.name for seat, chair in zip(table.seats, table.chairs, strict=True) if not chair.is_open],
        "new_moves": table.unseen_moves(player),
    }


def status(tables: Iterable[Table], player: int, flag: str = "") -> str:
    own = own_tables(tables, player)
    if flag == "--json":
        return json.dumps([_entry(table, player) for table in own])
    if flag == "--count":
        return str(sum(table.awaits(player) for table in own))
    return "\n".join(f"{table.code}  {table.terms.label}: {standing(table, player)}" for table in own)
