"""What a move does for goals, regions and harvests, as phrases that can follow "would"."""

from collections.abc import Iterator

from poultry_tui.games.bangar import turn
from poultry_tui.games.bangar.board import Board
from poultry_tui.games.bangar.state import War, WarPhase
from poultry_tui.games.tuples import put


def stakes(board: Board, before: War, after: War, seat: int) -> list[str]:
    """The weightiest first. For an attacker in a battle, they are what winning it would do."""
    if after.battle:
        if seat != after.turn or before.phase is WarPhase.LOSE:
            return []
        field, attackers = after.battle.field, after.battle.attackers
        after = after._replace(owners=put(after.owners, field, seat), units=put(after.units, field, attackers))
    return [phrase for kind in (_goals, _regions, _harvests) for phrase in kind(board, before, after, seat)]


def _goals(board: Board, before: War, after: War, seat: int) -> Iterator[str]:
    goal, ours = board.sides[seat].goal, set(after.territories(seat))
    taken = ours - set(before.territories(seat))
    # A capture that must be paid for with another territory may yet undo what it seems to complete.
    paid_for = board.free_markers(after, seat) >= 0
    if taken & set(goal.take):
        yield "complete your goal" if paid_for and ours >= set(goal.take) else "win a part of your goal"
    if goal.points is not None and paid_for and _due(board, before, seat) < goal.points <= _due(board, after, seat):
        yield f"bring you to your goal of {goal.points} points"
    wanted = {place for other, side in enumerate(board.sides) if other != seat for place in side.goal.take}
    for place in sorted(wanted & ours):
        if place in taken:
            yield f"keep {board.land[place].name} from a rival whose goal it is"
        elif len(after.units[place]) > len(before.units[place]):
            yield "guard a rival's goal"


def _due(board: Board, war: War, seat: int) -> int:
    """The seat's score at its next `end`, if nothing changes."""
    return board.scores(war)[seat] + turn.next_harvest(board, war, seat)


def _regions(board: Board, before: War, after: War, seat: int) -> Iterator[str]:
    for region in board.regions:
        was, now = board.region_holder(before, region), board.region_holder(after, region)
        if now == seat != was:
            yield f"complete {region.name} (a bonus of {region.bonus})"
        elif was is not None and was != now:
            yield f"give up {region.name}" if was == seat else f"break a rival's hold on {region.name}"


def _harvests(board: Board, before: War, after: War, seat: int) -> Iterator[str]:
    """The change to the seat's own, or failing that to a rival's."""
    if not before.round:
        return
    for other in sorted(range(board.players), key=lambda other: other != seat):
        was, now = turn.next_harvest(board, before, other), turn.next_harvest(board, after, other)
        if was != now and (before.round, before.turn) == (after.round, after.turn):
            whose = "your" if other == seat else "a rival's"
            yield f"{'raise' if now > was else 'cut'} {whose} next harvest from {was} to {now}"
            return
