"""A battle: declarations, dice and casualties."""

from collections.abc import Sequence

from poultry_tui.core.errors import IllegalMoveError
from poultry_tui.core.game import Event
from poultry_tui.core.words import count, listed, quoted
from poultry_tui.games.bangar.rules import ending
from poultry_tui.games.bangar.rules.board import Board
from poultry_tui.games.bangar.rules.state import (
    Abandoned,
    Captured,
    Defended,
    Fell,
    Force,
    Fought,
    Levied,
    Prize,
    Retreated,
    War,
    WarPhase,
    WipedOut,
    detachments,
    without,
)
from poultry_tui.games.tuples import put


# JOINED: What follows an attack: the capture, a marker to find for it, and levies.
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


PIPS = ("1", "2", "3", "4", "5", "6")


def deciding(war: War) -> tuple[Force, int]:
    """The force of the side that must decide, and the casualties that it owes."""
    battle, _ = war.sides()
    if war.to_move == war.turn:
        return battle.attackers, battle.attackers_hit
    return war.units[battle.field], battle.defenders_hit


def refuges(board: Board, war: War) -> list[int]:
    """Where the side that must declare may retreat to."""
    (battle, _), (force, _) = war.sides(), deciding(war)
    return [
        place
        for place in board.land[battle.field].neighbours
        if war.owners[place] == war.to_move and board.room(war, place) >= len(force)
    ]


def declarations(board: Board, war: War) -> list[str]:
    return ["fight", *[f"retreat {board.land[place].id}" for place in refuges(board, war)]]


def casualties(board: Board, war: War) -> list[str]:
    force, hits = deciding(war)
    return [f"lose {part}" for part in detachments(force, hits) if len(part) == hits]


def weakest_casualties(board: Board, war: War) -> Force:
    """The casualties owed by the side that must decide, if it gives up its weakest units."""
    force, hits = deciding(war)
    return board.army.force(board.army.weakest_first(force)[:hits])


def dice_due(war: War) -> list[Sequence[str]]:
    battle, _ = war.sides()
    return [*[PIPS] * len(battle.attackers), ("/",), *[PIPS] * len(war.units[battle.field])]


def fight(board: Board, war: War, events: list[Event]) -> War:
    _, defender = war.sides()
    if war.to_move == defender:
        return war._replace(phase=WarPhase.DICE, to_move=None)
    return war._replace(to_move=defender)


def retreat(board: Board, war: War, events: list[Event], id_: str) -> War:
    (battle, _), (force, _) = war.sides(), deciding(war)
    refuge = board.owned(war, id_)
    board.need_border(battle.field, refuge)
    board.need_room(war, refuge, force)
    return withdraw(board, war, events, refuge)


def withdraw(board: Board, war: War, events: list[Event], refuge: int) -> War:
    """Make a retreat that is known to be legal."""
    (battle, defender), (force, _) = war.sides(), deciding(war)
    seat = defender if war.to_move == defender else war.turn
    events.append(Retreated(seat, battle.field, refuge))
    war = war._replace(units=board.added(war.units, refuge, force), battle=None)
    if seat == defender:
        return capture(board, war, events, battle.field, battle.attackers, board.levy_on_any_capture)
    return resume_turn(board, war)


def dice(board: Board, war: War, events: list[Event], *words: str) -> War:
    (battle, defender), due = war.sides(), dice_due(war)
    attackers, defenders = battle.attackers, war.units[battle.field]
    if len(words) != len(due) or any(word not in faces for word, faces in zip(words, due, strict=True)):
        raise IllegalMoveError(
            f"The attacker rolls {count(len(attackers), 'die', 'dice')} and the defender {len(defenders)}, "
            "each from 1 to 6, with `/` between the two sides."
        )
    thrown = tuple(map(int, words[: len(attackers)])), tuple(map(int, words[len(attackers) + 1 :]))
    in_fort = board.land[battle.field].fort
    hits = board.army.hits(attackers, thrown[0]), board.army.hits(defenders, thrown[1], in_fort)
    events.append(Fought((war.turn, defender), (attackers, defenders), thrown, hits, in_fort))
    return strike(board, war, events, *hits)


def strike(board: Board, war: War, events: list[Event], by_attackers: int, by_defenders: int) -> War:
    """Land the hits that each side has scored."""
    if by_attackers or by_defenders:
        battle, _ = war.sides()
        battle = battle._replace(attackers_hit=by_defenders, defenders_hit=by_attackers)
        war = war._replace(battle=battle, last_lively_round=war.round)
    return _count_the_fallen(board, war, events)


def lose(board: Board, war: War, events: list[Event], symbols: str) -> War:
    force, hits = deciding(war)
    fallen = board.drawn_from(force, symbols, "Your force")
    if len(fallen) != hits:
        raise IllegalMoveError(f"You took {count(hits, 'hit')}, so you lose exactly {count(hits, 'unit')}.")
    return remove_casualties(board, war, events, fallen)


def remove_casualties(board: Board, war: War, events: list[Event], fallen: Force) -> War:
    """Lose units that are known to be a legal choice."""
    return _count_the_fallen(board, _fall(board, war, events, war.to_move == war.turn, fallen), events)


def _fall(board: Board, war: War, events: list[Event], attacking: bool, fallen: Force) -> War:
    battle, defender = war.sides()
    seat, units = war.turn if attacking else defender, war.units
    if attacking:
        battle = battle._replace(attackers=without(battle.attackers, fallen), attackers_hit=0)
    else:
        battle = battle._replace(defenders_hit=0)
        units = put(units, battle.field, without(units[battle.field], fallen))
    war = war._replace(battle=battle, units=units, reserves=board.added(war.reserves, seat, fallen))
    events.append(Fell(seat, fallen))
    if not (attacking and battle.attackers) and seat not in war.standing():
        events.append(WipedOut(seat))
    return war


def _count_the_fallen(board: Board, war: War, events: list[Event]) -> War:
    """Remove any force that fell whole, then ask for the casualties that need picking."""
    battle, defender = war.sides()
    if 0 < len(battle.attackers) <= battle.attackers_hit:
        war = _fall(board, war, events, True, battle.attackers)
    if 0 < len(war.units[battle.field]) <= battle.defenders_hit:
        war = _fall(board, war, events, False, war.units[battle.field])

    battle, _ = war.sides()
    defenders = war.units[battle.field]
    if battle.attackers_hit or battle.defenders_hit:
        return war._replace(phase=WarPhase.LOSE, to_move=war.turn if battle.attackers_hit else defender)
    if battle.attackers and defenders:
        return war._replace(phase=WarPhase.DECLARE, to_move=war.turn)
    return settle(board, war, events)
