"""Everyone who is here and every table: the state that players share."""

import asyncio
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from contextvars import Context
from dataclasses import dataclass, replace

from poultry_tui.core.errors import PoultryError
from poultry_tui.core.luck import Luck, fresh_seed
from poultry_tui.core.scenario import Scenario
from poultry_tui.core.words import count, listed, quoted
from poultry_tui.match.match import Match
from poultry_tui.match.signals import Changes
from poultry_tui.match.store import StoreError
from poultry_tui.match.thoughts import STAND_IN
from poultry_tui.ssh.catalogue import Catalogue
from poultry_tui.ssh.frames import FrameQueue
from poultry_tui.ssh.limits import Allowance, Limits, Load
from poultry_tui.ssh.lobby.accounts import Accounts, Player, letters
from poultry_tui.ssh.lobby.lounge import Lounge, plain_line
from poultry_tui.ssh.lobby.table import Chair, Table, Terms
from poultry_tui.ssh.lobby.table_game import TableGame
from poultry_tui.ssh.log import log
from poultry_tui.ssh.pool import Pool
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
        for id_, text in self._store.unfinished():
            try:
                table = Table(Terms.read(text))
            except (ValueError, TypeError, KeyError):
                log(f"game {id_} is damaged, and is left as it is")
                continue
            table.game_id, self.tables[table.code] = id_, table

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
            if table and table.started:
                self.game_at(table).come_back(visitor.player.id)
            self._depart(visitor, dropped=False)
            visitor.table = table
            if table:
                table.arrive(visitor.player)
            self.changes.tell()
        with suppress(StoreError):  # it only decides which screen their next login opens on
            self.accounts.set_place(visitor.player.id, table.code if table else "")

    def join(self, visitor: Visitor, table: Table) -> None:
        """Take one's own seat, or else a free one, or else watch."""
        player = visitor.player
        if player.id not in table.people and table.chair_for(player.id):
            self._check_table_limit(player)
            table.sit(player)
            log(f"table {table.code}: {player.name} sits down")
            self.changes.tell()
        self.go_to(visitor, table)

    def open_table(self, visitor: Visitor, scenario: Scenario, terms: Terms) -> Table:
        self._check_table_limit(visitor.player)
        while not terms.code or terms.code in self.tables:
            terms.code = letters(CODE_LENGTH).upper()
        table = self.tables[terms.code] = Table(terms, scenario)
        log(f"table {table.code}: {visitor.player.name} opens it for {scenario.name}")
        self.join(visitor, table)
        return table

    def set_chair(self, visitor: Visitor, table: Table, number: int, level: str) -> None:
        self._check_is_host(visitor, table)
        if table.chairs[number].player is not None:
            raise PoultryError(f"{table.chairs[number].name} is sitting there.")
        table.chairs[number] = Chair(level, table.chairs[number].piece)
        table.changes.tell()
        self.changes.tell()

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
            table.game_id = self._store.add(match, table.people, table.terms.public, table.terms.text())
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
            first, *others = (Chair(c.level, c.piece, name=c.name, kept_for=c.player) for c in table.chairs)
            terms = replace(table.terms, code="", host=player.id, shuffled=False, chairs=[*others, first])
            sequel = table.sequel = self.open_table(visitor, table.scenario, terms)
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
        """The game of a table that has started. It is in memory only while someone is at the table."""
        if table.code not in self._running:
            assert table.game_id is not None
            match = self._store.load(table.game_id)
            table.scenario = match.game.scenario
            self._run_game(table, match)
        return self._running[table.code][0]

    async def close(self) -> None:
        for _, task in self._running.values():
            task.cancel()
        await asyncio.gather(*(task for _, task in self._running.values()), return_exceptions=True)

    def _run_game(self, table: Table, match: Match) -> None:
        game = TableGame(table, match, self._store, self.pool.for_(table.terms.host), self.limits.grace_seconds)
        # The task gets a context of its own, or it would keep alive the app of whoever happened to start it.
        self._running[table.code] = game, self.pool.share_of(table.terms.host).start(self._supervise(game))

    async def _supervise(self, game: TableGame) -> None:
        table = game.table
        try:
            await game.run()
            log(f"table {table.code}: game {table.game_id} is over")
        except Exception:
            self._report(traceback.format_exc())
            game.stopped_because = "This table met an error. Its game is saved: everyone leave, and come back."
            table.changes.tell()
        self.changes.tell()

    def _depart(self, visitor: Visitor, dropped: bool) -> None:
        if not (table := visitor.table):
            return
        if not (table.started or dropped):
            table.stand(visitor.player.id)
        table.depart(visitor.player, dropped)
        if table.code in self._running:
            self.game_at(table).set_present(visitor.player.id, False)
        visitor.table = None
        if not table.started and dropped:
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
        elif not table.present and table.code in self._running:
            self._running.pop(table.code)[1].cancel()
            table.scenario = None
        if (table.over and not table.present) or not (table.started or table.people):
            del self.tables[table.code]
            table.changes.tell()
            log(f"table {table.code}: cleared away")
        self.changes.tell()

    def _check_table_limit(self, player: Player) -> None:
        if sum(player.id in table.people and not table.over for table in self.tables.values()) >= self.limits.tables:
            raise PoultryError(
                f"You sit at {count(self.limits.tables, 'table')}, the most allowed. Finish or give up one."
            )

    def _check_is_host(self, visitor: Visitor, table: Table) -> None:
        if table.started or table.terms.host != visitor.player.id:
            raise PoultryError("The game has begun." if table.started else "Only the table's host can do that.")
