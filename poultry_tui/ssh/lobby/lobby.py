"""Everyone who is here and every table: the state that players share."""

import asyncio
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from contextvars import Context
from dataclasses import dataclass

from poultry_tui.core.errors import PoultryError
from poultry_tui.core.luck import Luck, fresh_seed
from poultry_tui.core.scenario import Data, Scenario
from poultry_tui.core.words import count, listed, printable, quoted
from poultry_tui.match.match import Match
from poultry_tui.match.signals import Changes
from poultry_tui.match.store import StoreError
from poultry_tui.match.thoughts import STAND_IN
from poultry_tui.ssh.catalogue import Catalogue
from poultry_tui.ssh.frames import FrameQueue
from poultry_tui.ssh.limits import Allowance, Limits, Load
from poultry_tui.ssh.lobby.accounts import Accounts, Player, letters
from poultry_tui.ssh.lobby.lounge import Lounge, plain_line
from poultry_tui.ssh.lobby.table import KEPT_SECONDS, REMARKS_KEPT, Chair, Remark, Table, Terms
from poultry_tui.ssh.lobby.table_game import TableGame
from poultry_tui.ssh.lobby.timekeeper import Timekeeper
from poultry_tui.ssh.log import log
from poultry_tui.ssh.pool import Pool
from poultry_tui.ssh.status import stamp
from poultry_tui.storage.server import ServerDatabase
from poultry_tui.storage.tables import TableStore

CODE_LENGTH = 5


@dataclass
class Visitor:
    player: Player
    chatter: Allowance
    table: Table | None = None


