"""A turn: a muster where that rule is on, then one attack and one reinforcement, in either order.

Each move has a function that checks it as it was typed. The bots' search calls its `_unchecked` half, for speed.
"""

from functools import lru_cache
from itertools import compress

from poultry_tui.core.errors import IllegalMoveError
from poultry_tui.core.game import Event, put
from poultry_tui.core.words import count
from poultry_tui.games.bangar.rules import battle, ending
from poultry_tui.games.bangar.rules.board import Board
from poultry_tui.games.bangar.rules.state import (
    Attacked,
    Battle,
    Force,
    Harvested,
    Mustered,
    Passed,
    Reinforced,
    War,
    WarPhase,
    detachments,
    without,
)

Route = tuple[str, int, int, int]
"""A way to march: the verb, from where, to where, and the most units that may go."""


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
    return muster_unchecked(board, war, events, place, unit)


def muster_unchecked(board: Board, war: War, events: list[Event], place: int, unit: Force) -> War:
    events.append(Mustered(war.turn, place, unit))
    return board.call_up(war, war.turn, place, unit)._replace(mustered=True)


def routes(board: Board, war: War) -> list[Route]:
    """Every way in which the seat whose turn it is may still march."""
    seat, owners, units, values = war.turn, war.owners, war.units, board.values
    may_attack, may_reinforce = not war.attacked, not war.reinforced
    found: list[Route] = []
    if not (may_attack or may_reinforce):
        return found
    for source in compress(range(len(units)), units):
        if owners[source] == seat:
            for target in board.land[source].neighbours:
                if owners[target] != seat:
                    if may_attack:
                        found.append(("attack", source, target, values[target]))
                elif may_reinforce and (room := values[target] - len(units[target])):
                    found.append(("reinforce", source, target, room))
    return found


def moves(board: Board, war: War) -> list[str]:
    found = muster_moves(board, war)
    for route in routes(board, war):
        found += _marches(board, route, war.units[route[1]])
    found.append("end")
    return found


@lru_cache(maxsize=1 << 13)
def _marches(board: Board, route: Route, garrison: Force) -> list[str]:
    verb, source, target, most = route
    return [march_move(board, verb, source, target, force) for force in detachments(garrison, most)]


def march_move(board: Board, verb: str, source: int, target: int, force: Force) -> str:
    return f"{verb} {board.land[source].id} {board.land[target].id} {force}"


def reinforce(board: Board, war: War, events: list[Event], from_id: str, to_id: str, symbols: str) -> War:
    if war.reinforced:
        raise IllegalMoveError("You may reinforce only once in a turn.")
    source, target, force = _read_march(board, war, from_id, to_id, symbols)
    if war.owners[target] != war.turn:
        raise IllegalMoveError(f"{board.land[target].name} is not yours, so to go there is to attack.")
    board.need_room(war, target, force)
    return reinforce_unchecked(board, war, events, source, target, force)


def reinforce_unchecked(board: Board, war: War, events: list[Event], source: int, target: int, force: Force) -> War:
    events.append(Reinforced(war.turn, source, target, force))
    units = list(war.units)
    units[source], units[target] = without(units[source], force), board.army.force(units[target] + force)
    return war._replace(units=tuple(units), reinforced=True)


def attack(board: Board, war: War, events: list[Event], from_id: str, to_id: str, symbols: str) -> War:
    if war.attacked:
        raise IllegalMoveError("You may attack only once in a turn.")
    source, target, force = _read_march(board, war, from_id, to_id, symbols)
    field = board.land[target]
    if war.owners[target] == war.turn:
        raise IllegalMoveError(f"{field.name} is yours, so to go there is to reinforce.")
    if len(force) > field.value:
        raise IllegalMoveError(f"At most {count(field.value, 'unit')} may attack {field.name}: that is its value.")
    return attack_unchecked(board, war, events, source, target, force)


def attack_unchecked(board: Board, war: War, events: list[Event], source: int, target: int, force: Force) -> War:
    events.append(Attacked(war.turn, source, target, force, war.units[target]))
    units = put(war.units, source, without(war.units[source], force))
    if units[target]:
        phase, to_move = (WarPhase.DICE, None) if board.first_clash else (WarPhase.DECLARE, war.turn)
        return war._replace(phase=phase, to_move=to_move, units=units, attacked=True, battle=Battle(target, force))
    war = war._replace(units=units, attacked=True)
    return battle.capture(board, war, events, target, force, board.levy_on_any_capture)


def end(board: Board, war: War, events: list[Event]) -> War:
    seat = war.turn
    if not (war.attacked or war.reinforced or war.mustered):
        events.append(Passed(seat))
    if board.harvest:
        points = next_harvest(board, war, seat)
        events.append(Harvested(seat, points, board.season(war.round)))
        war = war._replace(banked=put(war.banked, seat, war.banked[seat] + points))
    return ending.won_by_goal(board, war) or ending.next_turn(board, war)


def next_harvest(board: Board, war: War, seat: int) -> int:
    """What the seat will bank at the end of this turn or its next, if its units stay as they are."""
    round_ = war.round + 1 if seat < war.turn else war.round
    if not board.harvest or war.result or round_ > board.max_rounds:
        return 0
    return board.land_points(war)[seat] * board.season(round_)


def _read_march(board: Board, war: War, from_id: str, to_id: str, symbols: str) -> tuple[int, int, Force]:
    source, target = board.owned(war, from_id), board.named(to_id)
    board.need_border(source, target)
    return source, target, board.drawn_from(war.units[source], symbols, board.land[source].name)
