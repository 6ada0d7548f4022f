"""Setting up: the armies go on the board."""

from functools import lru_cache

from poultry_tui.core.errors import IllegalMoveError
from poultry_tui.core.game import Event, put
from poultry_tui.games.bangar.rules.board import Board
from poultry_tui.games.bangar.rules.state import Force, Held, Placed, War, WarPhase, detachments


def start(board: Board) -> War:
    """An empty board to place on, or a set piece's own position with the first turn to play."""
    size, first = len(board.land), board.players - 1 if board.last_places_first else 0
    reserves = tuple(side.army for side in board.sides)
    war = War(WarPhase.PLACE, first, first, (None,) * size, ("",) * size, reserves, banked=(0,) * board.players)
    for seat, side in enumerate(board.sides):
        for site, force in side.holds.items():
            war = _occupy(board, war, seat, site, force)
    return _begin_the_war(war) if war.ever_held else war


def sites(board: Board, war: War, seat: int) -> list[int]:
    """Where a seat may place."""
    if not war.reserves[seat] or seat in war.holding:
        return []
    unclaimed = [p for p, owner in enumerate(war.owners) if owner is None and not board.land[p].closed]
    if unclaimed and board.free_markers(war, seat):
        return unclaimed
    return [place for place in war.territories(seat) if board.room(war, place)]


def moves(board: Board, war: War) -> list[str]:
    placements: list[str] = []
    for site in sites(board, war, war.turn):
        placements += _placements(board.land[site].id, war.reserves[war.turn], board.room(war, site))
    return [*placements, "hold"] if board.hold_reserve and war.turn in war.owners else placements


@lru_cache(maxsize=1 << 12)
def _placements(id_: str, reserve: Force, room: int) -> list[str]:
    return [f"place {id_} {force}" for force in detachments(reserve, room)]


def place(board: Board, war: War, events: list[Event], id_: str, symbols: str) -> War:
    seat, site = war.turn, board.named(id_)
    name, owner = board.land[site].name, war.owners[site]
    force = board.drawn_from(war.reserves[seat], symbols, "Your reserve")
    if owner not in (None, seat):
        raise IllegalMoveError(f"{name} is already claimed.")
    board.need_room(war, site, force)
    if site not in sites(board, war, seat):
        raise IllegalMoveError(
            f"You have no marker left to claim {name}: add to a territory of yours."
            if owner is None
            else "While an unclaimed territory is left and you have a marker, you must claim one."
        )
    events.append(Placed(seat, site, force))
    return _next_to_place(board, _occupy(board, war, seat, site, force))


def _occupy(board: Board, war: War, seat: int, site: int, force: Force) -> War:
    war = war._replace(owners=put(war.owners, site, seat), ever_held=war.ever_held | {(seat, site)})
    return board.call_up(war, seat, site, force)


def hold(board: Board, war: War, events: list[Event]) -> War:
    if not board.hold_reserve:
        raise IllegalMoveError("Holding units in reserve is a house rule, and it is off.")
    if war.turn not in war.owners:
        raise IllegalMoveError("You must place at least once before you hold.")
    events.append(Held(war.turn, war.reserves[war.turn]))
    return _next_to_place(board, war._replace(holding=war.holding | {war.turn}))


def _next_to_place(board: Board, war: War) -> War:
    for step in range(1, board.players + 1):
        seat = (war.turn + (-step if board.last_places_first else step)) % board.players
        if sites(board, war, seat):
            return war._replace(turn=seat, to_move=seat)
    return _begin_the_war(war)


def _begin_the_war(war: War) -> War:
    return war._replace(phase=WarPhase.TURN, turn=0, to_move=0, round=1)
