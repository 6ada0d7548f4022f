"""Running a table's game: the dice, the bots and the stand-ins. Nothing is shown until it is stored."""

import asyncio
import time
from collections.abc import Callable
from functools import partial

from poultry_tui.core.errors import IllegalMoveError
from poultry_tui.match.match import Match
from poultry_tui.match.seats import HUMAN
from poultry_tui.match.store import StoreError
from poultry_tui.match.thoughts import STAND_IN, Think, bot_move
from poultry_tui.ssh.lobby.table import Chair, Table
from poultry_tui.ssh.log import log
from poultry_tui.storage.tables import TableStore

WATCHING = 1.5
"""Seconds added to a clock for each move that its player must first be shown."""
RETRY = 2.0


class TableGame:
    def __init__(self, table: Table, match: Match, store: TableStore, think: Think, grace: float) -> None:
        self.table, self.match, self._store, self._think, self._grace = table, match, store, think, grace
        self.stood_in: set[int] = set()
        """The seats that a bot plays until their people return."""
        self.deadline: float | None = None
        """When a bot will stand in for whoever is to move, by `time.monotonic`."""
        self.trouble = ""
        self._resumed = self._asked = time.monotonic()

    def open(self) -> None:
        """Store a new game."""
        terms = self.table.terms
        self.table.game_id = self._store.add(self.match, self.table.people, terms.public, terms.text())

    def move(self, player: int, move: str) -> None:
        if (seat := self.table.seat_of(player)) is None:
            raise IllegalMoveError("You have no seat at this table.")
        self._make(partial(self.match.submit, seat, move))

    def come_back(self, player: int) -> None:
        if (seat := self.table.seat_of(player)) in self.stood_in:
            self.stood_in.remove(seat)
            self._asked = time.monotonic() if seat == self.match.to_move else self._asked
            self.table.changes.tell()

    def resign(self, player: int) -> None:
        """That ends a game for two. In a larger one a bot plays the seat, unless nobody is left to play against."""
        table = self.table
        if (seat := table.seat_of(player)) is None or table.over:
            return
        table.chairs[seat].resigned = True
        try:
            if len(table.chairs) == 2:
                self._make(partial(self.match.concede, seat, "gave up the seat."))
            elif table.people:
                self._make(lambda: None)
            else:
                assert table.game_id is not None
                self._store.delete(table.game_id)
                table.over, self.trouble = True, "Everyone has given up, so this game is void."
        except StoreError:
            table.chairs[seat].resigned = False
            raise
        table.announce(f"{table.chairs[seat].name} gives up the seat." + " A bot plays it." * (not table.over))

    @property
    def is_attended(self) -> bool:
        """A game that everyone has left, or dozed off at, waits."""
        table = self.table
        return any(player in table.present and table.seat_of(player) not in self.stood_in for player in table.people)

    async def run(self) -> None:
        changes = self.table.changes
        while not self.table.over:
            seen = changes.count
            try:
                if not self.is_attended:
                    self.deadline = None
                    await changes.after(seen)
                    self._resumed = self._asked = time.monotonic()
                elif (seat := self.match.to_move) is None:
                    self._make(self.match.throw)
                    await asyncio.sleep(0)
                elif level := self._bot_at(seat):
                    await self._play_for(seat, level)
                else:
                    await self._wait_for(seat)
            except StoreError:
                await asyncio.sleep(RETRY)

    def _bot_at(self, seat: int) -> str:
        chair = self.table.chairs[seat]
        return chair.level if chair.level != HUMAN else STAND_IN if chair.resigned or seat in self.stood_in else ""

    async def _play_for(self, seat: int, level: str) -> None:
        moves = len(self.match.steps)
        move = await bot_move(self._think, self.match, level)
        if len(self.match.steps) == moves and self._bot_at(seat) and self.is_attended and not self.match.result:
            self._make(partial(self.match.submit, seat, move))

    async def _wait_for(self, seat: int) -> None:
        table, chair, deadlines = self.table, self.table.chairs[seat], []
        if table.terms.clock:
            unseen = next((n for n, step in enumerate(reversed(self.match.steps[-20:])) if step.seat == seat), 20)
            deadlines.append(self._asked + table.terms.clock + WATCHING * min(unseen, len(self.match.steps)))
        if chair.player is not None and chair.player not in table.present:
            deadlines.append(max(self._resumed, table.left.get(chair.player, self._resumed)) + self._grace)
        deadline = min(deadlines, default=None)
        if deadline != self.deadline:
            self.deadline = deadline
            table.changes.tell()
        if deadline is None or time.monotonic() < deadline:
            await table.changes.after(table.changes.count, deadline and deadline - time.monotonic())
        else:
            self.stood_in.add(seat)
            self.deadline = None
            table.announce(f"A bot stands in until {chair.name} returns.")
            log(f"table {table.code}: a bot stands in for {chair.name}")

    def _make(self, change: Callable[[], None]) -> None:
        """Nothing in here waits, so no screen can see a move that is then taken back."""
        match, moves = self.match, len(self.match.steps)
        change()
        try:
            self._save()
        except StoreError as error:
            match.forfeit, self.trouble = None, f"The game waits, as it cannot be saved ({error.brief})."
            if len(match.steps) > moves:
                match.rewind(moves)
            raise
        else:
            self.trouble, self.deadline, self._asked = "", None, time.monotonic()
            self.table.over = match.result is not None
        finally:
            self.table.changes.tell()

    def _save(self) -> None:
        assert self.table.game_id is not None
        ranks = self._ranks() if self.match.result else None
        self._store.save(self.table.game_id, self.match, self.table.terms.text(), ranks)

    def _ranks(self) -> dict[int, int]:
        """Winners, then the rest by score, then those who gave up."""
        assert self.match.result is not None
        winners, scores, _ = self.match.result

        def rank(seat: int, chair: Chair) -> int:
            if chair.resigned:
                return 2 + max(scores)
            return 0 if seat in winners else 1 + max(scores) - scores[seat]

        chairs = enumerate(self.table.chairs)
        return {
            chair.player: rank(seat, chair) for seat, chair in chairs if chair.player is not None and not chair.guest
        }
