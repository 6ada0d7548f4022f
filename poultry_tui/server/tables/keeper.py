"""Storing the tables, and holding in memory only those that someone is at or that have something to do."""

import asyncio
import time
import traceback
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from contextvars import Context
from pathlib import Path
from typing import Protocol

from poultry_tui.content.loader import Library
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.scenario import Data, Scenario
from poultry_tui.match.concurrency import Changes
from poultry_tui.match.match import Match
from poultry_tui.match.saves import StoreError
from poultry_tui.screens.setup_choices import rule_sets_of
from poultry_tui.server import log
from poultry_tui.server.accounts.accounts import letters
from poultry_tui.server.scheduling.cpu_quota import cancel_all
from poultry_tui.server.services import Services
from poultry_tui.server.tables.game import TableGame
from poultry_tui.server.tables.status import iso_time
from poultry_tui.server.tables.table import (
    BUNDLED,
    DAY,
    HOSTS,
    KEPT_SECONDS,
    NOBODY,
    REMARKS_KEPT,
    UPLOAD,
    Table,
    Terms,
)
from poultry_tui.storage.tables import ChatLine, TableStore

HOUR = 3600
WRONG_CLOCK = 10 * 365 * DAY
"""A gap this long was no outage: the machine started without knowing the date."""
CODE_LENGTH = 5
LATE_SHARE = 0.25
"""A deadline is near when less than this much of a move's time is left."""
TICK_SECONDS = 600
"""How often the server notes that it is up, so that it can measure an outage even after it is killed."""


class Timekeeper:
    """One timer for the deadlines of all tables, so that their games need not stay in memory."""

    def __init__(self, tables: Mapping[str, Table], store: TableStore, attend_to: Callable[[Table], None]) -> None:
        """`attend_to` is given each table that has something to do: a bot's move, a deadline or its own end."""
        self._tables, self._store, self._attend_to = tables, store, attend_to
        self._last_up = store.last_up() or time.time()
        self._excuse_outage()

    async def run(self) -> None:
        while True:
            await asyncio.sleep(await self.tick())

    async def tick(self) -> float:
        """Gives the seconds until the next is needed. No deadline is set less than a tick ahead."""
        self.excuse_gap()
        self.note_up()
        now, rest = time.time(), float(TICK_SECONDS)
        for table in list(self._tables.values()):
            if (due := table.due) is not None and due <= now:
                self._attend_to(table)
                await asyncio.sleep(0)  # loading many games must not hold up everybody's keys
            elif due is not None:
                rest = min(rest, due - now)
        return rest

    def excuse_gap(self) -> None:
        """Call this before using a deadline: since the last tick the machine may have slept, or had its clock set."""
        if abs(time.time() - self._last_up) > HOUR:
            self._excuse_outage()

    def note_up(self) -> None:
        self._last_up = time.time()
        with suppress(StoreError):
            self._store.note_up(self._last_up)

    def _excuse_outage(self) -> None:
        """Deadlines move with a gap of over an hour. Each is then at least an hour off, and at most one move's time."""
        now = time.time()
        gap = now - self._last_up if abs(now - self._last_up) > HOUR else 0
        for table in self._tables.values():
            terms = table.terms
            if terms.expires is not None and not 0 <= gap < WRONG_CLOCK:
                terms.expires = min(terms.expires + gap, now + KEPT_SECONDS)
                table.keep()
            if (old := terms.deadline) is not None:
                terms.deadline = max(min(old + gap, now + terms.slow), now + HOUR)
                if terms.deadline > old:
                    table.announce("The server was down, so the deadline is put back.")
                elif terms.deadline < old:
                    table.keep()
        self.note_up()


class People(Protocol):
    """What the keeper needs of the lobby."""

    def is_looking_at(self, table: Table, player: int) -> bool: ...
    def tell(self, player: int, text: str) -> None: ...
    def start_if_ready(self, table: Table) -> None: ...


