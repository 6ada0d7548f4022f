"""A battle: declarations, dice and casualties, and then the capture, any abandon and any levy.

Each move has a function that checks it as it was typed. The bots' search calls its `_unchecked` half, for speed.
"""

from collections.abc import Sequence

from poultry_tui.core.errors import IllegalMoveError
from poultry_tui.core.game import Event, put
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

PIPS = ("1", "2", "3", "4", "5", "6")


def moves(board: Board, war: War) -> list[str]:
    """The legal moves in the phases that an attack can lead to."""
    if war.phase is WarPhase.DECLARE:
        return ["fight", *[f"retreat {board.land[place].id}" for place in refuges(board, war)]]
    if war.phase is WarPhase.LOSE:
        force, hits = deciding(war)
        return [f"lose {part}" for part in detachments(force, hits) if len(part) == hits]
    if war.phase is WarPhase.ABANDON:
        return [f"abandon {board.land[place].id}" for place in spare_territories(war)]
    victor, prize = spoils_of(war)
    return [f"levy {force}" for force in (*levies(board, war, victor, prize.field), "none")]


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
    return retreat_unchecked(board, war, events, refuge)


def retreat_unchecked(board: Board, war: War, events: list[Event], refuge: int) -> War:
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
    """Apply the hits that each side has scored in a throw."""
    if by_attackers or by_defenders:
        battle, _ = war.sides()
        battle = battle._replace(attackers_hit=by_defenders, defenders_hit=by_attackers)
        war = war._replace(battle=battle, last_lively_round=war.round)
    return _after_hits(board, war, events)


def lose(board: Board, war: War, events: list[Event], symbols: str) -> War:
    force, hits = deciding(war)
    fallen = board.drawn_from(force, symbols, "Your force")
    if len(fallen) != hits:
        raise IllegalMoveError(f"You took {count(hits, 'hit')}, so you lose exactly {count(hits, 'unit')}.")
    return lose_unchecked(board, war, events, fallen)


def lose_unchecked(board: Board, war: War, events: list[Event], fallen: Force) -> War:
    return _after_hits(board, _fall(board, war, events, war.to_move == war.turn, fallen), events)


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


def _after_hits(board: Board, war: War, events: list[Event]) -> War:
    """Remove any force that fell whole. Then ask for casualties, go to the next throw, or end the battle."""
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
    war = war._replace(battle=None)
    if battle.attackers:
        return capture(board, war, events, battle.field, battle.attackers, earns_levy=True)
    events.append(Defended(defender, battle.field, defenders))
    return _after_victory(board, war, defender, Prize(battle.field, earns_levy=bool(defenders)))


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
    return _after_victory(board, war, seat, Prize(field, earns_levy))


def _after_victory(board: Board, war: War, victor: int, prize: Prize) -> War:
    """Go on to whichever comes first: the end of the war, an abandon, a levy or the rest of the turn."""
    if len(standing := war.standing()) < 2:
        return ending.decided(board, war)
    if board.free_markers(war, victor) < 0:
        return war._replace(phase=WarPhase.ABANDON, to_move=victor, prize=prize)
    if prize.earns_levy and levies(board, war, victor, prize.field):
        return war._replace(phase=WarPhase.LEVY, to_move=victor, prize=prize)
    # After a capture without dice the phase is still TURN, so skip `resume_turn`, which would count the armies again.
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


def levy(board: Board, war: War, events: list[Event], force: str) -> War:
    if force == "none":
        return resume_turn(board, war)
    victor, prize = spoils_of(war)
    if force not in (allowed := levies(board, war, victor, prize.field)):
        raise IllegalMoveError(
            "A levy is one kind of unit, as far as the territory, your reserve and the room allow: "
            f"{listed(map(quoted, [*allowed, 'none']), 'or')}."
        )
    return levy_unchecked(board, war, events, force)


def levy_unchecked(board: Board, war: War, events: list[Event], force: Force) -> War:
    victor, prize = spoils_of(war)
    events.append(Levied(victor, prize.field, force))
    return resume_turn(board, board.call_up(war, victor, prize.field, force))


def abandon(board: Board, war: War, events: list[Event], id_: str) -> War:
    place = board.owned(war, id_)
    if place not in spare_territories(war):
        raise IllegalMoveError("You must abandon another territory than the one that you have just taken.")
    return abandon_unchecked(board, war, events, place)


def abandon_unchecked(board: Board, war: War, events: list[Event], place: int) -> War:
    victor, prize = spoils_of(war)
    events.append(Abandoned(victor, place))
    war = war._replace(
        owners=put(war.owners, place, None),
        units=put(war.units, place, ""),
        reserves=board.added(war.reserves, victor, war.units[place]),
    )
    return _after_victory(board, war, victor, prize)
