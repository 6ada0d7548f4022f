"""Our own rule: one unit may join from the reserve at the start of a turn."""

from poultry_tui.core.errors import IllegalMoveError
from poultry_tui.core.game import Event
from poultry_tui.games.bangar.army import Force
from poultry_tui.games.bangar.board import Board
from poultry_tui.games.bangar.events import Mustered
from poultry_tui.games.bangar.state import War


def muster_options(board: Board, war: War) -> list[tuple[int, Force]]:
    """Each territory and unit that the seat whose turn it is may muster now."""
    if not board.muster or war.mustered or war.attacked or war.reinforced:
        return []
    symbols = dict.fromkeys(war.reserves[war.turn])
    return [
        (place, symbol)
        for place in war.territories(war.turn)
        if board.room(war, place)
        for symbol in symbols
        if board.land[place].levies.get(symbol)
    ]


def muster_moves(board: Board, war: War) -> list[str]:
    return [f"muster {board.land[place].id} {symbol}" for place, symbol in muster_options(board, war)]


def muster(board: Board, war: War, events: list[Event], id_: str, symbols: str) -> War:
    if not board.muster:
        raise IllegalMoveError("Mustering is a rule of our own, and it is off in this war.")
    if war.mustered:
        raise IllegalMoveError("You may muster only once in a turn.")
    if war.attacked or war.reinforced:
        raise IllegalMoveError("You may muster only before you attack or reinforce.")
    place, unit = board.owned(war, id_), board.drawn_from(war.reserves[war.turn], symbols, "Your reserve")
    if len(unit) != 1:
        raise IllegalMoveError("You muster exactly one unit.")
    board.need_room(war, place, unit)
    if not board.land[place].levies.get(unit):
        name, kind = board.land[place].name, board.army.units[unit].name
        raise IllegalMoveError(f"{name} levies no {kind}, so none can muster there.")
    return recruit(board, war, events, place, unit)


def recruit(board: Board, war: War, events: list[Event], place: int, unit: Force) -> War:
    """Make a muster that is known to be legal."""
    events.append(Mustered(war.turn, place, unit))
    return board.call_up(war, war.turn, place, unit)._replace(mustered=True)