class TableKeeper:
    def __init__(self, services: Services, people: People) -> None:
        self._store, self._pool, self._report = TableStore(services.database), services.pool, services.report
        self._people, self._grace_seconds = people, services.limits.grace_seconds
        self.tables: dict[str, Table] = {}
        self.changes = Changes()
        self._running: dict[str, tuple[TableGame, asyncio.Task[None]]] = {}
        self.on_turn: Callable[[Data], object] = lambda message: None
        """Told of what a player who is not looking should hear of. A message's `kind` says what."""
        self._load()
        self.timekeeper = Timekeeper(self.tables, self._store, self._attend_to)
        _add_sources(self.tables.values(), self._store, services.folders.scenarios)
        self._timers = [asyncio.create_task(self.timekeeper.run()), asyncio.create_task(self._every_minute())]

    def _load(self) -> None:
        unfinished = dict(self._store.unfinished())
        for id_, text in [*unfinished.items(), *self._store.waiting_or_over()]:
            try:
                table = Table(Terms.read(text))
            except (ValueError, TypeError):
                log(f"{f'game {id_}' if id_ else 'a waiting table'} is damaged, and is left as it is")
                continue
            table.game_id, table.write, self.tables[table.code] = id_, self._keep, table
            table.over = table.started and id_ not in unfinished

    async def _every_minute(self) -> None:
        while True:
            self.check_tables()
            await asyncio.sleep(60)

    def check_tables(self) -> None:
        self.timekeeper.excuse_gap()
        for table in list(self.tables.values()):
            self._notify_turn(table)
            if table.is_ready:
                self._attend_to(table)
        # Screens that show the time left redraw on this. A timer of their own would keep a closed app alive.
        self.changes.tell()
        for game, _ in self._running.values():
            game.table.changes.tell()

    def add(self, terms: Terms, scenario: Scenario) -> Table:
        if terms.slow:
            terms.expires = time.time() + KEPT_SECONDS
            self._store.add_waiting(terms.code, terms.text(), scenario)
        table = self.tables[terms.code] = Table(terms, scenario)
        table.write = self._keep
        return table

    def begin(self, table: Table, match: Match) -> None:
        terms = table.terms
        table.game_id = self._store.add(
            table.code, match, table.people, terms.public, terms.text(), terms.label, terms.league
        )
        self.tables[table.code], table.write = table, self._keep
        self._run_game(table, match)

    def end(self, table: Table, reason: str) -> None:
        """Close a table with no result."""
        if table.game_id is not None:
            self._store.close(table.game_id)
        if table.code in self._running:
            self.game_at(table).stopped_because = reason
        table.over = True
        self._clear_away(table)

    def note_departure(self, table: Table, player: int, dropped: bool) -> None:
        if table.code in self._running:
            self.game_at(table).set_present(player, False)
        self._notify_turn(table)
        if not table.started and dropped and not table.terms.slow:
            asyncio.get_running_loop().call_later(self._grace_seconds + 0.01, self.tidy, table, context=Context())
        self.tidy(table)

    def game_at(self, table: Table) -> TableGame:
        """The game of a table that has started. It is in memory only while it is watched, or has something to do."""
        if table.code not in self._running:
            assert table.game_id is not None
            match = self._store.load(table.game_id)
            table.scenario = match.game.scenario
            self._run_game(table, match)
        return self._running[table.code][0]

    def load_details(self, table: Table) -> None:
        """Load the scenario and the talk, which are dropped from memory while nobody is at a table."""
        if not table.started and table.scenario is None:
            table.scenario = self._store.scenario(table.code)
        if not table.present and (table.terms.slow or table.started):
            table.talk = deque(self._store.talk(table.code), REMARKS_KEPT)

    def tidy(self, table: Table) -> None:
        """Free the seats of those long gone, then drop the table if it is done with, or unload it if it is idle."""
        if self.tables.get(table.code) is not table:
            return
        if not table.started:
            for player, since in list(table.left.items()):
                if time.monotonic() - since >= self._grace_seconds:
                    del table.left[player]
                    table.stand(player)
        is_busy = table.code in self._running and self.game_at(table).is_busy
        is_wanted = table.started or table.people or table.terms.host == NOBODY
        if not is_wanted or (table.over and not (table.present or table.terms.unaware)):
            self._clear_away(table)
        elif (table.started or table.terms.slow) and not (table.present or is_busy):
            self._unload(table)
        self.changes.tell()

    def _clear_away(self, table: Table) -> None:
        """Its game, if it has one, stays in the store."""
        if self.tables.pop(table.code, None):
            self._unload(table)
            with suppress(StoreError):
                self._store.forget(table.code)
            table.changes.tell()
            self.changes.tell()
            log(f"table {table.code}: cleared away")

    async def close(self) -> None:
        await cancel_all([*self._timers, *(task for _, task in self._running.values())])
        self.timekeeper.note_up()

    def _keep(self, table: Table, remark: ChatLine | None) -> None:
        if self.tables.get(table.code) is table and (table.terms.slow or table.started):
            self._store.keep(table.code, table.game_id, table.terms.text(), remark, REMARKS_KEPT)
        if remark and remark.who and table.terms.slow:
            self.changes.tell()

    def _unload(self, table: Table) -> None:
        if table.code in self._running:
            self._running.pop(table.code)[1].cancel()
        if not table.present:
            table.scenario = None
            table.talk.clear()

    def _attend_to(self, table: Table) -> None:
        if self.tables.get(table.code) is not table:
            return
        if table.started and not table.over:
            try:
                self.game_at(table).runner.changes.tell()
            except PoultryError as error:
                log(f"table {table.code}: {error}")
            if not table.terms.slow:
                self.tidy(table)
        elif table.is_ready:
            try:
                self._people.start_if_ready(table)
            except PoultryError as error:
                log(f"table {table.code}: {error}")
        elif not table.present:
            for player in () if table.started else table.people:
                waited = f"waited {KEPT_SECONDS // DAY} days for players"
                self._people.tell(
                    player, f"Table {table.code}, for {table.terms.label}, {waited}, and is cleared away."
                )
            self._clear_away(table)

    def _on_end(self, table: Table) -> None:
        log(news := self.game_at(table).stopped_because)
        for player in filter(None, (chair.player for chair in table.chairs)):
            self._people.tell(player, news)
        self.tidy(table)

    def _on_rest(self, table: Table, is_new_move: bool) -> None:
        """A slow game waits for a person."""
        self._notify_turn(table)
        if is_new_move or not table.present:
            self.tidy(table)

    def _notify_turn(self, table: Table) -> None:
        """Call `on_turn` once for each move that is due, as soon as its player is not looking, and once when late."""
        terms = table.terms
        if terms.awaited is None or terms.deadline is None or table.over:
            return
        is_near = 0 < terms.deadline - time.time() < terms.slow * LATE_SHARE
        if terms.word_sent and (terms.reminded or not is_near):
            return
        if (chair := table.chairs[terms.awaited]).player and not self._people.is_looking_at(table, chair.player):
            kind, terms.word_sent, terms.reminded = "deadline" if terms.word_sent else "turn", True, is_near
            table.keep()
            self.send_word(kind, chair.name, terms, terms.deadline)

    def send_word(self, kind: str, name: str, terms: Terms, deadline: float | None) -> None:
        self.on_turn({"kind": kind, "player": name, **terms.heading(), "deadline": iso_time(deadline)})

    def new_code(self) -> str:
        while (code := letters(CODE_LENGTH).upper()) in self.tables:
            pass
        return code

    def _run_game(self, table: Table, match: Match) -> None:
        game = TableGame(table, match, self._store, self._pool.for_(table.terms.host), self._grace_seconds)
        game.on_end = self._on_end
        game.on_rest, game.excuse_gap = self._on_rest, self.timekeeper.excuse_gap
        self._running[table.code] = game, self._pool.quota_of(table.terms.host).start(self._supervise(game))

    async def _supervise(self, game: TableGame) -> None:
        table = game.table
        try:
            if not table.over:
                await game.run()
                log(f"table {table.code}: game {table.game_id} is over")
        except Exception:
            self._report(traceback.format_exc())
            game.stopped_because = "This table met an error. Its game is saved: everyone leave, and come back."
            table.changes.tell()
        self.tidy(table)


def _add_sources(tables: Iterable[Table], store: TableStore, host_folder: Path) -> None:
    """Fill in `Terms.source` for tables that were stored before it existed.

    A scenario counts as an upload unless, apart from its rules, it is a bundled one or the host's.
    """
    if not (old := [table for table in tables if not table.terms.source]):
        return
    library = Library(host_folder)
    known = [
        (HOSTS if path.parent == host_folder else BUNDLED, _without_rules(rules.scenario))
        for name, path in library.files().items()
        if (scenario := library.check(name).scenario)
        for rules in rule_sets_of(scenario)
    ]
    for table in old:
        with suppress(PoultryError):  # a damaged game is reported when it is opened
            scenario = store.scenario(table.code) if table.game_id is None else store.load(table.game_id).game.scenario
            source = next((source for source, data in known if data == _without_rules(scenario)), UPLOAD)
            table.terms.set_source(source, scenario)
            table.keep()


def _without_rules(scenario: Scenario) -> Data:
    """Set-up changes rules, and a server signs the host's scenarios."""
    return scenario.data | {"rules": None, "author": None}
