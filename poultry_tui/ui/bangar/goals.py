"""A set piece's goals in words, and how near each side is to its own."""

from typing import NamedTuple

from poultry_tui.core.words import count, listed
from poultry_tui.games.bangar.board import Board
from poultry_tui.games.bangar.state import War


class GoalProgress(NamedTuple):
    """One part of a goal."""

    verb: str
    what: str
    done: int
    needed: int


def rounds_left(board: Board, war: War) -> int:
    """The most rounds that are still to play, this one included."""
    return 0 if war.result else board.max_rounds - max(0, war.round - 1)


def progress(board: Board, war: War, seat: int) -> list[GoalProgress]:
    goal, parts = board.sides[seat].goal, []
    if goal.take:
        names = [board.land[place].name if len(goal.take) == 1 else board.land[place].id for place in goal.take]
        held = sum(war.owners[place] == seat for place in goal.take)
        parts.append(GoalProgress("take", " ".join(names), held, len(goal.take)))
    if goal.points is not None:
        parts.append(GoalProgress("score", "", board.scores(war)[seat], goal.points))
    if goal.outlast:
        ran_out = war.result is not None and war.result.ending == "outlasted"
        played = war.round if ran_out else max(0, war.round - 1)
        parts.append(GoalProgress("outlast", "", played, played if ran_out else board.max_rounds))
    return parts


def goal_in_words(board: Board, seat: int) -> str:
    """What follows `wins by`, or nothing for a side with no goal."""
    goal, ways = board.sides[seat].goal, []
    if goal.take:
        ways.append(f"ending a turn in control of {listed(board.land[place].name for place in goal.take)}")
    if goal.points is not None:
        ways.append(f"ending a turn with {count(goal.points, 'point')} or more")
    if goal.outlast:
        when = f"after {count(board.max_rounds, 'round')}"
        if board.quiet_rounds < board.max_rounds:
            when += f" or {board.quiet_rounds} quiet ones in a row"
        ways.append(f"still having a unit on the board {when}")
    return ", or by ".join(ways)
