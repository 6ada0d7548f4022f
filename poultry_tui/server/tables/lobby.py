"""Everyone who is here, what they may do at the tables, and the notices kept for those who are away."""

import re
from collections.abc import Callable, Iterable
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
from poultry_tui.server.accounts.accounts import GUEST_MARK
from poultry_tui.server.limits import Allowances, Load
from poultry_tui.server.scheduling.cpu_quota import FrameQueue
from poultry_tui.server.services import Services
from poultry_tui.server.tables.keeper import TableKeeper
from poultry_tui.server.tables.lounge import Lounge, plain_line
from poultry_tui.server.tables.table import UPLOAD, Chair, Table, Terms
from poultry_tui.storage.players import Player
from poultry_tui.storage.tables import ChatLine

ALLOWANCE_SECONDS = 600
"""How long a player's allowances are remembered after they leave, by when all have long been full again."""
IDLE_SECONDS = 300
"""A player who has pressed no key for this long may have forgotten their window."""
PRIVATE_WORDS = ("msg", "pm", "dm", "whisper", "privmsg")
"""Refused even with no slash, since `/` is also the key that opens the talk, and so is not typed into it."""
TALK_COMMANDS = "The commands are /mute NAME and /unmute NAME."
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
    muted: set[int]
    table: Table | None = None
    is_cramped: bool = False
    """Whether their window is too small to move in. They then count as away."""

    def heard(self, talk: Iterable[ChatLine]) -> list[ChatLine]:
        return [remark for remark in talk if remark.player not in self.muted]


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
        muted = self.accounts.muted_by(player.id)
        self.visitors[player.id] = Visitor(player, self.allowances_of(player.id), announce, idle_seconds, muted)
        self.changes.tell()
        return self.visitors[player.id]

    def allowances_of(self, player: int) -> Allowances:
        if visitor := self.visitors.get(player):
            return visitor.allowances
        return self._allowances.setdefault(player, Allowances(self.limits))

    def is_looking_at(self, table: Table, player: int) -> bool:
        visitor = self.visitors[player] if player in table.present else None
        return visitor is not None and not visitor.is_cramped and visitor.idle_seconds() < IDLE_SECONDS

    def note_attention(self, visitor: Visitor) -> None:
        """They have pressed a key, or their window has changed. Either may take their seat back from a bot."""
        if (table := visitor.table) and table.started:
            self.game_at(table).set_present(visitor.player.id, not visitor.is_cramped)

    def member(self, name: str) -> Player:
        if not (player := self.accounts.named(name) or self.accounts.named(GUEST_MARK + name)):
            raise PoultryError(f"Nobody here is called {quoted(name)}.")
        return player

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
                self.game_at(table).set_present(visitor.player.id, not visitor.is_cramped)
            self._depart(visitor, dropped=False)
            visitor.table = table
            if table:
                table.arrive(visitor.player)
            self.changes.tell()
        with suppress(StoreError):  # it only decides which screen their next login opens on
            self.accounts.set_place(visitor.player.id, table.code if table and not table.terms.slow else "")

    def approach(self, visitor: Visitor, table: Table) -> None:
        """As `join`, but at a slow table or an upload's, a newcomer is shown the terms before they sit down."""
        me = visitor.player.id
        is_rematch = me not in table.terms.invited and any(chair.kept_for == me for chair in table.chairs)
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
        terms.code = terms.code if terms.code and terms.code not in self.tables else self.keeper.new_code()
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

    def open_for_others(self, scenario: Scenario, terms: Terms) -> Table:
        """A slow table of the server's host. Each chair that is kept for someone is an invitation."""
        terms.code, terms.invited = self.keeper.new_code(), [c.kept_for for c in terms.chairs if c.kept_for]
        table = self.keeper.add(terms, scenario)
        log(f"table {table.code}: the host opens it for {scenario.name}")
        for chair in terms.chairs:
            if chair.kept_for:
                self.send_invitation(table, chair.kept_for, chair.name)
        self.keeper.tidy(table)
        return table

    def send_invitation(self, table: Table, player: int, name: str, inviter: Player | None = None) -> None:
        """With no `inviter` it is the host's. One who is away, or has muted the inviter, finds it in the lobby."""
        if inviter and inviter.id in self.accounts.muted_by(player):
            return
        if visitor := self.visitors.get(player):
            who = inviter.name if inviter else "The host"
            visitor.announce(f"{who} invites you to table {table.code}, for {table.terms.label}.")
        self.keeper.send_word("invitation", name, table.terms, table.terms.expires)

    def set_chair(self, visitor: Visitor, table: Table, number: int, level: str) -> None:
        table.require_host(visitor.player.id)
        if table.chairs[number].player is not None:
            raise PoultryError(f"{table.chairs[number].name} is sitting there.")
        with table.changing():
            table.withdraw_invitation(table.chairs[number].kept_for)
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
            terms = table.terms.for_rematch(player.id)
            away = {c.kept_for: c.name for c in terms.chairs if c.kept_for and c.kept_for not in table.present}
            terms.invited = list(away) if terms.slow else []
            sequel = table.sequel = self.open_table(visitor, table.scenario, terms)
            table.announce(f"{player.name} would like a rematch.")
            for id_ in terms.invited:
                self.send_invitation(sequel, id_, away[id_], player)
        if not sequel.started and not any(chair.is_open for chair in sequel.chairs):
            self._start(sequel)
        return sequel

    def say(self, visitor: Visitor, text: str) -> None:
        """To the visitor's table, or else to the lobby. What looks like a command is never sent."""
        text = plain_line(text, self.limits.chat_length)
        word, _, name = text.partition(" ")
        verb = word.removeprefix("/").lower()
        if verb in ("mute", "unmute") and (word.startswith("/") or self.accounts.named(name)):
            self._mute(visitor, name, verb == "mute")
        elif verb in PRIVATE_WORDS or re.match(r"/\w", word):
            raise PoultryError(f"Not sent: there is no /{verb[:20]}, and nothing here is private. {TALK_COMMANDS}")
        elif text:
            self.charge_for_talk(visitor)
            (visitor.table.say if visitor.table else self.lounge.say)(text, visitor.player)

    def _mute(self, visitor: Visitor, name: str, muted: bool) -> None:
        if name:
            if (other := self.member(name)).id == visitor.player.id:
                raise PoultryError("That is you.")
            self.accounts.set_muted(visitor.player.id, other.id, muted)
            visitor.muted = self.accounts.muted_by(visitor.player.id)
        names = sorted(player.name for player in map(self.accounts.with_id, visitor.muted) if player)
        visitor.announce(f"You have muted {listed(names) if names else 'nobody'}. {TALK_COMMANDS}")

    def step_away(self, visitor: Visitor) -> None:
        """Leave a table, but keep the seat, as when a connection is lost."""
        self._depart(visitor, dropped=visitor.table is not None and not visitor.table.started)
        self.changes.tell()

    def charge_for_talk(self, visitor: Visitor) -> None:
        if wait := visitor.allowances.chat.wait():
            raise PoultryError(f"That is a lot of clucking. Wait {max(1, round(wait))} s, then send it again.")
        visitor.allowances.chat.spend(self.limits.chat_seconds)

    def close_table(self, table: Table, reason: str = "The host has closed this table.") -> None:
        """End its game with no result, and send everyone away from it."""
        self.keeper.end(table, reason)
        for id_ in list(table.present):
            self._depart(self.visitors[id_], dropped=False)
            if terminal := self.services.roster.terminals.get(id_):
                terminal.return_to_lobby()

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
        if sum(player.id in table.people and not (table.over or table.terms.league) for table in alike) >= most:
            raise PoultryError(f"You sit at {count(most, kind)}, the most allowed. Finish or give up one.")


