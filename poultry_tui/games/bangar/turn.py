"""A turn: one attack and one reinforcement, in either order."""

from poultry_tui.core.errors import IllegalMoveError
from poultry_tui.core.game import Event
from poultry_tui.core.words import count
from poultry_tui.games.bangar import ending, spoils
from poultry_tui.games.bangar.army import Force, detachments, without
from poultry_tui.games.bangar.board import Board
from poultry_tui.games.bangar.events import Attacked, Passed, Reinforced
from poultry_tui.games.bangar.state import Battle, Phase, War, put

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
    marches = [
        f"{verb} {board.land[source].id} {board.land[target].id} {force}"
        for verb, source, target, most in routes(board, war)
        for force in detachments(war.units[source], most)
    ]
    return [*marches, "end"]


def reinforce(board: Board, war: War, events: list[Event], from_id: str, to_id: str, symbols: str) -> War:
    if war.reinforced:
        raise IllegalMoveError("You may reinforce only once in a turn.")
    source, target, force = _march(board, war, from_id, to_id, symbols)
    if war.owners[target] != war.turn:
        raise IllegalMoveError(f"{board.land[target].name} is not yours, so to go there is to attack.")
    board.need_room(war, target, force)
    events.append(Reinforced(war.turn, source, target, force))
    units = put(war.units, source, without(war.units[source], force))
    return war._replace(units=board.added(units, target, force), reinforced=True)


def attack(board: Board, war: War, events: list[Event], from_id: str, to_id: str, symbols: str) -> War:
    if war.attacked:
        raise IllegalMoveError("You may attack only once in a turn.")
    source, target, force = _march(board, war, from_id, to_id, symbols)
    field = board.land[target]
    if war.owners[target] == war.turn:
        raise IllegalMoveError(f"{field.name} is yours, so to go there is to reinforce.")
    if len(force) > field.value:
        raise IllegalMoveError(f"At most {count(field.value, 'unit')} may attack {field.name}: that is its value.")
    events.append(Attacked(war.turn, source, target, force, war.units[target]))
    war = war._replace(units=put(war.units, source, without(war.units[source], force)), attacked=True)
    if war.units[target]:
        return war._replace(phase=Phase.DECLARE, battle=Battle(target, force))
    return spoils.capture(board, war, events, target, force, board.levy_on_any_capture)


def end(board: Board, war: War, events: list[Event]) -> War:
    if not (war.attacked or war.reinforced):
        events.append(Passed(war.turn))
    return ending.next_turn(board, war)


def _march(board: Board, war: War, from_id: str, to_id: str, symbols: str) -> tuple[int, int, Force]:
    source, target = board.owned(war, from_id), board.named(to_id)
    board.need_border(source, target)
    return source, target, board.drawn_from(war.units[source], symbols, board.land[source].name)
