"""A turn: one attack and one reinforcement, in either order."""

from functools import lru_cache
from itertools import compress

from poultry_tui.core.errors import IllegalMoveError
from poultry_tui.core.game import Event
from poultry_tui.core.words import count
from poultry_tui.games.bangar import ending, spoils
from poultry_tui.games.bangar.army import Force, detachments, without
from poultry_tui.games.bangar.board import Board
from poultry_tui.games.bangar.events import Attacked, Passed, Reinforced
from poultry_tui.games.bangar.state import DECLARE, Battle, War, put

Route = tuple[str, int, int, int]
"""A way to march: the verb, from where, to where, and the most units that may go."""


def routes(board: Board, war: War) -> list[Route]:
    found = []
    for source, force in enumerate(war.units):
        if force and war.owners[source] == war.turn:
            for target in board.land[source].neighbours:
                if war.owners[target] != war.turn:
                    if not war.attacked:
                        found.append(("attack", source, target, board.land[target].value))
                elif not war.reinforced and (room := board.room(war, target)):
                    found.append(("reinforce", source, target, room))
    return found


def moves(board: Board, war: War) -> list[str]:
    """The marches along every route, and `end`."""
    seat, owners, units = war.turn, war.owners, war.units
    may_attack, may_reinforce = not war.attacked, not war.reinforced
    found: list[str] = []
    if may_attack or may_reinforce:
        for source in compress(range(len(units)), units):
            if owners[source] == seat:
                for target, attacks, reinforcements in _marches(board, source, units[source]):
                    if owners[target] != seat:
                        if may_attack:
                            found += attacks
                    elif may_reinforce:
                        found += reinforcements[len(units[target])]
    found.append("end")
    return found


@lru_cache(maxsize=1 << 11)
def _marches(board: Board, source: int, garrison: Force) -> list[tuple[int, list[str], list[list[str]]]]:
    """For each neighbour: the attacks on it, and its reinforcements by the number of units already there."""

    def written(verb: str, target: int, most: int) -> list[str]:
        return [f"{verb} {land[source].id} {land[target].id} {force}" for force in detachments(garrison, most)]

    land, found = board.land, []
    for target in land[source].neighbours:
        value = land[target].value
        reinforcements = [written("reinforce", target, room) for room in range(value, -1, -1)]
        found.append((target, written("attack", target, value), reinforcements))
    return found


def reinforce(board: Board, war: War, events: list[Event], from_id: str, to_id: str, symbols: str) -> War:
    if war.reinforced:
        raise IllegalMoveError("You may reinforce only once in a turn.")
    source, target, force = _march(board, war, from_id, to_id, symbols)
    if war.owners[target] != war.turn:
        raise IllegalMoveError(f"{board.land[target].name} is not yours, so to go there is to attack.")
    board.need_room(war, target, force)
    return supply(board, war, events, source, target, force)


def supply(board: Board, war: War, events: list[Event], source: int, target: int, force: Force) -> War:
    """A reinforcement that is known to be legal."""
    events.append(Reinforced(war.turn, source, target, force))
    units = list(war.units)
    units[source], units[target] = without(units[source], force), board.army.force(units[target] + force)
    return war.but(units=tuple(units), reinforced=True)


def attack(board: Board, war: War, events: list[Event], from_id: str, to_id: str, symbols: str) -> War:
    if war.attacked:
        raise IllegalMoveError("You may attack only once in a turn.")
    source, target, force = _march(board, war, from_id, to_id, symbols)
    field = board.land[target]
    if war.owners[target] == war.turn:
        raise IllegalMoveError(f"{field.name} is yours, so to go there is to reinforce.")
    if len(force) > field.value:
        raise IllegalMoveError(f"At most {count(field.value, 'unit')} may attack {field.name}: that is its value.")
    return invade(board, war, events, source, target, force)


def invade(board: Board, war: War, events: list[Event], source: int, target: int, force: Force) -> War:
    """An attack that is known to be legal."""
    events.append(Attacked(war.turn, source, target, force, war.units[target]))
    units = put(war.units, source, without(war.units[source], force))
    if units[target]:
        return war.but(phase=DECLARE, units=units, attacked=True, battle=Battle(target, force))
    war = war.but(units=units, attacked=True)
    return spoils.capture(board, war, events, target, force, board.levy_on_any_capture)


def end(board: Board, war: War, events: list[Event]) -> War:
    if not (war.attacked or war.reinforced):
        events.append(Passed(war.turn))
    return ending.next_turn(board, war)


def _march(board: Board, war: War, from_id: str, to_id: str, symbols: str) -> tuple[int, int, Force]:
    source, target = board.owned(war, from_id), board.named(to_id)
    board.need_border(source, target)
    return source, target, board.drawn_from(war.units[source], symbols, board.land[source].name)
