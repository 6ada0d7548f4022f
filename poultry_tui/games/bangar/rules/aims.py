"""Warnings of goals and regions that are won before play or can never be. Each is sure: it allows for the best luck."""

from collections.abc import Iterator
from heapq import nlargest

from poultry_tui.content.problems import Report
from poultry_tui.core.scenario import Data
from poultry_tui.core.words import count, quoted
from poultry_tui.games.bangar.rules import placing
from poultry_tui.games.bangar.rules.board import Board, Side


def check(data: Data, report: Report) -> None:
    """The scenario must have no errors."""
    if not (data.get("sides") or data.get("regions")):
        return
    boards = [Board(data, players) for players in range(data["players"]["min"], data["players"]["max"] + 1)]
    for seat in range(len(data.get("sides") or ())):
        for key, message in _goal_faults(boards[0], seat):
            report.warn(("sides", seat, "goal", key), message)
    for board in boards:
        for region in board.regions:
            size, trail = len(region.territories), ("regions", region.name)
            units, cannot = max(len(side.army) for side in board.sides), f"nobody can hold {quoted(region.name)}"
            if size > board.army.markers:
                cause = f"it has {size} territories, and a side has {count(board.army.markers, 'marker')}"
                report.warn(trail, f"{cannot}: {cause}; raise `markers`, or split it", report.key(trail))
            elif board.harvest and size > units:
                cause = f"a harvest needs a unit in all {size} territories, and an army has {units}"
                report.warn(trail, f"{cannot}: {cause}; enlarge the armies, or split it", report.key(trail))


def _goal_faults(board: Board, seat: int) -> Iterator[tuple[str, str]]:
    side = board.sides[seat]
    take, points, rounds = set(side.goal.take), side.goal.points, count(board.max_rounds, "round")
    if take and take <= side.holds.keys():
        yield "take", "this side starts with all of these, so it can win on its first turn; name another"
    elif len(take) > board.army.markers:
        yield "take", "this side has too few markers to take all of these; raise `markers`"
    elif take and side.holds and (needed := _attacks_needed(board, side)) > board.max_rounds:
        yield "take", f"this takes at least {needed} attacks, one a turn, and the war has {rounds}; raise `max_rounds`"
    if points is None:
        return
    if (start := side.head_start + board.land_points(placing.start(board))[seat]) >= points:
        yield "points", f"this side has {start:,} on its first turn without moving, so it wins at once; raise this"
    elif (most := _most_points(board, side)) < points:
        yield "points", f"this side can never pass {count(most, 'point')} in {rounds}; lower this"


def _attacks_needed(board: Board, side: Side) -> int:
    """One for each territory of the goal, and one for each border between the furthest and the side's own land."""
    missing, reached, borders = set(side.goal.take) - side.holds.keys(), set(side.holds), 0
    while not missing <= reached:
        reached |= {other for place in reached for other in board.land[place].neighbours}
        borders += 1
    return max(borders, len(missing))


def _most_points(board: Board, side: Side) -> int:
    values = {place: land.value for place, land in enumerate(board.land) if not land.closed}
    most = min(board.army.markers, len(side.army)) if board.harvest else board.army.markers

    def best(round_: int) -> int:
        """A side that starts with land adds one territory in a round at most."""
        gains = nlargest(round_ if side.holds else most, values.keys() - side.holds.keys(), key=values.__getitem__)
        held = nlargest(most, (values[place] for place in (*side.holds, *gains)))
        return sum(held) + sum(region.bonus for region in board.regions if len(region.territories) <= len(held))

    if not board.harvest:
        return side.head_start + best(board.max_rounds)
    return side.head_start + sum(best(round_) * board.season(round_) for round_ in range(1, board.max_rounds + 1))
