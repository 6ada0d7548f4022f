"""Everyone who is here, what they may do at the tables, and the notices kept for those who are away."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from cachetools import TTLCache

from poultry_tui.core.errors import PoultryError
from poultry_tui.core.luck import Luck, fresh_seed
from poultry_tui.core.scenario import Scenario
from poultry_tui.core.words import count, listed, printable, quoted
from poultry_tui.match.jobs import STAND_IN
from poultry_tui.match.match import Match
from poultry_tui.match.saves import Saves, StoreError
from poultry_tui.server import log
from poultry_tui.server.accounts.accounts import GUEST_MARK, letters
from poultry_tui.server.limits import Allowances, Load
from poultry_tui.server.scheduling.cpu_quota import FrameQueue
from poultry_tui.server.services import Services
from poultry_tui.server.tables.keeper import TableKeeper
from poultry_tui.server.tables.lounge import Lounge, plain_line
from poultry_tui.server.tables.table import UPLOAD, Chair, Table, Terms
from poultry_tui.storage.players import Player

CODE_LENGTH = 5
ALLOWANCE_SECONDS = 600
"""How long a player's allowances are remembered after they leave, by when all have long been full again."""
IDLE_SECONDS = 300
"""A player who has pressed no key for this long may have forgotten their window."""
MAX_INVITED = 20
NOTICES_MEMO = "notices"
NOTICES_KEPT = 50
NOTICES_SHOWN = 3
"""As many as the top of a screen holds. Any more wait for the next login."""


def _stored_notices(saves: Saves) -> list[str]:
    kept = saves.recall(NOTICES_MEMO)
    return [printable(text) for text in kept if isinstance(text, str)] if isinstance(kept, list) else []


def collect_notices(saves: Saves) -> list[str]:
    """Take the notices to show at a login. If the store cannot be written, they will be shown again."""
    notices: list[str] = []
    with suppress(StoreError):
        if notices := _stored_notices(saves):
            saves.remember(NOTICES_MEMO, notices[NOTICES_SHOWN:])
    return notices[:NOTICES_SHOWN]


@dataclass
class Visitor:
    player: Player
    allowances: Allowances
    announce: Callable[[str], None]
    """Shows them a line, on whatever screen they have."""
    idle_seconds: Callable[[], float]
    table: Table | None = None


class Lobby:
    def __init__(self, services: Services, lounge: Lounge) -> None:
        self.services, self.lounge = services, lounge
        self.database, self.accounts, self.limits = services.database, services.accounts, services.limits
        self.visitors: dict[int, Visitor] = {}
        self._allowances = TTLCache[int, Allowances](self.limits.accounts, ALLOWANCE_SECONDS)
        self.keeper = TableKeeper(services, self)
        self.tables, self.changes, self.game_at = self.keeper.tables, self.keeper.changes, self.keeper.game_at
        self.load, self.frames = Load(), FrameQueue()

    def enter(self, player: Player, announce: Callable[[str], None], idle_seconds: Callable[[], float]) -> Visitor:
        self.visitors[player.id] = Visitor(player, self.allowances_of(player.id), announce, idle_seconds)
        self.changes.tell()
        return self.visitors[player.id]

    def allowances_of(self, player: int) -> Allowances:
        if visitor := self.visitors.get(player):
            return visitor.allowances
        return self._allowances.setdefault(player, Allowances(self.limits))

    def is_looking_at(self, table: Table, player: int) -> bool:
        return player in table.present and self.visitors[player].idle_seconds() < IDLE_SECONDS

    def tell(self, player: int, text: str) -> None:
        """Show the player a line at once, or else at their next login."""
        if visitor := self.visitors.get(player):
            visitor.announce(text)
            return
        saves = self.services.saves_of(player)
        with suppress(StoreError):
            saves.remember(NOTICES_MEMO, [*_stored_notices(saves), text][-NOTICES_KEPT:])

    def leave(self, visitor: Visitor, dropped: bool) -> None:
        self._depart(visitor, dropped)
        self._allowances[visitor.player.id] = self.visitors.pop(visitor.player.id).allowances
        self.changes.tell()

    def find(self, code: str) -> Table:
        if not (table := self.tables.get(code.strip().upper())):
            raise PoultryError(f"There is no table {quoted(code)}. Check the code; its game may have ended.")
        return table

    def go_to(self, visitor: Visitor, table: Table | None) -> None:
        """With no table, the visitor goes back to the lobby."""
        if table is not visitor.table:
            if table:
                self.keeper.load_details(table)
            if table and table.started:
                self.game_at(table).set_present(visitor.player.id, True)
            self._depart(visitor, dropped=False)
            visitor.table = table
            if table:
                table.arrive(visitor.player)
            self.changes.tell()
        with suppress(StoreError):  # it only decides which screen their next login opens on
            self.accounts.set_place(visitor.player.id, table.code if table and not table.terms.slow else "")

    def approach(self, visitor: Visitor, table: Table) -> None:
        """As `join`, but at a slow table or an upload's, a newcomer is shown the terms before they sit down."""
        is_rematch = any(chair.kept_for == visitor.player.id for chair in table.chairs)
        must_see_terms = (table.terms.slow or table.terms.source == UPLOAD) and not is_rematch
        (self.go_to if must_see_terms else self.join)(visitor, table)

    def join(self, visitor: Visitor, table: Table) -> None:
        """Take one's own seat, or else a free one, or else watch."""
        player = visitor.player
        if player.id not in table.people and table.chair_for(player.id):
            self._check_table_limit(player, table.terms)
            self.keeper.load_details(table)
            table.sit(player)
            log(f"table {table.code}: {player.name} sits down")
            self.changes.tell()
        self.go_to(visitor, table)
        self.start_if_ready(table)

    def stand_up(self, visitor: Visitor, table: Table) -> None:
        """Give up a seat at a table that has not started. Leaving a slow one does not."""
        if table.started:
            raise PoultryError("The game has begun.")
        table.stand(visitor.player.id)
        self.keeper.tidy(table)

    def start_if_ready(self, table: Table) -> None:
        """If its game cannot be stored, the timekeeper calls this again."""
        if table.is_ready:
            with suppress(StoreError):
                self.keeper.load_details(table)
                self._start(table)

    def open_table(self, visitor: Visitor, scenario: Scenario, terms: Terms) -> Table:
        self._check_table_limit(visitor.player, terms)
        while not terms.code or terms.code in self.tables:
            terms.code = letters(CODE_LENGTH).upper()
        table = self.keeper.add(terms, scenario)
        log(f"table {table.code}: {visitor.player.name} opens it for {scenario.name}")
        try:
            self.join(visitor, table)
        except StoreError:
            self.keeper.tidy(table)
            raise
        if terms.slow and not table.started:
            table.announce("The game begins when the seats are full. Nobody needs to wait here.")
        return table

    def set_chair(self, visitor: Visitor, table: Table, number: int, level: str) -> None:
        table.require_host(visitor.player.id)
        if table.chairs[number].player is not None:
            raise PoultryError(f"{table.chairs[number].name} is sitting there.")
        with table.changing():
            table.chairs[number] = Chair(level, table.chairs[number].piece)
        self.changes.tell()
        self.start_if_ready(table)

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
            match = Match(table.scenario, table.seats)
            match.practice = table.terms.friendly and match.lone_person is not None
            self.keeper.begin(table, match)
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
            (visitor.table.say if visitor.table else self.lounge.say)(text, visitor.player.name)

    def charge_for_talk(self, visitor: Visitor) -> None:
        if wait := visitor.allowances.chat.wait():
            raise PoultryError(f"That is a lot of clucking. Wait {max(1, round(wait))} s, then send it again.")
        visitor.allowances.chat.spend(self.limits.chat_seconds)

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