class Lobby:
    def __init__(
        self,
        database: ServerDatabase,
        pool: Pool,
        limits: Limits,
        report: Callable[[str], None],
        catalogue: Catalogue,
        lounge: Lounge,
    ) -> None:
        self.catalogue, self.lounge = catalogue, lounge
        self.database, self.accounts, self.pool, self.limits = database, Accounts(database), pool, limits
        self._store = TableStore(database)
        self.visitors: dict[int, Visitor] = {}
        self.tables: dict[str, Table] = {}
        self.changes, self.load, self.frames = Changes(), Load(), FrameQueue()
        self._report = report
        self._running: dict[str, tuple[TableGame, asyncio.Task[None]]] = {}
        self.on_turn: Callable[[Data], object] = lambda message: None
        """Told when the move in a slow game comes to someone who is not at its table."""
        unfinished = dict(self._store.unfinished())
        for id_, text in [*unfinished.items(), *self._store.waiting_or_over()]:
            try:
                table = Table(Terms.read(text))
            except (ValueError, TypeError, KeyError):
                log(f"{f'game {id_}' if id_ else 'a waiting table'} is damaged, and is left as it is")
                continue
            table.game_id, table.keeper, self.tables[table.code] = id_, self._keep, table
            table.over = table.started and id_ not in unfinished
        self.timekeeper = Timekeeper(self.tables, self._store, self._attend_to)
        self._timekeeping = asyncio.create_task(self.timekeeper.run())

    def enter(self, player: Player) -> Visitor:
        burst = self.limits.chat_seconds * (self.limits.chat_burst - 1)
        self.visitors[player.id] = Visitor(player, Allowance(burst))
        self.changes.tell()
        return self.visitors[player.id]

    def leave(self, visitor: Visitor, dropped: bool) -> None:
        self._depart(visitor, dropped)
        del self.visitors[visitor.player.id]
        self.changes.tell()

    def find(self, code: str) -> Table:
        if not (table := self.tables.get(code.strip().upper())):
            raise PoultryError(f"There is no table {quoted(code)}. Check the code; its game may have ended.")
        return table

    def go_to(self, visitor: Visitor, table: Table | None) -> None:
        """With no table, the visitor goes back to the lobby."""
        if table is not visitor.table:
            if table:
                self._lay(table)
            if table and table.started:
                self.game_at(table).come_back(visitor.player.id)
            self._depart(visitor, dropped=False)
            visitor.table = table
            if table:
                table.arrive(visitor.player)
            self.changes.tell()
        with suppress(StoreError):  # it only decides which screen their next login opens on
            self.accounts.set_place(visitor.player.id, table.code if table and not table.terms.slow else "")

    def join(self, visitor: Visitor, table: Table) -> None:
        """Take one's own seat, or else a free one, or else watch."""
        player = visitor.player
        if player.id not in table.people and table.chair_for(player.id):
            self._check_table_limit(player, table.terms)
            self._lay(table)
            table.sit(player)
            log(f"table {table.code}: {player.name} sits down")
            self.changes.tell()
        self.go_to(visitor, table)
        self._start_if_slow_and_full(table)

    def stand_up(self, visitor: Visitor, table: Table) -> None:
        """Give up a seat at a table that has not started. Leaving a slow one does not."""
        if table.started:
            raise PoultryError("The game has begun.")
        table.stand(visitor.player.id)
        self._tidy(table)

    def _start_if_slow_and_full(self, table: Table) -> None:
        if table.terms.slow and not table.started and not any(chair.is_open for chair in table.chairs):
            self._start(table)

    def open_table(self, visitor: Visitor, scenario: Scenario, terms: Terms) -> Table:
        self._check_table_limit(visitor.player, terms)
        while not terms.code or terms.code in self.tables:
            terms.code = letters(CODE_LENGTH).upper()
        if terms.slow:
            terms.expires = time.time() + KEPT_SECONDS
            self._store.add_waiting(terms.code, terms.text(), scenario)
        table = self.tables[terms.code] = Table(terms, scenario)
        table.keeper = self._keep
        log(f"table {table.code}: {visitor.player.name} opens it for {scenario.name}")
        self.join(visitor, table)
        return table

    def set_chair(self, visitor: Visitor, table: Table, number: int, level: str) -> None:
        self._check_is_host(visitor, table)
        if table.chairs[number].player is not None:
            raise PoultryError(f"{table.chairs[number].name} is sitting there.")
        table.chairs[number] = Chair(level, table.chairs[number].piece)
        table.keep()
        table.changes.tell()
        self.changes.tell()
        self._start_if_slow_and_full(table)

    def start(self, visitor: Visitor, table: Table) -> None:
        self._check_is_host(visitor, table)
        self._start(table)

    def _start(self, table: Table) -> None:
        """Bots take the seats that are still open."""
        assert table.scenario is not None
        waiting = table.chairs
        chairs = [Chair(STAND_IN, chair.piece) if chair.is_open else chair for chair in waiting]
        table.terms.chairs = Luck(str(fresh_seed())).shuffled(chairs) if table.terms.shuffled else chairs
        try:
            match = Match(table.scenario, table.seats)
            table.game_id = self._store.add(table.code, match, table.people, table.terms.public, table.terms.text())
        except PoultryError:
            table.terms.chairs = waiting
            raise
        self._run_game(table, match)
        log(f"table {table.code}: game {table.game_id} starts, with {listed(seat.name for seat in table.seats)}")
        table.announce("The game begins.")
        self.changes.tell()

    def rematch(self, visitor: Visitor, table: Table) -> Table:
        """The same table with the next player first. It starts when everyone has asked."""
        player, sequel = visitor.player, table.sequel
        if sequel and self.tables.get(sequel.code) is sequel:
            self.join(visitor, sequel)
        elif not any(chair.player == player.id for chair in table.chairs) or table.scenario is None:
            raise PoultryError("None of the players has asked for a rematch yet.")
        else:
            sequel = table.sequel = self.open_table(visitor, table.scenario, table.terms.for_rematch(player.id))
            table.announce(f"{player.name} would like a rematch.")
        if not sequel.started and not any(chair.is_open for chair in sequel.chairs):
            self._start(sequel)
        return sequel

    def say(self, visitor: Visitor, text: str) -> None:
        """To the visitor's table, or else to the lobby."""
        if text := plain_line(text, self.limits.chat_length):
            self.charge_for_talk(visitor)
            (visitor.table.announce if visitor.table else self.lounge.say)(text, visitor.player.name)

    def charge_for_talk(self, visitor: Visitor) -> None:
        if wait := visitor.chatter.wait():
            raise PoultryError(f"That is a lot of clucking. Wait {max(1, round(wait))} s, then send it again.")
        visitor.chatter.spend(self.limits.chat_seconds)

    def game_at(self, table: Table) -> TableGame:
        """The game of a table that has started. It is in memory only while it is watched, or has something to do."""
        if table.code not in self._running:
            assert table.game_id is not None
            match = self._store.load(table.game_id)
            table.scenario = match.game.scenario
            self._run_game(table, match)
        return self._running[table.code][0]

    async def close(self) -> None:
        tasks = [self._timekeeping, *(task for _, task in self._running.values())]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        self.timekeeper.note_up()

    def close_table(self, table: Table) -> None:
        """End its game with no result, and send everyone away from it."""
        if table.game_id is not None:
            self._store.close(table.game_id)
        if table.code in self._running:
            self.game_at(table).stopped_because = "The host has closed this table."
        table.over = True
        self.clear_away(table)
        for visitor in self.visitors.values():
            if visitor.table is table:
                self._depart(visitor, dropped=False)

    def clear_away(self, table: Table) -> None:
        """Its game, if it has one, stays in the store."""
        if self.tables.pop(table.code, None):
            self._put_away(table)
            with suppress(StoreError):
                self._store.forget(table.code)
            table.changes.tell()
            self.changes.tell()
            log(f"table {table.code}: cleared away")

    def _keep(self, table: Table, remark: Remark | None) -> None:
        if self.tables.get(table.code) is table and (table.terms.slow or table.started):
            with suppress(StoreError):  # the next change makes up for all but the remark
                self._store.keep(table.code, table.game_id, table.terms.text(), remark, REMARKS_KEPT)
        if remark and remark.who and table.terms.slow:
            self.changes.tell()

    def _lay(self, table: Table) -> None:
        """Load what is not held in memory while nobody is at a table."""
        if not table.started and table.scenario is None:
            table.scenario = self._store.scenario(table.code)
        if not table.present and (table.terms.slow or table.started):
            talk = [Remark(printable(who), printable(text)) for who, text in self._store.talk(table.code)]
            table.talk.clear()
            table.talk += talk

    def _put_away(self, table: Table) -> None:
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
                self._tidy(table)
        elif not table.present:
            self.clear_away(table)

    def _on_rest(self, table: Table, is_new_move: bool) -> None:
        """A slow game waits for a person."""
        assert table.terms.awaited is not None
        if is_new_move and (chair := table.chairs[table.terms.awaited]).player not in table.present:
            about = {"code": table.code, "scenario": table.terms.title, "deadline": stamp(table.terms.deadline)}
            self.on_turn({"player": chair.name, **about})
        if is_new_move or not table.present:
            self._tidy(table)

    def _run_game(self, table: Table, match: Match) -> None:
        game = TableGame(table, match, self._store, self.pool.for_(table.terms.host), self.limits.grace_seconds)
        game.on_rest = self._on_rest
        # The task gets a context of its own, or it would keep alive the app of whoever happened to start it.
        self._running[table.code] = game, self.pool.share_of(table.terms.host).start(self._supervise(game))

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
        self._tidy(table)

    def _depart(self, visitor: Visitor, dropped: bool) -> None:
        if not (table := visitor.table):
            return
        if not (table.started or dropped or table.terms.slow):
            table.stand(visitor.player.id)
        table.depart(visitor.player, dropped)
        if table.code in self._running:
            self.game_at(table).set_present(visitor.player.id, False)
        visitor.table = None
        if not table.started and dropped and not table.terms.slow:
            asyncio.get_running_loop().call_later(
                self.limits.grace_seconds + 0.01, self._tidy, table, context=Context()
            )
        self._tidy(table)

    def _tidy(self, table: Table) -> None:
        if self.tables.get(table.code) is not table:
            return
        if not table.started:
            for player, since in list(table.left.items()):
                if time.monotonic() - since >= self.limits.grace_seconds:
                    del table.left[player]
                    table.stand(player)
        is_busy = table.code in self._running and self.game_at(table).is_busy
        if not (table.started or table.people) or (table.over and not (table.present or table.terms.unaware)):
            self.clear_away(table)
        elif (table.started or table.terms.slow) and not (table.present or is_busy):
            self._put_away(table)
        self.changes.tell()

    def _check_table_limit(self, player: Player, terms: Terms) -> None:
        most, kind = (self.limits.slow_tables, "slow table") if terms.slow else (self.limits.tables, "table")
        alike = (table for table in self.tables.values() if bool(table.terms.slow) == bool(terms.slow))
        if sum(player.id in table.people and not table.over for table in alike) >= most:
            raise PoultryError(f"You sit at {count(most, kind)}, the most allowed. Finish or give up one.")

    def _check_is_host(self, visitor: Visitor, table: Table) -> None:
        if table.started or table.terms.host != visitor.player.id:
            raise PoultryError("The game has begun." if table.started else "Only the table's host can do that.")