def invite(lobby: Lobby, visitor: Visitor, table: Table, name: str) -> Player:
    """A seat is held for that player until they decline. Its host's invitation also undoes a removal."""
    terms, inviter = table.terms, visitor.player
    if table.started or inviter.id not in table.people:
        raise PoultryError("The game has begun." if table.started else "Sit down before you invite others.")
    try:
        player = lobby.member(name)
    except PoultryError as error:
        raise PoultryError(f"{error} Send a newcomer the `ssh` line instead.") from None
    if player.id in table.people or player.id in terms.invited:
        raise PoultryError(f"{player.name} is already {'at the table' if player.id in table.people else 'invited'}.")
    if player.id in terms.removed and inviter.id != terms.host:
        raise PoultryError(f"The table's host removed {player.name}, and only they can undo that.")
    if not (chair := table.open_chair(player.id)):
        raise PoultryError("No seat is open, or each is held for someone.")
    lobby.charge_for_talk(visitor)
    when = "" if player.id in lobby.visitors else ", who will see it at their next login"
    with table.changing(f"{inviter.name} invites {player.name}{when}."):
        terms.removed = [other for other in terms.removed if other != player.id]
        terms.invited, chair.kept_for, chair.name = [*terms.invited, player.id], player.id, player.name
    lobby.send_invitation(table, player.id, player.name, inviter)
    lobby.changes.tell()
    return player


def invitations(lobby: Lobby, player: int) -> list[Table]:
    return [table for table in lobby.tables.values() if table.is_invited(player)]


def decline(lobby: Lobby, visitor: Visitor, table: Table) -> None:
    with table.changing(f"{visitor.player.name} declines the invitation."):
        table.withdraw_invitation(visitor.player.id)
    lobby.changes.tell()


def remove(lobby: Lobby, visitor: Visitor, table: Table, player: int) -> None:
    table.require_host(visitor.player.id)
    if player == visitor.player.id or (seat := table.seat_of(player)) is None:
        raise PoultryError("They have already left the table.")
    chair, terms, name = table.chairs[seat], table.terms, table.chairs[seat].name
    with table.changing(f"{visitor.player.name} removes {name} from the table."):
        chair.player, chair.name, chair.kept_for, chair.retreat_below = None, "", None, 0
        terms.removed = [*terms.removed, player]
        table.withdraw_invitation(player)
    table.left.pop(player, None)
    log(f"table {table.code}: {visitor.player.name} removes {name}")
    lobby.changes.tell()