def invite(lobby: Lobby, visitor: Visitor, table: Table, name: str) -> Player:
    """The table is then in that player's lobby until it starts. Its host's invitation also undoes a removal."""
    terms, inviter = table.terms, visitor.player
    if table.started or inviter.id not in table.people:
        raise PoultryError("The game has begun." if table.started else "Sit down before you invite others.")
    if not (player := lobby.accounts.named(name) or lobby.accounts.named(GUEST_MARK + name)):
        raise PoultryError(f"Nobody here is called {quoted(name)}. Send a newcomer the `ssh` line instead.")
    if player.id in table.people or player.id in terms.invited:
        raise PoultryError(f"{player.name} is already {'at the table' if player.id in table.people else 'invited'}.")
    if player.id in terms.removed and inviter.id != terms.host:
        raise PoultryError(f"The table's host removed {player.name}, and only they can undo that.")
    if not any(chair.is_open for chair in table.chairs):
        raise PoultryError("No seat is open.")
    if len(terms.invited) >= MAX_INVITED:
        raise PoultryError(f"The limit is {count(MAX_INVITED, 'invitation')} for a table.")
    lobby.charge_for_talk(visitor)
    when = "" if player.id in lobby.visitors else ", who will see it at their next login"
    with table.changing(f"{inviter.name} invites {player.name}{when}."):
        terms.removed = [other for other in terms.removed if other != player.id]
        terms.invited = [*terms.invited, player.id]
    lobby.changes.tell()
    return player


def invitations(lobby: Lobby, player: int) -> list[Table]:
    """The tables that the player is asked to, and could still sit at."""
    asked = (table for table in lobby.tables.values() if player in table.terms.invited)
    return [table for table in asked if player not in table.people and table.chair_for(player)]


def decline(lobby: Lobby, visitor: Visitor, table: Table) -> None:
    with table.changing(f"{visitor.player.name} declines the invitation."):
        table.terms.invited = [other for other in table.terms.invited if other != visitor.player.id]
    lobby.changes.tell()


def remove(lobby: Lobby, visitor: Visitor, table: Table, player: int) -> None:
    table.require_host(visitor.player.id)
    if player == visitor.player.id or (seat := table.seat_of(player)) is None:
        raise PoultryError("They have already left the table.")
    chair, terms, name = table.chairs[seat], table.terms, table.chairs[seat].name
    with table.changing(f"{visitor.player.name} removes {name} from the table."):
        chair.player, chair.name, chair.kept_for, chair.retreat_below = None, "", None, 0
        terms.removed = [*terms.removed, player]
        terms.invited = [other for other in terms.invited if other != player]
    table.left.pop(player, None)
    log(f"table {table.code}: {visitor.player.name} removes {name}")
    lobby.changes.tell()
