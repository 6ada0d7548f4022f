"""Everyone who is here, and what they may do at the tables."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from poultry_tui.core.errors import PoultryError
from poultry_tui.core.luck import Luck, fresh_seed
from poultry_tui.core.scenario import Scenario
from poultry_tui.core.words import count, listed, quoted
from poultry_tui.match.match import Match
from poultry_tui.match.store import StoreError
from poultry_tui.match.thoughts import STAND_IN
from poultry_tui.ssh.catalogue import Catalogue
from poultry_tui.ssh.frames import FrameQueue
from poultry_tui.ssh.limits import Allowance, Limits, Load
from poultry_tui.ssh.lobby.accounts import Accounts, Player, letters
from poultry_tui.ssh.lobby.lounge import Lounge, plain_line
from poultry_tui.ssh.lobby.table import Chair, Table, Terms
from poultry_tui.ssh.lobby.table_keeper import TableKeeper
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
        self.keeper = TableKeeper(TableStore(database), pool, limits.grace_seconds, report)
        self.tables, self.changes, self.game_at = self.keeper.tables, self.keeper.changes, self.keeper.game_at
        self.visitors: dict[int, Visitor] = {}
        self.load, self.frames = Load(), FrameQueue()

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
                self.keeper.lay(table)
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
            self.keeper.lay(table)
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
        self.keeper.tidy(table)

    def _start_if_slow_and_full(self, table: Table) -> None:
        if table.terms.slow and not table.started and not any(chair.is_open for chair in table.chairs):
            self._start(table)

    def open_table(self, visitor: Visitor, scenario: Scenario, terms: Terms) -> Table:
        self._check_table_limit(visitor.player, terms)
        while not terms.code or terms.code in self.tables:
            terms.code = letters(CODE_LENGTH).upper()
        table = self.keeper.add(terms, scenario)
        log(f"table {table.code}: {visitor.player.name} opens it for {scenario.name}")
        self.join(visitor, table)
        if terms.slow and not table.started:
            table.announce("The game begins when the seats are full. Nobody needs to wait here.")
        return table

    def set_chair(self, visitor: Visitor, table: Table, number: int, level: str) -> None:
        table.require_host(visitor.player.id)
        if table.chairs[number].player is not None:
            raise PoultryError(f"{table.chairs[number].name} is sitting there.")
        table.chairs[number] = Chair(level, table.chairs[number].piece)
        table.keep()
        table.changes.tell()
        self.changes.tell()
        self._start_if_slow_and_full(table)

    def start(self, visitor: Visitor, table: Table) -> None:
        table.require_host(visitor.player.id)
        self._start(table)

    def _start(self, table: Table) -> None:
        """Bots take the seats that are still open."""
        assert table.scenario is not None
        waiting = table.chairs
        chairs = [Chair(STAND_IN, chair.piece) if chair.is_open else chair for chair in waiting]
        table.terms.chairs = Luck(str(fresh_seed())).shuffled(chairs) if table.terms.shuffled else chairs
        try:
            self.keeper.begin(table, Match(table.scenario, table.seats))
        except PoultryError:
            table.terms.chairs = waiting
            raise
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

    def close_table(self, table: Table) -> None:
        """End its game with no result, and send everyone away from it."""
        self.keeper.end(table, "The host has closed this table.")
        for visitor in self.visitors.values():
            if visitor.table is table:
                self._depart(visitor, dropped=False)

    def _depart(self, visitor: Visitor, dropped: bool) -> None:
        if not (table := visitor.table):
            return
        if not (table.started or dropped or table.terms.slow):
            table.stand(visitor.player.id)
        table.depart(visitor.player, dropped)
        visitor.table = None
        self.keeper.note_departure(table, visitor.player.id, dropped)

    def _check_table_limit(self, player: Player, terms: Terms) -> None:
        most, kind = (self.limits.slow_tables, "slow table") if terms.slow else (self.limits.tables, "table")
        alike = (table for table in self.tables.values() if bool(table.terms.slow) == bool(terms.slow))
        if sum(player.id in table.people and not table.over for table in alike) >= most:
            raise PoultryError(f"You sit at {count(most, kind)}, the most allowed. Finish or give up one.")
