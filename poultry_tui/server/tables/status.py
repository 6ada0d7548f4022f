"""How tables stand or came out: for the lobby, `status`, leagues, and the host's results and `--on-turn` command."""

import asyncio
import json
import os
import shutil
import signal
import time
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from typing import NamedTuple

from poultry_tui.core.errors import PoultryError
from poultry_tui.core.scenario import Data
from poultry_tui.core.words import count, quoted
from poultry_tui.match.external_bot import split_command
from poultry_tui.match.saves import SavedGame
from poultry_tui.server import log
from poultry_tui.server.scheduling.cpu_quota import cancel_all, detached
from poultry_tui.server.tables.table import Table, Terms
from poultry_tui.storage.tables import TableRow

ON_TURN_SECONDS = 30
"""How long the `--on-turn` command may run."""
ON_TURN_AT_ONCE = 4


def time_left(deadline: float) -> str:
    """Rounded down, so that nobody is told of time that they do not have."""
    minutes = max(0, int(deadline - time.time()) // 60)
    if minutes >= 48 * 60:
        return f"{minutes // (24 * 60)}d {minutes // 60 % 24}h"
    return f"{minutes // 60} h" if minutes >= 120 else f"{minutes} min"


def iso_time(deadline: float | None) -> str | None:
    return None if deadline is None else datetime.fromtimestamp(deadline, UTC).isoformat(timespec="seconds")


def last_day(table: Table) -> str:
    """For a slow table that waits for players: until when, by the server's calendar."""
    if table.started or table.terms.expires is None:
        return ""
    day = datetime.fromtimestamp(table.terms.expires)
    return f"until {day.day} {day:%B}"


def standing(table: Table, player: int) -> str:
    terms = table.terms
    if table.is_ready:
        return "full; it starts as soon as the server can save it"
    if table.is_invited(player):
        return f"you are invited {last_day(table)}".rstrip()
    if not table.started:
        free = sum(chair.is_open for chair in table.chairs)
        waiting = f"waiting for {count(free, 'player') if free else 'its host to start'}"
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
        **terms.heading(),
        "rated": terms.rated,
        "expires": None if table.started else iso_time(terms.expires),
        "your_move": table.awaits(player),
        "invited": table.is_invited(player),
        "deadline": iso_time(terms.deadline),
        "slow": bool(terms.slow),
        "started": table.started,
        "to_move": None if terms.awaited is None else table.chairs[terms.awaited].name,
        "players": [seat.name for seat, chair in zip(table.seats, table.chairs, strict=True) if not chair.is_open],
        "new_moves": table.unseen_moves(player),
    }


def status(tables: Iterable[Table], player: int, flag: str = "") -> str:
    """What `ssh … status` prints: the player's unfinished tables and invitations, the most pressing first."""
    own = [table for table in tables if (player in table.people and not table.over) or table.is_invited(player)]
    own.sort(key=lambda table: (not table.awaits(player), table.terms.deadline or float("inf")))
    if flag == "--json":
        return json.dumps([_entry(table, player) for table in own])
    if flag == "--count":
        return str(sum(table.awaits(player) for table in own))
    return "\n".join(f"{table.code}  {table.terms.label}: {standing(table, player)}" for table in own)


class TableResult(NamedTuple):
    terms: Terms
    game: SavedGame

    def merit(self, seat: int) -> tuple[int, ...]:
        """The higher, the better the seat finished: winners, the rest by score, and then those who gave up."""
        if (chair := self.terms.chairs[seat]).resigned:
            return 0, chair.left_as
        return (2,) if seat in (self.game.winners or ()) else (1, self.game.scores[seat])

    @property
    def winners(self) -> list[int]:
        """A league's game that was cut short is won as it stood. Any other has no winner."""
        if self.game.winners or not self.terms.league:
            return self.game.winners or []
        merits = [self.merit(seat) for seat in range(len(self.terms.chairs))]
        return [seat for seat, merit in enumerate(merits) if merit == max(merits)]

    def as_json(self) -> Data:
        terms, game = self
        rated = terms.rated and game.winners is not None if terms.counted is None else terms.counted
        how = {"players": game.players, "scores": game.scores, "winners": self.winners, "rated": rated}
        return {**terms.heading(), "ended": iso_time(game.played), **how, "game": game.id}


def results_in(rows: Iterable[TableRow]) -> Iterator[TableResult]:
    """A damaged one is left out."""
    for text, game in rows:
        with suppress(ValueError, TypeError):
            if len((terms := Terms.read(text)).chairs) == len(game.scores):
                yield TableResult(terms, game)


class OnTurn:
    """Runs the host's command that sends word to a player."""

    def __init__(self, command: str) -> None:
        """The command is split into words as a shell would, and nothing in it is expanded."""
        try:
            self._words = split_command(command, windows=os.name == "nt")
        except ValueError as error:
            raise PoultryError(f"--on-turn {quoted(command)} cannot be split into words: {error}.") from None
        if not (self._words and shutil.which(self._words[0])):
            raise PoultryError(f"--on-turn {quoted(command)} does not begin with a program that can be run.")
        self._tasks: set[asyncio.Task[None]] = set()
        self._slots = asyncio.Semaphore(ON_TURN_AT_ONCE)

    def __call__(self, message: Data, after: Callable[[], Awaitable[object]]) -> None:
        """Run the command with this message, once `after` has returned."""
        self._tasks.add(task := detached(self._send(message, after)))
        task.add_done_callback(self._tasks.discard)

    async def _send(self, message: Data, after: Callable[[], Awaitable[object]]) -> None:
        await after()
        try:
            async with self._slots:
                status = await self._run(json.dumps(message).encode() + b"\n")
            trouble = f"exit status {status}" if status else ""
        except TimeoutError:
            trouble = f"stopped after {ON_TURN_SECONDS} s"
        except OSError as error:
            trouble = str(error)
        if trouble:
            log(f"table {message['code']}: --on-turn failed for {message['player']}: {trouble}")

    async def _run(self, line: bytes) -> int | None:
        """What it writes to standard error goes to the server's log."""
        process = await asyncio.create_subprocess_exec(
            *self._words, stdin=asyncio.subprocess.PIPE, stdout=asyncio.subprocess.DEVNULL, start_new_session=True
        )
        try:
            async with asyncio.timeout(ON_TURN_SECONDS):
                await process.communicate(line)
        finally:
            if process.returncode is None:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL) if hasattr(os, "killpg") else process.kill()
                await process.wait()
        return process.returncode

    async def close(self, seconds: float) -> None:
        """Commands that are running or waiting get this long to finish."""
        if self._tasks:
            _, late = await asyncio.wait(self._tasks, timeout=seconds)
            await cancel_all(late)
