"""Who is asked to a table that has not started, and who is sent away from it."""

from poultry_tui.core.errors import PoultryError
from poultry_tui.core.words import count, quoted
from poultry_tui.ssh.lobby.lobby import Lobby, Visitor
from poultry_tui.ssh.lobby.names import GUEST_MARK
from poultry_tui.ssh.lobby.table import Table
from poultry_tui.ssh.log import log
from poultry_tui.storage.players import Player

MAX_INVITED = 20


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
