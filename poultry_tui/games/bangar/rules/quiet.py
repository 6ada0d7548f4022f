"""The move that is highlighted for a person. It does chores well, and takes no side in any real decision."""

from collections.abc import Collection, Iterable

from poultry_tui.games.bangar.rules import battle, placing, turn
from poultry_tui.games.bangar.rules.board import Board
from poultry_tui.games.bangar.rules.state import War, WarPhase


def places_in(board: Board, move: str) -> list[int]:
    """The territories that a player's move names, in order."""
    verb, *words = move.split()
    ids = {"attack": 2, "reinforce": 2, "place": 1, "muster": 1, "retreat": 1, "abandon": 1}.get(verb, 0)
    return [board.index[id_] for id_ in words[:ids]]


def nearest(board: Board, start: int, among: Collection[int]) -> int:
    """By the number of borders between them."""
    queue, seen = [start], {start}
    for place in queue:
        if place in among:
            return place
        queue += (further := [other for other in board.land[place].neighbours if other not in seen])
        seen.update(further)
    return min(among)


def quiet_move(board: Board, war: War, own_moves: Iterable[str]) -> str:
    army, last = board.army, next((place for move in own_moves for place in places_in(board, move)[-1:]), 0)
    match war.phase:
        case WarPhase.PLACE:
            site = nearest(board, last, placing.sites(board, war, war.turn))
            force = army.strongest(war.reserves[war.turn], 1 if board.harvest else board.room(war, site))
            return f"place {board.land[site].id} {force}"
        case WarPhase.TURN if musters := turn.muster_options(board, war):
            site = nearest(board, last, dict(musters))
            kinds = "".join(kind for place, kind in musters if place == site)
            return f"muster {board.land[site].id} {army.strongest(kinds, 1)}"
        case WarPhase.DECLARE:
            return "fight"
        case WarPhase.LOSE:
            return f"lose {battle.weakest_casualties(board, war)}"
        case WarPhase.LEVY:
            victor, prize = battle.spoils_of(war)
            return f"levy {max(battle.levies(board, war, victor, prize.field), key=lambda f: (len(f), army.worth(f)))}"
        case WarPhase.ABANDON:
            least = min(battle.spare_territories(war), key=lambda place: (len(war.units[place]), board.values[place]))
            return f"abandon {board.land[least].id}"
    return "end"
