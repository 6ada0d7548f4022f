"""What follows an attack: the capture, a marker to find for it, and levies."""

from poultry_tui.core.errors import IllegalMoveError
from poultry_tui.core.game import Event
from poultry_tui.core.words import listed, quoted
from poultry_tui.games.bangar import ending
from poultry_tui.games.bangar.army import Force
from poultry_tui.games.bangar.board import Board
from poultry_tui.games.bangar.events import Abandoned, Captured, Defended, Levied
from poultry_tui.games.bangar.state import Prize, War, WarPhase
from poultry_tui.games.tuples import put


def settle(board: Board, war: War, events: list[Event]) -> War:
    """End a battle that was fought to the last unit."""
    battle, defender = war.sides()
    war, defenders = war._replace(battle=None), war.units[battle.field]
    if battle.attackers:
        return capture(board, war, events, battle.field, battle.attackers, earns_levy=True)
    events.append(Defended(defender, battle.field, defenders))
    return award(board, war, defender, Prize(battle.field, earns_levy=bool(defenders)))


def capture(board: Board, war: War, events: list[Event], field: int, force: Force, earns_levy: bool) -> War:
    seat = war.turn
    events.append(Captured(seat, field, war.owners[field]))
    owners, units = put(war.owners, field, seat), put(war.units, field, force)
    if (seat, field) in war.ever_held:
        war = war._replace(owners=owners, units=units)
    else:
        war = war._replace(
            owners=owners, units=units, ever_held=war.ever_held | {(seat, field)}, last_lively_round=war.round
        )
    return award(board, war, seat, Prize(field, earns_levy))


def award(board: Board, war: War, victor: int, prize: Prize) -> War:
    """Go on to whichever comes first: the end of the war, an abandon, a levy or the rest of the turn."""
    if len(standing := war.standing()) < 2:
        return ending.decided(board, war)
    if board.free_markers(war, victor) < 0:
        return war._replace(phase=WarPhase.ABANDON, to_move=victor, prize=prize)
    if prize.earns_levy and levies(board, war, victor, prize.field):
        return war._replace(phase=WarPhase.LEVY, to_move=victor, prize=prize)
    # Most captures are unopposed and leave the turn as it was, which spares a second count of the armies.
    return war if war.phase is WarPhase.TURN and war.turn in standing else resume_turn(board, war)


def resume_turn(board: Board, war: War) -> War:
    """Go back to the attacker's turn, which is over if they have no units left."""
    if war.turn not in war.standing():
        return ending.next_turn(board, war)
    return war._replace(phase=WarPhase.TURN, to_move=war.turn, prize=None)


def spoils_of(war: War) -> tuple[int, Prize]:
    """The victor who is deciding, and what they won."""
    assert war.to_move is not None
    assert war.prize is not None
    return war.to_move, war.prize


def levies(board: Board, war: War, seat: int, field: int) -> tuple[Force, ...]:
    return board.levies(field, len(war.units[field]), war.reserves[seat])


def spare_territories(war: War) -> list[int]:
    """The territories that the victor may abandon."""
    victor, prize = spoils_of(war)
    return [place for place in war.territories(victor) if place != prize.field]


def levy_moves(board: Board, war: War) -> list[str]:
    victor, prize = spoils_of(war)
    return [f"levy {force}" for force in (*levies(board, war, victor, prize.field), "none")]


def abandon_moves(board: Board, war: War) -> list[str]:
    return [f"abandon {board.land[place].id}" for place in spare_territories(war)]


def levy(board: Board, war: War, events: list[Event], force: str) -> War:
    if force == "none":
        return resume_turn(board, war)
    victor, prize = spoils_of(war)
    if force not in (offered := levies(board, war, victor, prize.field)):
        raise IllegalMoveError(
            "A levy is one kind of unit, as far as the territory, your reserve and the room allow: "
            f"{listed(map(quoted, [*offered, 'none']), 'or')}."
        )
    return enlist(board, war, events, force)


def enlist(board: Board, war: War, events: list[Event], force: Force) -> War:
    """Make a levy that is known to be legal."""
    victor, prize = spoils_of(war)
    events.append(Levied(victor, prize.field, force))
    return resume_turn(board, board.call_up(war, victor, prize.field, force))


def abandon(board: Board, war: War, events: list[Event], id_: str) -> War:
    place = board.owned(war, id_)
    if place not in spare_territories(war):
        raise IllegalMoveError("You must abandon another territory than the one that you have just taken.")
    return give_up(board, war, events, place)


def give_up(board: Board, war: War, events: list[Event], place: int) -> War:
    """Abandon a territory that is known to be spare."""
    victor, prize = spoils_of(war)
    events.append(Abandoned(victor, place))
    war = war._replace(
        owners=put(war.owners, place, None),
        units=put(war.units, place, ""),
        reserves=board.added(war.reserves, victor, war.units[place]),
    )
    return award(board, war, victor, prize)
